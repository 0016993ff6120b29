from typing import Any

from django.http import HttpRequest, HttpResponse

from campaigns.core import events
from campaigns.core.actions import find
from campaigns.core.game import Game
from campaigns.doors.hooks import WAYS_TO_BORROW, in_order
from campaigns.doors.pages import campaign_page, render_tab
from campaigns.fleet import selectors as fleet
from campaigns.fleet.models import Ship
from hauling import panels
from hauling.rules import CLASSES_WITH_A_BOARD, HaulingRules
from hauling.selectors import carriage, guidance, load_board, shipping

LATEST_EVENTS = 4


@campaign_page
def board(request: HttpRequest, game: Game, pk: int) -> HttpResponse:
    ship = find(game, Ship, pk)
    hauls = carriage.hauls(game, ship)
    offers = [
        (
            offer.job,
            panels.offer_as_known(game, offer),
            in_order(WAYS_TO_BORROW.all(game, ship, guidance.to_borrow(game, offer)))
            if offer.cash_short
            else [],
        )
        for offer in load_board.board(game, ship)
    ]
    latest = events.of_campaign(game).filter(ship=ship.pk).order_by("-pk")[:LATEST_EVENTS]
    told = events.stored_event_data(game, latest)
    return render_tab(
        request,
        game,
        ship,
        "hauling/board.html",
        in_hand=[
            (haul.job, known, carriage.complication_of(game, haul))
            for haul, known in zip(hauls, panels.hauls_as_known(game, hauls), strict=True)
        ],
        wait=guidance.wait(game, ship),
        ready_for=guidance.ready_for(game, ship),
        others_ready=guidance.others_ready(game, ship),
        offers=offers,
        no_hauling=load_board.why_no_hauling(ship),
        alerts=[event for event in told if event["needs_referee"]],
        latest=[event for event in told if not event["needs_referee"]],
        finished=[(job, carriage.described(game, job)) for job in carriage.finished(game, ship)],
        **_port(game, ship, idle=not hauls and all(known["too_big"] for _, known, _ in offers)),
    )


def _port(game: Game, ship: Ship, *, idle: bool) -> dict[str, Any]:
    if not ship.world or load_board.why_no_hauling(ship):
        return {}
    house, port = game.rules(HaulingRules), shipping.port_of(game, ship.world)
    again = load_board.next_search_day(game, ship)
    repeats = load_board.earlier_searches(game, ship) * house.repeat_friction
    no_search = load_board.why_no_search(game, ship)
    return {
        "port": port,
        "classes": CLASSES_WITH_A_BOARD,
        "no_search": no_search,
        "days_to_search": idle and again and again - game.day,
        "repeats": repeats,
        "jobs_dice": house.jobs_dice,
        "modifier": port.modifier - repeats,
        "room": fleet.in_hold_units(game, fleet.room(game, ship).tons),
        "elsewhere": guidance.nearest_boards(game, ship)
        if idle and no_search and port.starport_class
        else [],
    }
