from decimal import Decimal
from fractions import Fraction
from typing import Any

from django.db import models
from django.db.models import Q

from campaigns.core.calendars import Calendar
from campaigns.core.models import CreditsField, DayField, GameRow, Subject
from campaigns.worlds.models import Place, Sector, World, place_of

USUAL_PAYER = "finance"


def world_key(on_delete: object = models.PROTECT) -> "models.ForeignKey[World | None]":
    return models.ForeignKey(World, on_delete, null=True, blank=True, related_name="+")  # type: ignore[arg-type]


class Whereabouts(models.Model):
    """A world, an empty hex, or neither."""

    world = world_key()
    sector = models.ForeignKey(Sector, models.PROTECT, null=True, blank=True, related_name="+")
    hex = models.CharField(max_length=4, blank=True)

    world_id: int | None

    class Meta:
        abstract = True

    @property
    def place(self) -> Place | None:
        return self.world.place if self.world else place_of(self.sector, self.hex)

    @property
    def address(self) -> dict[str, Any]:
        return {"world": self.world, "sector": self.sector, "hex": self.hex}

    @property
    def place_name(self) -> str:
        """Safe for players to read."""
        if self.world:
            return self.world.public_name
        return (
            f"the empty hex {f'{self.sector} ' if self.sector else ''}{self.hex}"
            if self.hex
            else "parts unknown"
        )


class Bookkeeping(models.TextChoices):
    MONTHLY_ROLL = "monthly_roll", "One roll a month"
    ITEMISED = "itemised", "Every credit itemised"


class Hull(models.Model):
    """What a ship takes from its design."""

    PARTICULARS = ("tons", "jump", "hyperdrive", "cargo_tons", "staterooms", "crew_staterooms", "low_berths")

    price = CreditsField("Price new")
    tons = models.PositiveIntegerField("Hull tons", default=0)
    jump = models.PositiveIntegerField("Jump rating", default=1)
    hyperdrive = models.DecimalField(
        "Hyperdrive multiplier", max_digits=6, decimal_places=2, default=Decimal(1)
    )
    cargo_tons = models.PositiveIntegerField("Hold", default=0)
    staterooms = models.PositiveIntegerField(default=0)
    crew_staterooms = models.PositiveIntegerField(
        "Staterooms the crew uses", null=True, blank=True, help_text="Blank for one each."
    )
    low_berths = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True

    @property
    def hull(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("price", *self.PARTICULARS)}


class Design(GameRow, Hull):
    """The referee's own are stored; the standard ones are made from tables.toml, and have no id."""

    name = models.CharField(max_length=100)
    # What a request calls it.
    key = models.TextField()
    posts = models.JSONField(default=list)
    opening_cash = CreditsField("Opening cash suggested", default=0)

    def __str__(self) -> str:
        return self.name


class Ship(Subject, Whereabouts, Hull):
    # Its age in whole years on `age_day`; it grows older from there.
    age = models.PositiveIntegerField("Age in years", default=0)
    age_day = DayField(default=0)
    # The first day that it is charged for; null if it was already in service, and has whole first periods.
    first_day = DayField(null=True)
    # When it came to where it is.
    arrived_day = DayField(null=True)
    bookkeeping = models.CharField(max_length=12, choices=Bookkeeping)
    # A change waits for the start of the next month, so that nothing is charged twice.
    next_bookkeeping = models.CharField(max_length=12, choices=Bookkeeping, blank=True)
    referee_notes = models.TextField("Referee's notes", blank=True)

    class Meta:
        ordering = ["number"]

    @property
    def itemised(self) -> bool:
        return self.bookkeeping == Bookkeeping.ITEMISED

    def age_on(self, day: int, calendar: Calendar) -> Fraction:
        return self.age + Fraction(day - self.age_day, calendar.year_days)


class Character(Subject):
    class Kind(models.TextChoices):
        PC = "pc", "PC"
        NPC = "npc", "NPC"

    kind = models.CharField(max_length=3, choices=Kind, default=Kind.PC)
    soc = models.PositiveIntegerField("Social standing", default=7)
    skills = models.JSONField(default=dict)
    away = models.BooleanField(
        default=False, help_text="Lends the ship no skill, and costs it no berth, lodging or life support."
    )
    ship_pays_living = models.BooleanField("The ship pays their living costs", default=False)
    # The first day that they are charged for; null gives whole first periods.
    first_day = DayField(null=True)
    referee_notes = models.TextField("Referee's notes", blank=True)

    class Meta:
        ordering = ["number"]

    @property
    def is_pc(self) -> bool:
        return self.kind == self.Kind.PC


class CrewPost(GameRow):
    class PayPeriod(models.TextChoices):
        MONTH = "month"
        WEEK = "week"

    ship = models.ForeignKey(Ship, models.CASCADE, related_name="+")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    role = models.CharField("Post", max_length=60)
    salary = CreditsField(null=True, blank=True, help_text="Blank for the post's usual pay, with skill.")
    pay_period = models.CharField("Paid each", max_length=5, choices=PayPeriod, default=PayPeriod.MONTH)
    extra = models.BooleanField(default=False, help_text="Beyond the required crew, so the ship always pays.")
    # The label of the subsystem that pays it, and that removes it once its last days are paid.
    paid_by = models.CharField(max_length=40, default=USUAL_PAYER)
    # A null first day gives a whole first period.
    first_day = DayField(null=True)
    last_day = DayField(null=True)

    ship_id: int
    character_id: int

    class Meta:
        verbose_name = "crew post"

    def __str__(self) -> str:
        return f"{self.character}, {self.role} of {self.ship}"

    @property
    def hired_by_subsystem(self) -> bool:
        """On terms of that subsystem's own, and not as one of the ordinary crew."""
        return self.paid_by != USUAL_PAYER


class Share(GameRow):
    ship = models.ForeignKey(Ship, models.CASCADE, related_name="+")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    percent = models.DecimalField(max_digits=7, decimal_places=4)

    ship_id: int
    character_id: int

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["ship", "character"], name="share_once"),
            models.CheckConstraint(condition=Q(percent__gt=0, percent__lte=100), name="share_percent"),
        ]

    def __str__(self) -> str:
        return f"{self.character}'s share of {self.ship}"


class Voyage(GameRow, Whereabouts):
    """A trip under way; its whereabouts are where it ends.

    After a misjump a ship has two: the one its crew believes in, and the secret one that it will finish.
    """

    ship = models.ForeignKey(Ship, models.CASCADE, related_name="+")
    origin = world_key(models.SET_NULL)
    # Only if it left from an empty hex.
    origin_sector = models.ForeignKey(Sector, models.SET_NULL, null=True, blank=True, related_name="+")
    origin_hex = models.CharField(max_length=4, blank=True)
    departure_day = DayField()
    arrival_day = DayField()
    secret = models.BooleanField(default=False)

    ship_id: int

    class Meta:
        constraints = [models.UniqueConstraint(fields=["ship", "secret"], name="one_voyage")]

    def __str__(self) -> str:
        # It ends the refusal to delete the world.
        return f"{self.ship} is bound for it"

    @property
    def origin_place(self) -> Place | None:
        return self.origin.place if self.origin else place_of(self.origin_sector, self.origin_hex)


class Aboard(GameRow):
    """Something carried. Landing at its destination pays for it and puts it off."""

    ship = models.ForeignKey(Ship, models.CASCADE, related_name="+")
    name = models.CharField(max_length=100)
    origin = world_key(models.SET_NULL)
    destination = world_key()
    pay = CreditsField("Pay on arrival", default=0)
    # The label of the subsystem that loaded it; blank if the referee did.
    loaded_by = models.CharField(max_length=40, blank=True)
    loaded_day = DayField()
    # The number of the action that loaded it, so that correcting that event can take it off again.
    loaded_in = models.PositiveIntegerField()

    ship_id: int
    destination_id: int | None

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name


class Cargo(Aboard):
    tons = models.PositiveIntegerField()
    cost = CreditsField(default=0, help_text="What was paid for all of it.")
    # Players read these: "corrosive, flammable".
    notes = models.CharField(max_length=200, blank=True)
    every_trip = models.BooleanField("Stays aboard, and pays at every landing", default=False)
    # Its subsystem does the delivering, so landing leaves it aboard.
    self_delivering = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "cargo"


class Passenger(Aboard):
    """One traveller, or a party that booked together."""

    class Passage(models.TextChoices):
        HIGH = "high"
        MIDDLE = "middle"
        LOW = "low"

    passage = models.CharField(max_length=6, choices=Passage, default=Passage.MIDDLE)
    count = models.PositiveIntegerField(default=1)
