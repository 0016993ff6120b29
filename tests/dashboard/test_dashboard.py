import re

import pytest

from campaigns.dashboard.selectors import ACCOUNTS_A_PAGE
from tests.core.test_inbox import overdraw


def cards(game):
    return re.findall(r'<h2><a href="[^"]*/ships/\d+/">([^<]+)</a>', game.page())


def test_a_fleet_shows_the_ships_most_in_play_in_their_own_order(referee):
    game = referee.campaign(subsystems=[])
    ships = [game.ship(name=name, opening_cash=10) for name in "ABCDEFG"]
    assert cards(game) == list("DEFG")
    game.link(ship=ships[1])
    game.post("recurring/", from_account=ships[2]["account"], amount=50, memo="Rent", every="week")
    for _ in range(20):
        game.advance(1)
    game.post("entries/", to_account=ships[5]["account"], amount=5, memo="Tip")
    # B is shared, C is overdrawn, F was just handled, and A is the first of the rest.
    assert cards(game) == list("ABCF")
    assert "All the ships" in game.page()


def test_what_just_happened_is_the_last_action_that_stands(game):
    ship = game.ship()
    for memo in ("Oranges", "Lemons", "Limes"):
        game.post("entries/", to_account=ship["account"], amount=5, memo=memo)
    game.undo()
    assert [memo in game.page() for memo in ("Oranges", "Lemons", "Limes")] == [False, True, False]


def test_every_page_says_when_something_needs_the_referee(referee):
    game = referee.campaign(subsystems=[])
    game.post("recurring/", from_account=game.ship()["account"], amount=50, memo="Rent")
    assert "Needs you" not in game.page("ships/")
    game.advance(30)
    assert "Needs you" in game.page("ships/")
    game.browser().post(f"{game.here}do/core.dismiss_all/")
    assert "Needs you" not in game.page("ships/")


def test_what_is_coming_turns_a_page_in_a_large_campaign(game):
    game.ship(crew=[{"name": f"Hand {number}", "role": "gunner"} for number in range(ACCOUNTS_A_PAGE)])
    game.post("recurring/", from_account=game.character()["account"], amount=50, memo="Rent")
    game.advance(1)
    first = game.page("coming/")
    assert "Rent" not in first
    assert "Rent" in game.page("coming/" + re.search(r'rel="next" href="([^"]+)"', first)[1])


def test_the_qr_code_makes_one_link_however_often_it_is_shown(game):
    show = f"{game.here}ships/{game.ship()['id']}/players/show/"
    shown = [game.browser().post(show).content.decode() for _ in range(2)]
    (link,) = game.list("links/")
    assert all(link["url"] in dialog for dialog in shown)


def test_what_a_character_spends_is_shown_as_a_loss(game):
    game.post("entries/", from_account=game.character(opening_cash=500)["account"], amount=250, memo="Hat")
    assert '<span class="figure loss">−250</span>' in game.page()


def test_all_but_the_newest_of_the_inbox_are_folded_away(game):
    overdraw(game, "Ada", "Bo", "Cy")
    inbox = game.page().partition("Needs you")[2].partition("What just happened")[0]
    in_view, folded = inbox.split("<summary>2 more</summary>")
    assert [re.findall(r"(\w+) has gone", part) for part in (in_view, folded)] == [["Cy"], ["Bo", "Ada"]]


@pytest.mark.parametrize(
    ("preset", "app", "rule", "unused"),
    [
        ("merchant", "finance", "refined_fuel", False),
        ("lightspeed", "finance", "refined_fuel", True),
        ("night_tripper", "fleet", "parsec_days", False),
        ("night_tripper", "fleet", "jump_days", True),
        ("night_tripper", "worlds", "fuel_starports", True),
    ],
)
def test_the_house_rules_of_other_games_stand_apart(referee, preset, app, rule, unused):
    ours, _, others = referee.campaign(preset).page(f"rules/{app}/").partition("For other kinds of game")
    assert f'name="rules.{rule}"' in (others if unused else ours)
