"""What a month or a week holds for a ship. The close posts these, and the forecast adds them up."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.db.models import Sum

from campaigns.core.calendars import Period
from campaigns.core.game import Game
from campaigns.core.models import Entry
from campaigns.core.money import percent_of, prorated
from campaigns.fleet import selectors as fleet
from campaigns.fleet.categories import FARES, FREIGHT
from campaigns.fleet.models import Character, CrewPost, Ship
from campaigns.fleet.rules import FleetRules
from economy.finance.models import Charter, Rainmaker, Table
from economy.finance.rules import month as rules
from economy.finance.rules.house import FinanceRules
from economy.finance.rules.month import Payer, Trade
from economy.finance.rules.mortgage import Debt, standard_payment
from economy.finance.selectors import ships
from economy.finance.selectors.ships import FINANCE


def service_days(game: Game, ship: Ship, month: Period, last_day: int) -> int:
    return game.days_on(FINANCE, month.overlap(ship.first_day, last_day))


def _days_of(game: Game, charters: Iterable[Charter], month: Period, last_day: int) -> int:
    return sum(
        game.days_on(FINANCE, month.overlap(charter.first_day, min(charter.last_day, last_day)))
        for charter in charters
    )


def trading_days(game: Game, ship: Ship, month: Period, last_day: int) -> int:
    days, charters = service_days(game, ship, month, last_day), ships.arranged(game, Charter, ship)
    return days - _days_of(game, charters, month, last_day) if charters else days


def normal_trade(game: Game, ship: Ship, month: Period, last_day: int, *, mortgaged: bool) -> Trade | None:
    """The roll of a ship that makes one, before its crew's choices; None if it does not trade in that month."""
    days = trading_days(game, ship, month, last_day)
    if not days:
        return None
    house, bonus = game.rules(FinanceRules), 0
    if not mortgaged:
        bonus = rules.paid_off_bonus(int(ship.age_on(last_day, game.calendar)), house)
    return Trade(False, bonus, (), days, month.days)


def skills(game: Game, makers: Sequence[CrewPost]) -> tuple[int, ...]:
    return tuple([skill(game, post.character) for post in makers])


def skill(game: Game, character: Character) -> int:
    best = rules.rainmaking_skill(character.skills, game.rules(FinanceRules))
    return best.value if best else 0


def why_no_rain(game: Game, character: Character) -> str | None:
    """What keeps a member of the crew from rainmaking."""
    house = game.rules(FinanceRules)
    if not character.is_pc:
        return f"{character} is an NPC, and only PCs make rain."
    if character.away:
        return f"{character} is away."
    if house.rainmaker_needs_skill and not rules.rainmaking_skill(character.skills, house):
        return f"{character} has none of the skills that the house rules ask of a rainmaker."
    return None


def rainmakers(game: Game, ship: Ship, last_day: int, *, standing_only: bool = False) -> list[CrewPost]:
    """The posts of those declared, and able, on a month's last day."""
    declared = ships.arranged(game, Rainmaker, ship)
    if not declared:
        return []
    pks = {maker.character_id for maker in declared if maker.every_month or not standing_only}
    posts = {
        post.character_id: post
        for post in game.rows(CrewPost, ship=ship)
        if post.character_id in pks
        and (post.last_day is None or post.last_day >= last_day)
        and not why_no_rain(game, post.character)
    }
    return sorted(posts.values(), key=lambda post: post.character.number)


def this_months_trade(
    game: Game, ship: Ship, month: Period, last_day: int
) -> tuple[Trade | None, list[CrewPost]]:
    """The ship's roll, if it has one, and the posts of those who make rain for it."""
    if ship.itemised:
        return None, []
    table, makers = ships.books(game, ship).table_on(month.last), rainmakers(game, ship, last_day)
    mortgaged = ships.mortgage(game, ship) is not None
    roll = normal_trade(game, ship, month, last_day, mortgaged=mortgaged)
    roll = roll and roll.chosen(risky=table == Table.RISKY, skills=skills(game, makers))
    return roll, makers if roll and roll.skills else []


def this_months_rainmakers(game: Game, ship: Ship, month: Period, last_day: int) -> list[CrewPost]:
    declared = not ship.itemised and ships.arranged(game, Rainmaker, ship)
    return this_months_trade(game, ship, month, last_day)[1] if declared else []


class Wage(NamedTuple):
    post: CrewPost
    amount: int
    days: int
    payer: Payer
    # It goes to a rainmaker's stand-in, who is never kept waiting.
    stand_in: bool = False

    def change(self, *, withheld: bool) -> int:
        """What it does to the ship's cash. Withheld, pay that the roll allowed for stays aboard."""
        if withheld and not self.stand_in:
            return self.amount if self.payer == "roll" else 0
        return -self.amount if self.payer == "ship" else 0


def paid_each(game: Game, ship: Ship, each: str) -> list[CrewPost]:
    posts = game.rows(CrewPost, ship=ship)
    return [post for post in posts if post.pay_period == each and post.paid_by == FINANCE]


def payer(game: Game, post: CrewPost, *, itemised: bool) -> Payer | None:
    house = game.rules(FinanceRules)
    return rules.wage_payer(is_pc=post.character.is_pc, extra=post.extra, itemised=itemised, rules=house)


def paid_in_parts(game: Game, ship: Ship, period: Period) -> list[Period]:
    """A pay period whole, or in two where a waiting change of bookkeeping changes who pays."""
    if ship.next_bookkeeping and game.rules(FinanceRules).crew_salaries:
        last_day = game.calendar.month(game.day).last
        if period.first <= last_day < period.last:
            return [Period(period.first, last_day), Period(last_day + 1, period.last)]
    return [period]


def wages(
    game: Game,
    posts: Iterable[CrewPost],
    period: Period,
    last_day: int,
    *,
    itemised: bool,
    makers: Sequence[CrewPost] = (),
    part: Period | None = None,
) -> list[Wage]:
    """The pay of these posts for a period or a part of it, up to its last day or the ship's."""
    house, due = game.rules(FinanceRules), []
    for post in posts:
        who = rules.wage_payer(is_pc=post.character.is_pc, extra=post.extra, itemised=itemised, rules=house)
        if who and (days := _days_served(game, post, part or period, last_day)):
            amount = prorated(fleet.pay(game, post), days, period.days)
            due.append(Wage(post, amount, days, who, house.crew_salaries and post in makers))
    for post in makers:
        days = _days_served(game, post, period, last_day)
        if not house.crew_salaries:
            due.append(Wage(post, prorated(stand_in_pay(game, post), days, period.days), days, "ship", True))
        elif post.pay_period == CrewPost.PayPeriod.WEEK:
            # The weeks have been paid already, so the month's salary is forgone by handing it on.
            amount = prorated(fleet.pay(game, post), days, len(game.calendar.weekdays))
            due.append(Wage(post, amount, days, "holder", True))
    return [wage for wage in due if wage.amount]


def _days_served(game: Game, post: CrewPost, period: Period, last_day: int) -> int:
    until = last_day if post.last_day is None else min(post.last_day, last_day)
    return game.days_on(FINANCE, period.overlap(post.first_day, until))


def stand_in_pay(game: Game, post: CrewPost) -> int:
    """The post's base salary; for a post that has none, what its holder is paid."""
    usual = game.rules(FleetRules).post(post.role)
    return usual.salary if usual else fleet.monthly_pay(game, post)


class Instalment(NamedTuple):
    """A month's mortgage payment, and what it does to the ship's cash and to the debt."""

    amount: int
    change: int
    after: Debt
    sponsored: bool
    skipped: bool


def instalment(
    game: Game, ship: Ship, debt: Debt, month: Period, *, itemised: bool, withheld: bool
) -> Instalment:
    amount, covered = debt.next_payment, 0
    if itemised and ships.books(game, ship).sponsor:
        return Instalment(amount, 0, debt.paid(), sponsored=True, skipped=False)
    if not itemised:
        covered = min(amount, standard_payment(ship.price, game.rules(FinanceRules)))
        if lay_ups := [charter for charter in ships.arranged(game, Charter, ship) if charter.laid_up]:
            covered -= prorated(covered, _days_of(game, lay_ups, month, month.last), month.days)
    if withheld:
        # Once every payment left is in arrears, there is none more for the roll to have covered.
        return Instalment(amount, covered if debt.missed < debt.left else 0, debt.skipped(), False, True)
    return Instalment(amount, covered - amount, debt.paid(), False, False)


def maintenance(game: Game, ship: Ship, month: Period, last_day: int) -> int:
    days = service_days(game, ship, month, last_day)
    return rules.maintenance(ship.price, days, month.days, game.rules(FinanceRules))


def charter_pay(charter: Charter, last_day: int) -> int:
    """Its sum, shared by days if it is cut short."""
    return prorated(charter.net, min(last_day, charter.last_day) - charter.first_day + 1, charter.days)


def sponsors_shares(game: Game, sponsored: Sequence[Ship], month: Period) -> dict[int, int]:
    """By ship's id, from the stored entries of a month: one that was voided counts for nothing."""
    takings = dict.fromkeys([ship.pk for ship in sponsored], 0)
    entries = Entry.objects.filter(day__range=month, category__in=(FARES, FREIGHT))
    for side, sign in (("to_account", 1), ("from_account", -1)):
        found = entries.filter(**{f"{side}__in": list(takings)})
        if sign < 0:
            # What the ship itself spends under these headings is not takings.
            found = found.filter(voids__isnull=False)
        for pk, day, total in found.values_list(side, "day").annotate(total=Sum("amount")):
            takings[pk] += sign * int(total) * game.days_on(FINANCE, Period(day, day))
    percent = game.rules(FinanceRules).sponsor_percent
    return {pk: percent_of(total, percent) for pk, total in takings.items()}
