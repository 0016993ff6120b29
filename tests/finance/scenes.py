"""What the finance tests share. Figures are a Free Trader's."""

from collections import Counter

PRICE = 37_080_000
ROI = 15_000
PAYMENT = 154_500
MAINTENANCE = 3090
NORMAL = dict(zip(range(2, 13), [-2, -2, -1, -1, 0, 0, 0, 1, 1, 2, 2], strict=True))
# On the normal table, with no modifier.
EVEN = {"finance.normal": [3, 4]}


def campaign(referee, preset="classic", calendar=None, **rules):
    """With no subsystem but finance."""
    fields = {"calendar": calendar} if calendar else {}
    return referee.campaign(preset, subsystems=["finance"], house_rules={"finance": rules}, **fields)


def close(game, **faces):
    """Close the month; `normal=[4, 5]` gives the faces of `finance.normal`."""
    return game.advance(until="month_end", faces={f"finance.{name}": dice for name, dice in faces.items()})


def finance(game, ship, **changes):
    path = f"ships/{ship['id']}/finance/"
    return game.patch(path, **changes) if changes else game.get(path)


def mortgage_path(game, ship):
    return f"mortgages/{game.list('mortgages/', ship=ship['id'])[0]['id']}/"


def rolls(outcome, name):
    return [
        roll for event in outcome["events"] for roll in event["rolls"] if roll["name"] == f"finance.{name}"
    ]


def modifier(outcome):
    (roll,) = rolls(outcome, "normal")
    return roll["total"] - sum(roll["faces"])


def by_category(game, subject):
    """The net of a ledger's entries, by category."""
    totals = Counter()
    for entry in game.entries(subject):
        totals[entry["category"]] += entry["amount"] * (
            1 if entry["to_account"] == subject["account"] else -1
        )
    return dict(totals)


def alerts(outcome):
    return [event["kind"] for event in outcome["events"] if event["needs_referee"]]


def ask(game, hook, model, subject, *arguments):
    reading = game.as_stored()
    return hook.all(reading, reading.get(model, subject["id"]), *arguments)
