import json

import pytest

from lifelab import InputError, Settings, load_settings


@pytest.mark.parametrize(
    "text",
    [
        '{"width": 30, "height": 20, "density": 0.25, "simulationDelay": 40, "seed": 7}',
        '{"Width": 123, "Height": 83, "CellSize": 4, "LiveDensity": 0.25, "SleepTime": 40, "RandomSeed": "7"}',
        '{"Game": {"board": {"columns": 30, "GRID_ROWS": 20}, "life_density": "0,25"}, "delay": 40.0, "seed": 7}',
        '// mine\n{"BoardWidth": "30", "columns": 30, "height": 20, /* x */ "density": 0.25, "delay": 40, "seed": 7,}',
    ],
)
def test_the_labs_spellings(text, file_of, caplog):
    assert load_settings(file_of(text.encode("utf-8-sig"))) == Settings(
        width=30, height=20, density=0.25, delay=40, seed="7"
    )
    assert not caplog.text


def test_version_1_opens_whole_and_is_written_again(file_of, tmp_path):
    values = {"version": 1, "rule": "B36/S23", "width": 9, "height": 8, "edges": "dead", "density": 0.1, "seed": "a//b"}
    values |= {"delay": 0, "symbols": {"live": "#", "dead": " "}, "colours": {"live": "red", "dead": "rgb(0, 0, 9)"}}
    settings = load_settings(file_of(json.dumps(values)))
    assert settings == Settings("HighLife", 9, 8, "Dead", 0.1, "a//b", 0, "# ", ("red", "rgb(0, 0, 9)"))
    settings.save(tmp_path / "again.json")
    assert json.loads((tmp_path / "again.json").read_text()) == values


def test_an_unknown_key_gets_a_notice_that_is_only_text(file_of, caplog):
    assert load_settings(file_of('{"use\\u001bColour": false, "seed": null}')) == Settings()
    assert "'use\\x1bColour' is unknown" in caplog.text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"Width": "wide", "Height": 5}', "'Width'.*integer"),
        ('{"Width": 5.5, "Height": 5}', "'Width'"),
        ('{"Width": true, "Height": 5}', "'Width'"),
        ('{"width": 5, "height": -1}', "'height'"),
        ('{"width": 5}', "width and height"),
        ('{"width": 100000, "height": 100000}', "limit"),
        ('{"width": 5, "height": 5, "cellSize": 0}', "'cellSize'"),
        ('{"width": 5, "height": 9, "cellSize": 6}', "width divided by cellSize"),
        ('{"Width": 60, "Columns": 60, "CellSize": 2}', "Columns is 60, but Width divided by CellSize is 30"),
        ('{"LiveDensity": 50}', "'LiveDensity'.*from 0 to 1"),
        ('{"density": NaN}', "'density'"),
        ('{"density": 0.5, "liveDensity": 0.4}', "'density' and 'liveDensity'"),
        ('{"Version": "1.0.2", "Window": {"Width": 800}, "Width": 50}', "'Window.Width' and 'Width'"),
        ('{"rule": "B9"}', "'rule'"),
        ('{"edges": "round"}', "'edges'"),
        ('{"delay": [1]}', "'delay'"),
        ('{"symbols": "*"}', "'symbols'"),
        ('{"symbols": {"live": "\\u001b"}}', "'symbols.live'"),
        ('{"colours": {"dead": "blurple"}}', "'colours.dead'"),
        ('{"colours": ["red", "#f00"]}', "'colours'.*differ"),
        ('{\n"width": 5\n"height": 5}', "line 3"),
        ("[1]", "expected settings"),
        ("", "line 1"),
    ],
)
def test_a_bad_setting_is_named(text, cause, file_of):
    with pytest.raises(InputError, match=f"given: .*{cause}"):
        load_settings(file_of(text))


def test_a_number_in_quotation_marks_is_read_as_on_the_command_line(file_of):
    assert load_settings(file_of('{"width": "1,000", "height": "2^5"}')).width == 1000
    with pytest.raises(InputError, match=r"'width': '1\.000' is ambiguous"):
        load_settings(file_of('{"width": "1.000", "height": 20}'))


def test_settings_that_were_copied_from_a_chat_open(file_of):
    fence = "`" * 3
    assert load_settings(file_of(f'{fence}json\n{{"density": 0.3}}\n{fence}\n')).density == 0.3
