"""A campaign as it stands, for reading: the day, the calendar, the house rules, the rows and the cash."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, TypeVar

from campaigns.core import house_rules
from campaigns.core.calendars import Calendar, Period
from campaigns.core.compiled import Compiled, blank, blank_ids, kept_to
from campaigns.core.models import Account, Campaign, State, Subject
from campaigns.core.registry import GameApp, app_of
from campaigns.core.rules import CoreRules
from campaigns.core.workingset import WorkingSet

Rules = TypeVar("Rules")

STATE = Compiled(lambda: State.objects.filter(campaign=blank("pk")))
_BALANCES = Compiled(
    lambda: Account.objects.filter(kept_to("campaign"), pk__in=blank_ids("ids")).values_list("pk", "balance")
)


class Game(WorkingSet):
    """Made from a campaign that `access` has already authorised."""

    def __init__(self, campaign: Campaign) -> None:
        super().__init__(campaign.pk)
        self.campaign = campaign
        self.state = campaign.state
        self.day: int = self.state.day
        self._rules: dict[type, Any] = {}
        self._balances: dict[int, int] = {}

    @cached_property
    def calendar(self) -> Calendar:
        return Calendar.from_data(self.state.calendar)

    def date(self, day: int | None = None) -> str:
        return self.calendar.format(self.day if day is None else day)

    def money(self, amount: int) -> str:
        return self.rules(CoreRules).money(amount)

    def rules(self, declaration: type[Rules]) -> Rules:
        found: Rules | None = self._rules.get(declaration)
        if found is None:
            app = app_of(declaration.__module__)
            overrides = self.state.house_rules.get(app.label, {})
            found = self._rules[declaration] = house_rules.in_force(app, self.campaign.preset, overrides)
        return found

    def is_on(self, app: GameApp) -> bool:
        if not app.subsystem:
            return True
        spans = self.state.subsystems.get(app.label)
        return bool(spans) and spans[-1][1] is None

    def days_on(self, label: str, period: Period | None) -> int:
        """How many days of a period a subsystem was on: it charges for no others."""
        days = 0
        if period:
            for first, last in self.state.subsystems.get(label, ()):
                if part := period.overlap(first, last):
                    days += part.days
        return days

    def cash(self, subject: Subject) -> int:
        if subject.pk not in self._balances:
            self.load_cash([subject.pk])
        return self._balances[subject.pk]

    def load_cash(self, pks: Iterable[int]) -> None:
        """Read these balances, and with them those of every subject at hand."""
        at_hand = (pk for model, known in self._known.items() if issubclass(model, Subject) for pk in known)
        if missing := {*pks, *at_hand} - self._balances.keys():
            self._balances.update(_BALANCES.tuples(campaign=self.campaign_id, ids=list(missing)))
