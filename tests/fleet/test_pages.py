import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

TRAVELLER = re.compile(
    r"jump|stateroom|low berth|hull tons|refined|social standing|(high|middle) passage|mail|Pilot-", re.I
)


@pytest.mark.parametrize(
    ("preset", "design", "foreign"),
    [
        ("night_tripper", "trade_cog", r"hyperdrive|\btons?\b"),
        ("lightspeed", "light_freighter", r"parsec|\bhex"),
    ],
)
def test_no_page_or_form_speaks_of_another_game(referee, preset, design, foreign):
    game = referee.campaign(preset, subsystems=[])
    worlds = game.sector("Hex\tName\tUWP\n0101\tHaven\tA788899-C\n0102\tBrindle\tB564777-A\n")
    ship = game.ship(design=design, world=worlds["Haven"], staterooms=3)
    pk, pilot = ship["id"], game.hand(ship, "pilot")["id"]
    cargo = game.post(f"ships/{pk}/hold/", name="Ore", tons=2)["id"]
    game.post(f"ships/{pk}/passengers/", name="Ivo")
    forms = [
        *("add_ship", "add_character", "hire", f"edit_character/{pilot}", f"unload_cargo/{cargo}"),
        *(f"{name}/{pk}" for name in ("edit_ship", "place", "redirect", "load_cargo", "board_passengers")),
    ]
    pages = [
        *("ships/designs/", f"characters/{pilot}/details/", *(f"do/fleet.{form}/" for form in forms)),
        *(f"ships/{pk}/{tab}/" for tab in ("hold", "crew", "details", "depart")),
    ]
    shown = {page: strip_tags(game.page(page)) for page in pages}
    shown["refusal"] = game.refused(f"ships/{pk}/passengers/", name="Choir", count=9)
    game.post(f"ships/{pk}/depart/", to=worlds["Brindle"], days=2)
    game.post(f"ships/{pk}/redirect/", days=1, secret=True)
    game.advance(1)
    shown["player"] = strip_tags(game.players_see(game.link(ship=ship)))
    assert "went astray" in shown["player"]
    found = {page: TRAVELLER.findall(text) + re.findall(foreign, text, re.I) for page, text in shown.items()}
    assert {page: words for page, words in found.items() if words} == {}


def test_the_new_ship_form_starts_from_the_chosen_design_and_keeps_the_name(game):
    game.post("designs/", ship=game.ship(cargo_tons=61)["id"], name="Far Trader")
    form = game.page("do/fleet.add_ship/?design=far_trader&name=Kestrel")
    for expected in ('value="far_trader" selected', 'value="Kestrel"', 'value="61"', 'value="200,000"'):
        assert expected in form
    assert "hyperdrive" not in form
    assert 'value="82"' in game.page("do/fleet.add_ship/?design=nonsense")


def test_a_form_with_hidden_particulars_takes_them_from_the_design(referee):
    game = referee.campaign("night_tripper", subsystems=[])
    posted = {"_form": "page", "design": "pirate_raider", "name": "Wren", "price": "2,400", "crew": ""}
    for row, kind in enumerate(("pc", "npc")):
        hand = {"role": "pilot", "name": kind, "kind": kind, "opening_cash": "", "salary": "", "skills": ""}
        posted |= {f"crew.{row}.{name}": value for name, value in hand.items()}
    assert game.browser().post(game.here + "do/fleet.add_ship/", posted).status_code == 302
    assert [(ship["price"], ship["cargo_tons"]) for ship in game.list("ships/")] == [(2400, 4)]
    assert [character["cash"] for character in game.list("characters/")] == [48, 0]


def test_a_card_offers_the_next_step_of_a_voyage(game, wren, worlds):
    def offered():
        return re.findall(r">(Depart|Advance to arrival|Place|Edit)<", game.page())

    assert offered() == ["Depart"]
    game.post(wren["path"] + "depart/", to=worlds["Brindle"])
    assert offered() == ["Advance to arrival"]
    game.post(wren["path"] + "place/")
    assert offered() == []


def test_the_lists_can_be_searched_by_name(game):
    for name in ("Ada Vane", "Bo"):
        game.character(name)
    assert [found["name"] for found in game.list("characters/", search="vAn")] == ["Ada Vane"]
    page = game.page("characters/?search=van")
    assert "Ada Vane" in page
    assert ">Bo<" not in page


def test_in_a_large_campaign_a_character_is_typed_and_not_listed(game):
    ship = game.ship(crew=[{"name": f"Hand {number}"} for number in range(40)])
    form = f"do/fleet.add_share/?ship={ship['id']}"
    assert "Hand 17" not in game.page(form) + game.page("do/fleet.add_ship/")
    game.browser().post(game.here + form, {"_form": "page", "character": "hand 17", "percent": "5"})
    assert [share["character"] for share in game.list("shares/")] == [game.list("characters/")[17]["id"]]


def test_the_retired_are_listed_apart_and_their_tabs_still_open(game, wren):
    ada = game.hand(wren, "pilot", "Ada")
    for path, name in ((wren["path"], "Wren"), (f"characters/{ada['id']}/", "Ada")):
        game.post(path + "retire/")
        everyone = path.split("/")[0] + "/"
        assert f'href="{game.here}{path}"' not in game.page(everyone)
        assert f'href="{game.here}{path}"' in game.page(everyone + "?retired")
        assert name in game.page(path + "details/")
    assert "carries nothing" in game.page(wren["path"] + "hold/")
    assert "Sign on" not in game.page(wren["path"] + "crew/")


def test_queries_stay_level_as_the_fleet_and_its_loads_grow(game, worlds):
    def add_ship(size):
        crew = [{"name": f"Hand {number}", "role": "gunner"} for number in range(size)]
        ship = game.ship(world=worlds["Haven"], crew=crew, opening_cash=100)
        path = f"ships/{ship['id']}/"
        for post, world in zip(game.list("crew/", ship=ship["id"]), list(worlds.values())[1:], strict=False):
            game.post("shares/", ship=ship["id"], character=post["character"], percent=5)
            game.post(path + "hold/", name="Ore", tons=1, destination=world, pay=5)
            game.post(path + "passengers/", name="Ivo", destination=world, pay=5)
        return {**ship, "path": path}

    def queries(ship):
        path, link, browser = ship["path"], game.link(ship=ship), game.browser()
        pages = (
            "ships/",
            "characters/",
            "do/fleet.add_ship/",
            path + "hold/",
            path + "crew/",
            path + "depart/",
        )
        work = {
            **{
                page.replace(path, "ship/"): lambda page=page: browser.get(game.here + page) for page in pages
            },
            **{f"api {noun}": lambda noun=noun: game.list(noun) for noun in ("ships/", "crew/", "shares/")},
            "api hold": lambda: game.list(path + "hold/"),
            "player": lambda: browser.get(link),
            "dividend": lambda: game.post(path + "dividend/", amount=100),
            "depart": lambda: game.post(path + "depart/", to=worlds["Brindle"]),
            "arrive": lambda: game.post("advance/", days=7, preview=True),
        }
        counts = {}
        for name, do in work.items():
            with CaptureQueriesContext(connection) as made:
                do()
            counts[name] = len(made)
        return counts

    game.post(add_ship(1)["path"] + "depart/", to=worlds["Brindle"])
    few = queries(add_ship(2))
    for _ in range(4):
        game.post(add_ship(1)["path"] + "depart/", to=worlds["Brindle"])
    assert queries(add_ship(5)) == few


@pytest.mark.parametrize(
    ("preset", "example", "written"),
    [("classic", "Admin-1, Pilot-2", "Pilot-3"), ("night_tripper", "Business 2, Repair 1", "Pilot 3")],
)
def test_skills_are_written_as_the_game_writes_them(referee, preset, example, written):
    game = referee.campaign(preset)
    assert f'placeholder="{example}"' in game.page("do/fleet.add_character/")
    ada = game.character(skills={"Pilot": 3})
    assert f'value="{written}"' in game.page(f"do/fleet.edit_character/{ada['id']}/")
