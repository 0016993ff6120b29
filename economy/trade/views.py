from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from rest_framework.exceptions import ValidationError

from campaigns.core.actions import find
from campaigns.core.game import Game
from campaigns.core.refusal import Refusal
from campaigns.doors.action_form import action_url, fresh_key
from campaigns.doors.endpoints import validated
from campaigns.doors.formdata import read_form
from campaigns.doors.pages import campaign_page, render, render_tab
from campaigns.doors.problems import sentences
from campaigns.fleet import selectors as fleet
from campaigns.fleet import travel
from campaigns.fleet.hooks import DEPARTURE_BLOCKS, Trip
from campaigns.fleet.models import Ship
from economy.trade.models import Lot
from economy.trade.rules.house import TradeRules
from economy.trade.selectors import cargo, screen, trips
from economy.trade.selectors import market as markets
from economy.trade.serializers.orders import BookOrder

MOST_DESTINATIONS = 12


@campaign_page
def market(request: HttpRequest, game: Game, pk: int) -> HttpResponse:
    ship = find(game, Ship, pk)
    found = markets.current(game, ship)
    if found and markets.is_committed(found, game.rows(Lot, market=found)):
        in_range, worlds = [], [found.destination]
    else:
        in_range = travel.in_range(game, ship)
        worlds = screen.outlets(game, ship, in_range)
    shown = screen.screen_for(game, ship, worlds)
    stage = _loading(game, ship, shown.week, shown.room) if shown.week else _choosing(game, ship, in_range)
    # What was just bought is listed with the load: at the top, it would move the page under the pointer.
    bought = [holding.ware.cargo for holding in shown.holdings if shown.week and holding.ware.just_bought]
    return render_tab(
        request,
        game,
        ship,
        "trade/market.html",
        holdings=[holding for holding in shown.holdings if holding.ware.cargo not in bought],
        bought=bought,
        bookings=shown.bookings,
        offers=sum(bool(holding.sale) for holding in shown.holdings),
        unasked=any(holding.here and not holding.sale for holding in shown.holdings),
        **stage,
    )


def _choosing(game: Game, ship: Ship, in_range: Sequence[Trip]) -> dict[str, Any]:
    try:
        outlooks = trips.outlooks(game, ship, in_range)
    except Refusal as refusal:
        return {"closed": str(refusal)}
    return {
        "destinations": outlooks[:MOST_DESTINATIONS],
        "more": len(outlooks[MOST_DESTINATIONS:]),
        "has_wares": bool(cargo.wares(game, ship)),
        "consignments": trips.consignments(game, ship).values(),
        "room": fleet.room(game, ship),
    }


def _loading(game: Game, ship: Ship, week: screen.Week, room: fleet.Room) -> dict[str, Any]:
    destination = week.market.destination
    berths = {"high": room.staterooms, "middle": room.staterooms, "low": room.low_berths}
    passages = [
        {**passage, "most": max(0, min(passage["waiting"], berths[passage["name"]]))}
        for passage in week.passages
    ]
    sizes = week.freight_by_size(room.tons)
    fitting = sum(len(size["listings"]) for size in sizes)
    estimate = trips.estimate(game, ship)
    return {
        "week": week,
        "room": room,
        "passages": passages,
        "sizes": sizes,
        "too_large": len(week.freight) - fitting,
        "can_book": bool(fitting or any(passage["most"] for passage in passages)),
        "arrives": game.date(game.day + estimate.trip.days) if estimate.trip.days else "",
        "consignments": [
            load for load in trips.consignments(game, ship).values() if load.world != destination
        ],
        "estimate": estimate,
        "blocks": DEPARTURE_BLOCKS.all(game, ship),
        "part_lots": game.rules(TradeRules).part_lots,
        "book_url": action_url(game, "trade.book", ship, {}),
        "key": fresh_key(),
    }


@campaign_page
def destinations(request: HttpRequest, game: Game, pk: int) -> HttpResponse:
    """The worlds in range, fetched only if the referee thinks of changing the destination."""
    ship = find(game, Ship, pk)
    context = _choosing(game, ship, travel.in_range(game, ship))
    found = markets.current(game, ship)
    return render(request, game, "trade/destinations.html", subject=ship, market=found, **context)


@campaign_page
def estimate(request: HttpRequest, game: Game, pk: int) -> HttpResponse:
    """The trip's figures, drawn again as passengers and lots are picked."""
    ship, context = find(game, Ship, pk), {"game": game}
    try:
        picked = validated(BookOrder, read_form(BookOrder(context=context), request.GET), context)
        figures = trips.estimate(game, ship, **picked)
        return render(request, game, "trade/estimate.html", estimate=figures, unbooked=any(picked.values()))
    except ValidationError as error:
        problem = " ".join(sentences(error.detail))
    except Refusal as refusal:
        problem = str(refusal)
    return render(request, game, "trade/estimate.html", problem=problem)
