"""A ship's load board: whether it can search, and what is on offer."""

from dataclasses import dataclass

from campaigns.core.compiled import Compiled, blank
from campaigns.core.game import Game
from campaigns.fleet import selectors as fleet
from campaigns.fleet.models import Ship
from hauling import rules
from hauling.models import Board, Job
from hauling.rules import HaulingRules
from hauling.selectors.reach import Way
from hauling.selectors.shipping import port_of


@dataclass(frozen=True)
class Offer:
    """A job on the board, weighed up for its ship."""

    job: Job
    tons_over: int
    # Below zero if it would be early; None if the way there is not known.
    days_late: int | None
    cash_short: int


def why_no_hauling(ship: Ship) -> str | None:
    """Why the ship can neither search for a job nor take one."""
    if ship.retired_day is not None:
        return f"{ship} is retired."
    if reason := fleet.inside_the_roll(ship, "use the load board"):
        return reason
    return None if ship.world else f"{ship} is not in port: a load board is found at a world."


def why_no_search(game: Game, ship: Ship) -> str | None:
    if not ship.world or why_no_hauling(ship):
        return why_no_hauling(ship)
    port, where = port_of(game, ship.world), ship.world
    if port.starport_class is None:
        return f"{where} has no starport class yet: give it one, under Shipping on its page."
    if not port.has_board:
        return f"{where} has no load board: to give it one, change its starport class."
    if again := next_search_day(game, ship):
        return f"{ship} has searched the board at {where}, and can search again on {game.date(again)}."
    return None


def next_search_day(game: Game, ship: Ship) -> int | None:
    """None unless the ship must wait to search where it is."""
    board = board_here(game, ship)
    again = board.searched_day + game.rules(HaulingRules).search_days if board else game.day
    return again if game.day < again else None


def board_here(game: Game, ship: Ship) -> Board | None:
    return next((board for board in game.rows(Board, ship=ship) if board.world_id == ship.world_id), None)


def earlier_searches(game: Game, ship: Ship) -> int:
    """Those that still add Friction where the ship is: a long enough absence clears them."""
    board = board_here(game, ship)
    if board is None or (ship.arrived_day or 0) - board.seen_day >= game.rules(HaulingRules).away_days:
        return 0
    return board.searches


_OFFERS = Compiled(
    lambda: Job.objects.filter(
        ship=blank("ship"),
        origin=blank("world"),
        status=Job.Status.OFFERED,
        last_offered_day__gte=blank("day"),
        destination__isnull=False,
    ).order_by("pk")
)


def board(game: Game, ship: Ship) -> list[Offer]:
    """The jobs on offer where the ship is."""
    if why_no_hauling(ship):
        return []
    here = _OFFERS.rows(ship=ship.pk, world=ship.world_id, day=game.day)
    return [weigh(game, job) for job in game.adopt(Job, here)]


def weigh(game: Game, job: Job) -> Offer:
    trip = Way(job.lane_hours, job.hex_days).days(game, job.ship)
    return Offer(
        job,
        max(0, job.tons - fleet.room(game, job.ship).tons),
        trip and rules.job_days(trip, game.rules(HaulingRules)) - job.days,
        max(0, job.collateral - game.cash(job.ship)) if job.collateral else 0,
    )


def offered(game: Game, ship: Ship, **paging: object) -> list[Job]:
    """The jobs on offer where the ship is."""
    return [offer.job for offer in board(game, ship)]
