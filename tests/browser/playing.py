"""What a player does at a table in the browser."""

from playwright.sync_api import expect

from tests import programs
from tests.site import START

# Has the server send the whole board again. The module's address holds a hash.
ASK_FOR_THE_BOARD = """async () => {
    const files = performance.getEntriesByType("resource").map((file) => file.name);
    (await import(files.find((name) => name.includes("js/socket")))).send({ type: "sync" });
}"""


def launch(playwright):
    # The shell is the same engine without the browser around it, and takes half the time.
    path = programs.find("chromium-headless-shell") or programs.require("chromium")
    # Without a GPU, emulating one is slower than drawing directly.
    return playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


def place(page, point):
    return page.locator(f'#table [data-point="{point}"]')


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tap(page, *points):
    for point in points:
        place(page, point).click()


def centre(page, point):
    # Found and measured in one step, since a push may replace the board at any moment.
    return page.evaluate(
        """point => {
            const place = document.querySelector(`#table [data-point="${point}"]`);
            const box = place.getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 2];
        }""",
        point,
    )


def lit(page):
    points = page.locator("#table [data-target]").evaluate_all(
        "all => all.map(p => +p.dataset.point)"
    )
    return set(points)


def whites(page, point):
    return place(page, point).locator(".white").count()


def phase(page):
    return page.locator("#table").get_attribute("data-phase")


def expect_phase(page, name):
    expect(page.locator("#table")).to_have_attribute("data-phase", name)


def connected(page):
    """Waits until the socket has sent all that it opens with."""
    page.wait_for_selector("#presence[data-white]", state="attached")
    return page


class Scene:
    """Ayşe, in a browser, is to move against Mehmet."""

    def __init__(
        self,
        site,
        browse,
        position=START,
        dice=(3, 1),
        *,
        seat=0,
        terms=None,
        match=None,
        **options,
    ):
        self.site, self.browse = site, browse
        self.ayse, self.mehmet = site.player("Ayşe"), site.player("Mehmet")
        players = (self.mehmet, self.ayse) if seat else (self.ayse, self.mehmet)
        self.id = site.match(*players, **(terms or {}))
        self.path = f"/tables/{self.id}/"
        site.arrange(self.id, *position, dice, mover=seat, **(match or {}))
        self.page = browse(self.ayse, path=None, **options)

    def open(self):
        self.page.goto(self.path)
        return connected(self.page)

    def plays(self):
        events = self.site.call("tests.backstage.events_of", self.id)
        return [event["steps"] for event in events if event["kind"] == "play"]
