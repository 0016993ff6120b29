"""What the trial subsystem gets with no code of its own. test_trial.py runs these, with it installed."""

import re

import pytest
from django.core.management import call_command

from campaigns.core import audit
from tests.server import ROOT
from tests.table import Table, game_tables, upload

A_FOUR = {"prospecting.yield": [4]}


@pytest.fixture
def game(referee):
    return referee.campaign("classic", subsystems=["prospecting"])


@pytest.fixture
def ship(game):
    ship = game.ship(opening_cash=1000)
    game.post("claims/", ship=ship["id"], name="Rock")
    return ship


def submit(game, address, typed):
    return (
        game.browser()
        .post(game.here + address, {"_form": "page", **typed}, HTTP_HX_REQUEST="true")
        .status_code
    )


def imported(referee, archive):
    response = referee.api.post("/api/v1/campaigns/import/", {"file": upload(archive, "campaign.zip")})
    assert response.status_code == 201, response.content
    return Table(referee, response.json()["id"])


def test_its_migration_matches_its_model(db):
    call_command("makemigrations", "prospecting", "--check", "--dry-run")


def test_the_clock_rolls_for_it_and_takes_the_tables_own_dice(game, ship):
    game.advance(until="month_end", faces=A_FOUR)
    assert game.cash(ship) == 1000 - 500 + 400
    assert audit.faults() == []


def test_a_preview_equals_its_commit_and_undo_restores_everything(game):
    ship = game.ship(opening_cash=1000)
    unstaked = game_tables()
    game.post("claims/", ship=ship["id"], name="Rock")
    staked = game_tables()
    preview = game.advance(100, preview=True)
    assert len(preview["events"]) == 3 and game_tables() == staked
    assert game.advance(100)["events"] == preview["events"]
    game.undo()
    assert game_tables() == staked
    game.undo()
    assert game_tables() == unstaked


def test_its_tab_opens_a_form_that_stakes_a_claim(game):
    ship = game.ship(opening_cash=600)
    tab = f"ships/{ship['id']}/claims/"
    assert tab in game.page(f"ships/{ship['id']}/")
    (address,) = re.findall(r'hx-get="/c/\d+/(do/prospecting[^"]+)"', game.page(tab))
    assert "The ship pays the fee at once." in game.page(address)
    assert submit(game, address, {"name": "Rock"}) == 204
    assert "Rock" in game.page(tab)
    assert "Cr400 short" in game.refused("claims/", ship=ship["id"], name="Another")


def test_the_editor_changes_its_house_rules(game, ship):
    assert "Yield of a pip" in game.page("rules/prospecting/")
    assert submit(game, "do/core.edit_rules/?app=prospecting", {"rules.fee": "500", "rules.pip": "1k"}) == 204
    game.advance(until="month_end", faces=A_FOUR)
    assert game.cash(ship) == 500 + 4000


def test_a_preset_or_the_referee_switches_it_on(referee):
    assert referee.campaign("merchant").get("house-rules/")["prospecting"]["fee"] == 2000
    game = referee.campaign("classic")
    ship = game.ship(opening_cash=500)
    assert "Prospecting is switched off" in game.refused("claims/", ship=ship["id"], name="Rock")
    assert "claims/" not in game.page(f"ships/{ship['id']}/")
    game.advance(15)
    game.patch("", subsystems=["prospecting"])
    game.post("claims/", ship=ship["id"], name="Rock")
    game.advance(until="month_end", faces=A_FOUR)
    assert game.cash(ship) == 400 // 2


def test_players_see_its_panel_and_its_dice(game, ship):
    game.advance(until="month_end", faces=A_FOUR)
    seen = game.players_see(game.link(ship=ship))
    assert "Rock has yielded Cr400 in all." in seen and "Yield of Rock" in seen


def test_another_referee_cannot_reach_it(game, ship, outsider):
    assert Table(outsider, game.id).call("get", "claims/").status_code == 404
    assert "no ship" in outsider.campaign("merchant").refused("claims/", 400, ship=ship["id"], name="Mine")


def test_an_archive_carries_its_rows_and_plays_on_alike(referee, game, ship):
    game.advance(until="month_end", faces=A_FOUR)
    copy = imported(referee, game.call("get", "archive/").getvalue())
    (claim,) = copy.list("claims/")
    assert (claim["ship"], claim["yielded"]) == (copy.list("ships/")[0]["id"], 400)
    here, there = ([event["text"] for event in table.advance(200)["events"]] for table in (game, copy))
    assert here == there


def test_an_archive_from_before_it_existed_still_opens(referee):
    game = imported(referee, (ROOT / "tests/files/version-1.zip").read_bytes())
    assert "prospecting" not in game.get()["subsystems"]
