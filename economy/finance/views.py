from itertools import groupby
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse

from campaigns.core.actions import find
from campaigns.core.game import Game
from campaigns.core.refusal import Refusal
from campaigns.doors.endpoints import filled_in, validated
from campaigns.doors.pages import campaign_page, render_tab
from campaigns.fleet import selectors as fleet
from campaigns.fleet.models import Character, Ship
from economy.finance import pictures, words
from economy.finance.models import BackPay, Rainmaker
from economy.finance.panels.pages import chart_context
from economy.finance.rules import month as rules
from economy.finance.rules.house import FinanceRules
from economy.finance.selectors import forecast as forecasts
from economy.finance.selectors import periods, ships
from economy.finance.serializers.books import ForecastQuery

HORIZONS = (6, 12, 24, 60, 120)


@campaign_page
def finance(request: HttpRequest, game: Game, pk: int) -> HttpResponse:
    ship = find(game, Ship, pk)
    in_service = ship.retired_day is None
    return render_tab(
        request,
        game,
        ship,
        "finance/finance.html",
        in_service=in_service,
        position=ships.position(game, ship),
        mortgage=ships.mortgage(game, ship),
        charter=ships.charter(game, ship),
        loans=ships.loans(game, ship),
        back_pay=ships.back_pay(game, ship),
        pays_wages=any(
            post.paid_by == ships.FINANCE
            and periods.payer(game, post, itemised=ship.itemised)
            and fleet.pay(game, post)
            for post in fleet.crew(game, ship)
        ),
        bills=forecasts.monthly_bills(game, ship) if ship.itemised else [],
        **(_this_month(game, ship) if in_service and not ship.itemised else {}),
        **(chart_context(game, ship) if in_service else {}),
    )


def _this_month(game: Game, ship: Ship) -> dict[str, Any]:
    house, month = game.rules(FinanceRules), game.calendar.month(game.day)
    trade, makers = periods.this_months_trade(game, ship, month, month.last)
    effects, making = ships.books(game, ship).after_effects, {post.character for post in makers}
    normal = trade and not trade.risky
    return {
        "trade": trade,
        "modifiers": rules.normal_modifiers(trade.bonus, rules.Rain(), effects, house)
        if trade and normal
        else [],
        "results": _results(game, ship, risky=trade.risky) if trade else [],
        "rainmakers": [
            (maker, rules.rainmaking_skill(maker.character.skills, house), maker.character in making)
            for maker in ships.arranged(game, Rainmaker, ship)
        ],
        "can_make_rain": forecasts.likeliest_rainmakers(game, ship),
    }


def _results(game: Game, ship: Ship, *, risky: bool) -> list[tuple[str, int]]:
    """The table in this ship's own credits."""
    house = game.rules(FinanceRules)
    result, totals = (rules.risky_result, range(1, 7)) if risky else (rules.normal_result, range(2, 13))
    runs = [(times, list(run)) for times, run in groupby(totals, lambda total: result(total, house))]
    roi = rules.base_roi(ship.price, house)
    return [(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]), times * roi) for times, run in runs]


@campaign_page
def forecast(request: HttpRequest, game: Game, pk: int) -> HttpResponse:
    ship = find(game, Ship, pk)
    asked = validated(ForecastQuery, filled_in(request.GET), {"game": game})
    try:
        context = _forecast(game, ship, asked)
    except Refusal as refusal:
        context = {"refusal": str(refusal)}
    return render_tab(
        request, game, ship, "finance/forecast.html", months=asked["months"], horizons=HORIZONS, **context
    )


def _forecast(game: Game, ship: Ship, asked: dict[str, Any]) -> dict[str, Any]:
    ahead, months = forecasts.forecast(game, ship, **asked), asked["months"]
    shown = (asked.get("table"), asked.get("rainmaker"), asked["rainmaking"])
    choices = []
    for choice in forecasts.alternatives(game, ship, months=months):
        query = {"rainmaker": choice.rainmaker.pk} if choice.rainmaker else {"rainmaking": "false"}
        choices.append(
            {
                "choice": choice,
                "query": urlencode({"months": months, "table": choice.table, **query}),
                "broke": words.chance(choice.close.broke),
                "shown": shown == (choice.table, choice.rainmaker, bool(choice.rainmaker)),
            }
        )
    return {
        "ahead": ahead,
        "last": ahead.months[-1],
        "broke": words.chance(ahead.months[-1].broke),
        "closes": [(close, words.chance(close.broke)) for close in ahead.months],
        "fan": pictures.fan_chart(game, ahead),
        "risk": pictures.risk_chart(game, ahead)
        if ahead.rolled and ahead.months[-1].broke >= 0.001
        else None,
        "choices": choices,
        "supposing": next((row["choice"] for row in choices if row["shown"]), None),
        "as_it_stands": shown == (None, None, True),
    }


@campaign_page
def loans(request: HttpRequest, game: Game, pk: int) -> HttpResponse:
    character = find(game, Character, pk)
    return render_tab(
        request,
        game,
        character,
        "finance/loans.html",
        in_service=character.retired_day is None,
        loans=ships.loans(game, character),
        back_pay=game.rows(BackPay, character=character),
    )
