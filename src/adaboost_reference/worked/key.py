"""The answer key: one object, in four forms."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from .._display import forms, latex, words
from .._display.document import Block, Grid, Heading, Paragraph
from .._input import checks
from ..boosting import Round
from ..bounds import training_bounds
from ..ensemble import Ensemble
from . import sections
from .working import Working

KeyPart = int | Literal["summary"] | None


@dataclass(frozen=True, eq=False, repr=False)
class Key:
    r"""A run with all its working. Print it, or leave it as the last line of a notebook cell.

    Each form gives the whole key. With `round=`, counted from 1, it gives that round's part, and
    with `round="summary"` only the table of rounds and why they stopped.

    Attributes:
        ensemble: What `boost` returns for the same rounds. `half` does not halve its $\alpha$.
        rounds: Each kept `Round`, with its weights. It is empty past `max_rows`.
        stop: Why the run ended: a `Stop`, or `"correct"` or `"digits"` for the key's own stops.
    """

    ensemble: Ensemble
    rounds: Sequence[Round]
    stop: str
    stall: str
    working: Working

    @property
    def rules(self) -> list[str]:
        """Each kept round's predictor, in words."""
        return [round.rule for round in self.working.records]

    def text(self, round: KeyPart = None) -> str:
        """Plain text, as the command prints it."""
        return forms.text(blocks(self, round))

    def markdown(self, round: KeyPart = None) -> str:
        """Markdown, with pipe tables."""
        return forms.markdown(blocks(self, round))

    def latex(self, round: KeyPart = None) -> str:
        """A whole LaTeX file."""
        return latex.latex(blocks(self, round))

    def html(self, round: KeyPart = None) -> str:
        """A fragment of HTML, with no script."""
        return forms.html(blocks(self, round))

    def __repr__(self) -> str:
        return self.text().rstrip()

    def _repr_html_(self) -> str:
        return self.html()


def blocks(key: Key, round: KeyPart = None, in_detail: int | None = None) -> list[Block]:
    """The key, or a part of it, as a document. Only the first `in_detail` rounds get a section."""
    exercise = key.working.exercise
    rounds = key.working.records
    if round is not None and round != "summary":
        if checks.count("round", round, least=1) > len(rounds):
            count = words.counted(len(rounds), "round")
            raise ValueError(f"round is {round}, but the key has {count}")
        return list(sections.kept_round(exercise, rounds[round - 1]))

    details = [] if round else _details(key.working, in_detail)
    ending = sections.ending(exercise, key.stop, len(rounds), key.stall)
    if not rounds:
        return [*details, *ending]
    bounds = training_bounds(key.ensemble)
    table = sections.all_rounds(exercise, rounds, bounds)
    if round == "summary":
        return [table, *ending]
    summary = [table, sections.legend(exercise, rounds, bounds, with_symbols=not details), *ending]
    if not details:
        return summary
    by_row = sections.vote_by_row(exercise, key.working.tally.by_row()) if exercise.rows else []
    vote = [Heading("The vote"), *sections.vote_formula(exercise, rounds), *by_row]
    return [*details, Heading("All rounds"), *summary, *vote]


def _details(working: Working, in_detail: int | None) -> list[Block]:
    """Each round's section, or nothing if they would say no more than their table."""
    exercise = working.exercise
    shown = working.records[:in_detail]
    is_detailed = exercise.rows or exercise.exact_weights or any(r.is_given for r in shown)
    details = [b for round in shown if is_detailed for b in sections.kept_round(exercise, round)]
    if (dropped := working.given.candidates) and len(shown) == len(working.records):
        verdict = Paragraph(["This round is not kept."])
        details += [Heading(f"Round {len(shown) + 1}"), Grid(dropped), verdict]
    return [sections.introduction(exercise, shown), *details] if details else []
