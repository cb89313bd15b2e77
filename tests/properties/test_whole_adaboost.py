"""The few lines that end the equations page are the AdaBoost that `boost` runs."""

import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import assume, given, settings

from tests.oracles import run
from tests.properties.strategies import etas, tables

PAGE = Path(__file__).parents[2] / "docs" / "equations.md"


@pytest.fixture(scope="module")
def page():
    section = PAGE.read_text(encoding="utf-8").split("{ #whole }")[1]
    names = {}
    exec(re.search(r"```python.*?\n(.*?)```", section, re.DOTALL)[1], names)
    return names


@settings(max_examples=60)
@given(table=tables(), eta=etas)
def test_they_give_the_rounds_and_the_predictions_of_boost(page, table, eta):
    X, y, _ = table
    ensemble, _ = run(X, y, rounds=5, eta=eta)
    assume(ensemble.predictors and ensemble.stop != "precision")

    kept = page["fit"](X, y, rounds=5, eta=eta)

    assert tuple(j.predictor for j in kept) == ensemble.predictors
    assert [j.alpha for j in kept] == ensemble.alphas.tolist()
    assert (
        page["predict"](kept, X + 0.3, np.unique(y)).tolist() == ensemble.predict(X + 0.3).tolist()
    )
