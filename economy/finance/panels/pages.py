"""What finance adds to the shared pages."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from campaigns.core.game import Game
from campaigns.core.models import Subject
from campaigns.core.money import MINUS
from campaigns.core.refusal import Refusal
from campaigns.core.words import counted, listed
from campaigns.doors.action_form import action_url
from campaigns.doors.charts import Band, Line
from campaigns.doors.filters import figure
from campaigns.doors.hooks import Fact, Link, Panel
from campaigns.fleet.models import Character, Ship
from economy.finance import pictures
from economy.finance.models import BackPay, Table
from economy.finance.selectors import chart, forecast, periods, ships


def tabs(game: Game, subject: Subject) -> list[Link]:
    page = subject.get_absolute_url()
    if not subject.is_ship:
        return [Link("Loans", f"{page}loans/", order=70)] if subject.retired_day is None else []
    ahead = [Link("Forecast", f"{page}forecast/", order=21)] if subject.retired_day is None else []
    return [Link("Finance", f"{page}finance/", order=20), *ahead]


def facts(game: Game, subject: Subject) -> Iterator[Fact]:
    if isinstance(subject, Ship):
        yield from _ship_facts(game, subject)
    for loan in ships.loans(game, subject):
        if loan.overdue:
            yield Fact(f"Overdue to {loan.lender}", game.money(loan.owed), warning=True)


def _ship_facts(game: Game, ship: Ship) -> Iterator[Fact]:
    books = ships.books(game, ship)
    if books.sale_day is not None:
        yield Fact("For sale, until" if ship.retired_day is None else "Sold", game.date(books.sale_day))
    if ship.retired_day is not None:
        return
    if charter := ships.charter(game, ship):
        yield Fact("Laid up until" if charter.laid_up else "Chartered until", game.date(charter.last_day))
    if not ship.itemised:
        yield from _trade_facts(game, ship)
    if (mortgage := ships.mortgage(game, ship)) and mortgage.withheld:
        yield Fact("Mortgage payments", "withheld", warning=True)
    if (debt := ships.debt_of(game, ship)) and debt.missed:
        missed = f"{game.money(debt.arrears)}, {counted(debt.missed, 'payment')}"
        yield Fact("Mortgage arrears", missed, warning=True)
    if owing := ships.back_pay(game, ship):
        yield Fact("Wages owed", game.money(sum(owed.amount for owed in owing)), warning=True)


def _trade_facts(game: Game, ship: Ship) -> Iterator[Fact]:
    books, month = ships.books(game, ship), game.calendar.month(game.day)
    table, next_table = books.table_on(game.day), books.table_on(month.last + 1)
    if table != next_table:
        yield Fact("Trade", f"{table}, then {next_table} from {game.date(month.last + 1)}")
    elif table == Table.RISKY:
        yield Fact("Trade", "risky")
    if makers := periods.this_months_rainmakers(game, ship, month, month.last):
        yield Fact("Rainmaking", listed(post.character.name for post in makers))


def buttons(game: Game, subject: Subject) -> list[Panel]:
    """The month's choices, on the card beside the button that ends the month."""
    if not isinstance(subject, Ship) or subject.retired_day is not None:
        return []
    context = {
        "next_table": ships.books(game, subject).table_on(game.calendar.month(game.day).last + 1),
        "charter": ships.charter(game, subject),
        "mortgage": ships.mortgage(game, subject),
        # Only a card asks, so the head of a page does not load the crew.
        "can_make_rain": partial(forecast.likeliest_rainmakers, game, subject),
    }
    return [Panel("finance/parts.html#card", context, order=20)]


def chart_context(game: Game, ship: Ship) -> dict[str, Any]:
    """For the `years` macro, in plain values."""
    years, age = chart.years(game, ship), int(ship.age_on(game.day, game.calendar))
    rows = [(f"{year.age} (now)" if year.age == age else year.age, *map(_brief, year[1:])) for year in years]
    return {"chart": pictures.finance_chart(years), "rows": rows}


def _brief(amount: int) -> str:
    """Short enough that three fit across a phone."""
    return figure(amount) if abs(amount) < 10**6 else f"{amount / 10**6:,.2f}M".replace("-", MINUS)


def player_panels(game: Game, subject: Subject) -> Iterator[Panel]:
    if isinstance(subject, Ship) and subject.retired_day is None:
        position = ships.position(game, subject)
        figures = ("value", "balance", "equity", "payment", "payments_made", "payments_left")
        shown = {name: getattr(position, name) for name in figures}
        yield Panel(
            "finance/player.html#worth", {"position": shown, **chart_context(game, subject)}, order=20
        )
    debts = [
        {"text": f"Owed to {loan.lender}, due {game.date(loan.due_day)}", "amount": -loan.owed}
        for loan in ships.loans(game, subject)
    ]
    if isinstance(subject, Character):
        owing = game.rows(BackPay, character=subject)
        debts += [{"text": f"Back pay from {owed.ship}", "amount": owed.amount} for owed in owing]
    if debts:
        yield Panel("finance/player.html#debts", {"debts": debts}, order=21)


def cash_outlook(game: Game, subject: Subject) -> list[Line | Band]:
    if not isinstance(subject, Ship):
        return []
    try:
        lines, bands = pictures.fan(game, forecast.forecast(game, subject))
    except Refusal:
        return []
    return [*lines, *bands]


def ways_to_borrow(game: Game, subject: Subject, amount: int) -> list[Link]:
    return [
        Link(
            "Take a private loan",
            action_url(game, "finance.borrow", None, {"account": subject, "amount": amount}),
        )
    ]
