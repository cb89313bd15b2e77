"""What the checker finds, and how it reads."""

import math
from dataclasses import dataclass
from typing import Literal

PARTS = ("α", "the update", "the stumps", "the stop", "the vote")


@dataclass(frozen=True)
class Fault:
    """The first thing that is wrong in a run.

    Attributes:
        round: The round, counted from 1. None for a key outside the rounds, such as `predictions`.
        quantity: The key in the run, such as `"alpha"` or `"next_weights[3]"`.
        expected: What the equations give, in the run's own convention and scale.
        found: What the run has. A `null` in place of a number is NaN.
        causes: The known mistakes that explain the whole run. There may be none, or several.
        measurements: What the run's numbers show, whatever the cause.
    """

    round: int | None
    quantity: str
    expected: object
    found: object
    causes: tuple[str, ...] = ()
    measurements: tuple[str, ...] = ()

    @property
    def place(self) -> str:
        """The round and the key, in words."""
        return self.quantity if self.round is None else f"round {self.round}, {self.quantity}"

    def __str__(self) -> str:
        cause_is = "Likely cause" if len(self.causes) == 1 else "Possible cause"
        # The last digits of an expected number are the replay's own rounding.
        is_float = isinstance(self.expected, float)
        expected = float(f"{self.expected:.14g}") if is_float else self.expected
        lines = [
            f"Does not conform: {self.place}",
            # repr keeps a label's control characters off the terminal.
            f"  expected  {expected!r}",
            f"  found     {self.found!r}",
            *(f"{cause_is}: {cause}." for cause in self.causes),
            *(f"Measured: {measurement}." for measurement in self.measurements),
        ]
        return "\n".join(lines)


@dataclass(frozen=True, repr=False)
class Report:
    """The result of `check`. Printed, or as a notebook's output, it is the text of the command.

    Attributes:
        rounds: How many rounds the run has.
        fault: The first fault, or None.
        remarks: What is worth knowing but does not fail the run.
        allowance: The most by which rounding let any α be off.
        unchecked: Where a fault could hide, and what to add. Any entry rules out status 0.
        vector: The id of the test vector that the run names.
        checked: The parts that the run shows to be right, such as `"the vote"`.
    """

    rounds: int
    fault: Fault | None
    remarks: tuple[str, ...]
    allowance: float
    unchecked: tuple[str, ...] = ()
    vector: str | None = None
    checked: tuple[str, ...] = ()

    @property
    def status(self) -> Literal[0, 1, 3]:
        """The command's exit status: 1 for a fault, 3 if one could hide, or else 0."""
        if self.fault is not None:
            return 1
        return 3 if self.unchecked else 0

    @property
    def conforms(self) -> bool:
        """Whether the status is 0."""
        return self.status == 0

    def __repr__(self) -> str:
        verdict = str(self.fault or self._without_fault())
        return "\n".join([verdict, *(f"Note: {remark}." for remark in self.remarks)])

    def _without_fault(self) -> str:
        extent = "1 round" if self.rounds == 1 else f"{self.rounds} rounds"
        if self.vector:
            extent += f" of the vector {self.vector}"
        if 0 < self.allowance < math.inf:
            extent += f", allowing each α at most ±{self.allowance:.2g}"
        verdict = "Conforms" if self.conforms else "Not fully checked"
        sentences = {
            verdict: "; ".join([extent, *self.unchecked]),
            "Checked": ", ".join(self.checked),
            "Not checked": ", ".join(part for part in PARTS if part not in self.checked),
        }
        return " ".join(f"{start}: {rest}." for start, rest in sentences.items() if rest)
