"""Several turns by tap and drag in WebKit, and in Firefox where its driver is installed."""

import os
import subprocess
from contextlib import contextmanager
from glob import glob

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests import programs
from tests.site import attribute, first_play

CENTRE = """
    const box = document.querySelector(arguments[0]).getBoundingClientRect();
    return [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
"""


@contextmanager
def webkit():
    driver = programs.require("WebKitWebDriver")
    read, write = os.pipe()
    command = [programs.require("Xvfb"), "-displayfd", str(write), "-screen", "0", "1280x900x24"]
    with subprocess.Popen([*command, "-nolisten", "tcp"], pass_fds=[write]) as screen:
        try:
            os.close(write)
            with open(read) as answer:
                environment = {**os.environ, "DISPLAY": f":{answer.readline().strip()}"}
            # Xvfb has no GPU.
            environment["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"
            options = webdriver.WebKitGTKOptions()
            options.binary_location = glob("/usr/lib/*/webkit2gtk-4.*/MiniBrowser")[0]
            options.add_argument("--automation")
            service = webdriver.WebKitGTKService(driver, env=environment)
            with webdriver.WebKitGTK(options=options, service=service) as browser:
                yield browser
        finally:
            screen.terminate()


def firefox():
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(programs.find("geckodriver")))


# Debian does not package Firefox's driver, and in CI nothing may skip.
@pytest.fixture(params=[webkit, firefox] if programs.find("geckodriver") else [webkit])
def browser(request, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("SE_AVOID_STATS", "true")
    with request.param() as started:
        yield started


def wait_for(browser, selector):
    found = WebDriverWait(browser, 30, poll_frequency=0.05)
    return found.until(lambda _: browser.find_elements(By.CSS_SELECTOR, selector), selector)[0]


def stroke(browser, start, end=None, slip=0):
    """Presses the first element, and lets go over the second or where it slipped to."""
    x, y = browser.execute_script(CENTRE, start)
    to_x, to_y = browser.execute_script(CENTRE, end) if end else (x + slip, y)
    actions = webdriver.ActionChains(browser, duration=0)
    pointer = actions.w3c_actions.pointer_action
    pointer.move_to_location(x, y).pointer_down()
    pointer.move_to_location((x + to_x) // 2, (y + to_y) // 2)
    pointer.move_to_location(to_x, to_y).pointer_up()
    actions.perform()


def point(number):
    return f'#table [data-point="{number}"]'


def by_taps(browser, source, target):
    stroke(browser, point(source), slip=8)
    wait_for(browser, f"{point(target)}[data-target]")
    stroke(browser, point(target))


def by_drag(browser, source, target):
    stroke(browser, point(source), point(target))


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium, of its own call.
def test_several_turns_by_tap_and_by_drag(site, browser):
    ayse, mehmet = site.player("Ayşe"), site.player("Mehmet")
    table = site.match(ayse, mehmet)
    # A race in which every roll can be played.
    site.arrange(table, {12: 5, 11: 5, 10: 5}, {13: 5, 14: 5, 15: 5}, seconds=300)
    browser.set_window_size(1100, 800)
    browser.get(f"{site.url}/offline/")
    browser.add_cookie({"name": "sessionid", "value": ayse.session})
    browser.get(f"{site.url}/tables/{table}/")
    wait_for(browser, "#presence[data-white]")
    meant = []
    with mehmet.watch(table) as his:
        for move in (by_taps, by_drag, by_taps):
            wait_for(browser, "#roll:enabled")
            stroke(browser, "#roll")
            wait_for(browser, "[data-phase=move] .board:not([data-animating])")
            meant.append(first_play(wait_for(browser, ".board").get_attribute("outerHTML")))
            for source, target in meant[-1]:
                move(browser, source, target)
            wait_for(browser, "#done:enabled")
            stroke(browser, "#done")
            turn = int(attribute(his.table('data-phase="roll"'), "turn"))
            his.send("roll", turn=turn)
            his.send("play", turn=turn, steps=first_play(his.table('data-phase="move"')))

    events = site.call("tests.backstage.events_of", table)
    assert [e["steps"] for e in events if e["kind"] == "play" and e["seat"] == 0] == meant
