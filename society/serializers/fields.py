"""Fields that the subsystem's forms share."""

from typing import Any

from rest_framework import serializers

from campaigns.core.fields import InGame, IntegerField, Order, Owned, RowSerializer
from campaigns.core.words import listed, signed
from campaigns.fleet.models import Character
from campaigns.ledger.fields import AccountField
from society.rules import HIGHEST_SOC, SocietyRules
from society.selectors.quarter import takes_part


def soc_field(label: str, **arguments: Any) -> IntegerField:
    return IntegerField(label=label, min_value=1, max_value=HIGHEST_SOC, **arguments)


class ArtClassField(InGame, IntegerField):
    def to_internal_value(self, data: Any) -> int:
        art_class = super().to_internal_value(data)
        classes = self.game.rules(SocietyRules).times_price
        if art_class not in classes:
            raise serializers.ValidationError(f"The Art Classes are {listed(map(signed, sorted(classes)))}.")
        return art_class


class CharacterInSociety(AccountField):
    """Its menu holds those who take part."""

    def options(self) -> list[Character]:
        return [character for character in super().options() if takes_part(self.game, character)]


class OwnedRowSerializer(RowSerializer):
    """A character's row as it is shown and edited: it never passes to another."""

    character = Owned(Character, read_only=True)


class AddsToCharacter(Order):
    """Makes a row's serializer the order that adds one."""

    def get_fields(self) -> dict[str, serializers.Field]:
        return {**super().get_fields(), "character": CharacterInSociety(Character, label="Who")}
