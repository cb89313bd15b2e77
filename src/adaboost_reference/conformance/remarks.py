"""What is worth knowing about a run, though it does not change the verdict."""

from collections.abc import Iterator

from ..equations import TOLERANCE
from .comparison import Gap
from .replay import HALF, Replay


def on_the_rounds(replay: Replay) -> Iterator[str]:
    """What is unusual in the rounds, up to the fault."""
    passed = replay.run.rounds[: replay.passed]
    if replay.rules.convention == HALF:
        yield "α is read as half of equation (2), as in the ±1 convention"
    weights = [found.next_weights for found in replay.run.rounds[: replay.passed + 1]]
    if any(replay.rounding.scale_of(w) != 1 for w in weights if w is not None):
        yield "next_weights do not sum to 1, so only their ratios are compared"
    at_chance = [abs(found.alpha) < TOLERANCE * replay.run.eta for found in passed]
    if any(at_chance) and replay.rounding.decimals is None:
        yield (
            f"round {at_chance.index(True) + 1} is at chance level, so its α is 0 and changes "
            'nothing; the reference drops it and stops with "chance"'
        )
    if replay.fault is not None and replay.coarse:
        yield f"round {replay.coarse[0]} is too coarse to check, so the fault may begin earlier"


def on_the_stumps(found: list[Gap], passed: int) -> Iterator[str]:
    """The rounds whose predictor has more or less error than the best stump."""
    kinds = {
        "is not a least-error stump": [gap for gap in found if gap.r > gap.best_r],
        "beats every stump": [gap for gap in found if gap.r < gap.best_r],
    }
    for what, rounds in kinds.items():
        if rounds:
            count = f"{len(rounds)} of {passed} rounds"
            yield f"the predictor {what} in {count}, first in round {rounds[0].round}: {rounds[0]}"
