"""The site works in the engines of Safari and Firefox.

Playwright cannot drive Debian's builds of them. So a script in the page does the steps, and posts
what it saw.
"""

import contextlib
import functools
import http.server
import json
import os
import queue
import shutil
import signal
import subprocess
import threading
from pathlib import Path

import pytest

from adaboost_reference.conformance import record
from adaboost_reference.examples import EXAMPLES

PATIENCE = 180  # s; only a failing test waits this long
STEPS = Path(__file__).with_name("other_browsers.js").read_text("utf-8")
RUN = record(EXAMPLES["li-hang"].X, EXAMPLES["li-hang"].y, rounds=3)
SCRIPT = f"""<script type="module">{STEPS}
const seen = await mainPath({json.dumps(RUN)}).catch(String);
fetch("/seen", {{ method: "POST", body: JSON.stringify(seen) }});
</script>"""


def webkit(require, _home, _port):
    found = Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")
    browser = require("WebKit's MiniBrowser", "libwebkit2gtk-4.1-0", *found)
    screen = require("xvfb-run", "xvfb xauth", shutil.which("xvfb-run"))
    # Emulating a GPU and optimising WebAssembly cost more than they save in a short test.
    frugal = ["WEBKIT_DISABLE_COMPOSITING_MODE=1", "JSC_useOMGJIT=false"]
    return ["env", *frugal, screen, "-a", browser]


def firefox(require, home, port):
    browser = require("Firefox", "firefox-esr", *map(shutil.which, ("firefox-esr", "firefox")))
    # Whatever it asks of another host goes to the test's server, which has no such thing.
    proxy = {
        "type": 1,
        "http": "127.0.0.1",
        "ssl": "127.0.0.1",
        "http_port": port,
        "ssl_port": port,
    }
    settings = {f"network.proxy.{name}": value for name, value in proxy.items()}
    settings["network.proxy.failover_direct"] = settings["network.proxy.allow_bypass"] = False
    settings["javascript.options.wasm_optimizingjit"] = False
    lines = [f'user_pref("{name}", {json.dumps(value)});\n' for name, value in settings.items()]
    (home / "user.js").write_text("".join(lines))
    return [browser, "--headless", "--no-remote", "--profile", home]


@contextlib.contextmanager
def running(command, home):
    """A browser, with all its processes in one group, so that they end together."""
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "TMPDIR": str(home)}
    with subprocess.Popen(command, env=environment, start_new_session=True) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)


@pytest.mark.slow
@pytest.mark.parametrize("command", [webkit, firefox])
def test_a_flip_a_check_and_a_search_work(site, require, tmp_path, command):
    reports = queue.Queue()

    class Host(http.server.SimpleHTTPRequestHandler):
        def do_GET(self):
            if self.path != "/playground/":
                super().do_GET()
                return
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write((site / "playground" / "index.html").read_bytes() + SCRIPT.encode())

        def do_POST(self):
            if self.path == "/seen":
                reports.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))

    handler = functools.partial(Host, directory=site)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/"
        try:
            browser = command(require, tmp_path, server.server_port)
            with running([*browser, f"{address}playground/"], tmp_path):
                seen = reports.get(timeout=PATIENCE)
        finally:
            server.shutdown()
    # Round 3 of the ten points has r = 3/22.
    assert seen == {"flipped": f"{19 / 22:.4f}", "status": "0", "found": f"{address}ja/"}
