"""Print the tables of the speed page: `uv run --group benchmark python -m tests.benchmarks`."""

import argparse
import os
import platform
import subprocess
import sysconfig
import tempfile
import time
import tracemalloc
from functools import partial
from importlib.metadata import version
from pathlib import Path

from tests.benchmarks.contenders import CONTENDERS, job
from tests.benchmarks.workloads import BY_CLASSES, ON_THE_PAGE, OTHERS, sphere, tf_idf, with_dates

COMMAND = Path(sysconfig.get_path("scripts")) / "adaboost"
PACKAGES = ["numpy", "scikit-learn", "opencv-python-headless", "lightgbm"]


def cpu_time():
    """Of this process and of the commands that it has run."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def race(jobs, seconds=2):
    """Each job's best time and its result. Jobs take turns, so that they meet the same noise."""
    times = {name: [] for name in jobs}
    results = {}
    for _ in range(15):
        for name, work in jobs.items():
            if sum(times[name]) < seconds:
                start = cpu_time()
                results[name] = work()
                times[name].append(cpu_time() - start)
    return {name: min(taken) for name, taken in times.items()}, results


def execute(*command):
    # An installed package starts from cached bytecode.
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    return subprocess.run(command, check=True, capture_output=True, text=True, env=env)


def row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def header(*cells):
    print()
    row(*cells)
    row("---", *["--:"] * (len(cells) - 1))


def ratio(slow, fast):
    return f"{slow / fast:.{0 if slow / fast >= 9.95 else 1}f}×"


def shape(X):
    return f"{X.shape[0]:,} × {X.shape[1]:,}"


def fits(rounds, tables=ON_THE_PAGE):
    peers = ["scikit-learn", "OpenCV", "LightGBM"]
    header("data", "rows × features", "classes", "boost", *peers, "estimator")
    for name, make in tables:
        X, y = make()
        jobs = {fit: job(fit, X, y, rounds) for fit in ["boost", *peers, "estimator"]}
        times, models = race({contender: work for contender, work in jobs.items() if work})

        cells = {contender: ratio(taken, times["boost"]) for contender, taken in times.items()}
        for contender, model in models.items():
            ran = CONTENDERS[contender][1](model)
            if ran != rounds:
                assert contender in peers, f"{contender} ran only {ran} rounds on {name}"
                cells[contender] = f"stops at {ran}"
        ratios = [cells.get(contender, "–") for contender in [*peers, "estimator"]]
        row(name, shape(X), str(y.max() + 1), f"{times['boost']:#.2g} s", *ratios)


def lead(contender, X, y, rounds):
    """How many times as fast as scikit-learn's this estimator fits."""
    jobs = {name: job(name, X, y, rounds) for name in ("scikit-learn", contender)}
    times, models = race(jobs)
    ran = min(map(len, models.values()))
    return ratio(*times.values()) if ran == rounds else f"stops at {ran}"


def classes(rounds, counts=(3, 10, 26, 100)):
    header("data", "rows × features", *(f"{count} classes" for count in counts))
    for name, make in BY_CLASSES:
        tables = [make(count) for count in counts]
        row(name, shape(tables[0][0]), *(lead("default", X, y, rounds) for X, y in tables))


def predictions(rounds):
    header("data", "rows × features", "classes", "estimator", "scikit-learn")
    for name, (X, y), rows in [
        ("continuous", sphere(2000, 20), 1),
        ("continuous", sphere(100_000, 20), 100_000),
        ("continuous", sphere(100_000, 20, 10), 100_000),
        ("sparse text", tf_idf(10_000, 50_000), 10_000),
    ]:
        models = [job(fit, X[:2000], y[:2000], rounds)() for fit in ("default", "scikit-learn")]
        jobs = dict(enumerate(partial(model.predict, X[:rows]) for model in models))
        ours, peer = race(jobs)[0].values()
        row(name, shape(X[:rows]), str(y.max() + 1), f"{ours * 1000:.1f} ms", ratio(peer, ours))


def peak_bytes(contender, X, y, rounds):
    tracemalloc.start()
    job(contender, X, y, rounds)()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def limits(rounds):
    header("measure", "result")
    X, y = sphere(20_000, 20)
    row(f"Real AdaBoost, {shape(X)}", f"{lead('real', X, y, rounds)} as fast as scikit-learn")
    X, y = sphere(1_000_000, 20)
    times, _ = race({"boost": job("boost", X, y, rounds)})
    row(f"`boost`, {shape(X)}", f"{times['boost']:.1f} s")
    per_byte = peak_bytes("boost", X, y, rounds) / X.nbytes
    row("its peak extra memory", f"{per_byte:.1f} times the size of `X`")
    X, y = tf_idf(10_000, 50_000)
    per_value = peak_bytes("boost", X, y, rounds) / X.nnz
    row("peak memory, sparse text", f"{per_value:.0f} bytes a stored value")
    X, y = sphere(20_000, 20, 26)
    per_pair = peak_bytes("default", X, y, rounds) / (len(y) * 26)
    row("peak memory, M2, 26 classes", f"{per_pair:.0f} bytes a row and class")

    table = with_dates(20_000)
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder) / name for name in ("numbers.csv", "dates.csv")]
        table.drop(columns="date").to_csv(files[0], index=False)
        table.to_csv(files[1], index=False)
        command = (COMMAND, "trace", "--rounds", str(rounds))
        times, _ = race({file: partial(execute, *command, file) for file in files})
    numbers, dates = times.values()
    row("`adaboost trace`, 20,000 × 5", f"{numbers:.2f} s")
    row("with a column of dates", f"{ratio(dates, numbers)} that")


if __name__ == "__main__":
    page = {part.__name__: part for part in (fits, classes, predictions, limits)}
    parts = page | {"others": partial(fits, tables=OTHERS)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts, help="one table; 'others' is not on the page")
    parser.add_argument("--rounds", type=int, default=100)
    arguments = parser.parse_args()
    print(f"Python {platform.python_version()}", *(f"{p} {version(p)}" for p in PACKAGES), sep=", ")
    for name in [arguments.only] if arguments.only else page:
        parts[name](arguments.rounds)
