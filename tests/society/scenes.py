"""Setting scenes in society, and reading them."""

RICH = 10_000_000
# From 001-1105 to the morning after the first Imperial quarter.
QUARTER = 92


def ada(game, name="Ada", **fields):
    return game.character(name, **{"soc": 7, "opening_cash": RICH, **fields})


def note(game, path, character, **fields):
    return game.post(path, character=character["id"], **fields)


def standing(game, character, **changes):
    path = f"characters/{character['id']}/standing/"
    return game.patch(path, **changes) if changes else game.get(path)


def soc(game, character):
    return game.get(f"characters/{character['id']}/")["soc"]


def share(game, ship, character, percent):
    note(game, "shares/", character, ship=ship["id"], percent=percent)


def upkeep_paid(game, subject):
    """Dates and amounts, oldest first."""
    return [(entry["date"], entry["amount"]) for entry in game.entries(subject, category="living")][::-1]


def close(game, *faces, days=QUARTER):
    """Advance with these faces on the standing dice, in turn; a single face serves for all of them."""
    given = list(faces) if len(faces) == 1 else [[face] for face in faces]
    return game.advance(days, faces={"society.standing": given} if faces else None)


def of_kind(outcome, kind):
    return [event for event in outcome["events"] if event["kind"] == f"society.{kind}"]
