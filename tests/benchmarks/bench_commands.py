"""Every command, on the large campaign's database, against `manage.py check`."""

import sys
from urllib.request import urlopen

from config.command import main
from tests.benchmarks.bench import Row, medians, seconds
from tests.server import Installation, scratch_home
from tests.table import PASSWORD

TIMES = 3


def timed(installed, *arguments):
    def run():
        done = installed.run(*arguments, stdin=PASSWORD)
        assert done.returncode == 0, done.stdout + done.stderr

    return seconds(run)


def to_first_page(installed):
    """With the database stopped. The server's own end is not counted."""
    serving = installed.serving()
    taken = seconds(lambda: urlopen(serving.__enter__().url).read())
    serving.__exit__(None, None, None)
    return taken


def rows(bench):
    assert bench.large
    live, backup = bench.installed, bench.installed.home / "benchmark.backup"
    # It finds the database running, and so is as quick as it can be.
    manage = Installation(live.home, (sys.executable, "manage.py"))
    unit = medians([timed(manage, "check")] for _ in range(TIMES))[0]
    commands = {
        "adduser": ("second", "--password-stdin"),
        "passwd": ("second", "--password-stdin"),
        "token": ("second",),
        "recover": ("second",),
        "audit": (),
        "backup": (backup,),
    }
    assert {*commands, "restore", "serve"} == main.commands.keys()
    for name, arguments in commands.items():
        yield Row(f"`starpurser {name}`", timed(live, name, *arguments), "`manage.py check`", unit, None)
    with scratch_home() as copy:
        timed(copy, "audit")
        yield Row("`starpurser restore`", timed(copy, "restore", backup), "`manage.py check`", unit, None)
        # The first start of a day would take a backup, which stopping it at once would cut short.
        copy.environment["STARPURSER_BACKUPS_KEPT"] = "0"
        started = medians([to_first_page(copy)] for _ in range(TIMES))[0]
        yield Row("A warm start to the first page", started, "`manage.py check`", unit, 3)
