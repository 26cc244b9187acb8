"""The bytes of a table's page with nothing cached, and the server's memory for an idle socket."""

import argparse
import re
import tempfile
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.playing import launch
from tests.site import START, Site, Visitor, attribute

LIMITS = {"TAVLA_SOCKETS_PER_ADDRESS": 100_000, "TAVLA_MESSAGES_PER_SECOND": 100_000}


def cold_load(page, url):
    """Each request that the page makes, with the bytes of its answer, headers included."""
    requests = []
    page.on("requestfinished", lambda request: requests.append(request))
    page.goto(url, wait_until="networkidle")
    sizes = {request: request.sizes() for request in requests}
    return {r.url: s["responseBodySize"] + s["responseHeadersSize"] for r, s in sizes.items()}


def resident_kb(site):
    status = Path(f"/proc/{site.process.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s*(\d+)", status)[1])


def kb_a_socket(site, table_id, count):
    """Spectators who have been sent enough boards to fill the compressor's window. Linux only."""

    def open_sockets(stack, number):
        for _ in range(number):
            line = stack.enter_context(Visitor(site).watch(table_id))
            for _ in range(3):
                line.send("sync")
                assert attribute(line.table(), "phase")

    with ExitStack() as stack:
        open_sockets(stack, count // 5)
        before = resident_kb(site)
        open_sockets(stack, count)
        return (resident_kb(site) - before) / count


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sockets", type=int, default=500)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder, "data"), **LIMITS) as site:
        ayse = site.player("Ayşe")
        table = site.match(ayse, site.player("Mehmet"))
        site.arrange(table, *START, (3, 1), seconds=3600)
        with sync_playwright() as playwright:
            page = launch(playwright).new_page()
            cookie = {"name": "sessionid", "value": ayse.session, "url": site.url}
            page.context.add_cookies([cookie])
            sizes = cold_load(page, f"{site.url}/tables/{table}/")
        print(f"cold page: {sum(sizes.values()):,} bytes in {len(sizes)} requests", flush=True)
        print(f"idle socket: {kb_a_socket(site, table, options.sockets):.0f} KB")


if __name__ == "__main__":
    main()
