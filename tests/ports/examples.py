from tests.ports import scenes


def docked(game):
    return scenes.cog(game, scenes.port(game), opening_cash=100_000)


def damaged(game):
    return game.post("damage/", ship=docked(game)["id"], component="hull", points=2)


def in_the_yard(game):
    ship = damaged(game)["ship"]
    game.post(f"ships/{ship}/repair/")
    return ship


def wounded(game):
    return game.post("wounds/", character=scenes.pc(game, docked(game))["id"], severity=2, violent=True)


def fight(game):
    ship = docked(game)
    wound = {"character": scenes.pc(game, ship)["id"], "severity": 2}
    return ship["id"], {"damage": [{"component": "hull", "points": 2}], "wounds": [wound]}


def lead(game):
    return game.post("leads/", text="A wreck drifts beyond the ninth moon.")["id"]


def candidate(game):
    scenes.task(game, scenes.pc(game, docked(game)), "hire", skill="Pilot")
    game.advance(7, faces={"ports.hire": [4, 5]})
    return game.list("candidates/")[0]["id"]


def trader(game):
    game.house_rules(ports={"loads": True})
    return docked(game)


def priced(game, days=0):
    ship = trader(game)
    game.post(f"ships/{ship['id']}/loads/prices/")
    if days:
        game.advance(days)
    return ship


def bargain(game):
    ship = priced(game)
    broker = scenes.pc(game, ship, skills="Business-2")
    return ship["id"], {"goods": "Organics", "character": broker["id"], "side": "buy"}


def sale(game):
    ship = priced(game)["id"]
    game.post(f"ships/{ship}/loads/buy/", goods="Organics", loads=2)
    game.post(f"ships/{ship}/place/", to=scenes.port(game, "Tallow", "0102"))
    game.post(f"ships/{ship}/loads/prices/")
    return ship, {"goods": "Organics"}


EXAMPLES = {
    "ports.rate_world": lambda game: (scenes.port(game), {"authority": 5}),
    "ports.begin_week": lambda game: (docked(game)["id"], {}),
    "ports.finish_week": lambda game: (in_the_yard(game), {}),
    "ports.add_damage": lambda game: (None, {"ship": docked(game)["id"], "component": "guns", "points": 3}),
    "ports.record_fight": fight,
    "ports.edit_damage": lambda game: (damaged(game)["id"], {"destroyed": True}),
    "ports.remove_damage": lambda game: (damaged(game)["id"], {}),
    "ports.commission_repairs": lambda game: (damaged(game)["ship"], {}),
    "ports.call_off_repairs": lambda game: (in_the_yard(game), {"refund": 50}),
    "ports.add_wound": lambda game: (None, {"character": game.character()["id"], "severity": 3}),
    "ports.edit_wound": lambda game: (wounded(game)["id"], {"severity": 4}),
    "ports.remove_wound": lambda game: (wounded(game)["id"], {}),
    "ports.set_task": lambda game: (wounded(game)["character"], {"task": "heal"}),
    "ports.call_off_task": lambda game: (
        scenes.task(game, scenes.pc(game, docked(game)), "seek")["result"]["id"],
        {},
    ),
    "ports.add_lead": lambda game: (None, {"text": "A patron waits.", "ship": docked(game)["id"]}),
    "ports.edit_lead": lambda game: (lead(game), {"text": "The wreck has gone."}),
    "ports.delete_lead": lambda game: (lead(game), {}),
    "ports.take_on": lambda game: (candidate(game), {"name": "Voss", "multiplier": 2}),
    "ports.turn_down": lambda game: (candidate(game), {}),
    "ports.roll_prices": lambda game: (trader(game)["id"], {}),
    "ports.reroll_price": lambda game: (priced(game, days=7)["id"], {"goods": "Cultural", "die": 2}),
    "ports.bargain": bargain,
    "ports.buy_loads": lambda game: (priced(game)["id"], {"goods": "Contraband", "loads": 2}),
    "ports.sell_loads": sale,
}
