"""The close: upkeep, the roll, and what lasts from one quarter to the next."""

import pytest
from django.db import connection

from tests.society.scenes import QUARTER, RICH, ada, close, note, of_kind, share, soc, standing, upkeep_paid


def with_sm(game, sm, **fields):
    character = ada(game, **fields)
    note(game, "convictions/", character, modifier=sm, weeks=0, prison=False)
    return character


def test_it_is_on_in_the_merchant_preset_alone(referee):
    presets = ("classic", "merchant", "night_tripper", "lightspeed")
    assert [name for name in presets if "society" in referee.campaign(name).get()["subsystems"]] == [
        "merchant"
    ]


def test_an_ordinary_quarter_costs_upkeep_and_rolls_nothing(game):
    character = ada(game)
    assert game.advance(QUARTER - 1)["events"] == []
    (event,) = game.advance(1)["events"]
    assert (event["rolls"], event["needs_referee"]) == ([], False)
    assert upkeep_paid(game, character) == [("092-1105", 4500)]
    assert game.cash(character) == RICH - 4500


@pytest.mark.parametrize(
    ("start", "sm", "faces", "end"),
    [
        (7, 3, (1, 3), 8),
        (7, 3, (4,), 7),
        (7, 3, (1, 1, 1, 1), 10),
        (7, -3, (3, 1), 6),
        (7, -8, (2, 3, 3, 1), 4),
        (14, 3, (1, 1, 1, 1), 15),
        (2, -3, (1, 1, 1, 1), 1),
        (15, 1, (1, 1), 15),
        (17, 1, (1, 1), 17),
        (17, -1, (1, 1), 16),
    ],
)
def test_the_roll_moves_soc_within_its_limits_and_tells_the_referee(game, start, sm, faces, end):
    character = with_sm(game, sm, soc=start)
    (event,) = of_kind(close(game, *faces), "standing")
    assert [(roll["dice"], roll["total"]) for roll in event["rolls"]] == [("1d6", face) for face in faces]
    assert soc(game, character) == end
    assert len(game.list("events/", inbox=True)) == (end != start)


def test_upkeep_follows_the_new_soc_and_the_family_stays_behind(game):
    character = with_sm(game, 3)
    close(game, 1, 3)
    shown = standing(game, character)
    assert (shown["family_soc"], shown["lived_soc"], shown["total"]) == (7, 8, -1)
    close(game, 6, days=91)
    assert upkeep_paid(game, character) == [("092-1105", 4500), ("183-1105", 6000)]
    history = game.list(f"characters/{character['id']}/standing/history/")
    assert history == [{"date": "092-1105", "before": 7, "after": 8}]


@pytest.mark.parametrize(
    ("calendar", "dates"),
    [
        ("imperial", ["092-1105", "183-1105", "274-1105", "365-1105", "092-1106"]),
        ("imperial_13", ["092-1105", "183-1105", "274-1105", "365-1105", "092-1106"]),
        ("four_week", ["0001-04-07", "0001-07-14", "0001-10-21", "0002-01-28", "0002-05-07"]),
        ("standard", ["0001-04-01", "0001-07-01", "0001-09-30", "0001-12-30", "0002-03-31"]),
    ],
)
def test_quarters_on_every_calendar(referee, calendar, dates):
    game = referee.campaign("merchant", calendar=calendar)
    character = ada(game)
    game.advance(460)
    assert upkeep_paid(game, character) == [(date, 4500) for date in dates]


@pytest.mark.parametrize(
    ("cash", "paid", "modifier"), [(3300, 3300, "−1"), (2399, 1800, "−2"), (0, 600, "−2")]
)
def test_one_who_cannot_pay_lives_lower(game, cash, paid, modifier):
    character = ada(game, opening_cash=cash)
    assert standing(game, character)["within_means"]["cost"] == paid
    (event,) = of_kind(close(game, 6), "standing")
    assert f"upkeep {modifier}" in event["text"]
    assert game.cash(character) == cash - paid


def test_a_salary_on_the_last_day_comes_in_time_to_pay(referee):
    game = referee.campaign("merchant", start_date="365-1105", subsystems=["finance", "society"])
    character = game.character(kind="npc", in_service=True)
    standing(game, character, takes_part=True)
    ship = game.ship(opening_cash=RICH, in_service=True)
    game.post("crew/", ship=ship["id"], character=character["id"], role="pilot", in_service=True)
    game.advance(1)
    assert game.cash(character) == 6000 - 4500


def test_the_ship_pays_for_those_so_marked_even_as_they_retire(game):
    ship = game.ship(opening_cash=RICH)
    character = ada(game, opening_cash=0, ship_pays_living=True)
    game.post("crew/", ship=ship["id"], character=character["id"], role="pilot")
    assert "Upkeep of Ada at SOC 7" in game.page()
    game.advance(QUARTER + 13)
    game.post(f"characters/{character['id']}/retire/")
    game.advance(200)
    assert upkeep_paid(game, ship) == [("092-1105", 4500), ("106-1105", 643)]
    assert game.cash(character) == 0


def test_only_the_days_in_society_are_charged(game):
    picked, promoted, left, stranger = (
        ada(game, name, kind=kind) for name, kind in zip("ABCD", ("npc", "npc", "pc", "npc"), strict=True)
    )
    game.advance(23)
    newcomer = ada(game, "E")
    standing(game, picked, takes_part=True)
    game.patch(f"characters/{promoted['id']}/", kind="pc")
    standing(game, left, takes_part=False)
    game.advance(69)
    for character in (picked, promoted, newcomer):
        assert upkeep_paid(game, character) == [("092-1105", 3375)]
    assert upkeep_paid(game, left) == [("024-1105", 1125)]
    assert upkeep_paid(game, stranger) == []


def test_it_charges_for_the_days_it_was_on_and_old_news_does_not_count(game):
    character = ada(game)
    note(game, "publicity/", character, level=3)
    game.patch("", subsystems=[])
    game.advance(QUARTER + 78)
    game.patch("", subsystems=["society"])
    assert game.list("publicity/") == []
    assert of_kind(game.advance(13), "standing") == []
    assert upkeep_paid(game, character) == [("183-1105", 643)]


@pytest.mark.parametrize(("later", "paid"), [([], []), (["society"], [("092-1105", 3179)])])
def test_switching_off_pays_for_the_days_so_far_and_only_once(game, later, paid):
    character = ada(game)
    game.advance(14)
    game.patch("", subsystems=[])
    game.advance(13)
    game.patch("", subsystems=later)
    game.advance(QUARTER)
    # Cr4,500 a quarter: 14 of its 92 days, and then its last 65.
    assert upkeep_paid(game, character) == [("015-1105", 685), *paid]


def test_company_and_fame_last_one_quarter_unless_marked(game):
    character = ada(game)
    note(game, "company/", character, soc=11)
    note(game, "company/", character, soc=3, lasting=True)
    note(game, "publicity/", character, level=3)
    note(game, "publicity/", character, level=-1, lasting=True)
    now = standing(game, character)["modifiers"]
    assert (now["socializing"], now["fame"]) == (1, 2)
    close(game, 6)
    now = standing(game, character)["modifiers"]
    assert (now["socializing"], now["fame"]) == (-1, -1)


def test_two_characters_are_each_others_company_and_both_sms_are_fixed_first(game):
    low, high = ada(game), ada(game, "Bo", soc=10)
    note(game, "company/", low, companion=high["id"])
    assert [standing(game, one)["total"] for one in (low, high)] == [2, -1]
    close(game, 2, 6, 1, 6)
    assert [soc(game, one) for one in (low, high)] == [8, 9]


@pytest.mark.parametrize(("weeks", "closes"), [(0, 1), (13, 1), (14, 2), (26, 2), (27, 3)])
def test_a_conviction_counts_once_for_each_13_weeks_begun(game, weeks, closes):
    character = ada(game)
    game.advance(60)
    note(game, "convictions/", character, modifier=-2, weeks=weeks, prison=False)
    rolled = of_kind(close(game, 6, days=400), "standing")
    assert [event["date"] for event in rolled] == ["092-1105", "183-1105", "274-1105"][:closes]
    assert {amount for _, amount in upkeep_paid(game, character)} == {4500}
    assert game.list("convictions/") == []


def test_a_prison_sentence_across_several_quarters(game):
    character = ada(game)
    standing(game, character, upkeep_soc=10)
    game.advance(69)
    note(game, "convictions/", character, modifier=-3, weeks=26, prison=True)
    assert "until 252-1105" in game.page(f"characters/{character['id']}/")
    texts = [event["text"] for event in of_kind(close(game, 6, days=296), "standing")]
    # 23 days inside, then all 91, then 68: the third quarter is mostly prison, but the conviction is spent.
    assert [text.partition("(")[2] for text in texts] == [
        "upkeep +2, punishment −3).",
        "punishment −3).",
        "upkeep +2).",
    ]
    assert upkeep_paid(game, character) == [("092-1105", 8250), ("274-1105", 2780), ("365-1105", 11_000)]


@pytest.mark.parametrize(("day", "modifier"), [(45, 0), (46, 2)])
def test_upkeep_is_ignored_with_more_than_half_the_quarter_in_prison(game, day, modifier):
    character = ada(game)
    game.advance(day)
    for _ in range(2):
        note(game, "convictions/", character, modifier=0, weeks=10, prison=True)
    assert standing(game, character, upkeep_soc=10)["modifiers"]["upkeep"] == modifier


def test_a_ship_ages_during_a_long_advance(game):
    character = ada(game)
    # Half of it is Cr600,000, which reaches SOC 8, until it turns ten and falls to Cr420,000.
    share(game, game.ship(price=1_200_000, age=9), character, 50)
    rolled = of_kind(close(game, 6, days=730), "standing")
    assert [event["date"] for event in rolled] == ["092-1105", "183-1105", "274-1105", "365-1105"]


def test_cash_is_read_as_it_stood_on_each_last_day(game):
    game.house_rules(society={"cash_counts": True})
    ada(game, opening_cash=509_000)
    rolled = of_kind(close(game, 6, days=365), "standing")
    assert [event["date"] for event in rolled] == ["092-1105", "183-1105"]


def busy(referee, characters=3):
    game = referee.campaign("merchant", subsystems=["society"])
    ship = game.ship(age=9)
    cast = [ada(game, f"Hand {n}", soc=4 + n, opening_cash=40_000) for n in range(characters)]
    for one in cast:
        share(game, ship, one, 5)
        note(game, "convictions/", one, modifier=-2, weeks=30, prison=True)
    note(game, "company/", cast[0], companion=cast[-1]["id"], lasting=True)
    note(game, "publicity/", cast[1], level=3)
    note(game, "items/", cast[1], name="a coat", ordinary_price=10, art_class=-2, worn=True)
    return game


def story(game):
    events = [(event["date"], event["text"], event["rolls"]) for event in game.list("events/")]
    return events, [(one["soc"], one["cash"]) for one in game.list("characters/")]


def test_one_long_advance_equals_many_short_ones(referee):
    long, short = busy(referee), busy(referee)
    long.advance(900)
    for _ in range(20):
        short.advance(45)
    assert story(long) == story(short)
    assert [soc for soc, _ in story(long)[1]] != [4, 5, 6]


def test_undo_takes_back_a_close(referee):
    game = busy(referee)
    before = story(game), game.list("publicity/"), game.list("convictions/")
    game.advance(900)
    game.undo()
    assert (story(game), game.list("publicity/"), game.list("convictions/")) == before


def test_reads_do_not_grow_with_the_cast_or_the_years(referee):
    def reads(game, days):
        sent = []
        with connection.execute_wrapper(lambda run, sql, *rest: sent.append(sql) or run(sql, *rest)):
            game.advance(days)
        return sum(sql.startswith("SELECT") for sql in sent)

    assert reads(busy(referee, 9), 3650) == reads(busy(referee, 3), 365) > 0
