"""What a verdict says besides its fault: what was checked, where one could hide, and notes."""

import difflib
import math
import re
import reprlib
from collections.abc import Iterator

from ..equations import TOLERANCE
from .comparison import NOT_THE_BEST
from .diagnosis import diagnose, first_fault
from .replay import COARSE, HALF, Replay
from .report import Fault
from .run_format import Fields, Run, UnknownKeys
from .stored import IDS

MOST_BY_HAND = 30  # rows; a program seldom rounds its weights, so it has to show that it does


def checked_parts(replay: Replay, vector: Run | None, best_stumps: bool) -> tuple[str, ...]:
    """The report's `PARTS` that the run shows to be right."""
    run = replay.run
    shown = {
        "α": bool(run.rounds) and not replay.coarse,
        "the update": _update_coarseness(replay) <= COARSE and not replay.coarse,
        "the stumps": best_stumps and bool(run.rounds),
        "the stop": _shows_stop(replay, vector),
        "the vote": run.given.predictions is not None,
    }
    return tuple(part for part in shown if shown[part])


def hiding_places(replay: Replay, vector: Run | None) -> Iterator[str]:
    """What the run should have shown and does not, each with its remedy."""
    given = replay.run.given
    if replay.coarse:
        yield (
            f"the numbers are too coarse in {len(replay.coarse)} of the rounds, first in round "
            f"{replay.coarse[0]}: add digits, or check a run with fewer rows and rounds"
        )
    elif COARSE < _update_coarseness(replay) < math.inf:
        yield "the weights are too coarse to check the update: add digits, or a second round"
    if vector is not None and given.predictions is None:
        yield 'the vector tests the vote: add "predictions"'
    shows_stop = _shows_stop(replay, vector)
    if not shows_stop and vector is not None:
        yield 'the vector tests why the run ends: add "stop"'
    elif not shows_stop and (given.stop not in (None, "rounds") or not given.rounds):
        yield 'nothing shows that the run was right to stop: add "dropped"'


def on_rounded_weights(replays: list[Replay]) -> Iterator[str]:
    """The other reading of a run that passes only by rounding its weights, if that is in doubt."""
    *failed, passed = replays
    otherwise = [replay for replay in failed if replay.rounding.carried != "all"]
    unshown = any(found.next_weights is None for found in passed.run.rounds)
    unlikely = unshown and len(passed.run.given.y) > MOST_BY_HAND
    if unlikely or passed.coarse or diagnose(otherwise)[1].causes:
        remedy = ': add "next_weights"' if unshown else ""
        yield f"if the weights are not rounded, {first_fault(otherwise)}{remedy}"


def misspelled(keys: UnknownKeys) -> Iterator[str]:
    """Each unknown key that is nearly one which the run leaves out."""
    for path, absent in keys.items():
        known = {name.lower(): name for name in absent}
        spelling = path.removeprefix("rounds[].")
        words = map(str.lower, re.findall("[A-Z]?[a-z]+|[A-Z]", spelling))
        near = [word for word in words if word in known]
        near += difflib.get_close_matches(spelling.lower(), known)
        if near:
            yield f'the key {reprlib.repr(path)} is unknown: add "{known[near[0]]}"'


def lost_id(name: str | None, fields: Fields, unknown: UnknownKeys) -> Iterator[str]:
    """A vector's id that is null, misplaced or misspelled. Any other names the user's own."""
    ids = [each for each in IDS if each not in ("samme", "m1", "chance")]  # also ordinary words
    if name is None and ("vector" in fields or any(fields.get(key) in ids for key in unknown)):
        yield 'a test vector\'s id is null or under another key: write it as "vector", or remove it'
    elif name is not None and name not in IDS:
        for near in difflib.get_close_matches(name, IDS, n=1, cutoff=0.8):
            yield f'no test vector has the id {reprlib.repr(name)}: write "{near}"'


def on_the_rounds(replay: Replay) -> Iterator[str]:
    """What is unusual in the rounds, up to the fault."""
    if replay.rules.convention == HALF:
        yield "α is read as half of equation (2), as in the ±1 convention"
    weights = [found.next_weights for found in replay.run.rounds[: replay.passed + 1]]
    if any(replay.rounding.scale_of(w) != 1 for w in weights if w is not None):
        yield "next_weights do not sum to 1, so only their ratios are compared"
    alphas = [found.alpha for found in replay.run.rounds[: replay.passed]]
    at_chance = [abs(alpha) < TOLERANCE * replay.run.eta for alpha in alphas]
    if any(at_chance) and replay.rounding.decimals is None:
        yield (
            f"round {at_chance.index(True) + 1} is at chance level, so its α is 0 and changes "
            'nothing; the reference drops it and stops with "chance"'
        )
    if replay.fault is not None and replay.coarse:
        yield f"round {replay.coarse[0]} is too coarse to check, so the fault may begin earlier"


def on_the_stumps(gaps: list[Fault], passed: int) -> Iterator[str]:
    """The rounds whose predictor has more or less error than the best stump."""
    if gaps:
        yield (
            f"{NOT_THE_BEST} in {len(gaps)} of {passed} rounds, first in round {gaps[0].round}: "
            f"r = {gaps[0].found:.6g}, and the best stump has {gaps[0].expected:.6g}"
        )


def _shows_stop(replay: Replay, vector: Run | None) -> bool:
    given = replay.run.given
    if replay.after_perfect_round or given.dropped is not None:
        return True
    return vector is not None and (given.stop is not None or vector.stop == "rounds")


def _update_coarseness(replay: Replay) -> float:
    """An update shows in the next round, or else in its own weights. Infinite if in neither."""
    updates = [found for found in replay.run.rounds if math.isfinite(found.alpha)]
    if len(updates) > 1:
        return 0.0
    if updates and updates[0].next_weights is not None:
        return replay.rounding.coarseness(updates[0].next_weights)
    return math.inf
