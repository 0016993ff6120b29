from django.http import HttpRequest, HttpResponse

from campaigns.core.actions import find
from campaigns.core.game import Game
from campaigns.core.paging import page_of
from campaigns.doors.pages import campaign_page, render, render_tab
from campaigns.fleet import selectors as fleet
from campaigns.fleet.models import Character, Ship
from ports.models import Lead
from ports.rules import PortRules
from ports.selectors import business, loads, screen, weeks

LEADS_ON_SCREEN = 3


@campaign_page
def port(request: HttpRequest, game: Game, pk: int) -> HttpResponse:
    ship, house = find(game, Ship, pk), game.rules(PortRules)
    shown = screen.port_screen(game, ship)
    room = fleet.room(game, ship).tons
    return render_tab(
        request,
        game,
        ship,
        "ports/port.html",
        **vars(shown),
        house=house,
        newest_leads=shown.leads[:LEADS_ON_SCREEN],
        news=shown.week and weeks.news(game, ship, shown.week),
        no_trade=fleet.inside_the_roll(ship, loads.USE),
        has_room=room > 0,
        room=fleet.in_hold_units(game, room),
        wages=[(found, business.weekly_wage(game, found.rank)) for found in shown.candidates],
        prepared=game.query(Lead).filter(ship=None).count(),
    )


@campaign_page
def character(request: HttpRequest, game: Game, pk: int) -> HttpResponse:
    shown = find(game, Character, pk)
    hand, post = screen.hand(game, shown), fleet.post_of(game, shown)
    return render_tab(request, game, shown, "ports/character.html", hand=hand, post=post)


@campaign_page
def leads(request: HttpRequest, game: Game, found: bool = False) -> HttpResponse:
    some = game.query(Lead).filter(ship__isnull=not found)
    page = page_of(some, descending=found, cursor=request.GET.get("cursor"), limit=business.LEADS_SHOWN)
    return render(
        request, game, "ports/leads.html", found=found, page=page, leads=game.adopt(Lead, page.rows)
    )
