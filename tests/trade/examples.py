from tests.trade.scenes import Trader


def search(game):
    trader = Trader(game)
    return trader.ship["id"], {"destination": trader.worlds["Brindle"]}


def searched(inputs=lambda lots: {}):
    def example(game):
        trader = Trader(game)
        game.hand(trader.ship, "purser", skills="Broker-1")
        return trader.ship["id"], inputs([lot["id"] for lot in trader.search()["lots"]])

    return example


def booked(game):
    trader = Trader(game)
    trader.search()
    trader.do("book-best")
    return trader.ship["id"], {}


def laden(*, names_the_cargo, offered=False):
    def example(game):
        trader = Trader(game)
        cargo = trader.buy_first()
        trader.travel()
        if offered:
            trader.do("offer", cargo=cargo)
        return trader.ship["id"], {"cargo": cargo, "tons": 5} if names_the_cargo else {}

    return example


EXAMPLES = {
    "trade.search": search,
    "trade.second_look": searched(),
    "trade.book": searched(lambda lots: {"high": 2, "low": 5, "freight": lots[1:4]}),
    "trade.book_best": searched(),
    "trade.make_trip": booked,
    "trade.cancel": booked,
    "trade.buy": searched(lambda lots: {"lot": lots[0]}),
    "trade.offer": laden(names_the_cargo=True),
    "trade.sell": laden(names_the_cargo=True),
    "trade.offer_all": laden(names_the_cargo=False),
    "trade.sell_all": laden(names_the_cargo=False, offered=True),
}
