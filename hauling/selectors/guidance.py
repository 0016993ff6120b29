"""What a hauling crew would do next, so that the load board can offer it at one click."""

from typing import NamedTuple

from campaigns.core.compiled import Compiled, blank
from campaigns.core.game import Game
from campaigns.core.refusal import Refusal
from campaigns.fleet import travel
from campaigns.fleet.models import Ship, Voyage
from campaigns.fleet.rules import lane_days
from campaigns.worlds import selectors as charts
from campaigns.worlds.models import World
from hauling.models import Haul
from hauling.selectors import carriage
from hauling.selectors.load_board import Offer
from hauling.selectors.shipping import Port, port_of

MOST_CHOICES = 4


class Wait(NamedTuple):
    days: int
    # "loading" or "unloading"
    stage: str


def wait(game: Game, ship: Ship) -> Wait | None:
    """Until the last of the dock work is done."""
    waits = [
        Wait((haul.unloaded_day or haul.loaded_day) - game.day, stage)
        for haul in carriage.hauls(game, ship)
        if (stage := carriage.stage(game, haul)) in ("loading", "unloading")
    ]
    return max(waits, default=None)


def ready_for(game: Game, ship: Ship) -> list[World]:
    """Where its jobs are bound, the most urgent first; nowhere while anything keeps it in port."""
    hauls = sorted(carriage.hauls(game, ship), key=lambda haul: haul.due_day)
    if not ship.world_id or any(haul.at_destination or game.day < haul.loaded_day for haul in hauls):
        return []
    return list(dict.fromkeys(haul.job.destination for haul in hauls if haul.job.destination))[:MOST_CHOICES]


def to_borrow(game: Game, offer: Offer) -> int:
    """What the cash lacks for the collateral, and for setting off with the job as well."""
    ship = offer.job.ship
    try:
        trip = travel.plan(game, ship, Voyage(world=offer.job.destination))
    except Refusal:
        # It is more than one trip away, and any of those in range may be the first.
        return offer.cash_short + max((quote.cost for quote in travel.quotes(game, ship)), default=0)
    return offer.cash_short + travel.Quote(trip, travel.costs(game, ship, trip)).cost


_LOADED_IN_PORT = Compiled(
    lambda: (
        Haul.objects.filter(
            campaign=blank("campaign"), ship__world__isnull=False, loaded_day__lte=blank("day")
        )
        .filter(unloaded_day=None, held_day=None)
        .exclude(ship=blank("ship"))
        .order_by("due_day", "pk")
        .values_list("ship")[: 2 * MOST_CHOICES]
    )
)


def others_ready(game: Game, ship: Ship) -> list[Ship]:
    """A few other ships that are free to leave with a job: advancing the one calendar would make them late."""
    found = _LOADED_IN_PORT.tuples(campaign=game.campaign_id, day=game.day, ship=ship.pk)
    ships = game.many(Ship, (pk for (pk,) in found)).values()
    return sorted((other for other in ships if ready_for(game, other)), key=lambda other: other.number)


def nearest_boards(game: Game, ship: Ship) -> list[tuple[World, int, Port]]:
    """Along the lanes, each with the days that the ship would take."""
    hours = charts.lane_hours(game, ship.world) if ship.world else {}
    nearest = sorted(hours, key=lambda pk: (hours[pk], pk))[: 2 * MOST_CHOICES]
    worlds = game.many(World, nearest)
    found = [(worlds[pk], lane_days(hours[pk], ship.hyperdrive), port_of(game, worlds[pk])) for pk in nearest]
    return [
        (world, days, port)
        for world, days, port in found
        if not world.hidden and (port.has_board or not port.starport_class)
    ][:MOST_CHOICES]
