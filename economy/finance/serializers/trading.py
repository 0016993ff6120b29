from typing import Any

from rest_framework import serializers

from campaigns.core.fields import DateField, InGame, IntegerField, MoneyField, Order, Owned, RowSerializer
from campaigns.core.words import signed
from campaigns.doors.fitting import Fields
from campaigns.fleet.models import Character, Ship
from economy.finance.models import Charter, Rainmaker
from economy.finance.rules.house import MOST_DAYS, FinanceRules
from economy.finance.selectors import periods
from economy.finance.selectors.forecast import MOST_RAINMAKERS_COMPARED, likeliest_rainmakers


def _chosen_ship(field: InGame) -> Ship | None:
    """The one that a form's address names."""
    chosen = str(field.context.get("chosen", {}).get("ship", ""))
    return field.game.get(Ship, int(chosen[:18])) if chosen.isdecimal() else None


class LayUpOrder(Order):
    days = IntegerField(min_value=1, max_value=MOST_DAYS)


class CharterSerializer(RowSerializer):
    # One that was ended on its first day shows none.
    days = IntegerField(min_value=0, max_value=MOST_DAYS)
    net = MoneyField(label="Pays", help_text="Net of running costs under the monthly roll; otherwise gross.")
    starts = DateField(source="first_day", read_only=True)
    ends = DateField(source="last_day", read_only=True)

    class Meta:
        model = Charter
        fields = ("id", "ship", "days", "net", "starts", "ends", "laid_up", "ended")
        read_only_fields = ("laid_up", "ended")

    def validate_days(self, days: int) -> int:
        if not days:
            raise serializers.ValidationError("A charter is for a day or more.")
        return days

    def fit(self, fields: Fields) -> None:
        if (ship := _chosen_ship(self)) and ship.itemised:
            fields["net"].help_text = "In all. The ship goes on paying its own bills."
        elif ship:
            fields["net"].help_text = "In all, after running costs and the mortgage."
            fields["days"].help_text = "They are left out of the monthly roll."


class EndCharterOrder(Order):
    net = MoneyField(label="Pays", required=False, help_text="Blank for its sum, shared by the days served.")


class CrewPC(Owned):
    def options(self) -> list[Any]:
        if ship := _chosen_ship(self):
            return [post.character for post in likeliest_rainmakers(self.game, ship)]
        return [character for character in super().options() if character.is_pc]


class RainmakerSerializer(RowSerializer):
    character: serializers.Field = CrewPC(Character, label="Who", style={"wide": True})

    def fit(self, fields: Fields) -> None:
        game, ship, rain = self.game, _chosen_ship(self), self.game.rules(FinanceRules)
        notes = [
            f"On {rain.rainmaking_target} or more, the ship's roll gets {signed(rain.rainmaking_bonus)}."
        ]
        for post in likeliest_rainmakers(game, ship)[:MOST_RAINMAKERS_COMPARED] if ship else ():
            cost = "their pay" if rain.crew_salaries else game.money(periods.stand_in_pay(game, post))
            notes.append(
                f"{post.character} rolls at {signed(periods.skill(game, post.character))}, and a stand-in costs {cost}."
            )
        fields["character"].help_text = " ".join(notes)

    class Meta:
        model = Rainmaker
        fields = ("id", "ship", "character", "every_month")
