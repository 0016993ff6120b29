"""A Free Trader that works a main for every credit, and an owner who means to rise."""

from collections.abc import Iterator

from campaigns.fleet.services import people
from economy.trade.services import buying, carrying, searching, selling
from hauling.services.offers import write_job
from hauling.services.search import search
from ports.services import care, leads, repairs, tasks
from samples.play import Crew, Play, Result, hand
from samples.stories import corvane, jobs
from society.services import belongings, reputation, standing

DAYS_IN_PORT = 11
# Cargo is bought only if it should beat this, a ton, which is twice what freight pays.
WORTH_BUYING = 2000
RESERVE = 160_000


class Trader(Crew):
    """Goes round the main."""

    # The ids of what it bought at the last port.
    bought: tuple[int, ...] = ()

    def trade(self, calls: int = 1, *, stay: int = DAYS_IN_PORT) -> None:
        for _ in range(calls):
            for cargo in self.bought:
                self.play.do(selling.sell, self.ship, cargo=cargo)
            self.bought = tuple(self.speculate(self.search()))
            self.play.attempt(carrying.book_best, self.ship)
            self.sail(stay=stay)

    def search(self) -> Result:
        return self.play.do(searching.search, self.ship, destination=self.next)

    def speculate(self, market: Result) -> Iterator[int]:
        for lot in (lot for lot in market["lots"] if "goods" in lot):
            profit = next(hope["profit"] for hope in lot["prospects"] if hope["world"] == self.next)
            wanted = (
                profit > WORTH_BUYING * lot["tons"]
                and lot["price"] * lot["tons"] < self.play.cash(self.ship) - RESERVE
            )
            if wanted and (bought := self.play.attempt(buying.buy, self.ship, lot=lot["id"])):
                yield bought["id"]

    def haul(self, goods: str, tons: int) -> None:
        order = {"goods": goods, "tons": tons, "destination": self.next, "rate": 10, "value": 5000}
        jobs.take(self, [self.play.do(write_job, ship=self.ship, **order)])
        self.trade(stay=DAYS_IN_PORT - 1)
        jobs.finish_dock_work(self)


def tell(play: Play) -> None:
    worlds = corvane.chart(play)
    crew = Trader(
        play,
        [worlds[name] for name in corvane.MAIN],
        name="Honest Margin",
        design="free_trader",
        age=6,
        opening_cash=400_000,
        mortgage={"payments_made": 72},
        crew=[
            hand("pilot", "Teodora Vance", "Pilot-2, Liaison-1"),
            hand("steward", "Lucan Abara", "Steward-2, Broker-1, Admin-1"),
            hand("engineer", "Wick Halloran", "Engineering-2, Streetwise-1"),
            hand("medic", "Sister Amaranth", "Medical-2", "npc"),
        ],
        owned=(50, 30, 20),
    )
    teodora, lucan, wick, _ = crew.hands
    play.do(people.edit_character, teodora, soc=9)
    play.do(belongings.add_asset, character=teodora, name="A town house on Corvane", value=900_000)
    play.do(leads.add_lead, text="A surveyor on Kettle will pay well to leave, and soon.")
    crew.trade(4)

    crew.share_out(100_000, keeping=RESERVE)
    crew.haul("Water purifiers", 30)
    play.do(standing.change_standing, teodora, upkeep_soc=10)
    play.do(reputation.note_company, character=teodora, name="the Baroness of Sarn", soc=12, lasting=True)
    crew.trade(3)

    play.do(repairs.add_damage, ship=crew.ship, component="hull", points=14)
    play.do(care.add_wound, character=wick, severity=1, name="Burnt hands")
    play.do(reputation.note_publicity, character=teodora, level=2, reason="towing a liner clear of the belt")
    play.earn(crew.ship, 50_000, "The liner company's thanks")
    play.do(repairs.commission_repairs, crew.ship)
    play.do(tasks.set_task, wick, task="heal")
    play.do(tasks.set_task, lucan, task="seek")
    play.wait(7)
    crew.trade(4)

    crew.share_out(100_000, keeping=RESERVE)
    play.do(reputation.convict, character=wick, crime="brawling", modifier=-1, weeks=0)
    play.pay(wick, 400, "A fine for brawling", "fines")
    crew.haul("Farm machinery", 20)
    crew.trade(5)

    # It ends on landing, as the fourth quarter has closed, with the market and the load board open.
    play.wait_until(play.year_days - 7)
    play.clear_inbox()
    crew.trade(stay=0)
    play.do(care.add_wound, character=wick, severity=2, name="Another brawl", violent=True)
    play.do(tasks.set_task, wick, task="heal")
    play.attempt(selling.offer_all, crew.ship)
    play.do(search, crew.ship)
    crew.search()
