"""Figures and tables as HTML. Captions and cells are Markdown, and may hold `$maths$`."""

from collections.abc import Iterable

import markdown


def inline(text: object) -> str:
    """One line of Markdown as HTML."""
    html = markdown.markdown(
        str(text),
        extensions=["pymdownx.arithmatex", "smarty"],
        extension_configs={
            "pymdownx.arithmatex": {"generic": True},
            "smarty": {"smart_dashes": False},
        },
    )
    return html.removeprefix("<p>").removesuffix("</p>")


def figure(body: str, caption: str) -> str:
    """A chart with its caption."""
    return f"<figure>{body}<figcaption>{inline(caption)}</figcaption></figure>"


def table(header: Iterable[object], rows: Iterable[Iterable[object]]) -> str:
    """A table whose cells are given as they should read."""

    def table_row(tag: str, cells: Iterable[object]) -> str:
        return "<tr>" + " ".join(f"<{tag}>{inline(cell)}</{tag}>" for cell in cells) + "</tr> "

    body = "".join(table_row("td", row) for row in rows)
    return f"<table><thead>{table_row('th', header)}</thead><tbody>{body}</tbody></table>"


def decimal(value: float, digits: int = 3, sign: str = "") -> str:
    """A rounded number with a true minus sign. With `sign="+"` a positive one is marked too.

    A value that lies half-way, such as 0.0625 at three digits, keeps its last 5: Python would
    round it down, and a student up.
    """
    if f"{value:.{digits + 6}f}".endswith("500000"):
        digits += 1
    if round(value, digits) == 0:
        return f"{0:.{digits}f}"
    text = f"{value:{sign}.{digits}f}"
    return text.replace("-", "−").replace("inf", "∞")
