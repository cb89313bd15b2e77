"""Turns equation numbers, sources and public names in a page's text into links."""

import re
from collections import Counter
from collections.abc import Callable, Mapping

from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url

from .reference import PACKAGE

# Other pages repeat some of this page's equations.
EQUATIONS_PAGE = "equations/"

# How the text names each source, and its anchor in cite.md.
SOURCES = {
    "Drucker": "drucker-1997",
    "Freund and Schapire": "freund-schapire-1997",
    "Friedman, Hastie and Tibshirani": "friedman-2000",
    "Géron": "geron-2019",
    "Harrington": "harrington",
    "Hastie, Tibshirani and Friedman": "esl",
    "Li Hang": "li-hang",
    "Schapire and Freund": "schapire-freund",
    "Schapire and Singer": "schapire-singer-1999",
    "Zhu": "zhu-2006",
}

# Text in these elements gets no link.
_SKIPPED = r"<(?P<tag>a|pre|h\d|script|text|label|button|summary|select|textarea)\b.*?</(?P=tag)>"
_FORMULA = r"<(?:span|div) data-formula[^>]*>[^<]*"
_IMPORT_LINE = r'<p class="import">.*?</p>'
# Another work's numbers: "Eq. (14)", "Eqs. (15) and (16)" or "(1997) Equation (20)".
_FOREIGN_WORD = r"\bEqs?\.\s|\(\d{4}\)\sEquations?\s|原論文の式"
_FOREIGN_NUMBERS = rf"(?:{_FOREIGN_WORD})(?:\(\d+\)(?:,\s|\sand\s|\sto\s|[–〜と])?)+"
_PIECE = re.compile(
    "|".join(
        [
            _SKIPPED,
            _FORMULA,
            _IMPORT_LINE,
            _FOREIGN_NUMBERS,
            r"<code>(?P<code>[^<]*)</code>",
            r"<[^>]*>",
            r"(?<![A-Za-z0-9])\((?P<equation>\d+)\)",
            "(?P<source>{})(?![a-z]|[^.<]{{0,12}}1996)".format("|".join(SOURCES)),
        ]
    ),
    re.DOTALL,
)


def anchors(html: str) -> list[str]:
    """The anchors of a page."""
    return re.findall(r' id="([^"]+)"', html)


def resolve_markdown_paths(html: str, page: Page, files: Files) -> str:
    """MkDocs turns "why.md" into an address, but not in what an executed block prints."""

    def resolved(link: re.Match[str]) -> str:
        file = files.get_file_from_path(link[1])
        return f' href="{file.url_relative_to(page.file)}' if file else link[0]

    return re.sub(r' href="([\w-]+\.md)(?=["#])', resolved, html)


def add(contents: Mapping[str, str]) -> dict[str, str]:
    """The HTML of each page with the links added. The keys are the pages' addresses."""
    homes: dict[str, str] = {}  # the page of each anchor
    for url in sorted(contents, key=lambda url: url != EQUATIONS_PAGE):
        for anchor in anchors(contents[url]):
            homes.setdefault(anchor, url)
    names = _short_names([anchor for anchor in homes if anchor.startswith(f"{PACKAGE}.")])

    def linked(url: str) -> str:
        def address(anchor: str) -> str | None:
            if anchor not in homes:
                return None
            return f"{get_relative_url(homes[anchor], url)}#{anchor}"

        return _linked(contents[url], names, address)

    return {url: linked(url) for url in contents}


def _short_names(paths: list[str]) -> dict[str, str]:
    """The entry that each spelling means, such as `boost`, `ab.boost` or `Ensemble.first`."""
    spellings = []
    for path in paths:
        name = path.removeprefix(f"{PACKAGE}.")
        if name.startswith("sklearn."):  # the same names could mean scikit-learn's classes
            continue
        spellings += [(name, path), (f"ab.{name}", path)]
        owner, _, rest = name.partition(".")
        # The text may leave out a module. But `margins` and `errors` mean an ensemble's.
        if rest and owner.islower() and owner != "plots":
            spellings.append((rest, path))
    counts = Counter(spelling for spelling, _ in spellings)
    return {spelling: path for spelling, path in spellings if counts[spelling] == 1}


def _linked(html: str, names: Mapping[str, str], address: Callable[[str], str | None]) -> str:
    """Link each equation number, each source once, and each name once in a section."""
    on_this_page = set(anchors(html))
    sources_linked = set(re.findall(r'cite/#([\w-]+)"', html))
    names_linked: set[str] = set()

    def target(piece: re.Match[str]) -> str | None:
        if piece["tag"] in ("h2", "h3"):
            names_linked.clear()
        if piece["equation"]:
            return f"eq-{piece['equation']}"
        if piece["source"]:
            return _first_use(SOURCES[piece["source"]], sources_linked)
        if piece["code"] in names:
            return _first_use(names[piece["code"]], names_linked)
        return None

    def link(piece: re.Match[str]) -> str:
        anchor = target(piece)
        if piece["equation"] and anchor in on_this_page:
            return f'<a href="#{anchor}">{piece[0]}</a>'
        if anchor is None or anchor in on_this_page or address(anchor) is None:
            return piece[0]
        return f'<a href="{address(anchor)}">{piece[0]}</a>'

    return _PIECE.sub(link, html)


def _first_use(anchor: str, used: set[str]) -> str | None:
    if anchor in used:
        return None
    used.add(anchor)
    return anchor
