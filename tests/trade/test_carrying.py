import pytest

from campaigns.core.refusal import Refusal
from campaigns.core.registry import app_of
from campaigns.fleet.hooks import TRIP_COSTS, Cost
from campaigns.fleet.models import Ship
from campaigns.fleet.services.ships import withdraw
from campaigns.fleet.stowage import take_off
from economy.trade.models import Booking
from tests.trade.scenes import Trader, in_a_turn


@pytest.fixture
def lots(trader):
    return [lot["id"] for lot in trader.search()["lots"]]


def test_fares_are_paid_on_booking_and_freight_on_arrival_at_its_own_destination(trader, lots):
    trader.do("book", high=2, middle=3, low=4, freight=[lots[2], lots[7]])
    assert (trader.takings("fares"), trader.takings("freight")) == (48_000, 0)
    assert trader.screen()["room"] == {"tons": 63, "staterooms": 5, "low_berths": 16}

    trader.travel("Embargo")
    assert trader.screen()["room"] == {"tons": 63, "staterooms": 5, "low_berths": 16}
    assert "only until it leaves" in trader.refused("cancel-booking")
    trader.travel("Brindle")
    assert (trader.takings("fares"), trader.takings("freight")) == (48_000, 19_000)
    assert trader.screen()["room"] == {"tons": 82, "staterooms": 10, "low_berths": 20}


def test_a_booking_is_refused_whole_if_any_of_it_is_wrong(game, trader, lots):
    game.hand(trader.ship, "pilot")
    theirs = Trader(game, worlds=trader.worlds, name="Kestrel").search()["lots"][0]["id"]
    before = trader.screen()
    for order, reason in [
        ({}, "Pick some"),
        ({"high": 13}, "12 high passengers left"),
        ({"high": 5, "middle": 5}, "1 stateroom short"),
        ({"low": 21}, "1 low berth short"),
        ({"high": 1, "freight": lots[:7]}, "2 tons"),
        ({"freight": [lots[0], lots[0]]}, "only once"),
        ({"freight": [theirs]}, "not in this week's market"),
    ]:
        assert reason in trader.refused("book", **order)
    for order in (
        {"high": -1},
        {"freight": 3},
        {"freight": [None]},
        {"freight": [[1]]},
        {"freight": {"a": 1}},
    ):
        assert trader.refused("book", status=400, **order)
    assert (trader.screen(), trader.takings("fares")) == (before, 0)


def test_a_lot_is_carried_or_bought_but_never_both(trader, lots):
    trader.do("book", freight=[lots[0]])
    trader.do("buy", lot=lots[1])
    for lot in lots[:2]:
        assert "already been" in trader.refused("book", freight=[lot])
        assert "already been" in trader.refused("buy", lot=lot)
    assert "not for sale" in trader.refused("buy", lot=lots[2])


def test_cancelling_refunds_what_was_paid_and_returns_it_to_the_market(game, trader, lots):
    before = trader.screen()
    trader.do("book", high=3, low=2, freight=[lots[3]])
    high, _, freight = (booking["id"] for booking in trader.screen()["bookings"])
    game.house_rules(trade={"high_fare": 50_000})
    assert "only 3 high passengers" in trader.refused("cancel-booking", booking=high, count=4)
    assert "cancelled whole" in trader.refused("cancel-booking", booking=freight, count=1)
    trader.do("cancel-booking", booking=high, count=1)
    assert (trader.takings("fares"), trader.screen()["market"]["passengers"]["high"]) == (22_000, 10)

    game.house_rules(trade={"high_fare": 10_000})
    trader.do("cancel-booking")
    assert (trader.takings("fares"), trader.screen()) == (0, before)


def test_a_booking_outlives_its_market(game, trader, lots):
    trader.do("book", middle=2, freight=[lots[0]])
    game.advance(7)
    assert "Cancel a booking" in game.page(f"{trader.path}market/")
    trader.search()
    fresh = trader.screen()["market"]
    trader.do("cancel-booking")
    assert (trader.takings("fares"), trader.screen()["market"]) == (0, fresh)


def test_the_best_load_fills_the_ship_and_leaves_what_is_for_sale(game, trader, lots):
    game.patch(trader.path, staterooms=15, cargo_tons=43)
    load = trader.do("book-best")
    # Only three major lots and a minor one make exactly 43 tons.
    assert [load[name] for name in ("high", "middle", "low", "tons", "pay")] == [12, 3, 20, 43, 43_000]
    assert (len(load["freight"]), set(load["freight"]) & set(lots[:2])) == (4, set())
    assert trader.takings("fares") == 164_000


def test_a_transport_price_replaces_the_freight_rate_and_distance_scales_both(game, trader):
    glass = {"table": "Manufactures", "d66": 11, "name": "Glass", "value": 900, "transport_price": 3000}
    game.house_rules(trade={"goods": [glass], "distance_pricing": True, "lots_for_sale": 1})
    game.patch(trader.path, jump=2, cargo_tons=14, staterooms=1, low_berths=0)
    trader.survey("Cinder", uwp="C200567-A", zone="green")
    assert [lot["pay"] for lot in trader.search("Cinder")["lots"][:2]] == [54_000, 18_000]
    trader.do("book-best")
    trader.travel("Cinder")
    assert (trader.takings("fares"), trader.takings("freight")) == (15_000, 57_000)


def test_the_estimate_counts_what_is_booked_what_is_picked_and_the_trip_s_costs(
    game, trader, lots, monkeypatch
):
    def costs(game, ship, trip):
        return [Cost(5000, "fuel", "Fuel"), Cost(2000 * sum(trip.passengers.values()), "air", "Air")]

    monkeypatch.setattr(TRIP_COSTS, "answers", [(app_of("economy.trade"), costs)])
    trader.do("book", high=1, freight=[lots[0]])
    estimate = game.get(f"{trader.path}estimate/", middle=10, freight=f"{lots[1]},{lots[7]}")
    assert (estimate["fares"], estimate["freight"], estimate["net"]) == (90_000, 31_000, 94_000)
    assert estimate["room"] == {"tons": 51, "staterooms": -1, "low_berths": 20}
    assert "11 high passengers left" in game.page(f"{trader.path}market/estimate/?high=12")
    assert "valid integer" in game.page(f"{trader.path}market/estimate/?high=x")

    # A low passenger would now cost more than the fare.
    assert trader.do("book-best")["low"] == 0
    assert {found["costs"] for found in game.list(f"{trader.path}destinations/")} == {25_000}


def test_a_load_holds_the_subsystem_the_bookkeeping_and_the_ship_until_it_is_delivered(game, trader, lots):
    trader.do("book", low=2)
    for refusal in (
        game.refused("", method="patch", subsystems=[]),
        game.refused(trader.path, method="patch", bookkeeping="monthly_roll"),
        trader.refused("retire"),
    ):
        assert "2 low passengers aboard Wren" in refusal
    trader.travel()
    assert game.patch("", subsystems=[])["subsystems"] == []


def test_passengers_are_not_put_off_by_hand_while_they_are_owed_a_refund(game, trader, lots):
    trader.do("book", high=1)
    with pytest.raises(Refusal, match="refunds the fares"):
        in_a_turn(game, lambda turn: take_off(turn, turn.rows(Booking)[0].party))


def test_a_ship_sold_with_a_load_aboard_refunds_its_bookings(game, trader, lots):
    trader.do("book", high=1, freight=[lots[1]])
    trader.do("buy", lot=lots[0])
    outcome = in_a_turn(game, lambda turn: withdraw(turn, turn.rows(Ship)[0], last_day=turn.day))
    assert "Structural steel" in outcome["events"][-1]["text"]
    assert (trader.takings("fares"), trader.screen()["room"]["tons"]) == (0, 82)
