"""The quarter's close: upkeep for everyone, and then everyone's roll."""

from functools import lru_cache

from campaigns.core.models import Subject
from campaigns.core.turn import Turn
from campaigns.core.words import signed
from campaigns.fleet.hooks import Retirement
from campaigns.fleet.models import Character
from campaigns.fleet.selectors import living_payer
from society import rules
from society.models import Company, Conviction, Publicity, SocChange, Standing
from society.rules import Modifiers
from society.selectors.quarter import Living, Quarter, takes_part

LIVING = "living"


def quarter_end(turn: Turn) -> int | None:
    anyone = any(takes_part(turn, character) for character in turn.rows(Character))
    return turn.calendar.quarter(turn.day).last if anyone else None


def close_quarter(turn: Turn) -> None:
    quarter = Quarter(turn)
    characters = [character for character in turn.rows(Character) if takes_part(turn, character)]
    lived = [pay_upkeep(turn, quarter, character, living_payer(turn, character)) for character in characters]
    # Every SM is fixed before anyone rolls, since one character's SOC can be another's company.
    fixed = [
        rules.modifiers(quarter.circumstances(character, living), quarter.house)
        for character, living in zip(characters, lived, strict=True)
    ]
    moves = [
        (character, soc)
        for character, modifiers in zip(characters, fixed, strict=True)
        if (soc := _roll_standing(turn, quarter, character, modifiers)) != character.soc
    ]
    move(turn, moves)
    _clear_spent(turn, quarter)


def settle(turn: Turn, retirement: Retirement) -> None:
    character = retirement.subject
    if isinstance(character, Character) and takes_part(turn, character):
        pay_upkeep(turn, Quarter(turn), character, retirement.living_payer or character, retirement.last_day)


def settle_all(turn: Turn) -> None:
    """The subsystem may be off at the close, so the days until now are paid for now. Nobody rolls."""
    quarter, first_rows = Quarter(turn), []
    for character in turn.rows(Character):
        if takes_part(turn, character) and quarter.living(character).days:
            pay_upkeep(turn, quarter, character, living_payer(turn, character))
            if standing := turn.one(Standing, character=character):
                standing.first_day = turn.day
            else:
                first_rows.append(Standing(character=character, first_day=turn.day))
    turn.add_all(first_rows)


def pay_upkeep(
    turn: Turn, quarter: Quarter, character: Character, payer: Subject, last_day: int | None = None
) -> Living:
    """Pay for the quarter, or its days up to `last_day`; the result is how they really lived."""
    chosen = quarter.living(character, last_day)
    living = quarter.within_means(chosen, turn.cash(payer))
    if living.days:
        text = f"{character.name} lived at SOC {living.soc}"
        text += "." if living.soc == chosen.soc else f", unable to afford SOC {chosen.soc}."
        memo = f"Upkeep{'' if payer is character else f' of {character}'} at SOC {living.soc}"
        if living.days < quarter.days:
            memo += f", {living.days} of {quarter.days} days"
        event = turn.record("society.upkeep", payer, text, character=character)
        turn.post(event, quarter.cost(living.soc, living.days), LIVING, memo, source=payer)
    return living


def move(turn: Turn, moves: list[tuple[Character, int]]) -> None:
    """Give characters a new SOC. Their families stay where they were."""
    first_rows = []
    for character, soc in moves:
        standing = turn.one(Standing, character=character)
        if standing is None:
            first_rows.append(Standing(character=character, family_soc=character.soc))
        elif standing.family_soc is None:
            standing.family_soc = character.soc
        turn.log.append(SocChange(character_id=character.pk, day=turn.day, before=character.soc, after=soc))
        character.soc = soc
    turn.add_all(first_rows)


def _roll_standing(turn: Turn, quarter: Quarter, character: Character, modifiers: Modifiers) -> int:
    """Roll, and tell of it; the result is their new SOC."""
    sm, before = sum(modifiers), character.soc
    secret = quarter.rolls_in_secret(character)
    if not (sm or secret):
        return before
    after = rules.moved(before, sm, _roll_steps(turn, character, sm, quarter.house), quarter.house)
    if after == before:
        news = f"{character.name} stayed at SOC {before}"
    else:
        news = f"{character.name} {'rose' if after > before else 'fell'} from SOC {before} to {after}"
    text = f"{news}, with {_in_words(modifiers)}."
    turn.record("society.standing", character, text, secret=secret, needs_referee=after != before)
    if secret:
        turn.record("society.outcome", character, f"{news}.")
    return after


def _roll_steps(turn: Turn, character: Character, sm: int, house: rules.SocietyRules) -> int:
    steps = running = 0
    while sm:
        roll = turn.roll(
            "society.standing", character, f"1d{house.die_sides}", "Standing", path=f"die{steps + 1}"
        )
        running += roll.total
        if running > abs(sm):
            roll.outcome = f"{running} in all, over {abs(sm)}: it ends"
            break
        steps += 1
        roll.outcome = f"{running} in all, within {abs(sm)}: a step {'up' if sm > 0 else 'down'}"
    return steps


@lru_cache(maxsize=1024)
def _in_words(modifiers: Modifiers) -> str:
    parts = ", ".join(f"{name} {signed(value)}" for name, value in modifiers._asdict().items() if value)
    return f"a social modifier of {signed(sum(modifiers))}" + (f" ({parts})" if parts else "")


def _clear_spent(turn: Turn, quarter: Quarter) -> None:
    turn.remove(*(company for company in turn.rows(Company) if not company.lasting))
    turn.remove(*(publicity for publicity in turn.rows(Publicity) if not publicity.lasting))
    turn.remove(
        *(
            conviction
            for conviction in turn.rows(Conviction)
            if quarter.closes_left(conviction) <= 1 and (quarter.release_day(conviction) or 0) <= turn.day + 1
        )
    )
