"""Labels: which are legal, how they are held unchanged, and their codes."""

from collections.abc import Sequence
from numbers import Real
from operator import length_hint

import numpy as np

from .._types import Array, Codes, Label, Labels, Mask
from .arrays import as_array, is_missing, one_per_row

LONGEST_PADDED = 100  # characters


def as_labels(y: object, name: str = "y") -> Labels:
    """One label per row, all numbers or all strings, and none missing."""
    is_text = isinstance(y, list | tuple) and any(isinstance(label, str) for label in y[:1])
    array = one_per_row(name, as_array(name, np.array(y, dtype=object) if is_text else y))
    if array is y and array.dtype.kind in "iu":  # such as the loop's codes, in every round
        return Labels(array)
    if array.dtype.kind in "OT" or not hasattr(y, "dtype"):
        # NumPy's own conversion can change labels, so look at them as they were given.
        objects = np.asarray(y, dtype=object)
        _require_one_kind(name, objects)
        array = label_array(objects.tolist())
    elif array.dtype.kind not in "biufU":
        raise ValueError(f"{name} must hold numbers or strings, got {array[0]!r}")
    if array.dtype.kind in "fO":
        _require_none_missing(name, array, array != array)
    return Labels(array)


def label_array(labels: Sequence[object]) -> Labels:
    """An array that gives these labels back: one of objects, if NumPy would change any.

    NumPy turns a member of an enumeration into other text or a bare number, drops a final NUL
    character, and rounds a huge integer that stands beside a float. It also pads every string
    to the longest, so that one long label would take memory on every row.
    """
    types = set(map(type, labels))
    if types <= {str, np.str_} and max(map(length_hint, labels)) > LONGEST_PADDED:
        return Labels(np.array(labels, dtype=object))
    if len(types) > 1:  # Python compares an integer with a float exactly, and NumPy does not
        labels = [label.item() if isinstance(label, np.generic) else label for label in labels]
    if all(kind in (bool, int, float, str) or issubclass(kind, np.generic) for kind in types):
        array = np.array(labels)
        if array.tolist() == list(labels):
            return Labels(array)
    return Labels(np.array(labels, dtype=object))


def holds_strings(labels: Labels) -> bool:
    """Whether these labels are strings, and not numbers."""
    return isinstance(labels[0], str)


def comparable(labels: Labels, others: Labels) -> Labels:
    """The same labels, in a type that NumPy compares exactly with that of `others`."""
    if labels.dtype != others.dtype and np.result_type(labels, others).kind == "f":
        for array in (labels, others):
            if array.dtype.kind in "iu" and max(array.max().item(), -array.min().item()) > 2**53:
                return Labels(labels.astype(object))
    return labels


def encode(classes: Labels, y: object, name: str) -> Codes:
    """The position of each label among the sorted `classes`."""
    labels = as_labels(y, name)
    codes = np.zeros(len(labels), dtype=np.intp)
    if holds_strings(labels) == holds_strings(classes):
        labels = comparable(labels, classes)
        codes = np.searchsorted(classes[:-1], labels)
    require_known(name, labels, classes[codes] == labels, classes)
    return Codes(codes.astype(np.min_scalar_type(len(classes))))


def codes_of(labels: Labels, few: Sequence[Label]) -> Codes:
    """As `encode`, for a few labels that are known to be among these, which may be in any order."""
    listed = labels.tolist()
    return Codes(all_codes(labels).take([listed.index(label) for label in few]))


def decode(classes: Labels, codes: Array) -> Labels:
    """The label that each code stands for."""
    return Labels(classes.take(codes.astype(np.intp, copy=False)))


def all_codes(classes: Labels) -> Codes:
    """The codes of the classes, in order."""
    return Codes(np.arange(len(classes), dtype=np.min_scalar_type(len(classes))))


def require_known(name: str, labels: Labels, known: Mask, classes: Labels) -> None:
    """Refuse the first label that is not `known`."""
    if not known.all():
        listed = np.array2string(classes, separator=", ", threshold=20)
        unknown = labels.item(known.argmin())
        raise ValueError(f"{name} holds the unknown label {unknown!r}; the classes are {listed}")


def _require_one_kind(name: str, objects: Array) -> None:
    types = set(map(type, objects))
    strings = [issubclass(kind, str) for kind in types]
    if all(strings) or all(issubclass(kind, Real | np.bool_) for kind in types):
        return
    _require_none_missing(name, objects, is_missing(objects))
    if any(strings):
        raise ValueError(f"{name} mixes strings with other labels")
    other = next(label for label in objects if not isinstance(label, Real | np.bool_))
    raise ValueError(f"{name} must hold numbers or strings, got {other!r}")


def _require_none_missing(name: str, array: Array, missing: Mask) -> None:
    if missing.any():
        row = missing.argmax()
        raise ValueError(f"{name}[{row}] is {array[row]}: a label is missing")
