"""Plays a mortgaged Free Trader through the API, to see what the default rules make of it.

    uv run python -m tests.benchmarks.simulate_trade SECTOR_FILE --start Regina --years 5 --seeds 5

The ship has Cr200,000, four hands on full pay, and Steward-1. It spends a week in each port and a week in each
jump, on refined fuel. Every seed is played twice: on fares and freight alone, and with speculation.
"""

import argparse
from collections import Counter
from pathlib import Path
from statistics import mean

from tests.server import lone_referee

OPENING_CASH = 200_000
FREIGHT_RATE = 1000
CREW = [
    {"name": role.title(), "role": role, "kind": "npc", "skills": f"{role}-1"}
    for role in ("pilot", "engineer", "medic", "steward")
]
# A world with fewer people than this has too little to carry onward.
WORTH_A_CALL = 5
# After so many offers for one cargo, the captain takes what there is.
PATIENCE = 3


class Captain:
    def __init__(self, game, start, speculates, wanders):
        self.game, self.speculates, self.wanders = game, speculates, wanders
        home = game.list("worlds/", search=start)[0]["id"]
        self.ship = game.ship(world=home, opening_cash=OPENING_CASH, crew=CREW, mortgage={})
        self.path = f"ships/{self.ship['id']}/"
        self.offers, self.calls = Counter(), Counter([home])

    def do(self, verb, **order):
        return self.game.post(f"{self.path}{verb}/", **order)["result"]

    def port_call(self):
        if self.speculates:
            self.sell()
        destination = self.choose()
        self.calls[destination] += 1
        market = self.do("market", destination=destination)
        if self.speculates:
            self.buy(market)
        # Refused only if there is nothing at all to carry.
        assert self.game.call("post", f"{self.path}book-best/").status_code in (200, 409)
        self.game.advance(7)
        self.do("depart", to=destination)
        self.game.advance(7)

    def choose(self):
        def appeal(outlook):
            world = self.game.get(f"worlds/{outlook['world']}/")
            worthwhile = world["zone"] != "red" and int(world["uwp"][4], 36) >= WORTH_A_CALL
            novelty = -self.calls[world["id"]] if self.wanders else 0
            return worthwhile, novelty, outlook["net"] + outlook["cargo"]

        return max(self.game.list(f"{self.path}destinations/"), key=appeal)["world"]

    def sell(self):
        """Unless a world in range should pay more, after the freight that the cargo keeps out."""
        for cargo in self.game.get(f"{self.path}trade/")["cargo"]:
            self.offers[cargo["id"]] += 1
            elsewhere = cargo["prospects"][0]["price"] - FREIGHT_RATE
            if (
                self.do("offer", cargo=cargo["id"])["price"] >= elsewhere
                or self.offers[cargo["id"]] >= PATIENCE
            ):
                self.do("sell-cargo", cargo=cargo["id"])

    def buy(self, market):
        """Whatever should beat freight at the destination, as far as the cash and the hold go."""
        lots = [lot for lot in market["lots"] if "goods" in lot]
        for lot in sorted(lots, key=lambda lot: -lot["prospects"][0]["profit"]):
            if lot["prospects"][0]["profit"] > lot["tons"] * FREIGHT_RATE:
                assert self.game.call("post", f"{self.path}buy/", lot=lot["id"]).status_code in (200, 409)

    def worth(self):
        """Cash, and the cargo at cost."""
        held = self.game.get(f"{self.path}trade/")["cargo"]
        return self.game.cash(self.ship) + sum(cargo["cost"] for cargo in held)


def play(referee, arguments, seed, speculates):
    """The gain in MCr by the end of each year."""
    from campaigns.core.models import Campaign
    from tests.table import upload

    game = referee.campaign("merchant", subsystems=["finance", "trade"])
    Campaign.objects.filter(pk=game.id).update(seed=f"simulation {seed}")
    game.post("sectors/", file=upload(arguments.sector.read_bytes(), arguments.sector.name))
    captain, gains = Captain(game, arguments.start, speculates, arguments.wander), []
    for _ in range(arguments.years):
        for _ in range(26):
            captain.port_call()
        game.advance(1)
        gains.append((captain.worth() - OPENING_CASH) / 1e6)
    return gains


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sector", type=Path)
    parser.add_argument("--start", default="Regina", help="the name or hex of the first port")
    parser.add_argument("--years", type=int, default=5)
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--wander", action="store_true", help="prefer the ports least visited to the best")
    arguments = parser.parse_args()
    with lone_referee() as referee:
        yearly = {False: [], True: []}
        for seed in range(1, arguments.seeds + 1):
            for speculates, results in yearly.items():
                gains = play(referee, arguments, seed, speculates)
                results.append(gains[-1] / arguments.years)
                figures = " ".join(f"{gain:6.2f}" for gain in gains)
                print(
                    f"Seed {seed}, {title(speculates)}, MCr gained by each year's end: {figures}",
                    flush=True,
                )
        for speculates, results in yearly.items():
            spread = f"from {min(results):.2f} to {max(results):.2f}"
            print(f"MCr a year, {title(speculates)}: {mean(results):.2f}, {spread}")


def title(speculates):
    return "with speculation" if speculates else "fares and freight"


if __name__ == "__main__":
    main()
