from playwright.sync_api import expect

from tests.browser.looking import check_look, open_form, redrawn

SHEET = "Date,Description,Debit,Credit\n243-1102,A legacy,,5000\n250-1102,Fuel,(500),\n"


def choose(scope, label, text):
    scope.get_by_label(label).set_input_files(
        {"name": "mine.csv", "mimeType": "text/csv", "buffer": text.encode()}
    )


def downloaded(page, role, name):
    with page.expect_download() as started:
        page.get_by_role(role, name=name, exact=True).click()
    return started.value


def test_a_referee_moves_a_ledger_in_tells_the_players_and_takes_the_campaign_elsewhere(game, visit):
    ship = game.ship(opening_cash=4500)
    page = visit(game, f"ships/{ship['id']}/files/")
    dialog = open_form(page, "Import a ledger")
    choose(dialog, "CSV or xlsx file", SHEET.replace("5000", "plenty"))
    dialog.get_by_role("button", name="Preview").click()
    expect(dialog).to_contain_text("Row 2, column D (Credit)")
    choose(dialog, "CSV or xlsx file", SHEET)
    dialog.get_by_label("Replace the opening cash").check()
    dialog.get_by_role("button", name="Preview").click()
    expect(dialog).to_contain_text("That leaves Cr4,500")
    assert len(game.entries(ship)) == 1
    with redrawn(page):
        dialog.get_by_role("button", name="Import a ledger").click()
    dialog.get_by_role("button", name="Done").click()
    assert "A legacy" in downloaded(page, "button", "CSV").path().read_text()

    page.get_by_role("link", name="Recap", exact=True).click()
    page.get_by_label("From").fill("001-1102")
    page.get_by_role("button", name="Show").click()
    expect(page.get_by_role("heading", name="Trial: 001-1102 to 001-1105")).to_be_visible()
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy the Markdown").click()
    expect(page.get_by_role("status")).to_have_text("Copied")
    assert "- Wren spent Cr500: Fuel" in page.evaluate("navigator.clipboard.readText()")
    page.emulate_media(media="print")
    expect(page.get_by_label("For a chat")).to_be_hidden()
    expect(page.get_by_role("table", name="Wren")).to_contain_text("Cr4,500")
    page.emulate_media(media="screen")

    page.get_by_role("link", name="Files", exact=True).click()
    check_look(page, "files")
    page.get_by_text("Their tables, as spreadsheets").click()
    page.get_by_role("row", name="Salaries").get_by_role("button", name="Import").click()
    choose(dialog, "CSV or xlsx file", "Post,A month\nCook,900")
    dialog.get_by_role("button", name="Preview").click()
    expect(dialog).to_contain_text("Ships and crews: Salaries goes from")
    dialog.get_by_role("button", name="Cancel").click()
    archive = downloaded(page, "link", "Download the archive")
    assert archive.suggested_filename == "trial-001-1105.zip"
    page.get_by_role("link", name="Starpurser").click()
    check_look(page, "files-home")
    page.get_by_label("Its archive").set_input_files(archive.path())
    page.get_by_role("button", name="Import the campaign").click()
    expect(page.get_by_role("main")).to_contain_text("Cr4,500")
    assert game.here not in page.url
