from collections import Counter

import pytest

from campaigns.core.dice import keyed_faces, parse_dice
from tests.table import rolls


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d6", [4, 5], 9),
        ("3D-2D", [6, 4, 2, 3, 1], 8),
        ("1D + 10", [3], 13),
        ("2d6×10", [1, 2], 30),
        ("d66", [2, 5], 25),
    ],
)
def test_an_expression_adds_up(text, faces, total):
    dice = parse_dice(text)
    assert (len(dice.sides), dice.total(faces)) == (len(faces), total)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("101d6", "at most 100"), ("d0", "sides"), ("two", "not a dice"), ("2d6+", "not a dice")],
)
def test_a_bad_expression_is_refused(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_dice(text)


def test_two_dice_fall_evenly_and_independently():
    counts = Counter(tuple(keyed_faces("seed", str(key), (6, 6))) for key in range(36_000))
    assert len(counts) == 36
    # Chi-squared with 35 degrees of freedom passes 66.6 one time in a thousand.
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 66.6


def faces(outcome):
    return [roll["faces"] for roll in rolls(outcome)]


def test_the_tables_own_faces_are_used_and_the_log_says_so(game):
    ship = game.free_trader()
    (key,) = [roll["key"] for roll in rolls(game.advance(30, preview=True))]
    (roll,) = rolls(game.post("advance/", days=30, dice={key: [6, 5]}))
    assert (roll["faces"], roll["total"], roll["entered"]) == ([6, 5], 11, True)
    assert game.cash(ship) == 30_000
    assert game.list("actions/")[0]["entered_dice"]


def test_a_blank_face_is_rolled(game):
    game.free_trader()
    (ours,) = rolls(game.advance(30, preview=True))
    mine = ours["faces"][0] % 6 + 1
    assert faces(game.post("advance/", days=30, dice={ours["key"]: [mine, None]})) == [
        [mine, ours["faces"][1]]
    ]


def test_faces_that_fit_no_roll_are_refused(game):
    game.free_trader()
    (key,) = [roll["key"] for roll in rolls(game.advance(30, preview=True))]
    assert "cannot show 7" in game.refused("advance/", 400, days=30, dice={key: [7, 1]})
    assert "takes 2 dice" in game.refused("advance/", 400, days=30, dice={key: [1]})
    assert "Nothing rolled" in game.refused("advance/", 400, days=29, dice={key: [1, 1]})
    assert game.get()["day"] == 0


def test_a_salt_gives_fresh_dice_and_undo_alone_does_not(game):
    game.free_trader()
    first = faces(game.advance(365))
    game.undo()
    assert faces(game.advance(365, preview=True)) == first
    assert faces(game.advance(365, salt="again")) != first
    assert game.list("actions/")[0]["salt"] == "again"


def test_a_second_ship_never_changes_the_first_ones_luck(game):
    first = game.free_trader()
    alone = faces(game.advance(365, preview=True))
    game.free_trader(name="Kestrel")
    events = game.advance(365)["events"]
    assert faces({"events": [event for event in events if event["ship"] == first["id"]]}) == alone
    assert faces({"events": [event for event in events if event["ship"] != first["id"]]}) != alone
