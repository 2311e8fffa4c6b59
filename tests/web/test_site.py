"""`kitgen site`: served from a subfolder of a host, used offline, and written again."""

import json
import os
import re
import shutil
import threading
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from made_up import english_in, made_up
from PIL import Image
from support import files_in, kit, text_of
from web.screen import LAPTOP, PHONE, Chromium, Screen
from web.test_access import AXE, VIOLATIONS
from web.webkit import missing, webkit

import kitgen
from kitgen import Referee
from kitgen.documents.job import PrintOptions
from kitgen.languages.catalogue import speaking
from kitgen.publish.front_page import Listing, front_page
from kitgen.publish.pack import EVERY_FILE, Pack

SITE = Path("host/year 7/site")
APP = "nim/app/referee.html"
ODD_TITLE = """<b>"Tom" & {{title}}</title></script>"""
_UPDATED = """async () => {
  const registration = await navigator.serviceWorker.ready;
  await registration.update();
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  while (!["activated", "redundant"].includes(worker.state)) await new Promise((go) => setTimeout(go, 20));
  return registration.scope;
}"""


def renamed(**words):
    return replace(kit("nim"), recipe=replace(kit("nim").recipe, **words))


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.server.redirects and self.path.endswith(".html"):
            self.send_response(308)
            self.send_header("Location", self.path.removesuffix(".html").removesuffix("index"))
            self.end_headers()
            return
        if self.server.redirects and Path(self.translate_path(f"{self.path}.html")).is_file():
            self.path += ".html"
        del self.headers["If-Modified-Since"]  # A test may write the site twice in one second.
        super().do_GET()

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=3600")
        super().end_headers()

    def log_message(self, *_):
        pass


class Host(ThreadingHTTPServer):
    """A static host that lets browsers keep files for an hour. With `redirects`, it takes .html off addresses."""

    redirects = False

    def __init__(self):
        super().__init__(("127.0.0.1", 0), partial(Handler, directory=Path("host").resolve()))
        self.address = f"http://127.0.0.1:{self.server_port}/year%207/site/"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def stop(self):
        self.shutdown()
        self.server_close()


class Served(Chromium):
    """Goes to an address, where a Screen would open a file."""

    def __init__(self, page, address):
        super().__init__(page)
        self.goto = lambda _: page.goto(address)


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    kits = [kit("nim"), renamed(name="../Año #2 100%", title=ODD_TITLE, about="<img src=x>", on="matchbox")]
    return kitgen.write_site(tmp_path_factory.mktemp("site"), kits).parent


@pytest.fixture
def site(written):
    return shutil.copytree(written, SITE)


@pytest.fixture
def host(site):
    yield (server := Host())
    server.stop()


@pytest.fixture
def page(browser, host):
    """Any error, breach of the security policy, or request beyond the site fails the test."""
    context, problems = browser.new_context(has_touch=True, reduced_motion="reduce"), []
    context.set_default_timeout(20_000)
    context.on("weberror", lambda error: problems.append(error.error))
    context.on("console", lambda message: "Security Policy" in message.text and problems.append(message.text))
    context.on("request", lambda asked: asked.url.startswith((host.address, "data:")) or problems.append(asked.url))
    yield context.new_page()
    context.close()
    assert not problems


def visit(page, address):
    """Opens an app afresh, with nothing in the browser's ordinary cache to stand in for the worker's."""
    page.goto("about:blank")
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    return Screen(Served(page, address), kit("nim"), "")


def wait_until(page, condition):
    for _ in range(300):
        if condition():
            return
        page.wait_for_timeout(100)
    pytest.fail("The worker did not finish.")


def cache_names(page):
    return set(page.evaluate("() => caches.keys()"))


def test_every_link_resolves_and_every_file_of_a_pack_has_one(page, host):
    page.goto(host.address)
    links = page.evaluate("() => [...document.links].map((link) => link.href)")
    assert all(link.startswith(host.address) and page.request.get(link).ok for link in links)
    linked = {unquote(link.removeprefix(host.address)) for link in links}
    assert linked == {name for name in files_in(SITE) if "/" in name and not re.search("/app/(?!referee)", name)}


@pytest.mark.parametrize("name", ["hexapawn", "menace"])
def test_the_front_page_knows_every_document_of_the_usual_packs(name, shared_pack):
    listing = Listing(kit(name), Pack(kit(name), PrintOptions()).files, has_app=False)
    linked = re.findall(rf'href="{name}/([^"]+)"', front_page([listing], "A4").decode())
    assert sorted(linked) == sorted(files_in(shared_pack(name)))


def test_titles_stay_text_and_the_browser_accepts_the_manifest(page, host):
    page.goto(host.address)
    assert page.locator(".kit h2").all_text_contents() == ["Nim", ODD_TITLE] and not page.locator("img").count()
    page.locator(".referee").last.click()
    scope = page.evaluate(_UPDATED)
    assert unquote(urlsplit(scope).path) == "/year 7/site/Año-2-100/app/"
    assert page.get_attribute("[name=apple-mobile-web-app-title]", "content") == ODD_TITLE
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    manifest = json.loads(found["data"])
    assert not found["errors"] and found["parsed"]["scope"] == scope and manifest["name"] == ODD_TITLE
    for icon in manifest["icons"]:
        with Image.open(SITE / "Año-2-100" / "app" / icon["src"]) as picture:
            assert "{}x{}".format(*picture.size) == icon["sizes"]
    assert page.request.get(page.evaluate("() => document.querySelector('[rel=apple-touch-icon]').href")).ok


@pytest.mark.parametrize("redirects", [False, True])
def test_after_one_visit_the_app_plays_with_the_host_gone(redirects, page, host):
    host.redirects = redirects
    page.goto(f"{host.address}index.html")
    page.locator(".referee").first.click()
    page.evaluate(_UPDATED)
    arrived_at = page.url
    assert (".html" in arrived_at) != redirects
    host.stop()
    screen = visit(page, arrived_at).start("Owls")
    before, game = screen.text(), Referee.start(kit("nim"))
    screen.move(game, game.found.box.moves[0])
    assert before != (after := screen.text())
    assert visit(page, f"{host.address}{APP}?from=icon").text() == after


@pytest.mark.parametrize("redirects", [False, True])
def test_the_app_opens_with_the_host_gone_in_webkit(redirects, host):
    if lacking := missing():
        assert not os.environ.get("CI"), f"CI must have {lacking}."
        pytest.skip(f"The site was not tested in WebKit, which needs {lacking}")
    host.redirects = redirects
    with webkit() as browser:
        browser.goto(host.address + APP)
        browser.evaluate(_UPDATED)
        host.stop()
        browser.goto(f"{host.address}{APP}?not-in-the-ordinary-cache")
        assert browser.evaluate("() => Boolean(navigator.serviceWorker.controller && document.querySelector('button'))")


def test_a_rewritten_site_arrives_and_costs_no_games_and_no_other_apps_cache(page, host):
    visit(page, f"{host.address}Año-2-100/app/referee.html").evaluate(_UPDATED)
    page.evaluate("async () => { await caches.open('somebody else'); }")
    others = cache_names(page)
    screen, game = visit(page, host.address + APP).start("Owls"), Referee.start(kit("nim"))
    screen.move(game, game.found.box.moves[0])
    playing = screen.text("h2")
    page.evaluate(_UPDATED)
    (old,) = cache_names(page) - others

    kitgen.write_site(SITE, [renamed(title="New Nim")])
    page.reload()
    # The browser looks for the new version by itself, a moment after the page has loaded.
    wait_until(page, lambda: old not in cache_names(page))
    assert len(cache_names(page) - {old}) == 3 and others < cache_names(page)
    host.stop()
    assert visit(page, host.address + APP).text("h2") == playing and "New Nim" in page.title()


def test_a_half_uploaded_site_is_not_kept(page, host):
    visit(page, host.address + APP).evaluate(_UPDATED)
    before = cache_names(page)
    kitgen.write_site("new", [renamed(title="New Nim")])
    shutil.copy("new/nim/app/worker.js", SITE / "nim/app")
    page.evaluate(_UPDATED)
    assert cache_names(page) == before
    shutil.copytree("new", SITE, dirs_exist_ok=True)
    page.evaluate(_UPDATED)
    page.reload()
    assert "New Nim" in page.title()


def test_a_cleared_cache_is_filled_again(page, host):
    visit(page, host.address + APP).evaluate(_UPDATED)
    (name,) = cache_names(page)
    page.evaluate("(name) => caches.delete(name)", name)
    visit(page, host.address + APP)
    wait_until(page, lambda: page.evaluate("async () => Boolean(await caches.match('referee.html'))"))
    host.stop()
    visit(page, host.address + APP).start("Owls")


@pytest.mark.parametrize("size", [PHONE, LAPTOP])
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_on_the_front_page_and_it_fits(size, scheme, page, host):
    if not AXE.exists():
        assert not os.environ.get("CI"), "CI must have axe-core."
        pytest.skip("axe-core is not installed, so accessibility was not checked (npm install --prefix .ci/web)")
    page.add_init_script(path=AXE)
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.goto(host.address)
    for summary in page.locator("summary").all():
        summary.click()
    assert page.evaluate(VIOLATIONS) == []
    assert page.evaluate("() => document.documentElement.scrollWidth") <= size[0]


def test_every_word_on_the_front_page_comes_from_the_catalogue(page):
    nim, files = kit("nim"), EVERY_FILE
    with speaking(made_up()):
        page.set_content(front_page([Listing(nim, files, True), Listing(nim, files, False)], "A4").decode())
    page.evaluate("() => document.querySelectorAll('small').forEach((file) => file.remove())")
    assert page.get_attribute("html", "lang") == "nl"
    assert not english_in(page.title() + page.text_content("body"))


def test_the_same_command_gives_the_same_bytes_and_keeps_other_files(site, run):
    before = files_in(site)
    (site / "CNAME").write_bytes(b"ours")
    assert "no longer links to" in (out := run("site", site, "nim", "nim").out) and "Año-2-100" in out
    after = files_in(site)
    assert {name for name in after if after[name] != before.get(name)} == {"CNAME", "index.html"}
    run("site other nim")
    assert files_in("other").items() <= after.items()


def test_the_options_reach_the_pack_and_the_app(run):
    run("site out nim --paper letter --start 3 --rewards 2,0,-1 --empty refill --colours pink,navy")
    wanted = kitgen.load_kit("nim", start="3", rewards="2,0,-1", empty="refill", colours="pink,navy")
    data = next(line for line in kitgen.web_page(wanted).splitlines() if 'id="kit"' in line)
    assert data in Path("out", APP).read_text(encoding="utf-8") and "navy" in text_of("out/nim/extras/setup.pdf")
    assert "on Letter paper" in Path("out/index.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "name",
    [
        "index.html",
        APP,
        "nim/app/worker.js",
        "nim/app/manifest.json",
        "nim/app/icon-180.png",
        "nim/app",
        "nim/extras/index.pdf",
        "nim/extras",
        "nim",
    ],
)
def test_somebodys_file_is_refused_before_anything_is_written(name, run):
    (path := Path("out", name)).parent.mkdir(parents=True)
    path.write_bytes(b"Made with kitgen by me")
    assert str(path) in run("site out hexapawn nim", status=1).err
    assert files_in("out") == {name: b"Made with kitgen by me"}


def test_an_edited_front_page_is_refused(site, run):
    (front := site / "index.html").write_bytes(front.read_bytes().replace(b"Your class", b"Year 7"))
    before = files_in(site)
    assert "index.html. Move that out" in run("site", site, "hexapawn", status=1).err and files_in(site) == before


def test_other_refusals_write_nothing(run, monkeypatch):
    Path("mine.toml").write_text('name = "NIM"\ngame = "nim"\n', encoding="utf-8")
    assert "same `name`" in run("site out nim mine.toml", status=1).err
    assert "a5" in run("site out nim --paper a5", status=1).err
    assert "is a file" in run("site mine.toml nim", status=1).err
    with pytest.raises(kitgen.KitgenError, match="at least one"):
        kitgen.write_site("out", [])
    monkeypatch.setattr("kitgen.cli.printing._SHEETS_WITHOUT_ASKING", 1)
    assert "--yes" in run("site out nim", status=1).err and not Path("out").exists()
    run("site out nim --yes")


def test_a_kit_too_big_for_a_page_gets_its_pack_and_a_note(site, run, monkeypatch):
    monkeypatch.setattr("kitgen.page.building.MOST_BOARDS", 1)
    assert "no app" in run("site", site, "nim").out
    front = (site / "index.html").read_text(encoding="utf-8")
    assert "too big" in front and "nim/labels.pdf" in front and "referee.html" not in front
    assert not files_in(site / "nim" / "app")
