"""Bytes become text in one known way, or are refused with the cause."""

import gzip
import io
import sys

import pytest

from adaboost_reference.cli import table
from adaboost_reference.cli.table import source

WORDS = {
    "cp1252": ("niño", "sí", "não"),
    "cp932": ("身長", "合格", "不合格"),
    "gbk": ("颜色", "是", "否"),
}


def words_read(words, saved_as, encoding=None):
    raw = "{},y\n1,{}\n2,{}\n".format(*words).encode(saved_as)
    data, _ = table.load(raw, table.ReadingOptions(encoding=encoding))
    return (data.features[0].name, *data.y)


@pytest.mark.parametrize("words", WORDS.values())
@pytest.mark.parametrize("saved_as", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_utf8_and_a_byte_order_mark_need_no_option(words, saved_as):
    assert words_read(words, saved_as) == words


def test_a_cell_that_names_an_encoding_changes_nothing():
    words = ("charset=euc-jp", "sí", "no")
    assert words_read(words, "utf-8") == words


@pytest.mark.parametrize(("encoding", "words"), WORDS.items())
def test_any_other_encoding_is_asked_for(encoding, words):
    with pytest.raises(ValueError, match=f"line 1 is not UTF-8.*--encoding {encoding}"):
        words_read(words, encoding)
    assert words_read(words, encoding, encoding) == words


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"\r"])
@pytest.mark.parametrize("byte_order_mark", [b"", b"\xef\xbb\xbf"])
def test_the_first_line_that_is_not_utf8_is_named(line_end, byte_order_mark):
    raw = byte_order_mark + line_end.join([b"x,y", b"1,a", b"\xe9,b", b"\xe9,b"])
    with pytest.raises(ValueError, match="line 3 is not UTF-8;"):
        table.load(raw, table.ReadingOptions())


@pytest.mark.parametrize(
    ("raw", "name"),
    [
        (b"% Picnics\n\n@RELATION picnic\n@attribute go {yes, no}\n@data\nyes\n", "ARFF"),
        (b"PK\x03\x04\x14\x00", "xlsx"),
        (gzip.compress(b"x,y\n1,a\n", mtime=0), "gzip"),
        (b"PAR1\x15\x04", "Parquet"),
        (b'{\n "format": 1,\n "y": [0, 1]}', "JSON"),
    ],
)
def test_another_format_is_named(raw, name):
    with pytest.raises(ValueError, match=f"this is .*{name}"):
        table.load(raw, table.ReadingOptions())


def test_a_dash_reads_standard_input(file, trace, refusal, monkeypatch):
    def pipe(text):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode()), "ascii"))

    text = "x,y\n1,sí\n2,no\n"
    pipe(text)
    assert trace("-") == trace(file(text))
    pipe("")
    assert "standard input: the file has no rows" in refusal("-")
    pipe(" " * 2**22)
    monkeypatch.setattr(source, "MAX_BYTES", 100)
    assert "limit of 100 bytes" in refusal("-")
    assert sys.stdin.buffer.read()  # it stopped before the end
