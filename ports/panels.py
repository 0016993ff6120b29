"""What the week in port adds to the shared pages."""

from collections.abc import Iterator
from typing import Any

from campaigns.core.game import Game
from campaigns.core.hooks import Upcoming
from campaigns.core.models import Subject
from campaigns.core.words import listed
from campaigns.doors.hooks import Fact, Link, Panel
from campaigns.fleet import selectors as fleet
from campaigns.fleet.models import Cargo, Character, CrewPost, Ship
from campaigns.worlds.models import World
from ports.models import Damage, Repair, Task, Wound
from ports.rules import PortRules
from ports.selectors import business, loads, weeks
from ports.selectors.ratings import in_port, ratings


def navigation(game: Game) -> list[Link]:
    return [Link("Leads", f"/c/{game.campaign_id}/leads/", order=45)]


def tabs(game: Game, subject: Subject) -> list[Link]:
    if subject.retired_day is not None:
        return []
    return [Link("Port" if subject.is_ship else "Wounds and tasks", f"{subject.get_absolute_url()}port/", 40)]


def buttons(game: Game, subject: Subject) -> list[Panel]:
    if not isinstance(subject, Ship) or subject.retired_day is not None:
        return []
    return [Panel(f"ports/parts.html#{'way_in' if in_port(game, subject) else 'fight'}", order=90)]


def world_panels(game: Game, world: World) -> list[Panel]:
    context = {
        "world": world,
        "ratings": ratings(game, world),
        "house": game.rules(PortRules),
        "markets": loads.markets_at(game, world),
    }
    return [Panel("ports/world.html", context, order=10)]


def facts(game: Game, subject: Subject) -> Iterator[Fact]:
    if subject.retired_day is not None:
        return
    if isinstance(subject, Ship):
        if damage := business.awaiting_repair(game, subject):
            yield Fact("Damaged", listed(harm.component for harm in damage), warning=True)
        if repair := game.one(Repair, ship=subject):
            yield Fact("Under repair", f"until {game.date(repair.ready_day)}")
    elif isinstance(subject, Character):
        if severities := business.severities(game, subject):
            yield Fact("Wounded", f"Severity {listed(severities)}", warning=True)
        if task := game.one(Task, character=subject):
            yield Fact("Task", _under_way(game, task))


def upcoming(game: Game, subject: Subject) -> Iterator[Upcoming]:
    if isinstance(subject, Ship):
        yield from _ship_has_coming(game, subject)
    elif isinstance(subject, Character):
        yield from _character_has_coming(game, subject)


def _ship_has_coming(game: Game, ship: Ship) -> Iterator[Upcoming]:
    if in_port(game, ship):
        guests = [hand for hand in fleet.aboard(game, ship) if hand.ship_pays_living]
        if bill := weeks.docking_fee(game, ship) + sum(weeks.lodging_fee(game, hand) for hand in guests):
            yield Upcoming(weeks.next_week_day(game, ship), ship, "A week in port, if it stays", -bill)
    if repair := game.one(Repair, ship=ship):
        yield Upcoming(repair.ready_day, ship, "The repairs are finished")
    for post in business.specialists(game.rows(CrewPost, ship=ship)):
        if wage := business.wage_due(game, post):
            yield Upcoming(fleet.pay_period(game, post).last, ship, f"Wages of {post.character}", -wage)
    for task in game.rows(Task, ship=ship):
        yield Upcoming(task.due_day, ship, f"{task.character} {_ending(task)}")


def _character_has_coming(game: Game, character: Character) -> Iterator[Upcoming]:
    post = fleet.post_of(game, character)
    pays_own_way = post and not character.ship_pays_living and in_port(game, post.ship)
    if post and pays_own_way and (fee := weeks.lodging_fee(game, character)):
        yield Upcoming(weeks.next_week_day(game, post.ship), character, "Lodging, if the ship stays", -fee)
    task = game.one(Task, character=character)
    if task and task.kind == Task.Kind.HEAL and (bill := business.care_bill(game, character, task.world)):
        yield Upcoming(task.due_day, character, "The bill for medical care", -bill)


def open_business(game: Game, ship: Subject | None) -> Iterator[str]:
    for repair in game.rows(Repair):
        if ship in (None, repair.ship):
            yield f"work in the yard on {repair.ship}"
    for cargo in game.rows(Cargo, ship=ship) if ship else game.rows(Cargo):
        if cargo.loaded_by == business.PORTS:
            yield f"{fleet.in_hold_units(game, cargo.tons)} of {cargo} aboard {cargo.ship}"
    if ship is None:
        yield from map(str, game.rows(Task))


def _ending(task: Task) -> str:
    return "leaves care" if task.kind == Task.Kind.HEAL else f"finishes {task.doing}"


def _under_way(game: Game, task: Task) -> str:
    return f"{task.doing}, until {game.date(task.due_day)}"


def player_panels(game: Game, subject: Subject) -> list[Panel]:
    """A character's player sees the ship's affairs too, as one of its crew."""
    shown: dict[str, Any] = {}
    ship = subject if isinstance(subject, Ship) else None
    if isinstance(subject, Character):
        post = fleet.post_of(game, subject)
        ship, shown["crew"] = post.ship if post else None, _crew_for_players(game, [subject])
    if ship and ship.retired_day is None:
        shown |= _ship_for_players(game, ship)
    return [Panel("ports/player.html", {"port": shown}, order=10)] if any(shown.values()) else []


def _ship_for_players(game: Game, ship: Ship) -> dict[str, Any]:
    market = loads.market(game, ship)
    return {
        "crew": _crew_for_players(game, [post.character for post in fleet.crew(game, ship)]),
        "damage": [
            {"component": harm.component, "extent": harm.extent, "under_repair": harm.under_repair}
            for harm in game.rows(Damage, ship=ship)
        ],
        "candidates": [str(candidate) for candidate in business.candidates(game, ship)],
        "leads": [
            {"text": lead.text, "where": lead.world.public_name if lead.world else "", "day": lead.found_day}
            for lead in business.found_leads(game, ship)
        ],
        "prices": [
            {"goods": price.goods, "market": price.market_words, "buy": price.buy, "sell": price.sell}
            for price in (market.prices if market else ())
        ],
    }


def _crew_for_players(game: Game, crew: list[Character]) -> list[dict[str, str]]:
    shown = []
    for character in crew:
        wounds, task = game.rows(Wound, character=character), game.one(Task, character=character)
        if wounds or task:
            doing = _under_way(game, task) if task else ""
            shown.append({"name": character.name, "wounds": ", ".join(map(str, wounds)), "task": doing})
    return shown
