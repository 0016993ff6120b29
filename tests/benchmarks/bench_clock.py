"""The clock with every subsystem on, and how it grows."""

import re
from dataclasses import replace
from functools import partial
from pathlib import Path

from tests import history
from tests.benchmarks.bench import Bench, LiveTable, Row, medians, seconds

MEGABYTES = (1 / 2**20, "MB")


def under_way(bench, **size):
    """A new campaign whose traders have all just set off."""
    played = bench.commissioned(replace(history.LARGE, **size))
    for ship in played.ships[::2]:
        played.port_call(ship)
    return played.game


def advancing(game, years):
    runs = [(seconds(lambda: game.advance(until=f"{years} years")), game.undo()) for _ in range(3)]
    return medians([taken] for taken, _ in runs)[0]


def peak_memory(bench, game, years):
    """Of a whole server process that has done nothing else. It reads /proc, and so needs Linux."""
    with bench.installed.serving() as server:
        LiveTable(Bench(bench.installed, server.url, bench.seed), game.id).advance(until=f"{years} years")
        status = Path(f"/proc/{server.pid}/status").read_text()
    game.undo()
    return int(re.search(r"VmHWM:\s*(\d+) kB", status)[1]) * 1024


def rows(bench):
    game = bench.large.game
    for span in ("1 day", "1 week", "month end"):
        work = partial(game.advance, until=span)
        yield bench.against_healthz(f"Advance 100 ships: {span}", work, None, 5, after=game.undo)
    one_ship = bench.campaign("classic")
    one_ship.ship(opening_cash=200_000, mortgage={})
    yield bench.against_healthz(
        "Advance one `classic` ship a month", lambda: one_ship.advance(until="month_end"), 40
    )

    done, undone, created, count = bench.advance_and_undo(game, lambda: game.advance(until="10 years"))
    yield Row(
        "Advance 100 ships ten years, all subsystems", done, f"`bulk_create` of {count:,} rows", created, 1
    )
    yield Row("Undo that", undone, "the advance", done, 0.25)
    yield Row(
        "The server's peak memory in it", peak_memory(bench, game, 10), "the limit", 300 * 2**20, 1, MEGABYTES
    )
    bench.settle()

    ten_ships = under_way(bench, sectors=1, ships=10)
    unit = advancing(ten_ships, 2)
    for what, against, game, years in (
        ("20 years", "2 years", ten_ships, 20),
        ("100 ships", "10 ships", under_way(bench, sectors=1, ships=100), 2),
        ("in 10 sectors", "1 sector", under_way(bench, sectors=10, ships=10), 2),
    ):
        yield Row(f"Advance {what}", advancing(game, years), against, unit, 12)
    bench.settle()
