import csv
import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# The first example of a test may have to wait for a compile.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def answers():
    """Reads a file of reference answers, which are kept beside the checkout and may be absent."""

    def read(name):
        path = Path(__file__).parents[2] / "shared" / "reference" / name
        if not path.exists():
            pytest.skip(f"no reference answers: {name}")
        lines = path.read_text().splitlines()
        return list(csv.DictReader(lines)) if path.suffix == ".csv" else [json.loads(line) for line in lines]

    return read
