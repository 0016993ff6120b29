"""A ship's jobs: their terms, their progress and their secrets."""

from collections.abc import Iterable, Sequence

from django.db.models import Q, QuerySet

from campaigns.core.compiled import Compiled, blank, blank_ids
from campaigns.core.game import Game
from campaigns.core.models import Entry, Mark
from campaigns.core.money import prorated
from campaigns.core.words import counted
from campaigns.fleet import selectors as fleet
from campaigns.fleet.models import Ship
from hauling import rules
from hauling.complications import COMPLICATIONS, MOMENTS
from hauling.models import COLLATERAL, Haul, Job
from hauling.rules import HaulingRules

# The kind of the secret event that tells the referee of a complication.
TROUBLE = "hauling.trouble"
TAKEN = "hauling.taken"
FINISHED_JOBS = 8


def described(game: Game, job: Job) -> str:
    """“40 tons of Grain for Dray”, safe for players to read."""
    return f"{fleet.in_hold_units(game, job.tons)} of {job}"


def remarks(job: Job) -> list[str]:
    return list(filter(None, [job.accessorial, f"smuggling ×{job.smuggling}" if job.smuggling else ""]))


def status(game: Game, job: Job) -> Job.Status:
    """An offer lapses with its board, or with the deletion of either of its worlds."""
    stands = game.day <= job.last_offered_day and job.origin_id and job.destination_id
    return Job.Status.LAPSED if job.status == Job.Status.OFFERED and not stands else Job.Status(job.status)


def jobs(game: Game, *, status: str | None = None, **wanted: object) -> QuerySet[Job]:
    """Every job, past ones included."""
    found = game.query(Job).filter(**wanted)
    stands = Q(last_offered_day__gte=game.day, origin__isnull=False, destination__isnull=False)
    if status == Job.Status.OFFERED:
        return found.filter(stands, status=status)
    if status == Job.Status.LAPSED:
        return found.filter(Q(status=status) | Q(~stands, status=Job.Status.OFFERED))
    return found.filter(status=status) if status else found


_FINISHED = Compiled(
    lambda: Job.objects.filter(ship=blank("ship"), number__isnull=False, closed_day__isnull=False).order_by(
        "-number"
    )[:FINISHED_JOBS]
)


def finished(game: Game, ship: Ship) -> list[Job]:
    """The last few that it took, which an index finds however long its history is."""
    return sorted(game.adopt(Job, _FINISHED.rows(ship=ship.pk)), key=lambda job: -(job.closed_day or 0))


def in_turn(several: Iterable[Haul]) -> list[Haul]:
    return sorted(several, key=lambda haul: (haul.ship.number, haul.job.number or 0))


def hauls(game: Game, ship: Ship) -> list[Haul]:
    return in_turn(game.rows(Haul, ship=ship))


def haul_of(game: Game, job: Job) -> Haul | None:
    return next((haul for haul in game.rows(Haul, ship=job.ship) if haul.job_id == job.pk), None)


def stage(game: Game, haul: Haul) -> str:
    if haul.held_day is not None:
        return "held"
    if haul.unloaded_day is not None:
        return "unloading"
    return "loading" if game.day < haul.loaded_day else "aboard"


def earnings(game: Game, haul: Haul, day: int) -> tuple[int, str]:
    """The pay for delivering on a day, and the reason for it: “1 day late, at 90% of the pay”."""
    late = day - haul.deadline(game.day)
    percent = rules.percent_earned(late, game.rules(HaulingRules))
    reason = timeliness(late) + (f", at {percent}% of the pay" if percent != 100 else "")
    return prorated(haul.job.pay, percent, 100), reason


def timeliness(days_late: int) -> str:
    return (
        f"{counted(abs(days_late), 'day')} {'late' if days_late > 0 else 'early'}" if days_late else "on time"
    )


def complication_of(game: Game, haul: Haul) -> str:
    """The one that is yet to strike, and when it will. It is a secret unless `is_revealed`."""
    if not haul.complication:
        return ""
    title = COMPLICATIONS[haul.complication].title
    if haul.holiday is not None:
        return f"{title}, on {game.date(haul.holiday)}"
    return f"{title}, {MOMENTS[haul.strikes]}"


def is_revealed(game: Game, haul: Haul) -> bool:
    """Whether the players know of the complication that awaits a job."""
    if haul.revealed or not haul.complication:
        return haul.revealed
    return Mark.objects.filter(
        kind=Mark.Kind.REVEALED,
        event__kind=TROUBLE,
        event__action__campaign_id=game.campaign_id,
        event__action__number=haul.told_in or 0,
    ).exists()


_VOIDED_DEPOSITS = Compiled(
    lambda: Entry.objects.filter(
        voids__action__campaign_id=blank("campaign"),
        voids__action__number__in=blank_ids("actions"),
        voids__category=COLLATERAL,
        voids__event__kind=TAKEN,
    ).values_list("voids__action__number")
)


def with_deposit_voided(game: Game, several: Sequence[Haul]) -> list[Haul]:
    """Those whose collateral the referee has already given back in the ledger."""
    taken_in = [haul.cargo.loaded_in for haul in several]
    voided = _VOIDED_DEPOSITS.tuples(campaign=game.campaign_id, actions=taken_in) if several else []
    return [haul for haul in several if (haul.cargo.loaded_in,) in voided]
