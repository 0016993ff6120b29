from tests.society.scenes import ada, note


def new(**fields):
    return lambda game: (None, {"character": ada(game)["id"], **fields})


def existing(path, fields, **changes):
    return lambda game: (note(game, path, ada(game), **fields)["id"], changes)


HOUSE = {"name": "a house", "value": 600_000}
DRESS = {"name": "a dress", "ordinary_price": 100, "sold_as": 3, "art_class": 1}
BARON = {"name": "a baron"}
RESCUE = {"level": 2, "reason": "a rescue"}
SMUGGLING = {"modifier": -2, "weeks": 20, "prison": True}


def leaves_mid_quarter(game):
    character = ada(game)
    game.advance(10)
    return character["id"], {"upkeep_soc": 9, "takes_part": False}


EXAMPLES = {
    "society.change_standing": leaves_mid_quarter,
    "society.add_asset": new(**HOUSE, paid=1000),
    "society.edit_asset": existing("assets/", HOUSE, visible=False),
    "society.remove_asset": existing("assets/", HOUSE),
    "society.buy_item": new(**DRESS),
    "society.edit_item": existing("items/", DRESS, worn=True),
    "society.remove_item": existing("items/", DRESS),
    "society.note_company": new(**BARON),
    "society.edit_company": existing("company/", BARON, lasting=True),
    "society.remove_company": existing("company/", BARON),
    "society.note_publicity": new(**RESCUE),
    "society.edit_publicity": existing("publicity/", RESCUE, level=3),
    "society.remove_publicity": existing("publicity/", RESCUE),
    "society.convict": new(**SMUGGLING),
    "society.edit_conviction": existing("convictions/", SMUGGLING, weeks=4),
    "society.quash": existing("convictions/", SMUGGLING),
}
