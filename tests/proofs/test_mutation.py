"""Every generated edit of the proved code fails `pytest -m proved`, or changes no result."""

import ast
import re
import shutil
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from tests.proofs import shipped
from tests.proofs.catalogue import coq_results
from tests.proofs.coq_build import Build, RejectedError
from tests.proofs.edits import EQUIVALENT, edited_functions, edits, with_edit
from tests.proofs.terms import NotModelledError

pytestmark = [pytest.mark.mutation, pytest.mark.slow]

PROOFS = sorted({x.module for x in coq_results().values() if x.keyword != "Lemma"})


@pytest.fixture(scope="module")
def complete(build):
    for module in PROOFS:
        build.compile(module)
    return build


def verdict(complete, folder, name, definitions, pinned):
    """What stops this edit of the named function, if anything does."""

    def quickest_to_fail(module):
        mentions = re.search(rf"\b{name}\b", mutated.sources[module])
        return not mentions, len(mutated.foundations(module) - mutated.compiled)

    folder.mkdir()
    try:
        mutated = Build(folder, definitions, pinned)
        mutated.reuse(complete)
        for module in sorted(PROOFS, key=quickest_to_fail):
            mutated.compile(module)
    except NotModelledError:
        return "refused"
    except RejectedError:
        return "rejected by Coq"
    finally:
        shutil.rmtree(folder)
    return None


def test_a_harmless_edit_can_pass(complete, tmp_path):
    """Otherwise a fault in the build could pass for a rejected edit."""
    definitions = shipped.definitions()
    definitions["error_floor"].body.insert(1, *ast.parse("unused = left").body)

    assert verdict(complete, tmp_path / "0", "error_floor", definitions, complete.pinned) is None


@pytest.mark.parametrize("name", edited_functions())
def test_an_edit_fails_the_proofs(complete, tmp_path, name):
    definitions = shipped.definitions()
    original = (definitions | complete.pinned)[name]
    edited = edits(name, original)

    def judge(number, tree):
        translated = with_edit(definitions, original, tree)
        pinned = with_edit(complete.pinned, original, tree)
        return verdict(complete, tmp_path / str(number), name, translated, pinned)

    with ThreadPoolExecutor(2) as pool:
        verdicts = dict(zip(edited, pool.map(judge, count(), edited.values()), strict=True))

    unnoticed = {edit for edit in edited if not verdicts[edit]}
    print(name, dict(Counter(filter(None, verdicts.values()))), *sorted(unnoticed), sep="\n  ")
    assert edited
    assert unnoticed == set(EQUIVALENT.get(name, {}))
