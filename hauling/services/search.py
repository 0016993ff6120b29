"""Searching the load board, and the dice of each job found."""

from dataclasses import dataclass
from functools import partial

from campaigns.core.actions import action
from campaigns.core.dice import Modifier
from campaigns.core.refusal import Refusal
from campaigns.core.turn import Turn
from campaigns.core.words import counted
from campaigns.fleet import selectors as fleet
from campaigns.fleet.models import Ship
from campaigns.fleet.rules import FleetRules
from campaigns.worlds.models import World
from hauling import rules
from hauling.models import Board, Job
from hauling.rules import MOST_JOBS, Goods, HaulingRules, JobRow
from hauling.selectors import load_board, reach, shipping
from hauling.selectors.reach import Stop, Way
from hauling.serializers.jobs import LoadBoardSerializer
from hauling.services.offers import pay_at, put_on_board, roll_collateral, set_route


@action("Search the board", on=Ship, returns=LoadBoardSerializer)
def search(turn: Turn, ship: Ship) -> dict[str, list[Job]]:
    """Rolls the jobs on offer where the ship is. Each repeated search there adds Friction."""
    if reason := load_board.why_no_search(turn, ship):
        raise Refusal(reason)
    assert ship.world
    house, port = turn.rules(HaulingRules), shipping.port_of(turn, ship.world)
    ways = reach.ways_from(turn, ship, ship.world)
    destinations = reach.destinations(turn, ways)
    if not destinations:
        raise Refusal(_nowhere_to_go(turn, ship, ship.world))
    board = _count_search(turn, ship, ship.world)
    modifiers = [
        Modifier(f"{port.title} port", port.bonus),
        Modifier("Friction", -port.friction),
        Modifier("Friction of searching again", -house.repeat_friction * (board.searches - 1)),
    ]
    roll = turn.roll("hauling.jobs", ship, house.jobs_dice, "Jobs", modifiers, path=f"search{board.number}")
    count = min(max(0, roll.total), MOST_JOBS)
    roll.outcome = counted(count, "job") if count else "no job"
    dice = _JobDice(turn, ship, board.number, modifiers, shipping.goods_at(turn, port), destinations, ways)
    rolled = [dice.job(place) for place in range(1, count + 1)]
    worlds = turn.many(World, [to.pk for _, to in rolled])
    jobs = put_on_board(turn, ship, [turn.change(job, destination=worlds[to.pk]) for job, to in rolled])
    turn.record(
        "hauling.search", ship, f"{ship} found {roll.outcome} on the load board at {ship.place_name}."
    )
    return {"jobs": jobs}


def _nowhere_to_go(turn: Turn, ship: Ship, world: World) -> str:
    if turn.rules(FleetRules).travel == "lanes":
        return f"No lane leads from {world} to a world that the players know: add one."
    if not world.place:
        return f"{world} has no hex, so its jobs have nowhere to go: fill it in, or add a lane."
    return f"No other world with a load board is within reach of {ship}: add one, or write a job by hand."


def _count_search(turn: Turn, ship: Ship, world: World) -> Board:
    house, boards = turn.rules(HaulingRules), turn.rows(Board, ship=ship)
    values = {
        "number": max((board.number for board in boards), default=0) + 1,
        "searches": load_board.earlier_searches(turn, ship) + 1,
        "searched_day": turn.day,
        "seen_day": turn.day,
    }
    here = load_board.board_here(turn, ship)
    forgotten = turn.day - max(house.away_days, house.search_days)
    turn.remove(*(board for board in boards if board is not here and board.seen_day <= forgotten))
    return turn.change(here, **values) if here else turn.add(Board(ship=ship, world=world, **values))


@dataclass
class _JobDice:
    """Rolls the jobs of one search."""

    turn: Turn
    ship: Ship
    search: int
    modifiers: list[Modifier]
    goods: list[Goods]
    destinations: list[Stop]
    ways: dict[Stop, Way]

    def job(self, place: int) -> tuple[Job, Stop]:
        turn, ship, house = self.turn, self.ship, self.turn.rules(HaulingRules)
        path, label = f"search{self.search}.job{place}", f"Job {place},"
        roll = partial(turn.roll, path=path)
        size, special_size = self._row("size", label, path)
        rate, special_rate = self._row("rate", label, path)
        job = Job(rate=rate.rate)
        if special_size or special_rate:
            extra = roll(
                "hauling.accessorial", ship, rules.die_for(house.accessorials), f"{label} accessorial"
            )
            job.accessorial = extra.outcome = rules.row_for(extra.total, house.accessorials).name
        tons = roll("hauling.tons", ship, size.tons, f"{label} load")
        job.tons, tons.outcome = tons.total, fleet.in_hold_units(turn, tons.total)
        goods = turn.draw("hauling.goods", ship, self.goods, f"{label} goods", path=path)
        job.goods, job.value = goods.name, goods.value
        job.collateral = roll_collateral(turn, ship, job, f"{label} collateral", path)
        to = turn.draw("hauling.destination", ship, self.destinations, f"{label} destination", path=path)
        set_route(turn, job, to.name, self.ways[to])
        job.honest_pay = pay_at(turn, job, rate.rate)
        return job, to

    def _row(self, what: str, label: str, path: str) -> tuple[JobRow, bool]:
        """The table's row for size or for rate, and whether it was special."""
        house = self.turn.rules(HaulingRules)
        throw = partial(
            self.turn.roll, f"hauling.{what}", self.ship, house.job_dice, modifiers=self.modifiers
        )
        roll = throw(f"{label} {what}", path=path)
        if special := rules.is_special(roll.total, house):
            roll.outcome = "special"
            roll = throw(f"{label} {what} again", path=f"{path}.again")
        row = rules.row_for(roll.total, house.job_table)
        roll.outcome = row.size if what == "size" else f"{self.turn.money(row.rate)} a ton a day"
        return row, special
