"""The forecast, against odds worked out from the rules with icepool and with plain fractions."""

import math
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from icepool import d6

from campaigns.core.models import Campaign
from tests.finance.scenes import MAINTENANCE, NORMAL, PAYMENT, ROI, campaign, close, finance, mortgage_path

RISKY = dict(zip(range(1, 7), [-8, -3, -1, 1, 3, 9], strict=True))
TWO_DICE = [(total, Fraction(6 - abs(total - 7), 36)) for total in range(2, 13)]


def forecast(game, ship, months, **query):
    return game.get(f"ships/{ship['id']}/forecast/", months=months, **query)


def normal(modifier=0):
    return (2 @ d6).map(lambda total: NORMAL[min(12, max(2, total + modifier))])


def assert_odds(months, cash, changes):
    """`changes` is a die of credits for each month."""
    everyone = solvent = d6 * 0 + cash
    broke = Fraction(0)
    for month, change in zip(months, changes, strict=True):
        everyone, solvent = everyone + change, solvent + change
        broke += (1 - broke) * solvent.probability("<", 0)
        solvent = solvent.reroll(lambda left: left < 0, depth="inf")
        expected = {f"p{tenths}0": everyone.quantile_low(tenths, 10) for tenths in (1, 5, 9)}
        assert {name: month[name] for name in expected} == expected
        assert abs(month["mean"] - everyone.mean()) <= 0.5
        assert month["broke"] == pytest.approx(float(broke), abs=1e-12)


def test_ten_years_of_normal_trade(game):
    ship = game.free_trader(opening_cash=200_000)
    game.hand(ship, "gunner", kind="npc")
    months = forecast(game, ship, 120)["months"]
    assert_odds(months, 200_000, [normal() * ROI - 1000] * 120)
    assert (months[0]["date"], months[-1]["date"]) == ("030-1105", "365-1114")


def test_risky_trade_from_next_month(game):
    ship = game.ship(opening_cash=60_000)
    game.advance(3)
    changes = [normal(3) * ROI, *[d6.map(RISKY) * ROI] * 23]
    assert_odds(forecast(game, ship, 24, table="risky")["months"], 60_000, changes)
    finance(game, ship, table="risky")
    assert_odds(forecast(game, ship, 24)["months"], 60_000, changes)


def test_the_bonus_arrives_with_the_last_payment_and_falls_with_age(game):
    ship = game.ship(age=29, mortgage={"payments_made": 477})
    changes = [normal(bonus) * ROI for bonus in [0] * 3 + [2] * 9 + [1] * 3]
    assert_odds(forecast(game, ship, 15)["months"], 0, changes)


def test_parts_of_months_are_exact_to_the_credit(game):
    game.advance(65)
    ship = game.free_trader(opening_cash=12_345)
    game.post("charters/", ship=ship["id"], days=7, net=100)
    game.advance(20)
    game.post("charters/", ship=ship["id"], days=44, net=5000)

    def part(days):
        return normal().map(lambda times: round(times * ROI * days / 31))

    # Months of 31, 30 and 31 days: 13 traded, none, and the last 23.
    changes = [part(13), d6 * 0, part(23) + 5000, *[normal() * ROI] * 9]
    assert_odds(forecast(game, ship, 12)["months"], 12_445, changes)


@cache
def rainmaking_month(skills, good, bad):
    """The chance of each (result in ROI, good rolls left, bad rolls left), straight from the rules."""
    attempts = [
        (total, lasts, chance / 6 if lasts else chance)
        for total, chance in TWO_DICE
        for lasts in (range(1, 7) if total in (2, 12) else [0])
    ]
    rains = Counter()
    for tries in product(attempts, repeat=len(skills)):
        won = max(lasts if total == 12 else 0 for total, lasts, _ in tries)
        lost = max(lasts if total == 2 else 0 for total, lasts, _ in tries)
        success = any(
            total > 2 and total + skill >= 8 for (total, _, _), skill in zip(tries, skills, strict=True)
        )
        rains[success, won, lost] += math.prod(float(chance) for _, _, chance in tries)
    fates = Counter()
    for (success, won, lost), chance in rains.items():
        if bool(won) != bool(lost):
            fates[2 if won else -2, max(good, won), max(bad, lost)] += chance
            continue
        for total, share in TWO_DICE:
            result = NORMAL[min(12, max(2, total + success + bool(good) - bool(bad)))]
            fates[result, max(good - 1, won), max(bad - 1, lost)] += chance * float(share)
    return fates


@pytest.mark.parametrize(("skills", "count", "chartered"), [((2,), 14, 0), ((0, 3), 3, 0), ((1,), 7, 23)])
def test_standing_rainmakers_with_their_after_effects(game, skills, count, chartered):
    ship = game.free_trader(opening_cash=50_000)
    for skill in skills:
        hand = game.hand(ship, "gunner", skills=f"Trader-{skill}")
        game.post("rainmakers/", ship=ship["id"], character=hand["id"], every_month=True)
    close(game, rainmaking=[1, 1], after_effect=[4])
    stand_ins, shares = 1000 * len(skills), [1] * count
    if chartered:
        game.advance(17)
        game.post("charters/", ship=ship["id"], days=chartered, net=0)
        shares[:2] = Fraction(17, 30), Fraction(21, 31)
    states = {(20_000 - stand_ins, 0, 4, False): 1.0}
    for month, traded in zip(forecast(game, ship, count)["months"], shares, strict=True):
        changes = {result: round(result * ROI * traded) - stand_ins for result in range(-2, 3)}
        before, states, by_cash = states, Counter(), Counter()
        for (cash, good, bad, broke), chance in before.items():
            for (result, *effects), share in rainmaking_month(skills, good, bad).items():
                left = cash + changes[result]
                states[left, *effects, broke or left < 0] += chance * share
                by_cash[left] += chance * share
        assert month["broke"] == pytest.approx(
            sum(chance for state, chance in states.items() if state[3]), abs=1e-10
        )
        assert month["mean"] == pytest.approx(
            sum(cash * chance for cash, chance in by_cash.items()), abs=0.501
        )
        for tenths in (1, 5, 9):
            figure = month[f"p{tenths}0"]
            below = sum(chance for cash, chance in by_cash.items() if cash < figure)
            assert below < tenths / 10 <= below + by_cash[figure]


def test_a_rainmaker_for_one_month_is_paid_for_once(referee):
    game = campaign(referee, roi_rate=0)
    ship = game.free_trader()
    game.post("rainmakers/", ship=ship["id"], character=game.hand(ship, "pilot")["id"])
    assert [month["mean"] for month in forecast(game, ship, 2)["months"]] == [-6000, -6000]


def tangle(game, ship):
    game.hand(ship, "cook", kind="npc", salary=70, pay_period="week")
    game.hand(ship, "pilot")
    game.advance(11)
    game.hand(ship, "medic", kind="npc")
    game.post("loans/", account=ship["account"], amount=9000, days=50)
    game.post("recurring/", from_account=ship["account"], amount=12, memo="Rent", every="month")


def sold_by_a_broker(game, ship):
    game.post("charters/", ship=ship["id"], days=200, net=77_777)
    game.post("loans/", account=ship["account"], amount=500, days=300)
    game.act(f"ships/{ship['id']}/sell/", via="broker", faces={"finance.broker": [2, 2]})


def withholding(game, ship):
    game.patch(mortgage_path(game, ship), withheld=True)
    finance(game, ship, withhold_wages=True)
    sold_by_a_broker(game, ship)


def laid_up_then_itemised(game, ship):
    game.post(f"ships/{ship['id']}/lay-up/", days=33)
    game.patch(f"ships/{ship['id']}/", bookkeeping="itemised")


@pytest.mark.parametrize("crew_salaries", [False, True])
@pytest.mark.parametrize("twist", [sold_by_a_broker, withholding, laid_up_then_itemised])
def test_with_the_luck_taken_out_the_forecast_is_what_happens(referee, twist, crew_salaries):
    steady = [{"up_to": 12, "times_roi": 1}]
    game = campaign(referee, normal_table=steady, crew_salaries=crew_salaries)
    ship = game.ship(mortgage={"rate": 9, "years": 10})
    tangle(game, ship)
    twist(game, ship)
    for month in forecast(game, ship, 5)["months"]:
        close(game)
        assert month["p10"] == month["p90"] == month["mean"] == game.cash(ship)


def test_an_itemised_ship_sees_its_bills_its_break_even_and_the_day_the_cash_runs_out(referee):
    game = campaign(referee, "merchant")
    ship = game.free_trader(opening_cash=200_000)
    game.hand(ship, "engineer", kind="npc")
    ahead, bills = forecast(game, ship, 2), PAYMENT + 4000 + MAINTENANCE
    assert [(month["p50"], month["broke"]) for month in ahead["months"]] == [
        (200_000 - bills, 0),
        (200_000 - 2 * bills, 1),
    ]
    assert (ahead["break_even"], ahead["runs_out"], ahead["jump_cost"]) == (bills, "060-1105", 12_000)
    game.post("loans/", account=ship["account"], amount=50_000, interest=100, due="040-1105")
    assert forecast(game, ship, 2)["runs_out"] == "040-1105"
    finance(game, ship, sponsor="The Duke")
    assert forecast(game, ship, 2)["break_even"] == 2 * (4000 + MAINTENANCE)


def test_the_alternatives_set_both_tables_and_each_rainmaker_side_by_side(game):
    ship = game.free_trader()
    game.hand(ship, "pilot", "Ada")
    bo = game.hand(ship, "gunner", "Bo", skills="Broker-6")
    game.post("rainmakers/", ship=ship["id"], character=bo["id"], every_month=True)
    found = game.list(f"ships/{ship['id']}/forecast/alternatives/", months=1)
    # A natural 12 and a natural 2 cancel in the mean; the other successes are worth 14/36 of an ROI each.
    assert [(row["label"], row["close"]["mean"]) for row in found] == [
        ("Normal trade", 0),
        ("Normal trade, Bo rainmaking", round(ROI * 34 / 36 * 14 / 36) - 1000),
        ("Normal trade, Ada rainmaking", round(ROI * 14 / 36 * 14 / 36) - 6000),
        ("Risky trade", ROI // 6),
    ]


def test_a_forecast_changes_nothing_and_does_not_depend_on_the_campaigns_dice(game):
    ship = game.free_trader()
    before, revision = forecast(game, ship, 6), game.get()["revision"]
    Campaign.objects.filter(pk=game.id).update(seed="other dice")
    assert (forecast(game, ship, 6), game.get()["revision"]) == (before, revision)


def test_what_cannot_be_forecast(game):
    ship = game.free_trader()
    path = f"ships/{ship['id']}/forecast/"
    for months in (0, 121, "soon"):
        assert "months:" in game.refused(path, 400, "get", months=months)
    assert "not of the crew" in game.refused(path, method="get", rainmaker=game.character()["id"])
    wild = [{"up_to": total, "times_roi": 17 * (total - 7) + total % 2} for total in range(2, 13)]
    game.house_rules(finance={"normal_table": wild, "after_effect_die": 12})
    assert "fewer months" in game.refused(
        path, method="get", months=120, rainmaker=game.hand(ship, "medic")["id"]
    )


def test_each_alternative_is_the_last_month_of_its_own_forecast(game):
    ship = game.free_trader(
        opening_cash=20_000, crew=[{"name": "Ada", "role": "pilot"}, {"name": "Bo", "role": "medic"}]
    )
    game.advance(10)
    game.post("charters/", ship=ship["id"], days=33, net=100)
    found = game.list(f"ships/{ship['id']}/forecast/alternatives/", months=6)
    assert len(found) == 4
    for row in found:
        who = {"rainmaker": row["rainmaker"]} if row["rainmaker"] else {}
        assert row["close"] == forecast(game, ship, 6, table=row["table"], **who)["months"][-1]
