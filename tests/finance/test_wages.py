"""Salaries, and that nothing is charged twice."""

import pytest

from tests.finance.scenes import EVEN, MAINTENANCE, PAYMENT, alerts, by_category, campaign, close, finance

# A jump of one parsec: 20 tons of refined fuel, and life support for three.
ITEMISED = {"mortgage": -PAYMENT, "maintenance": -MAINTENANCE, "fuel": -10_000, "life support": -6000}


@pytest.mark.parametrize(
    ("bookkeeping", "crew_salaries", "ships_books", "pilots_pay"),
    [
        ("monthly_roll", False, {"trade": 15_000, "salaries": -5000}, 0),
        ("monthly_roll", True, {"trade": 15_000, "salaries": -1000}, 6600),
        ("itemised", False, {**ITEMISED, "salaries": -5000}, 0),
        ("itemised", True, {**ITEMISED, "salaries": -11_600}, 6600),
    ],
)
def test_nothing_is_charged_twice(referee, bookkeeping, crew_salaries, ships_books, pilots_pay):
    game = campaign(referee, crew_salaries=crew_salaries)
    worlds = game.sector()
    ship = game.free_trader(bookkeeping=bookkeeping, world=worlds["Haven"])
    pilot = game.hand(ship, "pilot", skills="Pilot-2")
    game.hand(ship, "engineer", kind="npc")
    gunner = game.hand(ship, "gunner", extra=True)
    game.post(f"ships/{ship['id']}/depart/", to=worlds["Brindle"])
    close(game, **({"normal": [4, 5]} if "trade" in ships_books else {}))
    assert by_category(game, ship) == ships_books
    assert (game.cash(pilot), game.cash(gunner), finance(game, ship)["payments_made"]) == (
        pilots_pay,
        1000,
        1,
    )


def test_a_month_is_kept_one_way_when_the_bookkeeping_changes(referee):
    game = campaign(referee)
    ship = game.free_trader()
    game.advance(10)
    game.patch(f"ships/{ship['id']}/", bookkeeping="itemised")
    game.advance(50, faces={"finance.normal": [4, 5]})
    assert by_category(game, ship) == {"trade": 15_000, "mortgage": -PAYMENT, "maintenance": -MAINTENANCE}


def test_an_itemised_ship_bought_mid_month_shares_its_maintenance_but_not_its_mortgage(referee):
    game = campaign(referee, "merchant")
    game.advance(20)
    ship = game.free_trader()
    close(game)
    assert by_category(game, ship) == {"mortgage": -PAYMENT, "maintenance": -1030}


def test_salaries_are_shared_by_days_unless_already_in_service(game):
    ship = game.free_trader()
    leaver = game.hand(ship, "pilot", kind="npc")
    game.advance(10)
    game.delete(f"crew/{leaver['post']}/")
    joiner = game.hand(ship, "steward", kind="npc")
    veteran = game.hand(ship, "medic", kind="npc", in_service=True)
    close(game)
    assert [game.cash(hand) for hand in (leaver, joiner, veteran)] == [2000, 2000, 2000]
    close(game)
    assert [game.cash(hand) for hand in (leaver, joiner, veteran)] == [2000, 5000, 4000]


def test_weekly_pay_falls_as_each_week_closes_and_the_holiday_is_unpaid(game):
    ship = game.free_trader()
    cook = game.hand(ship, "cook", kind="npc", salary=70, pay_period="week")
    game.advance(7)
    assert game.cash(cook) == 0
    game.advance(11)
    game.post(f"characters/{cook['id']}/retire/")
    game.advance(30)
    paid = [(entry["date"], entry["amount"]) for entry in game.entries(cook)]
    assert paid == [("019-1105", 30), ("015-1105", 70), ("008-1105", 70)]


@pytest.mark.parametrize(("crew_salaries", "kept", "owed"), [(False, 0, 4000), (True, 10_000, 10_000)])
def test_withheld_wages_are_owed_and_can_be_paid_later(referee, crew_salaries, kept, owed):
    game = campaign(referee, crew_salaries=crew_salaries)
    ship = game.free_trader()
    game.hand(ship, "pilot")
    engineer = game.hand(ship, "engineer", kind="npc")
    path = f"ships/{ship['id']}/pay-back-wages/"
    assert "owes no wages" in game.refused(path)
    finance(game, ship, withhold_wages=True)
    assert alerts(game.advance(60, faces=EVEN)) == ["finance.wages_withheld"] * 2
    assert (game.cash(ship), game.cash(engineer), finance(game, ship)["wages_owed"]) == (
        2 * kept,
        0,
        2 * owed,
    )
    assert "Wages owed" in game.page()
    if not kept:
        assert "Cr8,000 short" in game.refused(path)
    game.post(path, allow_overdraft=True)
    assert (game.cash(ship), game.cash(engineer)) == (2 * (kept - owed), 8000)
    assert finance(game, ship)["wages_owed"] == 0


@pytest.mark.parametrize("asked_on", [10, 30])
@pytest.mark.parametrize(
    ("old", "new", "ships_days"), [("monthly_roll", "itemised", 6), ("itemised", "monthly_roll", 29)]
)
def test_each_day_of_a_week_is_paid_under_its_own_books(referee, asked_on, old, new, ships_days):
    game = campaign(referee, crew_salaries=True)
    ship = game.free_trader(bookkeeping=old)
    cook = game.hand(ship, "cook", salary=70, pay_period="week")
    game.advance(asked_on)
    game.patch(f"ships/{ship['id']}/", bookkeeping=new)
    # The fifth week is 030 to 036, and the month ends with its first day. 001 is in no week.
    game.advance(until="037-1105")
    assert (by_category(game, ship)["salaries"], game.cash(cook)) == (-10 * ships_days, 5 * 70)


def test_the_usual_pay_by_the_week_comes_to_the_same_in_a_year(game):
    ship = game.free_trader()
    pilot = game.hand(ship, "pilot", kind="npc", pay_period="week")
    game.advance(365)
    assert game.cash(pilot) == 52 * round(12 * 6000 / 52)
