"""Campaigns of any size, made by playing them through the API."""

from dataclasses import dataclass
from random import Random

from campaigns.core.models import Campaign, Entry
from tests.table import upload
from tests.worlds.generated import sector_file

# Two busy worlds a parsec apart, in every sector, for its ships to ply between.
PORTS = {"1520": "A788899-C", "1521": "B564777-A"}
POSTS = (("pilot", "pc"), ("steward", "pc"), ("engineer", "npc"), ("gunner", "npc"))


@dataclass(frozen=True)
class Size:
    sectors: int
    # Each has a crew of four. Every other one keeps itemised books, and the rest roll once a month.
    ships: int
    years: int
    # Of the first ship's ledger, which its old spreadsheet fills up.
    entries: int


SMALL = Size(sectors=1, ships=2, years=1, entries=1000)
LARGE = Size(sectors=16, ships=100, years=20, entries=100_000)


class History:
    """A `merchant` campaign with all five subsystems, played up to an evening with a little of everything."""

    def __init__(self, game, size, seed):
        self.game, self.size, self.dice = game, size, Random(seed)
        Campaign.objects.filter(pk=game.id).update(seed=str(seed))
        game.house_rules(ports={"loads": True})
        self.lines = [self.chart(number, seed) for number in range(size.sectors)]
        self.ships = [self.commission(number) for number in range(size.ships)]
        self.trader, self.roller = self.ships[:2]
        self.captain, self.mate = self.crew_of(self.trader)[:2]
        for number, ship in enumerate(self.ships):
            self.settle(self.crew_of(ship)[0], ship, number)

    def chart(self, number, seed):
        text = sector_file(f"{seed} {number}", always=PORTS)
        sector = self.game.post(
            "sectors/", file=upload(text), name=f"Sector {number}", x=number % 4, y=number // 4
        )
        ends = [self.game.list("worlds/", sector=sector["id"], hex=hex)[0]["id"] for hex in PORTS]
        for world, uwp in zip(ends, PORTS.values(), strict=True):
            self.game.patch(f"worlds/{world}/", uwp=uwp, zone="green")
        return ends

    def commission(self, number):
        crew = [
            {
                "name": f"{role.title()} {number}",
                "role": role,
                "kind": kind,
                "skills": f"{role}-1, Broker-1",
                "opening_cash": 2_000_000,
            }
            for role, kind in POSTS
        ]
        line = self.lines[number // 2 % len(self.lines)]
        ship = self.game.ship(
            name=f"Wren {number}",
            world=line[0],
            jump=2,
            bookkeeping="monthly_roll" if number % 2 else "itemised",
            opening_cash="MCr60",
            crew=crew,
            mortgage={},
        )
        return {**ship, "line": line}

    def crew_of(self, ship):
        return [{"id": post["character"]} for post in self.game.list("crew/", ship=ship["id"])]

    def settle(self, owner, ship, number):
        post = self.game.post
        self.game.patch(f"characters/{owner['id']}/", soc=5 + number % 8)
        post("shares/", ship=ship["id"], character=owner["id"], percent=30)
        post("assets/", character=owner["id"], name="a house", value=200_000)
        if ship["bookkeeping"] == "monthly_roll":
            post("rainmakers/", ship=ship["id"], character=owner["id"], every_month=True)

    def play(self):
        traders = self.ships[::2]
        for _ in range(self.size.years):
            for _ in range(4):
                busy = [self.trader, *self.dice.sample(traders[1:], len(traders) // 10)]
                for ship in busy:
                    self.port_call(ship)
                self.game.advance(until="13 weeks")
            self.attempt("events/dismiss/")
        self.bring_old_ledger()
        self.evening()
        return self

    def attempt(self, path, **order):
        """The result, or None if the dice or the rules say no."""
        response = self.game.call("post", path, **order)
        assert response.status_code in (200, 201, 409), (path, response.content)
        return response.json().get("result") if response.status_code < 300 else None

    def onward(self, ship):
        here = self.game.get(f"ships/{ship['id']}/")["world"]
        return next(world for world in ship["line"] if world != here)

    def port_call(self, ship, leaves=True):
        path, to = f"ships/{ship['id']}/", self.onward(ship)
        self.attempt(path + "offer-all/"), self.attempt(path + "sell-all/")
        for job in (self.attempt(path + "board/") or {"jobs": []})["jobs"]:
            if job["destination"] == to:
                self.attempt(f"jobs/{job['id']}/accept/")
        market = self.attempt(path + "market/", destination=to) or {"lots": []}
        for lot in [lot for lot in market["lots"] if "goods" in lot][:1]:
            self.attempt(path + "buy/", lot=lot["id"])
        if leaves:
            self.attempt(path + "book-best/")
            self.attempt(path + "depart/", to=to, overrule=True)

    def bring_old_ledger(self):
        account, years = self.trader["account"], self.size.years
        kept = (
            Entry.objects.filter(from_account=account).count()
            + Entry.objects.filter(to_account=account).count()
        )
        wanted, days = self.size.entries - kept, years * 364
        lines = (
            f"{day % 365 + 1:03}-{1105 + day // 365},Stores {n},{(n % 900 + 1) * (-1) ** n}\n"
            for n in range(wanted)
            for day in [n * days // wanted]
        )
        self.game.post(
            f"accounts/{account}/import/", file=upload("Date,Description,Amount\n" + "".join(lines))
        )

    def evening(self):
        """Leaves a row of every kind for the pages to show."""
        post, ship, captain = self.game.post, self.trader["id"], self.captain["id"]
        post(f"characters/{self.mate['id']}/task/", task="hire", skill="Pilot")
        self.game.advance(7, faces={"ports.hire": [6, 6]})
        there = self.onward(self.trader)
        post("lanes/", a=self.trader["line"][0], b=self.trader["line"][1], hours=168)
        post("designs/", ship=ship, name="Wren class")
        post("recurring/", from_account=ship, amount=300, memo="Insurance")
        post(f"ships/{ship}/hold/", name="Spares", tons=0)
        post(f"ships/{ship}/passengers/", name="A pilgrim", passage="low", destination=there)
        post("charters/", ship=self.ships[-1]["id"], days=20, net=40_000)
        post("loans/", account=captain, amount=1000)
        post("damage/", ship=ship, component="hull", points=1)
        post("wounds/", character=captain, severity=1)
        post(f"characters/{captain}/task/", task="seek")
        post("leads/", text="A wreck drifts beyond the ninth moon.")
        post("jobs/", ship=ship, goods="Grain", tons=10, destination=there, rate=8)
        post("items/", character=captain, name="a dress", ordinary_price=100, sold_as=3)
        post("company/", character=captain, name="a baron", soc=12)
        post("publicity/", character=captain, level=1, reason="a rescue")
        post("convictions/", character=captain, modifier=-1, weeks=20, prison=False)
        self.attempt(f"ships/{ship}/loads/prices/")
        self.port_call(self.trader, leaves=False)
        self.link = self.game.link(ship=self.trader)
        self.character_link = self.game.link(character=self.captain)
