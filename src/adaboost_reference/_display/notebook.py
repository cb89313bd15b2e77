"""What a notebook shows for an ensemble and for a stump."""

from collections.abc import Sequence

from .._types import Predictor
from . import forms, words
from .document import Block, Column, Grid, Paragraph

ROUNDS_AT_EACH_END = 5


def stump_bundle(stump: words.AnyStump) -> dict[str, str]:
    """The stump's rule."""
    return {"text/plain": words.printable(words.rule(stump, f"x[{stump.feature}]"))}


def ensemble_bundle(
    summary: str, rounds: Sequence[tuple[float, float, Predictor]], features: Sequence[str] | None
) -> dict[str, str]:
    """The first and the last rounds, each given by its r, its α and its predictor."""
    count = len(rounds)
    shown: list[int | None] = list(range(count))
    if count > 2 * ROUNDS_AT_EACH_END + 1:
        shown[ROUNDS_AT_EACH_END:-ROUNDS_AT_EACH_END] = [None]

    def line(j: int) -> list[str]:
        r, alpha, predictor = rounds[j]
        name = words.name(predictor)
        if isinstance(predictor, words.AnyStump):
            feature = features[predictor.feature] if features else f"x[{predictor.feature}]"
            name = words.rule(predictor, feature)
        return [str(j + 1), words.decimal(r), words.decimal(alpha), name]

    blocks: list[Block] = [Paragraph([f"Ensemble of {words.counted(count, 'round')} {summary}"])]
    if count:
        lines = [["…"] * 4 if j is None else line(j) for j in shown]
        places, errors, alphas, names = zip(*lines, strict=True)
        numbers = [Column("round", places), Column("r", errors), Column("α", alphas)]
        blocks.append(Grid([*numbers, Column("predictor", names, is_words=True)]))
    return {"text/plain": forms.text(blocks).rstrip(), "text/html": forms.html(blocks)}
