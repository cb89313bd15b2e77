"""Where MkDocs calls this package, in the order of a build."""

import logging
import sys
from pathlib import Path

from jinja2 import Environment
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

# MkDocs loads this file outside its package, so the repository must be on the path.
ROOT = str(Path(__file__).parents[2])
sys.path.insert(0, ROOT)

from docs.sitekit import (  # noqa: E402
    copy_buttons,
    crawl,
    downloads,
    highlighting,
    licences,
    links,
    maths,
    reference,
    search,
    third_party,
)

log = logging.getLogger("mkdocs.hooks")  # a warning fails a strict build


def on_config(config: MkDocsConfig) -> None:
    # MkDocs has restored sys.path by now, and executed blocks import from `docs` and `tests`.
    if ROOT not in sys.path:
        sys.path.insert(0, ROOT)
    config.theme.dirs.insert(0, str(Path(__file__).with_name("templates")))


def on_files(files: Files, config: MkDocsConfig) -> None:
    for uri, path in third_party.assets().items():
        files.append(File.generated(config, uri, abs_src_path=str(path)))
    # The byte-order mark tells a browser that the text is UTF-8, whatever the server says.
    files.append(File.generated(config, "licences.txt", content="\ufeff" + licences.text()))
    search.silence_theme(files)


def on_page_content(html: str, page: Page, config: MkDocsConfig, files: Files) -> str:
    downloads.write_pending(Path(page.file.abs_dest_path).parent)
    html = maths.to_plain_text(html, page.file.src_uri)
    html = links.resolve_markdown_paths(html, page, files)
    html = reference.add_import_lines(html)
    html = highlighting.without_plain_tokens(html)
    return copy_buttons.add(html)


def on_env(env: Environment, config: MkDocsConfig, files: Files) -> None:
    pages = [file.page for file in files.documentation_pages() if file.page]
    contents = links.add({page.url: page.content or "" for page in pages})
    for page in pages:
        page.content = contents[page.url]

    html = "".join(contents.values())
    anchors = set(links.anchors(html))
    for name in reference.undocumented_names(anchors):
        log.warning("%s is public, but no page has a reference entry for it", name)
    for name in reference.undocumented_types(html, anchors):
        log.warning("%s is in a signature, but no page has a reference entry for it", name)
    for option in reference.undocumented_options(contents["command/"]):
        log.warning("`%s` is not documented in command.md", option)


def on_post_page(html: str, page: Page, config: MkDocsConfig) -> str:
    return maths.to_typeset(html)


def on_post_build(config: MkDocsConfig) -> None:
    site = Path(config.site_dir)
    search.split_index(site)
    for message in crawl.dead_links(site):
        log.warning(message)
