"""A table's page beside the player's other tabs and other tables."""

import re

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.playing import button, connected, tap
from tests.site import START


def change_setting(page, label):
    button(page, "Menu and settings").click()
    with page.expect_response("**/preferences/"):
        page.get_by_label(label).click()


def test_an_older_tab_saves_only_the_setting_that_was_changed_in_it(scene):
    table = scene()
    older, newer = table.open(), table.page.context.new_page()
    newer.goto(table.path)
    change_setting(newer, "Mirror the board")
    change_setting(older, "Vibrate on my turn")
    older.reload()
    for label in ("Mirror the board", "Vibrate on my turn"):
        expect(older.get_by_label(label)).to_be_checked()


def test_a_player_signed_out_at_their_table_is_led_back_to_it(scene):
    table = scene()
    page = table.open()
    table.ayse.post("/accounts/logout/")
    way_back = re.compile(f"/accounts/login/\\?next={table.path}")
    expect(page.get_by_role("link", name="Sign in to play on")).to_have_attribute("href", way_back)
    page.reload()
    link = page.get_by_role("link", name="Sign in if this is your match.")
    expect(link).to_have_attribute("href", way_back)


def test_a_daily_table_marks_unread_chat_and_leads_on_to_the_next(site, scene):
    table = scene(terms={"clock": "daily"}, viewport=PHONE)
    waiting = site.match(table.ayse, table.mehmet, clock="daily")
    site.arrange(waiting, *START, (6, 5))
    with table.mehmet.watch(table.id) as his:
        his.send("chat", text="Günaydın")
        his.until("Günaydın")
    page = table.open()
    expect(page.locator("#chat-toggle[data-unread]")).to_be_visible()
    button(page, "Chat").click()
    expect(page.locator("#chat-toggle[data-unread]")).to_have_count(0)
    page.keyboard.press("Escape")
    tap(page, 8, 5, 6, 5)
    button(page, "Done").click()
    page.get_by_role("link", name="Next match").click()
    page.wait_for_url(f"**/tables/{waiting}/")
    page.goto(table.path)
    expect(connected(page).locator("#chat-lines")).to_contain_text("Günaydın")
    expect(page.locator("#chat-toggle[data-unread]")).to_have_count(0)


def test_a_daily_table_that_goes_on_to_its_next_game_says_how_the_last_ended(site, browse):
    ayse, mehmet = site.player("Ayşe"), site.player("Mehmet")
    table = site.match(ayse, mehmet, clock="daily")
    page = connected(browse(ayse, f"/tables/{table}/"))
    with mehmet.watch(table) as his:
        his.send("resign", game=1)
        expect(page.get_by_text("You win 2 points")).to_be_visible()
