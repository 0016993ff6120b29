"""What a search will find on average, worked out from the tables with no dice rolled."""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial

import numpy as np
from numpy.typing import NDArray

from campaigns.core.dice import parse_dice
from economy.trade.rules import traffic
from economy.trade.rules.house import PASSAGES, SIZES, TradeRules
from economy.trade.rules.traffic import Run

# The chance of each count, from 0 up.
Chances = NDArray[np.float64]
NONE: Chances = np.ones(1)
# A column of the table, its dice and the sum of its modifiers; None for a dash.
Throw = tuple[str, str, int] | None


@lru_cache(maxsize=256)
def _totals(dice: str) -> list[tuple[int, float]]:
    thrown, chances = parse_dice(dice), NONE
    for weight, sides in zip(thrown.weights, thrown.sides, strict=True):
        if weight:
            die = np.zeros(abs(weight) * (sides - 1) + 1)
            die[:: abs(weight)] = 1 / sides
            chances = np.convolve(chances, die)
    return list(enumerate(chances.tolist(), start=thrown.ends[0]))


def _chances(dice: str, shift: int, reads_as: Callable[[int], int]) -> Chances:
    counts, weights = zip(
        *((reads_as(total + shift), chance) for total, chance in _totals(dice)), strict=True
    )
    return np.bincount(counts, weights).astype(np.float64)


def _throw(column: str, run: Run, rules: TradeRules) -> Throw:
    throw = traffic.throw_for(column, run, rules)
    return throw and (column, throw.dice, sum(modifier.value for modifier in throw.modifiers))


# Neighbouring worlds mostly come to the same few throws.
@lru_cache(maxsize=1024)
def _found(throw: Throw) -> Chances:
    if throw is None:
        return NONE
    column, dice, shift = throw
    return _chances(dice, shift, partial(traffic.count_for, column))


def _mean_within(chances: Chances, room: int) -> float:
    return float(chances @ np.minimum(np.arange(len(chances)), max(0, room)))


def expected_passengers(
    run: Run, gains: Mapping[str, int], berths: Mapping[str, int], rules: TradeRules
) -> dict[str, float]:
    """How many of each passage get a berth, when those who pay better get one first."""
    carried = dict.fromkeys(PASSAGES, 0.0)
    queues = dict.fromkeys(berths, NONE)
    for passage in traffic.worth_carrying(gains):
        berth = traffic.berth_of(passage)
        ahead = _mean_within(queues[berth], berths[berth])
        queues[berth] = np.convolve(queues[berth], _found(_throw(passage, run, rules)))
        carried[passage] = _mean_within(queues[berth], berths[berth]) - ahead
    return carried


def expected_freight(run: Run, room: int, rules: TradeRules) -> float:
    """The tons on offer in lots that would each fit, up to the room. Whole lots may leave a little empty."""
    if not run.takes_freight or room <= 0:
        return 0.0
    return _freight_within(tuple((_throw(size, run, rules), rules.lot_dice(size)) for size in SIZES), room)


@lru_cache(maxsize=1024)
def _freight_within(sizes: tuple[tuple[Throw, str], ...], room: int) -> float:
    def tons_that_fit(total: int) -> int:
        tons = traffic.lot_tons(total)
        return tons if tons <= room else 0

    pools = [(_found(throw), _chances(dice, 0, tons_that_fit)) for throw, dice in sizes]
    most = sum((len(lots) - 1) * (len(tons) - 1) for lots, tons in pools)
    length = 1 << max(most, 1).bit_length()
    # The sum of a random number of lots: one generating function inside another, evaluated by FFT.
    spectrum = np.prod([np.polyval(lots[::-1], np.fft.rfft(tons, length)) for lots, tons in pools], axis=0)
    return _mean_within(np.fft.irfft(spectrum, length), room)
