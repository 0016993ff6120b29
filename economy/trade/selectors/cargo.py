"""The cargo that a ship could sell, and what it might fetch."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.core.dice import Modifier
from campaigns.core.game import Game
from campaigns.core.money import prorated
from campaigns.fleet import selectors as fleet
from campaigns.fleet.models import Cargo, Passenger, Ship
from campaigns.worlds.models import World
from economy.trade.models import TRADE, Lot, Offer, Purchase
from economy.trade.rules import prices
from economy.trade.rules.goods import Good, good_named
from economy.trade.rules.house import TradeRules
from economy.trade.selectors.market import standing


@dataclass(frozen=True)
class Prospect:
    """The average offer on a world."""

    world: World
    price: int
    profit: int


@dataclass(frozen=True)
class Stake:
    """Goods and the money in them: a cargo, or a lot as it would be if it were bought."""

    good: Good
    # Of the world that they come from.
    tech: int | None
    tons: int
    cost: int
    # While the price still hangs on the destination: the one it assumed, and its roll before the tech level.
    price: int = 0
    priced_for: World | None = None
    before_tech: int | None = None

    def modifiers_at(self, world: World) -> list[Modifier]:
        return prices.sale_modifiers(self.good, self.tech, world.trade_codes, world.profile.tech)

    def price_for(self, destination: World, house: TradeRules) -> int:
        if self.priced_for in (None, destination) or self.before_tech is None:
            return self.price
        total = self.before_tech + prices.tech_modifier(self.tech, destination.profile.tech).value
        return prices.price("purchase", self.good, total, house)

    def cost_for(self, destination: World, house: TradeRules) -> int:
        """Never below nothing, though the referee may have lowered the cost by hand."""
        return max(0, self.cost + (self.price_for(destination, house) - self.price) * self.tons)

    def prospects(self, worlds: Iterable[World], house: TradeRules) -> list[Prospect]:
        """If the ship left for each of these worlds; the most profitable first."""
        found = []
        for world in worlds:
            if world.profile.tech is not None:
                price = prices.expected_sale(self.good, self.modifiers_at(world), house)
                found.append(Prospect(world, price, price * self.tons - self.cost_for(world, house)))
        return sorted(found, key=lambda prospect: -prospect.profit)


def stake_in_lot(lot: Lot, good: Good) -> Stake:
    market, price = lot.market, lot.price or 0
    return Stake(
        good,
        market.world.profile.tech,
        lot.left,
        price * lot.left,
        price,
        market.destination,
        lot.before_tech,
    )


@dataclass(frozen=True)
class Ware:
    """A cargo that is the ship's own to sell."""

    cargo: Cargo
    good: Good
    # None if the referee loaded it.
    purchase: Purchase | None

    @property
    def just_bought(self) -> bool:
        return self.purchase is not None and not self.purchase.been_away

    @property
    def stake(self) -> Stake:
        cargo, bought = self.cargo, self.purchase
        if bought is None:
            return Stake(
                self.good, cargo.origin.profile.tech if cargo.origin else None, cargo.tons, cargo.cost
            )
        return Stake(
            self.good,
            bought.tech,
            cargo.tons,
            cargo.cost,
            bought.price,
            bought.priced_for,
            bought.before_tech,
        )

    def cost_of(self, tons: int) -> int:
        return prorated(self.cargo.cost, tons, self.cargo.tons)


def is_consigned(cargo: Cargo) -> bool:
    return bool(cargo.loaded_by or cargo.destination_id or cargo.pay or cargo.every_trip)


def ware_of(game: Game, cargo: Cargo) -> Ware | None:
    if not cargo.tons:
        return None
    if purchase := game.one(Purchase, cargo=cargo):
        return Ware(cargo, purchase.good, purchase)
    good = None if is_consigned(cargo) else good_named(cargo.name, game.rules(TradeRules).goods)
    return Ware(cargo, good, None) if good else None


def wares(game: Game, ship: Ship) -> list[Ware]:
    """A ship on the monthly roll can sell only what it bought before its bookkeeping changed."""
    found = (ware_of(game, cargo) for cargo in game.rows(Cargo, ship=ship))
    return [ware for ware in found if ware and (ship.itemised or ware.purchase)]


def sellable(game: Game, ship: Ship) -> list[Ware]:
    return [ware for ware in wares(game, ship) if not ware.just_bought] if ship.world else []


def loaded_by_trade(game: Game, ship: Ship) -> list[Cargo | Passenger]:
    return [thing for thing in fleet.carried(game, ship) if thing.loaded_by == TRADE]


def offer_for(game: Game, cargo: Cargo) -> Offer | None:
    offer: Offer | None = standing(game.rows(Offer, cargo=cargo), game, cargo.ship)
    return offer
