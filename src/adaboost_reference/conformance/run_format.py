"""The run format, defined once: these types decode a file and also give its JSON Schema."""

import decimal
import json
import math
import os
import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Annotated, Literal, get_args

import msgspec
import numpy as np
from msgspec import Meta, Struct

from .._input import checks
from .._input.arrays import same_length
from .._types import Floats, Label, Stop, VariantName

MAX_BYTES = 256 * 2**20
MAX_VOTES = 50_000_000  # rows times labels

_NOT_FINITE = "[+-]?(?:inf|Inf|Infinity|nan|NaN)"
_FRACTION = "-?[0-9]{1,5000}/[1-9][0-9]{0,4999}"

JsonLabel = bool | Label
Answer = JsonLabel | None  # a faulty predictor may give null
Spelled = Annotated[str, Meta(pattern=f"^(?:{_NOT_FINITE}|{_FRACTION})$")]
Number = float | Spelled
Tier = Literal["core", "edge"]
Fields = dict[str, object]
UnknownKeys = dict[str, list[str]]  # for each one's path, the known keys that are absent beside it


class KeptRound(Struct):
    """One kept round."""

    y_hat: Annotated[list[Answer], Meta(description="The predictor's label for each row.")]
    alpha: Annotated[Number | None, Meta(description="The predictor's weight in the vote.")]
    r: Annotated[Number | None, Meta(description="The predictor's weighted error.")] = None
    next_weights: Annotated[
        list[Number | None] | None,
        Meta(description="Each row's weight after the round, on any scale."),
    ] = None


class Vector(Struct):
    """What a test vector says about itself."""

    id: Annotated[str, Meta(description="Its stable name, which is also its file's.")]
    catches: Annotated[str, Meta(description="The mistakes that it is there to catch.")] = ""
    max_rounds: Annotated[int | None, Meta(description="The most rounds to run.")] = None
    tier: Annotated[Tier | None, Meta(description="Core if it needs nothing, or else edge.")] = None
    needs: Annotated[
        list[str], Meta(description="What it takes beyond a plain two-class AdaBoost.")
    ] = []
    stumps: Annotated[
        list[dict[str, JsonLabel]],
        Meta(description="Each kept round's stump: feature, threshold, left, right and missing."),
    ] = []
    votes: Annotated[
        list[list[Number]], Meta(description="For each row, the sum of α for each of the classes.")
    ] = []


class Run(Struct, kw_only=True):
    """One run of AdaBoost."""

    format: Annotated[Literal[1], Meta(description="The version of this format.")]
    vector: Annotated[
        Vector | str | None,
        Meta(description="The id of the test vector that was run, or that vector's description."),
    ] = None
    variant: Annotated[VariantName, Meta(description="SAMME or AdaBoost.M1.")] = "samme"
    eta: Annotated[
        Annotated[float, Meta(gt=0)] | Spelled, Meta(description="The learning rate η.")
    ] = 1.0
    X: Annotated[
        list[list[Number | None]] | None,
        Meta(description="The features of each row, with null for a missing value."),
    ] = None
    y: Annotated[list[JsonLabel], Meta(min_length=1, description="Each row's true label.")]
    sample_weight: Annotated[
        list[Annotated[float, Meta(ge=0)] | Spelled] | None,
        Meta(description="Each row's initial weight, on any scale. Equal if left out."),
    ] = None
    classes: Annotated[
        list[Answer] | None, Meta(description="The labels that have initial weight, in any order.")
    ] = None
    rounds: Annotated[list[KeptRound], Meta(description="The kept rounds, in order.")]
    stop: Annotated[Stop | None, Meta(description="Why the run ended.")] = None
    dropped: Annotated[
        list[Answer] | None, Meta(description="The y_hat of the round that was not kept.")
    ] = None
    predictions: Annotated[
        list[Answer] | None, Meta(description="The ensemble's label for each row.")
    ] = None

    def __post_init__(self) -> None:
        checks.learning_rate(as_float(self.eta))
        labels = set(self.y)
        if len({isinstance(label, str) for label in labels}) > 1:
            raise ValueError("y mixes strings with numbers")
        if any(isinstance(label, float) and not math.isfinite(label) for label in labels):
            raise ValueError("y holds a label that is not finite")
        if len(labels) * len(self.y) > MAX_VOTES:
            raise ValueError(
                f"y has {len(self.y):,} rows and {len(labels):,} labels: "
                f"the limit for their product is {MAX_VOTES:,}"
            )
        by_row = {k: getattr(self, k) for k in ("X", "sample_weight", "dropped", "predictions")}
        for j, kept in enumerate(self.rounds):
            by_row[f"rounds[{j}].y_hat"] = kept.y_hat
            by_row[f"rounds[{j}].next_weights"] = kept.next_weights
        for key, values in by_row.items():
            if values is not None:
                same_length(key, len(values), "y", len(self.y))
        X = self.X or []
        for i, row in enumerate(X):
            if len(row) != len(X[0]):
                raise ValueError(f"X[{i}] has {len(row)} values, but X[0] has {len(X[0])}")


def schema() -> str:
    """The JSON Schema (draft 2020-12) of the run format, as JSON text."""
    draft = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    text = msgspec.json.encode(draft | msgspec.json.schema(Run))
    return msgspec.json.format(text).decode() + "\n"


def as_float(number: Number | None) -> float:
    """The value of a number of the format. JavaScript writes NaN as null."""
    if isinstance(number, str) and "/" in number:
        # Decimals read any number of digits, and round a huge quotient to an infinite float.
        return float(decimal.Context(prec=40).divide(*map(decimal.Decimal, number.split("/"))))
    return math.nan if number is None else float(number)


def as_floats(numbers: Sequence[Number | None]) -> Floats:
    """The values of a list of numbers."""
    try:
        return np.array(numbers, dtype=float)
    except ValueError:  # NumPy reads every number but a fraction
        return np.array([as_float(number) for number in numbers])


def require_size(size: int) -> None:
    """Refuse a run of more bytes than the limit."""
    if size > MAX_BYTES:
        raise ValueError(f"the run is larger than the limit of {MAX_BYTES // 2**20} MiB of JSON")


def write(run: Run) -> str:
    """The JSON text, with one line for each key and for each round."""
    text = bytearray(b"{")
    for key, value in msgspec.structs.asdict(run).items():
        if key == "rounds" and value:
            text += b'\n "rounds": [\n  %b\n ],' % b",\n  ".join(map(msgspec.json.encode, value))
        elif value is not None:
            text += b'\n "%b": %b,' % (key.encode(), msgspec.json.encode(value))
    text[-1:] = b"\n}"
    require_size(len(text) + len(run.rounds) + 20)  # room for Windows line ends
    return text.decode()


def read(source: str | bytes | Mapping[str, object]) -> tuple[Run, Fields, UnknownKeys]:
    """The run, its keys as they were written, and those that the format does not know."""
    if isinstance(source, os.PathLike) or (isinstance(source, str) and "{" not in source):
        raise ValueError("check takes a run's JSON text, not a file's name: read the file first")
    try:
        if isinstance(source, str | bytes):
            plain = _parse(source)
        else:
            plain = msgspec.to_builtins(source, enc_hook=_to_builtin, str_keys=True)
        fields = msgspec.convert(plain, Fields)
        fields = _with_known_format(fields)
        checks.choice("variant", fields.get("variant", "samme"), get_args(VariantName))
        if fields.get("stop") is not None:
            checks.choice("stop", fields["stop"], get_args(Stop))
        run = msgspec.convert(fields, Run)
    except RecursionError:
        raise ValueError("the run is nested too deeply") from None
    except msgspec.ValidationError as error:
        number = 'a number without quotes, "inf" or a fraction'
        message = re.sub("`str` matching regex '.*'", number, str(error))
        raise ValueError(f"not a valid run: {message}") from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise ValueError(f"a run must be JSON in UTF-8: {error}") from None

    rounds = msgspec.convert(fields["rounds"], list[Fields])
    unknown = _unknown_keys([fields], Run, "") | _unknown_keys(rounds, KeptRound, "rounds[].")
    return run, fields, unknown


def _unknown_keys(objects: list[Fields], kind: type[Struct], at: str) -> UnknownKeys:
    known = kind.__struct_fields__
    absent = [key for key in known if any(fields.get(key) is None for fields in objects)]
    unknown = {key for fields in objects for key in fields}.difference(known)
    return {at + key: absent for key in sorted(unknown)}


def _parse(source: str | bytes) -> object:
    require_size(len(source))
    text = source.decode(json.detect_encoding(source)) if isinstance(source, bytes) else source
    text = text.removeprefix("\ufeff")
    try:
        return msgspec.json.decode(text)
    except msgspec.DecodeError:
        # A port that has gone wrong prints NaN or inf without quotes, and still needs a verdict.
        string_or_word = rf'"(?:[^"\\]|\\.)*+"?|({_NOT_FINITE})\b'
        quoted = re.sub(string_or_word, lambda m: f'"{m[1]}"' if m[1] else m[0], text)
        return msgspec.json.decode(quoted)


def _with_known_format(fields: Fields) -> Fields:
    """Refuse a later format before its keys are misread. Some languages write 1 as 1.0."""
    version = fields.get("format")
    if isinstance(version, int | float) and version >= 2:
        raise ValueError(
            f"format is {version}, and this release reads only format 1: upgrade adaboost-reference"
        )
    return fields | {"format": 1} if isinstance(version, float) and version == 1 else fields


def _to_builtin(value: object) -> object:
    if isinstance(value, Fraction):
        return float(value)
    if not hasattr(value, "__array__"):
        raise ValueError(f"a run cannot hold a value of type {type(value).__name__}")
    return np.asarray(value).tolist()
