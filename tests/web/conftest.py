import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

import kitgen


@pytest.fixture(scope="session")
def browser():
    names = (os.environ.get("KITGEN_CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    if not (chromium := next(filter(None, map(shutil.which, names)), None)):
        assert not os.environ.get("CI"), "CI must have Chromium."
        pytest.skip("Chromium is not installed, so the browser page was not tested (KITGEN_CHROMIUM can name it)")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def open_page(browser):
    """Opens a kit's page from disk, on a phone's screen, with the network off. Any error or request fails."""
    context = browser.new_context(offline=True, viewport={"width": 360, "height": 740})
    context.set_default_timeout(20_000)
    problems = []
    context.on("weberror", lambda error: problems.append(error.error))
    context.on(
        "request", lambda request: request.url.startswith(("file:", "blob:", "data:")) or problems.append(request.url)
    )

    def open_kit(kit, team="Owls", script=""):
        Path("page.html").write_text(kitgen.web_page(kit), encoding="utf-8")
        page = context.new_page()
        page.add_init_script(script)
        page.goto(Path("page.html").resolve().as_uri())
        if team:
            page.fill("#name", team)
            page.keyboard.press("Enter")
        return page

    yield open_kit
    context.close()
    assert not problems
