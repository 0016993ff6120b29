import pytest

from campaigns.core import house_rules
from campaigns.core.registry import app_of
from hauling import rules


def in_force(preset="lightspeed"):
    return house_rules.in_force(app_of("hauling"), preset, {})


@pytest.mark.parametrize(
    ("totals", "size", "tons", "rate"),
    [
        ((-5, 0, 1), "incidental", "1d6", 5),
        ((2, 3), "incidental", "1d6x5", 6),
        ((4, 5), "minor", "1d6x10", 7),
        ((6, 7), "minor", "1d6x10", 8),
        ((8, 9), "major", "2d6x10", 9),
        ((10, 11, 12, 13, 14), "major", "2d6x10", 10),
    ],
)
def test_every_row_of_the_table(totals, size, tons, rate):
    for total in totals:
        row = rules.row_for(total, in_force().job_table)
        assert (row.size, row.tons, row.rate) == (size, tons, rate)
        assert rules.is_special(total, in_force()) == (total > 12)


def test_the_accessorials_go_by_pairs_of_faces():
    table = in_force().accessorials
    assert rules.die_for(table) == "1d6"
    assert [rules.row_for(face, table).name for face in range(1, 7)] == [
        name for name in ("extra stop", "specialised equipment", "white-glove delivery") for _ in range(2)
    ]


def test_starports_have_their_classes():
    classes = [rules.class_of_port(None, letter, in_force()) for letter in "ABCDEX"]
    assert classes == ["stellar", "standard", "standard", "limited", "landing_field", "none"]


def test_early_days_add_up_to_a_quarter_and_late_ones_take_down_to_nothing():
    expected = {-9: 125, -5: 125, -4: 120, -1: 105, 0: 100, 1: 90, 9: 10, 10: 0, 30: 0}
    assert {late: rules.percent_earned(late, in_force()) for late in expected} == expected


@pytest.mark.parametrize(
    ("preset", "on", "pay"),
    [
        ("classic", False, 16_200),
        ("merchant", True, 16_200),
        ("night_tripper", False, 1080),
        ("lightspeed", True, 1080),
    ],
)
def test_each_preset_has_its_pay(preset, on, pay):
    assert bool(app_of("hauling").preset(preset).get("on")) == on
    assert rules.honest_pay(40, 9, 3, special=False, rules=in_force(preset)) == pay


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"job_table": [{"up_to": 5, "size": "odd", "tons": "1d6-1", "rate": 1}]}, "dice for tons"),
        ({"job_table": [{"up_to": 5, "size": "odd", "tons": "9d1000000", "rate": 1}]}, "dice for tons"),
        ({"collateral_dice": "1d6-1d6"}, "dice for collateral"),
        ({"accessorials": [{"up_to": 3, "name": "a"}, {"up_to": 3, "name": "b"}]}, "must rise"),
        ({"goods": []}, "empty"),
    ],
)
def test_house_rules_that_could_not_be_played_are_refused(game, change, cause):
    assert cause in game.refused("", 400, "patch", house_rules={"hauling": change})
