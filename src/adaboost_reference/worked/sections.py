"""The parts of a key, as blocks of a document. They work nothing out."""

from collections.abc import Iterator, Sequence

import numpy as np

from .._display import words
from .._display.document import Block, Column, Grid, Heading, Math, Notes, Paragraph
from .._run import REASONS
from .._types import Floats
from ..equations import TOLERANCE
from .exact import MAX_DIGITS
from .notation import number
from .records import Exercise
from .ties import are_listed
from .working import WorkedRound

TIE_RULE = "tied: a constant wins, then the first feature, then the lowest threshold"
NEAR_TIE = f"The tied errors differ, but by less than the tolerance of {TOLERANCE}."
FLIPPED = "flipped: r is above ½, so α is negative, and the vote swaps this round's answers"
KEY_REASONS = {
    **{str(stop): reason for stop, reason in REASONS.items()},
    "perfect": f"{REASONS['perfect']} and decides alone",
    "correct": "the vote gets every row right",
    "digits": f"the next round's fractions pass the limit of {MAX_DIGITS} digits",
}


def introduction(exercise: Exercise, rounds: Sequence[WorkedRound]) -> Notes:
    """What the symbols of the rounds mean."""
    items = _symbols(exercise)
    grows = Math("exp(α)")
    if exercise.half:
        items.append(["updated: the weight times ", grows, " if missed, else ", Math("exp(−α)")])
        items.append([Math("Z"), ": the sum of the updated weights"])
    else:
        items.append(["after (3): each missed row's weight times ", grows])
        items.append([Math("Z"), ": the sum of the weights after (3), times ", Math("exp(−α/2)")])
    if exercise.learner is None and not are_listed(exercise):
        items.append(["tied stumps are not listed for this table"])
    elif exercise.learner is None and any(round.choice.ties for round in rounds):
        items.append([TIE_RULE])
    return Notes(items)


def kept_round(exercise: Exercise, round: WorkedRound) -> Iterator[Block]:
    """The choice, r, α, Z and the weights."""
    yield Heading(f"Round {round.j}")
    choice = round.choice
    near = [NEAR_TIE] if choice.is_near_tie else []
    if choice.candidates:
        yield Grid(choice.candidates)
        tie = ", the first listed of those that tie." if choice.ties else ""
        yield Paragraph([" ".join([f"Chosen: {round.rule}{tie}", *near])])
    else:
        name = "Given" if round.is_given else Math(f"h{round.j}")
        yield Paragraph([name, f": {round.rule}"])
        if choice.ties:
            yield Notes([[note] for note in [*(f"tied: {rule}" for rule in choice.ties), *near]])
    r, alpha, z = Math(f"r = {round.r}"), Math(f"α = {round.alpha}"), Math(f"Z = {round.z}")
    yield Paragraph([r, ",  ", alpha, ",  ", z])
    if round.alpha.value < 0:
        yield Paragraph([FLIPPED])
    if by_row := round.by_row():
        yield Grid([Column("row", [*exercise.rows, "sum"], is_words=True), *by_row])


def all_rounds(exercise: Exercise, rounds: Sequence[WorkedRound], bounds: Floats) -> Grid:
    """One line for each kept round."""
    columns = [
        Column("round", [str(round.j) for round in rounds]),
        Column(Math("r"), [number(round.r.value) for round in rounds]),
        Column(Math("α"), [number(round.alpha.value) for round in rounds]),
        Column(Math("α/2"), [round.half_alpha for round in rounds]),
        Column("error", [round.error for round in rounds]),
        Column("bound", list(map(number, bounds))),
        Column(_noun(exercise), [round.rule for round in rounds], is_words=True),
        Column("", ["flipped" if round.alpha.value < 0 else "" for round in rounds], is_words=True),
    ]
    return Grid(columns)


def legend(
    exercise: Exercise, rounds: Sequence[WorkedRound], bounds: Floats, with_symbols: bool
) -> Notes:
    """What the columns of `all_rounds` mean."""
    items = _symbols(exercise) if with_symbols else []
    if rounds[0].half_alpha:
        items.append(
            [Math("α/2"), ": what many books call α; their normalised weights are the same"]
        )
    error = "error: the ensemble's error on these rows"
    if np.ptp(exercise.sample.w) > 0:
        error += ", by their initial weights"
    if exercise.target is None:
        error += "; a tied vote counts as wrong"
    items.append([error])
    items.append(["bound: what that error cannot exceed, the product of every ", Math("Z")])
    if np.any(bounds > 1):
        items[-1].append("; above 1 it says nothing")
    if with_symbols and any(round.alpha.value < 0 for round in rounds):
        items.append([FLIPPED])
    return Notes(items)


def ending(exercise: Exercise, stop: str, kept: int, stall: str) -> list[Block]:
    """Why the run ended."""
    spans = [f"Stopped after {words.counted(kept, 'round')}: {KEY_REASONS[stop]}."]
    if stop in ("chance", "too_weak"):
        spans += [" Chance level is ", Math(f"r = {exercise.k - 1}/{exercise.k}"), "."]
    if stop == "too_weak" and len(exercise.sample.classes) == 2:
        spans.append(" M1 keeps no flipped round.")
    if not kept and exercise.target is not None:
        spans.append(" The ensemble then predicts the heaviest class, the first on a tie.")
    return [Paragraph(spans), Paragraph([f"{stall}."])] if stall else [Paragraph(spans)]


def vote_formula(exercise: Exercise, rounds: Sequence[WorkedRound]) -> list[Block]:
    """With two classes the vote is the sign of one sum. With more, each class has a sum."""
    classes = exercise.sample.classes
    terms = [span for round in rounds for span in _term(round, is_signed=len(classes) == 2)]
    if len(classes) != 2:
        meaning = [Math("H(x)"), " is the class ", Math("c"), " with the largest "]
        meaning += [Math("f(x, c)"), ". A bracket is 1 if what it says is true, else 0."]
        return [Paragraph([Math("f(x, c) ="), *terms]), Paragraph(meaning)]
    meaning = [Math("H(x) = sign(f(x))"), "."]
    negative, positive = classes[exercise.signed_classes].tolist()
    if (negative, positive) != (-1, 1):
        meaning.append(f" Here the label {positive} counts as +1 and {negative} as -1.")
    return [Paragraph([Math("f(x) ="), *terms]), Paragraph(meaning)]


def vote_by_row(exercise: Exercise, columns: Sequence[Column]) -> list[Block]:
    """Each row's vote and margin. The last column has the verdicts."""
    is_signed = len(exercise.sample.classes) == 2
    lead = Math("y·f(x)") if is_signed else "the true class's vote minus the largest other"
    notes = [["margin: ", lead, ", divided by the sum of every ", Math("|α|")]]
    if exercise.target is not None and "tie" in columns[-1].cells:
        notes.append(["tie: the first in sorted order of the tied classes wins"])
    return [Grid([Column("row", exercise.rows, is_words=True), *columns]), Notes(notes)]


def _noun(exercise: Exercise) -> str:
    return "stump" if exercise.learner is None else "classifier"


def _symbols(exercise: Exercise) -> list[list[str]]:
    k = exercise.k
    formula = "ln((1 − r)/r)" if k == 2 else f"ln((1 − r)/r) + ln {k - 1}"
    factors = ["½"] if exercise.half else []
    if exercise.eta != 1:
        factors.append(words.in_full(exercise.eta))
    if factors:
        formula = "·".join([*factors, formula if k == 2 else f"({formula})"])
    return [
        [Math("r"), f": the {_noun(exercise)}'s weighted error"],
        [Math("α"), ": its vote, ", Math(formula)],
    ]


def _term(round: WorkedRound, is_signed: bool) -> list[str]:
    """The round's α times its answer. A line may break before it."""
    alpha = round.alpha
    size = f"({alpha.exact.removeprefix('-')})" if alpha.exact else words.decimal(abs(alpha.value))
    sign = "− " if alpha.value < 0 else "+ " if round.j > 1 else ""
    answer: str = Math(f"h{round.j}(x)")
    if round.is_given:  # it keeps its own name, which may well be h1 in round 2
        answer = f"{round.rule}(x)" if round.rule.isidentifier() else f"({round.rule})"
    factor = [answer] if is_signed else ["[", answer, Math(" = c"), "]"]
    return [" ", Math(f"{sign}{size}·"), *factor]
