"""CITATION.cff, and what the page makes of it."""

from datetime import date
from importlib.metadata import version

import pytest

from docs.sitekit import citation


def test_the_citation_names_the_package_s_version():
    assert citation.read().version == version("adaboost-reference")


@pytest.mark.parametrize("book", ["esl", "geron-2019"])
def test_a_book_whose_numbers_are_quoted_has_its_edition(pages, book):
    entry = pages["cite/"].split(f'<p id="{book}">')[1].split("</p>")[0]
    assert "2nd edition" in " ".join(entry.split())


def test_a_citation_has_the_fields_given_and_no_others():
    work = citation.Citation("On X", [citation.Author("A team")], "2.0", date(2030, 5, 1), url="U")

    assert work.plain() == "A team (2030). On X. Version 2.0. U"
    assert work.bibtex().splitlines()[1:] == [
        "  author = {{A team}},",
        "  title  = {{On X}},",
        "  year   = {2030},",
        "  note   = {Version 2.0},",
        "  url    = {U},",
        "}",
    ]


@pytest.mark.parametrize(
    ("author", "plain", "bibtex"),
    [
        ("{given-names: Ada, family-names: Byron, orcid: O}", "Ada Byron", "Byron, Ada"),
        (
            "{given-names: Jo, name-particle: van, family-names: Dam, name-suffix: Jr.}",
            "Jo van Dam Jr.",
            "van Dam, Jr., Jo",
        ),
        ("{family-names: Li Hang}", "Li Hang", "{Li Hang}"),
        ("{alias: a_b}", "a_b", r"{a\_b}"),
        ("{name: R & D}", "R & D", r"{R \& D}"),
    ],
)
def test_an_author_is_a_person_or_a_group(tmp_path, author, plain, bibtex):
    path = tmp_path / "CITATION.cff"
    path.write_text(f"title: T\nversion: 1.0.0\ndate-released: 2030-05-01\nauthors: [{author}]")

    assert citation.read(path).plain().startswith(f"{plain} (2030)")
    assert f"author = {{{bibtex}}}," in citation.read(path).bibtex()
