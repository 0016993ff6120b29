from decimal import Decimal

from django.db import models

from campaigns.core.calendars import Period
from campaigns.core.models import CreditsField, DayField, GameRow, Subject
from campaigns.fleet.models import Character, Ship
from economy.finance.rules.month import AfterEffects
from economy.finance.rules.mortgage import AHEAD_PLACES


class Table(models.TextChoices):
    NORMAL = "normal", "Normal trade"
    RISKY = "risky", "Risky trade"


class Books(GameRow):
    """A ship's standing arrangements. It has no row until it makes one, takes a charter or has a rainmaker."""

    ship = models.OneToOneField(Ship, models.CASCADE, related_name="+")
    table = models.CharField(max_length=6, choices=Table, default=Table.NORMAL)
    # The other table takes over on this day.
    switch_day = DayField(null=True)
    good_rolls = models.PositiveIntegerField(default=0)
    bad_rolls = models.PositiveIntegerField(default=0)
    markdown = models.DecimalField(max_digits=5, decimal_places=2, default=Decimal(0))
    sponsor = models.CharField(max_length=100, blank=True)
    withhold_wages = models.BooleanField(default=False)
    price_paid = CreditsField(null=True)
    # When a broker will have found a buyer or, once the ship is retired, when it was sold.
    sale_day = DayField(null=True)

    class Meta:
        verbose_name_plural = "books"

    def table_on(self, day: int) -> str:
        if self.switch_day is None or day < self.switch_day:
            return self.table
        return Table.RISKY if self.table == Table.NORMAL else Table.NORMAL

    @property
    def after_effects(self) -> AfterEffects:
        return AfterEffects(self.good_rolls, self.bad_rolls)


class Mortgage(GameRow):
    class Terms(models.TextChoices):
        STANDARD = "standard", "Standard"
        FLAT = "flat", "Flat-rate"
        OWN = "own", "Own terms"

    ship = models.OneToOneField(Ship, models.CASCADE, related_name="+")
    terms = models.CharField(max_length=8, choices=Terms)
    price = CreditsField(
        "Taken out on a price of", null=True, blank=True, help_text="Blank for the ship's price new."
    )
    down_percent = models.DecimalField(
        "Down payment, percent", max_digits=7, decimal_places=4, null=True, blank=True
    )
    rate = models.DecimalField(
        "Interest a year, percent", max_digits=7, decimal_places=4, null=True, blank=True
    )
    years = models.PositiveIntegerField(null=True, blank=True)
    payments_made = models.PositiveIntegerField("Payments already made", default=0)
    payments_ahead = models.DecimalField(
        max_digits=AHEAD_PLACES + 4, decimal_places=AHEAD_PLACES, default=Decimal(0)
    )
    payments_missed = models.PositiveIntegerField(default=0)
    withheld = models.BooleanField("The crew withholds the payments", default=False)
    paid_off = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"the mortgage of {self.ship}"


class Charter(GameRow):
    """Days on which a ship does not trade. The row stays until their last month has closed."""

    ship = models.ForeignKey(Ship, models.CASCADE, related_name="+")
    first_day = DayField()
    last_day = DayField()
    net = CreditsField(default=0)
    laid_up = models.BooleanField(default=False)
    ended = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"the {'lay-up' if self.laid_up else 'charter'} of {self.ship}"

    @property
    def days(self) -> int:
        return Period(self.first_day, self.last_day).days


class Rainmaker(GameRow):
    ship = models.ForeignKey(Ship, models.CASCADE, related_name="+")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    every_month = models.BooleanField(default=False, help_text="Otherwise, this month only.")

    character_id: int

    class Meta:
        constraints = [models.UniqueConstraint(fields=["ship", "character"], name="rainmaker_once")]

    def __str__(self) -> str:
        return f"{self.character}, rainmaker of {self.ship}"


class BackPay(GameRow):
    ship = models.ForeignKey(Ship, models.CASCADE, related_name="+")
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    amount = CreditsField(default=0)

    class Meta:
        verbose_name_plural = verbose_name = "back pay"
        constraints = [models.UniqueConstraint(fields=["ship", "character"], name="back_pay_once")]

    def __str__(self) -> str:
        return f"wages that {self.ship} owes {self.character}"


class Loan(GameRow):
    """A private loan, until it is repaid."""

    account = models.ForeignKey(Subject, models.CASCADE, related_name="+", verbose_name="Borrower")
    lender = models.CharField(max_length=100)
    amount = CreditsField()
    owed = CreditsField("Still owed")
    due_day = DayField()
    withheld = models.BooleanField("The borrower withholds it", default=False)
    # Its day has passed unpaid, and the referee has been told.
    overdue = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.account}'s loan from {self.lender}"
