from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from rest_framework import serializers

from campaigns.core.fields import ChoiceField, DateField, DecimalField, IntegerField, Order, Owned
from campaigns.doors.fitting import Fields, hide
from campaigns.fleet.models import Character
from economy.finance.models import Table
from economy.finance.selectors import ships
from economy.finance.selectors.forecast import MOST_MONTHS, USUAL_MONTHS, Close


def percent_field(label: str, most: Decimal | int = 100, places: int = 4, **options: Any) -> DecimalField:
    return DecimalField(
        places + 4,
        places,
        label=label,
        min_value=Decimal(0),
        max_value=Decimal(most),
        required=False,
        **options,
    )


class ArrangementsOrder(Order):
    table = ChoiceField(
        Table.choices,
        label="Trade table",
        required=False,
        help_text="From next month, or at once on a month's first day.",
    )
    markdown = percent_field(
        "Value marked down, percent", places=2, help_text="For a ship in poor condition."
    )
    sponsor = serializers.CharField(
        label="Subsidised by",
        max_length=100,
        required=False,
        allow_blank=True,
        help_text="At each month's close a sponsor pays the mortgage, and takes a share of the fares and freight.",
    )
    withhold_wages = serializers.BooleanField(label="Withhold the crew's wages", required=False)

    def fit(self, fields: Fields) -> None:
        ship: Any = self.instance
        # Each of these has a button of its own.
        hide(fields, "table", "withhold_wages")
        if not ship.itemised and not ship.next_bookkeeping:
            hide(fields, "sponsor")

    def suggest(self, chosen: Mapping[str, Any]) -> dict[str, Any]:
        ship: Any = self.instance
        books = ships.books(self.game, ship)
        return {"markdown": books.markdown, "sponsor": books.sponsor}


class PositionSerializer(Order):
    table = serializers.CharField(help_text="This month's: `normal` or `risky`.")
    next_table = serializers.CharField()
    base_roi = serializers.IntegerField()
    value = serializers.IntegerField()
    balance = serializers.IntegerField()
    equity = serializers.IntegerField()
    payment = serializers.IntegerField()
    payments_made = serializers.IntegerField()
    payments_left = serializers.IntegerField()
    arrears = serializers.IntegerField()
    wages_owed = serializers.IntegerField()
    withhold_wages = serializers.BooleanField(source="books.withhold_wages")
    markdown = DecimalField(source="books.markdown")
    sponsor = serializers.CharField(source="books.sponsor")
    good_rolls = serializers.IntegerField(
        source="books.good_rolls", help_text="Left of a natural 12's effect."
    )
    bad_rolls = serializers.IntegerField(source="books.bad_rolls", help_text="Left of a natural 2's effect.")
    price_paid = serializers.IntegerField(source="books.price_paid", allow_null=True)
    sale_date = DateField(source="books.sale_day", allow_null=True)


class YearSerializer(Order):
    age = serializers.IntegerField()
    balance = serializers.IntegerField()
    value = serializers.IntegerField()
    equity = serializers.IntegerField()


class Horizon(Order):
    months = IntegerField(default=USUAL_MONTHS, min_value=1, max_value=MOST_MONTHS)


class ForecastQuery(Horizon):
    table = ChoiceField(
        Table.choices, required=False, help_text="As if the ship changed to this table today."
    )
    rainmaker = Owned(Character, required=False, help_text="As if this PC alone made rain, every month.")
    rainmaking = serializers.BooleanField(default=True, help_text="False: as if nobody did.")


class CloseSerializer(Order):
    date = DateField(source="day")
    mean = serializers.IntegerField()
    p10 = serializers.IntegerField()
    p50 = serializers.IntegerField()
    p90 = serializers.IntegerField()
    broke = serializers.FloatField(help_text="The chance of having been below zero at a close, 0 to 1.")

    def to_representation(self, close: Close) -> dict[str, Any]:
        # Field by field, 120 of these would take longer than working out their odds.
        shown = close._asdict()
        return {"date": self.game.date(shown.pop("day")), **shown}


class BillSerializer(Order):
    label = serializers.CharField()  # type: ignore[assignment]
    amount = serializers.IntegerField()


class ForecastSerializer(Order):
    cash = serializers.IntegerField()
    months = CloseSerializer(many=True)
    runs_out = DateField(allow_null=True, help_text="If no month is rolled: when the cash goes below zero.")
    bills = BillSerializer(many=True, help_text="An itemised ship's, for a whole month.")
    break_even = serializers.IntegerField(
        allow_null=True, help_text="The month's takings that meet those bills."
    )
    jump_cost = serializers.IntegerField(allow_null=True, help_text="One parsec, refined fuel, crew only.")


class AlternativeSerializer(Order):
    label = serializers.CharField()  # type: ignore[assignment]
    table = serializers.CharField()
    rainmaker = Owned(read_only=True, allow_null=True)
    close = CloseSerializer()
