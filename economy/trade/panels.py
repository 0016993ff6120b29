"""What trade adds to the shared pages."""

from collections.abc import Iterator
from typing import Any

from campaigns.core.game import Game
from campaigns.core.hooks import Upcoming
from campaigns.core.models import Subject
from campaigns.core.words import listed
from campaigns.doors.hooks import Link, Panel
from campaigns.fleet.models import Ship
from economy.trade.rules import prices
from economy.trade.selectors import cargo, market, screen
from economy.trade.words import in_words


def trades(game: Game, subject: Subject) -> bool:
    if not isinstance(subject, Ship) or subject.retired_day is not None:
        return False
    return subject.itemised or bool(cargo.wares(game, subject))


def tabs(game: Game, subject: Subject) -> list[Link]:
    return [Link("Market", f"{subject.get_absolute_url()}market/", order=30)] if trades(game, subject) else []


def buttons(game: Game, subject: Subject) -> list[Panel]:
    if not (isinstance(subject, Ship) and subject.world and trades(game, subject)):
        return []
    return [Panel("trade/buttons.html", {"to_sell": bool(cargo.sellable(game, subject))}, order=20)]


def upcoming(game: Game, subject: Subject) -> Iterator[Upcoming]:
    for ware in cargo.wares(game, subject) if isinstance(subject, Ship) else ():
        if ware.purchase and (cost := ware.purchase.weekly_cost):
            day = prices.next_week_begins(ware.cargo.loaded_day, game.day)
            yield Upcoming(day, subject, f"Transport of {ware.cargo}", -cost)


def open_business(game: Game, subject: Subject | None) -> Iterator[str]:
    ships = game.rows(Ship) if subject is None else [subject] if isinstance(subject, Ship) else []
    for ship in ships:
        if load := cargo.loaded_by_trade(game, ship):
            yield f"{listed(map(in_words, load))} aboard {ship}"


def player_panels(game: Game, subject: Subject) -> Iterator[Panel]:
    if not isinstance(subject, Ship) or not subject.world:
        return
    sales = (screen.standing_sale(game, ware) for ware in cargo.sellable(game, subject))
    if offers := [_offer(sale) for sale in sales if sale]:
        yield Panel("trade/player.html#offers", {"offers": offers}, order=12)
    if found := market.current(game, subject):
        week = screen.week_of(game, found)
        context = {
            "world": found.world.public_name,
            "destination": found.destination.public_name,
            "last_day": found.last_day,
            "passages": week.passages,
            "freight": [_freight(size) for size in week.freight_by_size() if size["listings"]],
            "freight_rate": week.freight_rate,
            "for_sale": [_for_sale(listing) for listing in week.for_sale],
        }
        yield Panel("trade/player.html#market", context, order=13)


def _offer(sale: screen.Sale) -> dict[str, Any]:
    return {
        "name": sale.ware.cargo.name,
        "tons": sale.tons,
        "price": sale.offer.price,
        "percent": sale.percent,
        "profit": sale.profit,
        "last_day": sale.offer.last_day,
    }


def _freight(size: dict[str, Any]) -> dict[str, Any]:
    return {
        "name": size["name"],
        "tons": ", ".join(f"{listing.lot.tons:,}" for listing in size["listings"]),
        "pay": sum(listing.pay for listing in size["listings"]),
    }


def _for_sale(listing: screen.Listing) -> dict[str, Any]:
    assert listing.good
    there = listing.at_destination
    return {
        "name": listing.good.name,
        "tons": listing.lot.left,
        "price": listing.lot.price,
        "percent": listing.percent,
        "total": listing.total,
        "expected": there.price if there else None,
    }
