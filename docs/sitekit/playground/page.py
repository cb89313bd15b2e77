"""The playground's HTML, and the files that its Python needs."""

import json
import sys
import tempfile
from html import escape
from pathlib import Path

import msgspec

from .. import distribution, third_party
from ..charts import legend
from ..downloads import publish, zipped
from ..frames import filled, slot
from ..plane import swatch
from . import drawing, examples, jobs, settings

ROOT = Path(__file__).parents[3]

# The browser imports the scripts, and cannot report their progress.
PYODIDE_SCRIPTS = ("pyodide.mjs", "pyodide.asm.mjs")
PYODIDE_DATA = ("pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
BROWSER_MODULES = (
    *("__init__", "charts", "flipping", "history", "plane"),
    *(f"playground/{name}" for name in ("__init__", "drawing", "jobs", "planes", "run")),
    *(f"playground/{name}" for name in ("settings", "view")),
)


def start_bar() -> str:
    """Publish the files, and return the bar that loads them."""
    pyodide = third_party.node_modules() / "pyodide"
    scripts = {f"pyodide/{name}": (pyodide / name).read_bytes() for name in PYODIDE_SCRIPTS}
    data = {f"pyodide/{name}": (pyodide / name).read_bytes() for name in PYODIDE_DATA}
    archives = _archives()
    for name, content in (scripts | data | archives).items():
        publish(name, content)

    fetched_bytes = sum(map(len, (data | archives).values()))
    megabytes = round((fetched_bytes + sum(map(len, scripts.values()))) / 1e6)
    return f"""
    <link rel="stylesheet" href="../assets/playground/playground.css">
    <script type="module" src="../assets/playground/main.js"></script>
    <div id="python" class="playground" data-search-exclude
      data-archives="{escape(json.dumps(list(archives)))}">
      <button id="start" class="primary" disabled>Start Python ({megabytes} MB)</button>
      <progress max="{fetched_bytes}" aria-label="download" hidden></progress>
      <span role="status"></span>
      <button id="stop" hidden>Stop</button>
      <noscript>The playground needs JavaScript.</noscript>
    </div>"""


def boost_form() -> str:
    """The form for a table. Until Python runs, it shows the first example."""
    tables = examples.tables()
    first = next(iter(tables.values()))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table")
        path.write_text(first.text)
        view = jobs.boost(jobs.Boost(jobs.Input(0, (str(path),), first.options), sys.maxsize))
    controls = msgspec.json.encode(msgspec.structs.replace(view, slots={})).decode()
    choices = "".join(
        f'<option value="{escape(table.text)}" data-options="{table.options}">{title}</option>'
        for title, table in tables.items()
    )
    layout = f"""
    <form id="boost-form" class="playground" data-search-exclude autocomplete="off"
      data-drawing-range="{drawing.LOW} {drawing.HIGH}" data-view="{escape(controls)}">
    <fieldset class="card" disabled>
      {_input("Table", choices, first.text, first.options, "--target species")}
      {_option_fields(view.rounds)}
      <p class="hint reading">{slot("reading")}</p>
      <div class="result">{_round(view.rounds)}{_key()}</div>
    </fieldset>
    </form>"""
    return filled(layout, {"reading": "", "notice": ""} | view.slots)


def check_form() -> str:
    """The form for a run."""
    choices = "".join(
        f'<option value="{escape(text)}">{title}</option>'
        for title, text in examples.runs().items()
    )
    return f"""
    <form id="check-form" class="playground" data-search-exclude autocomplete="off">
    <fieldset class="card" disabled>
      {_input("Run, as JSON", "<option value=''></option>" + choices, "", "", "--decimals 4")}
      <pre class="report" role="status"></pre>
    </fieldset>
    </form>"""


def _archives() -> dict[str, bytes]:
    """What the worker unpacks into Python's site-packages."""
    wheel = distribution.wheel()
    paths = [f"docs/sitekit/{module}.py" for module in BROWSER_MODULES]
    return {
        **{path.name: path.read_bytes() for path in third_party.wasm_wheels()},
        wheel.name: wheel.content,
        "sitekit.zip": zipped({path: (ROOT / path).read_bytes() for path in paths}),
    }


def _input(name: str, choices: str, text: str, options: str, sample_option: str) -> str:
    return f"""
    <div class="input">
      <label class="text">{name}: type, paste or drop a file
        <textarea name="text" rows="5" autocapitalize="off" autocorrect="off"
          spellcheck="false">{escape(text)}</textarea>
      </label>
      <label>Example <select name="example">{choices}</select></label>
      <label>File <button type="button" name="open">Open a file…</button></label>
      <input name="file" type="file" multiple hidden>
      <label>Options <input name="options" value="{options}" placeholder="such as {sample_option}"
        spellcheck="false" autocapitalize="off" autocorrect="off"></label>
    </div>"""


def _option_fields(rounds: int) -> str:
    """Each shows the option of its name, or its default if the options leave that out."""
    default = settings.parse("")
    flags = {"exact": "fractions", "half": "α = ½ ln((1 − r)/r)", "given": "given classifiers"}
    boxes = "".join(
        f'<label><input name="{name}" type="checkbox" data-default="false"> {label}</label>'
        for name, label in flags.items()
    )
    return f"""
    <div class="fields">
      <label>rounds <input name="rounds" type="number" min="1" value="{rounds}"
        data-default="{default.rounds}"></label>
      <label>η <input name="eta" type="number" min="0" step="any" value="{default.eta:g}"
        data-default="{default.eta:g}"></label>
      <label>variant <select name="variant" data-default="{default.variant}">
        <option value="samme">SAMME</option><option value="m1">M1</option></select></label>
      {boxes}
    </div>"""


def _round(rounds: int) -> str:
    tools = "".join(
        f'<label><input type="radio" name="tool" value="{label}"{" checked" if label == 1 else ""}>'
        f' <i class="{swatch(style)}"></i>class {label}</label>'
        for label, style in drawing.STYLES.items()
    )
    return f"""
    <div class="steps keeps-place">
      <label for="round">round {slot("round", "b")}</label>
      <button type="button" data-step="-1" aria-label="previous round">‹</button>
      <input id="round" name="round" type="range" min="1" max="{rounds}" value="{rounds}">
      <button type="button" data-step="1" aria-label="next round">›</button>
      <label><input name="flip" type="checkbox" role="switch"> flip this round’s predictor</label>
    </div>
    <div class="fields legend tools" role="radiogroup" aria-label="what a click places">
      Click to place: {tools}
      <label><input type="radio" name="tool" value="remove"> remove</label>
    </div>
    <div class="panels planes">
      <div><p class="keeps-place">The new stump, and the weights it was given</p>
        <div class="surface" role="application" aria-label="The plane. The arrow keys move, and
          Enter places a point.">{slot("stump", "div")}</div>
        <p class="needs-run" aria-live="polite">{slot("rule")}<br>
          r = {slot("r", "b")}, α = {slot("alpha", "b")}</p>
      </div>
      <div class="needs-run"><p>The vote so far, and the next weights</p>
        <div class="surface">{slot("vote", "div")}</div>
        <p>training error {slot("error", "b")}<br>bound {slot("bound", "b")}</p>
      </div>
    </div>
    {slot("legend", "div")}
    <pre class="error" role="alert"></pre>
    <div class="notice" role="status">{slot("notice", "div")}</div>
    <button type="button" name="unflip" hidden></button>"""


def _key() -> str:
    return f"""
    <div class="needs-run">
      {slot("history", "div")}
      {legend(("bound", "blue"), ("training error", "orange"))}
    </div>
    <div class="needs-key">
      {slot("working", "div")}
      <details class="needs-run"><summary>All rounds</summary>{slot("summary", "div")}</details>
      <div class="fields">
        <button type="button" data-copy-as="latex">Copy the key as LaTeX</button>
        <button type="button" data-copy-as="markdown">Copy the key as Markdown</button>
        <button type="button" data-copy-as="link">Copy a link</button>
        <span class="copied" role="status"></span>
      </div>
      <textarea name="uncopied" rows="5" aria-label="text to copy" readonly hidden></textarea>
    </div>"""
