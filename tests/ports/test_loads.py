import pytest

from tests.ports.scenes import cog, paid, pc, port, sail
from tests.table import rolls


class Stall:
    def __init__(self, game, ship):
        self.game, self.ship, self.path = game, ship, f"ships/{ship['id']}/loads/"

    def roll(self, face):
        """At a usual port, three dice for each of the lawful goods and two for contraband."""
        return self.game.act(f"{self.path}prices/", faces={"ports.price": [[face] * 3] * 3 + [[face] * 2]})

    def do(self, verb, **order):
        return self.game.act(f"{self.path}{verb}/", **{"goods": "Organics", **order})["result"]

    def refused(self, verb, **order):
        return self.game.refused(f"{self.path}{verb}/", **{"goods": "Organics", **order})

    def prices(self):
        market = self.game.get(f"ships/{self.ship['id']}/port/")["market"]
        return market and [price["buy"] for price in market["prices"]]


@pytest.fixture
def stall(game, ship):
    return Stall(game, ship)


def test_each_price_goes_by_its_rating_and_contraband_is_doubled(game, stall, lantern):
    game.patch(f"worlds/{lantern}/port/", habitability=1, population=4, technology=6, authority=5)
    outcome = game.post(f"{stall.path}prices/")
    thrown = rolls(outcome, "ports.price")
    assert [roll["dice"] for roll in thrown] == ["4d6", "3d6", "2d6", "4d6"]
    assert stall.prices() == [roll["total"] * times for roll, times in zip(thrown, (1, 1, 1, 2), strict=True)]


def test_buying_here_and_selling_there(game, ship, stall, tallow):
    assert "roll them first" in stall.refused("buy")
    stall.roll(2)
    stall.do("buy", goods="organics", loads=3)
    assert game.cash(ship) == 100 - 18
    assert "1 load" in stall.refused("buy", loads=2)
    assert "bought on this visit" in stall.refused("sell")
    assert "Organics aboard" in game.refused("", method="patch", subsystems=[])

    sail(game, ship, tallow)
    game.advance(7)
    stall.roll(5)
    assert stall.do("sell", loads=2)["held"] == 1
    assert game.cash(ship) == 82 - 1 + 30
    assert "has 1 load" in stall.refused("sell", loads=2)
    assert "Organics, Cultural" in stall.refused("buy", goods="spice")


def test_a_purchase_beyond_the_cash_is_refused(game, lantern):
    stall = Stall(game, cog(game, lantern, opening_cash=20))
    stall.roll(6)
    assert "4 cr short" in stall.refused("buy", goods="Contraband")


@pytest.mark.parametrize(("days_away", "same_visit"), [(7, True), (8, False)])
def test_a_return_within_seven_days_is_the_same_visit(
    game, ship, stall, lantern, tallow, days_away, same_visit
):
    stall.roll(2)
    stall.do("buy")
    game.advance(10)
    sail(game, ship, tallow, days=3)
    game.advance(3)
    stall.roll(1)
    sail(game, ship, lantern, days=days_away - 3)
    game.advance(days_away - 3)
    if same_visit:
        assert stall.prices() == [6, 6, 6, 8]
        assert "have been rolled" in stall.refused("prices")
        assert "bought on this visit" in stall.refused("sell")
    else:
        assert stall.prices() is None
        stall.roll(3)
        assert stall.do("sell")["held"] == 0


def test_one_die_may_be_rerolled_in_each_further_week(game, stall):
    stall.roll(2)
    game.advance(6)
    assert "0001-01-08" in stall.refused("reroll", die=1)
    game.advance(1)
    assert "only 2 dice" in stall.refused("reroll", goods="Contraband", die=3)
    stall.do("reroll", goods="Contraband", die=2, faces={"ports.price": [6]})
    assert stall.prices() == [6, 6, 6, 16]
    # The reroll is the second week's, so that week is paid for though the clock has not moved.
    assert paid(game, stall.ship, "docking") == [1, 1]
    assert "0001-01-15" in stall.refused("reroll", die=1)


def test_business_moves_one_price_a_week(game, ship, ada, stall):
    bo, cy = (pc(game, ship, name, skills="business-3")["id"] for name in ("Bo", "Cy"))
    stall.roll(1)
    assert "no rank in Business" in stall.refused("bargain", character=ada["id"], side="buy")
    price = stall.do("bargain", character=bo, side="buy")
    assert (price["buy"], price["sell"]) == (1, 3)
    assert "already moved a price" in stall.refused("bargain", goods="Cultural", character=bo, side="buy")
    assert "already been moved" in stall.refused("bargain", character=cy, side="buy")
    stall.do("buy", loads=4)
    assert game.cash(ship) == 96

    game.advance(7)
    assert stall.prices() == [3, 3, 3, 4]
    assert stall.do("bargain", goods="Contraband", character=bo, side="sell")["sell"] == 7


def test_a_missing_rating_is_named(game, stall, lantern):
    game.patch(f"worlds/{lantern}/port/", habitability=None, population=None)
    assert "Habitability and Population" in stall.refused("prices")


def test_loads_are_refused_where_the_game_or_the_books_have_none(referee, game, lantern):
    assert "monthly roll" in Stall(game, cog(game, lantern, bookkeeping="monthly_roll")).refused("prices")
    merchant = referee.campaign("merchant")
    ship = cog(merchant, port(merchant))
    assert "no trade in loads" in Stall(merchant, ship).refused("prices")
    assert "Roll the prices" not in merchant.page(f"ships/{ship['id']}/port/")
