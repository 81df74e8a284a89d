"""Damaged files and rules are read or refused, and never crash. What is read can be run, and saved and read again."""

from random import Random

import pytest

import lifelab
from lifelab import InputError, Rule

TABLE = """@RULE Test
@TABLE
n_states:3
neighborhood:Moore
symmetries:rotate4reflect
var a={0,1,2}
var b={a}
1,a,0,b,0,0,0,0,a,2 # a remark
2,{0,1},0,0,0,0,0,0,b,b
@COLORS
1 255 0 0
0 0 255 255 0 0
@NAMES
1 seed
"""
TREE = "@RULE Test\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3\n"
FILES = [
    "#CXRLE Pos=-3,0 Gen=7\n#N name\nx = 3, y = 3, rule = B36/S23:T10+1,8\nbo$2bo$3o!",
    "x = 3, y = 2, rule = Test\nA.B$2A!\n" + TABLE,
    "x = 3, y = 2, rule = Test:K6*,4\nobo$2o!\n" + TREE,
    "x = 4, y = 1, rule = LifeSuper\nAFMpA!",
    "x = 2, y = 2, rule = R1,C3,S2-3,B3,NW111101111,012H:P9,9\n2A$AB!",
    "[M2]\n#R 23/3/3\n#G 5\n1 1 2 0 1\n2 1 0 0 1\n3 2 0 0 2\n",
    "[M2] (golly)\n#R B3/S23\n.*$..*$***$\n4 0 1 0 1\n5 2 0 0 2\n",
    "#MCell 4.20\n#GAME Rules table\n#GOLLY WireWorld\n#BOARD 12x9\n#WRAP 1\n#D a\n#L .AB$3C",
    "#Life 1.05\n#D a\n#R 23/36\n#P -1 -1\n.*\n..*\n***\n",
    "#Life 1.06\n1 0\n2 1\n-3 2\n",
    "!Name: a\n.O.\n..O\nOOO\n",
    "!\n2k3h@!\n2O.O\n.3O\n",
    "xq4_153",
    "width=3\nheight=2\n0,1,0\n1,1,0\n",
    '[{"Name": "a", "rule": {"birth": [3], "survival": [2]}, "Width": 2, "cells": [0, 1, 1, 1]}]',
    "[code]x = 3, y = 1, rule = Nobili32\nIMpA![/code]",
]
RULES = [
    *["B2-a3i/S12", "345/2/4", "B2o3-m/S2m34H", "W110", "MAPMzMzMw/3", "B36/S23History", "Hutton32", "5,34,45,34,58"],
    *["R2,C0,M1,S6..11,B7..9,NM", "R2,C3,S1,4-6,B2,N@891891L", "R1,C2,S2-3,B0,3,NW9a1101171,0f", "R3,C2,S,B9-12,NG"],
]
PIECES = [
    *"019-+,.:/*$!#@{}=\n\t \0aobAXxyN\u0663\u00b2\u0130\u017f\ufeff",
    *["256", "-1", "9" * 10, "9" * 5000, "\n@RULE Test\n", "\n@TABLE\n", "\nx = 1, y = 1\n", "permute", ".."],
]


def damaged(text, chance):
    for _ in range(chance.choice([1, 1, 2, 4])):
        at = chance.randrange(len(text) + 1)
        other = chance.randrange(len(text) + 1)
        piece = chance.choice(["", "", chance.choice(PIECES), chance.choice(PIECES), text[other : other + 9]])
        text = text[:at] + piece + text[at + chance.choice([0, 1, 1, 3, 20]) :]
    return text


def assert_is_read_or_refused(path):
    try:
        start = lifelab.load(path)
    except InputError:
        return False
    if start.population < 10_000 and start.width * start.height < 10**6 and not start.rule.has_table:
        path.write_text(start.advance(2).to_rle(), "utf-8")
        assert lifelab.load(path) == start.advance(2)
    return True


@pytest.mark.parametrize("text", FILES, ids=lambda text: text[:28])
def test_a_damaged_file_is_read_or_refused(text, file_of):
    chance = Random(0)
    assert assert_is_read_or_refused(file_of(text))
    assert {assert_is_read_or_refused(file_of(damaged(text, chance))) for _ in range(60)} == {True, False}


def is_spelled_back_or_refused(spelling):
    try:
        rule = Rule.parse(spelling)
    except InputError:
        return False
    assert Rule.parse(str(rule)) == Rule.parse(rule.family.file_spelling) == rule
    return True


@pytest.mark.parametrize("spelling", RULES)
def test_a_damaged_rule_is_read_or_refused(spelling):
    chance = Random(0)
    assert is_spelled_back_or_refused(spelling)
    assert False in {is_spelled_back_or_refused(damaged(spelling, chance)) for _ in range(40)}
