"""What the referee settles about a character: whether they take part, their family, and how they live."""

from collections.abc import Mapping
from typing import Any

from campaigns.core.actions import action
from campaigns.core.turn import Turn
from campaigns.fleet.models import Character
from campaigns.fleet.selectors import living_payer
from campaigns.fleet.stowage import require_in_service
from society.models import Standing
from society.rules import SocietyRules
from society.selectors import quarter as selectors
from society.selectors.report import Report, report
from society.serializers.standing import ReportSerializer, StandingOrder
from society.services.quarter import move, pay_upkeep


@action("Change the standing", StandingOrder, on=Character, edits=True, returns=ReportSerializer)
def change_standing(
    turn: Turn,
    character: Character,
    *,
    takes_part: bool | None = None,
    parents_unknown: bool = False,
    **values: Any,
) -> Report:
    """A new way of living holds for the whole of the present quarter."""
    require_in_service(character)
    standing = _own_row(turn, character)
    if parents_unknown:
        values["family_soc"] = turn.rules(SocietyRules).unknown_family_soc
    if takes_part is None and standing.takes_part is None and values:
        # Saying how an NPC lives is picking them.
        takes_part = True
    if takes_part not in (None, selectors.takes_part(turn, character)):
        _join_or_leave(turn, character)
        standing.takes_part = takes_part
    turn.change(standing, **values)
    turn.summary = f"Changed the standing of {character}"
    return report(turn, character)


def follow_edit(turn: Turn, character: Character, values: Mapping[str, Any]) -> None:
    """Keep up with an edit of the character's kind or SOC."""
    by_kind = character.retired_day is None and selectors.standing_of(turn, character).takes_part is None
    if by_kind and values.get("kind", character.kind) != character.kind:
        _join_or_leave(turn, character)
    soc = values.get("soc", character.soc)
    # On their first day it is a correction: that is the SOC they start with.
    if soc != character.soc and turn.day != (character.first_day or 0):
        turn.record("society.set", character, f"The SOC of {character} went from {character.soc} to {soc}.")
        move(turn, [(character, soc)])


def _join_or_leave(turn: Turn, character: Character) -> None:
    """Upkeep is paid for just the days that they take part. Call it before the change."""
    if turn.day == (character.first_day or 0):
        return
    if selectors.takes_part(turn, character):
        pay_upkeep(turn, selectors.Quarter(turn), character, living_payer(turn, character), turn.day - 1)
    _own_row(turn, character).first_day = turn.day


def _own_row(turn: Turn, character: Character) -> Standing:
    return turn.one_or_new(Standing, character=character)
