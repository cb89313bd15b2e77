"""The links that the build adds to a page's text."""

import re

import pytest

from docs.sitekit import links

OTHER_PAGES = {
    "ja/": '<p id="eq-2"></p>',
    "equations/": '<p id="eq-2"></p>',
    "why/": '<p id="eq-5"></p><p id="eq-6"></p>',
    "cite/": '<p id="geron-2019"></p><p id="freund-schapire-1997"></p>',
    "api/": "".join(
        f'<h3 id="adaboost_reference.{name}"></h3>'
        for name in (
            "boost",
            "Ensemble.first",
            "bounds.z",
            "plots.margins",
            "sklearn.AdaBoostClassifier",
        )
    ),
}


def added(html):
    linked = links.add({**OTHER_PAGES, "page/": html})["page/"]
    assert re.sub("</?a[^>]*>", "", linked) == re.sub("</?a[^>]*>", "", html)
    return re.findall(r'<a href="\.\./([^"]*)">', linked)


@pytest.mark.parametrize(
    ("html", "addresses"),
    [
        ("By (2) and 式(5).", ["equations/#eq-2", "why/#eq-5"]),
        ("Géron says, and Géron adds", ["cite/#geron-2019"]),
        ("<code>ab.boost</code> <code>boost</code>", ["api/#adaboost_reference.boost"]),
        ("<code>boost</code><h2>B</h2><code>boost</code>", ["api/#adaboost_reference.boost"] * 2),
        ("<code>Ensemble.first</code>", ["api/#adaboost_reference.Ensemble.first"]),
        ("<code>z</code>", ["api/#adaboost_reference.bounds.z"]),
    ],
)
def test_equations_sources_and_names_on_other_pages_become_links(html, addresses):
    assert added(html) == addresses


@pytest.mark.parametrize(
    "html",
    [
        "The paper's Eq. (5), Eqs. (5) and (6), Eqs. (5)–(6), 原論文の式(5)",
        "Their (1997) Equation (5)",
        "Annals of Statistics 28(2), exp(2), and (99)",
        "Freund and Schapire (1996)",
        '<h2>(2)</h2> <pre><code>boost</code> (2)</pre> <code>(2)</code> <a href="x">(2)</a>',
        '<span data-formula="0">(2)</span> <svg aria-label="(2)"><text>(2)</text></svg>',
        "<code>AdaBoostClassifier</code> <code>first</code> <code>margins</code>",
    ],
)
def test_other_text_gets_no_link(html):
    assert added(html) == []


def test_an_equation_links_to_its_own_page_if_that_has_it():
    linked = links.add({**OTHER_PAGES, "page/": '<p id="eq-2"></p>(2)'})["page/"]
    assert linked == '<p id="eq-2"></p><a href="#eq-2">(2)</a>'
