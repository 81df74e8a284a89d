import pytest
from commands import json_of, outcome_of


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
