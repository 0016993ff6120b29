"""The opportunities that the referee prepares, and finding them."""

from typing import Any

from campaigns.core.actions import action
from campaigns.core.dice import Modifier
from campaigns.core.refusal import Refusal
from campaigns.core.turn import Turn
from campaigns.fleet.models import Ship
from campaigns.fleet.rules import skill_level
from campaigns.fleet.stowage import require_in_service
from ports.models import Lead, Task
from ports.rules import PortRules
from ports.selectors.business import prepared_leads
from ports.serializers.leads import LeadSerializer
from ports.services import inbox

MOST_LEADS = 500


@action("Add a lead", LeadSerializer, returns=LeadSerializer)
def add_lead(turn: Turn, *, ship: Ship | None = None, **values: Any) -> Lead:
    """Players see nothing of it until it is found, and never your notes."""
    if turn.query(Lead).count() >= MOST_LEADS:
        raise Refusal(f"A campaign can hold at most {MOST_LEADS} leads: delete some that are done with.")
    lead = turn.add(Lead(**values))
    turn.summary = "Prepared a lead"
    _hand_over(turn, lead, ship)
    return lead


@action("Edit the lead", LeadSerializer, on=Lead, edits=True, returns=LeadSerializer)
def edit_lead(turn: Turn, lead: Lead, **values: Any) -> Lead:
    ship = values.pop("ship", lead.ship)
    turn.change(lead, **values)
    turn.summary = "Edited a lead"
    if ship != lead.ship:
        _hand_over(turn, lead, ship)
    return lead


@action("Delete the lead", on=Lead)
def delete_lead(turn: Turn, lead: Lead) -> None:
    turn.remove(lead)
    turn.summary = "Deleted a lead"


def _hand_over(turn: Turn, lead: Lead, ship: Ship | None) -> None:
    turn.change(lead, ship=ship, found_day=turn.day if ship else None)
    if ship:
        require_in_service(ship)
        inbox.settle(turn, ship, "ports.seek")
        turn.record("ports.lead", ship, f"The crew of {ship} heard of {_told(lead)}")
        turn.summary = f"Gave {ship} a lead"


def seek(turn: Turn, task: Task) -> None:
    seeker, house = task.character, turn.rules(PortRules)
    help_from = Modifier(task.skill, skill_level(seeker.skills, [task.skill]) or 0)
    roll = turn.roll("ports.seek", seeker, house.throw_dice, f"{seeker} seeks an opportunity", [help_from])
    success = roll.total >= house.throw_target
    roll.outcome = "success" if success else f"short of {house.throw_target}"
    lead = next(iter(prepared_leads(turn, task.world)), None) if success else None
    if lead:
        turn.change(lead, ship=task.ship, found_day=turn.day)
        text = f"{seeker} heard of {_told(lead)}"
    elif success:
        text = f"{seeker} heard of an opportunity, and the referee is to say what it is."
    else:
        text = f"{seeker} found no opportunity at {task.world.public_name}."
    turn.record("ports.seek", task.ship, text, character=seeker, needs_referee=success and not lead)


def _told(lead: Lead) -> str:
    return f"an opportunity{f' at {lead.world.public_name}' if lead.world else ''}: {lead}"
