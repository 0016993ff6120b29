"""Prints a table of ratios, and exits 1 if a target is missed.

Each bench_NAME.py here has `rows(bench)`, which yields a `Row` for each ratio.
"""

import argparse
import secrets
import sys
from importlib import import_module
from pathlib import Path

from tests.server import joined, scratch_home

# Reads go first, before the others have filled the large campaign's history with undone actions.
NAMES = sorted(
    (file.stem.removeprefix("bench_") for file in Path(__file__).parent.glob("bench_*.py")),
    key=lambda name: (name != "reads", name),
)


def main():
    parser = argparse.ArgumentParser("python -m tests.benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(NAMES))
    parser.add_argument(
        "--seed", type=int, default=secrets.randbelow(10**6), help="a fresh one, unless given"
    )
    parser.add_argument("--all", action="store_true", help="a row for every page, endpoint and action")
    arguments = parser.parse_args()
    missed = False
    # This process shares the server's database, to time `bulk_create` on it.
    with scratch_home() as installed, installed.serving() as server, joined(installed):
        from tests.benchmarks.bench import Bench

        bench = Bench(installed, server.url, arguments.seed)
        print(f"Seed {arguments.seed}\n\n| What | Measured | Against | Ratio | At most | Met |")
        print("|---|--:|---|--:|--:|---|")
        for name in arguments.names or NAMES:
            for row in import_module(f"tests.benchmarks.bench_{name}").rows(bench):
                if arguments.all or not (row.minor and row.met):
                    print(row, flush=True)
                missed |= not row.met
    return missed


sys.exit(main())
