from typing import Any

from campaigns.core.actions import action
from campaigns.core.refusal import Refusal
from campaigns.core.turn import Turn
from campaigns.core.words import counted, listed
from campaigns.fleet.models import Ship
from ports import rules
from ports.rules import PortRules
from ports.serializers.fights import FightOrder
from ports.services.care import add_wound
from ports.services.repairs import add_damage


@action("Record damage and wounds", FightOrder, on=Ship)
def record_fight(
    turn: Turn, ship: Ship, *, damage: list[dict[str, Any]], wounds: list[dict[str, Any]], violent: bool
) -> None:
    """All that a fight or an accident did, added to what there was. Leave blank whatever was not hurt."""
    hits = [hit for hit in damage if hit.get("points") or hit["destroyed"]]
    if not hits and not wounds:
        raise Refusal("Give some component its points of damage, or someone's wound its Severity.")
    for hit in hits:
        add_damage(turn, ship=ship, core=rules.is_core(hit["component"], turn.rules(PortRules)), **hit)
    for wound in wounds:
        add_wound(turn, violent=violent, **wound)
    done = [counted(len(rows), noun) for rows, noun in ((hits, "hit"), (wounds, "wound")) if rows]
    turn.summary = f"Recorded {listed(done)} on {ship}"
