r"""The theorems about one round, as Z3 proves them. They are over the reals.

`code` is the shipped Python, translated. `w`, `y` and `y_hat` are one row out of any number, so a
line that mentions them is about every row. Between two truths, `==` reads "if and only if".
"""

from z3 import And, If, Implies, Or, Q, Real, Reals

from tests.proofs.axioms import exp, log

HALF = Q(1, 2)
eta = Real("eta")


def a_round(proof):
    """Any rows, with some weight on missed rows and some on the others, so 0 < r < 1; and η > 0."""
    w, y, y_hat = proof.rows()
    proof.assume(proof.sum(If(y_hat != y, w, 0)) > 0, proof.sum(If(y_hat == y, w, 0)) > 0, eta > 0)
    return w, y, y_hat


def two_classes(*labels):
    return And(*(Or(label == 0, label == 1) for label in labels))


def error_is_a_share(proof, code):
    r"""$r$ is the missed share of the weight. It lies in $[0, 1]$, and is the same at any scale of
    the weights. This holds at $r = 0$ and $r = 1$ too.

    Source: Géron, Equation 7-1.
    """
    (w, y, y_hat), scale = proof.rows(), Real("scale")
    proof.assume(proof.sum(w) > 0, scale > 0)

    r = code.weighted_error(w, y, y_hat)

    proof.show(
        r * proof.sum(w) == proof.sum(If(y_hat != y, w, 0)),
        And(r >= 0, r <= 1),
        code.weighted_error(scale * w, y, y_hat) == r,
    )


def vote_sign(proof, code):
    r"""$\alpha > 0$ exactly when $r < \frac12$, and $\alpha = 0$ exactly when $r = \frac12$.
    As $r$ rises, $\alpha$ strictly falls.

    Source: a consequence of Géron's Equation 7-2.
    """
    r, higher = Reals("r higher")
    proof.assume(r > 0, r < higher, higher < 1, eta > 0)

    alpha = code.predictor_weight(r, eta)

    proof.show(
        (alpha > 0) == (r < HALF),
        (alpha == 0) == (r == HALF),
        code.predictor_weight(higher, eta) < alpha,
    )


def weights_grow(proof, code):
    r"""A missed row of positive weight gains weight exactly when $\alpha > 0$, and loses weight
    exactly when $\alpha < 0$. Every other row keeps its weight. This holds for any $\alpha$.

    Source: a consequence of Géron's Equation 7-3.
    """
    (w, y, y_hat), alpha = proof.rows(), Real("alpha")
    proof.assume(proof.sum(w) > 0)

    new = code.update_weights(w, y, y_hat, alpha)

    proof.show(
        Implies(Or(y_hat == y, w == 0, alpha == 0), new == w),
        Implies(And(y_hat != y, w > 0), (new > w) == (alpha > 0)),
        Implies(And(y_hat != y, w > 0), (new < w) == (alpha < 0)),
    )


def weights_sum_to_one(proof, code):
    r"""Normalising gives weights that sum to 1, in the same proportions as before.

    Source: the step that follows Géron's Equation 7-3.
    """
    w, _, _ = proof.rows()
    proof.assume(proof.sum(w) > 0)

    share = code.normalize(w)

    proof.show(proof.sum(share) == 1, share * proof.sum(w) == w)


def shares_grow(proof, code):
    r"""After normalisation, the share of a missed row grows exactly when $\alpha > 0$ and shrinks
    exactly when $\alpha < 0$. The shares of the other rows move the opposite way. Rows of weight
    zero are the exception: they stay at zero.

    Source: Freund and Schapire (1997), page 126, describe the case $\alpha > 0$.
    """
    w, y, y_hat = a_round(proof)

    _, alpha, after = code.step(w, y, y_hat, eta, 2)
    before = code.normalize(w)

    proof.show(
        Implies(w > 0, (after > before) == If(y_hat != y, alpha > 0, alpha < 0)),
        Implies(w > 0, (after < before) == If(y_hat != y, alpha < 0, alpha > 0)),
        Implies(w == 0, after == 0),
    )


def half_error(proof, code):
    r"""Under the new weights, the same predictor has error $\frac12$ exactly when $\eta = 1$ or
    $r = \frac12$.

    Source: at $\eta = 1$, Freund and Schapire (1997), footnote 2 on page 126.
    """
    w, y, y_hat = a_round(proof)

    r, _, next_w = code.step(w, y, y_hat, eta, 2)

    proof.show((code.weighted_error(next_w, y, y_hat) == HALF) == Or(eta == 1, r == HALF))


def flip(proof, code):
    r"""With two classes, the flipped predictor has error $1 - r$ and weight $-\alpha$. It leads to
    the same normalised weights, and adds the same to the difference between the two votes. Coq also
    shows that `vote` then gives the same answers, whatever the other predictors are.

    Source: Freund and Schapire (1997), page 131, note that $1 - h$ can replace $h$.
    """
    w, y, y_hat = a_round(proof)
    proof.assume(two_classes(y, y_hat))
    flipped = 1 - y_hat

    r, alpha, next_w = code.step(w, y, y_hat, eta, 2)
    flipped_r, flipped_alpha, flipped_w = code.step(w, y, flipped, eta, 2)

    proof.show(
        flipped_r == 1 - r,
        flipped_alpha == -alpha,
        flipped_w == next_w,
        If(flipped == 1, flipped_alpha, -flipped_alpha) == If(y_hat == 1, alpha, -alpha),
    )


def conventions_agree(proof, code):
    r"""With two classes and $\eta = 1$, three updates give the same normalised weights: Géron's;
    the paper's, which multiplies the correct rows by $\beta = r / (1 - r)$; and the one for labels
    $\pm 1$, which multiplies every row by $\exp(-\frac{\alpha}{2} y \hat y)$.

    Source: Géron, Equation 7-3, and Freund and Schapire (1997), Figure 2.
    """
    w, y, y_hat = a_round(proof)
    proof.assume(two_classes(y, y_hat))

    r, alpha, next_w = code.step(w, y, y_hat, 1, 2)
    beta_form = w * If(y_hat == y, r / (1 - r), 1)
    signed_form = w * exp(-alpha / 2 * (2 * y - 1) * (2 * y_hat - 1))

    proof.show(code.normalize(beta_form) == next_w, code.normalize(signed_form) == next_w)


def progress(proof, code):
    r"""$Z < 1$ exactly when $\eta < 2$ and $r \ne \frac12$. At $\eta = 1$ it is
    $2 \sqrt{r (1 - r)}$, and every other real $\alpha$ gives a larger $Z$.

    Source: for the least value, Freund and Schapire (1997), after Eq. (20).
    """
    r, other = Reals("r other")
    proof.assume(r > 0, r < 1, eta > 0)

    z = code.z(r, code.predictor_weight(r, eta))
    best = code.predictor_weight(r, 1)
    least = code.z(r, best)

    proof.show(
        And(least > 0, least * least == 4 * r * (1 - r)),
        least <= z,
        (z < 1) == And(eta < 2, r != HALF),
        Implies(other != best, least < code.z(r, other)),
    )


def samme_sign(proof, code):
    r"""With $K \ge 2$ classes, the round's $\alpha$ is SAMME's, equation (13). It is positive
    exactly when $r < 1 - 1/K$, and zero exactly when $r = 1 - 1/K$. At $K = 2$ it is the $\alpha$
    of (2). For every $K$, the round reports the $r$ of (1), and its next weights are (3) with this
    $\alpha$, normalised.

    Source: at $\eta = 1$, Algorithm 2 of Zhu, Rosset, Zou and Hastie, *Multi-class AdaBoost* (2006
    preprint).
    """
    (w, y, y_hat), k = a_round(proof), Real("k")
    proof.assume(k >= 2)

    r, alpha, next_w = code.step(w, y, y_hat, eta, k)

    proof.show(
        (alpha > 0) == (r < 1 - 1 / k),
        (alpha == 0) == (r == 1 - 1 / k),
        Implies(k == 2, alpha == code.predictor_weight(r, eta)),
        r == code.weighted_error(w, y, y_hat),
        alpha == eta * (log((1 - r) / r) + log(k - 1)),
        next_w == code.normalize(code.update_weights(w, y, y_hat, alpha)),
    )


def samme_progress(proof, code):
    r"""At $\eta = 1$, SAMME's $\alpha$ gives $Z = K \sqrt{r (1 - r) / (K - 1)}$. Below chance
    level, $Z < 1$ exactly when $r < 1/K$. So with more than two classes a positive $\alpha$ is not
    enough to lower the bound.

    Source: a consequence of Algorithm 2 of Zhu, Rosset, Zou and Hastie (2006).
    """
    r, k = Reals("r k")
    proof.assume(r > 0, r < 1, k >= 2)

    alpha = code.predictor_weight(r, 1) + log(k - 1)
    z = code.z(r, alpha)
    odds = exp(alpha) * r == (1 - r) * (k - 1)  # Z3 needs this step spelled out

    proof.show(
        And(odds, z > 0, z * z * (k - 1) == k * k * r * (1 - r)),
        And(odds, Implies(r < 1 - 1 / k, (z < 1) == (r < 1 / k))),
    )


THEOREMS = [
    error_is_a_share,
    vote_sign,
    weights_grow,
    weights_sum_to_one,
    shares_grow,
    half_error,
    flip,
    conventions_agree,
    progress,
    samme_sign,
    samme_progress,
]
