"""Reads about ships and their people, which every subsystem shares."""

from collections import Counter
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaigns.core import events
from campaigns.core.calendars import Calendar, Period
from campaigns.core.game import Game
from campaigns.core.models import Entry, Subject
from campaigns.core.money import rounded
from campaigns.core.turn import Someone
from campaigns.core.words import counted
from campaigns.fleet import rules
from campaigns.fleet.models import Bookkeeping, Cargo, Character, CrewPost, Passenger, Share, Ship, Voyage
from campaigns.fleet.rules import FleetRules
from campaigns.worlds.models import Lane

MAIL = "Mail"


def named(game: Game, model: type[Someone], search: str = "") -> QuerySet[Someone]:
    """The ships or characters with this in their names, retired or not."""
    return game.query(model).filter(name__icontains=search) if search else game.query(model)


def has_history(game: Game, subject: Subject) -> bool:
    has_events = events.of_campaign(game).filter(**{subject.subject_kind: subject.pk}).exists()
    return has_events or Entry.objects.filter(Q(from_account=subject.pk) | Q(to_account=subject.pk)).exists()


def crew(game: Game, ship: Ship) -> list[CrewPost]:
    """The posts now held, by those away too."""
    return [post for post in game.rows(CrewPost, ship=ship) if post.last_day is None]


def aboard(game: Game, ship: Ship) -> list[Character]:
    return [post.character for post in crew(game, ship) if not post.character.away]


def post_of(game: Game, character: Character) -> CrewPost | None:
    return next((post for post in game.rows(CrewPost, character=character) if post.last_day is None), None)


def unposted(game: Game) -> list[Character]:
    """The characters who could sign on."""
    serving = CrewPost.objects.filter(character=OuterRef("pk"), last_day=None)
    return game.load(game.query(Character).filter(~Exists(serving), retired_day=None))


def shares(game: Game, ship: Ship) -> list[Share]:
    return sorted(game.rows(Share, ship=ship), key=lambda share: share.character.number)


def holdings(game: Game, character: Character) -> list[Share]:
    return sorted(game.rows(Share, character=character), key=lambda share: share.ship.number)


def unheld(game: Game, ship: Ship) -> Decimal:
    """The percentage of a ship that no character holds."""
    return rules.WHOLE_SHIP - sum(share.percent for share in game.rows(Share, ship=ship))


def without_shares(game: Game, ship: Ship) -> list[Character]:
    """The PCs of the crew who hold none of the ship."""
    holders = {share.character for share in game.rows(Share, ship=ship)}
    return [
        post.character for post in crew(game, ship) if post.character.is_pc and post.character not in holders
    ]


def best_skill(game: Game, ship: Ship, *names: str) -> int | None:
    """The best level aboard in any of these skills; None if nobody has one."""
    levels = (rules.skill_level(character.skills, names) for character in aboard(game, ship))
    return max((level for level in levels if level is not None), default=None)


def living_payer(game: Game, character: Character) -> Subject:
    post = post_of(game, character) if character.ship_pays_living else None
    return post.ship if post else character


def pay(game: Game, post: CrewPost) -> int:
    """A post's pay for one whole period."""
    if post.salary is not None:
        return int(post.salary)
    monthly = rules.monthly_salary(post.role, post.character.skills, game.rules(FleetRules))
    if post.pay_period == CrewPost.PayPeriod.MONTH:
        return monthly
    return rounded(monthly / _weeks_a_month(game.calendar))


def monthly_pay(game: Game, post: CrewPost) -> int:
    """In the average month, if it is paid by the week."""
    weekly = post.pay_period == CrewPost.PayPeriod.WEEK
    return rounded(pay(game, post) * _weeks_a_month(game.calendar)) if weekly else pay(game, post)


def _weeks_a_month(calendar: Calendar) -> Fraction:
    paid_days = calendar.year_days - len(calendar.holidays)
    return Fraction(paid_days, len(calendar.weekdays) * len(calendar.month_lengths))


def pay_period(game: Game, post: CrewPost) -> Period:
    """The week or month for which a post is now earning."""
    return game.calendar.period("week" if post.pay_period == CrewPost.PayPeriod.WEEK else "month", game.day)


def voyage(game: Game, ship: Ship, *, as_players_know: bool = False) -> Voyage | None:
    """The trip that the ship is on: after a misjump the real one, unless asked for the crew's belief."""
    voyages = [found for found in game.rows(Voyage, ship=ship) if not (as_players_know and found.secret)]
    return max(voyages, key=lambda found: found.secret, default=None)


def passengers(game: Game, ship: Ship) -> dict[str, int]:
    """How many are aboard, by passage."""
    counts: Counter[str] = Counter()
    for party in game.rows(Passenger, ship=ship):
        counts[party.passage] += party.count
    return dict(counts)


def manifest(game: Game, ship: Ship) -> str:
    """All that is aboard, in words."""
    cargo = [described(game, lot) for lot in game.rows(Cargo, ship=ship)]
    booked = passengers(game, ship)
    people = [counted(count, f"{passage} passenger") for passage, count in booked.items()]
    if booked and not game.rules(FleetRules).by_jump:
        people = [counted(sum(booked.values()), "passenger")]
    return ", ".join([*cargo, *people]) or "nothing"


def carried(game: Game, ship: Ship) -> list[Cargo | Passenger]:
    return [*game.rows(Cargo, ship=ship), *game.rows(Passenger, ship=ship)]


def carries_mail(game: Game, ship: Ship) -> bool:
    return any(cargo.name == MAIL and cargo.every_trip for cargo in game.rows(Cargo, ship=ship))


@dataclass(frozen=True)
class Room:
    tons: int
    staterooms: int
    low_berths: int


def passenger_staterooms(game: Game, ship: Ship) -> int:
    used = len(aboard(game, ship)) if ship.crew_staterooms is None else ship.crew_staterooms
    return max(0, ship.staterooms - used)


def room(game: Game, ship: Ship) -> Room:
    """What is still free."""
    booked = passengers(game, ship)
    return Room(
        ship.cargo_tons - sum(cargo.tons for cargo in game.rows(Cargo, ship=ship)),
        passenger_staterooms(game, ship) - booked.get("high", 0) - booked.get("middle", 0),
        ship.low_berths - booked.get("low", 0),
    )


def in_hold_units(game: Game, tons: int) -> str:
    """“12 tons”, or “3 loads”."""
    return counted(tons, game.rules(FleetRules).hold_unit)


def described(game: Game, thing: Cargo | Passenger) -> str:
    """“12 tons of ore”, or “Pilgrims (4 passengers)”."""
    if isinstance(thing, Cargo):
        return f"{in_hold_units(game, thing.tons)} of {thing}" if thing.tons else thing.name
    if thing.name.casefold() == f"{thing.passage} passengers":
        return counted(thing.count, f"{thing.passage} passenger")
    return thing.name if thing.count == 1 else f"{thing} ({counted(thing.count, 'passenger')})"


def inside_the_roll(ship: Ship, use: str) -> str | None:
    """Why a ship cannot earn in some way, such as to "use the market"; None if it itemises its books."""
    if ship.itemised:
        return None
    why = f"The trade of {ship} is inside its monthly roll."
    if ship.next_bookkeeping:
        return f"{why} It can {use} from next month, when its books are itemised."
    return f"{why} To {use}, edit the ship and set its bookkeeping to “{Bookkeeping.ITEMISED.label}”."


def particulars(game: Game) -> dict[str, str]:
    """Those of a hull's figures that matter to the campaign's way of travel, each with its label."""
    house = game.rules(FleetRules)
    has_lanes = house.travel == "lanes" or game.query(Lane).exists()
    labels = {
        "tons": house.by_jump and "Hull tons",
        "jump": house.by_jump and "Jump rating",
        "hyperdrive": has_lanes and "Hyperdrive multiplier",
        "cargo_tons": f"Hold, in {house.hold_unit}s",
        "staterooms": f"{house.cabin.capitalize()}s",
        "crew_staterooms": f"{house.cabin.capitalize()}s the crew uses",
        "low_berths": house.by_jump and "Low berths",
    }
    return {name: label for name, label in labels.items() if label}
