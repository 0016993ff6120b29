"""The worlds, sectors and lanes of a campaign, and each world's own page."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from campaigns.core.actions import find
from campaigns.core.game import Game
from campaigns.core.paging import page_of
from campaigns.doors.hooks import Link, in_order
from campaigns.doors.pages import campaign_page, render
from campaigns.worlds import hexes, selectors, uwp
from campaigns.worlds.hooks import MARKERS, WORLD_PANELS
from campaigns.worlds.models import Lane, Sector, World
from campaigns.worlds.rules import WorldRules
from campaigns.worlds.serializers.worlds import WorldFilters
from campaigns.worlds.suggestions import suggest
from campaigns.worlds.views.asking import Question

NEIGHBOURHOOD_PARSECS = 3


def _render(request: HttpRequest, game: Game, name: str, **context: Any) -> HttpResponse:
    traveller, uses_lanes = game.rules(WorldRules).traveller_terms, selectors.uses_lanes(game)
    applying = (
        ("All worlds", "", True),
        ("Sectors", "sectors/", traveller or game.rows(Sector)),
        ("Lanes", "lanes/", uses_lanes),
    )
    tabs = [
        Link(title, f"/c/{game.campaign_id}/worlds/{path}") for title, path, applies in applying if applies
    ]
    context |= {
        "traveller": traveller,
        "uses_lanes": uses_lanes,
        "uses_hexes": selectors.uses_hexes(game),
        "tabs": tabs,
    }
    return render(request, game, f"worlds/{name}.html", **context)


def _listed(game: Game, some: list[World]) -> tuple[list[Any], list[list[Any]]]:
    """The columns beside a world's name, where no UWP sums it up."""
    return (
        ([], [[] for _ in some]) if game.rules(WorldRules).traveller_terms else selectors.traits(game, some)
    )


@campaign_page
def worlds(request: HttpRequest, game: Game) -> HttpResponse:
    search = Question(request, game, WorldFilters)
    wanted = search.answers()
    page = page_of(selectors.worlds(game, **wanted or {}), cursor=request.GET.get("cursor"))
    has_sectors, shown = bool(game.rows(Sector)), game.adopt(World, page.rows)
    headings, values = _listed(game, shown)
    joined = {} if selectors.uses_hexes(game) else selectors.joined_to(game, shown)
    return _render(
        request,
        game,
        "worlds",
        sections=search.sections("search"),
        searched=wanted != {},
        page=page,
        headings=headings,
        worlds=[(world, its, joined.get(world)) for world, its in zip(shown, values, strict=True)],
        has_sectors=has_sectors,
    )


@campaign_page
def sectors(request: HttpRequest, game: Game) -> HttpResponse:
    by_name = sorted(game.rows(Sector), key=lambda sector: sector.name.casefold())
    counts = selectors.world_counts(game)
    return _render(request, game, "sectors", sectors={sector: counts.get(sector.pk, 0) for sector in by_name})


@campaign_page
def lanes(request: HttpRequest, game: Game) -> HttpResponse:
    page = page_of(selectors.lanes(game), cursor=request.GET.get("cursor"))
    return _render(request, game, "lanes", page=page, lanes=game.adopt(Lane, page.rows))


@campaign_page
def world(request: HttpRequest, game: Game, pk: int) -> HttpResponse:
    shown: World = find(game, World, pk)
    place = shown.place
    around = dict(selectors.nearest_first(game, place, NEIGHBOURHOOD_PARSECS) if place else ())
    around.pop(shown, None)
    headings, values = _listed(game, list(around))
    subsectors = shown.sector.subsectors if shown.sector and shown.hex else {}
    return _render(
        request,
        game,
        "world",
        world=shown,
        subsector=subsectors and subsectors.get(hexes.subsector(shown.hex)),
        words=uwp.in_words(shown.profile),
        trade_codes={code: uwp.TRADE_CODES.get(code, "") for code in shown.trade_codes},
        has_fuel=game.query(World).filter(selectors.fuel_to_be_had(game), pk=pk).exists(),
        edited=[field.verbose_name for field in World._meta.fields if field.name in shown.edited],
        lanes=game.load(selectors.lanes(game, world=shown).order_by("hours", "pk")),
        headings=headings,
        neighbours=list(zip(around, around.values(), values, strict=True)),
        neighbourhood=NEIGHBOURHOOD_PARSECS,
        ships=MARKERS.all(game, None, shown),
        panels=in_order(WORLD_PANELS.all(game, shown)),
    )


@campaign_page
def suggestions(request: HttpRequest, game: Game) -> HttpResponse:
    typed = " ".join(request.GET.get("search", "").replace("\0", "").split())[:100]
    ship = request.GET.get("ship", "")[:18]
    markers = MARKERS.all(game, int(ship), None) if ship.isdecimal() else []
    found = suggest(game, typed, next(iter(markers), None))
    options = [(selectors.label(world), hint) for world, hint in found.items()]
    return render(request, game, "doors/parts.html#suggestions", options=options)
