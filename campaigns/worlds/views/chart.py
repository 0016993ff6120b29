"""The map page and its route planner."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from campaigns.core.actions import find
from campaigns.core.fields import Order, Owned
from campaigns.core.game import Game
from campaigns.doors.endpoints import filled_in, validated
from campaigns.doors.pages import campaign_page, render
from campaigns.worlds import hexes, planning, selectors
from campaigns.worlds.hooks import MARKERS, Marker
from campaigns.worlds.maps import diagram, hexmap
from campaigns.worlds.models import Lane, Place, Sector, World
from campaigns.worlds.rules import WorldRules
from campaigns.worlds.serializers.routes import LONGEST_JUMP, RouteOrder
from campaigns.worlds.views.asking import Question

USUAL_JUMP = 2


class Looking(Order):
    """What the address asks to see."""

    view = serializers.ChoiceField(["lanes", "hexes"], required=False)
    sector = Owned(Sector, required=False)
    world = Owned(World, required=False)
    towards = Owned(World, required=False)
    ship = serializers.IntegerField(required=False)


@dataclass(frozen=True)
class Focus:
    """What the map is about: a world, a ship or a route's start, with the range to draw around it."""

    world: World | None = None
    place: Place | None = None
    jump: int | None = None


@campaign_page
def chart(request: HttpRequest, game: Game) -> HttpResponse:
    looking = validated(Looking, filled_in(request.GET), {"game": game})
    ships = [ship for ship in MARKERS.all(game, None, None) if ship.place or ship.world or ship.origin]
    ship = next((ship for ship in ships if ship.pk == looking.get("ship")), ships[0] if ships else None)
    planner = Question(request, game, RouteOrder, ship=ship and ship.pk)
    asked = "to" in request.GET
    wanted = planner.answers() if asked else None
    route = _plan(game, wanted) if wanted else None
    stops = _stops_of(game, route) if route else []
    if wanted:
        focus = Focus(wanted["start"], wanted["start"].place, wanted.get("jump"))
    elif world := looking.get("world") or (not ship and looking.get("towards")):
        focus = Focus(world, world.place)
    else:
        focus = Focus(ship.world, ship.place, ship.jump and min(ship.jump, LONGEST_JUMP)) if ship else Focus()

    has_loose_hexes = game.query(World).filter(sector=None).exclude(hex="").exists()
    has_lanes, traveller = bool(game.rows(Lane)), game.rules(WorldRules).traveller_terms
    # Only where ships jump does a leg have a usual length.
    leg = USUAL_JUMP if traveller and not has_lanes else None
    starting = {} if asked else _starting(focus, ship, looking.get("towards"), leg)
    sectors = sorted(game.rows(Sector), key=lambda sector: sector.name.casefold())
    return render(
        request,
        game,
        "worlds/map.html",
        **_drawing(game, looking, focus, ships, stops, has_hexes=bool(sectors) or has_loose_hexes),
        sectors=sectors,
        has_loose_hexes=has_loose_hexes,
        has_diagram=has_lanes or game.query(World).filter(hex="").exists(),
        ships=ships,
        route=route,
        stops=list(zip(stops, [None, *(route.legs if route else ())], strict=False)),
        traveller=traveller,
        sections=planner.sections("route", asked=asked, **starting),
    )


@campaign_page
def tile(request: HttpRequest, game: Game, pk: int) -> HttpResponse:
    """One more sector's worlds, for a map that has been panned to it."""
    worlds, _ = hexmap.draw_worlds(game, find(game, Sector, pk))
    return HttpResponse(worlds)


def _plan(game: Game, wanted: dict[str, Any]) -> planning.Route:
    if not selectors.uses_lanes(game):
        wanted = {"jump": LONGEST_JUMP, **wanted}
    try:
        return planning.route(game, **wanted)
    except ValidationError:
        distance = planning.parsecs_between(wanted["start"], wanted["goal"])
        return planning.Route(distance, why_not=planning.NO_LANES)


def _stops_of(game: Game, route: planning.Route) -> list[World]:
    worlds = game.many(World, route.worlds)
    return [worlds[pk] for pk in route.worlds]


def _starting(focus: Focus, ship: Marker | None, goal: World | None, leg: int | None) -> dict[str, Any]:
    jump = (ship and ship.jump) or leg
    start = None if focus.world == goal else focus.world
    return {"from": start and selectors.label(start), "to": goal and selectors.label(goal), "jump": jump}


def _drawing(
    game: Game,
    looking: dict[str, Any],
    focus: Focus,
    ships: list[Marker],
    stops: list[World],
    *,
    has_hexes: bool,
) -> dict[str, Any]:
    # A route by lanes fits the hex map only if all of its worlds lie on one chart.
    unmeasured = any(planning.parsecs_between(stops[0], world) is None for world in stops)
    off_the_grid = unmeasured or (focus.world and not focus.place)
    chosen = "sector" in looking or looking.get("view") == "hexes"
    if not has_hexes or looking.get("view") == "lanes" or (off_the_grid and not chosen):
        return {"drawn": diagram.draw(game, ships=ships, focus=focus.world, route=stops)}
    if chosen:
        sector = looking.get("sector")
        if focus.place and _sector_of(game, focus.place) != sector:
            focus = Focus()
    else:
        sector = _sector_of(game, focus.place) if focus.place else next(iter(game.rows(Sector)), None)
    drawn = hexmap.draw(
        game, sector, ships=ships, focus=focus.place, jump=focus.jump, route=stops, whole=chosen
    )
    return {"drawn": drawn, "in_hexes": True, "sector": sector}


def _sector_of(game: Game, place: Place) -> Sector | None:
    x, y, _ = hexes.locate(place.point)
    return selectors.sectors_on(game, place.chart).get((x, y))
