import json

import pytest

from tests.table import SECTOR, upload
from tests.worlds.generated import sector_file

OTHER = "Hex\tName\tUWP\n0505\tGallow\tD311200-7\n2020\tHearth\tB867754-B\n2121\tIsle\tC98A455-8\n"
METADATA = '<Sector><Name>The Verge</Name><X>-2</X><Y>1</Y><Subsector Index="A">Lantern</Subsector></Sector>'


def bring(game, text=SECTOR, called="Reach.tab", **fields):
    if "metadata" in fields:
        fields["metadata"] = upload(fields["metadata"], "about.xml")
    return game.post("sectors/", file=upload(text, called), **fields)


def sectors(game):
    return {sector["name"]: sector["worlds"] for sector in game.list("sectors/")}


def world(game, name):
    (found,) = game.list("worlds/", search=name)
    return found


def export(*names, **attributes):
    planets = {
        name: {"name": name, "parent": "s", "created": f"2020-0{number}", "attributes": attributes}
        for number, name in enumerate(names, 1)
    }
    return json.dumps({"system": {"s": {"name": "Sun", "x": 2, "y": 3}}, "planet": planets})


def test_a_preview_reports_all_and_stores_nothing(game):
    text = SECTOR + "0505\tHaven II\tA788899-C\t\t703\n3399\tLost\tC555555-5\t\t100\n"
    report = bring(game, text, preview=True)
    assert (report["worlds"], report["added"], report["repeated"]) == (6, 6, ["0505"])
    assert [(line["line"], "outside the sector" in line["reason"]) for line in report["skipped"]] == [
        (9, True)
    ]
    assert sectors(game) == {}


def test_metadata_names_and_places_the_sector(game):
    report = bring(game, metadata=METADATA)
    assert (report["name"], report["x"], report["y"]) == ("The Verge", -2, 1)
    assert "Lantern" in game.page(f"worlds/{world(game, 'Haven')['id']}/")


def test_importing_again_updates_by_hex_and_keeps_the_referees_work(game):
    ids = game.sector()
    game.patch(
        f"worlds/{ids['Haven']}/", zone="amber", notes="Docks", referee_notes="Spies", trade_codes=["Va"]
    )
    newer = SECTOR.replace("Haven\tA788899-C", "New Haven\tA788899-D").replace("0907\tFarside", "0908\tGlim")
    report = bring(game, newer)
    assert (report["new"], report["added"], report["changed"]) == (False, 1, 1)
    assert (report["kept"], report["absent"]) == (["New Haven"], ["Farside"])
    haven = game.get(f"worlds/{ids['Haven']}/")
    fields = ("name", "uwp", "zone", "notes", "referee_notes", "trade_codes")
    assert [haven[name] for name in fields] == ["New Haven", "A788899-D", "amber", "Docks", "Spies", ["Va"]]
    assert sectors(game) == {"Reach": 7}


def test_a_world_can_follow_the_file_again(game):
    haven = game.sector()["Haven"]
    game.patch(f"worlds/{haven}/", zone="red")
    game.post(f"worlds/{haven}/follow-file/")
    bring(game)
    assert game.get(f"worlds/{haven}/")["zone"] == "green"


def test_a_moved_world_is_not_imported_twice_and_a_typed_one_is_taken_up(game):
    game.patch(f"worlds/{game.sector()['Haven']}/", hex="1010")
    game.post("worlds/", name="Mine", hex="1212")
    report = bring(game, SECTOR + "1212\tTheirs\tC555555-5\t\t100\n")
    assert report["added"] == 0
    assert (world(game, "Haven")["hex"], world(game, "Mine")["uwp"]) == ("1010", "C555555-5")


def test_a_world_from_no_sector_file_keeps_its_notes_and_secrecy(game):
    bring(game)
    mine = game.post("worlds/", name="Mine", hex="1212", notes="Docks", hidden=True)["id"]
    game.post(f"worlds/{mine}/follow-file/")
    for _ in range(2):
        bring(game, SECTOR + "1212\tTheirs\tC555555-5\t\t100\n")
    assert [game.get(f"worlds/{mine}/")[name] for name in ("name", "notes", "hidden")] == [
        "Theirs",
        "Docks",
        True,
    ]


def test_an_unrelated_file_of_the_same_name_becomes_its_own_sector(game):
    bring(game)
    assert "separate" in bring(game, OTHER)["notice"]
    assert bring(game, OTHER)["name"] == "Reach (2)"
    assert sectors(game) == {"Reach": 6, "Reach (2)": 3}


def test_two_full_sectors_are_not_confused_by_the_hexes_they_share(game):
    bring(game, sector_file(1, density=0.9))
    assert bring(game, sector_file(2, density=0.9))["new"]


@pytest.mark.parametrize("text", [SECTOR, "Hex\tName\tUWP\n0101\t\t???????-?\n0309\t\t???????-?\n"])
def test_the_same_worlds_under_another_file_name_update_their_sector(game, text):
    bring(game, text)
    report = bring(game, text, "Reach (1).txt")
    assert "has the worlds of Reach" in report["notice"]
    assert list(sectors(game)) == ["Reach"]


def test_a_new_name_or_another_position_makes_a_copy(game):
    bring(game, x=0, y=0)
    assert "same worlds" in bring(game, name="Mirror")["notice"]
    game.undo()
    bring(game, x=1, y=0)
    assert sectors(game) == {"Reach": 6, "Reach (2)": 6}


def test_the_referee_can_say_which_sector_to_update(game):
    reach = bring(game)
    bring(game, OTHER, "other.tab", sector=reach["id"])
    assert sectors(game) == {"Reach": 8}


def test_files_that_name_one_sector_can_each_bring_a_part(game):
    bring(game, f"# Name: Verge\n{SECTOR}", "a.tab")
    bring(game, "# Name: Verge\nHex\tName\tUWP\n2020\tHearth\tB867754-B\n", "b.tab")
    assert sectors(game) == {"Verge": 7}


def test_later_metadata_names_a_sector_but_never_undoes_the_referees_choice(game):
    reach = bring(game)
    assert bring(game, metadata=METADATA)["name"] == "The Verge"
    game.patch(f"sectors/{reach['id']}/", name="Home", x=5, y=5)
    report = bring(game, metadata=METADATA)
    assert (report["id"], report["name"], report["x"], report["y"]) == (reach["id"], "Home", 5, 5)


def test_sectors_share_neither_a_name_nor_a_position(game):
    bring(game, x=0, y=0)
    assert "Reach already lies at 0, 0" in game.refused("sectors/", file=upload(OTHER, "b.tab"), x=0, y=0)
    path = f"sectors/{bring(game, OTHER, 'b.tab')['id']}/"
    assert "already lies" in game.refused(path, method="patch", x=0, y=0)
    assert "already called Reach" in game.refused(path, method="patch", name="reach")
    assert "both X and Y" in game.refused(path, 400, method="patch", x=3)


def test_a_sector_goes_with_its_worlds_unless_a_ship_is_there(game):
    ids = game.sector()
    path = f"sectors/{game.list('sectors/')[0]['id']}/"
    game.ship(world=ids["Haven"])
    assert "Wren" in game.refused(path, method="delete")
    game.undo()
    game.delete(path)
    assert game.list("worlds/") == []


def test_unmapped_words_are_reported_and_can_be_mapped(game):
    text = export("Ash", techLevel="TL4", population="A few monks")
    assert bring(game, text)["unmapped"] == ["A few monks"]
    game.house_rules(worlds={"swn_population": {"A few monks": 1}})
    assert bring(game, text)["unmapped"] == []
    assert world(game, "Ash")["uwp"] == "????1??-B"


def test_deleting_a_planet_from_an_export_shifts_no_notes(game):
    bring(game, export("Ash", "Birch"))
    game.patch(f"worlds/{world(game, 'Birch')['id']}/", referee_notes="Cult")
    report = bring(game, export("Birch", "Cedar"))
    assert (report["added"], report["absent"]) == (1, ["Ash"])
    notes = {planet["name"]: planet["referee_notes"] for planet in game.list("worlds/")}
    assert notes == {"Ash": "", "Birch": "Cult", "Cedar": ""}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SECTOR + "x\n" * 20_000, "at most 20,000 lines"),
        (json.dumps({"planet": dict.fromkeys(range(5001), 0)}), "at most 5,000 planets"),
        ("Dear diary", "No world was found"),
    ],
    ids=["lines", "planets", "prose"],
)
def test_an_unusable_file_is_refused(game, text, cause):
    assert cause in game.refused("sectors/", 400, file=upload(text))


def test_a_deleted_or_moved_world_stays_out_until_it_is_asked_back(game):
    bring(game)
    other = bring(game, OTHER, name="Verge")["id"]
    haven = f"worlds/{world(game, 'Haven')['id']}/"
    game.patch(haven, name="Harbour")
    game.delete(haven)
    game.patch(f"worlds/{world(game, 'Dray')['id']}/", sector=other)
    report = bring(game)
    assert (report["added"], sorted(report["left_out"]), report["absent"]) == (0, ["Dray", "Harbour"], [])
    assert sectors(game) == {"Reach": 4, "Verge": 4}
    assert bring(game, restore=True)["added"] == 2
    assert bring(game)["left_out"] == []


def test_a_deleted_planet_stays_out_and_its_neighbour_keeps_its_place(game):
    bring(game, export("Ash", "Birch"))
    game.delete(f"worlds/{world(game, 'Ash')['id']}/")
    report = bring(game, export("Ash", "Birch", "Cedar"))
    assert (report["added"], report["left_out"]) == (1, ["Ash"])
    assert [planet["name"] for planet in game.list("worlds/")] == ["Birch", "Cedar"]
