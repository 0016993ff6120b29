"""What every week in port begins with: docking, lodging and the law."""

from collections.abc import Sequence
from operator import itemgetter

from campaigns.core import services as core
from campaigns.core.actions import action
from campaigns.core.refusal import Refusal
from campaigns.core.turn import Turn
from campaigns.core.words import listed
from campaigns.fleet import selectors as fleet
from campaigns.fleet.categories import DOCKING
from campaigns.fleet.hooks import DOCKING_PAID
from campaigns.fleet.models import Ship
from campaigns.worlds.models import World
from ports.models import Berth, Port
from ports.rules import PortRules
from ports.selectors import weeks
from ports.selectors.ratings import Ratings, port_of, ratings

LODGING = "lodging"


@action("Begin the week", on=Ship)
def begin_week(turn: Turn, ship: Ship) -> None:
    """Pay for the week and roll for the law now, without waiting for the clock to leave today."""
    port_of(turn, ship)
    if (next_day := weeks.next_week_day(turn, ship)) > turn.day:
        raise Refusal(f"This week has already begun for {ship}: the next begins on {turn.date(next_day)}.")
    _begin(turn, [ship])


@action("Finish the week", on=Ship)
def finish_week(turn: Turn, ship: Ship) -> None:
    """The calendar moves, for everyone, to the end of this ship's week."""
    world = port_of(turn, ship)
    week = weeks.this_week(turn, ship)
    assert week
    core.advance(turn, until=week.next_day, stop_for_referee=False)
    turn.summary = f"{ship} finished week {week.number} at {world}, and it is now {turn.date()}"


def stay_on(turn: Turn, ship: Ship) -> None:
    """The crew is using a further week in port, so it is paid for even if the ship then leaves today."""
    week = weeks.this_week(turn, ship)
    if week and week.optional:
        _begin(turn, [ship])


def arrived(turn: Turn, ship: Ship, by_voyage: bool) -> None:
    """A ship that is only placed begins as the clock leaves the day."""
    _new_stay(turn.one_or_new(Berth, ship=ship))
    if by_voyage and _has_work(turn, ship):
        _begin(turn, [ship])


def next_week(turn: Turn) -> int | None:
    soonest_first = sorted(weeks.next_week_days(turn), key=itemgetter(0))
    return next((day for day, ship in soonest_first if _has_work(turn, ship)), None)


def begin_weeks(turn: Turn) -> None:
    _begin(
        turn, [ship for day, ship in weeks.next_week_days(turn) if day == turn.day and _has_work(turn, ship)]
    )


def berths_of(turn: Turn, ships: Sequence[Ship]) -> list[Berth]:
    """Their present stays, even if they came while the subsystem was off."""
    turn.add_all([Berth(ship=ship) for ship in ships if not turn.one(Berth, ship=ship)])
    berths = [berth for ship in ships for berth in turn.rows(Berth, ship=ship)]
    for berth in berths:
        if berth.arrived_day != berth.ship.arrived_day:
            _new_stay(berth)
    return berths


def _new_stay(berth: Berth) -> None:
    berth.arrived_day, berth.stays = berth.ship.arrived_day, berth.stays + 1
    berth.weeks, berth.week_day = 0, None


def _has_work(turn: Turn, ship: Ship) -> bool:
    """It is in a port, or the referee has yet to hear that there is no telling."""
    if ship.world is None:
        return False
    has_port = ratings(turn, ship.world).has_port
    return not _noted(turn, ship.world) if has_port is None else has_port


def _noted(turn: Turn, world: World) -> bool:
    port = turn.one(Port, world=world)
    return bool(port and port.noted)


def _begin(turn: Turn, ships: Sequence[Ship]) -> None:
    rated = {world: ratings(turn, world) for world in dict.fromkeys(ship.world for ship in ships) if world}
    unrated = [world for world, known in rated.items() if None in (known.has_port, known.authority)]
    turn.add_all([Port(world=world) for world in unrated if not turn.one(Port, world=world)])
    for berth in berths_of(turn, ships):
        world = berth.ship.world
        assert world
        known = rated[world]
        if known.has_port:
            berth.weeks, berth.week_day, berth.law_came = berth.weeks + 1, turn.day, None
            _pay(turn, berth, world)
        if known.has_port and known.authority:
            _roll_for_the_law(turn, berth, world, known.authority)
        else:
            _note_missing_rating(turn, berth.ship, world, known)


def _pay(turn: Turn, berth: Berth, world: World) -> None:
    ship, place = berth.ship, world.public_name
    event = turn.record(weeks.WEEK_EVENT, ship, f"{ship} began week {berth.weeks:,} in port at {place}.")
    berth.docking, berth.lodging = weeks.docking_fee(turn, ship), 0
    turn.post(event, berth.docking, DOCKING, f"Docking and resupply at {place}", source=ship)
    for character in fleet.aboard(turn, ship):
        if fee := weeks.lodging_fee(turn, character):
            payer = fleet.living_payer(turn, character)
            turn.post(event, fee, LODGING, f"Lodging for {character} at {place}", source=payer)
            berth.lodging += fee
    if berth.docking:
        DOCKING_PAID(turn, ship, berth.docking)


def _roll_for_the_law(turn: Turn, berth: Berth, world: World, authority: int) -> None:
    """An encounter is the referee's to spring, so the roll is secret."""
    ship, house = berth.ship, turn.rules(PortRules)
    roll = turn.roll("ports.law", ship, house.law_dice, "The law", path=f"stay{berth.stays}")
    berth.law_came = came = roll.total <= authority
    roll.outcome = f"{'at or under' if came else 'over'} Authority {authority}"
    if came:
        text = (
            f"The law at {world.public_name} asks {ship} for its papers. Manifest: {fleet.manifest(turn, ship)}. "
            f"Crew: {listed(fleet.aboard(turn, ship)) or 'nobody'}."
        )
    else:
        text = f"The law at {world.public_name} left {ship} alone."
    turn.record(weeks.LAW_EVENT, ship, text, secret=True, needs_referee=came)


def _note_missing_rating(turn: Turn, ship: Ship, world: World, known: Ratings) -> None:
    port = turn.one(Port, world=world)
    if port and not port.noted:
        port.noted = True
        rating, skipped = ("Authority", "the law") if known.has_port else ("Technology", "the week in port")
        text = (
            f"{ship} is at {world.public_name}, which has no rating for {rating}, so {skipped} is skipped there. "
            "Set the ratings on the world's page."
        )
        turn.record("ports.unrated", ship, text, secret=True, needs_referee=True)
