"""A light freighter that lives off the load boards of eight worlds."""

from campaigns.worlds.services import add_lane, add_world
from economy.finance.services import loans
from hauling.services import rulings
from hauling.services.offers import write_job
from hauling.services.search import search
from hauling.services.shipping import edit_shipping
from ports.services import ratings, repairs
from samples.play import Crew, Play, Result, hand
from samples.stories import jobs

# The class of each starport, and the world's Technology and Authority.
WORLDS = {
    "Calloway Station": ("stellar", 5, 4),
    "Brightwater": ("standard", 4, 3),
    "Orrery": ("stellar", 6, 5),
    "Dunmarrow": ("standard", 4, 2),
    "Kesh Anchorage": ("stellar", 5, 3),
    "Tinder": ("limited", 3, 1),
    "Palisade": ("imperial", 5, 6),
    "Whistler's Rest": ("standard", 3, 2),
}
# Two worlds, by their places above, and the hours between them.
LANES = (
    *((0, 1, 72), (1, 2, 96), (2, 3, 84), (3, 4, 72), (4, 5, 60)),
    *((5, 6, 108), (6, 7, 84), (7, 0, 66), (0, 4, 120), (2, 6, 132)),
)
DAYS_IN_PORT = 6


class Freighter(Crew):
    """Goes wherever the board pays best, or else on a shipper's standing order."""

    def haul_until(self, day: int) -> None:
        while self.play.day < day:
            offers = self.play.do(search, self.ship)["jobs"]
            best = max((job for job in offers if job["tons"] <= 100), key=_daily_pay, default=None)
            if best and jobs.take(self, (job for job in offers if job["destination"] == best["destination"])):
                self.deliver(best["destination"])
            else:
                jobs.take(self, [self.contract("Ration packs", 50)])
                self.deliver(self.next)

    def contract(self, goods: str, tons: int, **terms: int) -> Result:
        """A job of the referee's own, for the next world."""
        order = {"goods": goods, "tons": tons, "rate": 8, "destination": self.next, **terms}
        return self.play.do(write_job, ship=self.ship, **order)

    def deliver(self, to: int) -> None:
        self.sail(to, stay=DAYS_IN_PORT)
        jobs.finish_dock_work(self)


def _daily_pay(job: Result) -> int:
    return int(job["pay"] // job["days"])


def tell(play: Play) -> None:
    worlds = []
    for name, (starport, technology, authority) in WORLDS.items():
        worlds.append(play.do(add_world, name=name)["id"])
        play.do(edit_shipping, worlds[-1], starport_class=starport)
        play.do(ratings.rate_world, worlds[-1], technology=technology, authority=authority)
    for a, b, hours in LANES:
        play.do(add_lane, a=worlds[a], b=worlds[b], hours=hours)
    crew = Freighter(
        play,
        worlds,
        name="Second Wind",
        design="light_freighter",
        opening_cash=30_000,
        mortgage={},
        crew=[
            hand("pilot", "Rhea Castellan", "Pilot-3"),
            hand("navigator", "Dov Merrin", "Astrogation-2"),
            hand("engineer", "Sprocket", "Engineering-1", "npc"),
        ],
        owned=(60, 40),
    )
    crew.haul_until(80)

    play.do(loans.borrow, account=crew.ship, amount=10_000, lender="The Tinder Combine", days=60)
    jobs.take(crew, [crew.contract("Medicines", 30, smuggling=4, collateral=20_000)])
    crew.deliver(crew.next)
    crew.haul_until(190)

    play.do(repairs.add_damage, ship=crew.ship, component="shields", points=6, destroyed=True)
    play.attempt(repairs.commission_repairs, crew.ship)
    play.wait(14)
    crew.share_out(20_000, keeping=25_000)
    crew.haul_until(330)

    # It ends on landing, with a customs inspection in the inbox and the full board of a boom town.
    play.wait_until(play.year_days - 6)
    play.clear_inbox()
    job = crew.contract("Liquor", 20)
    if jobs.take(crew, [job]):
        play.do(rulings.complicate, job["id"], complication="customs")
    crew.sail(job["destination"])
    play.do(edit_shipping, crew.world, friction=0)
    play.do(search, crew.ship)
