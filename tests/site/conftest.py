"""The built site, served on this machine and opened in Chromium."""

import contextlib
import functools
import http.server
import os
import shutil
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[2]
SUB_FOLDER = "/course/adaboost/"
CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")
PATIENCE = 60_000  # ms; only a failing test waits this long
BUILD_PATIENCE = 900  # s


@pytest.fixture(scope="session")
def build():
    def run(config, folder):
        command = [sys.executable, "-m", "mkdocs", "build", "--strict", "-f", config, "-d", folder]
        return subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")

    return run


@pytest.fixture(scope="session")
def site(build, tmp_path_factory):
    """One build for all of xdist's workers. The first to ask makes it, and the others wait."""
    shared = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        shared = shared.parent
    folder = shared / "site"
    outcome = shared / "site-errors.txt"
    try:
        folder.mkdir()
    except FileExistsError:
        deadline = time.monotonic() + BUILD_PATIENCE
        while not outcome.exists() and time.monotonic() < deadline:
            time.sleep(0.2)
    else:
        result = build(ROOT / "mkdocs.yml", folder)
        draft = outcome.with_suffix(".draft")
        draft.write_text(result.stdout + result.stderr if result.returncode else "", "utf-8")
        draft.rename(outcome)
    errors = outcome.read_text("utf-8")
    if errors:
        pytest.fail(errors, pytrace=False)
    return folder


@pytest.fixture(scope="session")
def pages(site):
    """The HTML of each page, by its address."""
    found = {
        path.relative_to(site).as_posix().removesuffix("index.html"): path.read_text("utf-8")
        for path in sorted(site.rglob("index.html"))
    }
    assert {"", "why/"} <= found.keys()
    return found


@pytest.fixture(scope="session")
def serve():
    """Serves a site from a sub-folder, and its 404 page for any other address, as most hosts do."""

    class Host(http.server.SimpleHTTPRequestHandler):
        def translate_path(self, path):
            inside = path.startswith(SUB_FOLDER)
            return super().translate_path(path.removeprefix(SUB_FOLDER)) if inside else ""

        def send_error(self, code, message=None):
            page = Path(self.directory, "404.html").read_text("utf-8")
            self.error_message_format = page.replace("%", "%%")
            super().send_error(code, message)

        def log_message(self, *arguments):
            pass

    @contextlib.contextmanager
    def served(folder):
        handler = functools.partial(Host, directory=folder)
        with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
            threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
            yield f"http://127.0.0.1:{server.server_port}{SUB_FOLDER}"
            server.shutdown()

    return served


@pytest.fixture(scope="module")
def address(serve, site):
    with serve(site) as found:
        yield found


@pytest.fixture(scope="session")
def require():
    """The first path of a program that was found. With none, the test is skipped, except in CI."""

    def first(name, debian_package, *paths):
        path = next(filter(None, paths), None)
        if path is None:
            give_up = pytest.fail if os.environ.get("CI") else pytest.skip
            give_up(f"{name} was not found; on Debian, run: apt-get install {debian_package}")
        return path

    return first


@pytest.fixture(scope="module")
def browser(require):
    path = require("Chromium", "chromium", *map(shutil.which, CHROMIUM_NAMES))
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        # No other host resolves, so a request to one is seen but never leaves the machine.
        offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        # Emulating a GPU and optimising WebAssembly cost more than they save in a short test.
        frugal = ["--disable-gpu", "--disable-software-rasterizer", "--js-flags=--liftoff-only"]
        yield playwright.chromium.launch(executable_path=path, args=[offline, *frugal])


@pytest.fixture(scope="module")
def open_tab(browser, address):
    """Opens a tab that fails on any console error, failed request or outside request."""

    @contextlib.contextmanager
    def tab(**options):
        faults = []

        def on_request(request):
            if not request.url.startswith(address):
                faults.append(f"outside request: {request.url}")

        def on_response(response):
            if response.status >= 400:
                faults.append(f"{response.status}: {response.url}")

        def on_console(message):
            if message.type == "error":
                faults.append(f"{page.url}: {message}")

        permissions = ["clipboard-read", "clipboard-write"]
        with browser.new_context(base_url=address, permissions=permissions, **options) as context:
            context.set_default_timeout(PATIENCE)
            context.on("request", on_request)
            context.on("response", on_response)
            page = context.new_page()
            page.on("console", on_console)
            page.on("pageerror", lambda error: faults.append(f"{page.url}: {error}"))
            yield page
        assert faults == []

    return tab


@pytest.fixture
def page(open_tab):
    with open_tab() as tab:
        yield tab
