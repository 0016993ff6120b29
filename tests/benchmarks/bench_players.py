"""What players cost: their page, its refresh, and fifty of them at once."""

import re
import subprocess
import sys
import time
from statistics import median, quantiles

from tests.benchmarks import phones
from tests.benchmarks.bench import Row, seconds

PLAYERS = 50
KILOBYTES = (1 / 1000, "kB")


def first_load(bench, link):
    """The bytes of a page and of all that it asks for."""
    page = bench.fetch(link).content
    assets = set(re.findall(r'(?:src|href)="(/static/[^"]+)"', page.decode()))
    assert assets
    return len(page) + sum(len(bench.read(asset)) for asset in assets)


def busy_referee(played):
    """The times of half a minute's entries, each of which changes what one ship's players see."""
    times = []
    for ship in played.ships[:60]:
        entry = {"from_account": ship["account"], "amount": 500, "memo": "Ammunition"}
        times.append(seconds(lambda entry=entry: played.game.post("entries/", **entry)))
        time.sleep(0.47)
    for _ in times:
        played.game.undo()
    return times


def rows(bench):
    played = bench.large
    yield Row("A player's first load", first_load(bench, played.link), "the limit", 150_000, 1, KILOBYTES)
    poll = phones.poll_of(played.link, bench.fetch(played.link).content)
    assert bench.fetch(poll).status_code == 204
    yield bench.against_healthz("Its refresh when nothing changed", lambda: bench.fetch(poll), 4)

    links = [played.game.link(ship=ship) for ship in played.ships[:PLAYERS]]
    idle = busy_referee(played)
    command = [sys.executable, "-m", phones.__name__, bench.url, *links]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as crowd:
        try:
            assert crowd.stdout.readline()
            watched = busy_referee(played)
            assert crowd.poll() is None
        finally:
            crowd.terminate()
    yield Row(f"An action with {PLAYERS} ships' players refreshing", median(watched), "idle", median(idle), 2)
    yield Row(
        "The slowest tenth of those", quantiles(watched, n=10)[-1], "idle", quantiles(idle, n=10)[-1], None
    )
