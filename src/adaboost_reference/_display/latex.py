"""A document as a LaTeX file that pdfLaTeX compiles."""

import re
import unicodedata
from collections.abc import Iterable

from .document import Block, Grid, Heading, Math, Notes, Paragraph
from .words import printable

LINES_PER_TABLE = 25  # a table cannot cross a page, so a longer one comes in parts

PREAMBLE = r"""\documentclass{article}
\usepackage[T1]{fontenc}
\usepackage{lmodern,amsmath,array,graphicx}
\usepackage[margin=25mm]{geometry}
\setlength{\parindent}{0pt}
\setlength{\parskip}{2ex plus 1ex}
\raggedright
\renewcommand{\arraystretch}{1.4}
% Shrinks a table that is wider than the page.
\newcommand{\fit}[1]{\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{#1}}
% Prints the code point of a character that pdfLaTeX has no font for.
\newcommand{\fallback}[1]{\ifdefined\DeclareUnicodeCharacter
  \DeclareUnicodeCharacter{#1}{{[U+#1]}}\fi}"""

# All but the letters of Europe's Latin alphabets, and the usual signs.
NO_FONT = re.compile("[^\0-ĥĨ-ķĹ-ľŁ-ňŊ-ťŨ-žǍ-ǔȘ-ț‐-―‘’‚“”„†‡•…‰‹›₦₩₫€₱℃№™←-↓]")

_GREEK = """alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi o pi rho
varsigma sigma tau upsilon varphi chi psi omega"""
_CAPITAL_GREEK = """A B Gamma Delta E Z H Theta I K Lambda M N Xi O Pi P
Sigma Sigma T Upsilon Phi X Psi Omega"""

# The characters that only maths fonts have. Some Greek letters are written as Latin ones.
SYMBOLS = {
    chr(code): rf"\{name} " if len(name) > 1 else name
    for first, names in (("α", _GREEK), ("Α", _CAPITAL_GREEK))
    for code, name in enumerate(names.split(), start=ord(first))
} | {
    "≤": r"\le ",
    "≥": r"\ge ",
    "≠": r"\ne ",
    "≈": r"\approx ",
    "−": "-",
    "∞": r"\infty ",
    "·": r"\cdot ",
    "½": r"\tfrac{1}{2}",
}
GREEK_ACCENTS = {"\u0301": r"\acute", "\u0308": r"\ddot"}

TEXT_ESCAPES = (
    {c: rf"\{c}" for c in "#$%&_{}"}
    # Braces keep these from joining into a dash or a quotation mark, or starting an argument.
    | {c: f"{{{c}}}" for c in "[*"}
    | {c: f"{c}{{}}" for c in "-<>,"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {"`": r"\textasciigrave{}", "'": r"\textquotesingle{}"}
)

# From the plain characters of `Math` to TeX, in this order.
MATH_REWRITES = [
    (r"(\d*√\d+|\d+)/(\d+)", r"\\frac{\1}{\2}"),
    (r"√(\d+)", r"\\sqrt{\1}"),
    (r"e\+?(-?)0*(\d+)", r"\\times 10^{\1\2}"),
    (r"^ ?([+−=]) ", r"{}\1 "),
    (r"·$", "·{}"),
    (r"\bh(\d+)", r"h_{\1}"),
    (r"\b(ln|exp)\b", r"\\\1"),
    (r"\bsign\b", r"\\operatorname{sign}"),
]


def latex(blocks: Iterable[Block]) -> str:
    """The whole file, from its preamble to its end."""
    body = "\n\n".join(map(_block, blocks))
    fallbacks = [rf"\fallback{{{ord(c):04X}}}" for c in without_font(body)]
    return "\n".join([PREAMBLE, *fallbacks, r"\begin{document}", body, r"\end{document}", ""])


def without_font(tex: str) -> list[str]:
    """The characters of a LaTeX file that pdfLaTeX prints as code points."""
    return sorted(set(NO_FONT.findall(tex)))


def _block(block: Block) -> str:
    match block:
        case Heading(title):
            return rf"\filbreak\subsection*{{{title}}}"  # on a new page, unless all of it fits
        case Paragraph(spans):
            return "".join(map(_span, spans))
        case Notes(items):
            return "\\\\\n".join("".join(map(_span, item)) for item in items)
        case Grid():
            return _tables(block)


def _tables(grid: Grid) -> str:
    sides = "".join("l" if column.is_words else "r" for column in grid.columns)
    headings, *lines = (" & ".join(map(_span, line)) + " \\\\\n" for line in grid.lines())
    parts = (
        "".join(lines[first : first + LINES_PER_TABLE])
        for first in range(0, len(lines), LINES_PER_TABLE)
    )
    return "\n\n".join(
        f"\\fit{{\\begin{{tabular}}{{{sides}}}\n{headings}\\hline\n{part}\\end{{tabular}}}}"
        for part in parts
    )


def _span(span: str) -> str:
    if isinstance(span, Math):
        tex: str = span
        for pattern, replacement in MATH_REWRITES:
            tex = re.sub(pattern, replacement, tex)
        return f"${''.join(SYMBOLS.get(c, c) for c in tex)}$"
    text = unicodedata.normalize("NFC", printable(span))
    text = re.sub(r"(?<!\S)-(?=\d)", "−", text)  # a minus sign, not a hyphen
    return "".join(map(_character, text)).replace("  ", r"\quad ")


def _character(character: str) -> str:
    letter, *accents = list(unicodedata.normalize("NFD", character))
    if character in SYMBOLS:
        return f"${SYMBOLS[character].strip()}$"
    if letter in SYMBOLS and set(accents) <= set(GREEK_ACCENTS):
        tex = SYMBOLS[letter]
        for accent in accents:
            tex = f"{GREEK_ACCENTS[accent]}{{{tex}}}"
        return f"${tex}$"
    return TEXT_ESCAPES.get(character, character)
