import pytest

from lifelab import InputError, Pattern, analyze, load
from lifelab.base.language import entries_of
from lifelab.formats.apgcode import cells_of
from lifelab.formats.object_names import NAMED_OBJECTS, name_key
from lifelab.patterns.languages import NAME, translated
from lifelab.patterns.library import GROUPS, library, look_up

SPELLED = [named for named in NAMED_OBJECTS if named.code.startswith("x")]
KINDS = {*GROUPS, "settles", "dies", "unknown", "grows", "wickstretcher", "breeder", "spacefiller", "replicator"}


def test_each_name_is_of_one_object_whose_cells_give_its_code():
    titles = {colony.title for colony in library()}  # A colony's other forms share its name.
    keys = [name_key(name) for named in NAMED_OBJECTS for name in named.names if name not in titles]
    assert len(SPELLED) > 1000
    assert len(keys) == len(set(keys))
    for named in SPELLED[:-2:9] + SPELLED[-2:]:
        assert Pattern.from_cells(cells_of(named.code), rule=named.rule).code == named.code


def test_an_object_opens_by_its_name_and_keeps_it_in_any_phase_and_orientation():
    colonies = [colony.title for colony in library() if colony.group in ("oscillator", "spaceship")]
    for number, name in enumerate(colonies + [named.names[0] for named in SPELLED[::40]]):
        assert analyze(load(name).rotated(number).flipped(), 1 + number % 7).name == name


def test_russian_names_open_their_patterns():
    for english in {entry.msgid for entry in entries_of("ru") if entry.msgctxt == NAME} - KINDS:
        assert load(translated(english, "ru")) == load(english)
    assert load("Глайдер") == load("планер") == load("glider")
    assert load("желудь") == load("acorn")


def test_the_library_describes_any_named_object_and_suggests_near_names():
    snark = look_up("SNARK")
    assert (snark.title, snark.group, snark.period) == ("Snark", "still life", 1)
    with pytest.raises(InputError, match="Snark"):
        load("snarc")
