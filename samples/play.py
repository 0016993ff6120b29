"""The referee of a sample: it performs real actions, as the pages and the API do."""

from typing import Any

from campaigns.core import actions
from campaigns.core import services as core
from campaigns.core.actions import Request, Service
from campaigns.core.game import Game
from campaigns.core.models import Account, Campaign
from campaigns.core.refusal import Refusal
from campaigns.fleet import selectors as fleet
from campaigns.fleet.models import Ship
from campaigns.fleet.services import shares, ships, voyages
from campaigns.ledger.services import entries

# What an action answers with, as the API shows it.
Result = dict[str, Any]


class Play:
    def __init__(self, campaign: Campaign, referee_id: int) -> None:
        self.campaign_id, self.referee_id = campaign.pk, referee_id
        self.day = 0
        self.year_days = Game(campaign).calendar.year_days

    def look(self) -> Game:
        """The campaign as it now stands."""
        return Game(Campaign.objects.select_related("state").get(pk=self.campaign_id))

    def cash(self, account: int) -> int:
        return int(Account.objects.get(pk=account).balance)

    def do(self, service: Service, target: int | None = None, /, **order: Any) -> Result:
        outcome = actions.perform(service, self.campaign_id, self.referee_id, Request(order, target))
        self.day = outcome["day"]
        return dict(outcome["result"])

    def attempt(self, service: Service, target: int | None = None, /, **order: Any) -> Result | None:
        """For an action that the dice may have ruled out: None if it is refused."""
        try:
            return self.do(service, target, **order)
        except Refusal:
            return None

    def wait(self, days: int) -> None:
        self.do(core.advance, days=days)

    def wait_until(self, day: int) -> None:
        if day > self.day:
            self.wait(day - self.day)

    def clear_inbox(self) -> None:
        self.attempt(core.dismiss_all)

    def pay(self, account: int, amount: int, memo: str, category: str, *, secret: bool = False) -> None:
        order = {"amount": amount, "memo": memo, "category": category, "secret": secret}
        self.do(entries.post_entry, from_account=account, **order)

    def earn(self, account: int, amount: int, memo: str) -> None:
        self.do(entries.post_entry, to_account=account, amount=amount, memo=memo, category="adventure")


class Crew:
    """Adds a ship at the first world of its round. `hands` are its people's ids, and `owned` their shares."""

    def __init__(self, play: Play, worlds: list[int], *, owned: tuple[int, ...], **order: Any) -> None:
        self.play, self.worlds, self.world = play, worlds, worlds[0]
        self.ship: int = play.do(ships.add_ship, world=self.world, in_service=True, **order)["id"]
        self.hands = [hand.pk for hand in sorted(fleet.aboard(*self.look()), key=lambda hand: hand.number)]
        for hand, percent in zip(self.hands, owned, strict=False):
            play.do(shares.add_share, ship=self.ship, character=hand, percent=percent)

    def look(self) -> tuple[Game, Ship]:
        game = self.play.look()
        return game, actions.find(game, Ship, self.ship)

    @property
    def next(self) -> int:
        """The world after this one on its round."""
        return self.worlds[(self.worlds.index(self.world) + 1) % len(self.worlds)]

    def depart(self, to: int | None = None) -> int:
        """The day on which the ship will land."""
        self.world = to or self.next
        self.play.do(voyages.depart, self.ship, to=self.world)
        voyage = fleet.voyage(*self.look())
        assert voyage
        return int(voyage.arrival_day)

    def sail(self, to: int | None = None, *, stay: int = 0) -> None:
        self.play.wait_until(self.depart(to) + stay)

    def share_out(self, amount: int, *, keeping: int) -> None:
        """A dividend, if the ship can spare it."""
        if self.play.cash(self.ship) >= amount + keeping:
            self.play.do(shares.pay_dividend, self.ship, amount=amount)


def hand(role: str, name: str, skills: str, kind: str = "pc") -> dict[str, Any]:
    """A row of the new ship's crew."""
    return {"role": role, "name": name, "skills": skills, "kind": kind, "opening_cash": None}
