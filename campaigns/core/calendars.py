"""Calendars as data. Everywhere else time is a day number: 0 is the day the campaign starts."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Any, Literal, NamedTuple

DateFormat = Literal["day_year", "year_month_day", "day_month_year"]
PeriodName = Literal["week", "month", "quarter", "year"]

WEEKS_A_QUARTER = 13
LAST_YEAR = 99_999


class Period(NamedTuple):
    first: int
    last: int

    @property
    def days(self) -> int:
        return self.last - self.first + 1

    def overlap(self, first: int | None, last: int | None) -> "Period | None":
        """The part of this period between two days; None leaves that end open."""
        first = self.first if first is None or first < self.first else first
        last = self.last if last is None or last > self.last else last
        return Period(first, last) if first <= last else None


@dataclass(frozen=True)
class Calendar:
    month_names: tuple[str, ...]
    month_lengths: tuple[int, ...]
    weekdays: tuple[str, ...]
    # Days of the year, counted from 1, that belong to no week, with their names.
    holidays: tuple[tuple[int, str], ...]
    date_format: DateFormat
    show_week: bool
    start_year: int
    # Day 0 of the campaign, as days since the first day of `start_year`.
    start_offset: int

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Calendar":
        return cls(
            month_names=tuple(month["name"] for month in data["months"]),
            month_lengths=tuple(month["days"] for month in data["months"]),
            weekdays=tuple(data["weekdays"]),
            holidays=tuple(sorted((day["day"], day["name"]) for day in data.get("holidays", ()))),
            date_format=data["date_format"],
            show_week=data.get("show_week", False),
            start_year=data["start_year"],
            start_offset=data.get("start_offset", 0),
        )

    @cached_property
    def year_days(self) -> int:
        return sum(self.month_lengths)

    @cached_property
    def _month_starts(self) -> list[int]:
        return [0, *accumulate(self.month_lengths)]

    @cached_property
    def _days_in_weeks(self) -> list[int]:
        outside = {day - 1 for day, _ in self.holidays}
        return [day for day in range(self.year_days) if day not in outside]

    def split(self, day: int) -> tuple[int, int]:
        """The year, and the day within it counted from 0."""
        years, in_year = divmod(day + self.start_offset, self.year_days)
        return self.start_year + years, in_year

    def join(self, year: int, in_year: int) -> int:
        return (year - self.start_year) * self.year_days + in_year - self.start_offset

    def period(self, name: PeriodName, day: int) -> Period:
        return {"week": self.week, "month": self.month, "quarter": self.quarter, "year": self.year}[name](day)

    def year(self, day: int) -> Period:
        first = day - self.split(day)[1]
        return Period(first, first + self.year_days - 1)

    def month(self, day: int) -> Period:
        in_year = self.split(day)[1]
        index = self._month_index(in_year)
        first = day - in_year + self._month_starts[index]
        return Period(first, first + self.month_lengths[index] - 1)

    def months_later(self, day: int, count: int) -> int:
        """The same day of a later month, or the last day of one too short to have it."""
        years, months = divmod(count, len(self.month_lengths))
        month = self.month(day + years * self.year_days)
        for _ in range(months):
            month = self.month(month.last + 1)
        return min(month.first + day - self.month(day).first, month.last)

    def week(self, day: int) -> Period:
        """The week of this day; for a holiday between two weeks, the one after it."""
        length = len(self.weekdays)
        first = self._week_days_before(day) // length * length
        return Period(self._nth_week_day(first), self._nth_week_day(first + length - 1))

    def quarter(self, day: int) -> Period:
        length = len(self.weekdays) * WEEKS_A_QUARTER
        first = self._week_days_before(day) // length * length
        return Period(self._nth_week_day(first - 1) + 1, self._nth_week_day(first + length - 1))

    def weekday(self, day: int) -> str:
        holiday = dict(self.holidays).get(self.split(day)[1] + 1)
        return holiday or self.weekdays[self._week_days_before(day) % len(self.weekdays)]

    def month_name(self, day: int) -> str:
        year, in_year = self.split(day)
        name = self.month_names[self._month_index(in_year)]
        if year < 100:
            # “January 1” would read as a day.
            return f"{name} of year {year}"
        return f"{name} of {year}" if name[-1].isdigit() else f"{name} {year}"

    def describe(self, day: int) -> str:
        """What the date's figures do not say: its weekday, week and month."""
        in_month = day - self.month(day).first
        week = [f"week {in_month // len(self.weekdays) + 1}"] if self.show_week else []
        month = self.month_names[self._month_index(self.split(day)[1])]
        return ", ".join([self.weekday(day), *week, month])

    @cached_property
    def format(self) -> Callable[[int], str]:
        """A day as the campaign writes it. Lists repeat their dates."""
        return lru_cache(maxsize=1024)(self._format)

    def _format(self, day: int) -> str:
        year, in_year = self.split(day)
        if self.date_format == "day_year":
            return f"{in_year + 1:03}-{year:04}"
        month = self._month_index(in_year)
        in_month = in_year - self._month_starts[month] + 1
        if self.date_format == "year_month_day":
            return f"{year:04}-{month + 1:02}-{in_month:02}"
        return f"{in_month} {self.month_names[month]} {year}"

    def parse(self, text: str) -> int:
        """The day of a typed date, whatever its separators, padding or letter case."""
        typed = " ".join(text.casefold().split())[:200]
        month, typed = self._named_month(typed)
        figures = re.findall(r"[0-9]+", typed)
        readable = re.fullmatch(r"[0-9][-–—/., 0-9]*", typed.strip(" ,-/")) and all(
            len(f) < 6 for f in figures
        )
        if readable and month is not None and len(figures) == 2:
            in_month, year = figures[::-1] if len(figures[0]) > 3 else figures
            return self._day_in_month(text, int(year), month + 1, int(in_month))
        if readable and month is None and len(figures) == 2 and self.date_format == "day_year":
            in_year, year = figures[::-1] if len(figures[0]) > 3 >= len(figures[1]) else figures
            if not 1 <= int(in_year) <= self.year_days:
                raise ValueError(f"“{text}” is not a date: the year's days run from 001 to {self.year_days}.")
            return self.join(int(year), int(in_year) - 1)
        if readable and month is None and len(figures) == 3 and self.date_format != "day_year":
            if len(figures[0]) > 2 or (self.date_format == "year_month_day" and len(figures[2]) < 3):
                return self._day_in_month(text, *map(int, figures))
            in_month, number, year = figures
            if self.date_format == "year_month_day" and int(in_month) != int(number):
                if int(number) > len(self.month_names):
                    in_month, number = number, in_month
                elif int(in_month) <= len(self.month_names):
                    raise ValueError(
                        f"“{text}” could be two dates: put the year first, like {self.format(0)}."
                    )
            return self._day_in_month(text, int(year), int(number), int(in_month))
        raise ValueError(f"“{text[:40]}” is not a date in this calendar: write it like {self.format(0)}.")

    def _named_month(self, typed: str) -> tuple[int | None, str]:
        """The month that the text names, in full or by three letters, and the text without it."""
        names = [" ".join(name.casefold().split()) for name in self.month_names]
        short = [name[:3] for name in names]
        spellings = list(enumerate(names)) + [
            (i, name) for i, name in enumerate(short) if short.count(name) == 1
        ]
        for index, name in sorted(spellings, key=lambda spelling: -len(spelling[1])):
            rest, found = re.subn(rf"(?<!\w){re.escape(name)}(?!\w)", " ", typed, count=1)
            if found and not name.isdigit():
                return index, rest
        return None, typed

    def _day_in_month(self, text: str, year: int, month: int, in_month: int) -> int:
        if not 1 <= month <= len(self.month_lengths):
            raise ValueError(f"“{text}” is not a date: the year has {len(self.month_lengths)} months.")
        length = self.month_lengths[month - 1]
        if not 1 <= in_month <= length:
            raise ValueError(f"“{text}” is not a date: {self.month_names[month - 1]} has {length} days.")
        return self.join(year, self._month_starts[month - 1] + in_month - 1)

    def _month_index(self, in_year: int) -> int:
        return bisect_right(self._month_starts, in_year) - 1

    def _week_days_before(self, day: int) -> int:
        years, in_year = divmod(day + self.start_offset, self.year_days)
        return years * len(self._days_in_weeks) + bisect_left(self._days_in_weeks, in_year)

    def _nth_week_day(self, count: int) -> int:
        years, index = divmod(count, len(self._days_in_weeks))
        return years * self.year_days + self._days_in_weeks[index] - self.start_offset
