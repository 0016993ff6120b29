import pytest

from tests.ports.scenes import cog, events, inbox, paid, pc, port, sail, task
from tests.table import rolls

SUCCESS, FAILURE = [4, 4], [3, 4]


def found(game):
    return [lead["text"] for lead in game.list("leads/") if lead["ship"]]


def test_a_search_takes_seven_days_and_hands_over_local_leads_first(game, ship, ada, lantern, tallow):
    for text, world in (("A far wreck", tallow), ("A rumour", None), ("A local patron", lantern)):
        game.post("leads/", text=text, world=world)
    for seeker in (ada, pc(game, ship, "Bo"), pc(game, ship, "Cy")):
        task(game, seeker, "seek")
    assert rolls(game.advance(6), "ports.seek") == []
    outcome = game.advance(1, faces={"ports.seek": [SUCCESS, FAILURE, SUCCESS]})
    ada_heard, _, cy_heard = (event["text"] for event in events(outcome, "ports.seek"))
    assert "A local patron" in ada_heard and "A far wreck" in cy_heard
    assert (found(game), inbox(game), game.list("tasks/")) == (["A far wreck", "A local patron"], [], [])


def test_a_skill_can_help_and_with_no_lead_the_referee_is_asked(game, ship):
    bo = pc(game, ship, "Bo", skills="Streetwise-1")
    assert "no Carousing" in game.refused(f"characters/{bo['id']}/task/", task="seek", skill="Carousing")
    task(game, bo, "seek", skill="streetwise")
    game.advance(7, faces={"ports.seek": FAILURE})
    assert [alert["kind"] for alert in inbox(game)] == ["ports.seek"]
    game.post("leads/", text="Made up on the spot", ship=ship["id"])
    assert "Made up on the spot" in game.players_see(game.link(character=bo))


def test_an_unfound_lead_never_reaches_a_player(game, ship, ada, lantern):
    links = [game.link(ship=ship), game.link(character=ada)]
    task(game, ada, "seek")
    before = [game.players_see(link) for link in links]
    hidden = game.post("worlds/", name="Gloam", hidden=True)["id"]
    game.post("leads/", text="A <b>wreck</b>", world=hidden, referee_notes="It is a trap")
    second = game.post("leads/", text="A heist")["id"]
    game.patch(f"leads/{second}/", text="A daring heist")
    assert [game.players_see(link) for link in links] == before

    game.advance(7, faces={"ports.seek": SUCCESS})
    for seen in map(game.players_see, links):
        assert "A &lt;b&gt;wreck" in seen
        assert [secret for secret in ("heist", "trap", "Gloam") if secret in seen] == []


def test_players_see_damage_wounds_and_tasks(game, ship, ada):
    game.post("damage/", ship=ship["id"], component="thrusters", points=2)
    game.post("wounds/", character=ada["id"], severity=3, name="burnt hand")
    task(game, ada, "hire", skill="Gunnery")
    for link in (game.link(ship=ship), game.link(character=ada)):
        panels = game.players_see(link).split("Lately")[0]
        assert "2 points" in panels and "burnt hand" in panels and "specialist in Gunnery" in panels


def test_who_cannot_take_a_task(game, ship, ada):
    def refusal(character, status=409, **order):
        return game.refused(f"characters/{character['id']}/task/", status, **{"task": "seek", **order})

    assert "NPC" in refusal(pc(game, ship, "Bo", kind="npc"))
    assert "away" in refusal(pc(game, ship, "Cy", away=True))
    assert "no ship" in refusal(game.character("Di"))
    assert "no wound" in refusal(ada, task="heal")
    assert "skill" in refusal(ada, 400, task="hire")
    task(game, ada, "seek")
    assert "one task at a time" in refusal(ada, task="hire", skill="Pilot")
    assert "Ada seeking" in game.refused("", method="patch", subsystems=[])


def test_tasks_and_care_lapse_if_the_ship_leaves_first(game, ship, ada, tallow):
    bo, cy = pc(game, ship, "Bo"), pc(game, ship, "Cy")
    game.post("wounds/", character=cy["id"], severity=1)
    task(game, ada, "seek"), task(game, bo, "hire", skill="Pilot"), task(game, cy, "heal")
    game.advance(6)
    assert len(events(sail(game, ship, tallow), "ports.lapsed")) == 3
    outcome = game.advance(14)
    assert rolls(outcome, "ports.seek") == rolls(outcome, "ports.hire") == []
    assert (len(game.list("wounds/")), paid(game, cy, "medical")) == (1, [])


@pytest.fixture
def patient(game, ada, lantern):
    game.patch(f"worlds/{lantern}/port/", technology=5)
    game.post("wounds/", character=ada["id"], severity=4)
    game.post("wounds/", character=ada["id"], severity=1, violent=True)
    return ada


@pytest.mark.parametrize(("free", "bill"), [(False, [5]), (True, [])])
def test_the_worked_care_takes_two_weeks_and_is_paid_at_the_end(game, patient, lantern, free, bill):
    game.patch(f"worlds/{lantern}/port/", free_medical=free)
    task(game, patient, "heal")
    game.advance(13)
    assert (len(game.list("wounds/")), paid(game, patient, "medical")) == (2, [])
    game.advance(1)
    assert (game.list("wounds/"), paid(game, patient, "medical")) == ([], bill)


@pytest.mark.parametrize(("authority", "violent", "alerts"), [(2, True, 0), (3, True, 1), (6, False, 0)])
def test_a_violent_wound_brings_questions_from_authority_three(
    game, ada, lantern, authority, violent, alerts
):
    game.patch(f"worlds/{lantern}/port/", authority=authority)
    game.post("wounds/", character=ada["id"], severity=1, violent=violent)
    task(game, ada, "heal")
    assert len(inbox(game)) == alerts


def test_a_patient_left_ashore_stays_in_care(game, ship, patient, tallow):
    task(game, patient, "heal")
    game.patch(f"characters/{patient['id']}/", away=True)
    sail(game, ship, tallow)
    game.advance(14)
    assert (game.list("wounds/"), game.cash(patient)) == ([], 45)


def test_a_patient_with_no_ship_is_treated_at_a_named_world(game, lantern):
    drifter = game.character("Di", opening_cash=9)
    game.post("wounds/", character=drifter["id"], severity=2)
    assert task(game, drifter, "heal", world=lantern)["result"]["ends"] == "0001-01-15"
    game.advance(14)
    assert game.cash(drifter) == 7


def test_a_wound_taken_in_care_gets_its_own_time(game, patient):
    task(game, patient, "heal")
    game.advance(10)
    game.post("wounds/", character=patient["id"], severity=3)
    assert game.list("tasks/")[0]["ends"] == "0001-01-18"
    game.advance(7)
    assert paid(game, patient, "medical") == [8]


def test_the_best_throw_for_a_skill_counts(game, ship, ada):
    task(game, ada, "hire", skill="Pilot")
    task(game, pc(game, ship, "Bo", skills="Pilot-3"), "hire", skill="pilot")
    task(game, pc(game, ship, "Cy"), "hire", skill="Medic")
    game.advance(7, faces={"ports.hire": [[4, 5], SUCCESS, FAILURE]})
    assert [(found["skill"], found["rank"]) for found in game.list("candidates/")] == [("Pilot", 2)]


def find_pilot(game, seeker):
    """Of rank 2, a week from now."""
    task(game, seeker, "hire", skill="Pilot")
    game.advance(7, faces={"ports.hire": [4, 5]})
    return game.list("candidates/")[0]["id"]


def test_a_specialist_is_paid_in_transit_and_for_the_days_of_a_last_week(game, ship, ada):
    path = f"candidates/{find_pilot(game, ada)}/hire/"
    assert "rank 2" in game.refused(path, 400, name="Voss", rank=3)
    assert "3 times" in game.refused(path, 400, name="Voss", multiplier=4)
    voss = game.post(path, name="Voss", multiplier=3)["result"]
    (post,) = game.list("crew/", character=voss["id"])
    assert (voss["kind"], voss["skills"], game.list("candidates/")) == ("npc", {"Pilot": 2}, [])

    sail(game, ship, port(game, "Wick", "0105"))
    game.advance(14 + 3)
    game.delete(f"crew/{post['id']}/")
    game.advance(21)
    # Three sevenths of 6 is 2.57.
    assert paid(game, ship, "salaries") == paid(game, voss, "salaries") == [6, 6, 3]
    game.refused(f"crew/{post['id']}/", 404, "get")


def test_retiring_a_ship_settles_its_specialists_and_ends_its_tasks(game, ship, ada):
    game.post(f"candidates/{find_pilot(game, ada)}/hire/", name="Voss", rank=1, multiplier=3)
    task(game, ada, "seek")
    game.advance(5)
    game.post(f"ships/{ship['id']}/retire/")
    game.advance(14)
    assert (paid(game, ship, "salaries"), game.list("tasks/")) == ([2], [])


def test_a_candidate_does_not_wait_for_a_ship_that_leaves(game, ship, ada, tallow):
    find_pilot(game, ada)
    sail(game, ship, tallow)
    assert game.list("candidates/") == []


def test_the_form_suggests_a_posts_salary_which_even_a_monthly_roll_ship_pays(referee):
    game = referee.campaign("merchant")
    ship = cog(game, port(game), bookkeeping="monthly_roll", staterooms=4)
    candidate = find_pilot(game, pc(game, ship))
    assert 'value="6,600"' in game.page(f"do/ports.take_on/{candidate}/")
    game.post(f"candidates/{candidate}/hire/", name="Voss", role="pilot", salary="6,600")
    game.advance(until="061-1105")
    # 23 of the first month's 30 days, then a whole month.
    assert paid(game, ship, "salaries") == [5060, 6600]


def test_doing_what_the_inbox_asks_clears_it(game, ship, ada):
    task(game, ada, "hire", skill="Gunnery")
    task(game, pc(game, ship, "Bo"), "seek")
    game.advance(7, faces={"ports.hire": [4, 5], "ports.seek": [4, 5]})
    game.post(f"candidates/{game.list('candidates/')[0]['id']}/hire/", name="Voss")
    assert [event["kind"] for event in inbox(game)] == ["ports.seek"]
    game.post("leads/", text="A patron waits.", ship=ship["id"])
    assert inbox(game) == []


def test_switching_ports_off_pays_a_specialist_for_the_days_so_far_and_only_once(game, ship, ada):
    game.house_rules(core={"credit": 7})
    task(game, ada, "hire", skill="Gunnery")
    game.advance(7, faces={"ports.hire": [4, 5]})
    game.post(f"candidates/{game.list('candidates/')[0]['id']}/hire/", name="Voss")
    game.advance(3)
    game.patch("", subsystems=["finance"])
    # Rank 2 is 14 a week, so 2 a day.
    assert paid(game, ship, "salaries") == [6]
    game.advance(2)
    game.patch("", subsystems=["finance", "ports"])
    game.advance(2)
    assert paid(game, ship, "salaries") == [6, 4]
