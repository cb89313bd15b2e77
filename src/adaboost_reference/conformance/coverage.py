"""How much of a run without a fault was checked, and where a fault could still hide."""

import difflib
import math
import re
import reprlib
from collections.abc import Iterator

from .replay import COARSE, Replay
from .report import Part
from .run_format import Run, UnknownKeys
from .stored import IDS


def checked_parts(replay: Replay, vector: Run | None, best_stumps: bool) -> tuple[Part, ...]:
    """The parts of AdaBoost that the run shows to be right."""
    run = replay.run
    shown: dict[Part, bool] = {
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
    if not _shows_stop(replay, vector):
        if vector is not None:
            yield 'the vector tests why the run ends: add "stop"'
        elif given.stop not in (None, "rounds"):
            yield f'nothing shows that the stop "{given.stop}" is right: add "dropped"'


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


def misspelled_id(name: str) -> Iterator[str]:
    """An id that is nearly a test vector's. Any other describes a vector of the user's own."""
    for near in difflib.get_close_matches(name, IDS, n=1, cutoff=0.8):
        yield f'no test vector has the id {reprlib.repr(name)}: write "{near}"'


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
