"""`adaboost trace` on an exercise: given classifiers, names, weights, forms and figures."""

import io
import json
import os
import re
import subprocess
import sys

import pytest

from adaboost_reference import worked
from adaboost_reference.cli import main
from adaboost_reference.examples import EXAMPLES

MIT = """point,<2,<4,<6,>2,>4,>6,y
A,1,1,1,-1,-1,-1,1
B,-1,-1,1,1,1,-1,1
C,-1,1,1,1,-1,-1,-1
D,1,1,1,-1,-1,-1,1
E,-1,-1,1,1,1,-1,1
"""


def first_weights(output):
    lines = re.search(r"^row .*\n((?:.+\n)+?)sum", output, re.MULTILINE)[1].splitlines()
    return {line.split()[0]: line.split()[-3] for line in lines}


@pytest.mark.parametrize(
    ("mode", "last"), [([], "+ (½ ln 5)·(>4)"), (["--furthest"], "− (½ ln 5)·(<4)")]
)
def test_the_mit_exercise_takes_one_command_in_each_mode(file, trace, mode, last):
    out = trace(file(MIT), "--given", *mode, "--exact", "--half", "--until-correct")
    assert f"f(x) = (½ ln 4)·(<6) + (½ ln 3)·(<2) {last}\n" in out
    assert list(first_weights(out)) == list("ABCDE")


def test_in_order_takes_the_classifiers_from_left_to_right(file, trace):
    path = file("point,first,second,y\nP,1,1,1\nQ,-1,1,1\nR,-1,-1,-1\nS,1,-1,-1\nT,1,-1,1\n")
    # The first misses Q and S. Then T, which the second misses, is one of three that share ½.
    out = trace(path, "--given", "--exact", "--in-order")
    assert re.findall(r"^r = (\S+)", out, re.MULTILINE) == ["2/5", "1/6"]
    assert re.search(r"^r = (\S+)", trace(path, "--given", "--exact"), re.MULTILINE)[1] == "1/5"


@pytest.mark.parametrize(("name", "has_note"), [("身高", True), ("größe", False)])
def test_names_that_latex_prints_as_code_points_get_a_note(file, capsys, name, has_note):
    assert main(["trace", str(file(f"{name},y\n1,a\n2,b\n")), "--format", "latex"]) == 0
    note = "pdfLaTeX has no font for 身高, and prints code points such as [U+8EAB]"
    err = capsys.readouterr().err
    assert (note in err, "pdfLaTeX" in err) == (has_note, has_note)


@pytest.mark.parametrize(
    ("text", "options", "names"),
    [
        ("id,f,y\nP,no,no\nQ,no,yes\nR,no,no\n", ["--given"], "PQR"),
        ("id,f,y\n1,0,0\n2,0,1\n7,0,0\n", ["--given"], "127"),
        ("f,g,y\n0,0,0\n2,1,1\n1,1,2\n", ["--given"], "123"),
        ("x,y,id\n0,a,P\n9,,Z\n1,b,Q\n2,a,R\n", ["--names", "id"], "PQR"),
        ("id,x,y\nP,0,a\nQ,1,b\nR,2,a\nS,3,a\nT,4,a\n", [], "PQRST"),
    ],
)
def test_rows_keep_their_names(file, trace, text, options, names):
    assert list(first_weights(trace(file(text), "--rounds", 1, *options))) == list(names)


@pytest.mark.parametrize(
    "text",
    [
        "x,y,w\n0,a,0.1\n1,b,0.2\n2,a,0.3\n",
        "x;y;w\n0;a;0,1\n1;b;0,2\n2;a;0,3\n",
        "w,x,y\n1/6,0,a\n1/3,1,b\nnone,5,\n0.5,2,a\n",
    ],
)
def test_weights_are_exact_decimals_or_fractions(file, trace, capsys, text):
    out = trace(file(text), "--weights", "w", "--exact", "--rounds", 1)
    assert list(first_weights(out).values()) == ["1/6", "1/3", "1/2"]
    assert "Initial weights: w\n" in out
    assert main(["trace", str(file(text)), "--weights", "w", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["rounds"][0]["r"] == pytest.approx(1 / 6)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("f,x,y\n1,5,1\n1,6,0\n", ["--given"], "the answer '5', but no row has that label"),
        ("f,y\n1,1\n,0\n1,0\n", ["--given"], "column 'f' has no answer for some rows"),
        ("f,y\n1,0\n1,1\n2,2\n", ["--given", "--furthest"], "needs two classes, got 3"),
        ("x,w,y\n1,1,a\n2,0,b\n", ["--weights", "w"], "line 3: the weight '0' is not a positive"),
        ("x,w,y\n1,,a\n2,1,b\n", ["--weights", "w"], "line 2: the weight '' is not a positive"),
        ("x,w,y\n1,1,a\n2,1,b\n", ["--names", "y", "--target", "y"], "'y' is the label"),
    ],
)
def test_a_bad_exercise_is_refused(file, refusal, text, options, message):
    assert message in refusal(file(text), *options)


@pytest.mark.parametrize("form", ["markdown", "latex"])
def test_a_format_is_the_keys_own_and_in_utf8_whatever_the_terminal(monkeypatch, form):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(raw := io.BytesIO(), "ascii", newline=""))
    assert main(["trace", "--example", "li-hang", "--format", form]) == 0
    key = worked.solve(EXAMPLES["li-hang"].X, EXAMPLES["li-hang"].y, rounds=3)
    assert raw.getvalue().decode() == getattr(key, form)()


def test_roots_are_spelled_out_where_the_encoding_lacks_them(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(raw := io.BytesIO(), "ascii"))
    assert main(["trace", "--example", "three-rows", "--exact", "--half"]) == 0
    assert "alpha = 1/2 ln 2 ~ 0.3466,  Z = 2sqrt(2)/3 ~ 0.9428" in raw.getvalue().decode()


@pytest.mark.parametrize(
    ("text", "options", "has_boundary"),
    [
        ("x,y\n0,a\n1,b\n2,a\n", [], True),
        ("x,y\nu,a\nv,b\nu,b\n", [], False),
        ("f,y\n1,0\n1,1\n1,1\n", ["--given"], False),
    ],
)
def test_plot_saves_the_figures_that_apply(file, trace, tmp_path, text, options, has_boundary):
    path = tmp_path / "figure.SVG"
    assert trace(file(text), *options, "--plot", path) == trace(file(text), *options)
    titles = ["The vote after", "Error by round", "Distribution of margins"]
    assert [title in path.read_text("utf-8") for title in titles] == [has_boundary, True, True]


def test_a_pdf_has_one_page_for_each_figure(file, trace, tmp_path):
    path = tmp_path / "figures.pdf"
    trace(file("x,y\n0,a\n1,b\n2,a\n"), "--rounds", "3", "--plot", path)
    assert len(re.findall(rb"/Type /Page\b", path.read_bytes())) == 3


def test_japanese_names_are_drawn_with_an_installed_font(file, trace, tmp_path):
    from matplotlib import font_manager

    if "Noto Sans CJK JP" not in font_manager.get_font_names() and not os.environ.get("CI"):
        pytest.skip("needs Debian's fonts-noto-cjk")
    path = tmp_path / "figure.svg"
    trace(file("時間,合否\n0,不合格\n1,合格\n"), "--plot", path)
    assert "NotoSansCJK" in path.read_text("utf-8")


def test_a_name_that_no_font_can_draw_is_refused(file, refusal, tmp_path):
    path = tmp_path / "figure.png"
    assert "cannot draw a name" in refusal(file("𓀀,y\n0,a\n1,b\n"), "--plot", path)
    assert not path.exists()


def test_a_run_with_no_round_leaves_an_old_picture_as_it_was(file, refusal, tmp_path):
    path = tmp_path / "figure.png"
    path.write_text("old")
    assert "no round to plot" in refusal(file("x,y\n1,a\n1,b\n"), "--plot", path)
    assert path.read_text() == "old"


def test_without_matplotlib_plot_names_the_extra():
    program = """
import sys
sys.modules["matplotlib"] = None
from adaboost_reference.cli import main
sys.exit(main(["trace", "--plot", "figure.png"]))
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert "python -m pip install matplotlib" in done.stderr
