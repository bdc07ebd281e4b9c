import subprocess
import sys

import pytest

from tests.dropfiles.files import BUILDERS, door32

SAVES = {
    "LF": lambda data: data.replace(b"\r\n", b"\n"),
    "CR": lambda data: data.replace(b"\r\n", b"\r"),
    "CR CR LF": lambda data: data.replace(b"\r\n", b"\r\r\n"),
    "mixed": lambda data: data.replace(b"\r\n", b"\n", 5),
    "no last line end": lambda data: data.rstrip(),
    "blank lines after": lambda data: data + b"\r\n" * 30,
    "padded": lambda data: data.replace(b"\r\n", b" \t\r\n  "),
    "NUL padded": lambda data: data + b"\0" * 999,
    "Ctrl-Z": lambda data: data.rstrip() + b"\x1a9\xff\r\n5",
    "UTF-8 BOM": lambda data: data.decode().encode("utf-8-sig"),
    "UTF-16 BOM": lambda data: data.decode().encode("utf-16"),
    "UTF-16 LE": lambda data: data.decode().encode("utf-16-le"),
    "UTF-16 BE": lambda data: data.decode().encode("utf-16-be"),
    "UTF-16, Ctrl-Z": lambda data: data.decode().encode("utf-16") + b"\x1a",
    "UTF-32": lambda data: data.decode().encode("utf-32"),
}


@pytest.mark.parametrize("save", SAVES.values(), ids=SAVES)
def test_how_a_file_was_saved_makes_no_difference(read, save):
    for build in BUILDERS.values():
        assert read(save(build())) == read(build())


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
@pytest.mark.parametrize("name", ["Renée Tést", "Tánia", "Müßig", "Strauß", "Émile", "Åsa Peña"])
def test_accented_names(read, name, encoding):
    assert read(door32(handle=name.encode(encoding))).player == name


@pytest.mark.parametrize("name", ["░▒▓Test▓▒░", "█TEST█", "══Test══", "─Test─", "ßeta", "ΣTest"])
def test_cp437_decoration_is_not_taken_for_accents(read, name):
    assert read(door32(handle=name)).player == name


def test_a_name_does_not_depend_on_other_lines(read):
    assert read(door32(name=b"\xb0\xb1", handle="Tést".encode())).player == "Tést"


def test_names_are_passed_on_as_written(read):
    name = "|04a\x1b[2J  b\x0c\x1cc@%"
    assert read(door32(handle=f"  {name} ")).player == name


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("name", ["Renée", "░▒▓Test▓▒░", "Кирилл", "太郎"])
def test_a_name_in_a_file_that_an_editor_saved_as_unicode(read, name, encoding):
    for build in BUILDERS.values():
        text = build().decode().replace("Tester", name).replace("Test Caller", name)
        assert read(text.encode(encoding)) == read(text.encode())


def test_an_ascii_file_does_not_load_the_detector():
    program = """import sys, dropfiles.encoding as e
print(e.decode_file(b"a\\r\\nb\\x1a\\0"), "charset_normalizer" in sys.modules)"""
    assert subprocess.check_output([sys.executable, "-c", program]).strip() == b"['a', 'b'] False"
