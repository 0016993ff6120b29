"""The shipper's refund of docking fees: one at each end of a job, and no fee twice."""

from campaigns.core.turn import Turn
from campaigns.fleet.categories import DOCKING
from campaigns.fleet.models import Ship
from hauling.models import DockingFee, Haul
from hauling.rules import HaulingRules


def note_fee(turn: Turn, ship: Ship, amount: int) -> None:
    """It is kept, since the ship may take a job here days after paying."""
    values = {"world": ship.world, "day": turn.day, "amount": amount, "refunded": False}
    if fee := turn.one(DockingFee, ship=ship):
        turn.change(fee, **values)
    else:
        turn.add(DockingFee(ship=ship, **values))
    refund(turn, ship)


def refund(turn: Turn, ship: Ship) -> None:
    """Let the fee of this stay, if there is one, serve for every job that begins or ends here."""
    fee = turn.one(DockingFee, ship=ship)
    if not fee or fee.world_id != ship.world_id or fee.day < (ship.arrived_day or 0):
        return
    owed = False
    for haul in turn.rows(Haul, ship=ship):
        if haul.owes_origin and haul.job.origin_id == ship.world_id:
            owed, haul.owes_origin = True, False
        if haul.owes_destination and haul.at_destination:
            owed, haul.owes_destination = True, False
    if owed and fee.amount and not fee.refunded and turn.rules(HaulingRules).refund_docking:
        fee.refunded = True
        text = f"The shipper refunded the docking fee of {ship} at {ship.place_name}."
        event = turn.record("hauling.refund", ship, text)
        turn.post(event, fee.amount, DOCKING, f"Docking at {ship.place_name}, refunded", target=ship)
