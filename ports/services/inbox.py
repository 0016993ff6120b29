from campaigns.core import events
from campaigns.core.services import dismiss
from campaigns.core.turn import Turn
from campaigns.fleet.models import Ship


def settle(turn: Turn, ship: Ship, kind: str, ending: str = "") -> None:
    """The referee has done what an event asked, and so need not also mark it as dealt with."""
    asking = events.inbox(turn).filter(ship=ship.pk, kind=kind, text__endswith=ending)
    if event := asking.order_by("pk").first():
        dismiss(turn, event)
