from rich.text import Text

from analyzer.cli.destination import Output
from analyzer.cli.terminal.tables import new_table


def test_only_the_chosen_format_is_made(capsys):
    Output("json").emit(table=None, json=lambda: {"name": "親"}, csv=None)
    Output("csv").emit(table=None, json=None, csv=lambda: [{"a": 1, "b": 2}, {"b": 4, "a": 3}])
    assert capsys.readouterr().out == '{"name": "\\u89aa"}\na,b\n1,2\n3,4\n'


def test_a_wide_table_in_a_file_loses_nothing(tmp_path):
    cells = [f"{number}.0% of 1,000,000" for number in range(10)]
    table = new_table(*"abcdefghij")
    table.add_row(*cells)
    Output(path=tmp_path / "out").write_table([Text("bold\x1b", style="bold"), table])
    lines = (tmp_path / "out").read_text(encoding="utf-8").splitlines()
    assert lines[0] == "bold\\x1b"
    assert lines[-1].split("   ") == cells
