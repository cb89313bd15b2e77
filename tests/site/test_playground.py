"""The playground, used as a reader would, gives the command's numbers.

Python takes seconds to start, so the tests share one tab.
"""

import io
import json
import re
from html import unescape
from pathlib import Path

import numpy as np
import pytest
from matplotlib.image import imread
from playwright.sync_api import expect

from adaboost_reference.cli import main

SONAR = Path(__file__).parents[1] / "data" / "sonar.csv"
PHONE = {"width": 360, "height": 740}

# Change a field, and tell what can be seen before the browser paints or Python answers.
SEEN_AFTER_CHANGE = """async (field, value) => {
  field.value = value;
  field.dispatchEvent(new Event(field.name === "example" ? "change" : "input"));
  await Promise.resolve();
  const results = field.form.querySelectorAll("[data-slot]:not(:empty), .area, pre:not(:empty)");
  return [...results].filter((result) => result.checkVisibility({ visibilityProperty: true }))
    .map((result) => result.dataset.slot ?? result.tagName);
}"""


class Form:
    """One of the page's two forms."""

    def __init__(self, page, name):
        self.page = page
        self.element = page.locator(f"#{name}-form")

    def __getitem__(self, name):
        return self.element.locator(f"[name={name}]")

    def slot(self, name):
        return self.element.locator(f"[data-slot={name}]")

    def drop(self, *paths):
        self["text"].evaluate("(box) => box.scrollIntoView({ block: 'center' })")
        box = self["text"].bounding_box()
        data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
        mouse = self.page.context.new_cdp_session(self.page)
        for step in ("dragEnter", "dragOver", "drop"):
            event = {"type": step, "x": box["x"] + 9, "y": box["y"] - 9, "data": data}
            mouse.send("Input.dispatchDragEvent", event)

    def paste(self, text):
        self.page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
        self["text"].press("ControlOrMeta+a")
        self["text"].press("ControlOrMeta+v")

    def pick(self, example):
        self["example"].select_option(label=example)
        self.wait()

    def wait(self):
        """Until Python has answered every request."""
        expect(self.page.locator("#python")).to_have_attribute("aria-busy", "false")

    def copy(self, button):
        self.element.get_by_role("button", name=button).click()
        self.wait()
        expect(self.element.locator(".copied")).to_have_text("Copied.")
        return self.page.evaluate("navigator.clipboard.readText()")


@pytest.fixture(scope="module")
def tab(open_tab):
    with open_tab(viewport=PHONE, has_touch=True) as page:
        page.goto("playground/")
        yield page


@pytest.fixture
def started(tab):
    if Form(tab, "boost")["text"].is_disabled():
        tab.get_by_role("button", name="Start Python").press("Enter")
    return tab


@pytest.fixture
def boost(started):
    form = Form(started, "boost")
    form.pick("Schapire and Freund’s ten points")
    return form


@pytest.fixture
def check(started):
    return Form(started, "check")


@pytest.fixture
def command(capsys):
    def run(*arguments):
        main(list(map(str, arguments)))
        return capsys.readouterr()

    return run


@pytest.fixture
def runs(command, tmp_path, monkeypatch):
    """A folder of runs, each named for its exit status."""
    right = json.loads(command("trace", "--example=li-hang", "--json").out)
    wrong = json.loads(json.dumps(right))
    wrong["rounds"][0]["alpha"] = 1.25
    partial = {key: value for key, value in right.items() if key != "predictions"}
    texts = [json.dumps(right), json.dumps(wrong), "{<u>", json.dumps(partial | {"vector_id": 1})]
    monkeypatch.chdir(tmp_path)
    Path("runs").mkdir()
    for status, text in enumerate(texts):
        Path(f"{status}.json").write_text(text)
    for status in (0, 3):
        Path(f"runs/{status}.json").write_text(texts[status])
    return tmp_path


def test_a_drop_on_the_checker_starts_python_for_the_table_too(tab, runs):
    tab.reload()
    Form(tab, "check").drop(runs / "0.json")
    boost = Form(tab, "boost")
    boost.pick("Three rows")
    assert boost.slot("r").inner_text() == f"{1 / 6:.4f}"


def test_the_download_has_the_size_that_the_button_states(boost, tab, site):
    files = [path for path in (site / "playground").rglob("*.*") if path.suffix != ".html"]
    megabytes = sum(path.stat().st_size for path in files) / 1e6
    assert tab.locator("#start").text_content() == f"Start Python ({megabytes:.0f} MB)"
    assert tab.locator("progress").evaluate("(bar) => bar.position") == 1


def test_each_round_of_a_file_has_the_command_s_numbers(boost, command):
    boost["rounds"].fill("30")
    boost["file"].set_input_files(SONAR)
    expect(boost.slot("round")).to_have_text("30")
    expect(boost.slot("reading")).to_contain_text("Rows: 208")

    printed = command("trace", SONAR, "--rounds", 30).out.splitlines()
    lines = [line.split(maxsplit=6) for line in printed if line[:5].strip().isdigit()]
    for j, r, alpha, _, error, bound, rule in lines[:-6:-1]:
        expect(boost.slot("round")).to_have_text(j)
        shown = [boost.slot(name).inner_text() for name in ("r", "alpha", "error", "bound", "rule")]
        assert shown == [r, alpha, error, bound, rule]
        boost["round"].press("ArrowLeft")
    assert len(lines) == 30
    key = command("trace", SONAR, "--rounds", 30, "--format", "markdown").out
    assert boost.copy("Markdown") == key


def test_the_copied_key_is_the_command_s(boost, command, tmp_path):
    table = tmp_path / "table.csv"
    table.write_text("size;w;ripe\n1,5;1;no\n2,5;2;yes\n3,5;1;no\n4;3;no\n")
    boost["text"].fill(table.read_text())
    boost["options"].fill("--weights w --rounds 3")
    boost["exact"].check()
    expect(boost.slot("working")).to_contain_text("ripe")
    key = command("trace", table, "--weights=w", "--rounds=3", "--exact", "--format=latex").out
    assert boost.copy("LaTeX") == key

    boost["round"].press("Home")
    expect(boost.slot("round")).to_have_text("1")
    assert boost.slot("error").inner_text() == boost.slot("r").inner_text() == "0.1429"  # 1/7


def test_an_overflow_stops_the_run_as_it_stops_the_command(boost, command, tmp_path):
    boost.pick("Li Hang’s example 8.1")
    boost["eta"].fill("50")
    expect(boost.slot("notice")).to_contain_text("The run stopped")
    table = tmp_path / "table.csv"
    table.write_text(boost["text"].input_value())
    key = command("trace", table, "--rounds=3", "--eta=50", "--format=markdown").out
    assert boost.copy("Markdown") == key


def test_points_are_placed_by_touch_mouse_and_keyboard(boost, tab):
    boost.pick("An empty plane")
    surface = boost.element.get_by_role("application")

    def place(x1, x2):
        """The position of these coordinates within the surface."""
        boost.wait()
        plane = surface.locator("svg").first.bounding_box()
        outer = surface.bounding_box()
        return {
            "x": plane["x"] - outer["x"] + plane["width"] * (x1 + 0.5) / 11,
            "y": plane["y"] - outer["y"] + plane["height"] * (10.5 - x2) / 11,
        }

    def distance_from_top():
        return surface.evaluate("(surface) => surface.getBoundingClientRect().top + scrollY")

    before = distance_from_top()
    surface.tap(position=place(1, 2))
    surface.click(position=place(9, 9))
    boost.element.get_by_label("class -1").check()
    for key in ("ArrowRight", "ArrowDown", "ArrowDown", "Enter"):
        surface.press(key)
    boost.wait()
    assert boost["text"].input_value().split() == ["x1,x2,class", "1,2,1", "9,9,1", "5.5,4,-1"]
    expect(boost.slot("error")).to_have_text("0.0000")
    assert boost.slot("vote").locator(".point").count() == 3
    assert distance_from_top() == pytest.approx(before, abs=1)
    assert tab.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    boost.element.get_by_label("remove").check()
    surface.tap(position=place(9.3, 9))
    assert boost["text"].input_value().split() == ["x1,x2,class", "1,2,1", "5.5,4,-1"]


def test_a_flip_changes_r_and_the_sign_of_alpha_but_not_the_vote_and_a_link_restores_it(boost, tab):
    boost.element.get_by_label("previous round").click()
    expect(boost.slot("r")).to_have_text(f"{3 / 14:.4f}")
    vote = boost.slot("vote").inner_html()
    assert "flip" not in boost.copy("Markdown")
    boost["flip"].press("Space")
    expect(boost.slot("r")).to_have_text(f"{11 / 14:.4f}")
    assert boost.slot("alpha").inner_text() == f"{np.log(3 / 11):.4f}"
    assert boost.slot("vote").inner_html() == vote

    assert "flip" in boost.copy("Markdown")

    table = boost["text"].input_value()
    link = boost.copy("link")
    boost.pick("Three classes")
    expect(boost["flip"]).to_be_disabled()
    tab.goto(link)
    expect(boost.slot("r")).to_have_text(f"{11 / 14:.4f}")
    assert (boost["text"].input_value(), boost["flip"].is_checked()) == (table, True)

    boost["variant"].select_option("m1")
    expect(boost.slot("notice")).to_contain_text("stopped after round 1")
    boost["unflip"].click()
    expect(boost.slot("r")).to_have_text(f"{3 / 14:.4f}")


def test_a_reload_keeps_the_points_that_were_placed(boost, tab):
    boost.pick("An empty plane")
    boost.element.get_by_label("class 0").check()
    boost.element.get_by_role("application").click()
    boost.wait()
    drawn = boost["text"].input_value()
    # A tab that the page opens gets a copy of its storage, and leaves this one's Python running.
    with tab.expect_popup() as opened:
        tab.evaluate("open(location.href)")
    with opened.value as copy:
        copy.reload()
        expect(Form(copy, "boost")["text"]).to_have_value(drawn)
        expect(Form(copy, "boost").slot("r")).to_be_empty()
    assert len(drawn.split()) == 2


def test_a_link_fills_the_form_before_python_starts(page):
    page.goto("playground/#table=x,y%0A1,a%0A2,b&rounds=7&flipped=oops")
    form = Form(page, "boost")
    expect(form["text"]).to_have_value("x,y\n1,a\n2,b")
    expect(form["rounds"]).to_have_value("7")
    expect(form.slot("vote")).to_be_empty()
    expect(form.slot("notice")).to_contain_text("Start Python")


@pytest.mark.parametrize(
    "content", ["größe,y\n1,a\n2,b\n".encode("cp1252"), b"x,y\n1,a\n2,b,<b>c\n3,a\n4,a\n"]
)
def test_a_bad_table_gets_the_command_s_message(boost, command, tmp_path, content):
    table = tmp_path / "table.csv"
    table.write_bytes(content)
    message = command("trace", table).err.removeprefix(f"adaboost: {table}: ").rstrip()
    boost.drop(table)
    expect(boost.element.get_by_role("alert")).to_have_text(message)
    assert message
    expect(boost.slot("vote")).to_be_empty()


def test_several_tables_are_refused(boost):
    boost.drop(SONAR, SONAR)
    expect(boost.element.get_by_role("alert")).to_contain_text("must be one file")


def test_a_reader_s_text_stays_text(boost):
    boost["text"].fill("<u>x,y\n1,<u>a\n2,b\n3,<u>a\n")
    expect(boost.slot("rule")).to_contain_text("<u>x")
    assert boost.element.locator("u").count() == 0


@pytest.mark.parametrize("rows", ["1e308,a\n-1e308,b\n0,a", "5e-324,a\n0,b", "7,a\n7,a\n7,b"])
def test_any_numbers_can_be_drawn(boost, rows):
    boost["text"].fill(f"extreme,y\n{rows}")
    boost.wait()
    expect(boost.slot("vote")).to_contain_text("extreme")
    assert "nan" not in boost.slot("vote").inner_html()


@pytest.mark.parametrize(
    ("name", "value", "seen"),
    [
        ("text", "x,y\n1,a\n2,b", []),
        ("example", "x,y\n0,0\n1,1\n2,0\n", []),
        ("options", "--rounds 2", ["stump", "vote"]),  # the points, to draw on, but no region
    ],
)
def test_a_result_goes_at_the_moment_that_its_input_changes(boost, name, value, seen):
    expect(boost.slot("r")).to_be_visible()
    assert boost[name].evaluate(SEEN_AFTER_CHANGE, value) == seen
    expect(boost.slot("r")).to_be_visible()


def test_a_field_and_its_option_are_one_setting(boost):
    boost["options"].fill("--rounds 7 --half")
    expect(boost.slot("round")).to_have_text("7")
    assert (boost["rounds"].input_value(), boost["half"].is_checked()) == ("7", True)

    boost["half"].uncheck()
    boost["rounds"].fill("")
    expect(boost.element.get_by_role("alert")).to_contain_text("give a whole number")
    boost["rounds"].press_sequentially("12")
    expect(boost.slot("round")).to_have_text("12")
    assert boost["options"].input_value() == "--rounds 12"


def test_a_long_pasted_table_runs_as_a_file_does(boost):
    boost.paste("x,y\n" + "".join(f"{row % 7},{row % 3}\n" for row in range(50_000)))
    expect(boost.slot("reading")).to_contain_text("Rows: 50,000")
    assert boost["text"].input_value() == ""  # laying it out is what would freeze the page


def test_the_teachers_first_exercise_gets_its_key(boost, pages, command, tmp_path):
    shell = unescape(re.sub("<[^>]*>", "", pages["teach/"]))
    exercise = re.search(r"cat > \S+ <<'END'\n(.*?)END\nadaboost trace \S+ (.*?)\n", shell, re.S)
    table = tmp_path / "table.csv"
    table.write_text(exercise[1])
    boost.paste(exercise[0])
    expect(boost.slot("working")).to_contain_text("The vote")
    assert boost["given"].is_checked()
    for options in exercise[2], "--given --in-order --rounds 2", "--given --furthest --rounds 2":
        boost["options"].fill(options)
        key = command("trace", table, *options.split(), "--format=markdown").out
        assert boost.copy("Markdown") == key


def test_the_teachers_page_opens_its_exercise_here(page):
    page.goto("teach/")
    page.get_by_role("link", name="Open it in the playground").click()
    expect(Form(page, "boost")["text"]).to_have_value(re.compile("^point,<2,"))
    expect(Form(page, "boost")["given"]).to_be_checked()


def test_samme_stalls_on_the_six_rows(boost):
    boost.pick("Six rows, on which SAMME stalls")
    assert [boost.slot(name).inner_text() for name in ("round", "r")] == ["20", "0.2500"]
    assert float(boost.slot("error").inner_text()) > 0


def test_a_table_wider_than_the_screen_has_a_shadow_until_it_is_scrolled_to_its_end(boost):
    boost["half"].check()
    boost.wait()
    table = boost.slot("working").get_by_role("table")

    def brightness_of_right_edge():
        return np.median(imread(io.BytesIO(table.screenshot()))[:, -2, :3])

    assert brightness_of_right_edge() < 0.85
    table.evaluate("(table) => { table.scrollLeft = table.scrollWidth; }")
    assert brightness_of_right_edge() == 1


@pytest.mark.parametrize(
    ("names", "status"),
    [*((f"{n}.json", n) for n in range(4)), ("0.json 1.json", 1), ("runs", 3), ("1.json runs", 1)],
)
def test_each_dropped_run_gets_the_command_s_verdict(check, command, runs, names, status):
    report = check.element.get_by_role("status")
    check.drop(*(runs / name for name in names.split()))
    printed = command("check", *names.split())
    expect(report).to_have_text(printed.out + printed.err)
    expect(report).to_have_attribute("data-status", str(status))


def test_two_runs_of_one_name_are_both_checked(check, runs):
    check.drop((runs / "1.json").rename(runs / "0.json"), runs / "runs" / "0.json")
    expect(check.element.get_by_role("status")).to_contain_text("1 conforming, 1 not conforming")
    expect(check.element.get_by_role("status")).to_have_attribute("data-status", "1")


def test_the_checker_takes_examples_and_options(check):
    report = check.element.get_by_role("status")
    for example, status in ("A run with a mistake", "1"), ("A correct run", "0"):
        check.pick(example)
        expect(report).to_have_attribute("data-status", status)
    assert check["options"].evaluate(SEEN_AFTER_CHANGE, "--decimals many") == []
    expect(report).to_contain_text("--decimals")
    check.pick("")


def test_if_the_browser_refuses_to_copy_the_text_is_shown(boost, tab):
    tab.evaluate("() => { navigator.clipboard.writeText = () => Promise.reject(new Error()); }")
    boost.element.get_by_role("button", name="LaTeX").click()
    expect(boost["uncopied"]).to_be_visible()
    tab.evaluate("delete navigator.clipboard.writeText")
    assert boost["uncopied"].input_value() == boost.copy("LaTeX")


def test_a_failed_download_is_reported_and_can_be_tried_again(browser, address):
    with browser.new_context() as context:
        context.route("**/python_stdlib.zip", lambda route: route.fulfill(status=404))
        page = context.new_page()
        page.goto(f"{address}playground/")
        page.get_by_role("button", name="Start Python").click()
        expect(page.locator("#python")).to_contain_text("python_stdlib.zip: 404")
        expect(page.get_by_role("button", name="Run again")).to_be_visible()


def test_a_long_run_gives_way_to_another_table(boost, tab):
    boost["rounds"].fill("100000000")
    boost["file"].set_input_files(SONAR)
    expect(tab.locator("#python")).to_contain_text("Working…")
    boost.pick("Three rows")
    assert boost.slot("r").inner_text() == f"{1 / 6:.4f}"


def test_a_stopped_run_can_be_run_again_after_the_checker_was_used(boost, check, tab):
    boost["rounds"].fill("100000000")
    boost["file"].set_input_files(SONAR)
    tab.get_by_role("button", name="Stop").click()
    expect(boost.element.get_by_role("alert")).to_have_text("Stopped.")
    expect(boost.slot("vote")).to_be_empty()

    check.pick("A correct run")
    expect(check.element.get_by_role("status")).to_contain_text("Conforms")
    tab.get_by_role("button", name="Run again").click()
    expect(tab.locator("#python")).to_contain_text("Working…")
    tab.get_by_role("button", name="Stop").click()
