"""What `adaboost trace` prints, and how it ends."""

import io
import json
import os
import re
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

from adaboost_reference import __version__
from adaboost_reference.cli import main
from adaboost_reference.cli.table import source

DATA = Path(__file__).parents[1] / "data"
COMMAND = [sys.executable, "-c", "from adaboost_reference.cli import main; exit(main())", "trace"]


def table(output, heading):
    """The rows, as cells, of the table whose heading matches."""
    body = re.search(rf"^ *{heading}.*\n((?:.+\n)+)", output, re.MULTILINE)[1]
    return [re.split(r"  +", line.strip()) for line in body.splitlines()]


def rounds(output):
    return table(output, r"round +r +α.*stump")


def test_the_key_gives_harringtons_numbers_within_80_columns(trace):
    out = trace("--example", "harrington")
    # r = 1/5, 1/8, 1/7; the book prints 0.693, 0.973, 0.896; each bound is Π 2·√(r(1 − r)).
    assert rounds(out) == [
        ["1", "0.2000", "1.3863", "0.6931", "0.2000", "0.8000", "-1 if x1 ≤ 1.65, else 1"],
        ["2", "0.1250", "1.9459", "0.9730", "0.2000", "0.5292", "-1 if x2 ≤ 1.05, else 1"],
        ["3", "0.1429", "1.7918", "0.8959", "0.0000", "0.3703", "always 1"],
    ]
    missed = ["1", "1", "2.1", "1", "-1", "yes", "0.2000", "0.8000", "0.5000"]
    assert table(out, "row ")[0] == missed
    assert max(map(len, out.splitlines())) <= 80


def test_the_first_screen_is_one_screen_and_ends_with_a_command_that_gives_the_key(trace):
    lines = trace().splitlines()
    assert len(lines) <= 45
    assert max(map(len, lines)) <= 80
    assert [line[:3] for line in lines if line.startswith("(")] == ["(1)", "(2)", "(3)"]
    command = re.search(r"answer key: +adaboost trace (.*)", trace())[1]
    assert len(rounds(trace(*command.split()))) == 3


def test_the_flipped_stump_has_a_negative_alpha_and_the_same_weights_and_vote(trace):
    best, flipped = trace().split("What if r > ½?")
    assert "r = 0.2,  α = ln(0.8/0.2) = 1.3863,  exp(α) = 4\n" in best
    assert "r = 0.8,  α = ln(0.2/0.8) = -1.3863,  exp(α) = 0.25\n" in flipped
    for text, updated in [(best, [0.8] + [0.2] * 4), (flipped, [0.2] + [0.05] * 4)]:
        after, normalised, vote = zip(*(row[-3:] for row in table(text, "x1 ")), strict=True)
        assert list(map(float, after)) == updated
        assert list(map(float, normalised)) == [1 / 2] + [1 / 8] * 4
        assert vote == ("-1.3863", "1.3863", "-1.3863", "-1.3863", "1.3863")


@pytest.mark.parametrize(
    ("name", "errors"),
    [
        ("three-rows", ["1/3", "1/4", "1/6"]),
        ("li-hang", ["3/10", "3/14", "2/11"]),
        ("ten-points", ["3/10", "3/14", "3/22"]),
        ("harrington", ["1/5", "1/8", "1/7"]),
    ],
)
def test_exact_gives_the_published_fractions(trace, name, errors):
    out = trace("--example", name, "--exact")
    odds = [str(1 / Fraction(r) - 1) for r in errors]
    assert re.findall(r"^r = (\S+) .*α = ln.([\d/]+)", out, re.MULTILINE) == [
        *zip(errors, odds, strict=True)
    ]
    for r, section in zip(errors, out.split("Round ")[1:], strict=True):
        missed = [Fraction(row[-3]) for row in table(section, "row ") if "yes" in row]
        assert sum(missed) == Fraction(r)


def test_exact_on_a_file_runs_the_rounds_that_fit_and_refuses_more(trace, refusal):
    out = trace(DATA / "sonar.csv", "--exact")
    exact = list(map(Fraction, re.findall(r"^r = (\S+)", out, re.MULTILINE)))
    assert [f"{float(r):.4f}" for r in exact] == [row[1] for row in rounds(out)]
    assert "limit of 50 digits" in out
    assert "limit" not in trace(DATA / "sonar.csv", "--exact", "--rounds", len(exact))
    for too_many in (len(exact) + 1, 10**9):
        message = refusal(DATA / "sonar.csv", "--exact", "--rounds", too_many)
        assert f"use --rounds {len(exact)}," in message


def test_exact_refuses_a_file_past_its_limit_on_rows(file, refusal):
    assert "at most 10,000 rows" in refusal(file("x,y\n" + "1,a\n" * 10_001), "--exact")


@pytest.mark.parametrize(
    ("name", "rows", "missing"),
    [
        ("sonar", 208, 0),
        ("ionosphere", 351, 0),
        ("house-votes-84", 435, 392),
        ("breast-cancer-w", 699, 16),
        ("glass", 214, 0),
    ],
)
def test_each_sample_file_runs_and_one_stump_errs_by_its_r(trace, name, rows, missing):
    out = trace(DATA / f"{name}.csv", "--rounds", 2)
    assert f"Rows: {rows}\n" in out
    assert re.findall(r"Missing values: (\d+)", out) == ([str(missing)] if missing else [])
    first, _ = rounds(out)
    assert first[1] == first[3 if name == "glass" else 4]


@pytest.mark.parametrize(
    ("low", "high"),
    [
        (1700000000, 1700000060),
        (1700000000000001, 1700000000000002),
        (0, 1e-7),
        (1.0, 1.0000000000000002),
        (0.9999999999999999, 1.0),
        (1e308, 1.7e308),
    ],
)
def test_a_printed_threshold_parts_the_values(file, trace, low, high):
    (round,) = rounds(trace(file(f"x,y\n{low},a\n{high},b\n")))
    assert low <= float(re.fullmatch(r"a if x ≤ (.*), else b", round[-1])[1]) < high


@pytest.mark.parametrize(
    ("rows", "stump"),
    [
        ("0.1,a\n0.2,b\n", "a if x ≤ 0.15, else b"),
        ("1,a\n2,b\n,c\n", "a if x ≤ 1.5, else b; c if missing"),
        ("1,a\n2,a\n,b\n", "b if x is missing, else a"),
        ("1,a\n,b\n,b\n", "b if x is missing, else a"),
        ("u,a\nv,b\nw,a\nv,b\n", "b if x = v, else a"),
        ("1,a\n2,a\n", "always a"),
    ],
)
def test_a_stump_is_told_in_words(file, trace, rows, stump):
    assert rounds(trace(file("x,y\n" + rows)))[0][-1] == stump


def test_many_classes_show_their_alpha_and_their_bound(file, trace):
    path = file("x,y\n1,a\n1,a\n2,b\n2,c\n")
    samme, m1 = (trace(path, "--rounds", 1, "--variant", variant) for variant in ("samme", "m1"))
    # α is ln 3 + ln 2, and the bound is 3·√(r(1 − r)/2).
    assert rounds(samme)[0][:-1] == ["1", "0.2500", "1.7918", "0.2500", "0.9186"]
    assert "ln((1 − r)/r) + ln 2" in samme
    assert rounds(m1)[0][:-1] == ["1", "0.2500", "1.0986", "0.2500", "0.8660"]
    assert "α/2:" not in samme + m1
    assert "0.5·(ln((1 − r)/r) + ln 2)" in trace(path, "--rounds", 1, "--eta", 0.5)


def test_six_rows_shows_that_samme_stalls(trace):
    out = trace("--example", "six-rows")
    assert "SAMME has stalled" in out
    assert [row[1] for row in rounds(out)] == ["0.3333"] + ["0.2500"] * 19
    assert all(float(row[3]) > 0 for row in rounds(out))  # the training error


@pytest.mark.parametrize("form", ["text", "markdown", "latex"])
def test_every_form_of_a_key_says_that_samme_has_stalled(trace, form):
    assert "SAMME has stalled" in trace("--example", "six-rows", "--format", form)


def test_with_json_a_stall_is_told_on_standard_error(capsys, tmp_path):
    for options in ["--json"], ["--output", str(tmp_path / "run.json")]:
        assert main(["trace", "--example", "six-rows", *options]) == 0
        out, err = capsys.readouterr()
        assert err.startswith("Note: SAMME has stalled")
        assert len(json.loads(out or (tmp_path / "run.json").read_text())["rounds"]) == 20


def test_with_json_a_stop_for_precision_does_not_hide_the_stall(capsys):
    assert main(["trace", "--example=six-rows", "--json", "--eta=2", "--rounds=300"]) == 0
    stop, stall = capsys.readouterr().err.splitlines()
    assert ("(precision)" in stop, "SAMME has stalled" in stall) == (True, True)


def test_a_tiny_weight_is_not_printed_as_zero(trace):
    assert table(trace("--eta", 50), "row ")[1][-1] == f"{4.0**-50:.3e}"


@pytest.mark.parametrize(
    ("rows", "variant", "reason"),
    [
        ("1,a\n1,b\n", "samme", "0 rounds: the next predictor's error is at chance level"),
        ("1,a\n1,b\n1,c\n", "samme", "Chance level is r = 2/3."),
        ("1,a\n1,b\n1,c\n", "m1", "would be negative. Chance level is r = 1/2."),
        ("1,a\n2,b\n", "samme", "1 round: the last predictor"),
    ],
)
@pytest.mark.parametrize("exact", [[], ["--exact"]])
def test_a_stop_is_told_once_in_words(file, trace, rows, variant, reason, exact):
    out = " ".join(trace(file("x,y\n" + rows), "--variant", variant, *exact).split())
    assert (out.count("Stopped"), out.count(reason)) == (1, 1)


def test_the_key_of_many_rounds_fits_80_columns(trace):
    out = trace("--example", "li-hang", "--rounds", 20)
    assert re.findall(r"Round (\d+)", out) == [str(j + 1) for j in range(20)]
    assert max(map(len, out.splitlines())) <= 80


def test_json_is_all_of_standard_output_and_passes_the_check(file, capsys, tmp_path):
    assert main(["trace", str(file("x,y\n0,süß\n1,[b]\n2,süß\n")), "--json", "--rounds=3"]) == 0
    out, err = capsys.readouterr()
    run = json.loads(out)
    assert run["y"] == ["süß", "[b]", "süß"]
    assert [round["r"] for round in run["rounds"]] == pytest.approx([1 / 3, 1 / 4, 1 / 6])
    assert err.startswith("Rows: 3\n")
    (tmp_path / "run.json").write_text(out, "utf-8")
    assert main(["check", str(tmp_path / "run.json")]) == 0


def test_markup_and_control_characters_print_as_text(file, trace, refusal):
    path = file("[/b]:cat:,y\n1,\x1b[2J\n2,\u202eb\n")
    out = trace(path)
    assert rounds(out)[0][-1] == r"\x1b[2J if [/b]:cat: ≤ 1.5, else \u202eb"
    assert not {"\x1b", "\u202e"} & set(out + refusal(path.with_name("\x1b\n")))


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp932"])
def test_output_survives_an_encoding_that_lacks_its_symbols(file, monkeypatch, encoding):
    def printed(*args):
        monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(raw := io.BytesIO(), encoding))
        assert main(["trace", *args]) == 0
        return raw.getvalue().decode(encoding)

    assert "-1 if x1 <= 1.65, else 1" in (first_screen := printed())
    assert "\\" not in first_screen
    assert first_screen.count("\n") <= 45
    path = str(file("x,y\n1,süß\n2,🐧\n"))
    assert r"else \U0001f427" in printed(path)
    assert json.loads(printed(path, "--json"))["y"] == ["süß", "🐧"]


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["--eta", "0"], "eta must be positive"),
        (["--eta", "nan"], "eta must be positive"),
        (["--rounds", "0"], "at least 1"),
        (["--rounds", "0", "--exact"], "at least 1"),
        (["--exact", "--eta", "0.5"], "--exact needs η = 1"),
        (["--given"], "--given needs a FILE"),
        (["--furthest"], "--furthest needs --given"),
        (["--in-order"], "--in-order needs --given"),
        (["--output", "key.pdf"], "--plot saves the figures"),
        (["--output", "absent/key.txt"], "absent/key.txt: No such file"),
        (["--output", "run.json", "--exact"], "--json cannot be used with --exact"),
        (["--json", "--exact"], "--json cannot be used with --exact"),
        (["--json", "--until-correct"], "--json cannot be used with --until-correct"),
        (["--plot", "figure"], "ends in one of .png"),
        (["--plot", "absent/figure.png"], "absent/figure.png: No such file"),
        (["--target", "y"], "--target needs a FILE"),
        (["absent.csv"], "absent.csv: No such file"),
        ([DATA / "glass.csv", "--encoding", "nonsense"], "unknown encoding"),
        ([DATA / "glass.csv", "--header", "999"], "no rows of data"),
        ([DATA / "glass.csv", "--target", "RI", "--ignore", "RI"], "is the label"),
    ],
)
def test_bad_input_gives_one_message_and_status_2(refusal, args, message):
    assert message in refusal(*args)


def test_ctrl_c_ends_it_quietly(monkeypatch, capsys):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(source, "read_bytes", interrupt)
    assert (main(["trace", "table.csv"]), *capsys.readouterr()) == (130, "", "")


@pytest.mark.parametrize(
    ("stream", "message"),
    [("stdout", "standard output is closed"), ("stdin", "standard input: it is closed")],
)
def test_a_closed_stream_is_named(refusal, monkeypatch, stream, message):
    with monkeypatch.context() as patch:
        patch.setattr(sys, stream, None)  # as Python leaves a stream that the shell closed
        assert refusal("-") == f"adaboost: {message}\n"


def test_with_standard_error_closed_the_output_is_still_json(file, capsys, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", None)
        assert main(["trace", str(file("x,y\n1,a\n2,b\n")), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["y"] == ["a", "b"]


def test_version_prints_the_version_of_the_package(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"adaboost-reference {__version__}\n"


def test_a_terminal_sees_the_rounds_counted_on_one_line_that_is_then_cleared(monkeypatch, capsys):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert main(["trace", "--rounds=3"]) == 0
    out, err = capsys.readouterr()
    *counts, blank, end = err.split("\r")
    assert [line.rstrip() for line in counts] == [f"Boosting: round {j} of 3" for j in (1, 2, 3)]
    assert (blank, end) == (" " * len(counts[-1]), "")
    assert "Boosting" not in out


def test_the_first_screen_loads_no_library_that_it_does_not_use():
    environment = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    done = subprocess.run(COMMAND, capture_output=True, env=environment, check=True)
    loaded = set(re.findall(r"\| +(\w+)", done.stderr.decode()))
    assert "numpy" in loaded
    assert not loaded & {"pandas", "msgspec", "sklearn", "matplotlib"}


def test_a_long_default_run_shows_the_working_of_ten_rounds_and_how_to_see_more(trace, file):
    path = file("x,y\n0,a\n1,b\n2,a\n")
    short = trace(path)
    assert ("Round 10\n" in short, "Round 11\n" in short) == (True, False)
    assert "--rounds 50 shows them all" in short
    assert "Round 50\n" in trace(path, "--rounds", 50)
