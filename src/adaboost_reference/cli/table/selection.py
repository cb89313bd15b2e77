"""Which column is the label, which columns are features, and which are left out."""

from dataclasses import dataclass

from ..._types import Labels
from ..dataset import Dataset
from . import bad_cells, exercise, matrix, numerals, target, totals
from .columns import BadCellError, ColumnParser, Parsed, are_identifiers
from .names import distinct_names, find_column
from .options import ReadingOptions
from .sheet import Sheet
from .spelling import tidy

NAMES = "Row names"
WEIGHTS = "Initial weights"


@dataclass(frozen=True)
class Selection:
    """The data, and where in the sheet it came from. Columns are given by their positions."""

    data: Dataset
    names: dict[int, str]
    label: int
    labelled: list[bool]
    columns: dict[int, Parsed]  # those that are used, in the rows that have a label
    left_out: dict[int, str]  # the reasons
    roles: dict[str, int]  # the columns that hold the rows' names and the weights
    decimal: str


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

    may_be_numeric = {*names, roles.get(WEIGHTS)} - as_text
    numeric = [column for j, column in enumerate(sheet.columns) if j in may_be_numeric]
    decimal = options.decimal or numerals.decimal_mark(numeric, sheet.separator, sheet.missing)
    y, labelled, parsed = _parse(sheet, names, label, as_text, ColumnParser(decimal, sheet.missing))
    if ends_with_label and not options.given and totals.adds_up(y, parsed.values()):
        raise ValueError(totals_message)

    left_out = dict.fromkeys(sorted(ignored), "--ignore")
    may_start_with_names = options.given and NAMES not in roles and len(parsed) > 1
    if may_start_with_names and exercise.names_rows(parsed[min(parsed)], y):
        roles[NAMES] = min(parsed)
    for j, column in parsed.items():
        if not column.present.any():
            left_out[j] = "empty"
        elif not options.given and j not in as_text and (reason := _as_names(sheet, j, column)):
            left_out[j] = reason
            roles.setdefault(NAMES, j)
    columns = {j: parsed[j] for j in parsed if j not in left_out and j not in roles.values()}
    if not columns:
        reasons = [f"{all_names[j]!r} is left out ({reason})" for j, reason in left_out.items()]
        if set(left_out.values()) - {"empty", "--ignore"}:
            reasons.append("keep a column with --text COLUMN")
        raise ValueError("; ".join(["no feature is left", *reasons]))

    answers = weights = None
    if options.given:
        answers = {names[j]: exercise.answers(j, names[j], columns[j], y) for j in columns}
    if WEIGHTS in roles:
        weights = exercise.weights(sheet, roles[WEIGHTS], labelled, decimal)
    data = Dataset(
        X=matrix.build(list(columns.values()), len(y)),
        y=y,
        features=[feature for j in columns for feature in matrix.features(names[j], columns[j])],
        target=names[label],
        rows=list(map(tidy, sheet.cells(roles[NAMES], labelled))) if NAMES in roles else None,
        weights=weights,
        answers=answers,
    )
    return Selection(data, all_names, label, labelled, columns, left_out, roles, decimal)


def _parse(
    sheet: Sheet, names: dict[int, str], label: int, as_text: set[int], parser: ColumnParser
) -> tuple[Labels, list[bool], dict[int, Parsed]]:
    """The labels, which rows have one, and the other columns in those rows."""
    errors: dict[int, BadCellError] = {}
    parsed: dict[int, Parsed] = {}
    rows = None
    for j in [label, *(j for j in names if j != label)]:
        try:
            if j == label:
                column = target.parse(sheet.columns[j], parser, as_text=j in as_text)
                y = target.labels(column, j, names[j], as_text=j in as_text)
                rows = column.present.tolist() if len(y) < len(sheet.lines) else None
            else:
                parsed[j] = parser.parse(sheet.columns[j], rows, as_text=j in as_text)
        except BadCellError as error:
            errors[j] = error.with_traceback(None)  # the traceback would keep every cell alive
    if errors:
        raise ValueError(bad_cells.message(sheet, names, errors, label))
    return y, rows or [True] * len(y), parsed


def _as_names(sheet: Sheet, j: int, column: Parsed) -> str | None:
    """What the column holds, if it names the rows and so is no feature."""
    name, values = sheet.names[j].strip(), column.values[column.present]
    # pandas and R write an unnamed first column, and pandas reads it as "Unnamed: 0".
    is_index = (j == 0 and sheet.header > 0 and not name) or name.startswith("Unnamed: 0")
    are_distinct = is_index and len(set(values.tolist())) == len(values)
    if column.words:
        are_names = are_distinct or are_identifiers(len(column.words), len(values))
        return "names or identifiers" if are_names else None
    return "row numbers" if are_distinct or (is_index and not (values % 1).any()) else None
