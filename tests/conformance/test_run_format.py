"""Reading and writing runs, and `adaboost check` as a user meets it."""

import io
import json
import math
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import jsonschema
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from adaboost_reference import StoppedEarlyWarning
from adaboost_reference.cli import main
from adaboost_reference.conformance import check, record, run_format, schema

FROZEN = Path(__file__).with_name("format-1.json")  # never edit: every release must read it
ROUND = {"y_hat": [0, 0, 0], "alpha": math.log(2), "next_weights": [0.25, 0.5, 0.25]}
RUN = {"format": 1, "y": [0, 1, 0], "rounds": [ROUND]}
DEEP = "[" * 100_000 + "]" * 100_000


@pytest.fixture
def command(tmp_path, capsys):
    def check_file(content, *options):
        content = json.dumps(content) if isinstance(content, dict) else content
        path = tmp_path / "run.json"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return main(["check", str(path), *options]), *capsys.readouterr()

    return check_file


def test_a_stored_run_of_format_one_with_every_key_still_conforms():
    assert check(FROZEN.read_bytes()).conforms
    jsonschema.validate(json.loads(FROZEN.read_bytes()), json.loads(schema()))


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (RUN | {"format": 2, "y": {}}, "format is 2, and this release reads only format 1"),
        (RUN | {"format": 0}, "$.format"),
        ({"y": [0], "rounds": []}, "`format`"),
        (RUN | {"rounds": [ROUND, {"y_hat": [0, 0, 0]}]}, "`alpha` - at `$.rounds[1]`"),
        (RUN | {"rounds": [ROUND | {"alpha": "big"}]}, "$.rounds[0].alpha"),
        (RUN | {"rounds": [ROUND | {"y_hat": [0]}]}, "rounds[0].y_hat has 1 rows, but y has 3"),
        (RUN | {"rounds": [ROUND | {"next_weights": []}]}, "rounds[0].next_weights has 0 rows"),
        (RUN | {"rounds": []}, "rounds is empty"),
        (RUN | {"y": []}, "$.y"),
        (RUN | {"y": [0, "1", 0]}, "y mixes strings with numbers"),
        (RUN | {"y": [0, None, 0]}, "$.y[1]"),
        (RUN | {"y": list(range(8000))}, "y has 8,000 rows and 8,000 labels"),
        (RUN | {"eta": 0}, "$.eta"),
        (RUN | {"variant": "m2"}, "variant must be 'samme' or 'm1', got 'm2'"),
        (RUN | {"stop": "done"}, "'too_weak'"),
        (RUN | {"X": [[0], [1, 2], [3]]}, "X[1] has 2 values"),
        (RUN | {"X": [[], [], []]}, "X is empty"),
        (RUN | {"X": [[0], ["red"], [3]]}, "$.X[1][0]"),
        (RUN | {"sample_weight": [1, -1, 1]}, "$.sample_weight[1]"),
        (RUN | {"sample_weight": [0, 0, 0]}, "sample_weight is all zero"),
        (RUN | {"dropped": []}, "dropped has 0 rows"),
        ('{"format": 1, "eta": 1e999}', "out of range"),
        (RUN | {"eta": "-1/2"}, "eta must be positive"),
        (RUN | {"rounds": [ROUND | {"r": "1/0"}]}, '"inf" or a fraction'),
        (RUN | {"rounds": [ROUND | {"r": "0.3333"}]}, "a number without quotes"),
        (RUN | {"sample_weight": [1, "nan", 1]}, "sample_weight[1] is nan"),
        (RUN | {"format": 1.5}, "$.format"),
        pytest.param(f'{{"format": 1, "notes": {DEEP}}}', "nested too deeply", id="deep notes"),
        ("", "truncated"),
        ("[1]", "Expected `object`"),
        (b'{"format": 1, "y": ["caf\xe9"]}', "JSON in UTF-8"),
    ],
)
def test_a_malformed_file_gets_status_two_and_one_line_that_names_the_field(
    command, content, words
):
    status, out, err = command(content)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert words in err


@pytest.mark.parametrize(
    "change",
    [{"format": 2}, {"eta": 0}, {"y": []}, {"stop": "done"}, {"rounds": [{"y_hat": [0, 0, 0]}]}],
)
def test_the_schema_refuses_what_the_reader_refuses(change):
    validator = jsonschema.Draft202012Validator(json.loads(schema()))
    assert validator.schema["$schema"] == validator.META_SCHEMA["$id"]
    assert validator.is_valid(RUN)
    assert not validator.is_valid(RUN | change)


@pytest.mark.parametrize("option", ["--tolerance=0", "--tolerance=nan", "--decimals=0"])
def test_a_setting_that_would_pass_everything_or_nothing_is_refused(command, option):
    status, _, err = command(RUN, option)
    assert status == 2
    assert f"{option[2:].split('=')[0]} must be" in err


def test_the_status_says_whether_the_run_conforms(command):
    rounded = RUN | {"rounds": [ROUND | {"alpha": 0.6931}]}
    assert command(RUN)[:2] == (0, f"{check(RUN)}\n")
    assert command(rounded)[:2] == (1, f"{check(rounded)}\n")
    assert command(rounded, "--decimals=4")[0] == command(rounded, "--tolerance=1e-4")[0] == 0
    assert command(json.dumps(RUN).encode("utf-8-sig"))[0] == 0
    assert command(json.dumps(RUN).encode("utf-16"))[0] == 0
    assert check("\ufeff" + json.dumps(RUN)).conforms


def test_fractions_and_a_float_for_the_format_are_read():
    kept = {"y_hat": [0, 0, 0], "r": "2/9", "alpha": math.log(7 / 2)}
    kept["next_weights"] = ["3/14", "1/2", Fraction(2, 7)]
    run = {"format": 1.0, "eta": "1/1", "y": [0, 1, 0], "sample_weight": ["1/3", "2/9", "4/9"]}
    text = json.dumps(run | {"rounds": [kept]}, default=str)
    jsonschema.validate(json.loads(text), json.loads(schema()))
    assert check(text).conforms
    assert check(run | {"rounds": [kept]}).conforms
    assert check(run | {"rounds": [kept | {"r": "3/9"}]}).fault.found == 1 / 3


def test_a_bare_infinity_is_read_and_the_same_word_in_a_label_is_left_alone():
    y = ['"NaN', "inf"]
    run = {"format": 1, "y": y, "rounds": [{"y_hat": y, "alpha": math.inf}], "classes": ["inf"]}
    assert check(json.dumps(run)).fault.expected == y


def test_null_for_a_perfect_alpha_is_told_how_to_write_it():
    report = check({"format": 1, "y": [0, 1], "rounds": [{"y_hat": [0, 1], "alpha": None}]})
    assert report.fault.place == "round 1, alpha"
    assert 'write it as "inf"' in str(report)


def test_a_report_shows_its_verdict_in_a_notebook():
    assert repr(check(RUN)).startswith("Conforms: 1 round")


def test_several_runs_each_get_a_verdict_then_one_summary_and_the_worst_status(
    tmp_path, capsys, monkeypatch
):
    bare = RUN | {"prediction": [0, 0, 0]}
    wrong = RUN | {"rounds": [ROUND | {"alpha": 2}]}
    for name, run in {"a.json": wrong, "b.json": bare, "notes.txt": 0, ".hidden.json": 0}.items():
        (tmp_path / name).write_text(json.dumps(run))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(json.dumps(RUN).encode())))
    assert main(["check", str(tmp_path), "-"]) == 1
    out = capsys.readouterr().out
    assert out.startswith(f"{tmp_path / 'a.json'}: Does not conform: round 1, alpha\n")
    assert "\nSummary: 1 conforming, 1 not fully checked, 1 not conforming. " in out
    assert main(["check", str(tmp_path / "b.json"), str(FROZEN)]) == 3

    assert main(["check", str(tmp_path / "absent.json"), str(tmp_path / "a.json")]) == 2
    out, err = capsys.readouterr()
    assert "Summary: 1 not conforming, 1 unreadable." in out
    assert "absent.json: No such file" in err


def test_a_folder_without_runs_does_not_pass(tmp_path, capsys):
    assert main(["check", str(tmp_path)]) == 2
    assert "holds no run" in capsys.readouterr().err
    assert main(["check", str(tmp_path), str(FROZEN)]) == 2
    assert "Summary: 1 conforming, 1 unreadable." in capsys.readouterr().out


@pytest.mark.parametrize("name", ["run.json", Path("run.json")])
def test_a_files_name_in_place_of_its_text_is_told_so(name):
    with pytest.raises(ValueError, match="JSON text, not a file's name"):
        check(name)


def test_unknown_keys_are_reported_and_ignored():
    run = RUN | {"learning_rate": 1, "rounds": [ROUND | {"error": 9}]}
    for report in (check(run), check(json.dumps(run))):
        assert report.conforms
        assert report.remarks == ("unknown keys were ignored: 'learning_rate', 'rounds[].error'",)


def test_no_control_character_from_a_file_reaches_the_terminal(command):
    a, b = "\x1b[31m[bold]", "\u202e\r"
    run = {"format": 1, "y": [a, b, a], "rounds": [ROUND | {"y_hat": [a] * 3}], a: 0}
    for change in (
        {"predictions": [b] * 3},
        {"classes": [a]},
        {"stop": a},
        {"dropped": ["\a"] * 3},
    ):
        status, out, err = command(run | change)
        assert status > 0
        assert (out + err).replace("\n", "").isprintable()


def test_record_and_check_share_one_size_limit(command, monkeypatch):
    X, y, seen = [[0], [1], [2]], [0, 1, 0], []
    text = record(X, y, rounds=10)
    as_printed = (text + "\n").replace("\n", "\r\n")
    monkeypatch.setattr(run_format, "MAX_BYTES", len(as_printed) + 10)
    assert record(X, y, rounds=10) == text
    assert command(as_printed)[0] == 0

    monkeypatch.setattr(run_format, "MAX_BYTES", len(as_printed) - 1)
    assert "larger than the limit" in command(as_printed)[2]
    for rounds in (10, 10**9):
        with pytest.raises(ValueError, match="larger than the limit"):
            record(X, y, rounds=rounds, on_round=seen.append)
    assert len(seen) < 25


@pytest.mark.parametrize("y", [["a", "é", "a"], [True, False, True], [0.5, 1.5, 0.5]])
def test_record_writes_strict_json_with_the_labels_as_given(y):
    text = record([[0], [math.nan], [2]], y)
    run = json.loads(text, parse_constant=pytest.fail)
    assert (run["y"], run["X"][1], run["rounds"][0]["alpha"]) == (y, [None], "inf")
    jsonschema.validate(run, json.loads(schema()))
    assert check(text).conforms


def test_record_takes_a_learner_and_asks_it_once_for_each_round_the_dropped_one_included():
    answers = [["a", "a", "a"], ["b", "b", "a"], ["b", "a", "b"]]
    remaining = iter(answers)

    def learner(_):
        y_hat = next(remaining)
        return lambda texts: y_hat

    with pytest.warns(StoppedEarlyWarning):
        text = record(["one", "two", "three"], ["a", "b", "a"], variant="m1", learner=learner)
    run = json.loads(text)
    assert [played["y_hat"] for played in run["rounds"]] + [run["dropped"]] == answers
    assert (run["stop"], "X" in run) == ("too_weak", False)
    assert check(text).conforms


def test_record_expands_a_small_sparse_table_and_refuses_a_huge_one_before_that():
    X, y = [[0, 2], [1, 0], [2, 0]], [0, 1, 0]
    assert record(sparse.csr_array(X), y, rounds=3) == record(X, y, rounds=3)
    with pytest.raises(ValueError, match="larger than the limit"):
        record(sparse.eye_array(200_000, format="csr"), np.arange(200_000) % 2)


def test_record_refuses_a_label_that_json_cannot_hold():
    with pytest.raises(ValueError, match="not finite"):
        record([[0], [1]], [0, math.inf])


def test_a_dict_may_hold_arrays_and_data_frames_but_not_a_model():
    X, y = pd.DataFrame({"x": [0, np.nan, 2]}), pd.Series([0, 1, 0])
    assert check(RUN | {"X": X, "y": y, "eta": np.float32(1)}).conforms
    with pytest.raises(ValueError, match="of type object"):
        check(RUN | {"model": object()})


def test_the_commands_load_the_checker_only_when_they_run():
    program = "import sys, adaboost_reference.cli.conform; sys.exit('msgspec' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_a_large_table_is_written_in_blocks_and_refused_before_any_round(monkeypatch):
    X = sparse.eye_array(2100, 1000, format="csr") / 3
    y, seen = np.arange(2100) % 2, []
    text = record(X, y, rounds=1)
    np.testing.assert_array_equal(json.loads(text)["X"], X.toarray())
    monkeypatch.setattr(run_format, "MAX_BYTES", 2100 * 1000 * len("0.0,") + 10_000)
    with pytest.raises(ValueError, match="larger than the limit"):
        record(X, y, on_round=seen.append)
    assert seen == []
