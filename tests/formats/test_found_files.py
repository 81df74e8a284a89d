"""Patterns as old collections, chats and the Life Lexicon give them."""

import json
import textwrap

import numpy as np
import pytest

import lifelab
from lifelab import Board, InputError, Pattern, Rule

GLIDER = Pattern.from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])
RLE = "x = 3, y = 3\nbo$2bo$3o!"
PICTURE = ".O.\n..O\nOOO\n"
PAIRS = "1 0\n2 1\n0 2\n1 2\n2 2\n"
MACROCELL = "[M2]\n{}\n.*$..*$***$\n4 0 0 0 1\n"
PLACES_FOR_A_RULE = [
    *(f"{line}\n{RLE}" for line in ["#r {}", "#R {}", "#rule {}", "#Rule = {},", "#C Rule: {}", "rule = {}", "#U {}"]),
    *(f"x = 3, y = 3{rest}\nbo$2bo$3o!" for rest in [", rule = {},", ', rule = "{}";', ",\nrule = {}", "\n#r {}"]),
    "x = 3, y = 3, rule = {} bo$2bo$3o!",
    "x = 3, y = 3\nbo$2bo$\n#r {}\n3o!",
    "#r {}\nbo$2bo$3o!",
    "Rule: {}\nbo$2bo$3o!",
    f"Rule: {{}}\n```\n{RLE}\n```",
    f"!Name: glider\n!Rule: {{}}\n{PICTURE}",
    f"#Life 1.05\n#R {{}},\n#P 0 0\n{PICTURE}",
    f"#Life 1.06\n#r {{}}\n{PAIRS}",
    f"Rule: {{}}\n#Life 1.06\n{PAIRS}",
    f"#U {{}}\n#A\n{PAIRS}",
    "#MCell 4\n#RULE {},\n#L .A$2.A$3A",
    MACROCELL.format("#R {},"),
    MACROCELL.format("#Rule {}"),
    "#r {}\nxq4_153",
    *(f"{line}\n{PICTURE}" for line in ["rule={}", "Rule: {}", "#r {}", "width=3, rule: {}, height=3"]),
    f"{PICTURE}rule: {{}}",
    '{"Rule": "{}", "cells": [[0, 1, 0], [0, 0, 1], [1, 1, 1]]}',
    '[{"Name": "a", "rule": "{}", "cells": [".O.", "..O", "OOO"]}]',
]


@pytest.mark.parametrize("text", PLACES_FOR_A_RULE)
def test_a_stated_rule_is_honoured_or_refused(text, file_of):
    for spelling in "b38s23", "23/38", "B38/S23", "Pedestrian Life":
        found = lifelab.load(file_of(text.replace("{}", spelling)))
        assert (str(found.rule), found.population) == ("B38/S23", 5)
    with pytest.raises(InputError, match="Nowhere"):
        lifelab.load(file_of(text.replace("{}", "Nowhere")))


def test_json_may_give_a_rule_as_counts(file_of):
    text = json.dumps({"rules": {"birth": [3, 6], "survive": [2, 3]}, "cells": [[1, 1], [1, 1]]})
    assert lifelab.load(file_of(text)).rule == Rule.parse("B36/S23")


@pytest.mark.parametrize("line", ["#R -1 -1", "#random soup", "#C Rule: no cell may move", "#C rules apply", "#R"])
def test_other_comments_state_no_rule(line, file_of):
    assert lifelab.load(file_of(f"{line}\n{RLE}")) == GLIDER


def test_the_header_comes_before_another_line(file_of, caplog):
    assert lifelab.load(file_of("#r b36s23\nx = 3, y = 3, rule = Life\nbo$2bo$3o!")) == GLIDER
    assert "another line says 'b36s23'" in caplog.text


@pytest.mark.parametrize(
    "text",
    [
        '! "glider" (cells 5)\n1k1h@!\n.O\n2.O\n3O\n',
        f"@!\n{PICTURE}",
        *(f"#Life {version}\n#N\n{PAIRS}" for version in ["1.02", "1.03", "1.05"]),
        "#Life 1.05\n1 0\n#P 0 1\n..*\n***\n",
        f"#N glider\n#O someone\n#A\n#C five cells\n{PAIRS}",
        f"#R\n{PAIRS}",
        "#R 1 0\n0 0\n1 1\n#R 0 2\n0 0\n1 0\n#A\n2 2\n",
        f"#C Xlife's picture\n#P\n{PICTURE.replace('O', '*')}",
        *(f"{text}\x1a" for text in [PICTURE, f"!\n{PICTURE}", f"#Life 1.06\n{PAIRS}", "x = 3, y = 3\nbo$2bo$3o"]),
        f"{PICTURE}\x1a\x1a\0\0\n",
        "x = 3, y = 3\nbx$2by$3z!",
        "bz$2bz$3z!",
        "boat or glider?\nbo$2bo$\n3o!",
        *(f"{start}{RLE}{end}" for start, end in [("```", "```"), ("[code]", "[/code]"), ("[CODE=rle]", "[/CODE]")]),
        *(f"{start}{RLE}{end}" for start, end in [("```rle ", "```"), ("~~~\n", "\n~~~"), ("Code: Select all ", "")]),
        f"Look at this: ```{RLE}``` Nice, eh?",
        f"Run\n```sh\nlifelab run -\n```\non\n```\n{RLE}\n```",
        "Try `bo$2bo$3o!` too",
        "```bo$2bo$3o!```",
        f"Here it is:\n```text\n!Name: glider\n{PICTURE}```\nThank you.",
        f"[code]{PICTURE.strip()}[/code]",
        f"[code]#Life 1.06\n{PAIRS}[/code]",
        f"#C Paste it in [code] tags or ``` marks\n{RLE}\nSee also [code]3o![/code]",
    ],
)
def test_a_glider_as_it_is_found(text, file_of):
    assert lifelab.load(file_of(text)) == GLIDER


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("! cut\n1k1h@!\n.O\n2", "line 4.*after a count"),
        ("! moved twice\n1k1h@!\n.O\n5j@!\nO", "line 4.*'j'"),
        ("#A\n1 2\n3 4 5\n", "line 3.*two whole numbers"),
        ("#A\n1 2\n#I glider 5 5\n", "line 3.*includes another"),
        (f"```\n{PICTURE}```\n```\n{PICTURE}```", "2 blocks of code"),
        ("Look:\n```\nx = 3, y = 3\nbo$\n2bq!\n```", "line 5.*'q'"),
        ("!\n.O\x1a\nOO\n", "line 2"),
    ],
)
def test_a_fault_in_one_gets_its_line(text, cause, file_of):
    with pytest.raises(InputError, match=cause):
        lifelab.load(file_of(text))


def corners(side=21):
    """Cells that are cropped to their box, with few alive."""
    cells = np.zeros((side, side), bool)
    cells[:2, :2] = cells[-2:, -2:] = True
    return cells


def drawn(cells, live="O", dead="."):
    return "".join("".join(live if cell else dead for cell in row) + "\n" for row in cells)


@pytest.mark.parametrize("live", "O*")
@pytest.mark.parametrize("title", ["", ":blocks: Two of them.\n"])
@pytest.mark.parametrize(
    ("cells", "indent", "kind"),
    [
        (corners(), "", Pattern),
        (corners(), "\t", Pattern),
        (np.pad(corners(), 1), "    ", Pattern),
        (~corners(), "\t", Pattern),
        (np.pad(corners(), [(0, 1), (0, 0)]), "", Board),
        (np.indices((21, 21)).sum(axis=0) % 3 == 0, "", Board),
    ],
)
def test_a_picture_is_a_figure_if_indented_or_cropped_and_sparse(cells, indent, kind, title, live, file_of):
    text = title + textwrap.indent(drawn(cells, live), indent)
    assert lifelab.load(file_of(text)) == kind.from_array(cells)
    assert lifelab.load(file_of(text.lstrip())) == kind.from_array(cells)


@pytest.mark.parametrize("text", [drawn(corners(), "1", "0"), drawn(corners(), "*", " "), "21 21\n" + drawn(corners())])
def test_other_sparse_grids_are_boards(text, file_of):
    assert lifelab.load(file_of(text)) == Board.from_array(corners())


@pytest.mark.parametrize("symbols", ["O.", "*.", None])
def test_a_board_that_looks_like_a_picture_reads_back(symbols, tmp_path):
    board = Board.from_array(corners())
    board.save(path := tmp_path / "board.grid", symbols=symbols)
    assert lifelab.load(path) == board


def test_edges_make_a_picture_a_board(file_of):
    assert lifelab.load(file_of(drawn(corners())), edges="torus") == Board.from_array(corners())


@pytest.mark.parametrize(
    "text",
    [
        f"#C One!\n{RLE}\n\n#N Row\n#r b36s23\nx = 4, y = 1\n4o!\nA block:\nx = 2, y = 2\n2o$2o!",
        "bo$2bo$3o!\n#N Row\n#r b36s23\n4o!\nA block:\n2o$2o!",
        f"```{RLE}``` and ```#N Row\nx = 4, y = 1, rule = HighLife\n4o!``` and\n[code]2o$2o![/code]",
    ],
)
def test_a_file_of_several_says_how_many_and_a_number_chooses(text, file_of, caplog):
    path, row = file_of(text), Pattern.from_rle("4o!", rule="B36/S23")
    assert lifelab.load(path) == lifelab.load(f"{path}#1") == GLIDER
    assert caplog.text.count("holds 3 patterns") == 1
    assert lifelab.load(f"{path}#2") == lifelab.load(f"{path}#row") == row
    assert lifelab.load(f"{path}#3") == Pattern.from_rle("2o$2o!")
    for choice in "0", "4", "absent":
        with pytest.raises(InputError, match="holds 3 patterns: choose from #1 to #3"):
            lifelab.load(f"{path}#{choice}")


def test_a_fault_in_one_of_several_spoils_only_that_one(file_of):
    path = file_of(f"{RLE}\nx = 1, y = 1\nq!\n{RLE}")
    assert lifelab.load(path) == lifelab.load(f"{path}#3") == GLIDER
    with pytest.raises(InputError, match=r"given: line 4.*'q'"):
        lifelab.load(f"{path}#2")


@pytest.mark.parametrize(
    ("text", "choice"), [(f"{RLE}\n{RLE}", ""), (f"{RLE}\n{RLE}", "#2"), ('[{"Name": "a", "Cells": ["**"]}]', "#a")]
)
def test_one_pattern_cannot_be_saved_over_its_collection(text, choice, file_of):
    path = file_of(text)
    with pytest.raises(InputError, match="read as a collection"):
        lifelab.load(f"{path}{choice}").save(path)
    assert path.read_text() == text


def test_words_after_an_rle_are_no_second_pattern(file_of, caplog):
    path = file_of(f"{RLE} x = 5 is wide\nboo!\n2024!\n")
    assert lifelab.load(path) == GLIDER
    assert not caplog.text
    with pytest.raises(InputError, match="holds one pattern"):
        lifelab.load(f"{path}#2")
