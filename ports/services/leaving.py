"""What is left behind when a ship leaves, or someone retires."""

from campaigns.core.turn import Turn
from campaigns.fleet import selectors as fleet
from campaigns.fleet.hooks import Retirement, Trip
from campaigns.fleet.models import Character, CrewPost, Ship
from ports.models import Candidate, Repair, Task, Visit
from ports.rules import PortRules
from ports.selectors import business, loads
from ports.services import repairs, specialists, tasks


def leaving(turn: Turn, ship: Ship, trip: Trip | None) -> None:
    if turn.one(Repair, ship=ship):
        repairs.call_off_repairs(turn, ship)
    aboard = fleet.aboard(turn, ship)
    for task in sorted(turn.rows(Task), key=lambda task: task.character.number):
        # A patient left ashore stays in care; one who sails does not, wherever the care began.
        if task.character in aboard if task.kind == Task.Kind.HEAL else task.ship == ship:
            tasks.call_off_task(turn, task)
    turn.remove(*turn.rows(Candidate, ship=ship))
    if visit := loads.visit_of(turn, ship):
        visit.last_day = turn.day
    forgotten = turn.day - turn.rules(PortRules).return_days
    turn.remove(*(visit for visit in turn.rows(Visit, ship=ship) if visit.last_day < forgotten))


def retiring(turn: Turn, retirement: Retirement) -> None:
    subject = retirement.subject
    if isinstance(subject, Character):
        turn.remove(*turn.rows(Task, character=subject))
        posts = turn.rows(CrewPost, character=subject)
    else:
        leaving(turn, subject, None)
        posts = turn.rows(CrewPost, ship=subject)
    specialists.pay(turn, business.specialists(posts))
