"""Where a ship stands in its week."""

from dataclasses import dataclass

from campaigns.core import events
from campaigns.core.compiled import Compiled, blank_ids
from campaigns.core.game import Game
from campaigns.core.models import Event
from campaigns.fleet.hooks import LIVING_PAID
from campaigns.fleet.models import Character, Ship
from campaigns.fleet.selectors import aboard
from ports.models import Berth
from ports.rules import PortRules
from ports.selectors.ratings import in_money, in_port

WEEK_EVENT = "ports.week"
LAW_EVENT = "ports.law"
QUESTIONS_EVENT = "ports.questions"
RESULT_EVENTS = ("ports.seek", "ports.hire", "ports.healed", "ports.repaired")
RESULTS_SHOWN = 12
# No index leads to a ship's events by day, so a search by day would read its whole history.
_EVENTS_SEARCHED = 80


@dataclass(frozen=True)
class Week:
    number: int
    # Until it has begun, the two sums are what it will cost, and the law has not been rolled.
    begun: bool
    first_day: int
    next_day: int
    docking: int
    lodging: int
    law_came: bool | None

    @property
    def optional(self) -> bool:
        """A further week, which the ship can still leave without paying for."""
        return self.number > 1 and not self.begun


def next_week_day(game: Game, ship: Ship) -> int:
    """The day as whose close another week begins, if the ship is then in port."""
    return _next_day(game.one(Berth, ship=ship), ship, game.day, game.rules(PortRules).week_days)


def next_week_days(game: Game) -> list[tuple[int, Ship]]:
    """The same for every ship at a world. The clock asks daily, so nothing is looked up ship by ship."""
    berths = {berth.ship_id: berth for berth in game.rows(Berth)}
    today, length = game.day, game.rules(PortRules).week_days
    return [
        (_next_day(berths.get(ship.pk), ship, today, length), ship)
        for ship in game.rows(Ship)
        if ship.world_id
    ]


def _next_day(berth: Berth | None, ship: Ship, today: int, week_days: int) -> int:
    if berth is None or berth.week_day is None or berth.arrived_day != ship.arrived_day:
        return today
    day: int = berth.week_day + week_days
    return day if day > today else today


def docking_fee(game: Game, ship: Ship) -> int:
    """Nothing for a ship whose monthly roll already covers it."""
    return in_money(game, game.rules(PortRules).docking) if ship.itemised else 0


def lodging_fee(game: Game, character: Character) -> int:
    if not character.is_pc or character.away or any(LIVING_PAID(game, character)):
        return 0
    return in_money(game, game.rules(PortRules).lodging)


def this_week(game: Game, ship: Ship) -> Week | None:
    if not in_port(game, ship):
        return None
    berth, next_day = game.one(Berth, ship=ship), next_week_day(game, ship)
    if berth and berth.week_day is not None and next_day > game.day:
        return Week(berth.weeks, True, berth.week_day, next_day, berth.docking, berth.lodging, berth.law_came)
    return Week(
        number=berth.weeks + 1 if berth and berth.arrived_day == ship.arrived_day else 1,
        begun=False,
        first_day=game.day,
        next_day=game.day + game.rules(PortRules).week_days,
        docking=docking_fee(game, ship),
        lodging=sum(lodging_fee(game, character) for character in aboard(game, ship)),
        law_came=None,
    )


@dataclass(frozen=True)
class News:
    """What the port screen tells of a week; each has the oldest first."""

    paid: list[events.EventData]
    law: list[events.EventData]
    questions: list[events.EventData]
    results: list[events.EventData]


# Asked as a list and ordered by ship too, or the planner may walk back through every ship's events.
_LATEST = Compiled(
    lambda: Event.objects.filter(ship__in=blank_ids("ships")).order_by("-ship_id", "-pk")[:_EVENTS_SEARCHED]
)


def news(game: Game, ship: Ship, week: Week) -> News:
    latest = _LATEST.rows(ships=[ship.pk])
    # Before a week has begun, the one just finished is the news.
    since = max(
        week.first_day - (0 if week.begun else game.rules(PortRules).week_days), ship.arrived_day or 0
    )
    opening = [event for event in latest if event.kind in (WEEK_EVENT, LAW_EVENT) and event.day >= since][:2]
    kinds = (QUESTIONS_EVENT, *RESULT_EVENTS)
    others = [event for event in latest if event.kind in kinds and event.day >= week.first_day][
        :RESULTS_SHOWN
    ]
    shown = events.stored_event_data(game, [*opening[::-1], *others[::-1]])
    begun, since_then = shown[: len(opening)], shown[len(opening) :]
    return News(
        paid=[event for event in begun if event["kind"] == WEEK_EVENT][-1:],
        law=[event for event in begun[-1:] if event["kind"] == LAW_EVENT],
        questions=[event for event in since_then if event["kind"] == QUESTIONS_EVENT],
        results=[event for event in since_then if event["kind"] != QUESTIONS_EVENT],
    )
