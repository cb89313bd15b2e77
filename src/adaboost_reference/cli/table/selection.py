"""Which column is the label, which columns are features, and which are left out."""

from dataclasses import dataclass

from ..._display.words import Feature
from ..._types import Labels
from ...worked.initial_weights import Weight
from ..dataset import Dataset
from . import bad_cells, exercise, labels, matrix, numerals, totals
from .columns import BadCellError, Column, ColumnParser, TextColumn, are_identifiers, present
from .names import distinct_names, find_column
from .options import ReadingOptions
from .sheet import Sheet

NAMES = "Row names"
WEIGHTS = "Initial weights"


@dataclass(frozen=True)
class Selection:
    """The rows that have a label, in the columns that are used."""

    target: str
    y: Labels
    columns: list[tuple[str, Column]]  # each with its name
    left_out: dict[str, str]  # the reason, by the column's name
    decimal: str
    roles: dict[str, str]  # the columns that hold the rows' names and the weights, by role
    rows: list[str] | None
    weights: list[Weight] | None
    answers: dict[str, Labels] | None

    def dataset(self, dense: bool) -> Dataset:
        """The data as `boost` takes it."""
        X = matrix.build([column for _, column in self.columns], len(self.y), dense=dense)
        features: list[Feature] = []
        for name, column in self.columns:
            if isinstance(column, TextColumn):
                features.extend(Feature(name, word) for word in matrix.tested_words(column))
            else:
                features.append(Feature(name))
        return Dataset(X, self.y, features, self.target, self.rows, self.weights, self.answers)


def select(sheet: Sheet, options: ReadingOptions) -> Selection:
    """Choose the label and the features, and read their cells."""
    all_names = distinct_names(sheet)
    ignored = {find_column(all_names, name) for name in options.ignore}
    as_text = {find_column(all_names, name) for name in options.text}
    wanted = {NAMES: options.names, WEIGHTS: options.weights}
    roles = {role: find_column(all_names, name) for role, name in wanted.items() if name}
    names = {j: name for j, name in all_names.items() if j not in {*ignored, *roles.values()}}
    if not names:
        raise ValueError("--ignore leaves no column" if ignored else "no column is left")
    label = max(names) if options.target is None else find_column(all_names, options.target)
    if label not in names:
        other_use = "be ignored" if label in ignored else "hold the names or the weights"
        raise ValueError(f"column {all_names[label]!r} is the label, so it cannot {other_use}")
    # A last row with no label is left out, so it does no harm.
    ends_with_label = sheet.columns[label].rpartition("\0")[2].strip() not in sheet.missing
    totals_message = f"line {sheet.lines[-1]} looks like a row of totals; remove it"
    if ends_with_label and totals.is_named(sheet):
        raise ValueError(totals_message)

    may_be_numeric = [sheet.columns[j] for j in names if j not in as_text]
    if WEIGHTS in roles:
        may_be_numeric.append(sheet.columns[roles[WEIGHTS]])
    decimal = options.decimal or numerals.decimal_mark(
        may_be_numeric, sheet.separator, sheet.missing
    )
    y, labelled, parsed = _parse(sheet, names, label, as_text, ColumnParser(decimal, sheet.missing))
    if ends_with_label and not options.given and totals.adds_up(y, parsed.values()):
        raise ValueError(totals_message)

    left_out = {all_names[j]: "--ignore" for j in sorted(ignored)}
    may_start_with_names = options.given and NAMES not in roles and len(parsed) > 1
    if may_start_with_names and exercise.names_rows(parsed[min(parsed)], y):
        roles[NAMES] = min(parsed)
        del parsed[roles[NAMES]]
    columns = []
    for j, column in parsed.items():
        may_name_rows = not options.given and j not in as_text
        if not present(column).any():
            left_out[names[j]] = "empty"
        elif may_name_rows and (reason := _why_not_a_feature(sheet, j, column)):
            left_out[names[j]] = reason
            roles.setdefault(NAMES, j)
        else:
            columns.append((names[j], column))
    if not columns:
        raise ValueError(_no_feature_message(left_out))

    rows = exercise.cells(sheet, roles[NAMES], labelled) if NAMES in roles else None
    weights = None
    if WEIGHTS in roles:
        weights = exercise.weights(sheet, roles[WEIGHTS], labelled, decimal)
    answers = None
    if options.given:
        answers = {name: exercise.answers(name, column, y) for name, column in columns}
    used = {role: all_names[j] for role, j in roles.items() if all_names[j] not in left_out}
    return Selection(names[label], y, columns, left_out, decimal, used, rows, weights, answers)


def _parse(
    sheet: Sheet, names: dict[int, str], label: int, as_text: set[int], parser: ColumnParser
) -> tuple[Labels, list[bool], dict[int, Column]]:
    """The labels, which rows have one, and the other columns in those rows."""
    errors: dict[int, BadCellError] = {}
    parsed: dict[int, Column] = {}
    rows = None
    for j in [label, *(j for j in names if j != label)]:
        try:
            column = parser.parse(sheet.columns[j], rows, as_text=j in as_text)
        except BadCellError as error:
            errors[j] = error.with_traceback(None)  # the traceback would keep every cell alive
            continue
        if j == label:
            y = labels.from_column(column, names[j], as_text=j in as_text)
            rows = present(column).tolist() if len(y) < len(sheet.lines) else None
        else:
            parsed[j] = column
    if errors:
        raise ValueError(bad_cells.message(sheet, names, errors, label))
    return y, rows or [True] * len(y), parsed


def _why_not_a_feature(sheet: Sheet, j: int, column: Column) -> str | None:
    if _holds_identifiers(column):
        return "names or identifiers"
    return "row numbers" if _is_index(sheet, j, column) else None


def _holds_identifiers(column: Column) -> bool:
    if not isinstance(column, TextColumn):
        return False
    return are_identifiers(len(column.words), int(present(column).sum()))


def _is_index(sheet: Sheet, j: int, column: Column) -> bool:
    """Whether this is the unnamed first column that pandas and R write, or pandas' name for it."""
    name = sheet.names[j].strip()
    is_unnamed_first = j == 0 and sheet.header > 0 and not name
    if not (is_unnamed_first or name.startswith("Unnamed: 0")):
        return False
    if isinstance(column, TextColumn):
        return len(column.words) == int(present(column).sum())
    numbers = column[present(column)]
    return not (numbers % 1).any() or len(set(numbers.tolist())) == len(numbers)


def _no_feature_message(left_out: dict[str, str]) -> str:
    parts = ["no feature is left"]
    parts += [f"{name!r} is left out ({reason})" for name, reason in left_out.items()]
    if set(left_out.values()) - {"empty", "--ignore"}:
        parts.append("keep a column with --text COLUMN")
    return "; ".join(parts)
