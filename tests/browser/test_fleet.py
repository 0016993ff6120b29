"""A ship's life, by its pages."""

from playwright.sync_api import expect

from campaigns.core.registry import app_of
from campaigns.fleet import hooks
from tests.browser.looking import check_look, click, open_form, redrawn


def test_a_ship_is_fitted_out_sent_off_and_shared(visit, referee, live_server, monkeypatch):
    def fuel(game, ship, trip):
        return [hooks.Cost(10_000 if trip.fuel == "refined" else 2000, "fuel", "Fuel")]

    monkeypatch.setattr(hooks.TRIP_COSTS, "answers", [(app_of(hooks.__name__), fuel)])
    game = referee.campaign("merchant", subsystems=[])
    game.sector()
    page = visit(game)

    form = open_form(page, "Add a ship")
    form.locator("[name=name]").fill("Wren")
    form.get_by_label("At world").fill("hav")
    form.locator("[name='crew.0.name']").fill("Ada")
    form.locator("[name='crew.0.skills']").fill("Pilot-2, Broker-1")
    form.get_by_label("Design").select_option("subsidised_merchant")
    expect(form.get_by_label("Price new")).to_have_value("101,030,000")
    expect(form.locator("[name='crew.1.role']")).to_have_value("navigator")
    for name, typed in {"name": "Wren", "world": "hav", "crew.0.skills": "Pilot-2, Broker-1"}.items():
        expect(form.locator(f"[name='{name}']")).to_have_value(typed)
    click(page, "Add a ship")

    page.get_by_role("link", name="Wren").first.click()
    page.get_by_role("link", name="Hold", exact=True).click()
    form = open_form(page, "Load cargo")
    form.get_by_label("Name").fill("Salvaged ore")
    form.get_by_label("Tons").fill("201")
    form.get_by_label("Destination").fill("brin")
    form.get_by_label("Pay on arrival").fill("12k")
    form.get_by_role("button", name="Load cargo").click()
    expect(form.get_by_role("alert")).to_contain_text("1 ton too small")
    form.get_by_label("Tons").fill("40")
    click(page, "Load cargo")
    page.get_by_role("row", name="Salvaged ore").get_by_role("button", name="Edit").click()
    page.get_by_role("dialog").get_by_label("Notes").fill("corrosive")
    click(page, "Edit the cargo")
    expect(page.get_by_role("row", name="corrosive")).to_contain_text("for Brindle")
    open_form(page, "Take the mail")
    click(page, "Take the mail")
    form = open_form(page, "Take passengers")
    form.get_by_label("Name").fill("Pilgrims")
    form.get_by_label("How many").fill("4")
    click(page, "Take passengers")
    expect(page.get_by_role("heading", name="Hold")).to_contain_text("155 of 200 tons free")
    check_look(page, "fleet-hold")

    form = open_form(page, "Depart")
    form.get_by_label("Fuel for these trips").select_option("unrefined")
    expect(form.get_by_role("row", name="Brindle")).to_contain_text("Cr2,000")
    check_look(page, "fleet-depart")
    click(page, "Leave for Brindle")
    expect(page.locator(".subject .cash")).to_have_text("Cr198,000")
    form = open_form(page, "Misjump")
    form.get_by_label("To", exact=True).fill("Farside")
    expect(form.get_by_label("Keep it from the players")).to_be_checked()
    click(page, "Change the voyage")
    expect(page.locator(".facts")).to_contain_text("Farside")

    page.get_by_role("link", name="Crew and shares").click()
    form = open_form(page, "Sign on")
    form.get_by_label("Name, if new").fill("Bo")
    form.get_by_label("Post", exact=True).fill("engineer")
    click(page, "Sign on")
    with redrawn(page):
        page.get_by_role("row", name="Engineer").get_by_role("button", name="Mark away").click()
    expect(page.get_by_role("button", name="Mark back")).to_be_visible()
    open_form(page, "Give a share").get_by_label("Percent").fill("60")
    click(page, "Give a share")
    form = open_form(page, "Sell")
    form.get_by_label("Percent").fill("20")
    form.get_by_label("Price").fill("3k")
    click(page, "Sell the share")
    open_form(page, "Pay a dividend").get_by_label("Amount").fill("10k")
    click(page, "Pay a dividend")
    expect(page.locator(".subject .cash")).to_have_text("Cr192,000")

    page.get_by_role("link", name="Ada").first.click()
    # A year's living, the price of the share, and 40% of the dividend.
    expect(page.locator(".subject .cash")).to_have_text("Cr25,000")
    check_look(page, "fleet-character")
    page.get_by_role("link", name="Wren").first.click()
    page.get_by_role("link", name="Details").click()
    open_form(page, "Edit").get_by_label("Referee's notes").fill("Stolen at Dray.")
    click(page, "Edit the ship")
    expect(page.get_by_role("paragraph").filter(has_text="Stolen at Dray.")).to_be_visible()
    check_look(page, "fleet-details")
    open_form(page, "Copy as a design")
    click(page, "Copy as a design")
    page.get_by_role("link", name="Ships", exact=True).click()
    page.get_by_role("link", name="Designs").click()
    expect(page.get_by_role("row", name="Wren class")).to_contain_text("Pilot, engineer")
    check_look(page, "fleet-designs")

    page.goto(live_server.url + game.link(character=game.list("characters/")[0]))
    expect(page.locator(".card", has_text="Shares").first).to_contain_text("40%")
    check_look(page, "fleet-player-character")
    page.goto(live_server.url + game.link(ship=game.list("ships/")[0]))
    expect(page.locator("#live")).to_contain_text("Salvaged ore")
    expect(page.locator("#live")).not_to_contain_text("Farside")
    check_look(page, "fleet-player-ship")

    visit(game)
    click(page, "Advance to arrival")
    expect(page.locator("#happened")).to_contain_text("misjumped, and came out at Farside")
