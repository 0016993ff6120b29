"""Every page and API read, on the large campaign and the small one."""

import re

from tests.benchmarks.bench import Row, family, medians, seconds
from tests.tour import Tour

TIMES = 11
# Those with targets of their own, in the other benchmarks.
OWN_TARGETS = {r"^map/": 50, r"/forecast/.* with a rainmaker": 250}


def rows(bench):
    to_healthz, to_small = [], []
    for small, large in zip(Tour(bench.small).reads(), Tour(bench.large).reads(), strict=True):

        def once(small=small, large=large):
            return *(
                seconds(lambda read=read: bench.read(read.address)) for read in (small, large)
            ), bench.healthz()

        once()
        on_small, on_large, unit = medians(once() for _ in range(TIMES))
        own = [target for pattern, target in OWN_TARGETS.items() if re.search(pattern, large.name)]
        to_healthz.append(Row(f"`{large.name}`", on_large, "`/healthz`", unit, own[0] if own else 25))
        if not own:
            to_small.append(Row(f"`{large.name}`", on_large, "on the small campaign", on_small, 2))
    yield from family("Pages and API reads", to_healthz)
    yield from family("The same, as the campaign grows", to_small)
