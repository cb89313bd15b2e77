"""What a reader finds in the search box."""

import json

import pytest
from playwright.sync_api import expect

# A query, and the sections of which one must be listed under the first three pages.
QUERIES = {
    "α": "equations/#predictor-weight why/#best-alpha",
    "why is alpha negative?": "above-half/#flip #answer",
    "½ln": "conventions/#the-half",
    "0.5*log((1-error)/error)": "conventions/#the-half",
    "r<0.5": "why/ why/#one-half",
    "zero error": "above-half/#ends past/#margins",
    "M1 stops": "above-half/#m1",
    "lerning rate": "above-half/#eta past/#choosing",
    "Geron": "cite/#bibliography",
    "normalization": "equations/#normalising",
    "sklearn": "scikit-learn/",
    "Ensemble.first": "api/#adaboost_reference.Ensemble.first",
    "staged_predict": "api/#adaboost_reference.Ensemble.staged_predict",
    "--tolerance": "check/#tolerance",
    "αが負": "ja/#answer ja/#flip",
    "誤り率が０．５を超える": "ja/#answer ja/#flip ja/#top",
    "多クラス分類": "ja/#multiclass",
}

ITEM = ".md-search-result__item"
MESSAGE = ".md-search-result__meta"


def box(page):
    return page.get_by_role("textbox", name="Search")


@pytest.fixture(scope="module")
def tab(open_tab):
    with open_tab() as page:
        page.goto("cite/")
        yield page


@pytest.fixture
def search(tab):
    box(tab).fill("")
    expect(tab.locator(MESSAGE)).to_contain_text("Type to start")

    def results(query):
        box(tab).fill(query)  # as a paste does, it presses no key
        expect(tab.locator(MESSAGE)).to_contain_text("Matching pages")
        return tab.locator(ITEM)

    return results


@pytest.mark.parametrize("query", QUERIES)
def test_a_pasted_query_finds_a_right_section_and_marks_the_words(search, address, query):
    results = search(query)
    links = results.locator(":scope:nth-child(-n+3) a").evaluate_all("(all) => all.map(String)")
    assert {link.removeprefix(address) for link in links} & set(QUERIES[query].split())
    assert results.first.locator("mark").count() > 0


@pytest.mark.parametrize("query", ["zzzz", "(*[\\", "<zzzz>"])
def test_a_search_for_what_is_not_there_finds_nothing(search, query):
    assert search(query).count() == 0


def test_text_that_an_input_method_is_composing_is_searched(search, tab):
    composition = {"text": "反転", "selectionStart": 2, "selectionEnd": 2}
    tab.context.new_cdp_session(tab).send("Input.imeSetComposition", composition)
    expect(tab.locator(f"{ITEM} mark").first).to_have_text("反転")


@pytest.mark.parametrize("file", ["sections.json", "minisearch/index.js"])
def test_a_failed_download_is_reported_and_tried_again_and_enter_opens_the_best_hit(
    browser, address, file
):
    with browser.new_context() as context:
        context.route(f"**/{file}", lambda route: route.abort())
        page = context.new_page()
        page.clock.install()
        page.goto(f"{address}why/")
        box(page).fill("BibTeX")
        expect(page.locator(MESSAGE)).to_contain_text("could not be downloaded")
        context.unroute_all()
        page.clock.fast_forward("10")
        expect(page.locator(ITEM).first).to_be_visible()
        box(page).press("Enter")
        expect(page).to_have_url(f"{address}cite/")


def test_a_formula_keeps_its_meaning_in_a_search_result(site):
    sections = json.loads((site / "search" / "sections.json").read_bytes())
    text = {part["location"]: part["text"] for part in sections}["equations/#predictor-weight"]
    assert "r<½" in text
    assert "((1−r)/r)" in text
