def add_ship(game):
    crew = [{"name": "Ada", "role": "pilot", "skills": "Pilot-2", "opening_cash": 500}]
    ship = {"name": "Wren", "design": "free_trader", "opening_cash": "200k", "world": game.sector()["Haven"]}
    return None, {**ship, "crew": crew, "mortgage": {}}


def to_brindle(game):
    worlds = game.sector()
    return game.ship(world=worlds["Haven"])["id"], {"to": worlds["Brindle"]}


def gunner(game):
    """Ten days into the month, so that there are wages to settle."""
    ship = game.ship(bookkeeping="monthly_roll")
    hand = game.hand(ship, "gunner", kind="npc")
    game.advance(10)
    return {**hand, "ship": ship["id"]}


def under_way(game):
    ship, order = to_brindle(game)
    game.post(f"ships/{ship}/depart/", **order)
    return ship, {"hex": "0404", "days": 9, "secret": True}


def aboard(game, where, **fields):
    return game.post(f"ships/{game.ship()['id']}/{where}/", name="Pilgrims", **fields)["id"]


def share(game):
    ship = game.ship(opening_cash=1000)
    return game.post("shares/", ship=ship["id"], character=game.character()["id"], percent=40)


def design(game):
    return game.post("designs/", ship=game.ship()["id"], name="Far Trader")["id"]


EXAMPLES = {
    "fleet.add_ship": add_ship,
    "fleet.edit_ship": lambda game: (game.ship()["id"], {"name": "Kestrel", "age": 12}),
    "fleet.retire_ship": lambda game: (gunner(game)["ship"], {}),
    "fleet.delete_ship": lambda game: (gunner(game)["ship"], {}),
    "fleet.depart": to_brindle,
    "fleet.place": to_brindle,
    "fleet.redirect": under_way,
    "fleet.load_cargo": lambda game: (
        game.ship(opening_cash=900)["id"],
        {"name": "Ore", "tons": 9, "cost": 90},
    ),
    "fleet.load_mail": lambda game: (game.ship()["id"], {}),
    "fleet.edit_cargo": lambda game: (aboard(game, "hold", tons=9), {"tons": 12}),
    "fleet.unload_cargo": lambda game: (aboard(game, "hold", tons=9), {"tons": 4, "received": 70}),
    "fleet.board_passengers": lambda game: (game.ship()["id"], {"name": "Pilgrims", "count": 3, "fare": 90}),
    "fleet.edit_passengers": lambda game: (aboard(game, "passengers"), {"passage": "low"}),
    "fleet.put_off": lambda game: (aboard(game, "passengers"), {"received": -50}),
    "fleet.copy_design": lambda game: (None, {"ship": gunner(game)["ship"], "name": "Far Trader"}),
    "fleet.edit_design": lambda game: (design(game), {"name": "Fat Trader", "jump": 2}),
    "fleet.delete_design": lambda game: (design(game), {}),
    "fleet.add_share": lambda game: (
        None,
        {
            "ship": game.ship()["id"],
            "character": game.character(opening_cash=9)["id"],
            "percent": 5,
            "price": 9,
        },
    ),
    "fleet.edit_share": lambda game: (share(game)["id"], {"percent": "12.5"}),
    "fleet.remove_share": lambda game: (share(game)["id"], {}),
    "fleet.sell_share": lambda game: (
        share(game)["id"],
        {"buyer": game.character("Bo", opening_cash=70)["id"], "percent": 15, "price": 70},
    ),
    "fleet.buy_out": lambda game: (share(game)["id"], {"price": 400, "retire": True}),
    "fleet.share_equally": lambda game: (game.ship(crew=[{"name": "Ada"}, {"name": "Bo"}])["id"], {}),
    "fleet.pay_dividend": lambda game: (share(game)["ship"], {"amount": 999}),
    "fleet.add_character": lambda game: (None, {"name": "Ada", "opening_cash": 100}),
    "fleet.edit_character": lambda game: (game.character()["id"], {"skills": "Broker-2"}),
    "fleet.retire_character": lambda game: (gunner(game)["id"], {}),
    "fleet.delete_character": lambda game: (gunner(game)["id"], {}),
    "fleet.hire": lambda game: (
        None,
        {"ship": game.ship()["id"], "character": game.character()["id"], "role": "cook"},
    ),
    "fleet.edit_post": lambda game: (gunner(game)["post"], {"salary": 300, "pay_period": "week"}),
    "fleet.end_post": lambda game: (gunner(game)["post"], {}),
}
