"""Whole credits: reading them as people type them, rounding, and sharing them out."""

import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NewType

# Marks a house rule as money, so that its field takes "15k" or "MCr37.08".
Credits = NewType("Credits", int)

LARGEST_AMOUNT = 10**15
MINUS = "−"

_UNIT = r"(?:[km] ?)?(?:credits?|cr\.?)|[km]"
_MONEY = re.compile(
    rf"(?P<sign>[-+]?) ?(?P<before>{_UNIT})? ?(?P<inner_sign>[-+]?) ?(?P<figure>[0-9.,' ]*[0-9]) ?(?P<after>{_UNIT})?"
)
_GROUPED = re.compile(r"([1-9][0-9]{0,2}([,.' ])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]+))?")
_PLAIN = re.compile(r"([0-9]*)(?:[.,]([0-9]+))?")


def parse_money(text: str) -> int:
    """Credits from `15000`, `15,000`, `Cr15,000`, `15k`, `KCr15`, `MCr37.08`, `-500` or `(500)`."""
    typed = " ".join(text.lower().replace(MINUS, "-").replace("–", "-").replace("’", "'").split())
    bracketed = typed.startswith("(") and typed.endswith(")")
    found = _MONEY.fullmatch(typed[1:-1].strip() if bracketed else typed) if len(typed) < 60 else None
    unreadable = ValueError(f"“{text[:40]}” is not an amount: write it like 15,000, 15k or MCr37.08.")
    if not found or (found["sign"] and found["inner_sign"]):
        raise unreadable
    scales = [unit[0] for unit in (found["before"], found["after"]) if unit and unit[0] in "km"]
    if len(scales) > 1:
        raise unreadable
    scale = {"k": 10**3, "m": 10**6}[scales[0]] if scales else 1

    figure = found["figure"].strip()
    grouped = _GROUPED.fullmatch(figure)
    if grouped and grouped[2] == "." and figure.count(".") == 1 and not grouped[3]:
        if scale == 1:
            raise ValueError(
                f"“{text}” could be read two ways: write {figure.replace('.', '')} if it is that."
            )
        grouped = None
    if grouped:
        whole, fraction = grouped[1].replace(grouped[2], ""), grouped[3]
    elif plain := _PLAIN.fullmatch(figure):
        whole, fraction = plain.groups()
    else:
        raise unreadable

    credits = Fraction(f"{whole or 0}.{fraction or 0}") * scale
    if credits.denominator != 1:
        raise ValueError(f"“{text}” is not a whole number of credits.")
    negative = bracketed or "-" in (found["sign"], found["inner_sign"])
    return -int(credits) if negative else int(credits)


def rounded(amount: Fraction | Decimal | int) -> int:
    """To the nearest credit, half away from zero."""
    return prorated(1, *amount.as_integer_ratio())


def prorated(amount: int, part: int, whole: int) -> int:
    """`part` out of `whole` of an amount, rounded once."""
    exact = amount * part
    size = (2 * abs(exact) + whole) // (2 * whole)
    return -size if exact < 0 else size


def percent_of(amount: int, percent: Decimal | Fraction | int) -> int:
    part, whole = percent.as_integer_ratio()
    return prorated(amount, part, 100 * whole)


def split(amount: int, weights: Sequence[Fraction | Decimal | int]) -> list[int]:
    """Share an amount out to the credit, by largest remainder; ties go to the earlier share."""
    total = sum(Fraction(weight) for weight in weights)
    exact = [divmod(amount * Fraction(weight), total) for weight in weights]
    shares = [int(whole) for whole, _ in exact]
    by_remainder = sorted(range(len(shares)), key=lambda index: -exact[index][1])
    for index in by_remainder[: amount - sum(shares)]:
        shares[index] += 1
    return shares
