"""Ports, ships and crews to play with."""

COG = {"name": "Moth", "design": "trade_cog", "opening_cash": 100}


def port(game, name="Lantern", hex="0101", **ratings):
    """A world with a port, whose law never comes unless it is given more Authority."""
    world = game.post("worlds/", name=name, hex=hex)["id"]
    usual = {"technology": 3, "authority": 1, "habitability": 3, "population": 3}
    game.patch(f"worlds/{world}/port/", **{**usual, **ratings})
    return world


def cog(game, world, **fields):
    return game.ship(**{**COG, "world": world, **fields})


def pc(game, ship, name="Ada", **fields):
    character = game.character(name, **{"opening_cash": 50, **fields})
    post = game.post("crew/", ship=ship["id"], character=character["id"], role="hand")
    return {**character, "post": post["id"]}


def sail(game, ship, to, **order):
    return game.post(f"ships/{ship['id']}/depart/", to=to, **order)


def task(game, character, kind, **order):
    return game.post(f"characters/{character['id']}/task/", task=kind, **order)


def paid(game, subject, category):
    """Oldest first."""
    return [entry["amount"] for entry in reversed(game.entries(subject, category=category))]


def events(outcome, kind):
    return [event for event in outcome["events"] if event["kind"] == kind]


def inbox(game):
    return [event for event in game.list("events/") if event["needs_referee"]]
