"""The site lists just the theorems that are checked, and each has a Hypothesis test."""

import re
import subprocess
import sys

import pytest

from tests.proofs import page
from tests.proofs.catalogue import coq_definitions
from tests.proofs.theorems import THEOREMS


def test_the_page_lists_every_theorem_that_z3_checks():
    assert [theorem.__name__ for theorem in THEOREMS] == page.ONE_ROUND


def test_the_page_lists_every_theorem_that_cites_a_source_once():
    citing = [name for name, result in page.COQ.items() if "\nSource: " in result.words]

    assert sorted(page.LISTED) == sorted(citing + page.ONE_ROUND)


def test_coq_proves_every_listed_theorem_so_that_none_rests_on_z3():
    assert {page.COQ[name].keyword for name in page.LISTED} == {"Theorem"}


def test_every_listed_theorem_is_sampled_too():
    assert {f"test_{name}" for name in page.LISTED} <= set(page.SAMPLED)


def test_the_page_says_which_algorithm_each_theorem_covers():
    assert {name for names in page.COVERAGE.values() for name in names} == set(page.LISTED)


def test_each_command_on_the_page_names_a_test():
    ids = {test for name in page.LISTED for test in page.tests_of(name).values()}
    files = sorted({test.split("::")[0] for test in ids})

    found = subprocess.check_output(
        [sys.executable, "-m", "pytest", "--collect-only", "-q", *files], encoding="utf-8"
    ).splitlines()

    assert ids <= {*found, *(line.split("[")[0] for line in found)}


@pytest.mark.parametrize(
    ("theorem", "word", "file"),
    [
        ("graded_step", "graded_loop", "GradedLoop"),
        ("graded_step", "add_up", "Graded"),
        ("real_bound", "multiply", "Graded"),
        ("m2_bound", "are_losses", "GradedLoop"),
    ],
)
def test_a_statement_comes_with_its_own_definitions_and_no_namesake(theorem, word, file):
    shown = page.definitions_in(page.COQ[theorem].statement, page.COQ[theorem].module)

    assert (file, word, shown[word]) in coq_definitions()
    assert "Definition loss K" not in "".join(shown.values())


@pytest.mark.parametrize("name", page.COVERAGE[page.ANY_BOOST] + page.COVERAGE[page.BINARY_BOOST])
def test_what_stands_under_boost_is_stated_about_it(name):
    assert re.search(r"\bboost(64)?\b", page.COQ[name].statement)


@pytest.mark.parametrize("name", page.LISTED)
def test_every_source_is_linked(name):
    _, source = (page.Z3.get(name) or page.COQ[name]).words.split("\n\nSource: ")

    assert "](cite.md#" in page.linked(source)
    assert "[[" not in page.linked(source)
