"""Users' names stay text in every form, and the LaTeX compiles."""

import os
import re
import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from markdown_it import MarkdownIt

from adaboost_reference import worked
from adaboost_reference._display.latex import without_font
from tests.worked.reading import tables

NAMES = [
    "<b>a</b> &amp;",
    "*b* _c_ `d` ~~e~~",
    "[f](g) | h",
    r"$i$ \input{j} 5% #1 ^~",
    "[k] -- l",
    "αβΩ άΐ ≤ é ß",
    "日本 Ж 🐧",
]


@pytest.fixture(scope="module")
def key():
    misses = {name: [name] for name in NAMES}
    return worked.solve_misses(misses, NAMES, rounds=2, exact=True, half=True)


def shown_text(html):
    """Each cell and paragraph, which must hold no markup of its own."""
    root = ElementTree.fromstring(f"<div>{html}</div>")
    parts = [part for part in root.iter() if part.tag in ("td", "th", "p", "li", "h3")]
    assert not any(len(part) for part in parts)
    return [part.text or "" for part in parts]


def test_html_shows_names_as_they_are(key):
    assert tables(key, "misses")[0]["classifier"] == NAMES
    assert f"Chosen: {NAMES[0]}, the first listed of those that tie." in shown_text(key.html())
    assert key._repr_html_() == key.html()


def test_markdown_renders_to_what_the_html_shows(key):
    rendered = MarkdownIt().enable(["table", "strikethrough"]).render(key.markdown())
    assert shown_text(rendered) == shown_text(key.html())
    assert "$" not in key.markdown()


def test_text_aligns_wide_characters_and_combining_accents():
    lines = worked.solve_misses({"f": []}, ["日本語", "e\u0301"]).text(round=1).splitlines()
    assert lines[-3:-1] == ["日本語  0.5000", "e\u0301       0.5000"]


@pytest.mark.parametrize("form", ["text", "markdown"])
def test_one_long_name_does_not_pad_every_line(form):
    key = worked.solve_misses({"f": "A"}, ["x" * 10_000, *"ABCDEFGH"], rounds=1)
    assert len(getattr(key, form)(round=1)) < 15_000


@pytest.mark.parametrize("form", ["text", "markdown", "latex", "html"])
def test_control_characters_are_written_as_escapes(form):
    key = worked.solve([[0], [1]], ["\x1b[2J", "a\u202e\nb"], features=["\0"], rows=["\r", "\t"])
    assert all(c.isprintable() or c == "\n" for c in getattr(key, form)())


def test_latex_sets_fractions_roots_and_exponents_as_maths(key):
    assert r"$Z = \frac{2\sqrt{6}}{7} \approx  0.6999$" in key.latex()
    tiny = worked.solve([[0], [1], [2]], [0, 1, 0], rounds=1, eta=20)
    assert r"$9.537\times 10^{-7}$" in tiny.latex()


@pytest.fixture
def compiled(tmp_path):
    if not (shutil.which("pdflatex") or os.environ.get("CI")):
        pytest.skip("needs pdflatex")

    def compile_latex(tex):
        (tmp_path / "key.tex").write_text(tex, "utf-8")
        command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "key.tex"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True)
        log = (tmp_path / "key.log").read_text("latin-1")
        assert done.returncode == 0, log[-1000:]
        assert not re.findall("Overfull.*|Missing character.*", log)
        return log

    return compile_latex


def test_latex_compiles_with_markup_greek_and_other_scripts_in_names(compiled, key):
    compiled(key.latex())
    assert without_font(key.latex()) == sorted("日本Ж🐧")


def test_latex_compiles_with_every_character_of_the_alphabets_that_it_treats_specially(compiled):
    characters = "".join(map(chr, [*range(0x530), *range(0x1E00, 0x2300)]))
    names = [characters[start : start + 40] for start in range(0, len(characters), 40)]
    compiled(worked.solve_misses({"f": names[:1]}, names, rounds=1, max_rows=100).latex())


def test_latex_fits_wide_and_long_tables_on_the_page(compiled):
    random = np.random.default_rng(0)
    y = [f"class number {i % 12}" for i in range(60)]
    compiled(worked.solve(random.random((60, 2)), y, exact=True, half=True, max_rows=60).latex())


@pytest.mark.parametrize("rows", [6, 11, 20])
def test_a_latex_round_stays_on_one_page(compiled, rows):
    X = np.random.default_rng(0).random((rows, 3))
    tex = worked.solve(X, np.arange(rows) % 3, rounds=6).latex()
    # TeX writes these to the log when it ships the page that they are on.
    note = r"\\write-1{ON PAGE \\thepage.}"
    log = compiled(re.sub(r"\{Round \d+\}|sum(?= &)", rf"\g<0>{note}", tex))
    pages = re.findall(r"ON PAGE (\d+)\.", log)
    assert len(pages) == 12
    assert pages[::2] == pages[1::2]
    assert pages[0] == "1" != pages[-1]
