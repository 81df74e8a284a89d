"""A few of apgsearch's counts and Golly's lifespans, so that the census is held to them in any clone."""

import pytest
from ash import record_of

import lifelab

FIRST_2000_SOUPS = {
    "xs4_33": 13459,
    "xp2_7": 12493,
    "xs6_696": 7220,
    "xq4_153": 3923,
    "xs7_2596": 2139,
    "xs5_253": 1960,
    "xs6_356": 1346,
    "xs4_252": 472,
    "xs8_6996": 402,
    "xs7_25ac": 138,
    "xp2_7e": 94,
    "xs12_g8o653z11": 62,
    "xp2_318c": 34,
    "xs14_g88m952z121": 23,
    "xs6_25a4": 23,
    "xs8_69ic": 12,
    "xs7_178c": 6,
    "xq4_27dee6": 4,
    "xq4_6frc": 4,
    "xs6_39c": 4,
    "xs8_25ak8": 3,
    "xs8_35ac": 3,
    "xs14_69bqic": 2,
    "xs8_3pm": 2,
    "xs14_g88b96z123": 2,
    "xs9_4aar": 1,
    "xs9_31ego": 1,
    "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401": 1,
    "xs16_g88m996z1221": 1,
    "xs6_bd": 1,
    "xs9_25ako": 1,
}
# Rare soups: the seed, symmetry, lifespan, final population, number of objects, and rarest object.
RARE_SOUPS = [
    ("lifelab_ref_12652", "C1", 2048, 274, 51, "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"),
    ("lifelab_ref_139263", "C1", 16265, 2239, 484, "xs7_178c"),
    ("lifelab_ref_16369", "C1", 2590, 448, 93, "xp15_4r4z4r4"),
    ("lifelab_ref_19666", "C1", 534, 127, 31, "xs6_39c"),
    ("lifelab_ref_2082", "C1", 798, 181, 24, "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"),
    ("lifelab_ref_2125", "C1", 1084, 218, 45, "xq4_27dee6"),
    ("lifelab_ref_2165", "C1", 3815, 478, 105, "xq4_6frc"),
    ("lifelab_ref_2280", "C1", 356, 106, 22, "xq4_27deee6"),
    ("lifelab_ref_268390", "C1", 474, 116, 26, "xs6_356"),
    ("lifelab_ref_31378", "C1", 209, 42, 8, "xp2_2a54"),
    ("lifelab_ref_5010", "C1", 79, 26, 5, "xs5_253"),
    ("lifelab_ref_5222", "C1", 523, 107, 25, "xp2_7e"),
    ("lifelab_ref_793710", "C1", 27, 16, 2, "xs10_0cp3z32"),
    ("lifelab_sym_56691", "D2_+1", 182, 80, 11, "xq4_27dee6z4eb776"),
]


def test_the_totals_of_two_thousand_soups():
    result = lifelab.census(2000, seed="lifelab_ref_", lifespans=True)
    assert result.counts() == FIRST_2000_SOUPS
    assert sum(lifespan * soups for lifespan, soups in result.lifespan.histogram) == 1_099_547


@pytest.mark.parametrize(("seed", "symmetry", "lifespan", "population", "objects", "rarest"), RARE_SOUPS)
def test_a_rare_soup(seed, symmetry, lifespan, population, objects, rarest):
    record = record_of(seed, symmetry=symmetry)
    assert (record.lifespan, record.final_population, sum(record.census.values())) == (lifespan, population, objects)
    assert rarest in record.census
