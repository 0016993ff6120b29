"""Wounds, and medical care."""

from collections.abc import Sequence
from typing import Any

from campaigns.core.actions import action
from campaigns.core.log import NewEvent
from campaigns.core.refusal import Refusal
from campaigns.core.turn import Turn
from campaigns.core.words import listed
from campaigns.fleet.models import Character
from campaigns.fleet.selectors import post_of
from campaigns.fleet.stowage import require_in_service
from campaigns.worlds.models import World
from ports import rules
from ports.models import Task, Wound
from ports.rules import PortRules
from ports.selectors.business import care_bill, severities
from ports.selectors.ratings import ratings, require_ratings
from ports.selectors.weeks import QUESTIONS_EVENT
from ports.serializers.care import NewWoundOrder, WoundSerializer

MEDICAL = "medical"
MOST_WOUNDS = 50


@action("Record a wound", NewWoundOrder, returns=WoundSerializer)
def add_wound(turn: Turn, *, character: Character, **values: Any) -> Wound:
    require_in_service(character)
    if len(severities(turn, character)) >= MOST_WOUNDS:
        raise Refusal(f"A character can have at most {MOST_WOUNDS} wounds.")
    wound = turn.add(Wound(character=character, **values))
    record_about(turn, "ports.wound", character, f"{character} was wounded: {wound}.")
    if care := _care_of(turn, character):
        _make_time_for(turn, care, wound)
        report_violence(turn, character, care.world, [wound])
    return wound


@action("Change the wound", WoundSerializer, on=Wound, edits=True, returns=WoundSerializer)
def edit_wound(turn: Turn, wound: Wound, **values: Any) -> Wound:
    worsens = values.get("severity", 0) > wound.severity
    turn.change(wound, **values)
    if worsens and (care := _care_of(turn, wound.character)):
        _make_time_for(turn, care, wound)
    turn.summary = f"Changed a wound of {wound.character}"
    return wound


@action("Strike off the wound", on=Wound)
def remove_wound(turn: Turn, wound: Wound) -> None:
    """For a mistake, or a wound that mends without a port's doctors. It costs nothing."""
    turn.remove(wound)
    if (care := _care_of(turn, wound.character)) and not severities(turn, wound.character):
        turn.remove(care)
    turn.summary = f"Struck off a wound of {wound.character}"


def _care_of(turn: Turn, character: Character) -> Task | None:
    task = turn.one(Task, character=character)
    return task if task and task.kind == Task.Kind.HEAL else None


def _make_time_for(turn: Turn, care: Task, wound: Wound) -> None:
    care.due_day = max(care.due_day, turn.day + days_to_mend(turn, care.world, [wound]))


def days_to_mend(turn: Turn, world: World, wounds: Sequence[Wound]) -> int:
    (technology,), house = require_ratings(turn, world, "technology"), turn.rules(PortRules)
    return rules.care_weeks([wound.severity for wound in wounds], technology, house) * house.week_days


def report_violence(turn: Turn, patient: Character, world: World, wounds: Sequence[Wound]) -> None:
    violent, authority = [wound for wound in wounds if wound.violent], ratings(turn, world).authority
    if violent and (authority or 0) >= turn.rules(PortRules).questions_authority:
        text = f"The law at {world.public_name} has questions for {patient} about: {listed(violent)}."
        record_about(turn, QUESTIONS_EVENT, patient, text, secret=True, needs_referee=True)


def discharge(turn: Turn, cares: Sequence[Task]) -> None:
    mended = []
    for care in cares:
        patient, place = care.character, care.world.public_name
        event = record_about(
            turn, "ports.healed", patient, f"{patient} left care at {place}, every wound mended."
        )
        bill = care_bill(turn, patient, care.world)
        turn.post(event, bill, MEDICAL, f"Medical care for {patient} at {place}", source=patient)
        mended += turn.rows(Wound, character=patient)
    turn.remove(*mended)


def record_about(turn: Turn, kind: str, character: Character, text: str, **how: Any) -> NewEvent:
    """An event of a character, which their shipmates see too."""
    post = post_of(turn, character)
    return turn.record(kind, post.ship if post else character, text, character=character, **how)
