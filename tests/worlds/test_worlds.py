import re
from html import unescape

from tests.table import SECTOR


def submit(game, action, **fields):
    """An action's form, as a browser posts it."""
    return game.browser().post(f"{game.here}do/worlds.{action}/", {"_form": "page", **fields})


def suggested(game, query):
    return [
        unescape(label) for label in re.findall('value="(.*?)"', game.page(f"worlds/suggestions/?{query}"))
    ]


def test_a_world_needs_only_a_name_and_takes_what_people_type(game):
    assert game.post("worlds/", name="Haven")["trade_codes"] == []
    world = game.post("worlds/", name="Brindle", hex="506", uwp="b564777 a", zone="Amber")
    assert (world["hex"], world["uwp"], world["zone"]) == ("0506", "B564777-A", "amber")
    assert world["trade_codes"] == ["Ag", "Ri"]
    assert "outside the sector" in game.refused("worlds/", 400, name="Lost", hex="3341")


def test_trade_codes_can_be_overridden_emptied_and_derived_again(game):
    path = f"worlds/{game.sector()['Brindle']}/"
    assert game.patch(path, trade_codes=["in", "Hi"])["trade_codes"] == ["Hi", "In"]
    assert game.patch(path, trade_codes=[])["trade_codes"] == []
    assert game.patch(path, trade_codes=None)["trade_codes"] == ["Ag", "Ri"]
    assert "“Zz” is not a trade code" in game.refused(path, 400, method="patch", trade_codes=["zz"])


def test_saving_the_form_does_not_fix_the_derived_trade_codes(game):
    brindle = game.sector()["Brindle"]
    assert 'value="Ag Ri"' in game.page(f"do/worlds.edit_world/{brindle}/")
    submit(game, f"edit_world/{brindle}", uwp="B000999-A", trade_codes="Ag Ri")
    assert game.get(f"worlds/{brindle}/")["trade_codes"] == ["As", "Hi", "Na", "Va"]
    submit(game, f"edit_world/{brindle}", trade_codes="wa, ni")
    assert game.get(f"worlds/{brindle}/")["trade_codes"] == ["Ni", "Wa"]


def test_worlds_are_found_by_name_hex_and_zone(game):
    game.sector()
    game.post("worlds/", name="Élan's Rest")

    def names(**query):
        return [world["name"] for world in game.list("worlds/", **query)]

    assert names(search="IND") == ["Brindle", "Cinder"]
    assert names(search="élan’s") == ["Élan's Rest"]
    assert names(search="0907") == names(hex="0907") == ["Farside"]
    assert names(zone="red") == ["Embargo"]
    assert "Brindle" not in game.page("worlds/?search=cind")


def test_a_worlds_page_spells_out_its_profile_lanes_and_neighbours(game):
    ids = game.sector()
    game.post("lanes/", a=ids["Farside"], b=ids["Haven"], hours=30)
    page = game.page(f"worlds/{ids['Haven']}/")
    for words in ("About 11,200 km across", "Hundreds of millions", "Rich (Ri)", "30 hours"):
        assert words in page
    neighbours = re.findall(r'worlds/\d+/">(\w+)', page.partition("Neighbours")[2])
    assert neighbours == ["Brindle", "Embargo", "Cinder", "Dray"]


def test_other_games_are_not_shown_travellers_terms(referee):
    game = referee.campaign("night_tripper")
    moon = game.post("worlds/", name="Moon", hex="0101")["id"]
    for path in ("worlds/", f"worlds/{moon}/", "map/"):
        assert not re.search(
            "UWP|starport|zone|jump|trade code", re.sub("<[^>]*>", "", game.page(path)), re.I
        )
    shown, _, folded = game.page("do/worlds.add_world/").partition("<details")
    assert "UWP" in folded and "UWP" not in shown
    game.house_rules(worlds={"traveller_terms": True})
    assert "UWP" in game.page("worlds/")


def test_players_read_the_public_notes_of_the_world_they_are_at(game):
    haven = game.post("worlds/", name="Haven", notes="Fine <docks>", referee_notes="Spies")["id"]
    link = game.link(ship=game.ship(world=haven))
    seen = game.players_see(link)
    assert "Fine &lt;docks&gt;" in seen and "Spies" not in seen
    game.patch(f"worlds/{haven}/", hidden=True)
    assert "docks" not in game.players_see(link)


def test_two_worlds_have_one_lane_at_most(game):
    ids = game.sector()
    game.post("lanes/", a=ids["Haven"], b=ids["Dray"], hours=12)
    assert "already joins" in game.refused("lanes/", a=ids["Dray"], b=ids["Haven"], hours=5)
    path = f"lanes/{game.post('lanes/', a=ids['Dray'], b=ids['Cinder'], hours=5)['id']}/"
    assert "already joins" in game.refused(path, method="patch", b=ids["Haven"])
    assert "two different worlds" in game.refused(path, method="patch", b=ids["Dray"])
    game.patch(path, hours=8)
    assert [lane["hours"] for lane in game.list("lanes/", world=ids["Cinder"])] == [8]
    game.delete(path)
    assert [lane["hours"] for lane in game.list("lanes/")] == [12]


def test_namesakes_can_be_told_apart_on_a_form(game):
    first, second = (game.post("worlds/", name="Haven")["id"] for _ in range(2))
    assert sorted(suggested(game, "search=hav")) == ["Haven", "Haven (no. 2)"]
    assert "choose one" in submit(game, "add_lane", a="hav", b="Haven", hours=3).content.decode()
    submit(game, "add_lane", a="Haven (no. 2)", b="Haven", hours=3)
    assert [(lane["a"], lane["b"]) for lane in game.list("lanes/")] == [(second, first)]


def test_worlds_in_range_are_suggested_first(game):
    ids = game.sector(SECTOR + "3030\tArden\tC555555-5\t\t100\n")
    game.post("lanes/", a=ids["Dray"], b=ids["Farside"], hours=9)
    ship = game.ship(world=ids["Dray"], jump=2)["id"]

    def names(query):
        return [label.split()[0] for label in suggested(game, query)]

    assert names(f"ship={ship}") == ["Cinder", "Brindle", "Farside", "Arden", "Dray", "Embargo", "Haven"]
    assert names(f"ship={ship}&search=ar") == ["Farside", "Arden", "Embargo"]
    assert names("search=e")[:2] == ["Embargo", "Arden"]


def test_where_any_distance_can_be_travelled_the_house_rules_say_what_is_near(referee):
    game = referee.campaign("night_tripper")
    ship = game.ship(design="trade_cog", world=game.sector()["Dray"])["id"]

    def near():
        return re.findall(r">(\d) parsec", game.page(f"worlds/suggestions/?ship={ship}"))

    assert near() == ["1", "2"]
    game.house_rules(fleet={"nearby_parsecs": 1})
    assert near() == ["1"]


def test_a_form_about_a_ship_asks_for_that_ships_suggestions(game):
    ship = game.ship()["id"]
    assert f'worlds/suggestions/?ship={ship}"' in game.page(f"do/fleet.depart/{ship}/")
    assert f'worlds/suggestions/?ship={ship}"' in game.page(f"do/worlds.add_lane/?ship={ship}")
    assert 'worlds/suggestions/"' in game.page("do/worlds.add_lane/")


def test_several_worlds_are_typed_in_at_once_with_their_ratings(referee):
    game = referee.campaign("night_tripper")
    rows = [{"name": "Lantern", "hex": "101", "technology": 5}, {"name": "Tallow"}, {"name": "Tallow"}]
    assert "1 to 6" in str(
        game.call("post", "worlds/several/", worlds=[*rows, {"name": "X", "authority": 7}]).json()
    )
    added = game.post("worlds/several/", worlds=rows)["result"]["worlds"]
    assert [(world["hex"], world["orbit"]) for world in added] == [("0101", 0), ("", 0), ("", 1)]
    assert [game.get(f"worlds/{world['id']}/port/")["technology"] for world in added] == [5, None, None]
    wick = game.post("worlds/", name="Wick", population=2)["id"]
    assert game.get(f"worlds/{wick}/port/")["population"] == 2
    game.undo()
    game.undo()
    assert game.list("worlds/") == []


def test_night_tripper_is_offered_lanes_only_once_it_has_one(referee):
    game = referee.campaign("night_tripper")
    a, b = (game.post("worlds/", name=name)["id"] for name in ("Lantern", "Tallow"))
    assert "Add a lane" not in game.page("worlds/") + game.page(f"worlds/{a}/")
    game.post("lanes/", a=a, b=b, hours=30)
    assert "30 hours" in game.page(f"worlds/{a}/")


def test_lanes_typed_in_by_name_make_the_worlds_that_are_missing(referee):
    game = referee.campaign("lightspeed")
    game.post("worlds/", name="Arn")
    lanes = [{"a": "arn", "b": "Esk", "hours": 12}, {"a": "ESK", "b": "Gant", "hours": 30}]
    assert "already joins" in game.refused(
        "lanes/several/", lanes=[*lanes, {"a": "Esk", "b": "Arn", "hours": 1}]
    )
    game.post("lanes/several/", lanes=lanes)
    assert [world["name"] for world in game.list("worlds/")] == ["Arn", "Esk", "Gant"]
    page = game.page("worlds/")
    assert "Arn, Gant" in page and "Hex" not in page
