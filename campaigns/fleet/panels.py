"""What the fleet adds to the shared pages."""

from collections.abc import Iterator

from django.db.models import Exists, OuterRef

from campaigns.core.compiled import Compiled, blank
from campaigns.core.game import Game
from campaigns.core.hooks import Upcoming
from campaigns.core.models import Account, Subject
from campaigns.doors.hooks import Fact, Link, Panel
from campaigns.fleet import selectors, travel
from campaigns.fleet.models import Character, Share, Ship, Voyage, Whereabouts
from campaigns.fleet.rules import FleetRules
from campaigns.worlds.hooks import Marker
from campaigns.worlds.models import World

MOST_LEFT_OVER = 3
_LATELY_RETIRED = Compiled(
    lambda: Ship.objects.filter(
        Exists(Account.objects.filter(pk=OuterRef("pk"), balance__gt=0)),
        campaign_id=blank("campaign"),
        retired_day__gte=blank("since"),
    ).order_by("-retired_day", "number")[:MOST_LEFT_OVER]
)


def navigation(game: Game) -> list[Link]:
    here = f"/c/{game.campaign_id}"
    return [Link("Ships", f"{here}/ships/", order=10), Link("Characters", f"{here}/characters/", order=20)]


def tabs(game: Game, subject: Subject) -> Iterator[Link]:
    page, in_service = subject.get_absolute_url(), subject.retired_day is None
    if subject.is_ship and in_service:
        yield Link("Hold", f"{page}hold/", order=70)
    if subject.is_ship:
        yield Link("Crew and shares" if in_service else "Shares", f"{page}crew/", order=80)
    yield Link("Details", f"{page}details/", order=85)


def facts(game: Game, subject: Subject) -> Iterator[Fact]:
    if subject.retired_day is not None:
        yield Fact("Retired", game.date(subject.retired_day))
    elif isinstance(subject, Character):
        if post := selectors.post_of(game, subject):
            yield Fact("Post", f"{post.role[:1].upper()}{post.role[1:]} of {post.ship}")
        if subject.away:
            yield Fact("Status", "Away")
    elif isinstance(subject, Ship):
        if subject.world or subject.hex:
            yield from _whereabouts("At", subject)
        for voyage in sorted(game.rows(Voyage, ship=subject), key=lambda voyage: voyage.secret):
            due = (
                f", {'due' if voyage.arrival_day > game.day else 'expected'} {game.date(voyage.arrival_day)}"
            )
            if voyage.secret:
                yield Fact("Really bound for", f"{voyage.world or voyage.place_name}{due}", secret=True)
            else:
                yield from _whereabouts("Bound for", voyage, due)
    if game.cash(subject) < 0:
        yield Fact("Overdrawn", f"by {game.money(-game.cash(subject))}", warning=True)


def _whereabouts(label: str, where: Whereabouts, when: str = "") -> Iterator[Fact]:
    yield Fact(label, where.place_name + when)
    if where.world and where.world.hidden:
        yield Fact("Which is", where.world.name, secret=True)


def buttons(game: Game, subject: Subject) -> list[Panel]:
    if not isinstance(subject, Ship):
        return [Panel("fleet/buttons.html#character")] if subject.retired_day is None else []
    if subject.retired_day is not None:
        return [Panel("fleet/buttons.html#pay_out")] if _has_cash_to_pay_out(game, subject) else []
    voyage = selectors.voyage(game, subject)
    context = {"arrives": voyage and game.date(voyage.arrival_day), "by_jump": game.rules(FleetRules).by_jump}
    return [Panel("fleet/buttons.html#ship", context, order=10)]


def _has_cash_to_pay_out(game: Game, ship: Ship) -> bool:
    return game.cash(ship) > 0 and bool(game.rows(Share, ship=ship))


def dashboard(game: Game) -> list[Panel]:
    """A ship that is sold loses its card, just when its owners want their money."""
    found = _LATELY_RETIRED.rows(campaign=game.campaign_id, since=game.day - game.calendar.year_days)
    ships = [(ship, game.cash(ship), _has_cash_to_pay_out(game, ship)) for ship in game.adopt(Ship, found)]
    return [Panel("fleet/buttons.html#left_over", {"ships": ships}, order=10)] if ships else []


def upcoming(game: Game, subject: Subject) -> Iterator[Upcoming]:
    for voyage in game.rows(Voyage, ship=subject) if isinstance(subject, Ship) else ():
        if voyage.arrival_day > game.day:
            where = voyage.world if voyage.secret and voyage.world else voyage.place_name
            yield Upcoming(voyage.arrival_day, subject, f"Arrives at {where}", secret=voyage.secret)


def markers(game: Game, pk: int | None = None, at: World | None = None) -> Iterator[Marker]:
    """Of one ship, those at one world, or all.

    A map is often turned to face the table, so it shows the voyage that the crew believes in.
    """
    by_jump = game.rules(FleetRules).by_jump
    if pk is not None:
        ships = [ship for ship in game.many(Ship, [pk]).values() if ship.retired_day is None]
    else:
        ships = game.rows(Ship, world=at) if at else game.rows(Ship)
    for ship in ships:
        voyage = selectors.voyage(game, ship, as_players_know=True)
        yield Marker(
            ship.pk,
            ship.name,
            ship.get_absolute_url(),
            ship.world,
            voyage.origin_place if voyage else ship.place,
            ship.jump if by_jump else None,
            travel.reach(game, ship),
            voyage.place if voyage else None,
            origin=voyage.origin if voyage else None,
            destination=voyage.world if voyage else None,
        )
