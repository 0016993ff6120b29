import re

import pytest

from campaigns.ledger.fields import LONGEST_LIST


@pytest.fixture
def crowd(game):
    """Too many accounts for a list."""
    names = ["Ada", "Adair", "Bo", "Bo", *(f"Hand {number}" for number in range(LONGEST_LIST))]
    game.ship(opening_cash=1000, crew=[{"name": name, "role": "gunner", "kind": "npc"} for name in names[4:]])
    return [game.character(name, kind="npc") for name in names[:4]]


def receive(game, who):
    typed = {"_form": "line", "account": who, "direction": "received", "amount": "5", "memo": "Tip"}
    return game.browser().post(f"{game.here}do/ledger.quick_entry/", typed, headers={"HX-Request": "true"})


def test_a_small_campaign_lists_its_accounts_ships_first(game):
    game.character(), game.ship()
    assert re.search(r">Wren</option><option[^>]*>Ada</option>", game.page())


def test_a_large_one_lists_none_and_takes_a_name(game, crowd):
    assert "Adair</option>" not in game.page()
    assert [receive(game, who).status_code for who in (" ada ", "dair", "dair")] == [204] * 3
    assert [game.cash(character) for character in crowd[:2]] == [5, 10]
    assert "No ship or character is called “Zed”" in receive(game, "Zed").content.decode()


def test_namesakes_are_told_apart_by_what_is_suggested(game, crowd):
    first, second = re.findall(r'value="([^"]+)"', game.page("accounts/suggestions/?search=bo"))
    assert f"fits {first} and {second}" in receive(game, "Bo").content.decode()
    receive(game, second)
    assert [game.cash(character) for character in crowd[2:]] == [0, 5]

    rent = game.post("recurring/", from_account=crowd[3]["account"], amount=1, memo="Rent")
    assert f'value="{second}"' in game.page(f"do/ledger.edit_recurring/{rent['id']}/")


def test_a_split_still_takes_ticked_characters(game, crowd):
    ticked = {"_form": "dialog", "amount": "10", "characters": [character["id"] for character in crowd[:2]]}
    game.browser().post(f"{game.here}do/ledger.split_sum/", ticked)
    assert [game.cash(character) for character in crowd[:2]] == [5, 5]
