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


@pytest.mark.parametrize("encoding", ["utf-8", "cp437", "cp1252"])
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
