"""Follows every link of the built site. MkDocs sees only those that are written in Markdown."""

import functools
import re
from collections.abc import Iterator
from html import unescape
from pathlib import Path
from urllib.parse import unquote, urlsplit

from .links import anchors

_LINK = re.compile(r'<[a-z][^<>]*? (?:href|src)="([^"]*)"')


def dead_links(site: Path) -> Iterator[str]:
    """A message for each link to a file or an anchor that the site lacks."""

    @functools.cache
    def anchors_of(page: Path) -> set[str]:
        return set(anchors(page.read_text(encoding="utf-8")))

    for page in sorted(site.rglob("index.html")):
        for link in sorted(set(_LINK.findall(page.read_text(encoding="utf-8")))):
            parts = urlsplit(unescape(link))
            if parts.scheme:
                continue
            target = (page.parent / unquote(parts.path)).resolve()
            if target.is_dir():
                target /= "index.html"
            # A link to the playground can hold a table in place of an anchor.
            anchor = "" if parts.fragment.startswith("table=") else unquote(parts.fragment)
            if not (target.is_relative_to(site.resolve()) and target.exists()):
                yield f"{page.relative_to(site)} links to {link}, which does not exist"
            elif anchor and anchor not in anchors_of(target):
                yield f"{page.relative_to(site)} links to {link}, but that anchor does not exist"
