from playwright.sync_api import expect


def test_a_sample_is_one_click_from_the_home_page_and_says_that_it_is_being_made(game, visit):
    page = visit(game)
    page.get_by_role("link", name="Starpurser").click()
    progress, shown = page.get_by_text("Playing the first year"), []

    def look_on_the_way(route):
        shown.append(progress.is_visible())
        route.continue_()

    page.wait_for_load_state()
    expect(progress).to_be_hidden()
    page.route("**/sample/classic/", look_on_the_way)
    page.get_by_role("button", name="Classic").click()
    expect(page.locator(".card.ship").first).to_contain_text("Patient Heron")
    expect(page.locator(".inbox")).to_contain_text("Bao Okonkwo")
    assert shown == [True]
