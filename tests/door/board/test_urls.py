import pytest

from door.board.urls import origin_of

HOSTS = {
    "straße.example": "xn--strae-oqa.example",
    "Faß.example": "xn--fa-hia.example",
    "βόλος.example": "xn--nxasmm1c.example",
    "BÜCHER。example": "xn--bcher-kva.example",
    "ｂｂｓ.example": "bbs.example",
    "[::1]": "[::1]",
}


@pytest.mark.parametrize("typed", HOSTS)
def test_a_host_is_spelled_as_a_browser_spells_it(typed):
    assert origin_of(f"https://{typed}/door/") == f"https://{HOSTS[typed]}"


@pytest.mark.parametrize("typed", ["", "a..example", "ß" * 70, "stra ße.example"])
def test_an_impossible_host_has_no_origin(typed):
    assert origin_of(f"https://{typed}/") is None
