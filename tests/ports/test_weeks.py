import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.fleet.hooks import DOCKING_PAID, LIVING_PAID
from tests.ports.scenes import cog, events, inbox, paid, pc, port, sail, task
from tests.table import rolls


@pytest.fixture
def answer(monkeypatch):
    """Stand in for another subsystem that answers a hook."""
    return lambda hook, reply: monkeypatch.setattr(hook, "answers", [(apps.get_app_config("fleet"), reply)])


def test_four_pcs_two_weeks_in_port(game, ship):
    crew = [pc(game, ship, name) for name in ("Ada", "Bo", "Cy", "Di")]
    game.advance(14)
    assert [game.cash(subject) for subject in (ship, *crew)] == [98, 48, 48, 48, 48]


def test_a_month_of_a_mortgaged_trade_cog(game, lantern):
    ship = cog(game, lantern)
    pc(game, ship)
    game.post("mortgages/", ship=ship["id"])
    game.advance(14)
    sail(game, ship, port(game, "Wick", "0103"))
    game.advance(14)
    # It lands as the next month opens, and that docking is the next month's.
    month = [entry for entry in game.entries(ship) if entry["date"] <= "0001-01-28"]
    assert sorted(entry["amount"] for entry in month if entry["from_account"]) == [1, 1, 15]


@pytest.mark.parametrize(("days", "weeks"), [(0, 1), (1, 1), (7, 1), (8, 2), (15, 3)])
def test_a_ship_that_lands_pays_for_each_week_it_begins(game, ship, ada, lantern, tallow, days, weeks):
    sail(game, ship, tallow)
    game.advance(7 + days)
    sail(game, ship, lantern)
    game.advance(6)
    assert paid(game, ship, "docking") == paid(game, ada, "lodging") == [1] * weeks


def test_a_placed_ship_begins_as_the_clock_leaves_the_day(game, ship):
    assert paid(game, ship, "docking") == []
    game.advance(15)
    dates = [entry["date"] for entry in game.entries(ship, category="docking")]
    assert dates == ["0001-01-15", "0001-01-08", "0001-01-01"]


def test_beginning_the_week_early_changes_nothing_but_when(game, ship):
    later = game.post("advance/", days=7, preview=True)
    now = game.post(f"ships/{ship['id']}/begin-week/")
    assert now["events"] == later["events"]
    assert "0001-01-08" in game.refused(f"ships/{ship['id']}/begin-week/")
    assert game.advance(7)["events"] == []


def test_finishing_the_week_goes_to_its_end_whatever_the_law_does(game, ship, lantern):
    game.patch(f"worlds/{lantern}/port/", authority=6)
    assert game.act(f"ships/{ship['id']}/finish-week/", faces={"ports.law": [1, 1]})["day"] == 7
    game.advance(3)
    assert game.post(f"ships/{ship['id']}/finish-week/")["day"] == 14
    week = game.get(f"ships/{ship['id']}/port/")["week"]
    assert (week["number"], week["begun"], week["docking"], week["next_week"]) == (3, False, 1, "0001-01-22")


def test_the_law_comes_at_or_under_authority_with_the_manifest(game, ship, ada, lantern):
    game.patch(f"worlds/{lantern}/port/", authority=4)
    game.post(f"ships/{ship['id']}/loads/prices/")
    game.post(f"ships/{ship['id']}/loads/buy/", goods="Contraband", loads=2)
    link = game.link(ship=ship)
    game.advance(14, faces={"ports.law": [[2, 3], [2, 2]]})
    (alert,) = inbox(game)
    assert alert["date"] == "0001-01-08"
    assert "2 loads of Contraband" in alert["text"] and "Ada" in alert["text"]
    assert game.get(f"ships/{ship['id']}/port/")["week"]["number"] == 3
    assert "papers" not in game.players_see(link)


def test_only_pcs_who_are_there_pay_lodging_and_the_ship_may_pay_it(game, ship):
    npc, absent = pc(game, ship, "Bo", kind="npc"), pc(game, ship, "Cy", away=True)
    guest = pc(game, ship, "Di", ship_pays_living=True)
    game.advance(7)
    assert [paid(game, subject, "lodging") for subject in (npc, absent, guest, ship)] == [[], [], [], [1]]


def test_one_whose_living_is_paid_elsewhere_pays_no_lodging(game, ship, ada, answer):
    bo = pc(game, ship, "Bo")
    answer(LIVING_PAID, lambda game, character: character.name == "Ada")
    game.advance(7)
    assert (paid(game, ada, "lodging"), paid(game, bo, "lodging")) == ([], [1])


def test_a_monthly_roll_ship_pays_no_docking(referee, answer):
    game, heard = referee.campaign("merchant", subsystems=["finance", "ports"]), []
    answer(DOCKING_PAID, lambda turn, ship, fee: heard.append((ship.name, fee)))
    haven = game.sector()["Haven"]
    rolled, itemised = game.ship(world=haven, bookkeeping="monthly_roll"), game.ship(name="Lark", world=haven)
    ada = pc(game, rolled)
    outcome = game.advance(7)
    assert (paid(game, rolled, "docking"), paid(game, itemised, "docking")) == ([], [100])
    assert (paid(game, ada, "lodging"), len(rolls(outcome, "ports.law")), heard) == (
        [100],
        2,
        [("Lark", 100)],
    )


def test_nothing_happens_on_a_world_with_no_port(game, ship, ada, lantern):
    game.patch(f"worlds/{lantern}/port/", technology=2, authority=6)
    assert [event for event in game.advance(21)["events"] if event["kind"].startswith("ports.")] == []
    game.post("damage/", ship=ship["id"], component="hull", points=1)
    for path in (f"ships/{ship['id']}/repair/", f"ships/{ship['id']}/loads/prices/"):
        assert game.refused(path) == "Lantern has no port."
    assert game.refused(f"characters/{ada['id']}/task/", task="seek") == "Lantern has no port."


def test_a_world_with_no_ratings_leaves_one_note_and_does_not_stop_the_clock(game):
    blank = game.post("worlds/", name="Blank")["id"]
    ship, _ = cog(game, blank), cog(game, blank, name="Midge")
    game.advance(30)
    assert game.advance(30)["day"] == 60
    assert ["Technology" in note["text"] for note in inbox(game)] == [True]
    assert "Technology" in game.refused(f"ships/{ship['id']}/finish-week/")

    game.patch(f"worlds/{blank}/port/", technology=4)
    outcome = game.advance(15)
    assert (paid(game, ship, "docking"), rolls(outcome, "ports.law")) == ([1, 1, 1], [])
    assert ["Authority" in note["text"] for note in events(outcome, "ports.unrated")] == [True]


def test_a_uwp_gives_ratings_that_can_be_overridden_and_restored(referee):
    game = referee.campaign("merchant")
    worlds = game.sector()
    path = f"worlds/{worlds['Haven']}/port/"

    def shown(ratings):
        return [ratings[name] for name in ("technology", "authority", "has_port", "free_medical")]

    assert shown(game.get(path)) == [5, 5, True, False]
    assert shown(game.get(f"worlds/{worlds['Embargo']}/port/")) == [1, 1, False, False]
    assert shown(game.patch(path, authority=2, free_medical=True)) == [5, 2, True, True]
    assert shown(game.patch(path, authority=None, has_port=False)) == [5, 5, False, True]
    game.refused(path, 400, "patch", technology=7)


def test_switching_on_begins_the_weeks_of_a_ship_already_there(game, lantern, tallow):
    game.patch("", subsystems=[])
    ship = cog(game, lantern)
    game.advance(10)
    game.patch("", subsystems=["ports"])
    game.advance(2)
    game.patch("", subsystems=[])
    game.patch("", subsystems=["ports"])
    game.advance(2)
    game.patch("", subsystems=[])
    game.post(f"ships/{ship['id']}/place/", to=tallow)
    game.patch("", subsystems=["ports"])
    game.advance(1)
    assert [entry["date"] for entry in game.entries(ship, category="docking")] == ["0001-01-15", "0001-01-11"]


def busy_ships(game, count):
    lantern, tallow = port(game, authority=6), port(game, "Tallow", "0102", authority=5)
    for number in range(count):
        ship, sailor = cog(game, lantern, name=f"Moth {number}"), cog(game, lantern, name=f"Midge {number}")
        task(game, pc(game, ship), "seek")
        task(game, pc(game, ship, "Bo"), "hire", skill="Pilot")
        game.post("damage/", ship=ship["id"], component="guns", destroyed=True)
        game.post(f"ships/{ship['id']}/repair/")
        sail(game, sailor, tallow, days=3)


def test_one_long_advance_equals_many_short_ones(game):
    busy_ships(game, 1)
    at_once = game.post("advance/", days=30, preview=True)["events"]
    assert at_once == [event for days in (1, 2, 4, 1, 6, 9, 7) for event in game.advance(days)["events"]]
    assert {"ports.week", "ports.seek", "ports.hire", "ports.repaired"} <= {
        event["kind"] for event in at_once
    }


def test_more_weeks_and_more_ships_take_no_more_queries(game, lantern):
    def queries(days):
        with CaptureQueriesContext(connection) as made:
            game.post("advance/", days=days, preview=True)
        return len(made)

    for name in ("Moth", "Midge"):
        pc(game, cog(game, lantern, name=name))
    few = queries(30)
    for number in range(3):
        pc(game, cog(game, port(game, f"Isle {number}", f"020{number + 1}"), name=f"Gnat {number}"))
    assert queries(200) <= few
