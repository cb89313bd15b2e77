"""Coq proves every theorem, on definitions generated from the Python, and all that Z3 is given."""

import re
import subprocess
import sys

import pytest

from tests.proofs import shipped
from tests.proofs.catalogue import AXIOMS_OF_THE_REALS, coq_results
from tests.proofs.coq_build import Build, RejectedError
from tests.proofs.mutants import LOSES_DIGITS, Mutant

RESULTS = {name: result for name, result in coq_results().items() if result.keyword != "Lemma"}
NEED_FLOCQ = {"Rounding", *(x.module for x in RESULTS.values() if x.module.endswith("64"))}


@pytest.mark.proved
@pytest.mark.parametrize("name", RESULTS)
def test_theorem(build, name):
    module = RESULTS[name].module

    build.compile(module)

    index = (build.folder / f"{module}.glob").read_text()  # Coq's list of what the module holds
    assert re.search(rf"^(prf|def) \S+ \S+ {name}$", index, re.M)


@pytest.mark.proved
@pytest.mark.parametrize("in_float64", [False, True], ids=["reals", "float64"])
def test_nothing_is_admitted_and_no_axiom_is_added(build, in_float64):
    results = {x: r.module for x, r in RESULTS.items() if (r.module in NEED_FLOCQ) == in_float64}

    assumed = build.assumptions(results)

    assert assumed == set(AXIOMS_OF_THE_REALS)


def test_an_admitted_lemma_or_an_added_axiom_would_show(build):
    build.sources["Cheat"] = """
        Axiom added : 0 = 1.
        Lemma admitted : 1 = 2. Admitted.
        Theorem cheat : 0 = 2. Proof. exact (eq_trans added admitted). Qed.
    """

    assert build.assumptions({"cheat": "Cheat"}) == {"added", "admitted"}


def test_every_formula_given_to_z3_has_a_theorem(build):
    given = re.findall(r"^Definition (\w+)", build.sources["Given"], re.M)
    stated = " ".join(result.statement for result in RESULTS.values() if result.module == "Axioms")

    assert given
    assert set(given) <= set(re.findall(r"\w+", stated))


def stale_weights():
    trees = shipped.definitions()
    (loop,) = shipped.statements(trees["adaboost"])
    del loop.body[-1]
    return trees


@pytest.mark.parametrize(
    ("definitions", "proofs"),
    [
        pytest.param(stale_weights, "Stops", id="the learner never sees new weights"),
        pytest.param(
            Mutant("samme", "stops_are_exact", "Variant(max(n_classes, 2), False)").definitions,
            "Stops",
            id="no negative alpha is kept",
        ),
        pytest.param(LOSES_DIGITS.definitions, "Rounding", id="digits lost in float64 only"),
    ],
)
def test_a_mutant_breaks_a_proof(build, tmp_path, definitions, proofs):
    build.compile(proofs)
    mutated = Build(tmp_path, definitions(), build.pinned)
    mutated.reuse(build)

    with pytest.raises(RejectedError, match=rf"{proofs}\.v"):
        mutated.compile(proofs)


def test_only_the_float64_theorems_need_flocq(build):
    modules = {result.module for result in RESULTS.values()}

    assert {x for x in modules if "Float64" in build.foundations(x)} == NEED_FLOCQ


@pytest.mark.parametrize(("ci", "outcome"), [("", pytest.skip), ("true", pytest.fail)])
def test_without_flocq_its_theorems_skip_but_fail_in_ci(build, monkeypatch, tmp_path, ci, outcome):
    build.compile("Rows")
    without = Build(tmp_path, shipped.definitions(), build.pinned)
    without.sources["Float64"] = "From NoSuchLibrary Require Core."
    without.reuse(build)
    monkeypatch.setattr(Build, "has_flocq", lambda _: False)
    monkeypatch.setenv("CI", ci)

    with pytest.raises((pytest.skip.Exception, pytest.fail.Exception), match="Flocq") as raised:
        without.compile("Float64")

    assert raised.type is outcome.Exception


@pytest.mark.parametrize(("ci", "status"), [("", 0), ("true", 1)])
def test_without_coq_a_run_says_what_it_skipped_but_fails_in_ci(tmp_path, ci, status):
    options = ["-q", "-p", "no:cacheprovider", "-m", "proved", "-k", "vote_sign or flip", __file__]
    environment = {"PATH": str(tmp_path), "CI": ci}

    done = subprocess.run(
        [sys.executable, "-m", "pytest", *options], env=environment, capture_output=True, text=True
    )

    assert done.returncode == status
    assert bool(re.search("were skipped: 2 .*apt-get.*brew", done.stdout, re.S)) == (not ci)
