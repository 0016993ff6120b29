"""Reads of a campaign as a whole: its history, its events and what is coming."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaigns.core import events as core_events
from campaigns.core import house_rules
from campaigns.core.compiled import Compiled, Statement, blank, blank_ids
from campaigns.core.game import Game
from campaigns.core.hooks import UPCOMING, Upcoming
from campaigns.core.models import Action, Event, Subject
from campaigns.core.paging import PAGE_ROWS, Listing, Page, page_of
from campaigns.fleet.models import Character, CrewPost, Ship

FOREMOST_PCS = 8
# Every app is asked what is coming for each account, so a page asks about only so many.
ACCOUNTS_A_PAGE = 40

# A ship scores once each for having a player link, for trouble, and for being in the referee's last few actions.
_FOREMOST_SHIPS = Statement("""
    WITH handled AS (
        SELECT (SELECT ship_id FROM core_event WHERE action_id = action.id LIMIT 1) AS ship, max(number) AS number
        FROM core_action AS action
        WHERE campaign_id = $campaign AND number > $revision - 20 AND name <> 'core.advance' GROUP BY 1
    )
    SELECT ship.id FROM core_subject AS ship LEFT JOIN handled ON handled.ship = ship.id
    WHERE campaign_id = $campaign AND subject_kind = 'ship' AND retired_day IS NULL
    ORDER BY (ship.id IN (SELECT subject_id FROM access_playerlink WHERE campaign_id = $campaign))::int
        + (ship.id = ANY($in_inbox::bigint[]) OR ship.id IN (
            SELECT subject_id FROM core_account WHERE campaign_id = $campaign AND balance < 0
        ))::int
        + (handled.number IS NOT NULL)::int DESC, handled.number DESC NULLS LAST, ship.number
    LIMIT $limit
""")
# Those who serve on another ship go with that ship.
_FOREMOST_PCS = Compiled(
    lambda: Character.objects.filter(
        ~Exists(
            CrewPost.objects.filter(~Q(ship__in=blank_ids("ships")), character=OuterRef("pk"), last_day=None)
        ),
        campaign=blank("campaign"),
        retired_day=None,
        kind=Character.Kind.PC,
    )[:FOREMOST_PCS]
)
_IN_SERVICE = Listing(
    lambda campaign: [Subject.objects.filter(campaign=campaign, retired_day=None)], key=("number",)
)


def actions(game: Game, *, ship: Subject | None = None, character: Subject | None = None) -> QuerySet[Action]:
    found = Action.objects.filter(campaign_id=game.campaign_id).select_related("referee").defer("migrations")
    if about := _about(ship, character):
        found = found.filter(Exists(Event.objects.filter(action=OuterRef("pk"), **about)))
    return found


def history(game: Game, *, cursor: str | None = None, limit: int = PAGE_ROWS, **about: Any) -> Page:
    """Actions, newest first, undone ones included."""
    return page_of(actions(game, **about), key=("number",), descending=True, cursor=cursor, limit=limit)


def events(
    game: Game,
    *,
    ship: Subject | None = None,
    character: Subject | None = None,
    action: int | None = None,
    inbox: bool = False,
    cursor: str | None = None,
    limit: int = PAGE_ROWS,
) -> Page:
    """Events, newest first, with their rolls and entries."""
    wanted: dict[str, Any] = _about(ship, character)
    if action is not None:
        wanted["action_id"] = actions(game).filter(number=action).values_list("pk", flat=True).first() or 0
    page = core_events.newest(game, inbox=inbox, cursor=cursor, limit=limit, **wanted)
    page.rows = core_events.stored_event_data(game, page.rows)
    return page


def foremost_ships(game: Game, inbox: Iterable[core_events.EventData], limit: int) -> tuple[list[Ship], bool]:
    """The few ships most in play, in the fleet's own order, and whether there are others."""
    asked = {"campaign": game.campaign_id, "revision": game.campaign.revision, "limit": limit + 1}
    pks = [pk for (pk,) in _FOREMOST_SHIPS.tuples(**asked, in_inbox=[event["ship"] or 0 for event in inbox])]
    return sorted(game.many(Ship, pks[:limit]).values(), key=lambda ship: ship.number), len(pks) > limit


def foremost_pcs(game: Game, ships: Iterable[Ship]) -> list[Character]:
    """The first few of these ships' own, and of those with no ship."""
    return game.adopt(
        Character, _FOREMOST_PCS.rows(campaign=game.campaign_id, ships=[ship.pk for ship in ships])
    )


def one_event(game: Game, event: Event) -> core_events.EventData:
    return core_events.stored_event_data(game, [event])[0]


def rules_in_force(game: Game) -> dict[str, Any]:
    """Every house rule in force, by app."""
    preset, overrides = game.campaign.preset, game.state.house_rules
    apps = filter(game.is_on, house_rules.apps_with_rules())
    return {app.label: house_rules.as_shown(app, preset, overrides.get(app.label, {})) for app in apps}


def upcoming(game: Game, subjects: Iterable[Subject]) -> list[Upcoming]:
    coming = (
        thing for subject in subjects if subject.retired_day is None for thing in UPCOMING.all(game, subject)
    )
    return sorted(coming, key=lambda thing: thing.day)


def coming(
    game: Game,
    *,
    ship: Subject | None = None,
    character: Subject | None = None,
    cursor: str | None = None,
    **_: Any,
) -> Page:
    """The next of every bill, arrival and deadline, soonest first. A page covers 40 ships and characters."""
    if chosen := list(filter(None, (ship, character))):
        return Page(upcoming(game, chosen), None, None)
    page = _IN_SERVICE.page(campaign=game.campaign_id, cursor=cursor, limit=ACCOUNTS_A_PAGE)
    pks = [subject.pk for subject in page.rows]
    kinds = (game.many(Ship, pks), game.many(Character, pks))
    page.rows = upcoming(game, [found[pk] for found in kinds for pk in pks if pk in found])
    return page


def _about(ship: Subject | None, character: Subject | None) -> dict[str, int]:
    return {name: subject.pk for name, subject in (("ship_id", ship), ("character_id", character)) if subject}
