from campaigns.worlds.models import World
from tests.benchmarks.bench import Row, medians, seconds
from tests.table import upload
from tests.worlds.generated import sector_file

# Far apart, and clear of the sector's rim.
NEAR_CORNER, FAR_CORNER = "0303", "3038"


def add_sector(game, x, y):
    text = sector_file(f"{x} {y}", always=(NEAR_CORNER, FAR_CORNER))
    return lambda: game.post("sectors/", file=upload(text), name=f"Sector {x} {y}", x=x, y=y)


def importing(bench, game, what, x, y):
    pairs, work = [], add_sector(game, x, y)
    for _ in range(9):
        measured = seconds(work)
        worlds = list(World.objects.filter(campaign=game.id, sector__x=x, sector__y=y))
        pairs.append((measured, bench.bulk_create_seconds(worlds)))
        game.undo()
    measured, unit = medians(pairs)
    return Row(what, measured, f"`bulk_create` of {len(worlds):,} worlds", unit, 2)


def routing(bench, game, what, first, last, at_most):
    (start,) = game.list("worlds/", sector=first["id"], hex=NEAR_CORNER)
    (goal,) = game.list("worlds/", sector=last["id"], hex=FAR_CORNER)
    asked = {"from": start["id"], "to": goal["id"], "jump": 2}
    jumps = game.get("route/", **asked)["jumps"]
    assert jumps
    return bench.against_healthz(
        f"{what} ({jumps} jumps)", lambda: game.call("get", "route/", **asked), at_most
    )


def rows(bench):
    game = bench.campaign("classic")
    yield importing(bench, game, "Import a sector", 0, 0)
    first = add_sector(game, 0, 0)()
    yield routing(bench, game, "A jump-2 route across one sector", first, first, 10)
    yield bench.against_healthz("A sector's map", lambda: game.page("map/"), 50)

    others = [add_sector(game, x, y)() for x in range(4) for y in range(4) if x or y]
    yield routing(bench, game, "A jump-2 route across 16 sectors", first, others[-1], 50)
    yield routing(bench, game, "A jump-2 route across one of the 16", first, first, None)
    yield bench.against_healthz("The map of one of the 16", lambda: game.page("map/"), 50)
    yield importing(bench, game, "Import a seventeenth", 4, 0)
