from campaigns.fleet.hooks import LIVING_PAID
from campaigns.fleet.models import Character
from tests.society.scenes import RICH, ada, standing


def test_living_is_paid_for_those_who_pay_upkeep(game):
    cast = [ada(game, name, kind=kind) for name, kind in zip("ABCD", ("pc", "pc", "npc", "npc"), strict=True)]
    standing(game, cast[1], takes_part=False)
    standing(game, cast[2], takes_part=True)

    def paid():
        now = game.as_stored()
        return [any(LIVING_PAID(now, character)) for character in now.rows(Character)]

    assert paid() == [True, False, True, False]
    game.patch("", subsystems=[])
    assert paid() == [False] * 4


def test_a_character_who_pays_upkeep_pays_no_lodging_in_port(referee):
    game = referee.campaign("merchant", subsystems=["ports", "society"])
    ship = game.ship(world=game.sector()["Haven"], opening_cash=RICH)
    paying, lodger = game.hand(ship, "pilot"), game.hand(ship, "medic")
    standing(game, lodger, takes_part=False)
    game.advance(14)
    # A placed ship pays as the clock leaves its first and eighth days: one port credit each time.
    assert (game.cash(paying), game.cash(lodger)) == (0, -200)
