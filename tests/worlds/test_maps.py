import math
import re
from itertools import combinations

import pytest

from campaigns.worlds.maps.hexmap import outline
from campaigns.worlds.maps.layout import SPACING, lay_out


def spots(page):
    found = re.findall(r'translate\((-?\d+) (-?\d+)\)">\s*<title>([^,<]+)', page)
    return {name: (int(x), int(y)) for x, y, name in found}


def test_even_columns_lie_half_a_hex_lower_and_zones_are_ringed(game):
    game.sector()
    page = game.page("map/")
    at = spots(page)
    assert (at["Haven"], at["Brindle"], at["Embargo"]) == ((180, 208), (180, 260), (225, 234))
    assert (page.count("zone amber"), page.count("zone red")) == (1, 1)


def test_adjoining_sectors_are_fetched_when_needed_and_others_are_left_off(game, outsider):
    game.sector(name="Home", x=-3, y=2)
    game.sector("Hex\tName\tUWP\n0101\tYonder\tA000000-0\n", name="Next", x=-2, y=1)
    game.sector("Hex\tName\tUWP\n0101\tAloof\tB000000-0\n", name="Apart")
    ((address, box),) = re.findall('data-tile="(.*?)" data-box="(.*?)"', game.page("map/"))
    assert box == "1440 -2080 1440 2080"
    assert spots(game.browser().get(address).content.decode()) == {"Yonder": (0, 0)}
    assert outsider.campaign().browser().get(address).status_code == 404


def test_a_ship_is_drawn_with_its_range_or_half_way_along_its_voyage(game):
    ids = game.sector()
    ship = game.ship(name="Wren", world=ids["Haven"], jump=2)
    page = game.page("map/")
    assert spots(page)["Wren"] == spots(page)["Haven"]
    assert 'class="reach" d="M165,78l' in page
    game.post(f"ships/{ship['id']}/depart/", to=ids["Cinder"])
    page = game.page("map/")
    assert spots(page)["Wren"] == spots(page)["Brindle"]


@pytest.mark.parametrize(("parsecs", "hexes"), [(1, 7), (2, 19), (6, 127)])
def test_the_range_encloses_just_the_hexes_within_it(parsecs, hexes):
    x = y = area = 0
    for dx, dy in re.findall(r"l(-?\d+),(-?\d+)", outline((0, 0), parsecs)):
        area += x * int(dy) - y * int(dx)
        x, y = x + int(dx), y + int(dy)
    assert (x, y, area // 2) == (0, 0, hexes * 45 * 52)


def test_the_planner_draws_its_route_and_explains_its_refusals(game):
    game.sector()
    page = game.page("map/?from=haven&to=0507&jump=1")
    assert "2 jumps, 2 parsecs" in page
    assert 'points="180,208 180,260 180,312"' in page
    assert "No legs of 1 parsec or less" in game.page("map/?from=haven&to=farside&jump=1")
    assert "No world is called “Oz”" in game.page("map/?from=haven&to=Oz&jump=1")
    assert "no lanes to follow" in game.page("map/?from=haven&to=dray&jump=")


def test_worlds_without_hexes_are_a_diagram_of_their_lanes(game):
    assert "nothing to draw" in game.page("map/")
    a, b, _ = (game.post("worlds/", name=name)["id"] for name in ("Arn", "Bel", "Cor"))
    game.post("lanes/", a=a, b=b, hours=18)
    ship = game.ship(name="Wren", world=b)
    page = game.page("map/?from=arn&to=bel")
    assert len(set(spots(page).values())) == 3
    assert spots(page)["Wren"] == spots(page)["Bel"]
    assert "1 lane, 18 hours" in page
    game.post(f"ships/{ship['id']}/depart/", to=a)
    at = spots(game.page("map/"))
    assert math.dist(at["Wren"], at["Arn"]) == pytest.approx(2 * math.dist(at["Wren"], at["Bel"]), abs=4)


def test_names_stay_text_in_both_drawings(game):
    evil = '<i a="">&'
    ids = game.sector(f"Hex\tName\tUWP\n0101\t{evil}\tA000000-0\n", name=evil)
    game.post("lanes/", a=ids[evil], b=game.post("worlds/", name=evil)["id"], hours=1)
    game.ship(name=evil, world=ids[evil])
    for path in (
        "map/",
        "map/?view=lanes",
        "worlds/",
        "worlds/lanes/",
        "worlds/sectors/",
        "worlds/suggestions/",
    ):
        page = game.page(path)
        assert "&lt;i a=" in page and "<i a=" not in page


@pytest.mark.parametrize(
    "edges",
    [
        [(n, n + 1) for n in range(11)],
        [(0, n) for n in range(1, 25)],
        [(n, (n + 1) % 9) for n in range(9)] + [(20, 21)],
        list(combinations(range(6), 2)),
        [(n, n // 2) for n in range(1, 230)],
    ],
    ids=["chain", "hub", "ring", "all to all", "too many to settle"],
)
def test_no_two_worlds_of_a_diagram_overlap(edges):
    at = lay_out(range(max(map(max, edges)) + 3), edges)
    assert min(math.dist(*pair) for pair in combinations(at.values(), 2)) > SPACING / 2


def test_a_night_tripper_route_may_have_legs_of_any_length(referee):
    game = referee.campaign("night_tripper")
    game.post("worlds/several/", worlds=[{"name": "Lantern", "hex": "0101"}, {"name": "Wick", "hex": "0108"}])
    assert "1 leg, 7 parsecs" in game.page("map/?from=lantern&to=wick&jump=")
