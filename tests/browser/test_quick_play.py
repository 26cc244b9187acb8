from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.playing import button, connected, expect_phase, lit, place, tap, whites
from tests.site import START, Site


def dice(page):
    return page.locator("#table .dice")


def first_die(page):
    faces = page.locator("#table .die").evaluate_all(
        "dice => dice.map(die => [die.getBoundingClientRect().x, +die.dataset.face])"
    )
    return min(faces)[1]


def test_quick_play_is_offered_once_and_kept(scene):
    table = scene(dice=(1, 3), viewport=PHONE)
    page = table.open()
    tap(page, 8)
    assert lit(page) == {7, 5, 4}
    with page.expect_response("**/preferences/"):
        button(page, "Try quick play").click()
    page.reload()
    expect(connected(page).locator("#quick-offer")).to_have_count(0)

    assert first_die(page) == 3
    tap(page, 8)
    assert whites(page, 5) == 1
    button(page, "Undo").click()
    dice(page).click()
    assert first_die(page) == 1
    tap(page, 6, 8)
    dice(page).click()
    expect_phase(page, "watch")
    assert table.plays() == [[[6, 5], [8, 5]]]


def test_one_tap_makes_a_point_or_moves_by_the_die_that_can(site, scene):
    table = scene().prefer(quick_play=True)
    page = table.open()
    tap(page, 5)
    assert (whites(page, 8), whites(page, 6), whites(page, 5)) == (2, 4, 2)
    site.arrange(table.id, *START, (5, 2))
    page.reload()
    tap(connected(page), 24)  # Her 19 is closed.
    assert whites(page, 22) == 1


def test_one_tap_bears_off_and_another_goes_on_to_the_end(site, browse):
    ayse = site.player("Ayşe")
    table = site.match(ayse, bot="beginner")
    site.call("tests.browser.playing.set_preferences", ayse.id, quick_play=True)
    site.arrange(table, {2: 2, 1: 5}, {19: 15}, (2, 1))
    page = connected(browse(ayse, f"/tables/{table}/", reduced_motion="reduce"))
    button(page, "Bear off").click()
    expect_phase(page, "roll")
    expect(place(page, 0).locator(".white")).to_have_count(10)
    button(page, "Bear off to the end").click()
    expect(page.locator(".window")).to_contain_text("You win")


def test_the_dice_area_rolls_and_done_takes_the_place_of_roll(scene):
    page = scene(dice=None, viewport=PHONE).open()
    roll, board = button(page, "Roll").bounding_box(), page.locator(".board").bounding_box()
    page.mouse.click(board["x"] + board["width"] * 0.75, board["y"] + board["height"] / 2)
    expect_phase(page, "move")
    assert button(page, "Done").bounding_box() == roll
    expect(page.locator("#table .call")).to_be_visible()


def test_a_roll_with_no_move_can_be_tapped_through(tmp_path, browse):
    with Site(tmp_path / "data", TAVLA_PACE_SECONDS=600) as site:
        ayse = site.player("Ayşe")
        table = site.match(ayse, site.player("Mehmet"))
        site.arrange(table, {25: 1, 13: 14}, dict.fromkeys(range(19, 25), 2))
        page = connected(browse(ayse, f"/tables/{table}/"))
        button(page, "Roll").click()
        expect(page.locator("#table .call")).to_contain_text("No moves")
        button(page, "Pass").click()
        expect(page.locator("#status")).to_contain_text("had no move")
