import subprocess
import sys
import tracemalloc
from contextlib import redirect_stdout

from door.console.output import show_table


def test_columns_line_up_and_names_stay_text(capsys):
    rows = [("[b]Al[/] :x:", 5), ("太郎\x1b\n!", 1200)]
    show_table("[red]Top", ("Name", "Score"), rows, tuple)
    assert capsys.readouterr().out.splitlines() == [
        "[red]Top",
        "  Name          Score",
        " ------------- ------",
        "  [b]Al[/] :x:      5",
        "  太郎 !         1200",
        "",
    ]


def test_a_row_is_never_cut_or_folded(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "20")
    show_table("Wide", ("A", "B"), [("word " * 40 + "end", "x" * 200)], tuple)
    assert f"  {'word ' * 40}end  {'x' * 200}" in capsys.readouterr().out.splitlines()


def test_a_long_list_is_whole_and_is_not_held_in_memory(tmp_path):
    with (tmp_path / "list").open("w") as file, redirect_stdout(file):
        tracemalloc.start()
        show_table("All", ("ID", "Name"), range(20_000), lambda n: (n, f"a\tb{n}"))
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    lines = (tmp_path / "list").read_text().splitlines()
    assert lines == ["All", "ID\tName", *(f"{n}\ta b{n}" for n in range(20_000)), ""]
    assert peak < 1_000_000


def test_a_door_loads_no_rich_and_no_detector():
    program = """import sys, door.cli.main as main, door.app, door.board.settings_file
main.parse(["door"]), door.app.hooks()
print({"rich", "charset_normalizer"} & set(sys.modules))"""
    assert subprocess.check_output([sys.executable, "-c", program]).strip() == b"set()"
