from collections.abc import Mapping
from typing import Any

from rest_framework import serializers

from campaigns.core.fields import DateField, IntegerField, MoneyField, Order, Owned, RowSerializer
from campaigns.core.models import Subject
from campaigns.ledger.fields import AccountField
from economy.finance.models import Loan
from economy.finance.rules.house import MOST_DAYS, FinanceRules
from economy.finance.serializers.books import percent_field

NOT_LATER = "A loan must fall due after today."


class ByAccount(Order):
    account = Owned(Subject, required=False)


class LoanOrder(Order):
    account = AccountField(label="Borrower")
    amount = MoneyField(min_value=1)
    lender = serializers.CharField(max_length=100, required=False, allow_blank=True)
    interest = percent_field("Flat interest, percent", 1000)
    due = DateField(source="due_day", label="Due on", required=False)
    days = IntegerField(
        min_value=1,
        max_value=MOST_DAYS,
        required=False,
        help_text="Instead of `due`.",
        style={"hidden": True},
    )

    def suggest(self, chosen: Mapping[str, Any]) -> dict[str, Any]:
        house = self.game.rules(FinanceRules)
        return {"interest": house.loan_interest, "due": self.game.date(self.game.day + house.loan_days)}

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "days" in attrs:
            if "due_day" in attrs:
                raise serializers.ValidationError({"due": "Give the due date or the days, not both."})
            attrs["due_day"] = self.game.day + attrs.pop("days")
        if "due_day" in attrs and attrs["due_day"] <= self.game.day:
            raise serializers.ValidationError({"due": NOT_LATER})
        return attrs


class LoanSerializer(RowSerializer):
    owed = MoneyField(label="Still owed", min_value=1)
    due = DateField(source="due_day", label="Due on")

    class Meta:
        model = Loan
        fields = ("id", "account", "lender", "amount", "owed", "due", "withheld", "overdue")
        read_only_fields = ("account", "amount", "overdue")

    def validate_due(self, day: int) -> int:
        loan: Any = self.instance
        if day <= self.game.day and day != loan.due_day:
            raise serializers.ValidationError(NOT_LATER)
        return day


class RepaymentOrder(Order):
    amount = MoneyField(min_value=1, required=False, help_text="Blank for all that is owed.")
