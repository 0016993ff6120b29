"""How jobs in hand end. Every way leads through `_ending`, so that the collateral is settled once."""

from collections.abc import Iterator, Sequence

from campaigns.core.log import NewEvent
from campaigns.core.turn import Turn
from campaigns.fleet.categories import FREIGHT
from hauling.complications import COMPLICATIONS
from hauling.models import COLLATERAL, Haul, Job
from hauling.selectors import carriage
from hauling.services import trouble


def deliver(turn: Turn, hauls: Sequence[Haul], *, as_of: int, pay: int | None = None) -> None:
    """Pay for jobs as if delivered on a day. A `pay` that the referee names overrules all else."""
    for haul in _ending(turn, hauls, Job.Status.DELIVERED, Job.Settled.RETURNED):
        job = carriage.described(turn, haul.job)
        paid, how = _pay_for(turn, haul, as_of) if pay is None else (pay, "at the pay that the referee ruled")
        event = turn.record("hauling.delivered", haul.ship, f"{haul.ship} delivered {job}, {how}.")
        turn.post(event, paid, FREIGHT, f"Hauled {job}", target=haul.ship)
        haul.job.paid = paid
        _return_collateral(turn, event, haul.job)


def _pay_for(turn: Turn, haul: Haul, day: int) -> tuple[int, str]:
    if haul.strikes != "delivery":
        return carriage.earnings(turn, haul, day)
    title = COMPLICATIONS[haul.complication].title
    trouble.strike(turn, haul, "delivery")
    return 0, f"unpaid: {title}"


def give_up(
    turn: Turn,
    hauls: Sequence[Haul],
    status: Job.Status,
    *,
    forfeit: bool = True,
    needs_referee: bool = False,
) -> None:
    for haul in _ending(turn, hauls, status, Job.Settled.FORFEITED if forfeit else Job.Settled.RETURNED):
        text = f"{haul.ship} {status.value} {carriage.described(turn, haul.job)}"
        if haul.job.settled == Job.Settled.FORFEITED and haul.job.collateral:
            text += f", and forfeits the collateral of {turn.money(haul.job.collateral)}"
        event = turn.record(f"hauling.{status.value}", haul.ship, f"{text}.", needs_referee=needs_referee)
        _return_collateral(turn, event, haul.job)


def _ending(turn: Turn, hauls: Sequence[Haul], status: Job.Status, settled: Job.Settled) -> Iterator[Haul]:
    """Close each job and hand it out to be recorded; then empty the holds of them all at once."""
    voided = carriage.with_deposit_voided(turn, hauls)
    for haul in hauls:
        fate = Job.Settled.VOIDED if haul in voided else settled
        turn.change(haul.job, status=status, closed_day=turn.day, paid=0, settled=fate)
        yield haul
    turn.remove(*hauls)
    turn.remove(*(haul.cargo for haul in hauls))


def _return_collateral(turn: Turn, event: NewEvent, job: Job) -> None:
    if job.settled == Job.Settled.RETURNED:
        turn.post(event, job.collateral, COLLATERAL, f"Collateral returned: {job}", target=job.ship)
