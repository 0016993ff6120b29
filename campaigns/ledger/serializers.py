from typing import Any

from rest_framework import serializers

from campaigns.core.calendars import LAST_YEAR
from campaigns.core.fields import (
    ChoiceField,
    DateField,
    IntegerField,
    MoneyField,
    Order,
    Owned,
    RowSerializer,
)
from campaigns.core.models import Subject
from campaigns.ledger.fields import AccountField
from campaigns.ledger.models import Recurring

OTHER = "other"
USUAL_CATEGORIES = ("adventure", "equipment", "fines", "living", "loot", "repairs", "supplies", OTHER)


class CategoryField(serializers.CharField):
    """Any short word; "Fuel" and "fuel" are one category."""

    def __init__(self, **arguments: Any) -> None:
        super().__init__(max_length=40, style={"suggestions": USUAL_CATEGORIES}, **arguments)

    def to_internal_value(self, data: Any) -> str:
        return " ".join(super().to_internal_value(data).lower().split())


class CharacterAccountField(AccountField):
    def options(self) -> list[Any]:
        return [holder for holder in super().options() if not holder.is_ship]


def account_field(label: str) -> Owned:
    return AccountField(label=label, allow_null=True, default=None, style={"blank": "The outside world"})


def check_sides(attrs: dict[str, Any]) -> None:
    if attrs["from_account"] == attrs["to_account"]:
        both = "Money cannot go from an account to itself."
        raise serializers.ValidationError(
            {
                "to_account": both
                if attrs["to_account"]
                else "Name the account that pays, or the one that is paid."
            }
        )


class EntryOrder(Order):
    from_account = account_field("From")
    to_account = account_field("To")
    amount = MoneyField(min_value=1)
    memo = serializers.CharField(label="What for", max_length=500)
    category = CategoryField(default=OTHER)
    date = DateField(source="day", required=False, help_text="Today or earlier.")
    secret = serializers.BooleanField(
        default=False, help_text="Players see the amount, but not what it was for."
    )

    def validate_date(self, day: int) -> int:
        if day > self.game.day:
            raise serializers.ValidationError(f"An entry is dated today, {self.game.date()}, or earlier.")
        return day

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        check_sides(attrs)
        return attrs


class QuickEntryOrder(Order):
    account = AccountField(label="Who")
    direction = ChoiceField([("spent", "spent"), ("received", "received")], label="Did")
    amount = MoneyField(min_value=1, style={"placeholder": "500"})
    memo = serializers.CharField(label="What for", max_length=500, style={"placeholder": "ammunition"})


class EntryFilters(Order):
    account = Owned(Subject, required=False, style={"hidden": True})
    since = DateField(required=False, label="From")
    until = DateField(required=False, label="To")
    category = CategoryField(required=False)
    search = serializers.CharField(required=False, label="Text", max_length=100)


class EntrySerializer(Order):
    id = serializers.IntegerField()
    date = DateField(source="day")
    from_account = serializers.IntegerField(source="from_account_id", allow_null=True)
    to_account = serializers.IntegerField(source="to_account_id", allow_null=True)
    amount = serializers.IntegerField()
    category = serializers.CharField()
    memo = serializers.CharField()
    event = serializers.IntegerField(source="event_id")
    voids = serializers.IntegerField(
        source="voids_id", allow_null=True, help_text="The entry that this reverses."
    )
    voided = serializers.BooleanField()
    balance = serializers.IntegerField(
        required=False, help_text="After this entry, when listed by `account`."
    )


class AccountSerializer(Order):
    id = serializers.IntegerField()
    name = serializers.CharField()
    kind = serializers.CharField(source="subject_kind")
    balance = serializers.SerializerMethodField()

    def get_balance(self, subject: Subject) -> int:
        return self.game.cash(subject)


class SplitOrder(Order):
    amount = MoneyField(min_value=1)
    memo = serializers.CharField(label="What for", max_length=500, default="Loot")
    from_account = account_field("From")
    category = CategoryField(default="loot")
    characters = CharacterAccountField(Subject, many=True, allow_empty=False, label="Among")

    def validate_characters(self, chosen: list[Subject]) -> list[Subject]:
        if ship := next((subject for subject in chosen if subject.is_ship), None):
            raise serializers.ValidationError(f"{ship} is a ship: a sum is split among characters.")
        return sorted(set(chosen), key=lambda subject: subject.number)


class RecurringSerializer(RowSerializer):
    from_account = account_field("From")
    to_account = account_field("To")
    amount = MoneyField(min_value=1)
    category = CategoryField(default=OTHER)
    starts = DateField(source="first_day", required=False, help_text="Blank for today.")
    ends = DateField(source="last_day", required=False, allow_null=True, style={"placeholder": "never"})

    class Meta:
        model = Recurring
        fields = (
            *("id", "from_account", "to_account", "amount", "memo", "category", "every", "starts", "ends"),
            *("whole_periods", "secret"),
        )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        stored = {
            name: getattr(self.instance, name, None) for name in ("from_account", "to_account", "last_day")
        }
        terms = {**stored, "first_day": getattr(self.instance, "first_day", self.game.day), **attrs}
        check_sides(terms)
        if terms["last_day"] is not None and terms["last_day"] < terms["first_day"]:
            raise serializers.ValidationError({"ends": "It cannot end before it starts."})
        return attrs


class StatementFilters(Order):
    year = IntegerField(required=False, min_value=0, max_value=LAST_YEAR)


class MonthSerializer(Order):
    name = serializers.CharField()
    first = DateField(source="first_day")
    last = DateField(source="last_day")
    categories = serializers.DictField(child=serializers.IntegerField(), help_text="A cost is negative.")
    net = serializers.IntegerField()
    closing = serializers.IntegerField()


class StatementSerializer(Order):
    year = serializers.IntegerField()
    opening = serializers.IntegerField()
    closing = serializers.IntegerField()
    categories = serializers.DictField(child=serializers.IntegerField())
    months = MonthSerializer(many=True)
