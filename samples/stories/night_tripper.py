"""A Trade Cog that lives from load to load, with a fight, a specialist and a few leads."""

from campaigns.worlds.services import add_world
from ports.models import Candidate
from ports.services import care, leads, loads, ratings, repairs, specialists, tasks
from samples.play import Crew, Play, hand

RATINGS = ("habitability", "population", "technology", "authority")
# In the order of the ship's round: a hex, the ratings, what the crew buys there, and a note.
WORLDS = {
    "Lamplight": ("0202", (2, 5, 6, 4), "High tech", "A city in the shell of a dead gate."),
    "Sedge": ("0402", (6, 2, 3, 3), "Organics", "Reed farms from pole to pole."),
    "Cinderfall": ("0603", (1, 3, 4, 1), "Contraband", "Nobody asks where anything came from."),
    "Assize": ("0605", (4, 6, 5, 6), "Cultural", "Every door has a clerk behind it."),
    "Low Orchard": ("0406", (5, 1, 3, 2), "Organics", "Forty families and a million trees."),
    "Brannock": ("0204", (2, 3, 4, 2), "Contraband", "A monastery that repairs ships."),
}
LEADS = (
    "A lighthouse keeper off Sedge has stopped answering, but the light still turns.",
    "A clerk on Assize will pay 60 cr to have one file lost in deep space.",
    "The monks want a bell brought from a wreck, and will not say whose wreck it is.",
)
HOLD = 4


class Cog(Crew):
    """Sells what it brought, and fills up with what is cheap."""

    def trade(self, calls: int = 1, *, stay: int = 6) -> None:
        for _ in range(calls):
            for price in self.play.do(loads.roll_prices, self.ship)["prices"]:
                if price["saleable"]:
                    self.play.do(loads.sell_loads, self.ship, goods=price["goods"], loads=price["saleable"])
            _, _, cheap, _ = list(WORLDS.values())[self.worlds.index(self.world)]
            self.play.attempt(loads.buy_loads, self.ship, goods=cheap, loads=HOLD)
            self.sail(stay=stay)


def tell(play: Play) -> None:
    worlds = []
    for name, (place, rated, _, notes) in WORLDS.items():
        worlds.append(play.do(add_world, name=name, hex=place, notes=notes)["id"])
        play.do(ratings.rate_world, worlds[-1], **dict(zip(RATINGS, rated, strict=True)))
    moth = Cog(
        play,
        worlds,
        name="Paper Moth",
        design="trade_cog",
        opening_cash=150,
        mortgage={},
        crew=[
            hand("pilot", "Juniper Oake", "Pilot-2"),
            hand("trader", "Casimir Bell", "Business-2"),
            hand("mechanic", "Nettle", "Repair-2"),
        ],
        owned=(34, 33, 33),
    )
    juniper, casimir, nettle = moth.hands
    for text in LEADS:
        play.do(leads.add_lead, text=text)
    moth.trade(4)

    play.do(leads.add_lead, text="An orchard heir needs a quiet passage to Lamplight.", ship=moth.ship)
    moth.trade(2)
    play.earn(moth.ship, 80, "The orchard heir's passage")
    for seeker in (juniper, casimir, nettle):
        play.do(tasks.set_task, seeker, task="hire", skill="Gunnery")
    play.wait(7)
    if candidate := play.look().query(Candidate).first():
        play.do(specialists.take_on, candidate.pk, name="Old Tam Sorrel", role="gunner", rank=1)
    moth.trade(3, stay=0)

    play.do(repairs.add_damage, ship=moth.ship, component="hull", points=5)
    play.do(repairs.add_damage, ship=moth.ship, component="sensors", points=2, destroyed=True)
    play.do(care.add_wound, character=nettle, severity=3, name="Shrapnel", violent=True)
    play.earn(moth.ship, 120, "Bounty on the raider Grinning Dog")
    play.do(repairs.commission_repairs, moth.ship)
    play.do(tasks.set_task, nettle, task="heal")
    play.do(tasks.set_task, casimir, task="seek")
    play.wait(14)
    moth.trade(3)
    moth.share_out(90, keeping=100)
    moth.trade(2)

    # It ends on landing after another fight, with the prices rolled and the repairs yet to be ordered.
    play.wait_until(play.year_days - 14)
    play.clear_inbox()
    moth.trade(stay=0)
    play.do(repairs.add_damage, ship=moth.ship, component="thrusters", points=3)
    play.do(care.add_wound, character=juniper, severity=2, name="A knife cut", violent=True)
    play.do(tasks.set_task, juniper, task="heal")
    play.do(loads.roll_prices, moth.ship)
