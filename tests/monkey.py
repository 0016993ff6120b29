"""Plays any registered action, with inputs made up from its own declaration."""

from collections import Counter
from decimal import Decimal
from random import Random

from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from campaigns.core import actions, fields
from campaigns.core.refusal import Refusal

WORDS = ("Tea", "pilot", "Broker", "Thrusters", "Haven", "Steward")


def lively_campaign(referee):
    """Every subsystem on, with ships of both kinds, crews and cash."""
    game = referee.campaign("merchant")
    worlds = game.sector()
    game.post("lanes/", a=worlds["Haven"], b=worlds["Farside"], hours=30)
    for name, bookkeeping in (("Wren", "itemised"), ("Kestrel", "itemised"), ("Lark", "monthly_roll")):
        ship = game.free_trader(
            name=name, bookkeeping=bookkeeping, world=worlds["Haven"], jump=2, opening_cash="MCr5"
        )
        for role, kind in (("pilot", "pc"), ("steward", "npc")):
            hand = game.hand(ship, role, f"{role.title()} of {name}", kind=kind, skills="Broker-1, Steward-1")
            game.post("entries/", to_account=hand["account"], amount=100_000, memo="Savings")
        if bookkeeping == "itemised":
            game.post(f"ships/{ship['id']}/market/", destination=worlds["Brindle"])
            game.post(f"ships/{ship['id']}/board/")
    return game


class Monkey:
    def __init__(self, table, seed):
        self.table, self.random = table, Random(seed)
        self.done = Counter()
        self.services = [service for _, service in sorted(actions.SERVICES.items()) if self.wanted(service)]

    @staticmethod
    def wanted(service):
        # Undo is the check, switching everything off would leave nothing to play, and it has no files.
        return service.journalled and service.name != "core.change_settings" and service.app.label != "files"

    def game(self):
        return self.table.as_stored()

    def play(self):
        """Try one action; its name if the rules allowed it."""
        game = self.game()
        if self.random.random() < 0.04:
            service, target, data = (
                actions.SERVICES["core.advance"],
                None,
                {"days": self.random.choice([1, 3, 7, 30])},
            )
        else:
            # Those that have not yet worked get more turns, and those that end things get fewer.
            by_app = Counter(name.split(".")[0] for name in self.done.elements())
            weights = [
                (0.1 if any(word in service.name for word in ("retire", "delete", "sell_ship")) else 1)
                / (1 + self.done[service.name])
                / (1 + by_app[service.app.label])
                for service in self.services
            ]
            (service,) = self.random.choices(self.services, weights)
            target = self.row(game, service.on) if service.on else None
            if service.on and target is None:
                return None
            order = service.takes(service.target(game, target), context={"game": game})
            data = self.inputs(game, order, all_optional=service.edits)
        try:
            actions.perform(
                service, game.campaign_id, self.table.referee.user.pk, actions.Request(data, target)
            )
        except (Refusal, ValidationError):
            return None
        self.done[service.name] += 1
        return service.name

    def row(self, game, model):
        rows = model.objects.filter(campaign_id=game.campaign_id, **getattr(model, "LIVE", {}))
        pks = list(rows.order_by("pk").values_list("pk", flat=True))
        return self.random.choice(pks) if pks else None

    def inputs(self, game, order, all_optional=False):
        values = {
            name: self.value(game, field)
            for name, field in order.fields.items()
            if not field.read_only and ((field.required and not all_optional) or self.random.random() < 0.35)
        }
        return {name: value for name, value in values.items() if value is not None}

    def value(self, game, field):
        pick = self.random.choice
        if isinstance(field, fields.Owned):
            return self.row(game, field.model)
        if isinstance(field, serializers.ManyRelatedField):
            return [self.value(game, field.child_relation)]
        if isinstance(field, serializers.Serializer):
            return self.inputs(game, field)
        if isinstance(field, serializers.ListField):
            return [self.value(game, field.child)]
        if isinstance(field, serializers.BooleanField):
            return pick([True, False])
        if isinstance(field, serializers.ChoiceField):
            return pick(list(field.choices) or [None])
        if isinstance(field, fields.DateField):
            return game.date(game.day + pick([-3, 0, 10, 40]))
        if isinstance(field, fields.MoneyField):
            return pick([1, 500, 20_000, 400_000])
        if isinstance(field, serializers.IntegerField | serializers.DecimalField):
            number = Decimal(pick([0, 1, 1, 2, 3, 6, 12, 40]))
            return str(
                min(max(number, field.min_value or 0), 10**9 if field.max_value is None else field.max_value)
            )
        return pick(WORDS) if type(field) is serializers.CharField else None
