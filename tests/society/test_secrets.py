"""Discreet company, hidden assets and an item's true class never reach a player who should not know."""

import pytest

from tests.society.scenes import RICH, ada, close, note, of_kind, standing


def test_discreet_company_and_hidden_assets_change_nothing_that_players_see(game):
    character, other = ada(game), ada(game, "Bo", soc=12)
    links = [game.link(character=one) for one in (character, other)]
    before = [game.players_see(link) for link in links]
    note(game, "company/", character, name="a spymaster", soc=14, public=False, lasting=True)
    note(game, "company/", character, companion=other["id"], public=False)
    note(game, "assets/", character, name="a hoard", value=10**9, visible=False)
    assert [game.players_see(link) for link in links] == before
    assert of_kind(close(game), "standing") == []
    assert "spymaster" not in game.players_see(links[0])


def test_paying_for_a_hidden_asset_shows_only_the_amount(game):
    character = ada(game)
    note(game, "assets/", character, name="a bolthole", value=777_000, paid=12_345, visible=False)
    seen = game.players_see(game.link(character=character))
    assert "12,345" in seen
    assert "bolthole" not in seen
    assert "777" not in seen


def dressed(game, skills, true_class):
    """Living at SOC 14 is +2 for someone of SOC 11, in a dress that is really of class 3."""
    character = ada(game, soc=11, skills=skills)
    standing(game, character, upkeep_soc=14)
    note(
        game,
        "items/",
        character,
        name="a dress",
        ordinary_price=100,
        sold_as=3,
        art_class=true_class,
        worn=True,
    )
    return character


@pytest.mark.parametrize(
    ("skills", "true_class", "sm"), [("", -2, -2), ("High Class-1", 2, 1), ("High Class-0", 1, -1)]
)
def test_a_fake_looks_just_like_the_real_thing_before_and_after_the_close(referee, skills, true_class, sm):
    seen = []
    for art_class, total in ((3, 2), (true_class, sm)):
        game = referee.campaign("merchant")
        character = dressed(game, skills, art_class)
        link = game.link(character=character)
        assert standing(game, character)["total"] == total
        before = game.players_see(link)
        close(game, 6)
        seen.append((before, game.players_see(link)))
    assert seen[0] == seen[1]
    assert "+2</td></tr></tfoot>" in seen[0][0]


def test_a_fake_that_brings_the_sm_to_zero_is_not_given_away_by_the_missing_roll(referee):
    seen = []
    for art_class, faces in ((3, [6]), (2, [])):
        game = referee.campaign("merchant")
        character = dressed(game, "", art_class)
        standing(game, character, family_soc=10)
        close(game, *faces)
        seen.append(game.players_see(game.link(character=character)))
    assert seen[0] == seen[1]


def test_a_secret_roll_shows_its_outcome_alone(game):
    character = dressed(game, "", -2)
    close(game, 2, 6)
    seen = game.players_see(game.link(character=character))
    assert "Ada fell from SOC 11 to 10." in seen
    assert "1d6" not in seen
    assert len(game.list("events/", inbox=True)) == 1


def test_one_who_can_judge_the_item_sees_the_true_modifier_and_the_dice(game):
    character = dressed(game, "High Class-1", 1)
    link = game.link(character=character)
    assert "−1</td></tr></tfoot>" in game.players_see(link)
    close(game, 6)
    assert "1d6" in game.players_see(link)


def test_the_cash_of_the_ship_that_pays_is_not_shown_to_its_hand(game):
    ship, character = game.ship(opening_cash=RICH), ada(game, ship_pays_living=True)
    game.post("crew/", ship=ship["id"], character=character["id"], role="pilot")
    link = game.link(character=character)
    before = game.players_see(link)
    game.post("entries/", from_account=ship["account"], amount=RICH - 1000, memo="Blackmail", secret=True)
    assert standing(game, character)["within_means"]["lived_soc"] == 2
    assert game.players_see(link) == before
