import pytest

from tests.hauling.scenes import NO_TROUBLE, Run, event, kinds, trouble
from tests.table import rolls

STRUCK = "hauling.complication"


def to_the_referee(game, **data):
    return game.advance(30, stop_for_referee=True, **data)


@pytest.mark.parametrize(
    ("face", "words"), [(1, "hyperdrive"), (5, "Pirates"), (9, "mislabelled"), (10, "stowaway")]
)
def test_trouble_under_way_stops_the_clock_before_even_a_one_day_trip_lands(run, face, words):
    run.set_off(trouble(face))
    outcome = to_the_referee(run.game)
    assert kinds(outcome) == [STRUCK]
    assert words in outcome["events"][0]["text"]
    assert run.game.get(run.path)["world"] is None
    assert STRUCK not in kinds(run.game.advance(2))
    assert run.gain == 1080


def test_a_failed_hyperdrive_has_a_target_and_takes_hours(game):
    Run(game, hours=72).set_off(trouble(1))
    outcome = to_the_referee(game, faces={"hauling.mend": [4]})
    assert "4 hours, against a target of 20" in event(outcome, STRUCK)["text"]
    # Midway through six days.
    assert outcome["day"] == 4


def test_customs_come_on_landing_with_the_manifest(run):
    run.take(goods="Grain", tons=5)
    run.set_off(trouble(2))
    outcome = to_the_referee(run.game)
    assert (outcome["day"], kinds(outcome)) == (2, ["fleet.arrival", STRUCK])
    assert "5 tons of Grain" in event(outcome, STRUCK)["text"]
    run.game.advance(1)
    assert run.gain == 1080 + 135


def test_a_delay_in_loading_holds_the_ship_a_day(run):
    run.take(trouble(3, **{"hauling.delay": [1]}))
    run.game.advance(1)
    assert "until 0001-01-03" in run.game.refused(run.path + "depart/", to=run.ensello)
    run.game.advance(1)
    run.depart()
    run.game.advance(2)
    assert run.gain == 972


@pytest.mark.parametrize(
    "faces", [trouble(3, **{"hauling.delay": [2]}), trouble(4)], ids=["delay", "holiday"]
)
def test_a_delay_in_unloading_or_a_holiday_pays_on_day_four(run, faces):
    run.set_off(faces)
    assert STRUCK in kinds(run.game.advance(2))
    assert run.gain == -14_000
    assert run.game.advance(1)["day"] == 4
    assert run.gain == 972


@pytest.mark.parametrize(("hyperdrive", "day", "pay"), [(1, 3, 1512), (2, 5, 1296), (3, 5, 1296)])
def test_a_faster_ship_beats_the_holiday_and_a_slower_one_misses_it(game, hyperdrive, day, pay):
    run = Run(game, hours=24, hyperdrive=hyperdrive)
    job = run.set_off(trouble(4))
    assert (STRUCK in kinds(game.advance(9))) == (hyperdrive == 2)
    assert (run.now(job)["closed"], run.gain) == (f"0001-01-0{day + 1}", pay)
    assert ("holiday" in game.players_see(game.link(ship=run.ship))) == (hyperdrive == 2)


@pytest.mark.parametrize(("face", "words"), [(6, "crates are empty"), (8, "illegal cargo")])
def test_a_held_job_waits_for_the_referee_and_is_not_late(run, face, words):
    job = run.set_off(trouble(face))
    assert words in event(to_the_referee(run.game), STRUCK)["text"]
    run.game.advance(20)
    assert run.gain == -14_000
    assert "held for the referee" in run.game.refused(run.path + "depart/", to=run.khoraj)
    run.rule(job, "deliver")
    assert run.gain == 1080
    run.game.undo()
    run.rule(job, "release")
    assert "not held" in run.game.refused(f"jobs/{job['id']}/release/")
    run.game.advance(1)
    assert run.gain == 1080


def test_a_hold_does_not_excuse_the_days_before_it(run):
    job = run.take(trouble(8))
    run.game.advance(3)
    run.depart()
    run.game.advance(9)
    run.rule(job, "deliver")
    assert run.gain == 864


def test_a_double_brokered_job_pays_nothing_but_returns_the_collateral(run):
    job = run.set_off(trouble(7))
    assert "double brokered" in event(run.game.advance(2), STRUCK)["text"]
    assert (run.gain, run.now(job)["settled"]) == (0, "returned")


def test_only_a_one_brings_a_complication(run):
    outcome = run.rule(run.offer(), "accept", faces=NO_TROUBLE)
    assert [(roll["name"], roll["dice"]) for roll in rolls(outcome)] == [("hauling.trouble", "1d6")]
    assert outcome["result"]["progress"]["complication"] is None


def test_no_complication_shows_to_the_players_before_it_strikes(game):
    run = Run(game, hours=48)
    link, job = game.link(ship=run.ship), run.offer()
    moves = [lambda: game.advance(1), run.depart, lambda: game.advance(1), lambda: game.advance(3)]

    def seen(faces, steps):
        run.rule(job, "accept", faces=faces)
        views = [game.players_see(link) + game.get("recap/")["markdown"]]
        for move in moves[:steps]:
            move()
            views.append(game.players_see(link) + game.get("recap/")["markdown"])
        for _ in views:
            game.undo()
        return views

    plain = seen(NO_TROUBLE, 4)
    assert "Jobs in hand" in plain[0]
    assert "0001-01-07" in plain[0]
    for face in range(1, 11):
        faces = trouble(face, **{"hauling.delay": [2]}) if face == 3 else trouble(face)
        # Being double brokered stays hidden even through the unloading.
        steps = 4 if face == 7 else 3
        assert seen(faces, steps) == plain[: steps + 1], face


def test_choosing_a_complication_is_as_secret(run):
    link = run.game.link(ship=run.ship)
    job = run.set_off(trouble(5))
    to_the_referee(run.game)
    before = run.game.players_see(link)
    assert "Pirates" in before
    assert run.rule(job, "complicate", complication="illegal")["result"]["progress"]["strikes"] == "landing"
    assert run.game.players_see(link) == before
    assert "illegal cargo" in event(to_the_referee(run.game), STRUCK)["text"]
    assert "has landed" in run.game.refused(f"jobs/{job['id']}/complicate/", complication="pirates")


@pytest.mark.parametrize("by", ["job", "event"])
def test_the_referee_can_reveal_one(run, by):
    game, link = run.game, run.game.link(ship=run.ship)
    other, job = run.take(trouble(5)), run.take(trouble(4))
    assert "holiday at the destination, on 0001-01-03" in game.page(run.path + "board/")
    if by == "job":
        run.rule(job, "reveal")
    else:
        game.post(f"events/{game.list('events/')[0]['id']}/reveal/")
    seen = game.players_see(link)
    assert "<dd>holiday at the destination, on 0001-01-03" in seen
    assert "pirates" not in seen
    assert not run.now(other)["progress"]["revealed"]
    assert "no secret complication" in game.refused(f"jobs/{job['id']}/reveal/")


def test_a_hidden_destination_is_never_named_to_the_players(run):
    lair = run.game.post("worlds/", name="Lair", hidden=True)["id"]
    link = run.game.link(ship=run.ship)
    run.offer(destination=lair, days=5)
    run.rule(run.take(), "redirect", to=lair)
    seen = [run.game.players_see(link)]
    run.place(lair)
    run.game.advance(1)
    seen.append(run.game.players_see(link))
    assert all("an uncharted world" in page and "Lair" not in page for page in seen)
