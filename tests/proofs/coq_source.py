"""Prints terms as Coq definitions: over the reals, and some again with float64's rounding.

An array is a function from its indices to its elements. Each axis has its own index and its own
length, so a function on rows also takes their number, m.
"""

import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import chain

from tests.proofs.coq_words import EXACT, GIVEN_LENGTHS, INDICES, LENGTHS, RESERVED, ROUNDED, TYPES
from tests.proofs.shipped import ANSWERS, PREDICTOR, SHIPPED, TRUTHS
from tests.proofs.terms import Function, NotModelledError, Sort, Term, require

Functions = Mapping[str, Function]

IN_FLOAT64 = [
    *("weighted_error", "predictor_weight", "update_weights", "normalize", "step", "until_stop"),
    *("winner", "finite_alphas", "elect", "z"),
]


def files(functions: Functions) -> dict[str, str]:
    """The text of each generated file."""
    printed: dict[str, list[tuple[str, Function]]] = {}
    for name, function in functions.items():
        printed.setdefault(SHIPPED[name].file, []).append((name, function))
    sources = {file: _file(file, entries, functions) for file, entries in printed.items()}
    return sources | {"PyTolerance": _constants(functions), "PyFloat64": _in_float64(functions)}


def _file(file: str, entries: list[tuple[str, Function]], functions: Functions) -> str:
    used = [
        term
        for _, function in entries
        for term in _subterms(*function.defaults.values(), function.body)
    ]
    required = {SHIPPED[term.name].file for term in used if term.op in ("call", "function")}
    required |= {"PyTolerance" for term in used if term.op == "global"}
    head = f"Require Export {' '.join(['Python', *sorted(required - {file})])}."
    printers = (_Printer(name, function, functions, EXACT) for name, function in entries)
    return "\n\n".join([head, *(printer.definition() for printer in printers)])


def _constants(functions: Functions) -> str:
    terms = _subterms(*(function.body for function in functions.values()))
    values = {(term.name, term.args[0].number) for term in terms if term.op == "global"}
    lines = (f"Definition {name} : R := {_number(value)}." for name, value in sorted(values))
    return "\n\n".join(["Require Export Python.", *lines])


def _in_float64(functions: Functions) -> str:
    """Each operation is rounded. exp, log and the order of a sum are whatever NumPy's are."""
    printers = (_Printer(name, functions[name], functions, ROUNDED, "64") for name in IN_FLOAT64)
    return "\n\n".join(
        [
            "Require Export Float64 PyLoop PyTolerance.",
            "Section Rounded.",
            "Variables (exp64 log64 : R -> R) (sum64 add64 : nat -> weights -> R).",
            *(printer.definition() for printer in printers),
            "End Rounded.",
        ]
    )


def _subterms(*terms: Term) -> Iterator[Term]:
    for term in terms:
        yield term
        yield from _subterms(*term.args)


def _number(fraction: Fraction) -> str:
    return str(fraction) if fraction.denominator == 1 else f"({fraction})".replace("/", " / ")


def _type(sort: Sort) -> str:
    parts = [f"({text})" if "->" in text else text for text in map(_type, sort.parts)]
    if sort.kind == "tuple":
        return "nat -> " * len(sort.axes) + " * ".join(["nat"] * _has_members(sort) + parts)
    if sort.kind == "function":
        return " -> ".join(parts)
    if sort.kind.endswith("function"):  # it also gets the number of the pass
        *takes, gives = parts
        result = f"option ({gives})" if sort.kind == "fallible function" else gives
        return " -> ".join(["nat", *takes, result])
    if sort.form == "iterator" and not sort.axes:
        return f"iterator ({TYPES[sort.kind]})"
    return "nat -> " * len(_indices(sort)) + TYPES[sort.kind]


def _indices(sort: Sort) -> list[str]:
    return [INDICES[axis] for axis in sort.axes if axis]


def _lengths(function: Function) -> list[str]:
    sorts = [*function.parameters.values()]
    sorts += [part for sort in sorts if sort.kind == "function" for part in sort.parts]
    axes = {axis for sort in sorts for axis in sort.axes}
    return [length for axis, length in GIVEN_LENGTHS.items() if axis in axes]


def _apply(*words: str) -> str:
    return words[0] if len(words) == 1 else f"({' '.join(words)})"


def _bare(text: str) -> str:
    """Without the brackets round it, which only make the text harder to read."""
    depth = 0
    for character in text[:-1]:
        depth += {"(": 1, ")": -1}.get(character, 0)
        if depth == 0:
            return text
    return text[1:-1] if text.startswith("(") else text


def _operand(text: str) -> str:
    """An application needs no brackets beside an infix operator."""
    return _bare(text) if re.fullmatch(r"\((?!if |let )[\w. ]+\)", text) else text


def _pattern(names: Sequence[str]) -> str:
    return names[0] if len(names) == 1 else f"({', '.join(names)})"


def _has_members(sort: Sort) -> bool:
    """Such a tuple holds the number of members first."""
    return sort.kind == "tuple" and any("member" in part.axes for part in sort.parts)


def _each_binding(names: Sequence[str], sequence: Term, text: str) -> str:
    element = f"{text} {_indices(sequence.sort)[0]}"
    if len(names) == 1:
        require(not _has_members(sequence.sort), "members that are not unpacked")
        return f"let {names[0]} := {element} in "
    length = [LENGTHS["member"]] if _has_members(sequence.sort) else []
    return f"let '{_pattern([*length, *names])} := {element} in "


class _Printer:
    def __init__(
        self,
        name: str,
        function: Function,
        functions: Functions,
        operations: Mapping[str, Mapping[str, str]],
        suffix: str = "",
    ) -> None:
        self.name = name
        self.function = function
        self.functions = functions
        self.operations = operations
        self.suffix = suffix
        terms = list(_subterms(function.body))
        self.locals = {*function.parameters}
        self.locals |= {name for x in terms for name in chain(*x.binds)}
        self.locals |= {x.name for x in terms if x.op in ("for", "fold")}
        hidden = RESERVED | {name} | {x.name for x in terms if x.op in ("call", "global")}
        advice = "Rename it: the generated Coq uses that name for something else."
        for local in self.locals:
            require(local not in hidden, f"the name {local} in {name}", advice)

    def definition(self) -> str:
        parameters, defaults, body = self.function
        # Python.v defines `keep`.
        typed = [f"{x} : {_type(sort)}" for x, sort in parameters.items() if x != "keep"]
        words = re.findall(r"\w+", " ".join(typed))
        types = [sort.kind for sort in (PREDICTOR, TRUTHS, ANSWERS) if sort.kind in words]
        if body.op == "fields":
            return self.record(types, typed)
        head = [self.name + self.suffix]
        head += [f"{{{' '.join(types)} : Type}}"] if types else []
        counts = ["limit", "pass"] if body.op == "forever" else _lengths(self.function)
        head += [f"({x})" for x in ([f"{' '.join(counts)} : nat"] if counts else []) + typed]
        keyword = "Fixpoint" if body.op == "forever" else "Definition"
        lines = [_wrap([keyword, *head, ":="]), textwrap.indent(self.block(body), "  ") + "."]
        for x, value in defaults.items() if not self.suffix else ():
            lines.append(f"Definition default_{x}_of_{self.name} := {self.whole(value)}.")
        return "\n".join(lines)

    def record(self, types: list[str], fields: list[str]) -> str:
        head = _apply(*types, ": Type") + " " if types else ""
        lines = [f"Module {self.name}.", f"  Record t {head}:= make {{"]
        lines += [textwrap.indent(";\n".join(fields), "    "), "  }."]
        if types:
            implicit = " ".join(types)
            lines += [
                f"  Arguments {x} {{{implicit}}}." for x in ("make", *self.function.parameters)
            ]
        return "\n".join([*lines, f"End {self.name}."])

    def block(self, term: Term) -> str:
        """Statements, a line each."""
        first, *rest = term.args or [term]
        match term.op:
            case "let":
                return self.assignment(term.binds[0], first, self.block(*rest))
            case "if":
                test, leaving = _bare(self.whole(first)), self.block(rest[0])
                return f"if {test} then {leaving} else\n{self.block(rest[1])}"
            case "forever":
                body = textwrap.indent(self.block(first), "  ")
                return f"match limit with O => Ends | S limit =>\n{body}\nend"
            case "yield":
                return f"Yields {self.whole(first)} (\n{self.block(*rest)})"
            case "again":
                return " ".join([self.name, "limit (S pass)", *self.function.parameters])
            case "for":
                body = textwrap.indent(self.block(rest[0]), "  ")
                head = f"for_each {self.whole(first)} (fun {term.name} next =>"
                return f"{head}\n{body})\n({self.block(rest[1])})"
            case "keep":
                return f"keep {self.whole(first)} (\n{self.block(*rest)})"
            case "returns":
                return f"returns {self.whole(first)}"
            case "next":
                return "next"
        return self.whole(term) if term.op == "tuple" else _bare(self.whole(term))

    def assignment(self, names: Sequence[str], value: Term, rest: str) -> str:
        pattern = _pattern(names)
        if value.op == "attempt":
            call = " ".join([value.name, "pass", *map(self.whole, value.args)])
            return f"match {call} with None => Raises | Some {pattern} =>\n{rest} end"
        text = self.whole(value)
        if text == pattern:  # a check
            return rest
        if len(names) > 1:
            return f"let '{pattern} := {text} in\n{rest}"
        return f"let {pattern} := {_bare(text)} in\n{rest}"

    def whole(self, term: Term) -> str:
        """A value. An array is a function of its indices."""
        args = term.args
        match term.op:
            case "name" | "global" | "function":
                return term.name
            case "check":
                returned = args[: len(term.sort.parts) or 1]
                text = ", ".join(map(self.whole, returned))
                return f"({text})" if len(returned) > 1 else text
            case "tuple":
                members = (self.whole(x) if x.sort.parts else _bare(self.whole(x)) for x in args)
                return f"({', '.join(members)})"
            case "call":
                lengths = _lengths(self.functions[term.name])
                return _apply(term.name + self.suffix, *lengths, *map(self.whole, args))
            case "ask":
                return _apply(term.name, "pass", *map(self.whole, args))
            case "apply":
                return _apply(term.name, *map(self.whole, args))
            case "fold":
                start, stop, one_pass, state = args
                head = f"for_range {self.whole(start)} {self.whole(stop)}"
                body = textwrap.indent(self.block(one_pass), "  ")
                names = self.whole(state)
                return f"{head} (fun {term.name} '{names} =>\n{body}) {names}"
            case "tolist":
                return _apply("tolist", self.whole(*args))
            case "make":
                return _apply(f"{term.sort.kind}.make", *map(self.whole, args))
            case "field":
                return _apply(f"{args[0].sort.kind}.{term.name}", self.whole(*args))
            case "if":
                return "(if {} then {} else {})".format(*(_bare(self.whole(x)) for x in args))
        indices = _indices(term.sort)
        element = self.element(term)
        return f"(fun {' '.join(indices)} => {_bare(element)})" if indices else element

    def element(self, term: Term) -> str:
        """The value of an array at the indices of its axes."""
        args = term.args
        match term.op:
            case "name" | "global" | "check" | "call" | "apply" | "field" | "if" | "tuple":
                return _apply(self.whole(term), *_indices(term.sort))
            case "constant":
                return _number(term.number) + "%nat" * (term.sort.kind == "natural")
            case "truth":
                return term.name
            case "infinity":
                return "Infinity"
            case "stop":
                return f"Stop.{term.name}"
            case "length":
                return LENGTHS[term.name]
            case "position":
                return INDICES[term.name]
            case "take":
                array, position = args
                return _apply(self.whole(array), self.element(position), *_indices(array.sort)[1:])
            case "each":
                lets = map(_each_binding, term.binds, args[1:], map(self.whole, args[1:]))
                return f"({''.join(lets)}{_bare(self.element(args[0]))})"
            case "prepend":
                return "(match t' with O => {} | S t => {} end)".format(*map(self.element, args))
            case "three":
                cases = "(match b with O => {} | S O => {} | _ => {} end)"
                return cases.format(*(_bare(self.element(x)) for x in args))
            case "ravel":
                return _apply("ravel", LENGTHS["row"], self.whole(*args), INDICES["pair"])
            case "where":
                return "(if {} then {} else {})".format(*(_bare(self.element(x)) for x in args))
            case "same":
                return self.element(*args)
        templates = self.operations.get(args[-1].sort.kind, {})
        template = templates.get(term.op)
        if term.sort.axes:
            template = templates.get(f"{term.op} of arrays", template)
        if template is None:
            raise NotModelledError(f"{term.op} in this place")
        if not term.name:
            infix = "({} " in template
            return template.format(*(_operand(x) if infix else x for x in map(self.element, args)))
        along = f"(fun {INDICES[term.name]} => {_bare(self.element(*args))})"
        if args[0].op == "name" and args[0].sort.axes == (term.name,):
            along = args[0].name
        return template.format(LENGTHS[term.name], along)


def _wrap(words: list[str]) -> str:
    """Lines of at most 100 characters, broken only between the words."""
    text = " ".join(word.replace(" ", "\0") for word in words)
    lines = textwrap.wrap(text, 100, subsequent_indent="    ", break_on_hyphens=False)
    return "\n".join(lines).replace("\0", " ")
