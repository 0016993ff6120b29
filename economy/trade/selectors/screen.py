"""The market as the referee's page, the players' page and the API all show it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from campaigns.core.game import Game
from campaigns.core.money import prorated
from campaigns.fleet import selectors as fleet
from campaigns.fleet import travel
from campaigns.fleet.hooks import Trip
from campaigns.fleet.models import Ship
from campaigns.worlds.models import World
from economy.trade.models import Booking, Lot, Market, Offer
from economy.trade.rules import traffic
from economy.trade.rules.goods import Good
from economy.trade.rules.house import SIZES, TradeRules
from economy.trade.selectors import cargo, market, trips
from economy.trade.selectors.cargo import Prospect, Ware


def percent_of_base(price: int, good: Good) -> int:
    return prorated(100, price, good.value)


@dataclass(frozen=True)
class Sale:
    """An offer, for so many tons."""

    ware: Ware
    offer: Offer
    tons: int
    cost: int

    @classmethod
    def of(cls, ware: Ware, offer: Offer, tons: int | None = None) -> "Sale":
        tons = tons or ware.cargo.tons
        return cls(ware, offer, tons, ware.cost_of(tons))

    @property
    def total(self) -> int:
        return int(self.offer.price) * self.tons

    @property
    def profit(self) -> int:
        return self.total - self.cost

    @property
    def percent(self) -> int:
        return percent_of_base(self.offer.price, self.ware.good)


@dataclass(frozen=True)
class Holding:
    ware: Ware
    sale: Sale | None
    # The average offer here, if there can be one; then on the worlds in range.
    here: Prospect | None
    prospects: list[Prospect]


@dataclass(frozen=True)
class Listing:
    """A lot that is still on offer."""

    lot: Lot
    # None if it cannot be carried as freight.
    pay: int | None
    good: Good | None
    prospects: list[Prospect]

    @property
    def total(self) -> int:
        return (self.lot.price or 0) * self.lot.left

    @property
    def percent(self) -> int | None:
        return percent_of_base(self.lot.price or 0, self.good) if self.good else None

    @property
    def at_destination(self) -> Prospect | None:
        return next((found for found in self.prospects if found.world == self.lot.market.destination), None)


@dataclass(frozen=True)
class Week:
    market: Market
    fares: dict[str, int]
    freight_rate: int
    listings: list[Listing]
    committed: bool
    can_look_again: bool

    @property
    def passages(self) -> list[dict[str, Any]]:
        return [
            {"name": name, "waiting": count, "fare": self.fares[name], "throw": self.market.throws.get(name)}
            for name, count in self.market.waiting.items()
        ]

    def freight_by_size(self, room: int | None = None) -> list[dict[str, Any]]:
        """With `room`, only the lots that would fit in so many tons."""
        return [
            {
                "name": size,
                "throw": self.market.throws.get(size),
                "listings": [
                    listing
                    for listing in self.freight
                    if listing.lot.size == size and (room is None or listing.lot.tons <= room)
                ],
            }
            for size in SIZES
        ]

    @property
    def for_sale(self) -> list[Listing]:
        return [listing for listing in self.listings if listing.good]

    @property
    def freight(self) -> list[Listing]:
        return [listing for listing in self.listings if listing.pay is not None]


@dataclass(frozen=True)
class Screen:
    week: Week | None
    bookings: list[Booking]
    holdings: list[Holding]
    room: fleet.Room


def week_of(game: Game, found: Market, worlds: Sequence[World] = (), lots: list[Lot] | None = None) -> Week:
    """With the prospects of the lots for sale at the destination, and on these worlds.

    A search that has just made the market's `lots` passes them, and saves reading them back.
    """
    lots = game.rows(Lot, market=found) if lots is None else lots
    house = game.rules(TradeRules)
    known = [world for world in dict.fromkeys([found.destination, *worlds]) if not world.hidden]
    listings = []
    for lot in (lot for lot in lots if lot.left):
        good = lot.good
        prospects = cargo.stake_in_lot(lot, good).prospects(known, house) if good else []
        listings.append(
            Listing(lot, trips.pay_for(game, lot) if lot.can_be_carried else None, good, prospects)
        )
    return Week(
        found,
        traffic.fares(found.parsecs, house),
        traffic.freight_pay(1, None, found.parsecs, house),
        listings,
        market.is_committed(found, lots),
        can_look_again=not found.second_look and market.has_broker(game, found.ship),
    )


def standing_sale(game: Game, ware: Ware) -> Sale | None:
    offer = cargo.offer_for(game, ware.cargo)
    return Sale.of(ware, offer) if offer else None


def screen(game: Game, ship: Ship) -> Screen:
    """This week's market, the bookings that can still be cancelled, and the cargo that the ship could sell."""
    return screen_for(game, ship, outlets(game, ship, travel.in_range(game, ship)))


def outlets(game: Game, ship: Ship, in_range: Sequence[Trip]) -> list[World]:
    """Where the ship could next sell."""
    if ship.world:
        return [trip.destination for trip in in_range if trip.destination]
    voyage = fleet.voyage(game, ship)
    return [voyage.world] if voyage and voyage.world else []


def screen_for(game: Game, ship: Ship, worlds: Sequence[World]) -> Screen:
    """With the prospects on these worlds."""
    house, holdings = game.rules(TradeRules), []
    for ware in cargo.wares(game, ship):
        here = ware.stake.prospects([ship.world] if ship.world and not ware.just_bought else [], house)
        elsewhere = ware.stake.prospects(worlds, house)
        holdings.append(Holding(ware, standing_sale(game, ware), here[0] if here else None, elsewhere))
    found = market.current(game, ship)
    week = week_of(game, found, worlds) if found else None
    return Screen(week, game.rows(Booking, ship=ship), holdings, fleet.room(game, ship))
