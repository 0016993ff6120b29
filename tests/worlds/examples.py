from tests.table import SECTOR, upload


def import_again(game):
    game.sector()
    return None, {"file": upload(SECTOR.replace("Dray", "Drey") + "1010\tNewfound\tC555555-5\t\t100\n")}


def ends(game):
    worlds = game.sector()
    return {"a": worlds["Haven"], "b": worlds["Farside"], "hours": 12}


def lane(game):
    return game.post("lanes/", **ends(game))


def sector_with_a_lane(game):
    lane(game)
    return game.list("sectors/")[0]["id"]


def edited_world(game):
    return game.patch(f"worlds/{game.sector()['Haven']}/", name="Harbour")["id"]


EXAMPLES = {
    "worlds.import_sector": import_again,
    "worlds.edit_sector": lambda game: (sector_with_a_lane(game), {"name": "Verge", "x": 1, "y": -2}),
    "worlds.delete_sector": lambda game: (sector_with_a_lane(game), {}),
    "worlds.add_world": lambda game: (None, {"name": "Haven", "uwp": "A788899-C"}),
    "worlds.add_worlds": lambda game: (
        None,
        {"worlds": [{"name": "Haven", "hex": "0101"}, {"name": "Dray"}]},
    ),
    "worlds.edit_world": lambda game: (game.sector()["Haven"], {"zone": "red"}),
    "worlds.follow_file": lambda game: (edited_world(game), {}),
    "worlds.delete_world": lambda game: (lane(game)["a"], {}),
    "worlds.add_lane": lambda game: (None, ends(game)),
    "worlds.add_lanes": lambda game: (None, {"lanes": [{"a": "Arn", "b": "Esk", "hours": 12}]}),
    "worlds.edit_lane": lambda game: (lane(game)["id"], {"hours": 30}),
    "worlds.delete_lane": lambda game: (lane(game)["id"], {}),
}
