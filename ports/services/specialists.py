"""Finding specialists, taking them on and paying them."""

from collections import defaultdict
from collections.abc import Sequence

from campaigns.core.actions import action
from campaigns.core.refusal import Refusal
from campaigns.core.turn import Turn
from campaigns.core.words import listed
from campaigns.fleet import selectors as fleet
from campaigns.fleet.categories import SALARIES
from campaigns.fleet.models import Character, CrewPost, Ship
from campaigns.fleet.serializers.people import CharacterSerializer
from campaigns.fleet.services import people
from ports import rules
from ports.models import Candidate, Task
from ports.rules import PortRules
from ports.selectors import business
from ports.selectors.business import PORTS
from ports.serializers.specialists import TakeOnOrder
from ports.services import inbox


def search(turn: Turn, tasks: Sequence[Task]) -> None:
    """Shipmates who look for the same skill find one specialist between them."""
    parties = defaultdict(list)
    for task in tasks:
        parties[task.ship, task.skill.casefold()].append(task)
    turn.add_all([found for party in parties.values() if (found := _search_together(turn, party))])


def _search_together(turn: Turn, party: Sequence[Task]) -> Candidate | None:
    house, ship, skill = turn.rules(PortRules), party[0].ship, party[0].skill
    assert ship
    seekers, best = [task.character for task in party], 0
    for seeker in seekers:
        roll = turn.roll("ports.hire", seeker, house.throw_dice, f"{seeker} looks for a specialist")
        rank = rules.specialist_rank(roll.total, house)
        roll.outcome = f"rank {rank}" if rank else f"short of {house.throw_target}"
        best = max(best, rank or 0)
    found = Candidate(ship=ship, skill=skill, rank=best, arrived_day=ship.arrived_day) if best else None
    text = f"{listed(seekers)} {_finding(found or f'no specialist in {skill}')}"
    turn.record("ports.hire", ship, text, character=seekers[0], needs_referee=found is not None)
    return found


def _finding(found: Candidate | str) -> str:
    """How a search's event ends, by which it is later found in the inbox."""
    return f"found {found}."


@action("Take on", TakeOnOrder, on=Candidate, returns=CharacterSerializer)
def take_on(
    turn: Turn,
    candidate: Candidate,
    *,
    name: str,
    role: str = "",
    rank: int | None = None,
    multiplier: int = 1,
    salary: int | None = None,
) -> Character:
    """They join the crew as an NPC, and the ship pays them, in port or under way, until they sign off."""
    ship, rank = candidate.ship, rank or candidate.rank
    if not business.is_waiting(candidate):
        raise Refusal(f"{ship} has left the port where this specialist was found.")
    period = CrewPost.PayPeriod.WEEK if salary is None else CrewPost.PayPeriod.MONTH
    pay = business.weekly_wage(turn, rank, multiplier) if salary is None else salary
    specialist: Character = people.add_character(
        turn, name=name, kind=Character.Kind.NPC, skills={candidate.skill: rank}
    )
    terms = {"role": role or "specialist", "salary": pay, "pay_period": period, "extra": True}
    people.hire(turn, ship=ship, character=specialist, paid_by=PORTS, **terms)
    _settle(turn, candidate)
    text = f"{ship} took on {specialist}, {candidate.skill} {rank}, at {turn.money(pay)} a {period}."
    turn.summary = turn.record("ports.specialist", ship, text, character=specialist).text
    return specialist


@action("Turn down", on=Candidate)
def turn_down(turn: Turn, candidate: Candidate) -> None:
    _settle(turn, candidate)
    turn.summary = f"Turned down {candidate}"


def _settle(turn: Turn, candidate: Candidate) -> None:
    turn.remove(candidate)
    inbox.settle(turn, candidate.ship, "ports.hire", _finding(candidate))


def next_pay_day(turn: Turn) -> int | None:
    one_of_each = {post.pay_period: post for post in business.specialists(turn.rows(CrewPost))}
    return min((fleet.pay_period(turn, post).last for post in one_of_each.values()), default=None)


def pay_wages(turn: Turn) -> None:
    posts = business.specialists(turn.rows(CrewPost))
    pay(turn, [post for post in posts if fleet.pay_period(turn, post).last == turn.day])


def pay_all(turn: Turn) -> None:
    """The subsystem has been switched off, so no step will come to pay for the days until now."""
    pay(turn, business.specialists(turn.rows(CrewPost)))


def pay(turn: Turn, posts: Sequence[CrewPost]) -> None:
    """Pay these posts for their days of the present period, and remove those that have ended."""
    owed: dict[Ship, list[tuple[CrewPost, int]]] = defaultdict(list)
    for post in sorted(posts, key=lambda post: post.ship.number):
        if wage := business.wage_due(turn, post):
            owed[post.ship].append((post, wage))
    for ship, wages in owed.items():
        event = turn.record(
            "ports.wages", ship, f"{ship} paid {listed(post.character for post, _ in wages)}."
        )
        for post, wage in wages:
            memo = f"Wages of {post.character}, {post.role}"
            turn.post(event, wage, SALARIES, memo, source=ship, target=post.character)
    turn.remove(*(post for post in posts if post.last_day is not None))
