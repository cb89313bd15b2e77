"""What the reference pages must cover: each public name, its types, and the command's options."""

import argparse
import functools
import importlib
import inspect
import pkgutil
import re
from collections.abc import Iterator, Set
from pathlib import Path

import adaboost_reference
from adaboost_reference import cli

PACKAGE = adaboost_reference.__name__

IMPORT_LINE = re.compile('<p class="import"><code>(.*?)</code></p>')

_HEADING = re.compile(rf'<(h\d) id="({PACKAGE}\.[\w.]+)" class="doc doc-heading">.*?</\1>', re.S)
# A signature, or the type that a list of parameters or attributes gives in brackets.
_TYPED = re.compile(r"doc-signature.*?</pre>|</b>\s*\(<code>.*?</code>", re.S)
_STRING_OR_TAG = re.compile(r'<span class="s\w?">.*?</span>|<[^>]*>', re.S)
_CAPITALISED = r"_?[A-Z]\w+"  # one letter is a type variable, or X
_DEFINITION = re.compile(rf"^(?:class )?({_CAPITALISED})(?=[(:]| =)", re.M)


@functools.cache
def public_names() -> dict[str, object]:
    """Each name in the `__all__` of a public module, with its full import path."""
    names = {}
    for module_name in _public_modules():
        module = importlib.import_module(module_name)
        for name in getattr(module, "__all__", ()):
            names[f"{module_name}.{name}"] = getattr(module, name)
    return {path: value for path, value in names.items() if not inspect.ismodule(value)}


def add_import_lines(html: str) -> str:
    """Say under the heading of each entry how to import it."""
    public = public_names()

    def with_import_line(heading: re.Match[str]) -> str:
        if heading[2] not in public:
            return heading[0]
        module, _, name = heading[2].rpartition(".")
        return f'{heading[0]}<p class="import"><code>from {module} import {name}</code></p>'

    return _HEADING.sub(with_import_line, html)


def undocumented_names(anchors: Set[str]) -> Iterator[str]:
    """The public names and methods that have no entry among these anchors."""
    for path, value in public_names().items():
        entries = [path, *(f"{path}.{method}" for method in _public_methods(value))]
        yield from (entry for entry in entries if entry not in anchors)


def undocumented_types(html: str, anchors: Set[str]) -> list[str]:
    """The package's types and constants that a signature in this HTML uses, and no entry has."""
    used = re.findall(rf"\b{_CAPITALISED}", _STRING_OR_TAG.sub(" ", " ".join(_TYPED.findall(html))))
    sources = Path(adaboost_reference.__file__).parent.rglob("*.py")
    ours = {name for path in sources for name in _DEFINITION.findall(path.read_text("utf-8"))}
    entries = {anchor.rpartition(".")[2] for anchor in anchors if anchor.startswith(PACKAGE)}
    return sorted(ours.intersection(used) - entries)


def undocumented_options(command_page: str) -> Iterator[str]:
    """The subcommands and options that this HTML does not name in inline code."""
    prose = re.sub(r"<pre.*?</pre>", "", command_page, flags=re.DOTALL)
    code = "\n".join(re.findall(r"<code>(.*?)</code>", prose, flags=re.DOTALL))
    for name in sorted(set(_options(cli.parser())) - {"--help"}):
        if not re.search(rf"{name}(?![\w-])", code):
            yield name


def _public_modules() -> Iterator[str]:
    yield PACKAGE
    for module in pkgutil.walk_packages(adaboost_reference.__path__, f"{PACKAGE}."):
        if "._" not in module.name and not module.name.startswith(cli.__name__):
            yield module.name


def _public_methods(value: object) -> list[str]:
    if not inspect.isclass(value) or not value.__module__.startswith(PACKAGE):
        return []
    return [
        name
        for name, member in vars(value).items()
        if not name.startswith("_") and (inspect.isfunction(member) or isinstance(member, property))
    ]


def _options(parser: argparse.ArgumentParser) -> Iterator[str]:
    # argparse has no public list of a parser's arguments.
    for action in parser._actions:
        yield from (option for option in action.option_strings if option.startswith("--"))
        if isinstance(action, argparse._SubParsersAction):
            for subparser in action.choices.values():
                yield subparser.prog
                yield from _options(subparser)
