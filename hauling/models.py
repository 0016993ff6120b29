from decimal import Decimal

from django.db import models

from campaigns.core.models import CreditsField, DayField, GameRow
from campaigns.core.money import rounded
from campaigns.fleet.models import Cargo, Ship, world_key
from campaigns.worlds.models import World
from hauling import complications
from hauling.rules import STARPORT_CLASSES, Goods

HAULING = "hauling"
# The ledger's category for deposits and their return.
COLLATERAL = "collateral"


class Shipping(GameRow):
    """What the referee has set for a world. Whatever is blank comes from its UWP and the house rules."""

    SHAPES = {"cargo_list": list[Goods]}

    world = models.OneToOneField(World, models.CASCADE, related_name="+")
    starport_class = models.CharField(max_length=15, choices=STARPORT_CLASSES, null=True)  # noqa: DJ001
    friction = models.PositiveIntegerField(null=True)
    cargo_list = models.JSONField(default=list)


class Board(GameRow):
    """A ship's run of searches at one world."""

    ship = models.ForeignKey(Ship, models.CASCADE, related_name="+")
    world = models.ForeignKey(World, models.CASCADE, related_name="+")
    # Counts all the ship's searches, anywhere, so that two on one day get their own dice.
    number = models.PositiveIntegerField()
    searches = models.PositiveIntegerField()
    searched_day = DayField()
    # The last day that the ship searched here or left.
    seen_day = DayField()

    world_id: int

    class Meta:
        constraints = [models.UniqueConstraint(fields=["ship", "world"], name="one_board")]


class Job(GameRow):
    """The terms of a job, and how it ended. It holds nothing that is secret."""

    class Status(models.TextChoices):
        OFFERED = "offered", "On offer"
        LAPSED = "lapsed", "Off the board"
        IN_HAND = "in_hand", "In hand"
        DELIVERED = "delivered"
        ABANDONED = "abandoned"
        LOST = "lost"

    class Settled(models.TextChoices):
        RETURNED = "returned"
        FORFEITED = "forfeited"
        # The referee had already given it back, by voiding its entry.
        VOIDED = "voided"

    # Offers are found by date instead: an old one lapses without being written to, which keeps a search quick.
    LIVE = {"status": Status.IN_HAND}

    ship = models.ForeignKey(Ship, models.CASCADE, related_name="+", db_index=False)
    # Counts the jobs that the ship has taken, and stands in roll keys.
    number = models.PositiveIntegerField(null=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.OFFERED)
    # While a job is in hand, its cargo keeps the destination from being deleted.
    origin = world_key(models.SET_NULL)
    destination = world_key(models.SET_NULL)
    # The way there when it was offered: hours of lane at ×1, and the ship's own days across the hexes.
    lane_hours = models.PositiveIntegerField(null=True)
    hex_days = models.PositiveIntegerField(null=True)
    last_offered_day = DayField()
    goods = models.CharField(max_length=100)
    tons = models.PositiveIntegerField()
    value = CreditsField()
    # Null if the referee named the pay outright.
    rate = CreditsField(null=True)
    days = models.PositiveIntegerField()
    accessorial = models.CharField(max_length=60, blank=True)
    honest_pay = models.DecimalField(max_digits=24, decimal_places=8)
    smuggling = models.PositiveIntegerField(null=True)
    collateral = CreditsField()
    closed_day = DayField(null=True)
    paid = CreditsField(null=True)
    # What became of the collateral.
    settled = models.CharField(max_length=10, choices=Settled, blank=True)

    ship_id: int
    origin_id: int | None
    destination_id: int | None

    class Meta:
        constraints = [models.UniqueConstraint(fields=["ship", "number"], name="job_number")]
        indexes = [models.Index(fields=["ship", "last_offered_day"], name="job_offered")]

    def __str__(self) -> str:
        return f"{self.goods} for {self.bound_for}"

    @property
    def bound_for(self) -> str:
        """Safe for players to read."""
        return self.destination.public_name if self.destination else "a world no longer charted"

    @property
    def pay(self) -> int:
        return rounded(self.honest_pay * (self.smuggling or 1))

    def set_pay(self, pay: int) -> None:
        self.honest_pay = round(Decimal(pay) / (self.smuggling or 1), 8)


class Haul(GameRow):
    """A job in hand. The row goes when the job ends, which is what settles its collateral exactly once."""

    SHAPES = {"struck": list[complications.Kind]}

    ship = models.ForeignKey(Ship, models.CASCADE, related_name="+")
    job = models.OneToOneField(Job, models.CASCADE, related_name="+")
    cargo = models.OneToOneField(Cargo, models.PROTECT, related_name="+")
    loaded_day = DayField()
    due_day = DayField()
    # When it will be delivered; null unless it is being unloaded.
    unloaded_day = DayField(null=True)
    # A delay that the referee has ruled, waiting for the unloading to begin.
    slower_days = models.PositiveIntegerField(default=0)
    held_day = DayField(null=True)
    # Whether the shipper has yet to cover a docking fee at that end.
    owes_origin = models.BooleanField(default=True)
    owes_destination = models.BooleanField(default=True)

    # The complications that have struck, which everyone knows of.
    struck = models.JSONField(default=list)
    # The one that is yet to strike, and its moment.
    complication = models.CharField(max_length=20, choices=complications.CHOICES, blank=True)
    strikes = models.CharField(max_length=10, choices=complications.MOMENTS, blank=True)
    holiday = DayField(null=True)
    revealed = models.BooleanField(default=False)
    # The number of the action whose secret event tells of it: revealing that event reveals it too.
    told_in = models.PositiveIntegerField(null=True)

    ship_id: int
    job_id: int

    class Meta:
        verbose_name = "job in hand"

    def __str__(self) -> str:
        return str(self.job)

    @property
    def at_destination(self) -> bool:
        return self.ship.world_id == self.job.destination_id

    def deadline(self, today: int) -> int:
        """It moves back for as long as the job is held for the referee."""
        return int(self.due_day + (0 if self.held_day is None else today - self.held_day))


class DockingFee(GameRow):
    """The last one that a ship paid."""

    ship = models.OneToOneField(Ship, models.CASCADE, related_name="+")
    world = models.ForeignKey(World, models.CASCADE, related_name="+")
    day = DayField()
    amount = CreditsField()
    refunded = models.BooleanField(default=False)

    world_id: int
