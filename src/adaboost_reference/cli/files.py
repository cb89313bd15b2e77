"""The one way in which the command reads a file, and the one in which it writes one."""

import errno
import io
import os
import shutil
import sys
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path

STANDARD_INPUT = "-"

_CHUNK_BYTES = 2**20


def read_whole(file: str, require_size: Callable[[int], None]) -> bytes:
    """The content of a file or of standard input, unless `require_size` refuses its size."""
    if file != STANDARD_INPUT:
        require_size(os.stat(file).st_size)
    elif sys.stdin is None:
        raise OSError(errno.EBADF, "it is closed", "standard input")
    content = io.BytesIO()
    with nullcontext(sys.stdin.buffer) if file == STANDARD_INPUT else open(file, "rb") as stream:
        while content.write(stream.read(_CHUNK_BYTES)) == _CHUNK_BYTES:
            require_size(content.tell())  # a pipe does not tell its size
    return content.getvalue()


def write_whole(path: Path, content: bytes) -> None:
    """Replace the file whole, or leave it as it was and raise an `OSError` that names it."""
    try:
        if path.exists() and not path.is_file():  # a device or a pipe must not be replaced
            path.write_bytes(content)
        else:
            _replace(Path(os.path.realpath(path)), content)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def _replace(path: Path, content: bytes) -> None:
    draft = path.with_name(f".adaboost-{os.urandom(8).hex()}")
    try:
        with draft.open("xb") as file:
            if path.exists():
                path.open("ab").close()  # fails for a read-only file, which a rename would replace
                shutil.copymode(path, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
