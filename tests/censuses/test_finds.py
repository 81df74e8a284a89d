import hashlib

import pytest
from commands import outcome_of

import lifelab


def test_finds_are_ranked_as_a_searcher_would():
    names = ["block-laying-switch-engine", "tumbler", "pentadecathlon", "lightweight-spaceship", "eater-2", "pulsar"]
    starts = [lifelab.load(name) for name in ["glider", "beacon", "block", *reversed(names)]]
    announced = []
    result = lifelab.census(starts=starts, on_find=announced.append)
    codes = [lifelab.analyze(name).code for name in names]
    assert set(codes[1:]) < set(result.finds)
    assert [code for code in result.finds if code in codes[1:]] == [*codes[1:4], *codes[:3:-1]]
    assert result.finds[0].startswith("yl144")
    assert not {"xq4_153", "xp2_318c", "xs4_33"} & set(result.finds)
    assert [found.code for found in announced[:3]] == list(result.finds[:3])


@pytest.mark.parametrize("place", [{}, {"symmetry": "D2_+1"}, {"symmetry": "4x64"}, {"board": "20x12"}])
def test_the_longest_lives_are_known_without_measuring_all(place, tmp_path):
    records = []
    lifelab.census(1500, seed="long", each=records.append, **place)
    lives = sorted(records, key=lambda record: -(record.lifespan or 0))[:10]
    expected = tuple(lifelab.LongLife(record.seed, record.lifespan) for record in lives)
    assert lifelab.census(1500, seed="long", threads=2, **place).longest == expected
    lifelab.census(700, seed="long", store=tmp_path / "long.db", **place)
    assert lifelab.census(1500, store=tmp_path / "long.db", **place).longest == expected


def test_a_haul_has_the_layout_of_apgsearch(tmp_path):
    status, _, err = outcome_of(f"census --soups 300 --seed h_ --rule HighLife --symmetry C2_4 --haul {tmp_path}/log")
    head, table, samples = (part.splitlines() for part in (tmp_path / "log").read_text().split("\n\n"))
    result = lifelab.census(300, seed="h_", rule="HighLife", symmetry="C2_4")
    assert head[2:] == [
        f"@MD5 {hashlib.md5(b'h_').hexdigest()}",
        "@ROOT h_",
        "@RULE b36s23",
        "@SYMMETRY C2_4",
        "@NUM_SOUPS 300",
        f"@NUM_OBJECTS {sum(result.counts().values()) + result.unresolved.count}",
    ]
    assert (status, table[0], samples[0]) == (0, "@CENSUS TABLE", "@SAMPLE_SOUPIDS")
    assert {line.split()[0]: int(line.split()[1]) for line in table[1:]}.items() >= result.counts().items()
    code, *numbers = samples[1].split()
    assert tuple(f"h_{number}" for number in numbers) == result.find(code).sample_seeds
    assert all(line.startswith("Found ") or "Compiling" in line for line in err.splitlines())
