"""When recurring entries fall due, and what they will come to."""

from collections.abc import Iterator

from campaigns.core.calendars import Period
from campaigns.core.game import Game
from campaigns.core.models import Subject
from campaigns.core.money import prorated
from campaigns.ledger.models import Recurring


def next_payment(
    game: Game, recurring: Recurring, day: int | None = None, ends: int | None = None
) -> tuple[Period, int]:
    """The next period that it covers to close, from today or a later day, and what it will then come to."""
    period = game.calendar.period(recurring.every, max(game.day if day is None else day, recurring.first_day))  # type: ignore[arg-type]
    covered = period.overlap(recurring.first_day, last_day_of(recurring, ends))
    if covered is None:
        return period, 0
    return period, prorated(
        recurring.amount, period.days if recurring.whole_periods else covered.days, period.days
    )


def of_subject(game: Game, subject: Subject) -> list[tuple[Recurring, int]]:
    """A subject's recurring entries, each with its sign: 1 if it is paid, -1 if it pays."""
    return [
        (recurring, 1 if recurring.to_account_id == subject.pk else -1)
        for recurring in game.rows(Recurring)
        if subject.pk in (recurring.from_account_id, recurring.to_account_id)
    ]


def flows(
    game: Game, subject: Subject, until: int, *, ends: int | None = None
) -> Iterator[tuple[int, int, bool]]:
    """The day, signed amount and secrecy of all that recurring entries will post up to a day.

    `ends` supposes that the subject is charged for no day after that.
    """
    for recurring, sign in of_subject(game, subject):
        period, amount = next_payment(game, recurring, None, ends)
        while period.last <= until:
            if amount:
                yield period.last, sign * amount, recurring.secret
            period, amount = next_payment(game, recurring, period.last + 1, ends)


def last_day_of(recurring: Recurring, supposed: int | None = None) -> int | None:
    """Retiring either side ends it too."""
    sides = filter(None, (recurring.from_account, recurring.to_account))
    ends = [
        recurring.last_day,
        supposed,
        *(side.retired_day - 1 for side in sides if side.retired_day is not None),
    ]
    return min((day for day in ends if day is not None), default=None)
