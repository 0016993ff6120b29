"""The actions that every campaign has: time, undo, house rules and the inbox."""

from collections.abc import Collection
from typing import Any

from django.db.models import Count, Max

from campaigns.core import clock, events, house_rules, journal
from campaigns.core.actions import action
from campaigns.core.calendar_fields import CalendarOrder
from campaigns.core.compiled import Compiled, blank
from campaigns.core.game import Game
from campaigns.core.hooks import OPEN_BUSINESS, SWITCHED_OFF
from campaigns.core.log import SHOWN_EVENTS
from campaigns.core.models import Action, Event, Mark
from campaigns.core.refusal import Refusal
from campaigns.core.registry import GameApp
from campaigns.core.registry import subsystems as all_subsystems
from campaigns.core.serializers import (
    LONGEST_ADVANCE_YEARS,
    AdvanceOrder,
    RulesOrder,
    SettingsOrder,
    UndoneSerializer,
)
from campaigns.core.turn import Turn
from campaigns.core.words import counted, listed

_NEWEST_STANDING = Compiled(
    lambda: Action.objects.filter(campaign=blank("campaign"), undone=False).order_by("-number")[:1]
)


@action("Advance", AdvanceOrder)
def advance(turn: Turn, *, until: int | str, stop_for_referee: bool) -> None:
    start, log = turn.day, turn.log
    if isinstance(until, int):

        def stop() -> bool:
            if stop_for_referee and log.needs_referee:
                return True
            # Less than a year would not show the rate fairly: closes come in bursts.
            if turn.day - start >= turn.calendar.year_days:
                log.check_rate(turn.day - start, until - start)
            return False

        clock.run(turn, until, stop=stop)
    else:
        clock.run(turn, start + LONGEST_ADVANCE_YEARS * turn.calendar.year_days, stop=lambda: log.count > 0)
        if not log.count:
            raise Refusal("Nothing is coming: add a ship, or advance by days instead.")
    turn.summary = f"Advanced {counted(turn.day - start, 'day')} to {turn.date()}"
    if turn.day == start:
        turn.summary = f"Stopped for the referee on {turn.date()}"
    elif isinstance(until, int) and turn.day < until:
        turn.summary += ", and stopped for the referee"


def next_to_undo(game: Game) -> Action | None:
    return next(iter(_NEWEST_STANDING.rows(campaign=game.campaign_id)), None)


@action("Undo", returns=UndoneSerializer, journalled=False)
def undo(turn: Turn) -> Action:
    last = next_to_undo(turn)
    if last is None:
        raise Refusal("There is nothing to undo.")
    kept = events.stored_event_data(turn, Event.objects.filter(action=last).order_by("pk")[:SHOWN_EVENTS])
    journal.restore(last)
    last.undone = True
    last.undone_events = [{name: value for name, value in event.items() if name != "id"} for event in kept]
    last.save(update_fields=["undone", "undone_events"])
    turn.reread_state()
    turn.summary = f"Undone: {last.summary}"
    return last


@action("Choose the subsystems", SettingsOrder)
def change_settings(
    turn: Turn, *, subsystems: Collection[str] | None = None, house_rules: dict[str, Any] | None = None
) -> None:
    done = []
    if subsystems is not None:
        for app in all_subsystems():
            if turn.is_on(app) != (app.label in subsystems):
                done.append(_switch(turn, app))
    if house_rules is not None:
        turn.state.house_rules = house_rules
        done.append("changed the house rules")
    turn.summary = listed(done).capitalize() or "Changed nothing"


def _switch(turn: Turn, app: GameApp) -> str:
    if turn.is_on(app):
        if business := [phrase for reply in OPEN_BUSINESS.of(app, turn, None) for phrase in reply]:
            raise Refusal(f"{app.verbose_name} cannot be switched off while it has {listed(business)}.")
        turn.state.subsystems[app.label][-1][1] = turn.day - 1
        SWITCHED_OFF.of(app, turn)
        return f"switched {app.verbose_name} off"
    # Before time has moved, it counts as having always been on.
    spans = turn.state.subsystems.get(app.label, []) if turn.day else []
    turn.state.subsystems[app.label] = [*spans, [turn.day or None, None]]
    return f"switched {app.verbose_name} on"


@action("Save the house rules", RulesOrder)
def edit_rules(turn: Turn, *, app: GameApp, rules: Any) -> None:
    overrides = house_rules.overrides_after(app, turn.campaign.preset, {}, house_rules.as_data(rules))
    others = {label: values for label, values in turn.state.house_rules.items() if label != app.label}
    turn.state.house_rules = {**others, app.label: overrides} if overrides else others
    turn.summary = f"Changed the house rules of {str(app.verbose_name).lower()}"


@action("Change the calendar", CalendarOrder)
def set_calendar(turn: Turn, *, calendar: dict[str, Any]) -> None:
    if turn.day:
        raise Refusal("The calendar is fixed once time has moved: undo back to the first day to change it.")
    turn.state.calendar = calendar
    turn.save()
    turn.reread_state()
    turn.summary = f"Set the calendar, starting on {turn.date()}"


@action("Dealt with", on=Event)
def dismiss(turn: Turn, event: Event) -> None:
    oldest = events.inbox(turn).order_by("pk").values_list("pk", flat=True).first()
    if not events.as_they_stand([event])[0].needs_referee:
        raise Refusal("That event is not in the inbox.")
    turn.log.append(Mark(event=event, kind=Mark.Kind.CLEARED if event.pk == oldest else Mark.Kind.DISMISSED))
    turn.summary = f"Dealt with “{event}”"


@action("Clear the inbox")
def dismiss_all(turn: Turn) -> None:
    waiting = events.inbox(turn).aggregate(count=Count("pk"), newest=Max("pk"))
    if not waiting["count"]:
        raise Refusal("The inbox is already empty.")
    turn.log.append(Mark(event_id=waiting["newest"], kind=Mark.Kind.CLEARED))
    turn.summary = f"Cleared {counted(waiting['count'], 'event')} from the inbox"


@action("Reveal to the players", on=Event)
def reveal(turn: Turn, event: Event) -> None:
    if not events.as_they_stand([event])[0].secret:
        raise Refusal("That event is not a secret.")
    turn.log.append(Mark(event=event, kind=Mark.Kind.REVEALED))
    turn.summary = f"Revealed “{event}”"
