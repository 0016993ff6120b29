"""A character's task for the week: setting it, and its end."""

from campaigns.core.actions import action
from campaigns.core.refusal import Refusal
from campaigns.core.turn import Turn
from campaigns.fleet.models import Character, Ship
from campaigns.fleet.rules import skill_level
from campaigns.fleet.selectors import post_of
from campaigns.fleet.stowage import require_in_service
from campaigns.worlds.models import World
from ports.models import Task, Wound
from ports.rules import PortRules
from ports.selectors.ratings import port_of, require_port
from ports.serializers.tasks import PortTaskSerializer, TaskOrder
from ports.services import care, leads, specialists


@action("Set the task", TaskOrder, on=Character, returns=PortTaskSerializer)
def set_task(
    turn: Turn, character: Character, *, task: str, skill: str = "", world: World | None = None
) -> Task:
    """A search takes a week, and care as long as the wounds need. It lapses if the ship leaves first."""
    require_in_service(character)
    if busy := turn.one(Task, character=character):
        raise Refusal(f"{character} is {busy.doing} until {turn.date(busy.due_day)}: one task at a time.")
    healing = task == Task.Kind.HEAL
    if world and not healing:
        raise Refusal("A search is made where the ship lies: name a world only for care.", field="world")
    begun = turn.add(_care(turn, character, world) if healing else _search(turn, character, task, skill))
    text = f"{character} is {begun.doing} at {begun.world.public_name}, until {turn.date(begun.due_day)}."
    care.record_about(turn, "ports.task", character, text)
    if healing:
        care.report_violence(turn, character, begun.world, turn.rows(Wound, character=character))
    return begun


def _search(turn: Turn, seeker: Character, kind: str, skill: str) -> Task:
    if not seeker.is_pc:
        raise Refusal(f"{seeker} is an NPC, and only PCs seek opportunities or specialists.")
    if seeker.away:
        raise Refusal(f"{seeker} is marked as away, and so does nothing for the ship.")
    ship = _ship_of(turn, seeker)
    world = port_of(turn, ship)
    if kind == Task.Kind.SEEK and skill and skill_level(seeker.skills, [skill]) is None:
        raise Refusal(
            f"{seeker} has no {skill} skill to add: leave it blank, or give it to them.", field="skill"
        )
    due_day = turn.day + turn.rules(PortRules).week_days
    return Task(character=seeker, ship=ship, world=world, kind=kind, skill=skill, due_day=due_day)


def _care(turn: Turn, patient: Character, ashore: World | None) -> Task:
    if not (wounds := turn.rows(Wound, character=patient)):
        raise Refusal(f"{patient} has no wound to treat.")
    if ashore and (patient.away or not post_of(turn, patient)):
        ship, world = None, require_port(turn, ashore)
    else:
        ship = _ship_of(turn, patient)
        world = port_of(turn, ship)
        if ashore not in (None, world):
            raise Refusal(f"{patient} is with {ship} at {world}: mark them as away first.", field="world")
    due_day = turn.day + care.days_to_mend(turn, world, wounds)
    return Task(character=patient, ship=ship, world=world, kind=Task.Kind.HEAL, due_day=due_day)


def _ship_of(turn: Turn, character: Character) -> Ship:
    if post := post_of(turn, character):
        return post.ship
    raise Refusal(f"{character} serves on no ship: sign them on, or for care name the world where they are.")


@action("Call off the task", on=Task)
def call_off_task(turn: Turn, task: Task) -> None:
    """Nothing comes of it, and nothing is paid."""
    care.record_about(turn, "ports.lapsed", task.character, f"{task.character} is no longer {task.doing}.")
    turn.remove(task)


def next_due(turn: Turn) -> int | None:
    return min((task.due_day for task in turn.rows(Task)), default=None)


def resolve(turn: Turn) -> None:
    due = sorted(
        (task for task in turn.rows(Task) if task.due_day <= turn.day), key=lambda t: t.character.number
    )
    for task in due:
        if task.kind == Task.Kind.SEEK:
            leads.seek(turn, task)
    specialists.search(turn, [task for task in due if task.kind == Task.Kind.HIRE])
    care.discharge(turn, [task for task in due if task.kind == Task.Kind.HEAL])
    turn.remove(*due)
