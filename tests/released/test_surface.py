import json

import pytest
import surface

PINNED = json.loads(surface.PIN.read_text())


def pinned(prefix):
    return {name: facts for name, facts in PINNED.items() if name.startswith(prefix)}


def test_every_name_and_parameter_still_stands():
    assert surface.breaks(pinned("lifelab"), surface.python_surface()) == []


def test_every_command_and_flag_still_stands():
    assert surface.breaks(pinned("$"), surface.command_surface()) == []


def test_every_json_key_still_stands():
    assert surface.breaks(pinned(">"), surface.json_surface(surface.EXAMPLES)) == []


@pytest.mark.parametrize(
    ("now", "is_break"),
    [
        (["0 a!", "b=1", ".c", "d=2"], False),
        (["0 a=None", "1 b=1", ".c: str"], False),
        (["0 a!", "b=1"], True),
        (["0 a!", "b=10", ".c"], True),
        (["1 a!", "b=1", ".c"], True),
        (["a!", "b=1", ".c"], True),
        (["0 a!", "b=1", ".c", "d!"], True),
    ],
)
def test_the_pin_allows_additions_and_nothing_else(now, is_break):
    assert bool(surface.breaks({"f": ["0 a!", "b=1", ".c"]}, {"f": now, "g": ["0 a!"]})) == is_break
