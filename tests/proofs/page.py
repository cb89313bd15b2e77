"""The Markdown of docs/theorems.md that is drawn from the proofs. It runs no prover."""

import re
import textwrap

from tests.proofs import coq_source, pins
from tests.proofs.catalogue import (
    AXIOMS_OF_THE_REALS,
    HERE,
    coq_definitions,
    coq_results,
    foundations,
    python_functions,
)
from tests.proofs.edits import EQUIVALENT
from tests.proofs.only_tested import ONLY_TESTED
from tests.proofs.shipped import SHIPPED, definitions
from tests.proofs.translator import translate

Z3 = python_functions(HERE / "theorems.py")
COQ = coq_results()
SAMPLED = {
    name: (path.name, function)
    for path in sorted(HERE.parent.glob("properties/test_*.py"))
    for name, function in python_functions(path).items()
}

END_TO_END = [
    *("boost_bound", "weak_to_strong", "margins_grow"),
    *("stops_are_exact", "vote_is_exact", "margin_sign"),
]
CONDITION = ["edge_is_necessary", "samme_can_stall"]
STUMP = ["search_is_the_definition", "stump_is_best"]
ONE_ROUND = [name for name in Z3 if "\nSource: " in Z3[name].words]
WHOLE_RUNS = [
    *("exponential_loss", "training_bound", "m1_bound", "samme_bound"),
    *("exponential_decay", "margin_bound"),
]
EXTENSIONS = ["graded_step", "m2_bound", "real_bound"]
FLOAT64 = ["boost_bound_float64", "weights_grow_float64", "round_float64"]
LISTED = END_TO_END + CONDITION + STUMP + ONE_ROUND + WHOLE_RUNS + EXTENSIONS + FLOAT64

ANY_BOOST = "`boost`, with either variant and any number of classes"
BINARY_BOOST = "`boost` with two classes"
COVERAGE = {
    ANY_BOOST: ["boost_bound", "boost_bound_float64", "margins_grow", "stops_are_exact"],
    BINARY_BOOST: ["weak_to_strong"],
    "`boost` on six rows": ["samme_can_stall"],
    "Any vote": ["edge_is_necessary"],
    "`predict` and `margins`": ["vote_is_exact", "margin_sign"],
    "The default stump": STUMP,
    "One round, with any number of classes": [
        *("error_is_a_share", "weights_grow", "weights_sum_to_one", "shares_grow"),
        *("samme_sign", "samme_progress", "weights_grow_float64", "round_float64"),
    ],
    "One round of (1) to (3): two classes, or M1": ["vote_sign", "half_error", "progress"],
    "One round with two classes": ["flip", "conventions_agree"],
    "The bare loop, with no stop and an exact vote": WHOLE_RUNS,
    "`boost_m2`": ["m2_bound"],
    "`boost_real`": ["real_bound"],
    "The round that M2 and R2 share": ["graded_step"],
}

# The page prints the definitions of these files once, so no theorem repeats them.
SHOWN_WHOLE = {
    *("Rows", "Python", "Run", "Float64"),
    *("Wiring", "StumpWiring", "ExtensionWiring", "Wiring64"),
}

# How a theorem names a source, and that source's anchor on the Cite page.
SOURCES = {
    "Freund and Schapire (1997)": "freund-schapire-1997",
    "Géron": "geron-2019",
    "Mukherjee and Schapire (2013)": "mukherjee-schapire-2013",
    "Schapire and Singer (1999)": "schapire-singer-1999",
    "Schapire, Freund, Bartlett and Lee (1998)": "schapire-1998",
    "Zhu, Rosset, Zou and Hastie": "zhu-2006",
}


def checker(name):
    coq = "Coq with Flocq" if name in FLOAT64 else "Coq"
    return f"{coq} and Z3" if name in Z3 else coq


def coverage():
    def links(names):
        return ", ".join(f"[`{name}`](#{name})" for name in names)

    rows = (f"| {algorithm} | {links(names)} |" for algorithm, names in COVERAGE.items())
    return "\n".join(["| Stated about | Theorems |", "|---|---|", *rows])


def translated():
    return _collapsed("What is translated", _by_file(entry.source for entry in SHIPPED.values()))


def quoted():
    return _collapsed("What is quoted", _by_file(pins.functions().values()))


def only_tested():
    items = (
        f"- **{title}** ({', '.join(f'`{name}`' for name in names)}). {assumed}"
        for title, names, assumed in ONLY_TESTED
    )
    return "\n".join(["The rest of these is only tested. The proofs assume:\n", *items])


def axioms():
    items = (f"- `{x.split('.')[-1]}`: {meaning}\n" for x, meaning in AXIOMS_OF_THE_REALS.items())
    return "".join(items)


def _by_file(functions):
    files = {}
    for function in dict.fromkeys(functions):
        path = function.__module__.removeprefix("adaboost_reference.").replace(".", "/")
        files.setdefault(path, []).append(f"`{function.__qualname__}`")
    return "\n".join(f"- In `{path}.py`: {', '.join(names)}" for path, names in files.items())


def equivalent_edits():
    items = (
        f"- In `{SHIPPED[function].source.__name__}`, `{edit}`: {reason}."
        for function, reasons in EQUIVALENT.items()
        for edit, reason in reasons.items()
    )
    return _collapsed("The edits that no proof notices, and why", "\n".join(items))


def theorems(names):
    return "\n\n".join(map(_theorem, names))


def tests_of(name):
    """The pytest ids of a theorem's tests, by who does the checking."""
    ids = {"Coq": f"tests/proofs/test_coq.py::test_theorem[{name}]"}
    ids |= {"Z3": f"tests/proofs/test_z3.py::test_theorem[{name}]"} if name in Z3 else {}
    return ids | {"Hypothesis": f"tests/properties/{SAMPLED[f'test_{name}'][0]}::test_{name}"}


def linked(source):
    """The words after "Source:", with a link for each work."""
    source = " ".join(source.split())
    for work, anchor in SOURCES.items():
        source = source.replace(work, f"[{work}](cite.md#{anchor})")
    return source


def _theorem(name):
    words, source = (Z3.get(name) or COQ[name]).words.split("\n\nSource: ")
    checked = f"Proved in {checker(name)}. Source: {linked(source)}\n{{ .checked }}"
    parts = [f"### `{name}` {{ #{name} }}", _block('!!! result ""', f"{words}\n\n{checked}")]
    run = {by: _fence("sh", f'uv run pytest "{test}"') for by, test in tests_of(name).items()}
    parts += [run["Coq"], coq_result(name, "As Coq checks it")]
    named = [x for x in re.findall(r"`(\w+)`", words) if x in COQ and x not in LISTED]
    parts += [coq_result(x, f"`{x}`") for x in named if COQ[x].keyword == "Theorem"]
    if (example := f"{name}_is_not_vacuous") in COQ:
        parts.append(coq_result(example, "An example that meets its hypotheses"))
    if name in Z3:
        stated = _fence("python", Z3[name].source, "theorems.py")
        parts.append(_collapsed("As Z3 checks it", f"{run['Z3']}\n\n{stated}"))
    # The anchor is inside the collapsed block, so that a link to it opens the block.
    path, sampled = SAMPLED[f"test_{name}"]
    test = [
        f'<span id="{name}-test"></span>',
        run["Hypothesis"],
        _fence("python", sampled.source, path),
    ]
    parts.append(_collapsed("Its Hypothesis test", "\n\n".join(test)))
    return "\n\n".join(parts)


def coq_result(name, title):
    """The result, after the definitions that its statement needs."""
    result = COQ[name]
    needed = definitions_in(result.statement, result.module).values()
    source = "\n\n".join([*needed, f"{result.statement}\n{result.proof}"])
    return _code(title, "coq", source, f"coq/{result.module}.v")


def definitions_in(text, module):
    """The definitions that a text in this Coq file needs, each after those that it needs itself."""
    visible = foundations(module)
    known = {name: (file, source) for file, name, source in coq_definitions() if file in visible}
    found = {}

    def visit(text):
        for word in dict.fromkeys(re.findall(r"(?<![.\w])\w+", text)):
            file, definition = known.pop(word, (None, ""))
            if file and file not in SHOWN_WHOLE:
                visit(definition.split(":=", 1)[1])
                found[word] = definition

    visit(text)
    return found


def helpers():
    """What the Z3 theorems share."""
    source = "\n\n\n".join(Z3[name].source for name in Z3 if name not in ONE_ROUND)
    return _code("The shared hypotheses", "python", source, "theorems.py")


def generated():
    """The Python as Coq receives it."""
    files = coq_source.files(translate(definitions()))
    lines = "\n\n".join(f"(* {name}.v *)\n{text}" for name, text in files.items()).splitlines()
    source = "\n".join(textwrap.fill(line, 100, subsequent_indent=" " * 6) for line in lines)
    return _code("The shipped Python, translated for Coq", "coq", source, "generated")


def rows():
    source = "\n".join(text for file, _, text in coq_definitions() if file == "Rows")
    return _code("Rows, their sums and their weights", "coq", source, "coq/Rows.v")


def whole_file(path, title):
    language = "coq" if path.endswith(".v") else "python"
    return _code(title, language, (HERE / path).read_text(encoding="utf-8").strip(), path)


def _code(title, language, source, path):
    return _collapsed(title, _fence(language, source, path))


def _fence(language, source, path=""):
    title = f' title="{path}"' if path else ""
    return f"```{{.{language} .no-copy{title}}}\n{source}\n```"


def _collapsed(title, body):
    return _block(f'??? quote "{title}"', body)


def _block(head, body):
    return f"{head}\n\n{textwrap.indent(body, '    ')}"
