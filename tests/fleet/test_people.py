import pytest

from campaigns.fleet import hooks, selectors
from campaigns.fleet.models import Ship


def test_skills_come_as_text_or_by_name(game):
    assert game.character(skills="Pilot-2, broker")["skills"] == {"Pilot": 2, "broker": 1}
    assert game.character(skills={"Pilot": 0})["skills"] == {"Pilot": 0}
    for bad, cause in (
        ("Pilot-2, PILOT-1", "twice"),
        ("Pilot-21", "0 to 20"),
        ({"Pilot": "good"}, "0 to 20"),
        ("7", "not a skill"),
        (["Pilot"], "like Pilot-2"),
        ("a," * 101, "at most 100"),
    ):
        assert cause in game.refused("characters/", 400, name="Ada", skills=bad)


def test_one_form_signs_on_a_new_or_an_existing_character(game):
    ship, ada = game.ship()["id"], game.character("Ada", skills="Pilot-3")["id"]
    assert "name a new one" in game.refused("crew/", 400, ship=ship, role="pilot")
    assert "someone new" in game.refused("crew/", 400, ship=ship, role="pilot", character=ada, name="Bo")
    assert game.post("crew/", ship=ship, role="Pilot", character=ada)["salary"] == 7200
    post = game.post("crew/", ship=ship, role="cook", name="Bo", kind="npc", salary=90, pay_period="week")
    assert (post["salary"], game.get(f"characters/{post['character']}/")["kind"]) == (90, "npc")


def test_a_character_serves_on_one_ship_at_a_time(game):
    pilot = game.hand(game.ship(), "pilot")
    game.advance(3)
    transfer = {"ship": game.ship(name="Kestrel")["id"], "character": pilot["id"], "role": "cook"}
    assert "already pilot of Wren" in game.refused("crew/", **transfer)
    game.delete(f"crew/{pilot['post']}/")
    game.post("crew/", **transfer)
    assert [post["role"] for post in game.list("crew/", character=pilot["id"])] == ["cook"]
    # No subsystem is on to pay the three days, so the old post is not kept waiting.
    game.refused(f"crew/{pilot['post']}/", 404, "get")


def test_days_worked_stay_on_the_old_terms_when_the_pay_period_changes(referee):
    game = referee.campaign("classic")
    steward = game.hand(game.ship(), "steward", kind="npc")
    game.advance(15)
    game.patch(f"crew/{steward['post']}/", pay_period="week", salary=70)
    game.advance(15)
    # Half a month at Cr3,000; then the weeks that end on 022 and 029.
    assert game.cash(steward) == 1500 + 2 * 70


def test_someone_away_lends_the_ship_no_skill(game):
    ship = game.ship()
    game.hand(ship, "steward", skills="Broker-1")
    pilot = game.hand(ship, "pilot", skills="broker-3")

    def best():
        books = game.as_stored()
        return selectors.best_skill(books, books.get(Ship, ship["id"]), "BROKER")

    assert best() == 3
    game.patch(f"characters/{pilot['id']}/", away=True)
    assert best() == 1


def test_a_retiring_character_is_paid_off_and_cannot_sign_on_again(referee, answer):
    game, payers = referee.campaign("classic"), []
    answer(hooks.RETIRING, lambda turn, retirement: payers.append(retirement.living_payer.name))
    ship = game.ship()
    steward = game.hand(ship, "steward", kind="npc")
    game.patch(f"characters/{steward['id']}/", ship_pays_living=True)
    game.advance(10)
    game.post(f"characters/{steward['id']}/retire/")
    game.advance(60)
    assert (game.cash(steward), game.list("crew/"), payers) == (1000, [], ["Wren"])
    assert "is retired" in game.refused("crew/", ship=ship["id"], character=steward["id"], role="cook")
    assert "retired but not deleted" in game.refused(f"characters/{steward['id']}/", method="delete")


@pytest.mark.parametrize("kind", ["ship", "character"])
def test_players_see_what_is_theirs_and_no_note_of_the_referees(game, worlds, wren, kind):
    ada = game.hand(wren, "pilot", "Ada", skills="Pilot-2")
    game.post("shares/", ship=wren["id"], character=ada["id"], percent="12.5")
    game.post(
        wren["path"] + "hold/", name="<b>Ore</b>", tons=5, destination=worlds["Dray"], notes="corrosive"
    )
    game.post(wren["path"] + "passengers/", name="Monks", count=2, passage="high")
    link = game.link(**{kind: wren if kind == "ship" else ada})
    seen = game.players_see(link)
    ships = ("&lt;b&gt;Ore", "For Dray", "corrosive", "77 tons free", "Monks", "high passage", "Cr10,000")
    assert [text in seen for text in ships] == [kind == "ship"] * len(ships)
    assert ("Pilot-2" in seen, "Pilot of Wren" in seen) == (kind == "character",) * 2
    assert "12.5%" in seen

    game.patch(wren["path"], referee_notes="Stolen")
    game.patch(f"characters/{ada['id']}/", referee_notes="A spy")
    game.post("designs/", ship=wren["id"], name="Pirate")
    assert game.players_see(link) == seen
