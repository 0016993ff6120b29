"""A job's life: taken, loaded, carried, landed and delivered."""

from collections.abc import Iterator

from django.db.models import Max

from campaigns.core.actions import action
from campaigns.core.game import Game
from campaigns.core.refusal import Refusal, Shortfall
from campaigns.core.turn import Turn
from campaigns.doors.hooks import WAYS_TO_BORROW
from campaigns.fleet.hooks import Retirement, Trip
from campaigns.fleet.models import Bookkeeping, Cargo, Passenger, Ship
from campaigns.fleet.stowage import stow
from hauling.models import COLLATERAL, HAULING, Haul, Job
from hauling.rules import HaulingRules
from hauling.selectors import carriage, load_board
from hauling.serializers.jobs import JobSerializer
from hauling.services import docking, endings, trouble
from hauling.services.offers import require_on_offer


@action("Take the job", on=Job, returns=JobSerializer)
def accept(turn: Turn, job: Job) -> Job:
    """The ship puts up the collateral, and loading begins."""
    ship = job.ship
    _require_takeable(turn, job)
    cargo = Cargo(ship=ship, name=job.goods, tons=job.tons, loaded_by=HAULING, self_delivering=True)
    stow(turn, label(turn, cargo, job))
    _afford_collateral(turn, job)
    loaded_day, due_day = turn.day + turn.rules(HaulingRules).load_days, turn.day + job.days
    haul = turn.add(Haul(ship=ship, job=job, cargo=cargo, loaded_day=loaded_day, due_day=due_day))
    taken = carriage.jobs(turn, ship=ship).aggregate(taken=Max("number", default=0))["taken"]
    turn.change(job, status=Job.Status.IN_HAND, number=taken + 1)
    text = f"{ship} took on {carriage.described(turn, job)}, to earn {turn.money(job.pay)} by {turn.date(due_day)}."
    event = turn.record(carriage.TAKEN, ship, text)
    turn.post(event, job.collateral, COLLATERAL, f"Collateral put up: {job}", source=ship)
    docking.refund(turn, ship)
    trouble.roll_for_trouble(turn, haul)
    return job


def label(turn: Turn, cargo: Cargo, job: Job) -> Cargo:
    """Make the hold show the job's terms as they now stand."""
    notes = ", ".join(carriage.remarks(job))
    return turn.change(cargo, destination=job.destination, pay=job.pay, notes=notes)


def _require_takeable(turn: Turn, job: Job) -> None:
    ship = job.ship
    require_on_offer(turn, job)
    if reason := load_board.why_no_hauling(ship):
        raise Refusal(reason)
    if job.origin_id != ship.world_id:
        raise Refusal(f"That job waits at {job.origin}, and {ship} is at {ship.world}.")
    outlasts_month = turn.day + job.days > turn.calendar.month(turn.day).last
    if ship.next_bookkeeping == Bookkeeping.MONTHLY_ROLL and outlasts_month:
        raise Refusal(
            f"{ship} changes to one roll a month before this job is due, and that roll covers its hauling. "
            "To take the job, edit the ship and keep its bookkeeping itemised."
        )


def _afford_collateral(turn: Turn, job: Job) -> None:
    try:
        turn.afford(job.ship, job.collateral, "the collateral")
    except Shortfall as shortfall:
        if WAYS_TO_BORROW.all(turn, job.ship, load_board.weigh(turn, job).cash_short):
            raise Shortfall(
                f"{shortfall} A private loan would cover it, and the load board offers one."
            ) from shortfall
        raise


def departure_blocks(game: Game, ship: Ship) -> Iterator[str]:
    for haul in carriage.hauls(game, ship):
        stage, job = carriage.stage(game, haul), carriage.described(game, haul.job)
        if stage == "loading":
            yield f"{ship} is loading {job} until {game.date(haul.loaded_day)}."
        elif stage == "unloading":
            yield f"{ship} is unloading {job} until {game.date(haul.unloaded_day)}."
        elif stage == "held" and haul.at_destination:
            yield f"The job of {job} is held for the referee: rule on it at the load board."


def leave(turn: Turn, ship: Ship, trip: Trip | None) -> None:
    """If the referee lets a ship go early, what was being loaded is aboard, and what was being unloaded stays."""
    if board := load_board.board_here(turn, ship):
        turn.change(board, searches=load_board.earlier_searches(turn, ship), seen_day=turn.day)
    for haul in turn.rows(Haul, ship=ship):
        turn.change(haul, loaded_day=min(haul.loaded_day, turn.day), unloaded_day=None, owes_origin=False)


def arrive(turn: Turn, ship: Ship, by_voyage: bool) -> None:
    if hauls := carriage.hauls(turn, ship):
        docking.refund(turn, ship)
        for haul in hauls:
            begin_unloading(turn, haul)


def begin_unloading(turn: Turn, haul: Haul) -> None:
    """If the job is where it is bound for, and free to go."""
    if haul.at_destination and haul.held_day is None and haul.unloaded_day is None:
        days = turn.rules(HaulingRules).unload_days + haul.slower_days
        turn.change(haul, unloaded_day=turn.day + days, slower_days=0)
        trouble.strike(turn, haul, "landing")


def next_delivery(turn: Turn) -> int | None:
    return min((haul.unloaded_day for haul in turn.rows(Haul) if haul.unloaded_day is not None), default=None)


def deliver_unloaded(turn: Turn) -> None:
    unloaded = carriage.in_turn(
        haul for haul in turn.rows(Haul) if haul.unloaded_day is not None and haul.unloaded_day <= turn.day
    )
    endings.deliver(turn, unloaded, as_of=turn.day)


def guard_cargo(turn: Turn, thing: Cargo | Passenger) -> None:
    if thing.loaded_by == HAULING:
        raise Refusal(
            f"{thing} is a hauling job, with collateral at stake: deliver, redirect or lose it at the load board."
        )


def retire(turn: Turn, retirement: Retirement) -> None:
    """A sale can close while jobs are in hand, and then they are abandoned."""
    ship = retirement.subject
    if isinstance(ship, Ship):
        endings.give_up(turn, carriage.hauls(turn, ship), Job.Status.ABANDONED, needs_referee=True)
