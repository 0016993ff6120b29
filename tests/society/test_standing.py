"""What the referee sets and notes, and what the standing then shows."""

import re

import pytest

from campaigns.ledger.fields import LONGEST_LIST
from tests.society.scenes import RICH, ada, close, note, share, standing


def test_all_six_modifiers_and_their_reasons(game):
    character = ada(game)
    note(game, "assets/", character, name="a manor", value="MCr5")
    note(game, "company/", character, soc=11)
    note(game, "company/", character, soc=3, name="a docker")
    note(game, "publicity/", character, level=2, reason="a rescue")
    note(game, "convictions/", character, modifier=-3, weeks=14, prison=False, crime="smuggling")
    shown = standing(game, character, family_soc=5, upkeep_soc=9)
    assert shown["modifiers"] == {
        **{"family": -1, "upkeep": 1, "wealth": 2},
        **{"socializing": 1, "fame": 2, "punishment": -3},
    }
    assert (shown["total"], shown["cost"], shown["closes"]) == (2, 8000, "092-1105")
    assert [(one["change"], one["exactly"]) for one in shown["odds"]] == [
        (0, "2/3"),
        (1, "11/36"),
        (2, "1/36"),
    ]
    assert (shown["step_up"]["cost"], shown["step_up"]["total"]) == (11_000, 3)
    reasons = ("SOC 5", "SOC 9 for Cr8,000", "a manor", "a docker (SOC 3)", "a rescue", "smuggling")
    pages = (
        game.page(f"characters/{character['id']}/standing/"),
        game.players_see(game.link(character=character)),
    )
    for words, reason in zip(reasons, shown["reasons"].values(), strict=True):
        assert words in reason
        assert all(words in page for page in pages)


def test_unknown_parents_and_going_back_to_ones_own_soc(game):
    character = ada(game, soc=9)
    assert standing(game, character, parents_unknown=True, upkeep_soc=15)["step_up"] is None
    shown = standing(game, character, upkeep_soc=None)
    assert (shown["family_soc"], shown["lived_soc"], shown["total"]) == (5, 9, -2)


def test_a_soc_set_by_hand_leaves_the_family_behind_except_on_the_first_day(game):
    character = ada(game)
    game.patch(f"characters/{character['id']}/", soc=9)
    game.advance(1)
    game.patch(f"characters/{character['id']}/", soc=12)
    assert standing(game, character)["family_soc"] == 9
    assert "from 9 on 001-1105 to 12 on 002-1105" in game.page(f"characters/{character['id']}/standing/")


def test_saying_how_an_npc_lives_picks_them(game):
    character = ada(game, kind="npc")
    assert not standing(game, character)["takes_part"]
    assert "In society" not in game.page()
    assert standing(game, character, upkeep_soc=8)["takes_part"]
    assert "In society" in game.page()


def test_wealth_is_visible_assets_and_shares_of_ships_in_service(game):
    character, old, scrapped = ada(game), game.ship(price=10_000_000, age=20), game.ship(name="Hulk")
    share(game, old, character, "12.5")
    share(game, scrapped, character, 100)
    game.post(f"ships/{scrapped['id']}/retire/")
    note(game, "assets/", character, name="a house", value=75_000, paid=70_000)
    note(game, "assets/", character, name="a hoard", value=10**9, visible=False)
    assert standing(game, character)["wealth"] == 625_000 + 75_000
    game.house_rules(society={"ship_formula": True, "cash_counts": True})
    assert standing(game, character)["wealth"] == 612_500 + 75_000 + RICH - 70_000


def test_the_port_credit_scales_upkeep_and_wealth(referee):
    game = referee.campaign("night_tripper", subsystems=["society"])
    character = ada(game, opening_cash=100)
    note(game, "assets/", character, name="a farm", value=5000)
    assert standing(game, character)["modifiers"]["wealth"] == 1
    close(game, 6, days=91)
    assert game.cash(character) == 100 - 45


def test_company_is_recognised_by_title_or_by_name(game):
    character, other = ada(game), ada(game, "Baron Bo", soc=4)
    assert note(game, "company/", character, name="a baron")["soc"] == 12
    met = note(game, "company/", character, name="baron bo")
    assert (met["companion"], met["soc"]) == (other["id"], 4)
    assert game.list("company/", character=other["id"]) == [met]
    assert "SOC of their own" in game.refused(f"company/{met['id']}/", method="patch", soc=9)
    assert "Give their SOC" in game.refused("company/", character=character["id"], name="a stranger")
    assert "their own company" in game.refused("company/", character=character["id"], name="Ada")


def test_an_item_is_paid_for_as_sold_and_holds_its_wearer_down_for_a_quarter(game):
    character = ada(game)
    dress = note(game, "items/", character, name="a dress", ordinary_price=100, sold_as=3, art_class=0)
    assert game.cash(character) == RICH - 3000
    assert standing(game, character, upkeep_soc=12)["modifiers"]["upkeep"] == 2
    assert game.patch(f"items/{dress['id']}/", worn=True)["worn"]
    assert standing(game, character)["modifiers"]["upkeep"] == 1
    close(game, 6)
    assert game.cash(character) == RICH - 3000 - 22_000
    assert standing(game, character)["modifiers"]["upkeep"] == 2


def test_an_item_beyond_the_cash_is_refused_unless_allowed_or_a_gift(game):
    character = ada(game, opening_cash=200)
    hat = {"character": character["id"], "name": "a hat", "ordinary_price": 100, "sold_as": 1}
    assert "Cr100 short" in game.refused("items/", **hat)
    game.post("items/", **hat, gift=True)
    game.post("items/", **hat, allow_overdraft=True)
    assert game.cash(character) == -100


@pytest.mark.parametrize(
    ("own", "valets", "true_class", "known"),
    [
        ("", "", 2, "Not judged"),
        ("High Class-1", "", 2, "Above class 1"),
        ("high class-2", "High Class-1", 2, "Class 2"),
        ("High Class-1", "High Class-3", 3, "Class 3"),
        ("", "High Class-0", -1, "Class −1, of poor quality"),
    ],
)
def test_a_character_or_their_valet_judges_up_to_their_skill(game, own, valets, true_class, known):
    character = ada(game, skills=own)
    standing(game, character, valet=ada(game, "Jo", kind="npc", skills=valets)["id"])
    item = note(game, "items/", character, name="a dress", ordinary_price=1, sold_as=4, art_class=true_class)
    assert item["appraisal"] == known
    assert f"<td>{known}</td>" in game.players_see(game.link(character=character))


def test_bad_input_is_refused_by_field(game, outsider):
    character = ada(game)
    foreign = outsider.campaign("merchant").character()["id"]
    own = f"characters/{character['id']}/standing/"
    for path, field, value, rest in [
        (own, "upkeep_soc", 16, {}),
        (own, "family_soc", 0, {}),
        (own, "valet", character["id"], {}),
        (own, "valet", foreign, {}),
        ("company/", "soc", 0, {}),
        ("company/", "companion", foreign, {}),
        ("publicity/", "level", 4, {}),
        ("publicity/", "character", foreign, {"level": 1}),
        ("assets/", "value", -1, {"name": "a debt"}),
        ("convictions/", "weeks", 5201, {"modifier": -1}),
        ("convictions/", "modifier", -21, {}),
        ("items/", "sold_as", 5, {"name": "a hat", "ordinary_price": 1}),
    ]:
        data = {"character": character["id"], **rest, field: value}
        response = game.call("patch" if path == own else "post", path, **data)
        assert (response.status_code, list(response.json()["errors"])) == (400, [field])


def test_a_house_table_sets_the_top_soc_and_must_be_in_order(game):
    levels = [{"soc": soc, "upkeep": 100 * soc, "wealth": soc, "art_class": 0} for soc in range(1, 9)]
    assert game.call("patch", "", house_rules={"society": {"levels": levels[1:]}}).status_code == 400
    game.house_rules(society={"levels": levels})
    character = ada(game)
    shown = standing(game, character, family_soc=15)
    assert (shown["cost"], [one["soc"] for one in shown["odds"]]) == (700, [7, 8])


def test_in_a_large_campaign_the_dashboard_takes_a_typed_name(game):
    game.ship(crew=[{"name": f"Hand {n}", "role": "gunner"} for n in range(LONGEST_LIST)], staterooms=99)
    character = ada(game, "Ada Voss")
    for path in ("", f"do/society.change_standing/{character['id']}/"):
        assert ">Hand 9</option>" not in game.page(path)

    def send(name):
        form = {"_form": "line", "character": name, "name": "a duke", "public": "true"}
        return game.browser().post(
            f"{game.here}do/society.note_company/", form, headers={"HX-Request": "true"}
        )

    assert "fits Hand 0, Hand 1" in send("hand").content.decode()
    assert send("voss").status_code == 204
    assert standing(game, character)["total"] == 2


def test_the_house_rules_page_shows_the_table_as_our_default(game):
    page = game.page("rules/society/")
    assert "1,500,000,000" in page
    assert "our default" in page


@pytest.mark.parametrize(
    ("fields", "retired", "words"),
    [
        ({"kind": "npc"}, False, "Bring them into society"),
        ({"opening_cash": 2400}, False, "will be −1, ending at SOC 7 (83.3%) or SOC 6 (16.7%)."),
        ({"soc": 15}, False, "no finer way to live"),
        ({}, True, "retired at SOC 7"),
    ],
)
def test_the_standing_page_in_other_walks_of_life(game, fields, retired, words):
    character = ada(game, **fields)
    if retired:
        game.post(f"characters/{character['id']}/retire/")
    assert words in game.page(f"characters/{character['id']}/standing/")


def test_deleting_a_valet_leaves_their_employer_without_one(game):
    character, valet = ada(game), game.character("Jo", kind="npc")
    standing(game, character, valet=valet["id"])
    game.delete(f"characters/{valet['id']}/")
    assert standing(game, character)["valet"] is None
    game.undo()
    assert standing(game, character)["valet"] == valet["id"]


def test_a_prisoner_is_not_offered_a_finer_way_of_living(game):
    character = ada(game)
    tab = f"characters/{character['id']}/standing/"
    assert "Live one step higher" in game.page(tab)
    note(game, "convictions/", character, modifier=-3, weeks=26, prison=True)
    assert "Live one step higher" not in game.page(tab)
    assert "would count for nothing" in game.players_see(game.link(character=character))


def test_a_chosen_way_of_living_is_given_up_at_one_click(game):
    character = ada(game)
    tab = f"characters/{character['id']}/standing/"
    standing(game, character, upkeep_soc=8)
    (address,) = re.findall('hx-post="([^"]+)"[^>]*>Live at their own SOC', game.page(tab))
    game.browser().post(address)
    assert standing(game, character)["upkeep_soc"] is None
    assert "Live at their own SOC" not in game.page(tab)
