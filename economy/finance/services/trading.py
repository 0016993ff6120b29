"""The monthly roll, and the rainmakers who bend it."""

from campaigns.core.actions import action
from campaigns.core.calendars import Period
from campaigns.core.money import prorated
from campaigns.core.refusal import Refusal
from campaigns.core.turn import Turn
from campaigns.core.words import counted, signed
from campaigns.fleet.models import Character, Ship
from campaigns.fleet.stowage import require_in_service
from economy.finance.models import Rainmaker, Table
from economy.finance.rules import month as rules
from economy.finance.rules.house import FinanceRules
from economy.finance.rules.month import Rain
from economy.finance.selectors import periods, ships
from economy.finance.selectors.forecast import rainmakers_post
from economy.finance.serializers.trading import RainmakerSerializer
from economy.finance.services.books import own_books
from economy.finance.words import part_of

TRADE = "trade"


@action("Declare a rainmaker", RainmakerSerializer, returns=RainmakerSerializer)
def declare_rainmaker(
    turn: Turn, *, ship: Ship, character: Character, every_month: bool = False
) -> Rainmaker:
    """A PC leaves their post to a stand-in and drums up business, rolling as the month closes."""
    require_in_service(ship)
    rainmakers_post(turn, ship, character)
    month = turn.calendar.month(turn.day)
    if ship.itemised:
        raise Refusal(f"{ship} itemises its books, so it has no monthly roll for a rainmaker to help.")
    if ships.books(turn, ship).table_on(month.last + every_month) == Table.RISKY:
        raise Refusal(
            f"{ship} is in risky trade, which rainmaking cannot help: go back to normal trade first."
        )
    if not every_month and not periods.trading_days(turn, ship, month, month.last):
        raise Refusal(f"{ship} does not trade this month, so there is no roll for a rainmaker to help.")
    if any(maker.character == character for maker in turn.rows(Rainmaker, ship=ship)):
        raise Refusal(f"{character} is already declared.", field="character")
    turn.summary = f"{character} makes rain for {ship} {'every' if every_month else 'this'} month"
    own_books(turn, ship)
    return turn.add(Rainmaker(ship=ship, character=character, every_month=every_month))


@action("Back to their post", on=Rainmaker)
def recall_rainmaker(turn: Turn, rainmaker: Rainmaker) -> None:
    turn.remove(rainmaker)
    turn.summary = f"{rainmaker.character} stopped rainmaking"


def roll_month(turn: Turn, ship: Ship, month: Period, last_day: int) -> None:
    trade, makers = periods.this_months_trade(turn, ship, month, last_day)
    if trade is None:
        return
    house, roll, because = turn.rules(FinanceRules), None, ""
    if trade.risky:
        roll = turn.roll("finance.risky", ship, rules.RISKY_DICE, "Risky trade")
        times = rules.risky_result(roll.total, house)
    else:
        rain, effects = Rain(), ships.books(turn, ship).after_effects
        for post in makers:
            rain = rain.joined(_make_rain(turn, ship, post.character))
        if (instead := rain.instead_of_roll(house)) is None:
            modifiers = rules.normal_modifiers(trade.bonus, rain, effects, house)
            roll = turn.roll("finance.normal", ship, rules.NORMAL_DICE, "Normal trade", modifiers)
            times = rules.normal_result(roll.total, house)
        else:
            times, because = instead, ", all through rainmaking"
        if (after := effects.after(rain, rolled=roll is not None)) != effects:
            turn.change(own_books(turn, ship), good_rolls=after.good, bad_rolls=after.bad)

    roi = rules.base_roi(ship.price, house)
    result = prorated(times * roi, trade.days, month.days)
    working = f"{signed(times)} × {turn.money(roi)}{part_of(trade.days, month)}"
    if roll:
        roll.outcome = working
    else:
        because += f": {working}"
    name = turn.calendar.month_name(month.last)
    outcome = f"{'made' if result > 0 else 'lost'} {turn.money(abs(result))}" if result else "broke even"
    event = turn.record("finance.month", ship, f"{ship} {outcome} in {name}{because}.")
    turn.post(event, result, TRADE, f"Trade, {name}", target=ship)


def _make_rain(turn: Turn, ship: Ship, character: Character) -> Rain:
    house = turn.rules(FinanceRules)
    skill = rules.rainmaking_skill(character.skills, house)
    # A character can leave a ship that is sold in the morning, and close the month aboard another.
    path, label = f"ship{ship.number}", f"Rainmaking by {character}"
    roll = turn.roll(
        "finance.rainmaking", character, rules.RAINMAKING_DICE, label, [skill] if skill else [], path=path
    )
    lasts = 0
    if rules.has_after_effect(roll.natural):
        die = turn.roll(
            "finance.after_effect", character, rules.after_effect_dice(house), "It lasts", path=path
        )
        lasts, die.outcome = die.total, counted(die.total, "monthly roll")
    rain = rules.rain_from(roll.natural, roll.total - roll.natural, lasts, house)
    if rain.good:
        roll.outcome, deed = "a natural 12", f"won {ship} a valuable new customer"
    elif rain.bad:
        roll.outcome, deed = "a natural 2", f"angered an important customer of {ship}"
    elif rain.success:
        roll.outcome, deed = "success", f"drummed up business for {ship}"
    else:
        roll.outcome, deed = "failure", f"found no new business for {ship}"
    turn.record("finance.rainmaking", ship, f"{character} {deed}.", character=character)
    return rain
