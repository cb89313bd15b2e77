"""The options that a refusal suggests work when they are pasted into a shell."""

import shlex

import pytest

from adaboost_reference.cli.table.options import for_column


def suggestions(message):
    """Each alternative that the message offers, as the arguments that a shell would pass."""
    alternatives = message.partition("Fix the file")[2].split("; or ")[1:]
    return [shlex.split(alternative.partition(" with ")[2]) for alternative in alternatives]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("x,z,y\n1,1,a\n2,2,b\n--,3,a\n", "--missing --text --ignore"),
        ("x,z,y\n1,1,a\n-inf,NA,b\n3,3,a\n", "--missing --text --ignore"),
        ("-x,Al's $,z,y\n1,1,1,a\n2,2,2,b\nn.d.,too many,3,a\n", "--missing --text --ignore"),
        ("x,z,y\nn.d.,1,a\n2,2,b\n3,3,a\n", "--missing --text --ignore"),
        ("a\x1b,z,y\n$1,1,a\n$2,2,b\n", "--text --ignore"),
        ("x;z;y\n1.5;1,5;a\n2.5;2,5;b\n", "--text --ignore"),
        ("x,z,y\n1,1,0\n2,2,1\n3,3,l\n", "--missing --text"),
        ("x,z,y\nu,1,yes\nv,2,Yes\nu,3,no\n", "--text"),
        ("x,y\n5kg,a\n6kg,b\n7kg,a\n", "--text"),
        ("x,z,y\n1,1,a\n2,2,b\n#DIV/0!,3,a\n", "--missing --text --ignore"),
        ("x,z,y\n1,1,a\n2,2,b\n$?,3,a\n", "--text --ignore"),
        ("x,z,y\n1,1,a\n2,2,b\n5+,3,a\n", "--text --ignore"),
        ("x,y\n1,1\n2,(1)\n3,1\n4,2\n", "--text"),
    ],
)
def test_every_suggested_option_reads_the_file(file, refusal, trace, text, options):
    path = file(text)
    suggested = suggestions(refusal(path))
    assert [args[0].partition("=")[0] for args in suggested] == options.split()
    for args in suggested:
        assert "Stopped after" in trace(path, *args)


def test_all_bad_columns_are_named_at_once(file, refusal):
    message = refusal(file("doors,seats,ok\n2,2,no\n3,4,yes\n5plus,4,no\n4,many,yes\n"))
    assert "line 4, column 'doors': '5plus' is a word among numbers" in message
    assert "line 5, column 'seats': 'many' is a word among numbers" in message


def test_a_suggested_mark_for_missing_keeps_the_default_marks_that_the_file_uses(file, refusal):
    message = refusal(file("x,t,y\n1,u,a\n2,NA,b\nn.d.,u,a\n"))
    assert suggestions(message)[0] == ["--missing", "n.d.", "--missing", "NA"]


def test_no_advice_deletes_a_class_that_is_also_a_mark_for_missing(file, refusal, trace):
    path = file("x,y\n1,none\n2,mild\nnone,severe\n4,none\n2,mild\n7,severe\n")
    suggested = suggestions(refusal(path))
    assert suggested[0] == ["--missing", "none", "--text", "y"]
    for args in suggested:
        assert "Classes: mild (2), none (2), severe (2)" in trace(path, *args)


def test_very_many_bad_columns_are_counted(file, refusal):
    names = ",".join(f"x{j}" for j in range(25))
    message = refusal(file(f"{names},y\n" + "".join(f"{cell}," * 25 + "a\n" for cell in "12.")))
    assert "and 15 more columns" in message
    assert suggestions(message) == [["--missing", "."]]


@pytest.mark.parametrize("units", ["mm,g,class", "mm,,-", "1/s,%,(none)"])
def test_the_only_advice_for_a_row_of_units_leads_to_the_rows_below_it(file, refusal, trace, units):
    rows = "12.5,3.1,good\n14.0,2.2,bad\n11.8,3.4,good\n15.1,2.9,bad\n13.0,2.0,good\n"
    path = file(f"length,mass,grade\n{units}\n{rows}")
    assert refusal(path).endswith("Remove it; or take it as the header with --header 2\n")
    assert "Classes: bad (2), good (3)\nFeatures: 2 numeric" in trace(path, "--header", 2)


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("身長", "--ignore 身長"),
        ("-x", "--ignore=-x"),
        ("#", "--ignore=#"),
        ("body mass (g)", '--ignore "body mass (g)"'),
        ("Al's a,b & <c>", """--ignore "Al's a,b & <c>\""""),
        # Between double quotes, one of sh, cmd.exe and PowerShell still changes each of these.
        *[(f"a{character}b", "--ignore 3") for character in '$%!`\\"”\x1b'],
    ],
)
def test_advice_has_only_quotes_that_every_shell_reads(name, typed):
    assert for_column("--ignore", 2, name) == typed
