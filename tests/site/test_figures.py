"""The figures show the package's numbers."""

import math
import re

import numpy as np
import pytest
from playwright.sync_api import expect

import adaboost_reference as ab
from adaboost_reference.bounds import training_bounds
from docs.sitekit import stepper
from docs.sitekit.markup import decimal

SMALL_PHONE = {"width": 360, "height": 640}

POINTS = """(plane) => [...plane.querySelectorAll(".point")].map((point) => {
  const { x, y, width } = point.getBoundingClientRect();
  const [cx, cy] = [x + width / 2, y + width / 2];
  const region = [...plane.querySelectorAll(".area")].find((area) => {
    const box = area.getBoundingClientRect();
    return box.left <= cx && cx <= box.right && box.top <= cy && cy <= box.bottom;
  });
  return {
    area: point.getBBox().width ** 2 * (point.tagName === "circle" ? Math.PI / 4 : 1),
    ringed: point.nextElementSibling?.matches(".wrong") ?? false,
    region: Number(region.matches(".green")),
  };
})"""

# The least space between the texts of two neighbouring cells.
LEAST_GAP = """(table) => Math.min(...[...table.querySelectorAll("th + *")].map((cell) => {
  const [left, right] = [cell.previousElementSibling, cell].map((element) => {
    const range = new Range();
    range.selectNodeContents(element);
    return range.getBoundingClientRect();
  });
  return right.left - left.right;
}))"""


def slot(page, name):
    return page.locator(f"[data-slot={name}]")


def number(text):
    return float(text.replace("−", "-"))


def shown(page):
    """The text of every slot, read in one call."""
    read = "(slots) => slots.map((slot) => [slot.dataset.slot, slot.textContent])"
    return dict(page.locator("[data-slot]").evaluate_all(read))


def rounded(value, digits):
    return pytest.approx(value, abs=0.501 * 10**-digits)


def assert_sliders_show(page, misses, eta):
    w, y, y_hat = np.full(20, 1 / 20), np.zeros(20), np.arange(20) < misses
    alpha = ab.predictor_weight(misses / 20, eta)
    updated = ab.update_weights(w, y, y_hat, alpha)
    normalised = ab.normalize(updated)

    text = shown(page)
    assert (number(text["r"]), number(text["eta"])) == (misses / 20, eta)
    assert number(text["alpha"]) == rounded(alpha, 3)
    assert number(text["factor"]) == rounded(math.exp(alpha), 3)
    assert text["verdict"].startswith(f"α {'=><'[int(np.sign(alpha))]} 0")
    for stage, weights in (("before", w), ("updated", updated), ("normalised", normalised)):
        assert number(text[f"missed_{stage}"]) == rounded(weights[0], 5)
        assert number(text[f"correct_{stage}"]) == rounded(weights[-1], 5)
    share = "(bars) => bars.map((bar) => bar.offsetWidth / bar.parentElement.offsetWidth)"
    drawn = page.locator(".strip .orange").evaluate_all(share)
    assert drawn == pytest.approx([misses / 20, normalised[y_hat].sum()], abs=0.005)


def test_the_japanese_sliders_show_the_package_s_numbers(page):
    page.goto("ja/")
    assert_sliders_show(page, 4, 1)
    page.locator("#r").press("End")
    assert_sliders_show(page, 19, 1)


def test_the_sliders_show_the_package_s_numbers(page):
    page.goto("./")
    assert_sliders_show(page, 4, 1)

    page.locator("#r").press("Home")
    for misses in range(1, 20):
        assert_sliders_show(page, misses, 1)
        page.keyboard.press("ArrowRight")
    page.keyboard.press("Tab")
    page.keyboard.press("End")
    for quarters in range(8, 0, -1):
        assert_sliders_show(page, 19, quarters / 4)
        page.keyboard.press("ArrowLeft")

    box = page.locator("#r").bounding_box()
    middle = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + box["width"] - 5, middle)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2, middle, steps=3)
    assert_sliders_show(page, 10, 0.25)  # before the button is released


def test_the_stepper_shows_the_package_s_run_and_a_flip_leaves_the_vote_alone(page):
    X, y, records = stepper.X, stepper.y, []
    ensemble = ab.boost(X, y, rounds=stepper.ROUNDS, on_round=records.append)
    page.goto("example/")

    def assert_plane(name, weights, y_hat):
        points = slot(page, name).evaluate(POINTS)
        areas = np.array([point["area"] for point in points])
        assert np.sqrt(areas / areas.sum()) == pytest.approx(np.sqrt(weights), abs=2e-3)
        assert [point["region"] for point in points] == y_hat.tolist()
        assert [point["ringed"] for point in points] == (y_hat != y).tolist()

    for j, record in enumerate(records, start=1):
        vote, histories = ab.boost(X, y, rounds=j).predict(X), set()
        for flipped in (False, True):
            text = shown(page)
            assert text["round"] == str(j)
            assert number(text["r"]) == rounded(1 - record.r if flipped else record.r, 3)
            assert number(text["alpha"]) == rounded(-record.alpha if flipped else record.alpha, 3)
            assert number(text["error"]) == rounded(np.mean(vote != y), 3)
            assert number(text["bound"]) == rounded(training_bounds(ensemble)[j - 1], 3)
            missed = (record.y_hat ^ flipped) != y
            assert [text[f"missed_{i}"] == "yes" for i in range(len(y))] == missed.tolist()
            assert number(text["weight_missed"]) == rounded(record.weights[missed].sum(), 4)
            assert number(text["next_weight_missed"]) == 0.5
            assert number(text["weight_all"]) == number(text["next_weight_all"]) == 1
            for name, weights in ("weight", record.weights), ("next_weight", record.next_weights):
                listed = [number(text[f"{name}_{i}"]) for i in range(len(y))]
                assert listed == rounded(weights.tolist(), 4)
            assert_plane("stump", record.weights, record.y_hat ^ flipped)
            assert_plane("vote", record.next_weights, vote)
            histories.add(slot(page, "history").inner_html())
            page.locator("#flip").press("Space")
        assert len(histories) == 1
        page.locator("#round").press("ArrowRight")

    cells = "(rows) => rows.map((row) => [...row.cells].map((cell) => Number(cell.textContent)))"
    listed = page.locator("#stepper tbody tr:has(td)").evaluate_all(cells)
    assert sorted(row[:3] for row in listed) == sorted(np.c_[X, y].tolist())

    page.get_by_label("next round").click()
    assert shown(page)["round"] == str(stepper.ROUNDS)
    page.get_by_label("previous round").click()
    page.keyboard.press("Enter")
    assert shown(page)["round"] == str(stepper.ROUNDS - 2)


def test_the_stepper_s_controls_stay_in_reach_of_its_table(page):
    page.set_viewport_size(SMALL_PHONE)
    page.goto("example/")
    page.locator("#stepper summary").click()
    sums = page.locator("#stepper tfoot")
    sums.scroll_into_view_if_needed()
    box = page.get_by_label("next round").bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert shown(page)["round"] == "2"
    expect(sums).to_be_in_viewport()


@pytest.mark.parametrize(
    ("value", "digits", "text"),
    [
        (1 / 32, 4, "0.03125"),
        (-0.0625 - 1e-15, 3, "−0.0625"),
        (0.06251, 3, "0.063"),
        (0.5, 3, "0.500"),
        (math.inf, 3, "∞"),
    ],
)
def test_a_number_that_lies_half_way_is_not_rounded(value, digits, text):
    assert decimal(value, digits) == text


@pytest.mark.parametrize(("across", "up", "misses"), [(0, 120, 4), (-300, 0, 1), (0, 0, 10)])
def test_a_tap_or_a_drag_moves_a_slider_and_a_vertical_swipe_does_not(open_tab, across, up, misses):
    with open_tab(viewport=SMALL_PHONE, has_touch=True, is_mobile=True) as page:
        page.goto("./")
        box = page.locator("#r").bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        path = [{"x": x + across * part, "y": y - up * part} for part in np.linspace(0, 1, 7)]
        screen = page.context.new_cdp_session(page)
        touches = [
            ("touchStart", path[:1]),
            *(("touchMove", [to]) for to in path),
            ("touchEnd", []),
        ]
        for kind, points in touches:
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        page.wait_for_function(f"scrollY >= {up / 2}")
        expect(page.locator("#r")).to_have_value(str(misses / 20))
        assert_sliders_show(page, misses, 1)


def test_the_six_rows_show_m1_stop_samme_stall_and_m2_succeed(page):
    page.goto("above-half/")
    read = "(rows) => rows.map((row) => row.querySelectorAll('.wrong').length)"
    m1, samme, m2 = page.locator(".runs table").all()
    assert m1.locator("tr").last.inner_text().split() == ["2", "stops"]
    assert samme.locator("tr:has(td)").evaluate_all(read) == [2, 4, 2, 4, 2, 4]
    assert samme.locator("td:first-of-type").all_inner_texts() == ["0.333"] + ["0.250"] * 5
    assert m2.locator("tr:has(td)").evaluate_all(read) == [3, 1, 1, 0, 0, 0]


def test_every_dot_lies_inside_its_chart(pages):
    assert 'class="dot' in pages["past/"]
    for path, html in pages.items():
        centres = re.findall(r'class="dot \w+" cx="(.*?)%" cy="(.*?)%"', html.replace('\\"', '"'))
        assert [at for at in centres if not all(0 <= float(v) <= 100 for v in at)] == [], path


def test_the_derivation_s_references_to_its_own_equations_are_links(page):
    page.goto("why/")
    page.get_by_role("link", name="(5)", exact=True).last.click()
    expect(page.locator("#eq-5")).to_be_in_viewport()


def test_the_derivation_introduces_its_symbols_before_its_first_equation(pages):
    introduction, _ = pages["why/"].split('id="eq-1"')
    formulas = re.findall(r'"application/x-tex">(.*?)</annotation>', introduction)
    assert {"w_i", "y_i", r"\hat y_i", "r", r"\alpha", r"\eta", "c", "x"} <= set(formulas)


@pytest.mark.parametrize("path", ["./", "ja/"])
def test_the_cells_of_the_sliders_table_stay_apart_on_a_small_phone(page, path):
    page.set_viewport_size(SMALL_PHONE)
    page.goto(path)
    assert page.locator("#sliders table").evaluate(LEAST_GAP) > 8


def test_alpha_and_its_exponential_are_on_a_small_phone_s_first_screen(page):
    page.set_viewport_size(SMALL_PHONE)
    page.goto("./")
    page.evaluate("document.fonts.ready.then(() => {})")
    for element in (slot(page, "alpha"), slot(page, "factor"), page.locator("#r")):
        expect(element).to_be_in_viewport(ratio=1)


def test_without_javascript_the_figures_show_and_their_controls_cannot_move(open_tab):
    with open_tab(java_script_enabled=False) as page:
        page.goto("./")
        assert number(slot(page, "alpha").inner_text()) == rounded(math.log(4), 3)
        expect(page.locator(".katex-html").first).to_be_visible()
        for path in ("./", "example/"):
            page.goto(path)
            assert "JavaScript" in page.locator("figure.frames figcaption").inner_text()
            assert page.locator("figure.frames input:disabled").count() == 2
            assert page.locator("figure.frames :is(input, button):enabled").count() == 0
