# ruff: noqa: RUF001
import json
import pickle
import re
import subprocess
import sys
from contextlib import chdir

import pytest
import typer
from commands import json_of, outcome_of, printed_by

import lifelab
from lifelab.base.language import said, say, speaking
from lifelab.cli.main import app

# What stays in Latin letters: commands, options, codes, rules, seeds, and the rows of RLE.
NOT_WORDS = r"`.*?`|--[\w-]+|\S*[\d_/$!]\S*|lifelab \w+|rule =|RLE|JSON"


def english_words_in(text):
    return re.findall(r"[A-Za-z]{3,}", re.sub(NOT_WORDS, "", re.sub(r"(?m)^#C [O.]+$", "", text)))


@pytest.mark.parametrize(
    "line",
    [
        "analyze gosper-glider-gun",
        "analyze eater1",
        "analyze r-pentomino",
        "analyze r-pentomino --max-generations 20",
        "census --soups 5 --seed 1 --lifespans",
        "census --soups 9 --seed 1 --board 12x12 --stable-window 4",
        "sweep --soups 3 --seed 1 --boards 8x8,9x9 --edges dead",
        "symmetry -g 30 --soups 2 --seed 1",
        "explore B3/S23 --soups 5 --seed 1",
        "explore B2/S --seed 1",
        "run blinker --until-stable --board 9x9 --edges klein",
        "run gosper-glider-gun --until-stable -g 50",
        "patterns block",
        "find oscillator --box 3x3",
        "find ship --speed c/2 --box 3x3",
        "find still-lifes 5",
        "find collisions --making блок",
    ],
)
def test_a_result_has_no_english_left(line):
    printed = printed_by(f"{line} --language ru")
    assert re.search("[а-я]{4}", printed)
    assert english_words_in(printed) == []


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("--language ru analyze glidr", "нет ни файла, ни фигуры с названием 'glidr'. Может быть, 'glider'"),
        ("convert glider no/such/a.rle --language=ru", "не удаётся записать no/such/a.rle: нет такого файла или папки"),
        ("run bad.rle --language RU", "bad.rle: строка 2: ожидается RLE с двумя состояниями"),
        ("census --soups 0 --language ru", "число супов: нужно целое число от 1 до 1\xa0"),
        ("census --soups many --language ru", "неверное значение --soups: нужно целое число"),
        ("census --sops 5 --language ru", "нет параметра --sops"),
        ("census --language ru --soups", "параметру '--soups' нужно значение"),
        ("analyze --language ru", "не указан аргумент"),
        ("analyze a b --language ru", "лишни"),
        ("censos --language ru", "нет команды 'censos'"),
        ("find --language ru ship --speed 2c", "скорость"),
        ("census --rule B2/S --language ru", "правило B2/S не стабилизируется"),
        ("sweep --settings bad.json --language ru", "значение density должно быть числом"),
        ("solve maze bad.rle --language ru", "строка 1: ожидается"),
    ],
)
def test_an_error_is_russian(line, error, tmp_path):
    (tmp_path / "bad.rle").write_text("x = 3, y = 3\nb?o!")
    (tmp_path / "bad.json").write_text('{"density": "thick"}')
    with chdir(tmp_path):
        status, _, printed = outcome_of(line)
    assert status == 2
    assert re.search("(?m)^Ошибка: .*" + re.escape(error), printed), printed


def commands_in(group, words=()):
    yield words
    for name, command in getattr(group, "commands", {}).items():
        yield from commands_in(command, (*words, name))


@pytest.mark.parametrize("words", list(commands_in(typer.main.get_command(app))), ids=" ".join)
def test_every_command_takes_the_option_and_has_russian_help(words):
    printed = printed_by(*words, "--language", "ru", "--help")
    assert "--language" in printed
    assert printed.startswith("Использование: lifelab")
    assert not re.search(r"\b(the|if|of|this|Options|Commands|Arguments|default|required)\b", printed)


@pytest.mark.parametrize(
    "line",
    [
        "sweep --soups 3 --seed 1 --board 8x8",
        "symmetry glider -g 3",
        "run gosper-glider-gun --until-stable -g 50",
        "explore B2/S --seed 1",
        "patterns glider",
        "find oscillator --box 3x3",
    ],
)
def test_json_is_the_same_in_every_language(line):
    assert json_of(f"{line} --language ru") == json_of(line)


def test_only_the_names_of_objects_are_translated_in_json():
    russian = json.dumps(json_of("analyze glider --language ru"), ensure_ascii=False)
    assert json.loads(russian.replace('"планер"', '"glider"')) == json_of("analyze glider")


def test_a_count_takes_its_russian_form():
    with speaking("ru"):
        counted = [say("{count:,} board", "{count:,} boards", count=count) for count in (1, 2, 5, 11, 21, 1002)]
    assert counted == ["1 поле", "2 поля", "5 полей", "11 полей", "21 поле", "1\xa0002 поля"]


def test_an_error_stays_english_for_a_program_and_can_be_said_after_a_journey():
    with speaking("ru"):
        with pytest.raises(lifelab.InputError, match=r"^line 2: expected RLE") as raised:
            lifelab.Pattern.from_rle("x = 3, y = 3\nb?o!")
        assert said(pickle.loads(pickle.dumps(raised.value))).startswith("строка 2: ожидается RLE")


def test_braces_in_what_the_user_types_stay_text():
    assert "'{name}{0}'" in outcome_of("analyze {name}{0} --language ru").err


def test_english_reads_no_catalogue():
    program = "import sys; from lifelab.cli.main import app; app(['patterns', 'glider'], standalone_mode=False); "
    done = subprocess.run([sys.executable, "-c", program + "print('polib' in sys.modules)"], capture_output=True)
    assert done.stdout.split()[-1] == b"False"
