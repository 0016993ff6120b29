from typing import TypedDict

from django.db import models

from campaigns.core.models import CreditsField, DayField, GameRow
from campaigns.core.words import counted
from campaigns.fleet.models import Character, Ship
from campaigns.worlds.models import World
from ports.rules import MarketKind


class Port(GameRow):
    """What the referee has set for a world. A null leaves the value to the rules."""

    world = models.OneToOneField(World, models.CASCADE, related_name="+")
    technology = models.PositiveSmallIntegerField(null=True)
    authority = models.PositiveSmallIntegerField(null=True)
    habitability = models.PositiveSmallIntegerField(null=True)
    population = models.PositiveSmallIntegerField(null=True)
    has_port = models.BooleanField(null=True)
    free_medical = models.BooleanField(null=True)
    # The inbox has been told of a missing rating.
    noted = models.BooleanField(default=False)


class Berth(GameRow):
    """A ship's present stay. The row lasts from stay to stay, so that landing inserts nothing."""

    ship = models.OneToOneField(Ship, models.CASCADE, related_name="+")
    # If this is not the ship's own, it moved while the subsystem was off, and the rest is of an earlier stay.
    arrived_day = DayField(null=True)
    # Counts every stay, so that two worlds on one day get different dice.
    stays = models.PositiveIntegerField(default=0)
    weeks = models.PositiveIntegerField(default=0)
    # The latest week of the stay: when it began, what it cost, and whether the law came, if that was rolled.
    week_day = DayField(null=True)
    docking = CreditsField(default=0)
    lodging = CreditsField(default=0)
    law_came = models.BooleanField(null=True)

    ship_id: int


class Damage(GameRow):
    ship = models.ForeignKey(Ship, models.CASCADE, related_name="+")
    component = models.CharField(max_length=60)
    points = models.PositiveIntegerField("Points of damage", default=0)
    destroyed = models.BooleanField(default=False)
    core = models.BooleanField(default=False)
    under_repair = models.BooleanField(default=False)

    ship_id: int

    class Meta:
        verbose_name_plural = "damage"

    def __str__(self) -> str:
        return f"{self.component} ({self.extent})"

    @property
    def extent(self) -> str:
        points = counted(self.points, "point") if self.points else ""
        return ", ".join(filter(None, [points, "destroyed" * self.destroyed])) or "damaged"


class Repair(GameRow):
    ship = models.OneToOneField(Ship, models.CASCADE, related_name="+")
    cost = CreditsField()
    ready_day = DayField()

    def __str__(self) -> str:
        return f"repairs to {self.ship}"


class Wound(GameRow):
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    severity = models.PositiveSmallIntegerField()
    name = models.CharField("What it is", max_length=100, blank=True)
    violent = models.BooleanField("It came from violence", default=False)

    def __str__(self) -> str:
        return f"{self.name} (Severity {self.severity})" if self.name else f"Severity {self.severity}"


class Task(GameRow):
    class Kind(models.TextChoices):
        SEEK = "seek", "Seek an opportunity"
        HIRE = "hire", "Hire a specialist"
        HEAL = "heal", "Medical care"

    character = models.OneToOneField(Character, models.CASCADE, related_name="+")
    # Null for a patient who has no ship here.
    ship = models.ForeignKey(Ship, models.CASCADE, null=True, related_name="+")
    world = models.ForeignKey(World, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=4, choices=Kind)
    skill = models.CharField(max_length=60, blank=True)
    due_day = DayField()

    def __str__(self) -> str:
        return f"{self.character} {self.doing}"

    @property
    def doing(self) -> str:
        if self.kind == self.Kind.HEAL:
            return "in medical care"
        if self.kind == self.Kind.HIRE:
            return f"looking for a specialist in {self.skill}"
        return f"seeking an opportunity{f' with {self.skill}' if self.skill else ''}"


class Lead(GameRow):
    """An opportunity that the referee has prepared. It is a secret until it has a ship."""

    text = models.TextField("What the crew hears", max_length=1000)
    world = models.ForeignKey(World, models.SET_NULL, null=True, blank=True, related_name="+")
    referee_notes = models.TextField("Referee's notes", max_length=10_000, blank=True)
    ship = models.ForeignKey(Ship, models.CASCADE, null=True, blank=True, related_name="+")
    found_day = DayField(null=True)

    def __str__(self) -> str:
        return self.text


class Candidate(GameRow):
    """A specialist who has been found, and waits until the ship leaves."""

    ship = models.ForeignKey(Ship, models.CASCADE, related_name="+")
    skill = models.CharField(max_length=60)
    rank = models.PositiveSmallIntegerField()
    # The ship's `arrived_day` at the time.
    arrived_day = DayField(null=True)

    def __str__(self) -> str:
        return f"a specialist in {self.skill}, of rank {self.rank}"


class RolledPrice(TypedDict):
    goods: str
    market: MarketKind
    faces: list[int]
    times: int


class Bargain(TypedDict):
    week: int
    # A subject number.
    character: int
    goods: str
    side: str
    rank: int


class Visit(GameRow):
    """The prices of loads for one ship at one world."""

    SHAPES = {"prices": list[RolledPrice], "bargains": list[Bargain]}

    ship = models.ForeignKey(Ship, models.CASCADE, related_name="+")
    world = models.ForeignKey(World, models.CASCADE, related_name="+")
    first_day = DayField()
    # When the ship last left; until then, when the prices were rolled.
    last_day = DayField()
    prices = models.JSONField()
    # The last week of the visit, counted from 0, in which a die of a price was rolled.
    rolled_week = models.PositiveIntegerField()
    bargains = models.JSONField(default=list)
