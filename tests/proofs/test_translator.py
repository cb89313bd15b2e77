"""The translator agrees with NumPy and with the checks, and refuses what it does not model."""

import ast
import functools
import inspect

import numpy as np
import pytest
import z3
from hypothesis import given, settings
from hypothesis import strategies as st

import adaboost_reference as ab
from adaboost_reference import _run, equations, fit
from adaboost_reference._input import checks
from adaboost_reference.extensions.inputs import losses
from tests.proofs import coq_source, pins
from tests.proofs.concrete import runnable
from tests.proofs.mutants import MUTANTS, Mutant
from tests.proofs.numeric import holds
from tests.proofs.prover import Proof
from tests.proofs.shipped import CHECKS, SHIPPED, definitions
from tests.proofs.terms import NotModelledError
from tests.proofs.translator import translate
from tests.properties.strategies import lists, scripts, trials

inputs = st.builds(
    lambda trial, **scalars: trial._asdict() | scalars,
    trials() | trials(classes=3),
    r=st.floats(0.001, 0.999),
    alpha=st.floats(-20, 20),
    eta=st.floats(0.01, 4),
    k=st.integers(2, 6),
)


def assert_agreement(trees, name, function, examples):
    functions = translate(trees)
    translated = runnable(functions, name)

    @settings(max_examples=examples)
    @given(inputs)
    def agree(arguments):
        results = function(*(arguments[parameter] for parameter in functions[name].parameters))

        results = results if isinstance(results, tuple) else [results]
        for result, expected in zip(results, translated(**arguments), strict=True):
            assert np.shape(result) == np.shape(expected)
            assert result == pytest.approx(expected, rel=1e-11, abs=1e-14)

    agree()


@pytest.mark.parametrize(
    "name", ["weighted_error", "predictor_weight", "update_weights", "normalize", "step", "z"]
)
def test_the_terms_compute_what_the_shipped_function_computes(name):
    assert_agreement(definitions(), name, SHIPPED[name].source, examples=40)


@pytest.mark.parametrize("mutant", MUTANTS.values(), ids=list(MUTANTS))
def test_the_terms_of_a_mutant_compute_what_the_mutant_computes(mutant):
    trees, name = mutant.definitions(), mutant.function
    scope = dict(inspect.unwrap(SHIPPED[name].source).__globals__)
    exec(ast.unparse(trees[name]), scope)

    assert_agreement(trees, name, scope[name], examples=4)


def test_both_spellings_of_a_sum_are_one_term():
    function, method = (
        translate(Mutant("normalize", "", f"w / {total}").definitions())
        for total in ("np.sum(2 * w)", "(2 * w).sum()")
    )

    assert function == method


@pytest.mark.parametrize(
    "expression",
    [
        "np.sum(w, dtype=int)",
        "np.sum(w, 0)",
        "w.sum(0)",
        "w.sum(keepdims=True)",
        "np.sum(alpha)",
        "np.sum(y_hat != y)",
        "np.mean(w)",
        "w.mean()",
        "sum(w)",
        "float(w)",
        "int(alpha)",
        "np.exp(w, w)",
        "np.exp(*w)",
        "np.where(y_hat == y)",
        "np.where(w, 1, 0)",
        "w if isinstance(w, list) else -w",
        "w[::-1]",
        "w ** 2",
        "w @ w",
        "w * y",
        "0 / w",
        "w * checks.exponent(alpha, y, y)",
        "w * 1e999",
        "w * 9007199254740993",
        "w * np.e",
        "w * unknown",
        "w * (0 < alpha < 1)",
        "w * (y_hat < y)",
        "w * ((y_hat == y) + (y_hat == y))",
        "w * -(y_hat == y)",
        "checks.labels(y)",
        "checks.weights(alpha)",
        "checks.weights(w, name='v')",
        "w * predictor_weight(alpha)",
        "w * weighted_error(y, w, y_hat)",
        "update_weights(w, y, y_hat, alpha)",
        "(w,)",
        "np.sum(w, axis=1)",
        "np.sum(w, axis=-1)",
        "w[0]",
        "w[:, None] * w",
        "np.sum(w[:, None], axis=1)",
        "np.argmax(w)",
        "np.arange(3)",
        "w * math.isinf(w)",
        "w * (not y_hat == y)",
        "w * (y_hat == y and y_hat == y)",
        "w if y_hat == y else -w",
        "w if alpha else -w",
        "w if alpha < 0 else alpha",
        "w * (y == 0)",
    ],
)
def test_an_expression_outside_the_model_is_refused(expression):
    with pytest.raises(NotModelledError):
        translate(Mutant("update_weights", "", expression).definitions())


def translate_edited(name, old, new):
    """The shipped code with one piece of text replaced, as far as the Coq source."""
    trees = definitions()
    source = ast.unparse(trees[name])
    assert old in source
    (trees[name],) = ast.parse(source.replace(old, new)).body
    return coq_source.files(translate(trees))


CHECK = "w = checks.weights(w)"
UPDATE = "w = next_w"


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("normalize", "@checks.raises_on_overflow", "@np.vectorize"),
        ("normalize", "def normalize", "async def normalize"),
        ("normalize", "w: ArrayLike", "w, *r"),
        ("normalize", "w: ArrayLike", "v"),
        ("normalize", CHECK, f"{CHECK}; w /= 2"),
        ("normalize", CHECK, f"{CHECK}; w[0] = 1"),
        ("normalize", CHECK, f"{CHECK}; w.sort()"),
        ("normalize", CHECK, f"a = {CHECK}"),
        ("normalize", CHECK, f"{CHECK}; a, b = w"),
        ("normalize", CHECK, "(w,) = checks.weights(w)"),
        ("normalize", CHECK, f"{CHECK}; np = w"),
        ("normalize", CHECK, f"{CHECK}; return w"),
        ("normalize", CHECK, f"{CHECK}; i = 1"),
        ("normalize", CHECK, f"{CHECK}; sum = 1"),
        ("normalize", "return w / np.sum(w)", "return"),
        ("normalize", "return w / np.sum(w)", "w = w / np.sum(w)"),
        ("elect", "return winner", "alphas = -alphas; return winner"),
        ("elect", "votes = reduce", "a = [h for h in ballots]; votes = reduce"),
        ("elect", ", strict=True", ""),
        ("vote", "for y_hat in y_hats", "for y_hat in classes"),
        ("ballot", "classes[:, None]", "classes"),
        ("winner", "np.max(votes, axis=0)", "np.max(votes, axis=1)"),
        ("adaboost", UPDATE, "predictor, y_hat = weak_learn(w)"),
        ("adaboost", "r, alpha, next_w =", "a, b = weak_learn(w); r, alpha, next_w ="),
        ("adaboost", UPDATE, "w = r"),
        ("adaboost", UPDATE, "break"),
        ("adaboost", UPDATE, "yield Round(predictor, y_hat, r, alpha, w, w)"),
        ("until_stop", "keep(round)", "chance = round.r"),
        ("until_stop", "keep(round)", "continue"),
        ("until_stop", "'perfect'", "'great'"),
        ("weigh_classes", "x[rows]", "x"),
        ("weigh_classes", "in classes", "in classes if True"),
        ("best_cut", "w.sum() for", "w for"),
        ("best_cut", "np.array([1, 0, 0])", "[1, 0, 0]"),
        ("best_cut", "[1, 0, 0]", "[1, 0]"),
        ("best_cut", "[NO_CUT, *cuts]", "[*cuts, NO_CUT]"),
        ("best_cut", "costs.min()", "np.min(tables)"),
        ("best_stump", "cuts, error", "cuts, weigh"),
        ("branch_error", "range(1, len(weights))", "range(1, len(weights), 2)"),
        ("branch_error", "others = others + ", "others += "),
        ("branch_error", "return others", "return weights[label]"),
        ("Variant", "frozen=True", "frozen=False"),
        ("Variant", "flips: bool", "flips: bool\n    def __post_init__(self): pass"),
    ],
)
def test_a_definition_outside_the_model_is_refused(name, old, new):
    with pytest.raises(NotModelledError):
        translate_edited(name, old, new)


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("weighted_error", "w, y, y_hat = checks.rows(w, y, y_hat)", CHECK),
        ("weighted_error", "w, y, y_hat = checks.rows", "a, b, d = checks.rows"),
        ("predictor_weight", "eta = checks.learning_rate(eta)", "r = r"),
        ("update_weights", "alpha = checks.exponent", "a = checks.exponent"),
        ("normalize", CHECK, "a = checks.weights(w)"),
        ("vote", "alphas, y_hats, classes = checks", "alphas, a, classes = checks"),
    ],
)
def test_an_argument_that_no_check_converted_is_not_an_array(name, old, new):
    """Between two lists, `y_hat != y` is a single truth value."""
    with pytest.raises(NotModelledError):
        translate_edited(name, old, new)


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        (CHECK, f"{CHECK}; c = 1", "the name c in normalize\nRename it"),
        ("w: ArrayLike", "w, power", "the parameter power\nSay what it is, in SORTS"),
        (CHECK, "a = checks.weights(w)", "Convert it first"),
        ("np.sum(w)", "np.mean(w)", r"np.mean\(w\)\n.* add its rule to expressions.py"),
        (CHECK, f"{CHECK}; w /= 2", r"(?s)w /= 2\nWrite it with .* in \S+equations.normalize"),
    ],
)
def test_a_refusal_says_what_to_do(old, new, advice):
    with pytest.raises(NotModelledError, match=advice):
        translate_edited("normalize", old, new)


def test_a_default_value_reaches_coq():
    sources = translate_edited("predictor_weight", "eta: float=1.0", "eta: float=0.5")

    assert "default_eta_of_predictor_weight := (1 / 2)" in sources["PyEquations"]


@pytest.mark.parametrize(
    "inner", [equations.normalize, inspect.unwrap(equations.normalize)], ids=["outside", "instead"]
)
def test_a_wrapper_put_on_afterwards_is_refused(monkeypatch, inner):
    doubled = functools.wraps(inner)(lambda w: 2 * inner(w))
    monkeypatch.setitem(SHIPPED, "normalize", SHIPPED["normalize"]._replace(source=doubled))
    monkeypatch.setattr(ab, "normalize", doubled)

    with pytest.raises(NotModelledError):
        definitions()


def test_a_name_means_what_the_module_binds_it_to(monkeypatch):
    monkeypatch.setattr(equations, "float", round, raising=False)

    with pytest.raises(NotModelledError, match="float"):
        translate(definitions())


def test_another_function_under_a_public_name_is_refused(monkeypatch):
    monkeypatch.setattr(ab, "predictor_weight", lambda r, eta=1.0: r)

    with pytest.raises(NotModelledError, match="exported as predictor_weight"):
        definitions()


@pytest.mark.parametrize(
    ("module", "name"), [(ab, "boost"), (_run, "adaboost"), (fit, "run"), (fit, "VARIANTS")]
)
def test_the_wiring_must_call_the_translated_functions(monkeypatch, module, name):
    monkeypatch.setattr(module, name, {})

    with pytest.raises(NotModelledError):
        pins.pinned()


def test_a_change_to_quoted_code_is_refused():
    wiring = (pins.WRITTEN / "Wiring.v").read_text(encoding="utf-8")
    trees = pins.pinned()
    pins.require_unchanged(wiring, trees)

    with pytest.raises(NotModelledError, match=r"fit, which has changed\n.* then quote"):
        pins.require_unchanged(wiring.replace("sample.y, variant", "sample.w, variant"), trees)


numbers = st.sampled_from([0.0, 1.0, -1.0]) | st.floats(-2, 2) | st.floats(-1e300, 1e300)
label = st.integers(-(2**63), 2**63 - 1)
any_rows = st.integers(1, 4).flatmap(
    lambda m: st.tuples(lists(numbers, m), lists(label, m), lists(label, m))
)


@pytest.mark.parametrize("check", [x for x in CHECKS if x not in (checks.voters, losses)])
def test_a_check_returns_its_arguments_exactly_when_its_precondition_holds(check):
    takes, returned = CHECKS[check]
    first = z3.Real("w" if takes[0].axes else "x")
    proof = Proof({})
    proof.rows()
    precondition = proof.precondition(check.__name__, first)

    @given(any_rows, numbers)
    def agree(rows, x):
        w, y, y_hat = rows
        arguments = [w if takes[0].axes else x, y, y_hat][: len(takes)]

        if holds(precondition, {"w": w, "y": y, "y_hat": y_hat, "x": x}):
            results = check(*arguments)
            results = results if returned > 1 else [results]
            assert [np.asarray(result).tolist() for result in results] == arguments[:returned]
        else:
            with pytest.raises(ValueError, match="must"):
                check(*arguments)

    agree()


@given(scripts(classes=3), st.data())
def test_the_check_of_the_vote_returns_its_arguments(script, data):
    _, _, y_hats = script
    alphas = data.draw(lists(numbers, len(y_hats)))

    results = checks.voters(alphas, y_hats, [2, 0, 1])

    checked = [[x.tolist() for x in result] for result in results]
    assert checked == [alphas, list(map(list, y_hats)), [2, 0, 1]]


@given(st.lists(st.tuples(st.floats(1e-300, 1e300), st.floats(0, 1)), min_size=1))
def test_the_check_of_the_losses_returns_its_arguments(rows):
    w, loss = map(list, zip(*rows, strict=True))

    assert [result.tolist() for result in losses(w, loss)] == [w, loss]


@given(st.floats(-800, 800))
def test_the_decorator_changes_no_value(x):
    with np.errstate(all="ignore"):
        plain = np.exp(x)

    if np.isinf(plain):
        with pytest.raises(OverflowError):
            checks.raises_on_overflow(np.exp)(x)
    else:
        assert checks.raises_on_overflow(np.exp)(x) == plain
