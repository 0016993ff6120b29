from collections.abc import Mapping
from typing import Any

from rest_framework import serializers

from campaigns.core.fields import DecimalField, MoneyField, Order, RowSerializer
from campaigns.core.game import Game
from campaigns.core.money import rounded
from campaigns.doors.fitting import Fields, hide
from campaigns.fleet.hooks import NET_WORTH
from campaigns.fleet.models import Character, Share, Ship
from campaigns.fleet.rules import LEAST_SHARE, WHOLE_SHIP, as_percent
from campaigns.fleet.serializers.people import OtherCharacter
from campaigns.ledger.fields import AccountField


def percent_field(**arguments: Any) -> DecimalField:
    return DecimalField(8, 4, min_value=LEAST_SHARE, max_value=WHOLE_SHIP, **arguments)


class ShareSerializer(RowSerializer):
    percent = percent_field()

    class Meta:
        model = Share
        fields: tuple[str, ...] = ("id", "ship", "character", "percent")
        read_only_fields: tuple[str, ...] = ("ship", "character")


class NewShareOrder(ShareSerializer):
    ship = AccountField(Ship)
    character = AccountField(Character)
    price = MoneyField(label="Paid to the ship for it", default=0)

    class Meta(ShareSerializer.Meta):
        fields = ("ship", "character", "percent", "price")
        read_only_fields = ()


def worth_of(game: Game, share: Share) -> str:
    """Something for the table to haggle from."""
    cash, beyond = game.cash(share.ship), sum(NET_WORTH(game, share.ship))

    def part(amount: int) -> str:
        return game.money(rounded(amount * share.percent / WHOLE_SHIP))

    of_cash = f"{as_percent(share.percent)} of the ship's cash is {part(cash)}."
    return (
        f"{of_cash} Counting its value and its debts too, it is {part(cash + beyond)}." if beyond else of_cash
    )


class ShareSaleOrder(Order):
    buyer = OtherCharacter()
    percent = percent_field(required=False, help_text="Of the whole ship. Blank for all of this share.")
    price = MoneyField(help_text="0 for a gift.")

    def fit(self, fields: Fields) -> None:
        share: Any = self.instance
        fields["price"].help_text += f" {worth_of(self.game, share)}"


class BuyOutOrder(Order):
    price = MoneyField()
    retire = serializers.BooleanField(default=False, help_text="For a player who leaves the game.")

    def fit(self, fields: Fields) -> None:
        share: Any = self.instance
        fields["price"].help_text = worth_of(self.game, share)
        fields["retire"].label = f"Retire {share.character} too"
        if share.character.retired_day is not None:
            hide(fields, "retire")


class DividendOrder(Order):
    amount = MoneyField(min_value=1)

    def fit(self, fields: Fields) -> None:
        ship: Any = self.instance
        fields["amount"].help_text = f"In all. {ship} has {self.game.money(self.game.cash(ship))}."

    def suggest(self, chosen: Mapping[str, Any]) -> dict[str, Any]:
        ship: Any = self.instance
        cash = self.game.cash(ship)
        return {"amount": cash} if ship.retired_day is not None and cash > 0 else {}


class DividendSerializer(serializers.Serializer):
    paid = serializers.IntegerField()
    kept = serializers.IntegerField(help_text="The unheld part, which stays with the ship.")
