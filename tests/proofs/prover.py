"""Turns terms into Z3 formulas, and has Z3 prove statements about them.

Hypotheses and conclusions are read as holding for every row. Each division, logarithm, check and
sum brings a side condition, which is proved on the spot from the hypotheses made before it.
"""

import itertools
import operator
from functools import partial
from types import SimpleNamespace

import z3

from tests.proofs import axioms
from tests.proofs.axioms import exp, log
from tests.proofs.numeric import as_input, describe, evaluator, holds

# Counted in Z3's own steps, so that a busy machine gets the same answer as an idle one.
STEP_LIMIT = 20_000_000

Y, Y_HAT = z3.Reals("y y_hat")
OPERATIONS = {
    **{"+": operator.add, "-": operator.sub, "*": operator.mul, "negate": operator.neg},
    **{"==": operator.eq, "!=": operator.ne, "where": z3.If, "exp": exp},
    **{"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge},
}


class ProofError(AssertionError):
    """The theorem was not proved."""


class CounterexampleError(ProofError):
    """A conclusion is false, on numbers that were confirmed with the true exp and log."""


class Proof:
    """One theorem in the making. `code` holds the translated functions, as Z3 formulas."""

    def __init__(self, functions):
        self.functions = functions
        self.hypotheses = []
        self.proved = {}
        self.conclusions = 0
        self.context = z3.Context()  # its own, so that the search does not depend on earlier tests
        self.code = SimpleNamespace(**{name: partial(self._call, name) for name in functions})

    def rows(self):
        """Weights, labels and predictions for any number of rows, with no weight negative."""
        self.assume(axioms.row_is_in_totals(), axioms.missed == (Y_HAT != Y))
        return axioms.w, Y, Y_HAT

    def assume(self, *hypotheses):
        self.hypotheses += hypotheses

    def show(self, *conclusions):
        example = _solve(self.hypotheses, self.context)
        if example is None or not holds(z3.And(self.hypotheses), example):
            raise ProofError("no numbers were found that meet the hypotheses")
        for conclusion in conclusions:
            self._prove(conclusion, "the conclusion", CounterexampleError)
            self.conclusions += 1

    def sum(self, term):
        """Σ over the rows. The coefficients are a guess, and Z3 proves that the guess is right."""

        def at(w, missed):
            """The term with all of the row's variables fixed, so the same on every row."""
            row = (axioms.w, w), (Y, 0), (Y_HAT, int(missed)), (axioms.missed, missed)
            return z3.substitute(term, *((x, x.sort().cast(value)) for x, value in row))

        b, d = at(0, True), at(0, False)
        coefficients = [z3.simplify(x) for x in (at(1, True) - b, b, at(1, False) - d, d)]
        self._prove(term == axioms.summand(*coefficients), "the rule for sums")
        return z3.simplify(axioms.summed(*coefficients))

    def precondition(self, check, first):
        """When a function of `checks` returns, given its first argument."""
        match check:
            case "rows" | "weights":
                return z3.And(first >= 0, self.sum(first) > 0)
            case "error_rate":
                return z3.And(first >= 0, first <= 1)
            case "learning_rate":
                return first > 0
            case "exponent" | "finite_alpha":  # they refuse only NaN and infinity
                return z3.BoolVal(True)

    def _call(self, name, *args):
        parameters, _, body = self.functions[name]
        args = [arg if z3.is_expr(arg) else z3.RealVal(arg) for arg in args]
        return self._formula(body, dict(zip(parameters, args, strict=True)))

    def _formula(self, term, names):
        match term.op:
            case "name":
                return names[term.name]
            case "let":
                value, body = term.args
                values = self._formula(value, names)
                values = values if len(term.binds[0]) > 1 else [values]
                return self._formula(body, names | dict(zip(term.binds[0], values, strict=True)))
            case "if":  # Z3 has no infinity, so its theorems must exclude these cases
                condition, _, otherwise = term.args
                self._prove(z3.Not(self._formula(condition, names)), "no early return is taken")
                return self._formula(otherwise, names)
        return self._operation(term, [self._formula(arg, names) for arg in term.args])

    def _operation(self, term, args):
        match term.op:
            case "constant":
                return z3.Q(term.number.numerator, term.number.denominator)
            case "tuple":
                return args
            case "as_extended":
                return args[0]
            case "call":
                return self._call(term.name, *args)
            case "check":
                self._prove(self.precondition(term.name, args[0]), f"checks.{term.name}")
                return args[: len(term.sort.parts)] or args[0]
            case "sum":
                return self.sum(*args)
            case "/":
                self._prove(args[1] != 0, "the divisor is not zero")
                return args[0] / args[1]
            case "log":
                self._prove(args[0] > 0, "the logarithm is of a positive number")
                return log(*args)
        return OPERATIONS[term.op](*args)

    def _prove(self, claim, what, error=ProofError):
        if claim.get_id() in self.proved:
            return
        if (found := _solve([*self.hypotheses, z3.Not(claim)], self.context)) is not None:
            # Z3 knows exp and log only by their axioms, so its numbers are tried on the true ones.
            if holds(z3.And(self.hypotheses), found) and not holds(claim, found):
                raise error(f"{what} fails at {describe(found)}:\n{claim}")
            raise ProofError(
                f"{what} does not follow from the axioms, although Z3's numbers are "
                f"no true counterexample: {describe(found)}:\n{claim}"
            )
        self.proved[claim.get_id()] = claim  # kept alive, or Z3 would reuse its id


def prove(theorem, functions):
    proof = Proof(functions)
    theorem(proof, proof.code)
    if not proof.conclusions:
        raise ProofError("the theorem has no conclusion")


def _subterms(formulas):
    """Each distinct subterm once, after its own subterms."""
    found = {}

    def visit(x):
        if x.get_id() not in found:
            for child in x.children():
                visit(child)
            found[x.get_id()] = x

    for formula in formulas:
        visit(formula)
    return list(found.values())


def _solve(formulas, context):
    """Numbers that satisfy the formulas and the axioms, or None if Z3 proves that none do."""
    subterms = _subterms(formulas)
    logs = [x for x in subterms if x.decl().eq(log)]
    powers = [x.arg(0) for x in subterms if x.decl().eq(exp)] + logs
    powers = list({a.get_id(): a for a in [*powers, z3.RealVal(0)]}.values()) if powers else []
    facts = [
        *(axioms.exp_undoes_log(x.arg(0)) for x in logs),
        *(fact(a) for a in powers for fact in (axioms.exp_is_positive, axioms.exp_of_zero)),
        *(axioms.exp_increases(a, b) for a, b in itertools.permutations(powers, 2)),
        *(
            axioms.exp_of_sum(a, b, c)
            for a, b in itertools.combinations_with_replacement(powers, 2)
            for c in powers
            if not (c.eq(a) or c.eq(b))
        ),
    ]
    # To Z3 each exp(...) and log(...) is one more unknown, which leaves a decidable problem.
    unknowns = [(x, z3.Real(f"#{n}")) for n, x in enumerate([*logs, *map(exp, powers)])]
    problem = z3.substitute(z3.And(*formulas, *facts), *unknowns)

    solver = z3.Tactic("qfnra-nlsat", context).solver()
    solver.set(rlimit=STEP_LIMIT)
    solver.add(problem.translate(context))
    answer = solver.check()
    if answer == z3.unsat:
        return None
    if answer != z3.sat:
        raise ProofError(f"Z3 gave up: {solver.reason_unknown()}")
    variables = [
        x for x in subterms if z3.is_const(x) and x.decl().kind() == z3.Z3_OP_UNINTERPRETED
    ]
    value = partial(solver.model().eval, model_completion=True)
    return as_input({str(x): evaluator(value(x.translate(context)))({}) for x in variables})
