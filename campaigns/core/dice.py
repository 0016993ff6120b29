"""Dice expressions, and faces that follow from a seed and a key."""

import re
import struct
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from hashlib import shake_256
from typing import Any, NamedTuple, NewType, TypedDict

# Marks a house rule as a dice expression, so that its field checks it.
DiceText = NewType("DiceText", str)

MOST_DICE = 100
MOST_SIDES = 1_000_000

_TERM = r"(?:[0-9]{0,3}d[0-9]{0,7}|[0-9]{1,9})"
_EXPRESSION = re.compile(rf"([-+]?{_TERM}(?:[-+]{_TERM})*)(?:x([0-9]{{1,6}}))?")


class Modifier(NamedTuple):
    label: str
    value: int


@dataclass(frozen=True, slots=True)
class Dice:
    sides: tuple[int, ...]
    # What each face counts for: 1, -1 when it is subtracted, 10 for the tens of a d66.
    weights: tuple[int, ...]
    constant: int

    def total(self, faces: Sequence[int]) -> int:
        return sum(map(int.__mul__, self.weights, faces)) + self.constant

    @property
    def ends(self) -> tuple[int, int]:
        """The least and the most that they can total."""
        each = [(weight, weight * sides) for weight, sides in zip(self.weights, self.sides, strict=True)]
        return self.constant + sum(map(min, each)), self.constant + sum(map(max, each))


@lru_cache(maxsize=1024)
def parse_dice(text: str) -> Dice:
    """`2d6`, `3D-2D`, `1D+10`, `2d6x10` or `d66`. A bare D has six sides, and `x` multiplies the whole."""
    typed = "".join(text.lower().translate(str.maketrans("×*−–", "xx--")).split())
    if typed == "d66":
        return Dice((6, 6), (10, 1), 0)
    found = _EXPRESSION.fullmatch(typed) if len(typed) <= 500 else None
    if not found:
        raise ValueError(f"“{text[:40]}” is not a dice expression: write it like 2d6, 1D+10 or 3D-2D.")
    times = int(found[2] or 1)
    sides: list[int] = []
    weights: list[int] = []
    constant = 0
    for sign, term in re.findall(r"([-+]?)([0-9d]+)", found[1]):
        weight = -times if sign == "-" else times
        count, is_dice, size = term.partition("d")
        if is_dice:
            sides += [int(size or 6)] * int(count or 1)
            weights += [weight] * int(count or 1)
        else:
            constant += weight * int(term)
    if len(sides) > MOST_DICE:
        raise ValueError(f"A dice expression can hold at most {MOST_DICE} dice.")
    if not all(1 <= size <= MOST_SIDES for size in sides):
        raise ValueError(f"A die has from 1 to {MOST_SIDES:,} sides.")
    return Dice(tuple(sides), tuple(weights), constant)


def keyed_faces(seed: str, key: str, sides: Sequence[int]) -> list[int]:
    """The same faces for the same seed and key, always. At 64 bits a die, the remainder's bias is nil."""
    stream = shake_256(f"{seed}|{key}".encode()).digest(8 * len(sides))
    return [
        draw % size + 1 for draw, size in zip(struct.unpack(f"<{len(sides)}Q", stream), sides, strict=True)
    ]


@dataclass(slots=True)
class Roll:
    key: str
    name: str
    # What the roll is for, in words: "Normal trade".
    label: str
    dice: str
    faces: list[int]
    modifiers: Sequence[Modifier]
    total: int
    entered: bool
    # What the total came to under the rules: "+1 × Cr15,000". The service fills it in.
    outcome: str = ""

    @property
    def natural(self) -> int:
        return self.total - sum(modifier.value for modifier in self.modifiers)

    def as_data(self) -> dict[str, Any]:
        return {
            "key": self.key,
            "name": self.name,
            "label": self.label,
            "dice": self.dice,
            "faces": self.faces,
            "modifiers": [{"label": label, "value": value} for label, value in self.modifiers],
            "total": self.total,
            "entered": self.entered,
            "outcome": self.outcome,
        }


class ShownModifier(TypedDict):
    label: str
    value: int


class ShownRoll(TypedDict):
    """All that players may see of a roll: never its key."""

    label: str
    dice: str
    faces: list[int]
    modifiers: list[ShownModifier]
    total: int
    outcome: str


def as_shown(roll: Mapping[str, Any]) -> dict[str, Any]:
    return {name: roll[name] for name in ShownRoll.__annotations__}
