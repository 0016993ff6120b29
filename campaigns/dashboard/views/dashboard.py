"""The campaign as it stands, and what is coming."""

from django.http import HttpRequest, HttpResponse

from campaigns.core.game import Game
from campaigns.core.services import next_to_undo
from campaigns.dashboard import selectors
from campaigns.doors.hooks import BUTTONS, DASHBOARD_PANELS, FACTS, in_order
from campaigns.doors.pages import campaign_page, render
from campaigns.fleet.rules import FleetRules
from campaigns.ledger import statements
from campaigns.worlds.models import World

# The dashboard is the same size on any campaign; each of its lists leads to the whole.
CARDS = 4
WAITING = 5
# More would push what just happened off a laptop's screen.
WAITING_UNFOLDED = 1
HAPPENED = 10
COMING = 8


@campaign_page
def dashboard(request: HttpRequest, game: Game) -> HttpResponse:
    inbox = selectors.events(game, inbox=True, limit=WAITING)
    ships, more_ships = selectors.foremost_ships(game, inbox.rows, CARDS)
    pcs = selectors.foremost_pcs(game, ships)
    last = next_to_undo(game)
    # Undo deletes events, so the last action's are the campaign's newest.
    count = last.event_count if last else 0
    happened = selectors.events(game, limit=min(count, HAPPENED)).rows if count else []
    since = game.day - game.calendar.month(game.day).days
    trends = statements.recent_changes(ships, since)
    cards = [
        (ship, game.cash(ship), trends[ship.pk], FACTS.all(game, ship), in_order(BUTTONS.all(game, ship)))
        for ship in ships
    ]
    return render(
        request,
        game,
        "dashboard/dashboard.html",
        today=game.calendar.describe(game.day),
        last=last,
        happened=happened[::-1],
        earlier=count - len(happened),
        inbox=inbox,
        unfolded=WAITING_UNFOLDED,
        coming=selectors.upcoming(game, [*ships, *pcs])[:COMING],
        cards=cards,
        trend_days=game.day - since,
        more_ships=more_ships,
        has_accounts=game.state.subjects_made > 0,
        wants_worlds=not ships
        and game.rules(FleetRules).bookkeeping == "itemised"
        and not game.query(World).exists(),
        panels=in_order(DASHBOARD_PANELS.all(game)),
    )


@campaign_page
def coming(request: HttpRequest, game: Game) -> HttpResponse:
    page = selectors.coming(game, cursor=request.GET.get("cursor"))
    return render(request, game, "dashboard/coming.html", coming=page.rows, page=page)
