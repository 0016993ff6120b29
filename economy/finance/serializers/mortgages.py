from typing import Any

from rest_framework import serializers

from campaigns.core.fields import ChoiceField, IntegerField, MoneyField, Order, RowSerializer
from campaigns.core.money import percent_of
from campaigns.doors.fitting import Fields
from campaigns.fleet.rules import as_percent
from campaigns.ledger.fields import AccountField
from economy.finance.models import Mortgage
from economy.finance.rules.house import FinanceRules
from economy.finance.rules.month import HIGHEST, LOWEST
from economy.finance.rules.mortgage import brokers_fee
from economy.finance.selectors import ships
from economy.finance.serializers.books import percent_field

OWN = {"section": "Other terms"}
OWN_TERMS = ("down_percent", "rate", "years")
LONGEST_YEARS = 100


class MortgageTerms(RowSerializer):
    terms = ChoiceField(
        Mortgage.Terms.choices,
        required=False,
        help_text="A rate and years make them your own.",
        style={**OWN, "blank": "The usual"},
    )
    down_percent = percent_field("Down payment, percent", 99, allow_null=True, style=OWN)
    rate = percent_field("Interest a year, percent", allow_null=True, style=OWN)
    years = IntegerField(min_value=1, max_value=LONGEST_YEARS, required=False, allow_null=True, style=OWN)

    class Meta:
        model = Mortgage
        fields: tuple[str, ...] = ("terms", "payments_made", *OWN_TERMS, "price")
        extra_kwargs = {"price": {"style": OWN}}

    def fit(self, fields: Fields) -> None:
        loans = self.game.rules(FinanceRules)
        count, part = loans.payments, f"1/{loans.payment_divisor}"
        if loans.usual_terms == "flat":
            count, part = loans.flat_payments, as_percent(loans.flat_percent)
        fields[
            "payments_made"
        ].help_text = f"The usual terms are {part} of the price a month, for {count:,} months."

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        house, own = self.game.rules(FinanceRules), Mortgage.Terms.OWN
        given = [name for name in OWN_TERMS if attrs.get(name) is not None]
        terms = attrs.setdefault("terms", own if given else house.usual_terms)
        if terms != own and given:
            raise serializers.ValidationError(
                {given[0]: "Choose “Own terms” to set this, or leave it blank."}
            )
        if terms == own:
            if missing := [name for name in ("rate", "years") if name not in given]:
                raise serializers.ValidationError(dict.fromkeys(missing, "Own terms need a rate and years."))
            if "down_percent" not in given:
                attrs["down_percent"] = round(100 - house.financed_percent, 4)
        return attrs


class MortgageOrder(MortgageTerms):
    pay_down = serializers.BooleanField(
        label="Pay the down payment now, from the ship's account", default=False
    )

    class Meta(MortgageTerms.Meta):
        fields = ("ship", *MortgageTerms.Meta.fields, "pay_down")


class MortgageEdit(RowSerializer):
    class Meta:
        model = Mortgage
        fields = ("payments_made", "withheld")


class MortgageSerializer(MortgageTerms):
    payment = serializers.IntegerField(read_only=True)
    payments_left = serializers.IntegerField(read_only=True)
    balance = serializers.IntegerField(read_only=True)
    arrears = serializers.IntegerField(read_only=True)

    class Meta(MortgageTerms.Meta):
        fields = (
            *("id", "ship", *MortgageTerms.Meta.fields, "withheld", "payments_missed", "paid_off"),
            *("payment", "payments_left", "balance", "arrears"),
        )

    def to_representation(self, loan: Any) -> dict[str, Any]:
        debt = ships.debt(self.game, loan)
        figures = (
            (0, 0, 0, 0) if loan.paid_off else (debt.next_payment, debt.left, debt.balance, debt.arrears)
        )
        loan.payment, loan.payments_left, loan.balance, loan.arrears = figures
        return super().to_representation(loan)


class PayoffOrder(Order):
    amount = MoneyField(min_value=1, required=False, help_text="Blank for the whole balance.")


class PurchaseTerms(Order):
    price = MoneyField(label="Price paid", required=False, help_text="Blank for its value at its age.")
    payer = AccountField(
        label="Paid by", required=False, allow_null=True, style={"blank": "The ship's account"}
    )


class PurchaseOrder(PurchaseTerms):
    mortgage = MortgageTerms(
        label="With a mortgage that is not yet entered", required=False, style={"optional": True}
    )


class SaleOrder(Order):
    via = ChoiceField(
        [("dealer", "To a dealer"), ("broker", "Through a broker")], label="Sell it", style={"wide": True}
    )

    def fit(self, fields: Fields) -> None:
        game, terms = self.game, self.game.rules(FinanceRules)
        ship: Any = self.instance
        value, debt = ships.value(game, ship, game.day), ships.debt_of(game, ship)
        owed = debt.to_clear if debt else 0
        low, high = (percent_of(value, terms.dealer_percent + roll) - owed for roll in (LOWEST, HIGHEST))
        soonest, latest = (roll - terms.broker_months_less for roll in (LOWEST, HIGHEST))
        fields["via"].help_text = (
            f"A dealer buys today, and would leave {game.money(low)} to {game.money(high)}. A broker takes "
            f"{soonest} to {latest} months, and after the fee would leave "
            f"{game.money(value - owed - brokers_fee(value, owed, terms))} at today's value."
        )
