import pytest
from django.test import Client

from campaigns.core import audit, presets
from campaigns.core.models import Campaign, Event
from campaigns.core.refusal import Refusal
from samples import services
from samples.stories import STORIES
from tests.table import Referee, Table, game_tables

ADDRESS = "/api/v1/campaigns/sample/"
# The subsystems that each story is about; one added later need not appear in them.
SHOWN = {
    "classic": {"finance"},
    "merchant": {"finance", "trade", "ports", "hauling", "society"},
    "night_tripper": {"finance", "ports"},
    "lightspeed": {"finance", "ports", "hauling"},
}


def sample(referee, preset, **headers):
    response = referee.api.post(ADDRESS, {"preset": preset}, format="json", headers=headers)
    assert response.status_code == 201, response.content
    return Table(referee, response.json()["id"])


@pytest.fixture
def short_story(monkeypatch):
    monkeypatch.setitem(STORIES, "classic", STORIES["classic"]._replace(tell=lambda play: play.wait(1)))


@pytest.mark.parametrize("preset", presets.presets())
def test_a_sample_has_a_sound_year_behind_it_and_something_to_do(referee, preset):
    game = sample(referee, preset)
    assert 336 <= game.get()["day"] < 400
    apps = {kind.split(".")[0] for kind in Event.objects.values_list("kind", flat=True)}
    assert apps >= SHOWN[preset]
    assert audit.faults() == []

    ships = game.list("ships/")
    assert all(ship["cash"] > 0 and ship["world"] for ship in ships)
    assert not Event.objects.filter(kind="core.overdraft", ship__isnull=False).exists()
    assert 0 < len(game.list("events/", inbox=True)) < 6
    ship = f"ships/{ships[0]['id']}/"
    if preset == "merchant":
        assert game.get(f"{ship}trade/")["market"]["lots"]
    if preset == "night_tripper":
        assert game.get(f"{ship}port/")["market"]["prices"]
    if preset == "lightspeed":
        assert game.list(f"{ship}offers/")
    assert ships[0]["name"] in game.page()


@pytest.mark.parametrize("preset", ["merchant", "lightspeed"])
def test_a_story_reaches_its_end_when_every_die_shows_one(referee, preset, monkeypatch):
    monkeypatch.setattr("campaigns.core.turn.keyed_faces", lambda seed, key, sides: [1] * len(sides))
    assert sample(referee, preset).get()["day"] >= 365


def test_the_dice_to_come_are_each_copys_own_secret(referee, short_story):
    sample(referee, "classic"), sample(referee, "classic")
    assert len({services.PAST_SEED, *Campaign.objects.values_list("seed", flat=True)}) == 3


def test_a_sample_is_made_whole_or_not_at_all(referee, monkeypatch):
    def breaks_off(play):
        play.wait(1)
        raise Refusal("No.")

    monkeypatch.setitem(STORIES, "classic", STORIES["classic"]._replace(tell=breaks_off))
    assert referee.api.post(ADDRESS, {"preset": "classic"}, format="json").status_code == 409
    assert not Campaign.objects.exists() and not game_tables()


def test_a_double_click_makes_one_sample(referee, short_story):
    assert len({sample(referee, "classic", **{"Idempotency-Key": "once"}).id for _ in range(2)}) == 1
    browser = Client()
    browser.force_login(referee.user)
    (onward,) = {browser.post("/sample/classic/", {"_key": "twice"})["HX-Redirect"] for _ in range(2)}
    assert browser.get(onward).status_code == 200
    assert Campaign.objects.count() == 2


def test_an_unknown_preset_or_a_limited_token_makes_none(game):
    limited = Referee("referee", campaign_id=game.id)
    assert limited.api.post(ADDRESS, {"preset": "classic"}, format="json").status_code == 403
    assert "preset" in game.referee.api.post(ADDRESS, {"preset": "chess"}, format="json").json()["errors"]
    assert game.browser().post("/sample/chess/").status_code == 404
    assert Campaign.objects.count() == 1
