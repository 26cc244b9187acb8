"""Redraw the README's picture from the running site: python -m tests.browser.screenshot"""

import base64
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.playing import connected, launch, tap
from tests.site import ROOT, Site

POSITION = (
    {24: 1, 21: 1, 13: 4, 8: 2, 6: 4, 5: 2, 9: 1},
    {1: 1, 4: 1, 12: 3, 17: 2, 18: 2, 19: 4, 20: 2},
)
SIDE_BY_SIDE = """<body style="margin:0;padding:16px;display:flex;gap:24px;background:#e4d7bf">
<style>img {{ height: 600px; border-radius: 12px }}</style>{}"""


def picture(chromium, visitor, table_id, **options):
    context = chromium.new_context(reduced_motion="reduce", **options)
    context.add_cookies([{"name": "sessionid", "value": visitor.session, "url": visitor.site.url}])
    page = context.new_page()
    page.goto(f"{visitor.site.url}/tables/{table_id}/")
    tap(connected(page), 13)
    return f'<img src="data:image/png;base64,{base64.b64encode(page.screenshot()).decode()}">'


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(Path(folder) / "data") as site,
        sync_playwright() as playwright,
    ):
        chromium = launch(playwright)
        ayse, mehmet = site.player("Ayşe"), site.player("Mehmet")
        table = site.match(ayse, mehmet, stake=100)
        site.arrange(table, *POSITION, (6, 3), score=(2, 1), game=3)
        with mehmet.watch(table) as his:
            his.send("chat", phrase="hello")
            his.send("chat", phrase="tea")
            pictures = [
                picture(chromium, ayse, table, viewport=DESKTOP),
                picture(chromium, ayse, table, viewport=PHONE, color_scheme="dark", locale="tr"),
            ]
        page = chromium.new_page(viewport={"width": 1294, "height": 632}, device_scale_factor=1.3)
        page.set_content(SIDE_BY_SIDE.format("".join(pictures)))
        page.screenshot(path=ROOT / "docs/table.jpg", quality=88)


if __name__ == "__main__":
    main()
