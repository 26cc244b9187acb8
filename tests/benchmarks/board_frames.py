"""CPU on Chromium's main thread for a tap on the board, and for a pushed board."""

import argparse
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.playing import ASK_FOR_THE_BOARD, connected, launch
from tests.site import START, Site

# Each waits for its frame, so that style, layout and paint are counted.
ACTS = {
    "tap": """async () => {
        document.querySelector('#table [data-point="8"]').click();
        await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    }""",
    "push": f"""async () => {{
        const old = document.querySelector("#table");
        await ({ASK_FOR_THE_BOARD})();
        while (old.isConnected) await new Promise((done) => setTimeout(done, 20));
        await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    }}""",
}


def milliseconds(page, repeats):
    """The mean for each act, on a table's page whose player has a checker to move from 8."""
    browser = page.context.new_cdp_session(page)
    browser.send("Performance.enable", {"timeDomain": "threadTicks"})

    def spent():
        metrics = browser.send("Performance.getMetrics")["metrics"]
        return next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")

    means = {}
    for name, act in ACTS.items():
        page.evaluate(act)
        before = spent()
        for _ in range(repeats):
            page.evaluate(act)
        means[name] = round((spent() - before) * 1000 / repeats, 1)
    return means


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=40)
    repeats = parser.parse_args().repeats
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(Path(folder, "data"), TAVLA_MESSAGES_PER_SECOND=1000) as site,
        sync_playwright() as playwright,
    ):
        ayse = site.player("Ayşe")
        table = site.match(ayse, site.player("Mehmet"))
        site.arrange(table, *START, (3, 1), seconds=3600)
        chromium = launch(playwright)
        for viewport in (PHONE, DESKTOP):
            with chromium.new_page(viewport=viewport) as page:
                cookie = {"name": "sessionid", "value": ayse.session, "url": site.url}
                page.context.add_cookies([cookie])
                page.goto(f"{site.url}/tables/{table}/")
                print(viewport, milliseconds(connected(page), repeats))


if __name__ == "__main__":
    main()
