import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.playing import button, centre, expect_phase, lit, place, pointer, tap, whites

BEARING_OFF = {5: 1, 2: 1}, {19: 15}


def test_tapping_lights_destinations_and_labels_both_dice(scene):
    page = scene(dice=(5, 3)).open()
    tap(page, 13)
    assert lit(page) == {10, 8, 5}
    expect(place(page, 5)).to_have_text("5+3")
    tap(page, 5)
    expect(page.locator("#table .die[data-spent]")).to_have_count(2)
    expect(button(page, "Done")).to_be_enabled()


def test_doubles_show_four_dice_and_count_the_moves_left(scene):
    page = scene(({20: 1, 13: 14}, {1: 15}), (4, 4)).open()
    expect(page.locator("#table .die")).to_have_count(4)
    expect(page.locator(".call")).to_have_text("Dört cihar")
    tap(page, 20)
    expect(place(page, 8)).to_have_text("4+4+4")
    tap(page, 8)
    expect(page.locator("#status")).to_contain_text("1 move left")
    expect(button(page, "Done")).to_be_disabled()
    button(page, "Undo").click()
    assert (whites(page, 8), whites(page, 12)) == (0, 1)
    expect(page.locator("#status")).to_contain_text("2 moves left")


@pytest.mark.parametrize(
    ("route", "steps", "seat"),
    [("13/8*/5 hits a blot", [[13, 8], [8, 5]], 0), ("13/10/5", [[13, 10], [10, 5]], 1)],
)
def test_the_player_chooses_between_two_routes_when_one_hits(scene, route, steps, seat):
    table = scene(({13: 1, 1: 14}, {19: 14, 8: 1}), (5, 3), seat=seat)
    page = table.open()
    tap(page, 13, 5)
    button(page, route).click()
    expect(page.locator("#table .bar .black")).to_have_count(int("*" in route))
    button(page, "Done").click()
    expect_phase(page, "watch")
    assert table.plays() == [steps]


def test_undoing_a_hit_puts_the_blot_back(scene):
    page = scene(({13: 1, 1: 14}, {19: 13, 10: 1, 8: 1}), (5, 3)).open()
    tap(page, 13, 8)
    expect(page.locator("#table .bar .black")).to_have_count(1)
    button(page, "Undo").click()
    expect(page.locator("#table .bar .checker")).to_have_count(0)
    expect(place(page, 8)).to_have_accessible_name("Point 8: 1 black")
    for colour in ("white", "black"):
        expect(page.locator(f"#table .place .{colour}")).to_have_count(15)


def test_a_checker_on_the_bar_is_selected_and_a_lost_die_is_explained(scene):
    page = scene(({25: 2, 13: 13}, {20: 2, 12: 13}), (5, 3)).open()
    assert lit(page) == {22}
    expect(page.locator("#status")).to_contain_text("The 5 cannot be played: its entry point is")
    tap(page, 13)
    expect(page.locator("#notice")).to_have_text("The checker on the bar must enter first.")
    tap(page, 22)
    expect(button(page, "Done")).to_be_enabled()


def test_the_second_die_cannot_be_dropped(scene):
    page = scene(({24: 1, 8: 1, 6: 13}, {20: 4, 19: 4, 18: 3, 16: 2, 4: 2}), (6, 2)).open()
    tap(page, 8)
    assert lit(page) == {2}
    tap(page, 2)
    expect(button(page, "Done")).to_be_disabled()


def test_a_roll_with_no_move_stays_readable(site, scene):
    table = scene(({25: 1, 13: 14}, dict.fromkeys(range(19, 25), 2)), None)
    page = table.open()
    button(page, "Roll").click()
    expect(page.locator("#status")).to_contain_text("had no move")
    expect(page.locator(".call")).to_contain_text("No moves")
    assert table.plays() == [[]]


def test_a_double_click_bears_off_and_one_step_can_end_the_game(scene):
    page = scene(({2: 1}, {19: 15}), (6, 5)).open()
    place(page, 2).dblclick()
    button(page, "Done").click()
    expect(page.locator(".window")).to_contain_text("GAMMON!")
    expect(page.locator(".window")).to_contain_text("You win 2 points")
    expect(page.locator(".scores tr").first).to_contain_text("needs 3")


def test_one_tap_on_the_tray_takes_the_last_checker_off_through_a_hit(scene):
    table = scene(({4: 1}, {3: 1, 19: 14}), (6, 1))
    page = table.open()
    tap(page, 4, 0)
    button(page, "Done").click()
    expect_phase(page, "game-over")
    assert table.plays() == [[[4, 3], [3, 0]]]


@pytest.mark.parametrize("kind", ["mouse", "touch", "pen"])
def test_a_drop_near_a_lit_point_snaps_and_any_other_returns(scene, kind):
    page = scene(dice=(6, 1), viewport=PHONE, has_touch=kind == "touch").open()
    act = pointer(page, kind)

    def drag(source, x, y):
        act("press", *centre(page, source))
        act("move", 200, 300)
        act("move", x, y)
        act("release", x, y)

    drag(13, *centre(page, 21))
    assert whites(page, 13) == 5
    x, y = centre(page, 7)
    drag(13, x - 20, y)  # On point 8, which is not lit.
    expect(place(page, 7).locator(".white")).to_have_count(1)
    expect(page.locator(".ghost")).to_have_count(0)


def test_a_finger_taps_and_double_taps(scene):
    page = scene(BEARING_OFF, (4, 2), viewport=PHONE, has_touch=True, is_mobile=True).open()
    place(page, 5).tap()
    assert lit(page) == {3, 1, 0}
    place(page, 1).tap()
    act, (x, y) = pointer(page, "touch"), centre(page, 2)
    for stage in ("press", "release") * 2:
        act(stage, x, y)
    expect(place(page, 0).locator(".white")).to_have_count(14)


def test_a_turn_is_played_with_keys_alone(scene):
    table = scene(dice=(3, 1))
    page = table.open()
    expect(place(page, 13)).to_be_focused()
    for key in ["ArrowDown", *["ArrowRight"] * 7, "Enter", "ArrowRight", "Enter", "u"]:
        page.keyboard.press(key)
    assert whites(page, 5) == 0
    for key in ["ArrowLeft", "Enter", "ArrowRight", "Enter", *["ArrowLeft"] * 4, "Enter"]:
        page.keyboard.press(key)
    expect(place(page, 5)).to_have_accessible_name("Point 5: 1 white, move here")
    for key in ["Tab"] * 2 + ["Enter"]:
        page.keyboard.press(key)
    expect(button(page, "Done")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#announcer")).to_contain_text("You played 3-1: 6/5 8/5")


def test_a_wrong_typed_play_is_explained_and_kept(scene):
    page = scene(dice=(6, 5)).open()
    page.fill("#typed-play", "24/19 24/18")
    page.keyboard.press("Enter")
    expect(page.locator("#notice")).to_contain_text("That point is closed")
    expect(page.locator("#typed-play")).to_have_value("24/19 24/18")


def test_a_tap_on_done_just_after_a_flicked_drag_counts(scene):
    table = scene(viewport=PHONE, has_touch=True, is_mobile=True)
    page = table.open()
    act = pointer(page, "touch")
    done = button(page, "Done").bounding_box()
    (x, y), (to_x, to_y) = centre(page, 13), centre(page, 9)
    act("press", x, y)
    for share in (0.2, 0.6, 1):
        act("move", x + (to_x - x) * share, y + (to_y - y) * share)
    act("release", to_x, to_y)
    page.touchscreen.tap(done["x"] + 20, done["y"] + 20)
    expect_phase(page, "watch")
    assert table.plays()[0][-1][1] == 9


def test_a_slip_is_still_a_tap_and_a_right_click_cancels_a_drag(scene):
    page = scene().open()
    x, y = centre(page, 8)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 8, y)
    page.mouse.up()
    assert lit(page) == {7, 5, 4}
    page.mouse.down()
    page.mouse.move(*centre(page, 5), steps=2)
    expect(page.locator(".ghost")).to_have_count(1)
    page.mouse.click(*centre(page, 5), button="right")
    expect(page.locator(".ghost")).to_have_count(0)
    page.mouse.up()
    assert (whites(page, 8), whites(page, 5)) == (3, 0)


def test_shortcuts_work_after_undo_by_keyboard_and_after_the_settings(scene):
    page = scene().open()
    tap(page, 8, 5)
    button(page, "Undo").press("Enter")
    expect(button(page, "Undo")).to_be_disabled()
    page.keyboard.press("t")
    expect(page.locator("#typed-play")).to_be_focused()
    tap(page, 8, 5, 6, 5)
    button(page, "Menu and settings").click()
    page.keyboard.press("Escape")
    page.keyboard.press("d")
    expect_phase(page, "watch")


def test_a_play_is_typed_as_the_site_writes_it_but_only_with_the_tables_roll(scene):
    table = scene()
    page = table.open()
    page.fill("#typed-play", "4-2: 8/5 6/5")
    page.keyboard.press("Enter")
    expect(page.locator("#notice")).to_have_text("“4-2” is not the roll on the board.")
    page.fill("#typed-play", "3-1: 8/5 6/5.")
    page.keyboard.press("Enter")
    expect_phase(page, "watch")
    assert table.plays() == [[[8, 5], [6, 5]]]
