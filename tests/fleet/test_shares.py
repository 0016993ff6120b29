import pytest


@pytest.fixture
def ship(game):
    return game.ship(opening_cash=10_000)


def holders(game, ship, *percents, **fields):
    """New characters with these shares; each one's share's id is under "share"."""
    found = []
    for name, percent in zip(("Ada", "Bo", "Cy"), percents, strict=False):
        character = game.character(name, **fields)
        share = game.post("shares/", ship=ship["id"], character=character["id"], percent=percent)
        found.append({**character, "share": share["id"]})
    return found


def held(game, ship):
    return {share["character"]: share["percent"] for share in game.list("shares/", ship=ship["id"])}


def test_shares_come_to_at_most_a_hundred(game, ship):
    ada, bo = holders(game, ship, 60, "27,5%")
    cy = game.character("Cy")["id"]
    assert "only 12.5% is unheld" in game.refused("shares/", ship=ship["id"], character=cy, percent=13)
    assert "100.5%" in game.refused(f"shares/{ada['share']}/", method="patch", percent=73)
    assert "already holds 60%" in game.refused("shares/", ship=ship["id"], character=ada["id"], percent=1)
    for bad in (0, -5, 101, "half", "NaN", 1e30):
        game.refused("shares/", 400, ship=ship["id"], character=cy, percent=bad)
    game.delete(f"shares/{bo['share']}/")
    game.patch(f"shares/{ada['share']}/", percent=100)
    assert held(game, ship) == {ada["id"]: 100}


@pytest.mark.parametrize(
    ("percents", "amount", "parts"),
    [
        ((50, 25), 1000, [500, 250]),
        ((50, 30, 20), 1001, [501, 300, 200]),
        # 1.4, 2.1 and 3.5: the odd credit goes to the largest remainder, wherever it stands.
        ((20, 30, 50), 7, [1, 2, 4]),
        # 3.3 each, and 3.4 unheld: the odd credit stays aboard.
        ((33, 33), 10, [3, 3]),
    ],
)
def test_a_dividend_is_split_by_largest_remainder_and_the_unheld_part_stays(
    game, ship, percents, amount, parts
):
    owners = holders(game, ship, *percents)
    result = game.post(f"ships/{ship['id']}/dividend/", amount=amount)["result"]
    assert [game.cash(owner) for owner in owners] == parts
    assert (game.cash(ship), result) == (
        10_000 - sum(parts),
        {"paid": sum(parts), "kept": amount - sum(parts)},
    )


def test_a_dividend_needs_shareholders_and_cash(game, ship):
    dividend = f"ships/{ship['id']}/dividend/"
    assert "Nobody holds a share" in game.refused(dividend, amount=5)
    holders(game, ship, 50)
    game.refused(dividend, 400, amount=0)
    assert "Cr1 short" in game.refused(dividend, amount=20_002)
    game.post(dividend, amount=20_002, allow_overdraft=True)
    assert game.cash(ship) == -1


def test_a_retired_ship_still_pays_a_retired_shareholder(game, ship):
    (ada,) = holders(game, ship, 100)
    game.post(f"ships/{ship['id']}/retire/")
    game.post(f"characters/{ada['id']}/retire/")
    game.post(f"ships/{ship['id']}/dividend/", amount=10_000)
    assert (game.cash(ship), game.cash(ada)) == (0, 10_000)


def test_a_retiring_character_can_leave_their_shares_to_another(game, ship):
    ada, bo = holders(game, ship, 60, 15)
    assert "already held" in game.refused(f"characters/{ada['id']}/retire/", heir=ada["id"])
    game.post(f"characters/{ada['id']}/retire/", heir=bo["id"])
    assert held(game, ship) == {bo["id"]: 75}
    assert "Ada is retired" in game.refused(f"shares/{bo['share']}/sell/", buyer=ada["id"], price=0)


def test_a_share_is_sold_in_part_or_whole_at_a_price(game, ship):
    ada, bo = holders(game, ship, 60, 15, opening_cash=5000)
    sell = f"shares/{ada['share']}/sell/"
    assert "only 60%" in game.refused(sell, buyer=bo["id"], price=1, percent=61)
    assert "Cr1,000 short" in game.refused(sell, buyer=bo["id"], price=6000)
    game.post(sell, buyer=bo["id"], price=4321, percent=10)
    assert (held(game, ship), game.cash(ada), game.cash(bo)) == ({ada["id"]: 50, bo["id"]: 25}, 9321, 679)
    crew_sees = game.players_see(game.link(ship=ship))
    assert "Bo now holds 25%" in crew_sees
    assert "4,321" not in crew_sees

    cy = game.character("Cy")
    game.post(sell, buyer=cy["id"], price=0)
    assert held(game, ship) == {bo["id"]: 25, cy["id"]: 50}


def test_an_unheld_share_can_be_bought_from_the_ship(game, ship):
    ada = game.character(opening_cash=500)
    share = {"ship": ship["id"], "character": ada["id"], "percent": 5}
    assert "Cr1 short" in game.refused("shares/", **share, price=501)
    game.post("shares/", **share, price=500)
    assert (game.cash(ship), game.cash(ada)) == (10_500, 0)


def owners(game, ship):
    names = {character["id"]: character["name"] for character in game.list("characters/")}
    return {
        names[share["character"]]: float(share["percent"]) for share in game.list("shares/", ship=ship["id"])
    }


def test_the_pcs_without_a_share_divide_what_is_unheld(game):
    crew = [{"name": "Ada"}, {"name": "Bo"}, {"name": "Cy"}, {"name": "Di"}, {"name": "Eli", "kind": "npc"}]
    ship = game.ship(crew=crew)
    path = f"ships/{ship['id']}/share-equally/"
    game.post("shares/", ship=ship["id"], character=game.list("characters/")[0]["id"], percent=50)
    game.post(path)
    assert owners(game, ship) == {"Ada": 50, "Bo": 16.6667, "Cy": 16.6667, "Di": 16.6666}
    assert "No PC" in game.refused(path)
    game.hand(ship, "cook")
    assert "already held" in game.refused(path)


def test_a_buy_out_is_paid_by_the_ship_and_grows_every_other_part(game):
    ship = game.ship(opening_cash=1000)
    people = [game.hand(ship, "pilot", name) for name in ("Ada", "Bo", "Cy")]
    *_, share = (
        game.post("shares/", ship=ship["id"], character=hand["id"], percent=percent)
        for hand, percent in zip(people, (40, 20, 20), strict=True)
    )
    path = f"shares/{share['id']}/buy-out/"
    assert "Cr1 short" in game.refused(path, price=1001)
    game.post(path, price=300, retire=True)
    # The unheld fifth becomes a quarter.
    assert owners(game, ship) == {"Ada": 50, "Bo": 25}
    assert (game.cash(ship), game.cash(people[2])) == (700, 300)
    assert game.get(f"characters/{people[2]['id']}/")["retired"] == "001-1105"


def test_a_sole_owner_who_is_bought_out_keeps_their_post_and_leaves_the_ship_unheld(game):
    ship = game.ship()
    share = game.post("shares/", ship=ship["id"], character=game.hand(ship, "pilot")["id"], percent=100)
    game.post(f"shares/{share['id']}/buy-out/", price=0)
    assert (owners(game, ship), len(game.list("crew/"))) == ({}, 1)
