"""From a file or standard input to text in UTF-8."""

import json
import re

from ..files import read_whole

MAX_BYTES = 1_000_000_000

# How the files begin that people most often give in place of CSV.
_OTHER_FORMATS = {
    "an Excel workbook (xlsx) or another zip archive": rb"PK\x03\x04",
    "an Excel workbook (xls)": rb"\xd0\xcf\x11\xe0",
    "a gzip archive": rb"\x1f\x8b",
    "a Parquet file": rb"PAR1\x15",
    "an ARFF file": rb"(?i)(\xef\xbb\xbf)?(\s|%[^\r\n]*+)*+@relation\s",
    "JSON": rb'\s*(\[\s*[\[{]|\{\s*")',
}


def read_bytes(file: str) -> bytes:
    """The content of a file, or of standard input for "-"."""
    return read_whole(file, _require_size)


def _require_size(size: int) -> None:
    if size > MAX_BYTES:
        raise ValueError(f"the file is larger than the limit of {MAX_BYTES:,} bytes")


def to_utf8(raw: bytes, encoding: str | None) -> bytes:
    """The text in UTF-8. With no `encoding`, it must be UTF-8 or have a byte-order mark."""
    _require_size(len(raw))
    for name, beginning in _OTHER_FORMATS.items():
        if re.match(beginning, raw):
            raise ValueError(f"this is {name}, which the command cannot read; give it a CSV file")

    encoding = encoding or json.detect_encoding(raw)
    try:
        text = raw.decode(encoding).removeprefix("\ufeff").encode()
    except LookupError:
        raise ValueError(f"--encoding {encoding} is an unknown encoding") from None
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(encoding, "replace").encode()
        raise ValueError(
            f"line {_last_line(before)} is not {encoding.upper().removesuffix('-SIG')}; "
            "save the file as UTF-8, or name its encoding: usually --encoding cp932 for Japanese, "
            "--encoding cp1252 for Western European languages or --encoding gbk for Chinese"
        ) from None
    if b"\0" in text:
        line = _last_line(text[: text.index(b"\0")])
        raise ValueError(f"line {line} has a NUL character, so the file is not plain text")
    return text


def _last_line(text: bytes) -> int:
    """The number of the line on which this text ends."""
    return 1 + text.count(b"\n") + text.count(b"\r") - text.count(b"\r\n")
