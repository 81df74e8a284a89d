import pytest
import typer
from commands import json_of, outcome_of

from lifelab.cli.main import app


@pytest.mark.parametrize("text", ["1024", "1,024", "1_024", "1024.0", "1.024E3", "2^10", "2**10"])
def test_a_count_may_be_typed_in_many_ways(text):
    assert json_of(f"run block -g {text}")["generation"] == 1024


@pytest.mark.parametrize("text", ["0.07", "0,07", "7%", "7e-2"])
def test_so_may_a_density(text):
    assert json_of(f"settings --density {text}")["density"] == 0.07


@pytest.mark.parametrize("option", ["-g 1,5", "-g 1.5", "-g 1.55e1", "-g 0,500", "-g 9^9^9", "--density %"])
def test_what_could_be_misread_is_refused(option):
    status, _, message = outcome_of(f"run block {option}")
    assert (status, "expected a" in message) == (2, True)


def options_with_amounts(command=None, words=()):
    """Every option of every command whose value is a count, a size or a time."""
    command = command or typer.main.get_command(app)
    for name, inner in getattr(command, "commands", {}).items():
        yield from options_with_amounts(inner, (*words, name))
    for option in command.params:
        if option.metavar in {"N", "K", "P", "MS", "MB", "SECONDS", "TIME", "0|1"}:
            yield " ".join([*words, *(flag for flag in option.opts if flag.startswith("--"))])


@pytest.mark.parametrize("words", list(options_with_amounts()))
def test_a_point_before_three_digits_is_refused_as_ambiguous(words):
    status, _, message = outcome_of(f"{words} 1.000")
    assert status == 2
    assert "1.000 is ambiguous. Write 1000 if the point sets off thousands, or else 1\n" in message


@pytest.mark.parametrize("line", ["run --memory 1.500G", "census --duration 1h2.125s", "census --soups 10.000"])
def test_so_is_one_with_a_unit(line):
    assert "is ambiguous" in outcome_of(line).err


def test_a_number_with_one_meaning_is_not():
    assert json_of("settings --density 1.000 --memory 0.500G").items() >= {"density": 1, "memory": 512}.items()
