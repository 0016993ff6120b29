"""What the referee can do to a job by hand."""

from campaigns.core.actions import action
from campaigns.core.refusal import Refusal
from campaigns.core.turn import Turn
from campaigns.core.words import counted, listed
from campaigns.worlds.models import World
from hauling.complications import COMPLICATIONS
from hauling.models import Haul, Job
from hauling.rules import HaulingRules
from hauling.selectors import carriage
from hauling.serializers.jobs import JobSerializer
from hauling.serializers.orders import (
    ComplicationOrder,
    DelayOrder,
    DeliveryOrder,
    LossOrder,
    RedirectOrder,
    SmugglingOrder,
    TermsOrder,
)
from hauling.services import carrying, docking, endings, trouble
from hauling.services.offers import check_sums, require_on_offer


def _in_hand(turn: Turn, job: Job) -> Haul:
    haul = carriage.haul_of(turn, job)
    if haul is None:
        raise Refusal(f"That job is not in hand: it is {carriage.status(turn, job).label.lower()}.")
    return haul


def _to_end(turn: Turn, job: Job) -> Haul:
    haul = _in_hand(turn, job)
    trouble.dismiss_hold(turn, haul)
    return haul


def _still_open(turn: Turn, job: Job) -> Haul | None:
    """The job's haul, or None if it is on offer."""
    if job.closed_day is not None:
        raise Refusal(f"That job was {job.status} on {turn.date(job.closed_day)}, and its terms are settled.")
    haul = carriage.haul_of(turn, job)
    if haul is None:
        require_on_offer(turn, job)
    return haul


def _announce(turn: Turn, job: Job, news: str) -> None:
    turn.record("hauling.ruling", job.ship, f"The job of {carriage.described(turn, job)} {news}")


def _end_hold(turn: Turn, haul: Haul) -> None:
    trouble.dismiss_hold(turn, haul)
    turn.change(haul, due_day=haul.deadline(turn.day), held_day=None)


@action("Change the terms", TermsOrder, on=Job, edits=True, returns=JobSerializer)
def change_terms(
    turn: Turn, job: Job, *, pay: int | None = None, days: int | None = None, collateral: int | None = None
) -> Job:
    haul, changes = _still_open(turn, job), []
    if pay is not None and pay != job.pay:
        job.set_pay(pay)
        changes.append(f"pays {turn.money(pay)}")
    if days is not None and days != job.days:
        if haul:
            haul.due_day += days - job.days
        job.days = days
        changes.append(
            f"is due on {turn.date(haul.deadline(turn.day))}" if haul else f"allows {counted(days, 'day')}"
        )
    if collateral is not None and collateral != job.collateral:
        if haul:
            raise Refusal("The collateral has been put up, and can no longer change.", field="collateral")
        job.collateral = collateral
        changes.append(f"needs {turn.money(collateral)} of collateral")
    if haul:
        carrying.label(turn, haul.cargo, job)
    if changes:
        _announce(turn, job, f"now {listed(changes)}.")
    return job


@action("Make it a smuggling run", SmugglingOrder, on=Job, returns=JobSerializer)
def smuggle(turn: Turn, job: Job, *, smuggling: int | None) -> Job:
    """The pay is multiplied, and the players see that it is."""
    haul = _still_open(turn, job)
    check_sums(turn, turn.change(job, smuggling=smuggling))
    if haul:
        carrying.label(turn, haul.cargo, job)
    _announce(turn, job, f"is {'a smuggling' if smuggling else 'an honest'} run, for {turn.money(job.pay)}.")
    return job


@action("Deliver the job", DeliveryOrder, on=Job, returns=JobSerializer)
def deliver(turn: Turn, job: Job, *, pay: int | None = None) -> Job:
    """It is handed over now, wherever the ship is, and the collateral comes back."""
    haul = _to_end(turn, job)
    # A hold stops the job's clock on landing, with the unloading still to come.
    unloading = 0 if haul.held_day is None else turn.rules(HaulingRules).unload_days
    endings.deliver(turn, [haul], as_of=turn.day + unloading, pay=pay)
    return job


@action("Release the job", on=Job, returns=JobSerializer)
def release(turn: Turn, job: Job) -> Job:
    """A held job goes on as usual. The days that it was held are added to its deadline."""
    haul = _in_hand(turn, job)
    if haul.held_day is None:
        raise Refusal("That job is not held.")
    _end_hold(turn, haul)
    _announce(turn, job, f"is released, and due on {turn.date(haul.due_day)}.")
    carrying.begin_unloading(turn, haul)
    return job


@action("Delay the job", DelayOrder, on=Job, returns=JobSerializer)
def delay(turn: Turn, job: Job, *, days: int, excused: bool = False) -> Job:
    """Loading takes this much longer, or else unloading does. A held job is released."""
    haul = _in_hand(turn, job)
    _end_hold(turn, haul)
    carrying.begin_unloading(turn, haul)
    news = f"is delayed by {counted(days, 'day')}. {trouble.postpone(turn, haul, days)}"
    if excused:
        haul.due_day += days
        news += f" It is now due on {turn.date(haul.deadline(turn.day))}."
    _announce(turn, job, news)
    return job


@action("Redirect the job", RedirectOrder, on=Job, returns=JobSerializer)
def redirect(turn: Turn, job: Job, *, to: World, days: int | None = None) -> Job:
    """The cargo is bound for another world, for the same pay. A held job is released."""
    haul = _in_hand(turn, job)
    if to == job.destination:
        raise Refusal(f"That job is already bound for {to}.", field="to")
    _end_hold(turn, haul)
    moved = 0 if days is None else turn.day + days - haul.due_day
    turn.change(haul, due_day=haul.due_day + moved, unloaded_day=None, owes_destination=True)
    if haul.holiday is not None:
        haul.holiday += moved
    _announce(turn, job, f"must now go to {to.public_name}, by {turn.date(haul.due_day)}.")
    turn.change(job, destination=to, days=max(1, job.days + moved), lane_hours=None, hex_days=None)
    carrying.label(turn, haul.cargo, job)
    docking.refund(turn, job.ship)
    carrying.begin_unloading(turn, haul)
    return job


@action("Lose the cargo", LossOrder, on=Job, returns=JobSerializer)
def lose(turn: Turn, job: Job, *, return_collateral: bool = False) -> Job:
    """Stolen, seized or spoiled: there is no pay, and the collateral is lost with it."""
    endings.give_up(turn, [_to_end(turn, job)], Job.Status.LOST, forfeit=not return_collateral)
    return job


@action("Abandon the job", on=Job, returns=JobSerializer)
def abandon(turn: Turn, job: Job) -> Job:
    """The cargo leaves the hold, and the collateral is forfeited."""
    endings.give_up(turn, [_to_end(turn, job)], Job.Status.ABANDONED)
    return job


@action("Reveal the complication", on=Job, returns=JobSerializer)
def reveal(turn: Turn, job: Job) -> Job:
    """The players learn of it ahead of time."""
    haul = _in_hand(turn, job)
    if not haul.complication or carriage.is_revealed(turn, haul):
        raise Refusal("That job has no secret complication.")
    haul.revealed = True
    turn.record("hauling.revealed", job.ship, trouble.warning(turn, haul))
    return job


@action("Choose the complication", ComplicationOrder, on=Job, returns=JobSerializer)
def complicate(turn: Turn, job: Job, *, complication: str | None) -> Job:
    """It replaces any that is waiting, and is a secret until it strikes or you reveal it."""
    haul = _in_hand(turn, job)
    landed = carriage.stage(turn, haul) in ("unloading", "held") and haul.at_destination
    if complication and landed and COMPLICATIONS[complication].moment != "delivery":
        raise Refusal(
            "The job has landed, so the moment for that is past: rule on it instead.", field="complication"
        )
    if carriage.is_revealed(turn, haul):
        _announce(turn, job, f"no longer faces this: {carriage.complication_of(turn, haul)}.")
    trouble.lay(turn, haul, complication)
    return job
