from icepool import d6

from tests.benchmarks.bench import Row

MONTHS = 120
NORMAL = dict(zip(range(2, 13), [-2, -2, -1, -1, 0, 0, 0, 1, 1, 2, 2], strict=True))
CREW = [
    {"name": "Ada", "role": "pilot"},
    {"name": "Bo", "role": "steward", "skills": "Broker-2"},
    {"name": "Cy", "role": "medic", "skills": "Carousing-1"},
    {"name": "Di", "role": "gunner", "kind": "npc"},
]


def by_icepool():
    """The same ship's figures for every month."""
    change = (2 @ d6).map(NORMAL) * 15_000 - 1000
    everyone = solvent = d6 * 0 + 200_000
    months, safe = [], 1
    for _ in range(MONTHS):
        everyone, solvent = everyone + change, solvent + change
        safe *= float(solvent.probability(">=", 0))
        solvent = solvent.reroll(lambda cash: cash < 0, depth="inf")
        months.append(
            (everyone.mean(), *(everyone.quantile_low(tenths, 10) for tenths in (1, 5, 9)), 1 - safe)
        )
    return months


def last_month_by_icepool():
    return MONTHS @ (2 @ d6).map(NORMAL)


def rows(bench):
    game = bench.campaign("classic")
    ship = game.ship(opening_cash=200_000, crew=CREW, mortgage={})
    here = f"ships/{ship['id']}/"

    def forecast():
        return game.call("get", f"{here}forecast/", months=MONTHS)

    assert abs(forecast().json()["months"][-1]["broke"] - by_icepool()[-1][-1]) < 1e-9
    yield bench.against_healthz("Forecast 120 months", forecast, 25)
    for against, oracle in (
        ("the same figures", by_icepool),
        ("the last month's cash alone", last_month_by_icepool),
    ):
        ours, theirs = bench.compare(forecast, oracle, times=7)
        yield Row("Forecast 120 months", ours, f"icepool, {against}", theirs, 0.5)

    for character in game.list("characters/")[1:3]:
        game.post("rainmakers/", ship=ship["id"], character=character["id"], every_month=True)
    yield bench.against_healthz("Forecast 120 months, two rainmakers", forecast, 250, times=11)
    game.advance(10)
    game.post("charters/", ship=ship["id"], days=33, net=40_000)
    yield bench.against_healthz(
        "Forecast 120 months, two rainmakers and two part months", forecast, 250, times=5
    )
