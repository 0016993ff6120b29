from itertools import cycle

from tests.benchmarks.bench import Row, medians, seconds

SECTOR = "Hex\tName\tUWP\n0505\tThrong\tA788A99-C\n0506\tSwarm\tB564A77-C\n0405\tDray\tB6759A7-9\n"
CREW = [{"name": "Ada", "role": "steward", "skills": "Steward-2, Admin-1, Liaison-1"}]


def rows(bench):
    game = bench.campaign("merchant")
    worlds = game.sector(SECTOR)
    path = f"ships/{game.ship(world=worlds['Throng'], opening_cash='MCr50', crew=CREW)['id']}/"

    def search(destination):
        game.post(f"{path}market/", destination=worlds[destination])

    def weekly(what, destinations, *, travels):
        pairs = []
        for destination in destinations:
            taken = seconds(lambda to=destination: search(to))
            pairs.append((taken, bench.healthz()))
            if travels:
                game.post(f"{path}depart/", to=worlds[destination], overrule=True)
            game.advance(7)
        measured, unit = medians(pairs)
        return Row(what, measured, "`/healthz`", unit, 40)

    yield weekly("A market search at population A", ["Swarm", "Throng"] * 15, travels=True)
    yield weekly("The same, replacing last week's in that port", ["Swarm"] * 30, travels=False)

    others = cycle(["Dray", "Swarm"])
    yield bench.against_healthz("The same dice for another destination", lambda: search(next(others)), 40)
