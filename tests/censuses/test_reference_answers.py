"""Against apgsearch's and Golly's answers."""

from math import hypot
from statistics import stdev

from ash import record_of

import lifelab


def figures(soup):
    return soup["seed"], soup["census"], soup["lifespan"], soup["final_population"]


def growth_codes(census):
    return {code: count for code, count in census.items() if code.startswith("yl")}


def test_two_thousand_soups_one_by_one(answers):
    expected, records = answers("soups-b3s23-C1.jsonl"), []
    lifelab.census(len(expected), seed="lifelab_ref_", each=records.append)
    assert [figures(record.to_dict()) for record in records] == list(map(figures, expected))


def test_the_hard_soups(answers):
    for expected in answers("soups-hard.jsonl"):
        found = record_of(expected["seed"], symmetry=expected["symmetry"]).to_dict()
        if expected["lifespan"] is None:
            found["census"], expected["census"] = growth_codes(found["census"]), growth_codes(expected["census"])
        assert figures(found) == figures(expected), expected["case"]


def test_board_lifespans_are_within_sampling_error(answers):
    for row in answers("stable-phase.csv"):
        size = int(row["width"]), int(row["height"])
        soups = 4000 if size == (50, 20) else 400
        life = lifelab.census(soups, seed="sample", board=size, density=float(row["density"])).lifespan
        # A sample may miss the rare long lives, and would then understate its own spread.
        spread = max(
            stdev(lifespan for lifespan, count in life.histogram for _ in range(count)),
            float(row["lifespan_se"]) * int(row["boards"]) ** 0.5,
        )
        assert abs(life.mean - float(row["lifespan_mean"])) < 4 * hypot(spread / soups**0.5, float(row["lifespan_se"]))
