import os
import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright
from web.live import HEXAPAWN, LAN_NAME
from web.screen import PHONE, Chromium, Screen, page_for

import kitgen


@pytest.fixture(scope="session")
def browser():
    names = (os.environ.get("KITGEN_CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    if not (chromium := next(filter(None, map(shutil.which, names)), None)):
        assert not os.environ.get("CI"), "CI must have Chromium."
        pytest.skip("Chromium is not installed, so the browser page was not tested (KITGEN_CHROMIUM can name it)")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium, args=[f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1"]
        )


@pytest.fixture
def open_page(browser):
    """Opens a page from disk, on a touch screen, with the network off. Any error or request fails the test."""
    context = browser.new_context(offline=True, has_touch=True, reduced_motion="reduce")
    context.set_default_timeout(20_000)
    problems = []
    context.on("weberror", lambda error: problems.append(error.error))
    context.on(
        "request", lambda request: request.url.startswith(("file:", "blob:", "data:")) or problems.append(request.url)
    )

    def open_kit(kit, view="", size=PHONE, script="", path=None):
        if not path:
            (path := Path(f"{kit.name}.html")).write_text(page_for(kit), encoding="utf-8")
        page = context.new_page()
        page.add_init_script(script)
        return Screen(Chromium(page), kit, path, view, size)

    yield open_kit
    context.close()
    assert not problems


@pytest.fixture
def device(browser):
    """Opens an address in a browser of its own. Any error in a page fails the test."""
    problems = []
    with ExitStack() as stack:

        def open_address(address, size=PHONE, a_kit=HEXAPAWN, **options):
            context = stack.enter_context(browser.new_context(has_touch=True, reduced_motion="reduce", **options))
            context.set_default_timeout(20_000)
            context.on("weberror", lambda error: problems.append(error.error))
            return Screen(Chromium(context.new_page()), a_kit, address, size=size)

        yield open_address
    assert not problems


@pytest.fixture
def server():
    with kitgen.Server("7B", HEXAPAWN, 4, host="127.0.0.1", port=0) as served:
        yield served


@pytest.fixture
def lesson(server):
    return server.addresses
