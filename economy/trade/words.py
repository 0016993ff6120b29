"""Phrases for what a ship carries."""

from campaigns.core.words import counted
from campaigns.fleet.models import Cargo, Passenger


def party_of(count: int, passage: str) -> str:
    return counted(count, f"{passage} passenger")


def in_words(thing: Cargo | Passenger) -> str:
    if isinstance(thing, Passenger):
        return party_of(thing.count, thing.passage)
    return f"{thing} ({counted(thing.tons, 'ton')})"
