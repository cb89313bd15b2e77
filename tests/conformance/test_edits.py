"""Every small mistake in a plain port fails a vector, and every right port gets status 0."""

import json

import pytest

from tests.conformance import designs
from tests.conformance.subjects import compiled, generated_edits, inputs, status, work

SAME = "it gives the same result"
BOUNDARY = "it differs only on the exact boundary, where rounding decides"
OWN_TIES = "the equations leave a tie open, so the core tier does too"
AT_HALF = "the best stump never has r > ½, and a round kept at ½ changes no weight and no vote"

# The edits that no vector fails, and why no run can show them.
UNSEEN_IN_THE_LIBRARY = {
    "thresholds: return [(low + high) / 2 for high, low in pairwise(distinct)]": SAME,
    "thresholds: distinct = sorted((values))": "it adds only the constant stump, which is right",
    "stumps: for column in zip(*X, strict=False):": SAME,
    "stumps: for polarity in (-1, 1):": SAME,
    "stumps: yield [polarity if x < threshold else -polarity for x in column]": SAME,
    "stumps: yield [polarity if x >= threshold else -polarity for x in column]": SAME,
    "boost: y_hat = min(stumps(X), key=lambda y_hat: error(y, y_hat, w))": SAME,
    "boost: r = error(y, y_hat, w)": SAME,
    "boost: without if r >= 0.5:": AT_HALF,
    "boost: if r > 0.5:": AT_HALF,
    "boost: if r >= 1.5:": AT_HALF,
    "boost: w = [w[i] * math.exp(-alpha * y[i] / y_hat[i]) for i in range(len(y))]": SAME,
    "boost: w = [w[i] * math.exp(-alpha / y[i] * y_hat[i]) for i in range(len(y))]": SAME,
    "boost: scores = [scores[i] + alpha / y_hat[i] for i in range(len(y))]": SAME,
    "boost: return {'y': y, 'rounds': rounds, 'predictions': "
    "[1 if score >= 0 else -1 for score in scores]}": OWN_TIES,
}
UNSEEN_IN_THE_PORT = {
    "cuts: for column in zip(*X, strict=False):": SAME,
    "answers: for name in (branches):": SAME,
    "normalize: largest = -max(w)": SAME,
    "lost_rows_matter: doubtful = "
    "sum((max(math.exp(lost[i]), w[i]) for i in rows if i in lost))": SAME,
    "lost_rows_matter: return doubtful >= ROUNDING * max((w[i] for i in rows))": (
        "it stops a little sooner, and a port may stop wherever an underflow could show"
    ),
    "judge: if abs(r - chance) < TOLERANCE * chance:": BOUNDARY,
    "judge: if r >= chance and (not flips):": "r = chance has already ended the run",
    "judge: if 1 - r < ROUNDING / TOLERANCE:": BOUNDARY,
    "judge: if alpha >= LOG_LARGEST or math.exp(alpha) < SMALLEST:": BOUNDARY,
    "judge: if alpha > LOG_LARGEST or math.exp(alpha) <= SMALLEST:": BOUNDARY,
    "update: raised = "
    "[v * math.exp(exponent) for v, exponent in zip(w, exponents, strict=False)]": SAME,
    "update: logs = "
    "{i: math.log(v) for i, v in enumerate(w) if v and next_w[i] <= SMALLEST} | lost": BOUNDARY,
    "vote: rounds = [rounds[-1] | {'alpha': math.copysign(2, rounds[-1]['alpha'])}]": SAME,
}


def statuses(boost, names):
    """Each status other than 0, as the vectors are run one by one."""
    return filter(None, (status(boost, name) for name in names))


@pytest.mark.parametrize(
    ("source", "tier", "listed"),
    [(designs.LIBRARY, "core", UNSEEN_IN_THE_LIBRARY), (designs.PORT, None, UNSEEN_IN_THE_PORT)],
    ids=["library", "port"],
)
def test_each_generated_edit_fails_a_vector_or_is_listed_with_a_reason(source, tier, listed):
    # A listed edit is not expected to fail, so it is spared the few slow vectors.
    quick = [name for name, given in inputs(tier).items() if work(given) < 50_000]
    unseen = {
        edit
        for edit, code in generated_edits(source).items()
        if not any(statuses(compiled(source, code), quick if edit in listed else inputs(tier)))
    }
    assert unseen == set(listed)


@pytest.mark.parametrize("mistake", designs.LIBRARY_MISTAKES)
def test_a_plain_librarys_mistake_is_a_fault_on_a_core_vector(mistake):
    assert 1 in statuses(compiled(designs.LIBRARY_MISTAKES[mistake]), inputs("core"))


@pytest.mark.parametrize("mistake", designs.PORT_MISTAKES)
def test_a_ports_mistake_is_a_fault_on_a_vector(mistake):
    assert 1 in statuses(compiled(designs.PORT_MISTAKES[mistake]), inputs())


@pytest.mark.parametrize("form", designs.RIGHT_LIBRARIES)
def test_a_right_library_gets_status_zero_on_every_core_vector(form):
    source, tolerance = designs.RIGHT_LIBRARIES[form]
    assert {status(compiled(source), name, tolerance) for name in inputs("core")} == {0}


@pytest.mark.parametrize("form", designs.RIGHT_PORTS)
def test_a_right_port_gets_status_zero_on_every_vector_that_is_meant_for_it(form, all_vectors):
    source, tolerance = designs.RIGHT_PORTS[form]
    needs = {name: json.loads(text)["vector"]["needs"] for name, text in all_vectors.items()}
    not_meant = {name for name in needs if "float64" in needs[name] and form == "float32"}
    assert {name for name in needs if status(compiled(source), name, tolerance)} == not_meant
