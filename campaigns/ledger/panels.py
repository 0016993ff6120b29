from collections.abc import Iterator

from campaigns.core.game import Game
from campaigns.core.hooks import Upcoming
from campaigns.core.models import Subject
from campaigns.doors.hooks import Link
from campaigns.ledger.schedule import next_payment, of_subject


def tabs(game: Game, subject: Subject) -> list[Link]:
    page = subject.get_absolute_url()
    return [Link("Ledger", page, order=0), Link("Statement", f"{page}statement/", order=5)]


def upcoming(game: Game, subject: Subject) -> Iterator[Upcoming]:
    for recurring, sign in of_subject(game, subject):
        period, amount = next_payment(game, recurring)
        if amount:
            yield Upcoming(period.last, subject, recurring.memo, sign * amount, secret=recurring.secret)
