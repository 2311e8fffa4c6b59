"""Drives WebKitGTK, which shares Safari's engine, on an X display of its own."""

import json
import os
import shutil
import subprocess
import tempfile
import time
import warnings
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec
from pathlib import Path

# With no window manager, the focus goes to the window under X's pointer, which stays in the middle of the screen.
SCREEN = "4000x2400x24"
UNDER_POINTER = (1998, 1198)
CLEAR_OF_POINTER = (2010, 1210)

# The toolbar's buttons would keep the window wider than a phone.
SMALL_TOOLBAR = "button, entry { min-width: 0; padding: 0; margin: 0; border-width: 0; }"

# GTK's scrollbars, unlike a phone's, swallow taps within about 20 pixels of the edge.
HIDE_SCROLLBARS = """() => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("::-webkit-scrollbar { display: none; }");
  document.adoptedStyleSheets.push(sheet);
  // The page's own scrollbar is only rebuilt when its overflow changes.
  const root = document.documentElement;
  const overflow = root.style.overflow;
  root.style.overflow = "hidden";
  root.getBoundingClientRect();
  root.style.overflow = overflow;
}"""


def missing() -> str:
    """What is not installed, or "" if WebKit can be driven."""
    found = {
        "selenium": find_spec("selenium"),
        "webkit2gtk-driver": shutil.which("WebKitWebDriver"),
        "xvfb": shutil.which("Xvfb"),
    }
    return ", ".join(name for name, there in found.items() if not there)


class WebKit:
    """A browser with its own empty storage. Every method acts on the current window."""

    def __init__(self, driver):
        self.driver = driver
        self.driver.set_window_position(*UNDER_POINTER)

    def goto(self, url):
        self.driver.get(url)
        self.evaluate(HIDE_SCROLLBARS)

    def reload(self):
        """A reloaded window still shares storage, but WebKitGTK sends it no more storage events."""
        self.driver.refresh()
        self.evaluate(HIDE_SCROLLBARS)

    def resize(self, width, height):
        """Sets the size of the viewport, not of the window around it."""
        frame = self.evaluate("() => [outerWidth - innerWidth, outerHeight - innerHeight]")
        self.driver.set_window_size(width + frame[0], height + frame[1])
        deadline = time.monotonic() + 10
        while (size := self.evaluate("() => [innerWidth, innerHeight]")) != [width, height]:
            if time.monotonic() > deadline:
                raise TimeoutError(f"The viewport is {size}, not {[width, height]}.")
            time.sleep(0.02)
        # Resize handlers run with the next frame.
        self.evaluate("() => new Promise(requestAnimationFrame)")

    def evaluate(self, function, argument=None):
        """Calls a function in the page and awaits it. The argument and the result travel as JSON."""
        script = f"return (async () => JSON.stringify(await ({function}\n)(JSON.parse(arguments[0]))))()"
        return json.loads(self.driver.execute_script(script, json.dumps(argument)) or "null")

    def tap(self, x, y):
        """Presses and releases the mouse at a place in the viewport."""
        self._perform(
            "pointer",
            [
                {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0},
                {"type": "pointerDown", "button": 0},
                {"type": "pointerUp", "button": 0},
            ],
        )

    def type(self, text):
        """Types into whatever has the focus. A newline is Enter, and a tab is Tab."""
        keys = text.replace("\n", "\ue006").replace("\t", "\ue004")
        self._perform("key", [{"type": step, "value": key} for key in keys for step in ("keyDown", "keyUp")])

    def choose_files(self, selector, paths):
        """Picks files for a file input, which may be hidden."""
        names = "\n".join(str(Path(path).resolve(strict=True)) for path in paths)
        field = self.driver.find_element("css selector", selector)
        # The driver would add to the files chosen before.
        self.driver.execute_script("arguments[0].value = ''", field)
        field.send_keys(names)

    def screenshot(self, path):
        Path(path).write_bytes(self.driver.get_screenshot_as_png())

    @property
    def window(self):
        """The current window, for `switch_to`."""
        return self.driver.current_window_handle

    def new_window(self):
        """Opens a blank window that shares the others' storage, switches to it and returns it."""
        self.switch_to(self.driver.execute("newWindow", {"type": "window"})["value"]["handle"])
        return self.window

    def switch_to(self, window):
        self.driver.set_window_position(*CLEAR_OF_POINTER)
        self.driver.switch_to.window(window)
        self.driver.set_window_position(*UNDER_POINTER)

    def _perform(self, device, actions):
        self.driver.execute("actions", {"actions": [{"type": device, "id": device, "actions": actions}]})


@contextmanager
def _display():
    """Xvfb picks the number itself, so that parallel tests never race for one."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", SCREEN, "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            if not (number := xvfb.stdout.readline().strip()):
                raise RuntimeError("Xvfb did not start.")
            yield f":{number}"
        finally:
            xvfb.terminate()


@contextmanager
def webkit():
    """Starts a browser, and leaves nothing of it behind."""
    # Imported here so that `missing` works without selenium.
    from selenium.webdriver import WebKitGTK
    from selenium.webdriver.webkitgtk.service import Service

    if absent := missing():
        raise RuntimeError(f"Not installed: {absent}.")
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        (home / "gtk-3.0").mkdir()
        (home / "gtk-3.0" / "gtk.css").write_text(SMALL_TOOLBAR, encoding="utf-8")
        environment = {
            **os.environ,
            **dict.fromkeys(("XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME"), str(home)),
            "DISPLAY": stack.enter_context(_display()),
            "GDK_BACKEND": "x11",
            "NO_AT_BRIDGE": "1",
        }
        # Given the driver's path, selenium never runs its manager, which downloads drivers and sends statistics.
        service = Service(shutil.which("WebKitWebDriver"), env=environment)
        # Selenium's WebKitGTK class calls a deprecated part of selenium.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            driver = stack.enter_context(WebKitGTK(service=service))
        yield WebKit(driver)
