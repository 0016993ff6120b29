"""Complications: kept secret from the taking of a job until they strike or are revealed."""

from campaigns.core import events
from campaigns.core.models import Mark
from campaigns.core.turn import Turn
from campaigns.core.words import counted
from campaigns.fleet import selectors as fleet
from campaigns.fleet.models import Voyage
from hauling import rules
from hauling.complications import COMPLICATIONS, Moment
from hauling.models import Haul
from hauling.rules import HaulingRules
from hauling.selectors import carriage

STRUCK = "hauling.complication"
HELD = "Delivery is held until the referee rules on it."
DELAYED_STAGES: dict[str, Moment] = {"loading": "loading", "unloading": "landing"}


def roll_for_trouble(turn: Turn, haul: Haul) -> None:
    house, path = turn.rules(HaulingRules), f"job{haul.job.number}"
    trouble = turn.roll("hauling.trouble", haul.ship, house.trouble_dice, "Trouble", path=path)
    kind = None
    if trouble.total <= house.trouble_up_to:
        dice = rules.die_for(house.complications)
        roll = turn.roll("hauling.complication", haul.ship, dice, "Complication", path=path)
        kind = rules.row_for(roll.total, house.complications).kind
        roll.outcome = COMPLICATIONS[kind].title
    lay(turn, haul, kind)


def lay(turn: Turn, haul: Haul, kind: str | None) -> None:
    """Set a job's complication, or none. Either way there is one secret event, so neither can be told apart."""
    moment = COMPLICATIONS[kind].moment if kind else ""
    if kind == "delay" and carriage.stage(turn, haul) == "loading":
        path = f"job{haul.job.number}"
        moment = DELAYED_STAGES[
            turn.draw("hauling.delay", haul.ship, [*DELAYED_STAGES], "Delay in", path=path)
        ]
    planned_landing = haul.due_day - turn.rules(HaulingRules).unload_days
    turn.change(
        haul,
        complication=kind or "",
        strikes=moment,
        holiday=planned_landing if kind == "holiday" else None,
        revealed=False,
        told_in=turn.action_number,
    )
    turn.record(carriage.TROUBLE, haul.ship, warning(turn, haul), secret=True)
    strike(turn, haul, "loading")


def warning(turn: Turn, haul: Haul) -> str:
    job = carriage.described(turn, haul.job)
    if haul.complication:
        return f"A complication awaits {job}: {carriage.complication_of(turn, haul)}."
    return f"No complication awaits {job}."


def strike(turn: Turn, haul: Haul, moment: Moment) -> None:
    """Let a job's complication strike, if this is the moment that it waits for."""
    if haul.strikes != moment:
        return
    complication, job = COMPLICATIONS[haul.complication], carriage.described(turn, haul.job)
    if haul.holiday is not None and not turn.day <= haul.holiday < (haul.unloaded_day or 0):
        text = f"{haul.ship} missed the holiday of {turn.date(haul.holiday)}, and can unload {job}."
        turn.record("hauling.holiday_missed", haul.ship, text, secret=not carriage.is_revealed(turn, haul))
        _clear(turn, haul)
        return
    news = complication.news.format(ship=haul.ship, job=job)
    text = " ".join(filter(None, [news, _take_effect(turn, haul)]))
    haul.struck.append(haul.complication)
    _clear(turn, haul)
    turn.record(STRUCK, haul.ship, text, needs_referee=complication.effect in ("alert", "hold"))


def dismiss_hold(turn: Turn, haul: Haul) -> None:
    """A ruling on a held job is what its note in the inbox asked for."""
    if haul.held_day is None:
        return
    notes = events.inbox(turn).filter(ship=haul.ship_id, kind=STRUCK, day=haul.held_day, text__endswith=HELD)
    if note := notes.filter(text__contains=f" {carriage.described(turn, haul.job)}").order_by("pk").first():
        turn.log.append(Mark(event=note, kind=Mark.Kind.DISMISSED))


def _clear(turn: Turn, haul: Haul) -> None:
    turn.change(haul, complication="", strikes="", holiday=None, revealed=False)


def _take_effect(turn: Turn, haul: Haul) -> str:
    house, effect = turn.rules(HaulingRules), COMPLICATIONS[haul.complication].effect
    if effect == "hold":
        turn.change(haul, held_day=turn.day, unloaded_day=None)
        return HELD
    if effect == "time":
        return postpone(turn, haul, 1 if haul.complication == "holiday" else house.delay_days)
    if haul.complication == "hyperdrive":
        path = f"job{haul.job.number}"
        hours = turn.roll("hauling.mend", haul.ship, house.mend_dice, "Hours to mend", path=path).total
        return f"Mending it takes {counted(max(1, hours), 'hour')}, against a target of {house.mend_target}."
    if haul.complication == "customs":
        return f"Manifest: {fleet.manifest(turn, haul.ship)}."
    return ""


def postpone(turn: Turn, haul: Haul, days: int) -> str:
    """Draw out the loading if it is going on, or else the unloading. Returns a sentence that says so."""
    if haul.unloaded_day is not None:
        haul.unloaded_day += days
        return f"Unloading will end on {turn.date(haul.unloaded_day)}."
    if turn.day < haul.loaded_day:
        haul.loaded_day += days
        return f"Loading will end on {turn.date(haul.loaded_day)}."
    haul.slower_days += days
    return f"Unloading will take {counted(haul.slower_days, 'day')} longer than usual."


def _striking_days(turn: Turn) -> list[tuple[int, Haul]]:
    found = []
    for haul in turn.rows(Haul):
        # By the trip that the crew believes in, or the date would give a misjump away.
        if haul.strikes == "under_way" and (believed := fleet.voyage(turn, haul.ship, as_players_know=True)):
            last_eve = min(voyage.arrival_day for voyage in turn.rows(Voyage, ship=haul.ship)) - 1
            found.append((min(rules.midway(believed.departure_day, believed.arrival_day), last_eve), haul))
    return found


def next_under_way(turn: Turn) -> int | None:
    return min((day for day, _ in _striking_days(turn)), default=None)


def strike_under_way(turn: Turn) -> None:
    for haul in carriage.in_turn(haul for day, haul in _striking_days(turn) if day <= turn.day):
        strike(turn, haul, "under_way")
