"""The monthly roll, charters and lay-ups."""

import pytest

from tests.finance.scenes import EVEN, PAYMENT, ROI, by_category, campaign, close, finance, modifier, rolls


def test_a_mortgaged_free_trader_with_an_npc_gunner_rolls_nine(game):
    ship = game.free_trader()
    game.hand(ship, "gunner", kind="npc")
    (roll,) = rolls(close(game, normal=[4, 5]), "normal")
    assert (roll["label"], roll["outcome"]) == ("Normal trade", "+1 × Cr15,000")
    assert by_category(game, ship) == {"trade": 15_000, "salaries": -1000}
    now = finance(game, ship)
    assert (now["base_roi"], now["payment"], now["payments_made"]) == (ROI, PAYMENT, 1)


def test_a_paid_off_ship_of_25_adds_two(game):
    ship = game.ship(age=25)
    assert modifier(close(game, normal=[3, 4])) == 2
    assert game.cash(ship) == 15_000


def test_the_bonus_follows_the_ship_as_it_ages(game):
    game.ship(age=19)
    added = [roll["total"] - sum(roll["faces"]) for roll in rolls(game.advance(395), "normal")]
    assert added == [3] * 12 + [2]


def test_no_modifier_reaches_the_risky_table(game):
    ship = game.ship(age=25)
    assert finance(game, ship, table="Risky")["table"] == "risky"
    (roll,) = rolls(close(game, risky=[6]), "risky")
    assert (roll["modifiers"], game.cash(ship)) == ([], 135_000)


def test_a_change_of_table_waits_for_the_next_month_and_can_be_taken_back(game):
    ship = game.free_trader()
    game.advance(1)
    now = finance(game, ship, table="risky")
    assert (now["table"], now["next_table"]) == ("normal", "risky")
    assert rolls(close(game), "normal")
    game.advance(1)
    finance(game, ship, table="normal")
    finance(game, ship, table="risky")
    assert len(rolls(game.advance(60), "risky")) == 2


@pytest.mark.parametrize(("in_service", "result"), [(False, 20_000), (True, 30_000)])
def test_a_ship_entered_mid_month_shares_its_roll_unless_already_in_service(game, in_service, result):
    game.advance(10)
    ship = game.free_trader(in_service=in_service)
    close(game, normal=[6, 6])
    assert (game.cash(ship), finance(game, ship)["payments_made"]) == (result, 1)


def test_a_charter_is_paid_as_it_ends_and_its_days_are_not_traded(game):
    ship = game.free_trader()
    game.hand(ship, "gunner", kind="npc")
    game.advance(10)
    game.post("charters/", ship=ship["id"], days=10, net="40k")
    assert "chartered until 020-1105" in game.refused("charters/", ship=ship["id"], days=1, net=1)
    assert "a day or more" in game.refused("charters/", 400, ship=ship["id"], days=0, net=1)
    game.advance(9)
    assert game.cash(ship) == 0
    game.advance(1)
    assert [(entry["date"], entry["amount"]) for entry in game.entries(ship)] == [("020-1105", 40_000)]
    assert game.list("charters/") == []
    close(game, normal=[4, 5])
    assert by_category(game, ship) == {"charter": 40_000, "trade": 10_000, "salaries": -1000}


def test_a_month_wholly_chartered_has_no_roll(game):
    ship = game.free_trader()
    game.post("charters/", ship=ship["id"], days=45, net=9000)
    assert rolls(close(game), "normal") == []
    close(game, normal=[1, 1])
    assert by_category(game, ship) == {"charter": 9000, "trade": -15_000}
    assert finance(game, ship)["payments_made"] == 2


@pytest.mark.parametrize(("order", "paid"), [({}, 10_000), ({"net": 0}, 0)])
def test_a_charter_ended_early_pays_for_its_days_unless_the_referee_says_otherwise(game, order, paid):
    ship = game.free_trader()
    charter = game.post("charters/", ship=ship["id"], days=60, net=60_000)
    game.advance(10)
    game.post(f"charters/{charter['id']}/end/", **order)
    assert "already ended" in game.refused(f"charters/{charter['id']}/end/")
    close(game, normal=[4, 5])
    assert game.cash(ship) == paid + 10_000


def test_a_ship_laid_up_pays_its_own_mortgage_for_those_days_and_stays_in_port(game):
    worlds = game.sector()
    ship = game.free_trader(world=worlds["Haven"])
    game.post(f"ships/{ship['id']}/lay-up/", days=10)
    assert "laid up" in game.refused(f"ships/{ship['id']}/depart/", to=worlds["Brindle"])
    close(game, normal=[4, 5])
    assert by_category(game, ship) == {"trade": 10_000, "mortgage": -51_500}


def test_finance_cannot_be_switched_off_with_business_open(game):
    ship = game.free_trader()
    game.post("charters/", ship=ship["id"], days=5, net=1)
    game.post("loans/", account=ship["account"], amount=5, lender="Vex", days=5)
    reason = game.refused("", method="patch", subsystems=[])
    assert "the charter of Wren" in reason
    assert "loan from Vex" in reason
    game.advance(5)
    game.patch("", subsystems=[])


def test_only_the_days_that_finance_was_on_are_charged(referee):
    game = campaign(referee)
    ship = game.free_trader()
    game.hand(ship, "pilot", kind="npc")
    game.advance(5)
    game.patch("", subsystems=[])
    game.advance(15)
    game.patch("", subsystems=["finance"])
    close(game, normal=[6, 6])
    game.patch("", subsystems=[])
    assert game.advance(100)["events"] == []
    assert by_category(game, ship) == {"trade": 15_000, "salaries": -3000}


def test_a_retiring_ship_rolls_and_pays_for_its_last_days_only(game):
    ship = game.free_trader()
    game.hand(ship, "steward", kind="npc")
    game.advance(10)
    game.act(f"ships/{ship['id']}/retire/", faces={"finance.normal": [6, 6]})
    assert game.advance(100)["events"] == []
    assert by_category(game, ship) == {"trade": 10_000, "salaries": -1000}


def test_one_long_advance_equals_many_short_ones(referee):
    def story(steps):
        game = campaign(referee)
        ship, other = game.free_trader(), game.ship(name="Kite", bookkeeping="itemised", mortgage={})
        game.post("rainmakers/", ship=ship["id"], character=game.hand(ship, "medic")["id"], every_month=True)
        game.hand(ship, "cook", kind="npc", salary=70, pay_period="week")
        game.post("charters/", ship=ship["id"], days=40, net=5000)
        game.post("loans/", account=other["account"], amount=900, days=33)
        finance(game, other, sponsor="The Duke")
        game.act(f"ships/{other['id']}/sell/", via="broker", faces={"finance.broker": [2, 2]})
        events = [event for days in steps for event in game.advance(days)["events"]]
        told = [
            (e["date"], e["text"], e["rolls"], [entry["amount"] for entry in e["entries"]]) for e in events
        ]
        return told, game.cash(ship), game.cash(other), finance(game, ship)

    assert story([400]) == story([1, 28, 1, 3, 7, 50, 1, 9, 100, 200])


def test_the_house_rules_change_the_roll_and_refuse_nonsense(game):
    game.house_rules(finance={"roi_rate": "0.001", "normal_table": [{"up_to": 12, "times_roi": 3}]})
    ship = game.free_trader()
    game.advance(30, faces=EVEN)
    assert game.cash(ship) == 3 * 37_000
    for rules, words in (
        ({"risky_table": [{"up_to": 4, "times_roi": 1}, {"up_to": 2, "times_roi": 1}]}, "must rise"),
        ({"yearly_interest": 7}, "would not cover its interest"),
    ):
        assert words in game.refused("", 400, "patch", house_rules={"finance": rules})
