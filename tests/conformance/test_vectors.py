"""The vectors are right, stay as they are, and reach the user's folder safely."""

import hashlib
import json
import math
from fractions import Fraction
from pathlib import Path

import jsonschema
import numpy as np
import pytest

from adaboost_reference import Stump
from adaboost_reference.cli import main
from adaboost_reference.conformance import check, schema, vectors
from tests import exact_replay, oracles
from tests.conformance.catalogue import CASES
from tests.conformance.generator import work_out

SHORT = [name for name, case in CASES.items() if case.rounds < 100]
RETURNING = ["lost-row-returns", "lost-row-at-zero"]


@pytest.fixture
def vector(name, all_vectors):
    return json.loads(all_vectors[name])


def column(vector, key):
    return np.array([played[key] for played in vector["rounds"]], dtype=float)


def test_no_vector_has_changed(all_vectors):
    """The digests are of the values, so that the layout of the text is free."""
    runs = {name: json.loads(text) for name, text in all_vectors.items()}
    for run in runs.values():
        del run["vector"]["tier"], run["vector"]["needs"]  # they describe it, and are not values
    values = {name: json.dumps(run) for name, run in runs.items()}
    digests = {name: hashlib.sha256(v.encode()).hexdigest()[:16] for name, v in values.items()}
    assert digests == json.loads(Path(__file__).with_name("vector-digests.json").read_text())


def test_the_files_are_what_the_generator_gives(all_vectors):
    assert all_vectors == {name: work_out(name) for name in CASES}


@pytest.mark.parametrize("name", CASES)
def test_every_vector_conforms(name, all_vectors):
    report = check(all_vectors[name])
    assert (report.status, report.remarks) == (0, ())


@pytest.mark.parametrize("name", SHORT)
def test_a_vector_fits_the_schema(vector):
    jsonschema.Draft202012Validator(json.loads(schema())).validate(vector)


@pytest.mark.parametrize("name", [name for name in SHORT if CASES[name].eta == 1])
def test_at_eta_one_the_values_are_the_floats_nearest_to_the_exact_fractions(vector):
    y_hats = [played["y_hat"] for played in vector["rounds"]]
    fractions = exact_replay.replay(
        vector["y"], y_hats, vector["variant"], vector.get("sample_weight")
    )
    assert [(p["r"], p["next_weights"]) for p in vector["rounds"]] == [
        (float(p.r), [float(w) for w in p.next_weights]) for p in fractions
    ]


@pytest.mark.parametrize("name", [*SHORT, "lost-row-returns"])
def test_r_and_alpha_equal_those_of_mpmath_to_the_last_bit(vector):
    y_hats = [played["y_hat"] for played in vector["rounds"]]
    k = len(vector["classes"]) if vector["variant"] == "samme" else 2
    rounds = oracles.precise_replay(
        vector["y"], y_hats, vector["eta"], k, vector.get("sample_weight")
    )
    assert [(p["r"], float(p["alpha"])) for p in vector["rounds"]] == [p[:2] for p in rounds]


@pytest.mark.parametrize(
    ("name", "errors"),
    [
        ("three-rows", "1/3 1/4 1/6"),
        ("li-hang", "3/10 3/14 2/11"),
        ("ten-points", "3/10 3/14 3/22"),
        ("harrington", "1/5 1/8 1/7"),
    ],
)
def test_the_worked_examples_have_the_errors_of_the_books(vector, errors):
    assert column(vector, "r").tolist() == [float(Fraction(r)) for r in errors.split()]


@pytest.mark.parametrize("name", [name for name in CASES if name not in RETURNING])
def test_the_float64_loop_reproduces_the_vector(name, vector):
    case, about = CASES[name], vector["vector"]
    options = {key: vector.get(key) for key in ("eta", "variant", "sample_weight")}
    options["rounds"] = about["max_rounds"]
    if case.X:
        X = np.array(vector["X"], dtype=float)
        ensemble, rounds = oracles.run(X, vector["y"], **options)
        stumps = [Stump(**s | {"threshold": float(s["threshold"])}) for s in about["stumps"]]
        assert list(ensemble.predictors) == stumps
    else:
        X = oracles.numbered(case.y)
        ensemble, rounds = oracles.run_script(case.y, case.script, **options)

    assert (ensemble.stop, ensemble.predict(X).tolist()) == (vector["stop"], vector["predictions"])
    # That vector's α is 2.4e-12, the logarithm of odds that are rounded to 1e-16.
    near_zero = 1e-15 if name == "tolerance-chance" else 1e-307
    for key in ("y_hat", "r", "alpha", "next_weights"):
        found = np.array([getattr(played, key) for played in rounds])
        np.testing.assert_allclose(found, column(vector, key), rtol=1e-9, atol=near_zero)
    votes = np.array(about["votes"], dtype=float)
    np.testing.assert_allclose(ensemble.votes(X), votes, rtol=1e-9, atol=near_zero)


@pytest.mark.parametrize("name", RETURNING)
def test_the_lost_row_does_return_and_the_loop_stops_before_that_shows(name, vector):
    last_row = column(vector, "next_weights")[:, -1]
    assert last_row.min() == 0
    assert last_row[-1] > 0.01
    case = CASES[name]
    ensemble, _ = oracles.run_script(
        case.y, case.script, eta=case.eta, sample_weight=case.sample_weight
    )
    assert (vector["stop"], ensemble.stop) == ("rounds", "precision")
    assert ensemble.errors == pytest.approx(column(vector, "r")[: len(ensemble.errors)], rel=1e-12)


def test_the_vectors_have_every_stop_and_alphas_of_both_signs(all_vectors):
    runs = [json.loads(all_vectors[name]) for name in SHORT]
    assert {run["stop"] for run in runs} == {"rounds", "perfect", "chance", "too_weak", "precision"}
    assert {-math.log(2), math.log(2), math.inf} < {a for r in runs for a in column(r, "alpha")}


def test_the_core_tier_can_be_written_alone_and_its_folder_checked(tmp_path, capsys):
    assert main(["vectors", str(tmp_path), "--tier", "core"]) == 0
    assert main(["check", str(tmp_path)]) == 0
    summary = f"{len(vectors('core'))} conforming. Vectors not run: all {len(vectors('edge'))} edge"
    assert summary in capsys.readouterr().out
    (tmp_path / "li-hang.json").unlink()
    assert main(["check", str(tmp_path)]) == 0
    assert "Vectors not run: li-hang (core); all " in capsys.readouterr().out
    with pytest.raises(ValueError, match="tier must be"):
        vectors("all")


class TestTheCommand:
    @pytest.fixture(autouse=True)
    def _worked_out_once(self, monkeypatch, all_vectors):
        monkeypatch.setattr("adaboost_reference.conformance.vectors", lambda _: all_vectors)

    def test_it_writes_every_vector_and_the_schema_and_can_run_again(self, tmp_path, all_vectors):
        folder = tmp_path / "new" / "folder"
        assert main(["vectors", str(folder)]) == main(["vectors", str(folder)]) == 0
        found = {path.name: path.read_text("utf-8") for path in folder.iterdir()}
        expected = {f"{name}.json": text + "\n" for name, text in all_vectors.items()}
        assert found == expected | {"run.schema.json": schema()}

    def test_it_writes_nothing_where_a_file_of_the_users_is_in_the_way(self, tmp_path, capsys):
        mine = tmp_path / "samme.json"
        mine.write_text("mine")
        assert main(["vectors", str(tmp_path)]) == 2
        assert "samme.json exists and differs" in capsys.readouterr().err
        assert (list(tmp_path.iterdir()), mine.read_text()) == ([mine], "mine")

    def test_a_full_disk_leaves_no_half_written_file(self, tmp_path, monkeypatch):
        def fill_up(_):
            raise OSError("No space left on device")

        monkeypatch.setattr("os.fsync", fill_up)
        assert main(["vectors", str(tmp_path)]) == 2
        assert not list(tmp_path.iterdir())
