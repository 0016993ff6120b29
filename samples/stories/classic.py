"""A mortgaged Free Trader on the monthly roll, and an old scout that is paid for."""

from campaigns.ledger.services import entries, recurring
from economy.finance.services import books, charters, loans, trading
from samples.play import Crew, Play, hand
from samples.stories import corvane


def cruise(crew: Crew, calls: int) -> None:
    for _ in range(calls):
        crew.sail(stay=21)


def tell(play: Play) -> None:
    worlds = corvane.chart(play)
    heron = Crew(
        play,
        [worlds[name] for name in corvane.MAIN],
        name="Patient Heron",
        design="free_trader",
        age=11,
        opening_cash=350_000,
        mortgage={"payments_made": 132},
        crew=[
            hand("pilot", "Imre Dastan", "Pilot-2, Navigation-1"),
            hand("steward", "Odile Marchetti", "Steward-1, Broker-2"),
            hand("engineer", "Bao Okonkwo", "Engineering-2"),
            hand("medic", "Doc Ferreira", "Medical-1", "npc"),
        ],
        owned=(40, 35, 25),
    )
    imre, odile, bao, _ = heron.hands
    pipit = Crew(
        play,
        [worlds[name] for name in ("Gannet", "Harrowgate", "Vesper")],
        name="Pipit",
        design="scout",
        age=28,
        opening_cash=60_000,
        crew=[hand("pilot", "Sunniva Rask", "Pilot-1, Survey-2")],
        owned=(100,),
    )
    play.do(trading.declare_rainmaker, ship=heron.ship, character=odile, every_month=True)
    play.do(recurring.add_recurring, from_account=imre, amount=250, memo="Money sent home", category="living")

    cruise(heron, 3)
    play.pay(heron.ship, 4200, "Vacc suits, second-hand", "equipment")
    play.do(charters.take_charter, ship=heron.ship, days=42, net=90_000)
    pipit.depart()
    cruise(heron, 2)
    play.earn(heron.ship, 120_000, "Salvage award for the ore barge Dunlin")
    play.do(entries.split_sum, amount=18_000, memo="The Dunlin's strongbox", characters=[imre, odile, bao])

    play.do(books.arrange, heron.ship, table="risky")
    cruise(heron, 2)
    play.do(books.arrange, heron.ship, table="normal")
    play.pay(heron.ship, 2500, "A customs officer's blind eye", "fines", secret=True)
    pipit.depart()
    cruise(heron, 3)
    heron.share_out(60_000, keeping=200_000)
    cruise(heron, 2)

    # It ends as the engineer's debt falls due, and is more than he has.
    play.clear_inbox()
    play.do(loans.borrow, account=bao, amount=25_000, lender="Madame Oriel", days=play.year_days - play.day)
    play.pay(bao, play.cash(bao), "A sure thing at the Quillon races", "other")
    heron.sail()
    play.wait_until(play.year_days)
