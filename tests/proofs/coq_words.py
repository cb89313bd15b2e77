"""The Coq text for each axis, type and operation. coq/Python.v defines the operations."""

import re

from tests.proofs.shipped import ANSWERS, PREDICTOR, TRUTHS

INDICES = {
    **{"row": "i", "member": "i'", "class": "c", "round": "j"},
    **{"cut": "t", "candidate": "t'", "branch": "b", "pair": "ci"},
}
GIVEN_LENGTHS = {"row": "m", "member": "m'", "class": "K", "round": "T", "cut": "n"}
LENGTHS = GIVEN_LENGTHS | {"candidate": "(S n)", "branch": "3"}

TYPES = {
    **{"natural": "nat", "label": "nat", "real": "R", "extended": "extended", "truth": "bool"},
    **{"Round": "Round.t Predictor Answers", "Variant": "Variant.t"},
    **{sort.kind: sort.kind for sort in (PREDICTOR, TRUTHS, ANSWERS)},
}

_ON_WHOLE_NUMBERS = {"==": "({} =? {})", "!=": "(negb ({} =? {}))"}


def _comparisons(module: str) -> dict[str, str]:
    return {
        "==": f"({module}equal {{}} {{}})",
        "!=": f"(negb ({module}equal {{}} {{}}))",
        "<": f"({module}less {{0}} {{1}})",
        ">": f"({module}less {{1}} {{0}})",
        "<=": f"({module}at_most {{0}} {{1}})",
        ">=": f"({module}at_most {{1}} {{0}})",
    }


# By the kind of the last argument. A reduction gets the length of its axis first.
EXACT = {
    "label": _ON_WHOLE_NUMBERS,
    "natural": {**_ON_WHOLE_NUMBERS, "larger": "(Nat.max {} {})", "as_real": "(INR {})"},
    "truth": {
        **{"not": "(negb {})", "and": "({} && {})", "or": "({} || {})"},
        **{"any": "(any {} {})", "argmax": "(first_true {} {})"},
    },
    "real": {
        **{op: f"({{}} {op} {{}})" for op in "+-*/"},
        **{"negate": "(- {})", "abs": "(Rabs {})", "exp": "(exp {})", "log": "(ln {})"},
        **{"sum": "(sum {} {})", "max": "(maximum {} {})", "min": "(minimum {} {})"},
        **{"isclose": "(isclose {} {} {})", "as_extended": "(Finite {})"},
        **{"larger": "(larger {} {})", "smaller": "(smaller {} {})"},
        **_comparisons(""),
    },
    "extended": {
        **{"+": "(Extended.plus {} {})", "-": "(Extended.minus {} {})"},
        **{"*": "(Extended.times {} {})", "/": "(Extended.divide {} {})"},
        **{op: f"(Extended.{op} {{}})" for op in ("negate", "abs", "sign")},
        **{op: f"({op} {{}})" for op in ("isinf", "isnan", "isfinite")},
        **{"sum": "(Extended.sum {} {})", "max": "(Extended.maximum {} {})"},
        **_comparisons("Extended."),
    },
}
# coq/Float64.v defines these. NumPy adds whole arrays in another order than the numbers of one.
ROUNDED = EXACT | {
    "real": {
        **EXACT["real"],
        **{op: f"(nearest ({{}} {op} {{}}))" for op in "+-*/"},
        **{"exp": "(exp64 {})", "log": "(log64 {})", "isclose": "(isclose64 {} {} {})"},
        **{"sum": "(sum64 {} {})", "sum of arrays": "(add64 {} {})"},
    },
    "extended": {
        **EXACT["extended"],
        **{op: f"(nearest_extended {EXACT['extended'][op]})" for op in "+-*/"},
        **{"sum": "(sum_extended sum64 {} {})", "sum of arrays": "(sum_extended add64 {} {})"},
    },
}

_TEMPLATES = " ".join(x for ops in (*EXACT.values(), *ROUNDED.values()) for x in ops.values())

# A Python name that was one of these would capture it.
RESERVED = {
    *INDICES.values(),
    *LENGTHS.values(),
    *re.findall(r"(?<![.\w])[A-Za-z]\w*", _TEMPLATES),
    *("limit", "pass", "next", "returns", "for_each", "for_range", "tolist", "ravel"),
    *("O", "S", "true", "false", "Some", "None", "Infinity", "Ends", "Raises", "Yields"),
}
