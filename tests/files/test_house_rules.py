import json

import pytest

from tests.files.sheets import csv_rows, download
from tests.table import upload


def posts(game):
    return [
        (post["role"], post["salary"], post["skills"]) for post in game.get("house-rules/")["fleet"]["posts"]
    ]


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_every_table_imports_again_unchanged(referee, kind):
    game = referee.campaign("merchant")
    names = [table["name"] for table in game.list("tables/")]
    assert "fleet.posts" in names
    for name in names:
        sheet = download(game, "tables/export/", table=name, **{"as": kind})
        response = game.call("post", "tables/import/", table=name, file=upload(sheet))
        if response.status_code == 200:
            assert response.json()["result"]["notes"] == []
        else:
            assert "no row below" in response.json()["detail"]
            assert len(csv_rows(download(game, "tables/export/", table=name))) == 1
        assert game.get()["house_rules"] == {}, name


def test_a_sheet_replaces_a_table_or_adds_to_it(game):
    sheet = "Our wages\nSALARY;post;Skills that raise it\n1.200;Cook;Steward, Admin\nCr2k;Bosun\n"
    game.post("tables/import/", table="fleet.posts", file=upload(sheet))
    assert posts(game) == [("Cook", 1200, ["Steward", "Admin"]), ("Bosun", 2000, [])]
    more = game.post("tables/import/", table="fleet.posts", add=True, file=upload("Post,A month\nCat,0"))
    assert (more["result"]["before"], more["result"]["after"], posts(game)[2]) == (2, 3, ("Cat", 0, []))


def test_a_whole_number_may_be_saved_with_an_exponent(referee):
    game = referee.campaign("merchant")
    game.post(
        "tables/import/",
        table="trade.goods",
        file=upload("Table,d66,Goods,A ton\nResources,2.1E+01,Ore,1.5E+03"),
    )
    assert [(good["d66"], good["value"]) for good in game.get("house-rules/")["trade"]["goods"]] == [
        (21, 1500)
    ]


def test_a_tables_faults_are_named(game):
    def refusal(sheet, table="fleet.posts", status=400):
        return game.refused("tables/import/", status, table=table, file=upload(sheet))

    assert "Row 3, column B (A month)" in refusal("Post,A month\nCook,5\nBosun,plenty")
    assert "Row 2, column B (A month): This cannot be blank" in refusal("Post,A month\nCook,")
    assert "It needs Post and A month" in refusal("Post\nCook")
    assert "at most 1,000 rows" in refusal("Post,A month\n" + "Cook,5\n" * 1001)
    assert "not a valid choice" in refusal("Post", table="fleet.jump_days")
    headings, *rows = download(game, "tables/export/", table="finance.normal_table").splitlines()
    assert "rise" in refusal(b"\n".join([headings, *rows[::-1]]), "finance.normal_table")
    game.patch("", subsystems=[])
    assert "switched off" in refusal("Post", "finance.normal_table", 409)
    assert game.get()["house_rules"] == {}


def test_house_rules_mean_the_same_under_another_preset(game, referee):
    theirs = referee.campaign("night_tripper", subsystems=[], house_rules={"fleet": {"jump_days": 9}})
    game.house_rules(fleet={"skill_raise": 50})
    file = download(theirs, "house-rules/export/")
    changed = game.post("house-rules/import/", file=upload(file))["result"]["changed"]
    assert "Ships and crews: Days a jump (7 → 9)" in changed
    assert game.get()["subsystems"] == ["finance"]
    game.post("house-rules/import/", file=upload(file), switch_subsystems=True)
    assert download(game, "house-rules/export/") == file


def test_a_wrong_file_of_house_rules_changes_nothing(game):
    good = json.loads(download(game, "house-rules/export/"))
    for document, cause in [
        ("{", "not JSON"),
        ("[]", "not a file of house rules"),
        (json.dumps({**good, "version": 2}), "newer release"),
        (json.dumps({**good, "house_rules": {"fleet": {"jump_days": 9, "warp": 1}}}), "fleet.warp"),
        (json.dumps({**good, "house_rules": {"fleet": {"jump_days": 0}}}), "fleet.jump_days"),
        (json.dumps({**good, "subsystems": [["magic"]]}), "subsystems"),
    ]:
        assert cause in game.refused("house-rules/import/", 400, file=upload(document))
    assert game.get()["revision"] == 0
