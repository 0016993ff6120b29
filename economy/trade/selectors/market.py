"""A ship's place in the market: whether it can trade, for where, and what it has found."""

from collections.abc import Mapping, Sequence
from typing import Any

from campaigns.core.game import Game
from campaigns.core.refusal import Refusal
from campaigns.core.words import counted
from campaigns.fleet import selectors as fleet
from campaigns.fleet import stowage, travel
from campaigns.fleet.hooks import Trip
from campaigns.fleet.models import Ship, Voyage
from campaigns.worlds.models import World
from economy.trade.models import Lot, Market
from economy.trade.rules.house import PASSAGES, SIZES, TradeRules
from economy.trade.rules.traffic import Port, Run


def port_of(game: Game, ship: Ship) -> World:
    """The world that the ship is at, or a refusal."""
    stowage.require_in_service(ship)
    if ship.world:
        return ship.world
    if fleet.voyage(game, ship):
        raise Refusal(f"{ship} is under way: it can trade when it arrives.")
    raise Refusal(f"{ship} is at no world: place it at one to trade.")


def require_itemised(ship: Ship) -> None:
    stowage.require_itemised(ship, "use the market")


def rated(world: World, field: str | None = None) -> Port:
    population, tech = world.profile.population, world.profile.tech
    if population is None or tech is None:
        lacking = "population" if population is None else "tech level"
        raise Refusal(f"{world} has no {lacking}: fill in its UWP.", field=field)
    return Port(population, tech, world.zone)


def trip_to(game: Game, ship: Ship, destination: World) -> Trip:
    if destination == ship.world:
        raise Refusal(f"{ship} is already at {destination}: name another world.", field="destination")
    if destination.hidden:
        raise Refusal(f"{destination} is hidden from players, so nobody books for it.", field="destination")
    try:
        return travel.plan(game, ship, Voyage(world=destination))
    except Refusal as refusal:
        parsecs = ship.place.parsecs_to(destination.place) if ship.place else None
        why = f"it is {counted(parsecs, 'parsec')} away" if parsecs else "give both worlds a hex, or a lane"
        raise Refusal(
            f"{destination} is out of the range of {ship}: {why}.", field="destination"
        ) from refusal


def crew_skills(game: Game, ship: Ship) -> dict[str, int]:
    """The best level aboard, for each column of the table that a skill helps."""
    house = game.rules(TradeRules)
    skills = {column: house.skill_for(column) for column in (*PASSAGES, *SIZES)}
    return {column: fleet.best_skill(game, ship, skill) or 0 for column, skill in skills.items() if skill}


def run_to(game: Game, ship: Ship, destination: World) -> Run:
    return Run(rated(port_of(game, ship)), rated(destination, "destination"), crew_skills(game, ship))


def has_broker(game: Game, ship: Ship) -> bool:
    return fleet.best_skill(game, ship, game.rules(TradeRules).broker_skill) is not None


def standing(rows: list[Any], game: Game, ship: Ship) -> Any:
    """Of some markets or offers, the one for where the ship is that has not lapsed."""
    return next((row for row in rows if row.world_id == ship.world_id and game.day <= row.last_day), None)


def current(game: Game, ship: Ship) -> Market | None:
    market: Market | None = standing(game.rows(Market, ship=ship), game, ship)
    return market if ship.itemised else None


def require_market(game: Game, ship: Ship) -> Market:
    require_itemised(ship)
    world = port_of(game, ship)
    if market := current(game, ship):
        return market
    raise Refusal(f"{ship} has no search of the market at {world} that still stands: search it first.")


def require_on_offer(market: Market, lot: Lot, field: str) -> None:
    if lot.market_id != market.pk:
        raise Refusal(f"That lot is not in this week's market for {market.ship}.", field=field)
    if not lot.left:
        raise Refusal("That lot has already been booked or bought.", field=field)


def require_bookable(market: Market, passengers: Mapping[str, int], lots: Sequence[Lot]) -> None:
    for passage, count in passengers.items():
        if count > (waiting := market.waiting[passage]):
            left = counted(waiting, f"{passage} passenger")
            raise Refusal(f"The market has {left} left for {market.destination}.", field=passage)
    if len(set(lots)) < len(lots):
        raise Refusal("A lot can be booked only once.", field="freight")
    for lot in lots:
        require_on_offer(market, lot, "freight")
        if not lot.as_freight:
            raise Refusal(
                "That lot can only be bought: no freight goes to a red zone, and a broker finds only cargo.",
                field="freight",
            )
        if lot.taken:
            raise Refusal("Part of that lot has been bought, and freight is carried whole.", field="freight")


def lots_left(game: Game, market: Market | None) -> list[Lot]:
    return [lot for lot in game.rows(Lot, market=market) if lot.left] if market else []


def is_committed(market: Market, lots: Sequence[Lot]) -> bool:
    """Whether something is booked or bought, which fixes the destination."""
    return any(market.booked.values()) or any(lot.taken for lot in lots)
