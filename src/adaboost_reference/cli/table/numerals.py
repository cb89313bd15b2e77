"""Numbers as people write them: with a decimal comma, grouped thousands, a fraction or a unit."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from itertools import islice

# For each decimal mark, the characters that may group the thousands.
_GROUPING = {".": ",' ’", ",": ".' ’"}
_NUMBER = {
    mark: re.compile(
        rf"""
        ([-+] [ ]?)? (?=[{mark}]?\d)
        ( \d*
        | [1-9]\d{{0,2}} ([{grouping}]\d{{3}})+
        | [1-9]\d? ([{grouping[0]}]\d\d)+ [{grouping[0]}]\d{{3}}  # as in India: 1,00,000
        )
        ([{mark}]\d+ | \.)?
        (e[-+]?\d+)?
        | [-+]? (inf | infinity | nan)
        """,
        re.IGNORECASE | re.ASCII | re.VERBOSE,
    )
    for mark, grouping in _GROUPING.items()
}
# Longer numbers are more often something else, as in 120/80 or 2019/20.
_FRACTION = re.compile(r"([-+]?) ?(?:(\d+) +)?([1-9]?\d)/([1-9]\d{0,2})", re.ASCII)
_TO_PYTHON = {mark: str.maketrans(mark, ".", drop) for mark, drop in _GROUPING.items()}
_TO_ASCII: dict[int, int | str] = {
    **str.maketrans("０１２３４５６７８９．，＋／⁄\xa0\u202f\u2009", "0123456789.,+//   "),
    **{ord(dash): "-" for dash in "−‐‑‒–—﹣－"},
    **{ord(c): " " + unicodedata.normalize("NFKD", c).replace("⁄", "/") for c in "½⅓⅔¼¾⅛⅜⅝⅞"},
}

# A comparison, as in "<$50", makes a category and not an amount.
_NUMBER_WITH_UNIT = re.compile(r"([^\d<>≤≥]{0,5})(\d(?:[\d.,'’\s]*\d)?)(\D{0,12})")
_ABBREVIATION = r"(?:[A-Z]{3}|[^\W\d]{1,2}\.?)"  # USD, Rs., kg
_ABBREVIATION_BESIDE_NUMBER = re.compile(
    rf"[-(]?{_ABBREVIATION}(?:\s|(?<=\w\w\.))-?0\)?|-?0\s{_ABBREVIATION}"
)
_CELL_WITH_MARK = re.compile(r"(?<![^\0])[^\0.,]*+[.,][^\0]*")


def value(cell: str, decimal: str) -> float | None:
    """The number in a cell, given the decimal mark, or None if it is no number."""
    cell = cell.translate(_TO_ASCII).strip()
    if _NUMBER[decimal].fullmatch(cell):
        return float(cell.translate(_TO_PYTHON[decimal]))
    if fraction := _FRACTION.fullmatch(cell):
        sign, whole, numerator, denominator = fraction.groups("0")
        return (float(sign + whole) * int(denominator) + int(sign + numerator)) / int(denominator)
    return None


def is_number(cell: str) -> bool:
    """Whether the cell is a number with either decimal mark."""
    return value(cell, ".") is not None or value(cell, ",") is not None


def is_quantity(cell: str) -> bool:
    """Whether the cell is a number, alone or with a symbol, as in -$50, R$ 50, 5% or 20°C."""
    return is_number(cell) or _has_symbol(_unit(cell))


def is_amount(cell: str) -> bool:
    """Whether the cell is a quantity, or a number beside an abbreviation, as in USD 50 or 5 kg.

    Codes and categories such as A11 and Group 2 are not amounts.
    """
    if is_number(cell):
        return True
    unit = _unit(cell)
    return bool(unit) and (_has_symbol(unit) or bool(_ABBREVIATION_BESIDE_NUMBER.fullmatch(unit)))


def first_with_shared_unit(cells: Iterable[str]) -> str | None:
    """If nearly all these distinct cells are numbers before one unit, as in 5kg, the first such."""
    units = {cell: _unit(cell).lstrip("-+") for cell in islice(cells, 50)}
    unit, count = Counter(units.values()).most_common(1)[0]
    exceptions = len(units) - count
    if unit.startswith("0") and count >= 3 and exceptions <= max(1, len(units) // 10):
        return next(cell for cell in units if units[cell] == unit)
    return None


def _unit(cell: str) -> str:
    """The cell with 0 in place of its one number, as in "-$0". Empty if it has no such form."""
    found = _NUMBER_WITH_UNIT.fullmatch(cell.translate(_TO_ASCII).strip())
    if found is None or not is_number(found[2]):
        return ""
    return f"{found[1]}0{found[3]}"


def _has_symbol(unit: str) -> bool:
    """Whether a short unit has a currency sign or another symbol. Shift JIS stores ¥ as \\."""
    return sum(map(str.isalpha, unit)) <= 3 and any(
        character in "%％\\円" or unicodedata.category(character) in ("Sc", "So")
        for character in unit
    )


def decimal_mark(columns: Iterable[str], separator: str, missing: frozenset[str]) -> str:
    """The decimal mark of most columns. Each column is its cells, joined by NUL.

    In 1.250 the mark may be decimal, or may group thousands. Another column cannot show that it
    groups thousands, because a 1,2 in that column may be a list.
    """
    votes = Counter[str]()
    ambiguous: dict[str, str] = {}  # an example for each mark
    for column in columns:
        cell = _clearest_number(column, missing)
        marks = _possible_marks(cell)
        if len(marks) == 1:
            votes[marks[0]] += 1
        elif marks:
            ambiguous.setdefault("." if "." in cell else ",", cell)

    if not votes and separator == "," and "." in ambiguous:
        votes["."] += 1  # a comma-separated file rarely has decimal commas
    decimal = max(".,", key=lambda mark: votes[mark])
    for mark, cell in ambiguous.items():
        # Beside decimal points, a quoted "1,250" in a comma-separated file groups thousands.
        if not votes or mark not in (decimal, separator):
            raise ValueError(
                f"the {mark!r} in {cell.strip()!r} may mark decimals or group thousands; "
                'name the decimal mark with --decimal . or --decimal ","'
            )
    return decimal


def _clearest_number(column: str, missing: frozenset[str]) -> str:
    """An early cell with a point or a comma, if possible one that can be read in only one way."""
    first_ambiguous = ""
    if "." in column or "," in column:
        for found in islice(_CELL_WITH_MARK.finditer(column), 1000):
            if found[0].strip() not in missing:
                if len(_possible_marks(found[0])) < 2:
                    return found[0]
                first_ambiguous = first_ambiguous or found[0]
    return first_ambiguous


def _possible_marks(cell: str) -> list[str]:
    return [mark for mark in ".," if value(cell, mark) is not None]
