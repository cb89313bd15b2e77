"""The test vectors, read from their files. tests/conformance/generator.py works them out."""

from pathlib import Path
from typing import Literal, get_args

import msgspec

from .._input import checks
from .run_format import Run, Tier, Vector

FOLDER = Path(__file__).with_name("vectors")
IDS = sorted(path.stem for path in FOLDER.glob("*.json"))


def vectors(tier: Literal["core", "edge"] | None = None) -> dict[str, str]:
    """The JSON text of each test vector, by its id. Each is a run that conforms.

    Args:
        tier: `"core"` or `"edge"` for those vectors alone.
    """
    if tier is not None:
        checks.choice("tier", tier, get_args(Tier))
    return {name: _text(name) for name in IDS if tier in (None, tier_of(load(name)))}


def load(name: str) -> Run:
    """The run of the vector with this id."""
    return msgspec.json.decode(_text(name), type=Run)


def tier_of(run: Run) -> Tier | None:
    """The tier of a vector."""
    return run.vector.tier if isinstance(run.vector, Vector) else None


def _text(name: str) -> str:
    return (FOLDER / f"{name}.json").read_text("utf-8").rstrip()
