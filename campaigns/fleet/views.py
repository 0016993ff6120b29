from collections import Counter
from decimal import Decimal
from typing import Any, get_args

from django.http import HttpRequest, HttpResponse

from campaigns.core.actions import find
from campaigns.core.game import Game
from campaigns.core.models import subject_model
from campaigns.core.paging import page_of
from campaigns.core.words import counted
from campaigns.doors.endpoints import validated
from campaigns.doors.hooks import FACTS
from campaigns.doors.pages import campaign_page, render, render_tab
from campaigns.fleet import designs, rules, selectors, travel
from campaigns.fleet.hooks import DEPARTURE_BLOCKS, WORKS_FOR_SHARES, Fuel
from campaigns.fleet.models import Bookkeeping, Cargo, Character, CrewPost, Hull, Passenger, Share, Ship
from campaigns.fleet.rules import FleetRules
from campaigns.fleet.serializers.filters import ByName
from campaigns.fleet.serializers.voyages import FuelOrder

LISTED = 20
NEAREST = 40


@campaign_page
def subjects(request: HttpRequest, game: Game, kind: str) -> HttpResponse:
    model, retired = subject_model(kind), "retired" in request.GET
    search = validated(ByName, request.GET.dict()).get("search", "")
    wanted = selectors.named(game, model, search).filter(retired_day__isnull=not retired)
    page = page_of(wanted, cursor=request.GET.get("cursor"), limit=LISTED)
    rows = [
        (subject, game.cash(subject), FACTS.all(game, subject)) for subject in game.adopt(model, page.rows)
    ]
    any_retired = retired or game.query(model).exclude(retired_day=None).exists()
    return render(
        request,
        game,
        "fleet/subjects.html",
        kind=kind,
        page=page,
        rows=rows,
        search=search,
        retired=retired,
        any_retired=any_retired,
    )


@campaign_page
def design_list(request: HttpRequest, game: Game) -> HttpResponse:
    labels = selectors.particulars(game)
    del labels["crew_staterooms"]
    rows = [
        (design, _posts(design.posts), [_figure(design, name) for name in labels])
        for design in designs.offered(game)
    ]
    return render(request, game, "fleet/designs.html", labels=labels.values(), rows=rows)


@campaign_page
def depart(request: HttpRequest, game: Game, pk: int) -> HttpResponse:
    """The worlds in range, each a click away; as a dialog, or without script as a page."""
    ship = find(game, Ship, pk)
    fuel = validated(FuelOrder, request.GET.dict())["fuel"]
    quotes = travel.quotes(game, ship, fuel=fuel, limit=NEAREST)
    any_cost, by_jump = any(quote.cost for quote in quotes), game.rules(FleetRules).by_jump
    carried = selectors.carried(game, ship)
    return render(
        request,
        game,
        "fleet/departure.html#dialog" if "HX-Request" in request.headers else "fleet/depart.html",
        subject=ship,
        quotes=[(quote, _time(game, quote.trip.days)) for quote in quotes],
        most=NEAREST,
        awaited={thing.destination for thing in carried},
        any_cost=any_cost,
        by_jump=by_jump,
        fuel=fuel,
        # The choice is there only where it makes a difference, or has already been made.
        fuels=get_args(Fuel) if by_jump and (any_cost or fuel != "refined") else (),
        blocks=DEPARTURE_BLOCKS.all(game, ship),
    )


@campaign_page
def hold(request: HttpRequest, game: Game, pk: int) -> HttpResponse:
    ship, house = find(game, Ship, pk), game.rules(FleetRules)
    room, cargo = selectors.room(game, ship), game.rows(Cargo, ship=ship)
    berths = [counted(room.staterooms, house.cabin)]
    if ship.low_berths:
        berths.append(counted(room.low_berths, "low berth"))
    return render_tab(
        request,
        game,
        ship,
        "fleet/hold.html",
        house=house,
        hold=cargo,
        free_tons=room.tons,
        capacity=selectors.in_hold_units(game, ship.cargo_tons),
        offer_mail=0 < house.mail_tons <= room.tons and not selectors.carries_mail(game, ship),
        parties=game.rows(Passenger, ship=ship),
        free_berths=" and ".join(berths),
    )


@campaign_page
def crew(request: HttpRequest, game: Game, pk: int) -> HttpResponse:
    ship = find(game, Ship, pk)
    unheld = selectors.unheld(game, ship)
    return render_tab(
        request,
        game,
        ship,
        "fleet/crew.html",
        posts=[
            (post, rules.write_skills(post.character.skills, game.rules(FleetRules)), _pay(game, post))
            for post in selectors.crew(game, ship)
        ],
        shares=_with_percents(selectors.shares(game, ship)),
        unheld=rules.as_percent(unheld) if unheld else "",
        offer_equal=unheld and len(selectors.without_shares(game, ship)) > 1,
        any_characters=game.query(Character).filter(retired_day=None).exists(),
    )


@campaign_page
def ship_details(request: HttpRequest, game: Game, pk: int) -> HttpResponse:
    ship = find(game, Ship, pk)
    books = Bookkeeping(ship.bookkeeping).label
    if ship.next_bookkeeping:
        change = game.date(game.calendar.month(game.day).last + 1)
        books += f"; from {change}, {Bookkeeping(ship.next_bookkeeping).label.lower()}"
    today = game.day if ship.retired_day is None else ship.retired_day
    details = {
        "Price new": game.money(ship.price),
        "Age": counted(int(ship.age_on(today, game.calendar)), "year"),
        **{label: _figure(ship, name) for name, label in selectors.particulars(game).items()},
        "Bookkeeping": books,
    }
    return render_tab(
        request, game, ship, "fleet/ship.html", details=details, has_history=selectors.has_history(game, ship)
    )


@campaign_page
def character_details(request: HttpRequest, game: Game, pk: int) -> HttpResponse:
    character = find(game, Character, pk)
    post = selectors.post_of(game, character)
    details: dict[str, Any] = {"Kind": character.get_kind_display()}
    if game.rules(FleetRules).social_standing:
        details["Social standing"] = character.soc
    details["Skills"] = rules.write_skills(character.skills, game.rules(FleetRules)) or "None"
    details["Living costs paid by"] = selectors.living_payer(game, character)
    return render_tab(
        request,
        game,
        character,
        "fleet/character.html",
        details=details,
        post=post,
        pay=_pay(game, post) if post else "",
        shares=_with_percents(selectors.holdings(game, character)),
        any_ships=game.query(Ship).filter(retired_day=None).exists(),
        has_history=selectors.has_history(game, character),
    )


def _time(game: Game, days: int) -> str:
    """In weeks where that is the game's own unit."""
    weeks, odd_days = divmod(days, len(game.calendar.weekdays))
    in_weeks = game.rules(FleetRules).travel == "parsec" and not odd_days
    return counted(weeks, "week") if in_weeks else counted(days, "day")


def _pay(game: Game, post: CrewPost) -> str:
    if any(WORKS_FOR_SHARES(game, post)):
        return "works for shares"
    pay = selectors.pay(game, post)
    return f"{game.money(pay)} a {post.pay_period}" if pay else ""


def _posts(roles: list[str]) -> str:
    return ", ".join(role if count == 1 else counted(count, role) for role, count in Counter(roles).items())


def _figure(hull: Hull, name: str) -> str:
    value = getattr(hull, name)
    if name == "hyperdrive":
        return f"×{Decimal(value).normalize():f}"
    return "One each" if value is None else f"{value:,}"


def _with_percents(shares: list[Share]) -> list[tuple[Share, str]]:
    return [(share, rules.as_percent(share.percent)) for share in shares]
