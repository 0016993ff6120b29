"""What the fleet shows to players: plain values only, and no hidden world."""

from collections.abc import Iterator
from typing import Any

from campaigns.core.game import Game
from campaigns.core.models import Subject
from campaigns.doors.hooks import Panel
from campaigns.fleet import rules, selectors
from campaigns.fleet.models import Cargo, Character, Passenger, Ship
from campaigns.fleet.rules import FleetRules


def player_panels(game: Game, subject: Subject) -> Iterator[Panel]:
    if isinstance(subject, Ship):
        lists = {
            "hold": _hold(game, subject),
            "passengers": _passengers(game, subject),
            **_people(game, subject),
        }
    else:
        assert isinstance(subject, Character)
        lists = {"character": _character(game, subject)}
    for order, (name, context) in enumerate(lists.items(), start=70):
        if context:
            yield Panel(f"fleet/player.html#{name}", context, order=order)


def _hold(game: Game, ship: Ship) -> dict[str, Any]:
    if ship.retired_day is not None or not (ship.cargo_tons or game.rows(Cargo, ship=ship)):
        return {}
    return {
        "free": selectors.in_hold_units(game, selectors.room(game, ship).tons),
        "cargo": [
            {
                **_carried(cargo),
                "size": selectors.in_hold_units(game, cargo.tons),
                "cost": cargo.cost,
                "notes": cargo.notes,
                "every_trip": cargo.every_trip,
            }
            for cargo in game.rows(Cargo, ship=ship)
        ],
    }


def _passengers(game: Game, ship: Ship) -> dict[str, Any]:
    classes = game.rules(FleetRules).by_jump
    parties = [
        {**_carried(party), "count": party.count, "passage": party.passage if classes else ""}
        for party in game.rows(Passenger, ship=ship)
    ]
    return {"parties": parties} if parties else {}


def _carried(thing: Cargo | Passenger) -> dict[str, Any]:
    destination = thing.destination and thing.destination.public_name
    return {"name": thing.name, "destination": destination, "pay": thing.pay}


def _people(game: Game, ship: Ship) -> dict[str, dict[str, Any]]:
    crew = [
        {"name": post.character.name, "role": post.role, "away": post.character.away}
        for post in selectors.crew(game, ship)
    ]
    shares = [
        (share.character.name, rules.as_percent(share.percent)) for share in selectors.shares(game, ship)
    ]
    return {"crew": {"crew": crew} if crew else {}, "shareholders": {"shares": shares} if shares else {}}


def _character(game: Game, character: Character) -> dict[str, Any]:
    shown = {
        "skills": rules.write_skills(character.skills, game.rules(rules.FleetRules)),
        "shares": [
            (share.ship.name, rules.as_percent(share.percent))
            for share in selectors.holdings(game, character)
        ],
    }
    return shown if any(shown.values()) else {}
