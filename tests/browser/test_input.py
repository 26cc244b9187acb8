import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.playing import button, centre, expect_phase, lit, place, tap, whites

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


def pointer(page, kind):
    """Press, move and release, through the browser's real input pipeline."""
    browser = page.context.new_cdp_session(page)

    def act(stage, x, y):
        if kind == "touch":
            name = {"press": "touchStart", "move": "touchMove", "release": "touchEnd"}[stage]
            touches = [] if stage == "release" else [{"x": x, "y": y}]
            browser.send("Input.dispatchTouchEvent", {"type": name, "touchPoints": touches})
        else:
            name = {"press": "mousePressed", "move": "mouseMoved", "release": "mouseReleased"}[
                stage
            ]
            details = {"x": x, "y": y, "button": "left", "clickCount": 1, "pointerType": kind}
            browser.send("Input.dispatchMouseEvent", {"type": name, **details})

    return act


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
