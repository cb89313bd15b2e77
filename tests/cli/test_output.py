"""A file is written whole or not at all, and output that was cut off never has status 0."""

import os
import signal
import stat
import subprocess
import sys
from contextlib import contextmanager

import pytest

from adaboost_reference.cli import main

resource = pytest.importorskip("resource", reason="needs Unix's limits")

COMMAND = [sys.executable, "-c", "from adaboost_reference.cli import main; exit(main())", "trace"]
KEY = ["--example", "li-hang"]


@contextmanager
def full_disk():
    """No file can grow past 1,000 bytes. Python ignores the signal, so that the write fails."""
    assert signal.getsignal(signal.SIGXFSZ) == signal.SIG_IGN
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize(
    ("name", "args", "same_as"),
    [
        ("screen.txt", [], []),
        ("key.txt", KEY, []),
        ("key.TEX", KEY, ["--format", "latex"]),
        ("key.md", KEY, ["--format", "markdown"]),
        ("key.md", [*KEY, "--format", "latex"], []),
        ("run.json", [], ["--json"]),
        ("run", ["--json"], []),
    ],
)
def test_output_holds_what_would_be_printed_in_utf8(trace, tmp_path, name, args, same_as):
    assert trace(*args, "--output", tmp_path / name) == ""
    assert (tmp_path / name).read_bytes() == trace(*args, *same_as).encode()
    assert os.listdir(tmp_path) == [name]


def test_with_output_the_user_still_sees_how_the_table_was_read(file, capsys, tmp_path):
    assert main(["trace", str(file("x,y\n1,a\n2,b\n3,\n")), f"--output={tmp_path}/key"]) == 0
    assert "leaving out 1 whose label is empty" in capsys.readouterr().err


@pytest.mark.parametrize(("option", "name"), [("--plot", "s.pdf"), ("--output", "key.tex")])
def test_a_file_that_cannot_be_finished_is_named_and_the_old_one_kept(
    trace, refusal, tmp_path, option, name
):
    path = tmp_path / name
    trace(*KEY, option, path)
    good = path.read_bytes()
    with full_disk():
        message = refusal(*KEY, "--rounds", 2, option, path)
    assert message == f"adaboost: {path}: File too large\n"
    assert (path.read_bytes(), os.listdir(tmp_path)) == (good, [name])


def test_ctrl_c_while_writing_leaves_the_old_file_and_no_other(tmp_path, monkeypatch):
    (path := tmp_path / "key").write_text("old")
    monkeypatch.setattr(os, "fsync", lambda _: signal.default_int_handler(signal.SIGINT, None))
    assert main(["trace", "--output", str(path)]) == 130
    assert (path.read_text(), os.listdir(tmp_path)) == ("old", ["key"])


def test_a_replaced_file_keeps_its_permissions_and_a_link_to_it(trace, tmp_path):
    (path := tmp_path / "key").touch(0o600)
    (link := tmp_path / "link").symlink_to(path)
    trace("--output", link)
    assert link.is_symlink()
    assert (path.read_text("utf-8"), stat.S_IMODE(path.stat().st_mode)) == (trace(), 0o600)


def test_a_pipe_is_written_to_and_not_replaced(trace, tmp_path):
    os.mkfifo(path := tmp_path / "pipe")
    with open(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        trace("--output", path)
        assert pipe.read().decode() == trace()


def test_output_never_replaces_the_table(file, refusal):
    path = file(text := "x,y\n1,a\n2,b\n")
    assert "would replace the table" in refusal(path, "--output", f"{path.parent}/./{path.name}")
    assert path.read_text() == text


@pytest.mark.parametrize(("args", "unbuffered"), [(KEY, "1"), (["--help"], "1"), (KEY, "")])
def test_standard_output_that_is_cut_off_gives_status_2(tmp_path, args, unbuffered):
    environment = os.environ | {"PYTHONUNBUFFERED": unbuffered, "PYTHONDONTWRITEBYTECODE": "1"}
    with (tmp_path / "key").open("w") as key, full_disk():
        done = subprocess.run(
            [*COMMAND, *args], stdout=key, stderr=subprocess.PIPE, env=environment
        )
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)
    assert b"File too large" in done.stderr


@pytest.mark.parametrize("unbuffered", ["1", ""])
def test_a_pipe_that_closes_in_the_middle_ends_it_quietly(unbuffered):
    with subprocess.Popen(
        [*COMMAND, *KEY, "--rounds=150"],  # more than a pipe holds
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
    ) as command:
        command.stdout.read(1)
        command.stdout.close()
        assert (command.stderr.read(), command.wait()) == (b"", 141)


def test_help_into_a_closed_pipe_ends_quietly():
    read_end, write_end = os.pipe()
    os.close(read_end)
    with os.fdopen(write_end) as pipe:
        done = subprocess.run([*COMMAND, "--help"], stdout=pipe, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (141, b"")
