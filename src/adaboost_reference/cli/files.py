"""The one way in which the command writes a file."""

import os
import shutil
from pathlib import Path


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
