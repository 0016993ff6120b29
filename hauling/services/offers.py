"""Putting jobs on the board, by the dice or by hand, and taking them off."""

from decimal import Decimal
from typing import Any

from campaigns.core.actions import action
from campaigns.core.refusal import Refusal
from campaigns.core.turn import Turn
from campaigns.fleet.models import Ship
from campaigns.worlds.models import World
from hauling import rules
from hauling.models import Job
from hauling.rules import MOST_PAY, HaulingRules
from hauling.selectors import carriage, load_board, reach, shipping
from hauling.selectors.reach import Way
from hauling.serializers.jobs import JobSerializer
from hauling.serializers.orders import NewJobOrder


def roll_collateral(turn: Turn, ship: Ship, job: Job, label: str, path: str) -> int:
    roll = turn.roll("hauling.collateral", ship, turn.rules(HaulingRules).collateral_dice, label, path=path)
    roll.outcome = f"{roll.total}% of {turn.money(job.tons * job.value)}"
    return rules.collateral(job.tons, job.value, roll.total)


def set_route(turn: Turn, job: Job, to: str, way: Way, days: int | None = None) -> None:
    if days is None:
        trip = way.days(turn)
        if trip is None:
            raise Refusal(f"{to} is beyond a job's usual reach: give the days allowed.", field="days")
        days = rules.job_days(trip, turn.rules(HaulingRules))
    turn.change(job, lane_hours=way.lane_hours, hex_days=way.hex_days, days=days)


def pay_at(turn: Turn, job: Job, rate: int) -> Decimal:
    house = turn.rules(HaulingRules)
    return rules.honest_pay(job.tons, rate, job.days, special=bool(job.accessorial), rules=house)


def check_sums(turn: Turn, job: Job) -> None:
    if max(job.pay, job.collateral) > MOST_PAY:
        raise Refusal(f"A job's pay and its collateral can each be at most {turn.money(MOST_PAY)}.")


def put_on_board(turn: Turn, ship: Ship, jobs: list[Job]) -> list[Job]:
    """Put new jobs on the board where the ship is."""
    last_day = turn.day + turn.rules(HaulingRules).board_days - 1
    for job in jobs:
        check_sums(turn, turn.change(job, ship=ship, origin=ship.world, last_offered_day=last_day))
    return turn.add_all(jobs)


@action("Write a job", NewJobOrder, returns=JobSerializer)
def write_job(
    turn: Turn,
    *,
    ship: Ship,
    destination: World,
    days: int | None = None,
    pay: int | None = None,
    **terms: Any,
) -> Job:
    """It goes on the ship's board, at the world where the ship is."""
    if reason := load_board.why_no_hauling(ship):
        raise Refusal(reason)
    assert ship.world
    if destination == ship.world:
        raise Refusal(f"{ship} is already at {destination}.", field="destination")
    job = Job(destination=destination, **terms)
    set_route(turn, job, destination.name, reach.way_to(turn, ship, ship.world, destination), days)
    if pay is None:
        job.honest_pay = pay_at(turn, job, terms["rate"])
    else:
        job.set_pay(pay)
    if "value" not in terms:
        listed = shipping.goods_at(turn, shipping.port_of(turn, ship.world))
        job.value = next(
            (goods.value for goods in listed if goods.name.casefold() == job.goods.casefold()), 0
        )
    if "collateral" not in terms:
        path = f"offer{carriage.jobs(turn, ship=ship).count() + 1}"
        job.collateral = job.value and roll_collateral(turn, ship, job, "Collateral", path)
    put_on_board(turn, ship, [job])
    turn.record("hauling.offer", ship, f"{ship} was offered a job: {carriage.described(turn, job)}.")
    return job


def require_on_offer(turn: Turn, job: Job) -> None:
    if job.status not in (Job.Status.OFFERED, Job.Status.LAPSED):
        raise Refusal(f"That job has already been taken, and is {job.get_status_display().lower()}.")
    if carriage.status(turn, job) == Job.Status.LAPSED:
        raise Refusal("That job is no longer on the board: search it again.")


@action("Withdraw the job", on=Job)
def withdraw_job(turn: Turn, job: Job) -> None:
    """It comes off the board."""
    require_on_offer(turn, job)
    job.status = Job.Status.LAPSED
    turn.summary = f"Took {job} off the board"
