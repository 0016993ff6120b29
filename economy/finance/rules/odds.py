"""The exact odds of a run of monthly rolls.

The chance of every total is carried forward a month at a time, for each state of the rainmakers' after-effects.
Nothing is sampled. This is the only module that needs numpy, so import it where it is used.
"""

import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from campaigns.core.dice import parse_dice
from campaigns.core.money import prorated
from campaigns.core.refusal import Refusal
from economy.finance.rules import month as rules
from economy.finance.rules.house import FinanceRules
from economy.finance.rules.month import AfterEffects, Rain, Trade

Chances = NDArray[np.float64]
States = tuple[AfterEffects, ...]
Months = Sequence[tuple[Trade | None, int]]

# A percentile is the least total whose chance of not being passed reaches it. The margin is for ties.
PERCENTILES = np.array([0.1, 0.5, 0.9]) - 1e-11
# Totals less likely than this change no digit of any answer, and would be most of the work.
NEGLIGIBLE = 1e-16
MOST_CELLS = 3_000_000


class Outlook(NamedTuple):
    mean: int
    p10: int
    p50: int
    p90: int
    broke: float


@dataclass(frozen=True, eq=False)
class _Roll:
    """A month's roll, from each state of the after-effects."""

    after: States
    # In ROI, rising.
    results: list[int]
    # The chances by result, state after and state before.
    moves: Chances

    @cached_property
    def kernel(self) -> Chances:
        """With one state before and one after: the chance of every step, from the greatest result down."""
        kernel = np.zeros(self.results[-1] - self.results[0] + 1)
        kernel[[self.results[-1] - times for times in self.results]] = self.moves[:, 0, 0]
        return kernel


@dataclass(frozen=True, eq=False)
class _Month:
    roll: _Roll
    # What each result comes to.
    amounts: list[int]
    whole: bool

    @cached_property
    def means(self) -> Chances:
        """By the state before."""
        means: Chances = np.array(self.amounts, dtype=float) @ self.roll.moves.sum(axis=1)
        return means

    @cached_property
    def transitions(self) -> Chances:
        """By the state after and the state before."""
        transitions: Chances = self.roll.moves.sum(axis=0)
        return transitions


def outlooks(months: Months, roi: int, effects: AfterEffects, house: FinanceRules) -> Iterator[Outlook]:
    """The cash at each close, given each month's roll and what the cash would then be with no rolls at all."""
    rolled, certain = _rolled(months, roi, effects, house), [cash for _, cash in months]
    return map(
        _outlook, certain, _means(rolled), _percentiles(rolled, roi or 1), _ruin(rolled, certain, roi or 1)
    )


def last_outlook(months: Months, roi: int, effects: AfterEffects, house: FinanceRules) -> Outlook:
    """The same, at the last close alone."""
    rolled, certain = _rolled(months, roi, effects, house), [cash for _, cash in months]
    *_, broke = _ruin(rolled, certain, roi or 1)
    return _outlook(certain[-1], *_luck_in_all(rolled, roi or 1), broke)


@lru_cache(maxsize=32)
def _luck_in_all(months: tuple[_Month | None, ...], roi: int) -> tuple[float, list[int]]:
    """It does not depend on the cash, so rainmakers of one skill share it, and one month's choices the next's."""
    return list(_means(months))[-1], list(_percentiles(months, roi))[-1]


def _outlook(cash: int, mean: float, percentiles: list[int], broke: float) -> Outlook:
    p10, p50, p90 = percentiles
    return Outlook(cash + round(mean), cash + p10, cash + p50, cash + p90, min(1.0, round(broke, 13)))


def _rolled(
    months: Months, roi: int, effects: AfterEffects, house: FinanceRules
) -> tuple[_Month | None, ...]:
    rolled: list[_Month | None] = []
    states: States = (effects,)
    for trade, _ in months:
        month = None
        if trade and roi:
            share = (1, 1) if trade.days == trade.month_days else (trade.days, trade.month_days)
            month = _month(states, trade.risky, trade.bonus, trade.skills, share, roi, house)
            states = month.roll.after
        rolled.append(month)
    return tuple(rolled)


def _means(months: Sequence[_Month | None]) -> Iterator[float]:
    mean, chances = 0.0, np.ones(1)
    for month in months:
        if month and month.transitions.size == 1:
            mean += month.means.item()
        elif month:
            mean, chances = mean + float(month.means @ chances), month.transitions @ chances
        yield mean


def _percentiles(months: Sequence[_Month | None], roi: int) -> Iterator[list[int]]:
    spread = _Spread(roi)
    for number, month in enumerate(months):
        if month:
            (states, _, remainders), rest = spread.chances.shape, months[number:]
            if states > 1 and remainders > 1 and month.whole and rest.count(month) == len(rest) > 1:
                yield from (ahead.percentiles() for ahead in spread.repeated(month.roll, len(rest)))
                return
            spread.roll(month)
        yield spread.percentiles()


def _ruin(months: Sequence[_Month | None], certain: Sequence[int], roi: int) -> Iterator[float]:
    """The chance of having been below zero by each close. Only the campaigns still in doubt are carried on."""
    # From the last month back: the total, as each begins, from which the worst of luck cannot go broke.
    safe_from: list[int] = []
    for month, cash in zip(reversed(months), reversed(certain), strict=True):
        safe_from.append(max([-cash, *safe_from[-1:]]) - (month.amounts[0] if month else 0))
    in_doubt, broke = _Spread(roi), 0.0
    for month, cash, safe in zip(months, certain, reversed(safe_from), strict=True):
        in_doubt.drop_from(safe)
        if in_doubt.chances.size:
            if month:
                in_doubt.roll(month)
            broke += in_doubt.drop_below(-cash)
        yield broke


@dataclass
class _Spread:
    """The chances of what the rolls have come to so far.

    A total is `roi * step + remainder`. Only a part of a month makes a new remainder, so there are few, and the
    chances stay a dense array: after-effects × step × remainder.
    """

    roi: int
    lowest: int = 0
    remainders: Sequence[int] = (0,)
    chances: Chances = field(default_factory=lambda: np.ones((1, 1, 1)))
    # Until it is this wide, the negligible steps are quicker to carry along than to look for.
    trim_at: int = 60

    def roll(self, month: _Month) -> None:
        roll = month.roll
        if not month.whole:
            self._roll_part(month)
        elif roll.moves[0].size == len(self.remainders) == 1:
            # The usual month, in a fraction of the time.
            self.chances = np.correlate(self.chances.ravel(), roll.kernel, "full").reshape(1, -1, 1)
            self.lowest += roll.results[0]
        else:
            self._shift(roll.moves, roll.results)
        self._trim()

    def repeated(self, roll: _Roll, count: int) -> Iterator["_Spread"]:
        """The totals, without their states, after each of so many whole months of one roll.

        What those months add depends on the state but not on the remainder, so it is worked out once, from the
        last month back, and added to every remainder.
        """
        states, width, _ = self.chances.shape
        added = _Spread(self.roi, chances=np.ones((states, 1, 1)))
        backwards, start = roll.moves.transpose(0, 2, 1).copy(), self.chances.transpose(1, 2, 0).copy()
        for _ in range(count):
            added._shift(backwards, roll.results)
            added._trim()
            totals = replace(added, remainders=self.remainders)
            totals._shift(start, range(self.lowest, self.lowest + width))
            yield replace(totals, chances=totals.chances.T)

    def percentiles(self) -> list[int]:
        # Flattened, the last two axes run through the totals in rising order.
        totals = self.chances if len(self.chances) == 1 else self.chances.sum(axis=0)
        places = (
            divmod(at, len(self.remainders)) for at in totals.cumsum().searchsorted(PERCENTILES).tolist()
        )
        return [(self.lowest + step) * self.roi + self.remainders[remainder] for step, remainder in places]

    def drop_below(self, total: int) -> float:
        """Returns the chance that it has dropped."""
        step, remainder = divmod(total, self.roi)
        steps, dropped = step - self.lowest, 0.0
        if steps > 0:
            dropped = float(self.chances[:, :steps].sum())
            self.chances, self.lowest = self.chances[:, steps:], step
        if steps >= 0 and remainder > self.remainders[0]:
            edge = self.chances[:, :1, : bisect_left(self.remainders, remainder)]
            dropped += float(edge.sum())
            edge.fill(0)
        return dropped

    def drop_from(self, total: int) -> None:
        """The steps that lie wholly at this total or above."""
        self.chances = self.chances[:, : max(0, -(-total // self.roi) - self.lowest)]

    def _shift(self, moves: Chances, steps: Sequence[int]) -> None:
        """Each of the matrices takes the chances from state to state, and moves them by its number of steps."""
        moved = self._moved(moves)
        width, least = moved.shape[2], steps[0]
        self._clear(moves.shape[1], least, steps[-1], moved.shape[3])
        for step, chances in zip(steps, moved, strict=True):
            self.chances[:, step - least : step - least + width] += chances

    def _roll_part(self, month: _Month) -> None:
        moved = self._moved(month.roll.moves)
        places = [[divmod(amount + old, self.roi) for old in self.remainders] for amount in month.amounts]
        self.remainders = sorted({remainder for row in places for _, remainder in row})
        width, least = moved.shape[2], places[0][0][0]
        self._clear(moved.shape[1], least, places[-1][-1][0], len(self.remainders))
        for row, chances in zip(places, moved, strict=True):
            for old, (step, remainder) in enumerate(row):
                new = bisect_left(self.remainders, remainder)
                self.chances[:, step - least : step - least + width, new] += chances[..., old]

    def _moved(self, moves: Chances) -> Chances:
        states = len(self.chances)
        _check_size(moves.size // states * self.chances[0].size)
        moved = moves.reshape(-1, states) @ self.chances.reshape(states, -1)
        return moved.reshape(*moves.shape[:2], *self.chances.shape[1:])

    def _clear(self, states: int, least: int, most: int, remainders: int) -> None:
        """Make room for totals that have moved by so many steps."""
        self.lowest += least
        shape = (states, self.chances.shape[1] + most - least, remainders)
        _check_size(math.prod(shape))
        self.chances = np.zeros(shape)

    def _trim(self) -> None:
        if self.chances.shape[1] > self.trim_at:
            (kept,) = np.nonzero(self.chances.sum(axis=0).sum(axis=1) > NEGLIGIBLE)
            first, last = (int(kept[0]), int(kept[-1])) if kept.size else (0, -1)
            self.chances, self.lowest = self.chances[:, first : last + 1], self.lowest + first
            self.trim_at = (last - first) * 9 // 8 + 8


def _check_size(cells: int) -> None:
    if cells > MOST_CELLS:
        raise Refusal(
            "These trade tables have too many outcomes to forecast so far ahead: ask for fewer months."
        )


@lru_cache(maxsize=128)
def _month(
    states: States,
    risky: bool,
    bonus: int,
    skills: tuple[int, ...],
    share: tuple[int, int],
    roi: int,
    house: FinanceRules,
) -> _Month:
    roll = _roll(states, risky, bonus, skills, house)
    return _Month(roll, [prorated(times * roi, *share) for times in roll.results], share == (1, 1))


@lru_cache(maxsize=128)
def _roll(states: States, risky: bool, bonus: int, skills: tuple[int, ...], house: FinanceRules) -> _Roll:
    fates = [_fates(state, risky, bonus, skills, house) for state in states]
    results = sorted({times for fate in fates for times, _ in fate})
    after = {
        state: place for place, state in enumerate(sorted({state for fate in fates for _, state in fate}))
    }
    moves = np.zeros((len(results), len(after), len(states)))
    for origin, fate in enumerate(fates):
        for (times, state), chance in fate.items():
            moves[results.index(times), after[state], origin] = chance
    return _Roll(tuple(after), results, moves)


@lru_cache(maxsize=1024)
def _fates(
    effects: AfterEffects, risky: bool, bonus: int, skills: tuple[int, ...], house: FinanceRules
) -> dict[tuple[int, AfterEffects], float]:
    """The chance of each result in ROI, with the after-effects that it leaves."""
    fates: dict[tuple[int, AfterEffects], float] = defaultdict(float)
    if risky:
        for face, chance in _totals(rules.RISKY_DICE).items():
            fates[rules.risky_result(face, house), effects] += chance
        return fates
    for rain, rain_chance in _rains(skills, house).items():
        instead = rain.instead_of_roll(house)
        after = effects.after(rain, rolled=instead is None)
        modifier = sum(value for _, value in rules.normal_modifiers(bonus, rain, effects, house))
        for times, chance in (_normal_results(modifier, house) if instead is None else {instead: 1}).items():
            fates[times, after] += rain_chance * chance
    return fates


@lru_cache(maxsize=256)
def _normal_results(modifier: int, house: FinanceRules) -> dict[int, float]:
    results: dict[int, float] = defaultdict(float)
    for natural, chance in _totals(rules.NORMAL_DICE).items():
        results[rules.normal_result(natural + modifier, house)] += chance
    return results


@lru_cache(maxsize=64)
def _rains(skills: tuple[int, ...], house: FinanceRules) -> dict[Rain, float]:
    so_far = {Rain(): 1.0}
    for skill in skills:
        alone: dict[Rain, float] = defaultdict(float)
        for natural, chance in _totals(rules.RAINMAKING_DICE).items():
            for lasts, share in _totals(rules.after_effect_dice(house)).items():
                alone[rules.rain_from(natural, skill, lasts, house)] += chance * share
        joined: dict[Rain, float] = defaultdict(float)
        for (theirs, their_chance), (own, own_chance) in product(so_far.items(), alone.items()):
            joined[theirs.joined(own)] += their_chance * own_chance
        so_far = joined
    return so_far


@lru_cache(maxsize=16)
def _totals(expression: str) -> dict[int, float]:
    dice = parse_dice(expression)
    ways = Counter(map(dice.total, product(*(range(1, sides + 1) for sides in dice.sides))))
    return {total: count / ways.total() for total, count in ways.items()}
