"""What must hold on every page of the built site."""

import re
from dataclasses import fields
from itertools import pairwise
from pathlib import Path

import pytest

import adaboost_reference as ab

DOCS = Path(__file__).parents[2] / "docs"
PHONE = {"width": 360, "height": 740}

PROSE = """() => {
  const article = document.querySelector("article").cloneNode(true);
  article.querySelectorAll("code, pre, script, .katex, textarea").forEach((part) => part.remove());
  return article.textContent;
}"""

# What reaches past the screen's edge, other than inside a box that scrolls by itself.
CUT_OFF = """() => {
  const scrolls = (e) => e.tagName !== "ARTICLE"
    && (getComputedStyle(e).overflowX === "auto" || scrolls(e.parentElement));
  return [...document.querySelectorAll("article *:not(svg *, math, math *)")]
    .filter((e) => e.getBoundingClientRect().right > innerWidth + 1 && !scrolls(e.parentElement))
    .map((e) => e.outerHTML.slice(0, 80));
}"""

# Python that the reader would have to scroll sideways.
SCROLLING_CODE = """() => [...document.querySelectorAll(".language-python pre > code")]
  .filter((code) => code.scrollWidth > code.clientWidth + 1)
  .map((code) => code.textContent.slice(0, 80))"""

# One anchor of each kind of element, and those of them that the header would cover.
COVERED_ANCHORS = """() => {
  const targets = [...document.querySelectorAll("article [id]:not(pre, figure *, form *)")];
  const kinds = new Map(targets.map((target) => [target.tagName + target.className, target]));
  return [...kinds.values()].filter((target) => {
    scrollTo(0, 0);
    location.hash = target.id;
    const header = document.querySelector(".md-header").getBoundingClientRect();
    return target.checkVisibility() && target.getBoundingClientRect().top < header.bottom;
  }).map((target) => target.id);
}"""

# Each colour that the page gives to text, a background or a chart.
COLOURS = """() => {
  document.getAnimations().forEach((transition) => transition.finish());
  return [document.body, ...document.querySelectorAll("article *:not(.katex *)")].map((element) => {
    const { color, backgroundColor, fill, stroke } = getComputedStyle(element);
    return [element.tagName, color, backgroundColor, fill, stroke].join();
  });
}"""

TEXT_AND_BACKGROUND = """(element) => {
  element.getAnimations().forEach((transition) => transition.finish());
  const { color, backgroundColor } = getComputedStyle(element);
  return [color, backgroundColor];
}"""


def test_every_page_fits_a_phone_and_shows_no_raw_tex_and_no_anchor_under_the_header(page, pages):
    page.set_viewport_size(PHONE)
    for path in pages:
        page.goto(f"./{path}")
        page.evaluate("document.fonts.ready.then(() => {})")
        assert re.findall(r".{0,20}(?:\$|\\[A-Za-z(\[]).{0,20}", page.evaluate(PROSE)) == [], path
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], path
        assert page.evaluate(CUT_OFF) == [], path
        assert page.evaluate(SCROLLING_CODE) == [], path
        assert page.evaluate(COVERED_ANCHORS) == [], path


def test_a_page_prints_from_dark_mode_as_it_does_from_light(open_tab):
    printed = {}
    for scheme, theme_name in ("light", "default"), ("dark", "slate"):
        with open_tab(color_scheme=scheme) as page:
            page.goto("./")
            page.wait_for_selector(f"body[data-md-color-scheme={theme_name}]")
            page.emulate_media(media="print")
            page.wait_for_function(f"({COLOURS})() && document.getAnimations().length === 0")
            printed[scheme] = page.evaluate(COLOURS)
    assert printed["dark"] == printed["light"]


def test_a_page_loads_neither_the_search_index_nor_python(page, site, address):
    asked = []
    page.context.on("request", lambda request: asked.append(request.url.removeprefix(address)))
    page.goto("playground/", wait_until="networkidle")
    assert "search/search_index.json" in asked
    assert (site / "search/search_index.json").stat().st_size < 1000
    assert [url for url in asked if re.search("sections|pyodide|whl|zip", url)] == []


def test_every_third_party_file_has_its_licence(site):
    titles = re.findall("=\n(.*)\n=", (site / "licences.txt").read_text(encoding="utf-8"))
    named = re.findall(r"(?:assets|playground)/[\w./-]+", " ".join(titles))
    ours = [path.relative_to(DOCS).as_posix() for path in (DOCS / "assets").rglob("*.*")]
    ours += ["playground/index.html", "playground/sitekit.zip", "playground/adaboost_reference-"]
    files = [*(site / "assets").rglob("*.*"), *(site / "playground").rglob("*.*")]
    paths = [path.relative_to(site).as_posix() for path in files]
    assert "playground/pyodide/pyodide.asm.wasm" in paths
    assert [path for path in paths if not path.startswith((*named, *ours))] == []


@pytest.mark.parametrize(
    "holder",
    [
        *("GitHub Inc.", "Fonticons", "Emscripten authors", "Rich Felker", "Meta Platforms"),
        *("Red Hat", "Thai Open Source", "Stefan Krah", "Python Software Foundation"),
    ],
    ids=["Octicons", "Awesome", "Emscripten", "musl", "zstd", "libffi", "expat", "mpdec", "Python"],
)
def test_what_is_compiled_into_a_served_file_has_its_copyright_notice(site, holder):
    assert re.search(f"Copyright.*{holder}", (site / "licences.txt").read_text(encoding="utf-8"))


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_focused_download_button_can_be_read(open_tab, scheme):
    with open_tab(color_scheme=scheme) as page:
        page.goto("install/")
        button = page.locator(".md-button").first
        button.focus()
        darker, lighter = sorted(map(luminance, button.evaluate(TEXT_AND_BACKGROUND)))
    assert (lighter + 0.05) / (darker + 0.05) >= 4.5  # WCAG's least contrast for text


def luminance(colour):
    channels = [int(value) / 255 for value in re.findall(r"\d+", colour)]
    red, green, blue = (((channel + 0.055) / 1.055) ** 2.4 for channel in channels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def anchors(html):
    return re.findall(r' id="([^"]+)"', html)


def test_the_reference_says_how_to_import_a_name_and_other_pages_link_to_it(pages):
    site_text = "".join(pages.values())
    assert "<code>from adaboost_reference.conformance import record</code>" in site_text
    assert '#adaboost_reference.boost"><code>boost</code></a>' in pages["example/"]


@pytest.mark.parametrize("record", [ab.Ensemble, ab.Round, ab.Stump])
def test_the_api_page_describes_every_public_field(pages, record):
    html = pages["api/"]
    sections = dict(pairwise(re.split(r'<h3 id="adaboost_reference\.([\w.]+)"', html)))
    described = re.findall(
        r"<b><code><span [^>]*>(\w+)</span></code></b>", sections[record.__name__]
    )
    assert set(described) == {field.name for field in fields(record) if field.name[0] != "_"}


@pytest.mark.parametrize(
    ("path", "numbers"), [("equations", range(1, 5)), ("why", range(1, 13)), ("above-half", [13])]
)
def test_the_anchors_of_the_equations_stay_where_readers_cite_them(pages, path, numbers):
    assert {f"eq-{n}" for n in numbers} <= set(anchors(pages[f"{path}/"]))


def test_the_anchors_of_the_theorems_stay_where_readers_cite_them(pages):
    names = """error_is_a_share vote_sign weights_grow weights_sum_to_one shares_grow half_error
        flip conventions_agree progress samme_sign training_bound exponential_decay m1_bound
        margin_bound weights_grow_float64"""
    assert set(names.split()) <= set(anchors(pages["theorems/"]))


def test_no_table_is_left_as_markdown(pages):
    prose = {path: re.sub("<pre.*?</pre>", "", html, flags=re.S) for path, html in pages.items()}

    assert [path for path, html in prose.items() if "|---" in html] == []
