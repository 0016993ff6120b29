from tests.ports.scenes import cog, pc, sail


def test_the_port_screen_says_why_there_is_no_week(game, ship, ada, lantern, tallow):
    screen = f"ships/{ship['id']}/port/"
    game.patch(f"worlds/{lantern}/port/", technology=None)
    assert "Set its ratings" in game.page(screen)
    game.patch(f"worlds/{lantern}/port/", technology=1)
    assert "It has no port" in game.page(screen)
    assert "Lantern has no port" in game.page(f"worlds/{lantern}/")
    sail(game, ship, tallow)
    under_way = game.page(screen)
    assert "Not in port" in under_way and "Record damage" in under_way
    assert "Finish the week" not in under_way and "Seek an opportunity" not in under_way


def test_a_traveller_referee_gets_the_same_week_from_a_uwp(referee):
    game = referee.campaign("merchant")
    ship = game.ship(world=game.sector()["Haven"])
    page = game.page(f"ships/{ship['id']}/port/")
    assert "Cr100 for docking" in page and "5 or less on 2d6" in page and "Habitability" not in page
    assert 'value="jump drive"' in game.page(f"do/ports.record_fight/{ship['id']}/")


def test_saving_the_ratings_form_leaves_derived_values_to_the_uwp(referee):
    game = referee.campaign("merchant")
    haven = game.sector()["Haven"]
    address = f"do/ports.rate_world/{haven}/"
    assert 'value="5"' not in game.page(address)
    typed = {"_form": "dialog", "technology": "", "authority": "2", "has_port": "", "free_medical": "true"}
    game.browser().post(game.here + address, typed)
    game.patch(f"worlds/{haven}/", uwp="A788899-4")
    ratings = game.get(f"worlds/{haven}/port/")
    assert [ratings[name] for name in ("technology", "authority", "has_port", "free_medical")] == [
        2,
        2,
        True,
        True,
    ]


def test_a_hidden_world_is_not_named_to_players(game, lantern):
    game.patch(f"worlds/{lantern}/", hidden=True)
    ship = cog(game, lantern)
    ada = pc(game, ship)
    game.post("wounds/", character=ada["id"], severity=1)
    game.post("damage/", ship=ship["id"], component="hull", points=1)
    for path in (f"ships/{ship['id']}/repair/", f"ships/{ship['id']}/loads/prices/"):
        game.post(path)
    game.post(f"characters/{ada['id']}/task/", task="heal")
    links = [game.link(ship=ship), game.link(character=ada)]
    seen = [*map(game.players_see, links)]
    game.advance(7)
    for page in (*seen, *map(game.players_see, links)):
        assert "an uncharted world" in page and "Lantern" not in page


def test_house_rules_change_the_figures(game, ship, ada):
    game.house_rules(core={"credit": 10}, ports={"docking": 3, "lodging": 0, "week_days": 5})
    game.advance(6)
    assert (game.cash(ship), game.cash(ada)) == (100 - 2 * 30, 50)
