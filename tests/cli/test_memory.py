"""Memory follows the file. Text with many values is stored sparsely, and gives the same run."""

import json
import tracemalloc

import numpy as np
import pytest

from adaboost_reference._input import tables
from adaboost_reference.cli import main, table
from adaboost_reference.cli.table import matrix


def shop_days(rows, days, missing_days=0):
    """A date-like column, a column of two words, and numbers with zeros and missing values."""
    rng = np.random.default_rng(0)
    day = rng.permutation(rows) % days
    cells = [
        [f"d{d}" if i >= missing_days else "" for i, d in enumerate(day)],
        rng.choice(["open", "shut", ""], rows),
        rng.choice(["-1.5", "0", "2", ""], rows),
        np.where((day == 7) | (day == 9) | (rng.random(rows) < 0.01), "busy", "calm"),
    ]
    return "day,door,x,y\n" + "".join(",".join(row) + "\n" for row in zip(*cells, strict=True))


def test_a_text_column_costs_its_rows_and_not_rows_times_values():
    data, _ = table.load(shop_days(4000, 1000).encode(), table.ReadingOptions())
    assert data.X.shape == (4000, 1002)
    assert 4000 < len(data.X.data) <= 3 * 4000


@pytest.mark.parametrize("missing_days", [0, 15])
def test_sparse_and_dense_hold_the_same_cells_and_print_the_same_run(
    file, trace, monkeypatch, missing_days
):
    path = file(shop_days(1200, 100, missing_days))
    sparse, _ = table.load(path.read_bytes(), table.ReadingOptions())
    assert isinstance(sparse.X, tables.SparseTable)
    printed = trace(path, "--rounds", 8)
    assert "busy if day = d7, else calm" in printed
    monkeypatch.setattr(matrix, "_SMALL_CELLS", matrix.MAX_CELLS)
    dense, _ = table.load(path.read_bytes(), table.ReadingOptions())
    columns = [tables.column(sparse.X, j) for j in range(len(sparse.features))]
    np.testing.assert_array_equal(columns, dense.X.T)
    assert trace(path, "--rounds", 8) == printed


def test_json_writes_every_cell_of_a_table_that_would_be_sparse(file, capsys):
    assert main(["trace", str(file(shop_days(1200, 100))), "--json", "--rounds=1"]) == 0
    assert np.shape(json.loads(capsys.readouterr().out)["X"]) == (1200, 102)


def test_past_the_limit_on_entries_a_sparse_table_is_refused(file, refusal, monkeypatch):
    monkeypatch.setattr(matrix, "MAX_ENTRIES", 3000)
    assert "3,600 sparse entries, past the limit of 3,000" in refusal(file(shop_days(1200, 100)))


@pytest.mark.parametrize("options", [[], ["--given"]])
def test_one_long_label_costs_its_length_once(file, trace, options):
    rows = ["a,a\n", "a,b\n", "b,b\n"] * 2000 + [f"a,{'w' * 2000}\n"]
    path = file("f,y\n" + "".join(rows))
    tracemalloc.start()
    trace(path, "--rounds", 2, *options)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < len(rows) * 2000  # NumPy's padded strings would take four times this
