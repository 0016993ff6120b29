"""Plays the `lightspeed` freighter through the API, to see whether hauling does more than cover its costs.

    uv run python -m tests.benchmarks.simulate_hauling --years 2 --seeds 3 --rules '{"hauling": {"friction": 3}}'

The ship is mortgaged, and starts with Cr30,000 and a crew of four, in a cluster of ten worlds. Its captain
searches every board and takes whichever jobs pay best for the days that they add. The referee is kind: a held
job is released at once, and pirates and breakdowns cost nothing.
"""

import argparse
import json
import math
from collections import Counter
from itertools import combinations, permutations
from random import Random
from statistics import mean

from tests.server import lone_referee

STARPORTS = "AABBCCCDDE"
POSTS = ("pilot", "navigator", "engineer", "gunner")
# What the captain reckons a day is worth, when a job would lengthen the round.
A_DAY = 300
MOST_STOPS = 4


def chart(game, seed):
    """Ten worlds, each with lanes to its nearest neighbours. Returns the days between any two, at ×2."""
    dice, spots = Random(seed), {}
    for number, starport in enumerate(STARPORTS, 1):
        pk = game.post("worlds/", name=f"World {number:02}", uwp=f"{starport}666663-A")["id"]
        spots[pk] = (dice.uniform(0, 48), dice.uniform(0, 48))
    hours = {(a, b): 0 if a == b else math.inf for a in spots for b in spots}
    for place, a in enumerate(spots):
        for b in sorted(list(spots)[:place], key=lambda b: math.dist(spots[a], spots[b]))[:2]:
            hours[a, b] = hours[b, a] = math.ceil(math.dist(spots[a], spots[b]))
            game.post("lanes/", a=a, b=b, hours=hours[a, b])
    for via in spots:
        for a, b in hours:
            hours[a, b] = min(hours[a, b], hours[a, via] + hours[via, b])
    return {pair: math.ceil(taken / 12) for pair, taken in hours.items()}


class Captain:
    def __init__(self, game, days, kind):
        self.game, self.days, self.today = game, days, 0
        self.here = next(iter(days))[0]
        crew = [{"name": post.title(), "role": post, "kind": kind} for post in POSTS]
        self.ship = game.ship(
            design="light_freighter", world=self.here, opening_cash=30_000, crew=crew, mortgage={}
        )
        self.path = f"ships/{self.ship['id']}/"
        self.late_percent = game.get("house-rules/")["hauling"]["late_percent"]
        self.aboard, self.searched, self.taken = [], {}, 0

    def wait(self, days):
        self.today = self.game.advance(days)["day"]

    def port_call(self):
        if self.game.call("post", self.path + "board/").status_code == 200:
            self.searched[self.here] = self.today
        offers = [{**job, "due": self.today + job["days"]} for job in self.game.list(self.path + "offers/")]
        _, stops, chosen = max(self.plans(offers), key=lambda plan: plan[0])
        for job in chosen:
            self.game.post(f"jobs/{job['id']}/accept/")
        self.aboard += chosen
        self.taken += len(chosen)
        to = stops[0] if stops else self.next_board()
        while self.game.call("post", self.path + "depart/", to=to).status_code == 409:
            self.wait(1)
        self.wait(self.days[self.here, to])
        self.here = to
        self.unload()

    def unload(self):
        for job in [job for job in self.aboard if job["destination"] == self.here]:
            self.aboard.remove(job)
            while progress := self.game.get(f"jobs/{job['id']}/")["progress"]:
                if progress["stage"] == "held":
                    self.game.post(f"jobs/{job['id']}/release/")
                self.wait(1)

    def next_board(self):
        others = [b for a, b in self.days if a == self.here != b]
        return min(others, key=lambda b: (self.searched.get(b, -7) > self.today - 7, self.days[self.here, b]))

    def plans(self, offers):
        """The worth, the stops and the new jobs of every round that the hold and the cash allow."""
        room, cash = 100 - sum(job["tons"] for job in self.aboard), max(0, self.game.cash(self.ship))
        for chosen in (some for count in range(len(offers) + 1) for some in combinations(offers, count)):
            jobs = [*self.aboard, *chosen]
            ends = sorted({job["destination"] for job in jobs})
            fits = (
                sum(job["tons"] for job in chosen) <= room
                and sum(job["collateral"] for job in chosen) <= cash
            )
            if fits and len(ends) <= MOST_STOPS:
                for stops in permutations(ends):
                    yield self.worth(jobs, stops, loading=bool(chosen)), stops, list(chosen)

    def worth(self, jobs, stops, loading):
        # With nothing aboard, a day still goes on reaching the next board.
        day, here, earned = self.today + (loading or not stops), self.here, 0
        for stop in stops:
            day, here = day + self.days[here, stop] + 1, stop
            for job in (job for job in jobs if job["destination"] == stop):
                earned += job["pay"] * max(0, 100 - self.late_percent * max(0, day - job["due"])) / 100
        return earned - A_DAY * (day - self.today)


def play(referee, arguments, seed):
    """A year's average of what the ship and its crew took in and paid out, by category."""
    from campaigns.core.models import Campaign, Entry

    game = referee.campaign("lightspeed", house_rules=arguments.rules)
    Campaign.objects.filter(pk=game.id).update(seed=f"simulation {seed}")
    captain = Captain(game, chart(game, seed), "pc" if arguments.unpaid else "npc")
    while captain.today < 365 * arguments.years:
        captain.port_call()
    totals = Counter(jobs=captain.taken)
    flows = Entry.objects.filter(campaign=game.id).exclude(category__in=["opening", "collateral"])
    for category, source, amount in flows.values_list("category", "from_account", "amount"):
        totals[category] += -amount if source else amount
    totals["left over"] = totals.total() - captain.taken
    return {name: total * 365 / captain.today for name, total in totals.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--years", type=int, default=2)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--unpaid", action="store_true", help="a crew of PCs on shares, who pay for lodging")
    parser.add_argument("--rules", type=json.loads, default={}, help="house rules to try, as JSON")
    arguments = parser.parse_args()
    with lone_referee() as referee:
        years = [play(referee, arguments, seed) for seed in range(arguments.seeds)]
    print("| A year | Mean | Least | Most |\n|---|--:|--:|--:|")
    for name in sorted(
        {name for year in years for name in year}, key=lambda name: (name == "left over", name)
    ):
        figures = [year.get(name, 0) for year in years]
        print(f"| {name} | {mean(figures):,.0f} | {min(figures):,.0f} | {max(figures):,.0f} |")


if __name__ == "__main__":
    main()
