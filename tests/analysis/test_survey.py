import pytest

import lifelab
from lifelab.analysis.field import Field
from lifelab.analysis.survey import ObjectFinder


@pytest.mark.parametrize("name", ["beehive", "lightweight-spaceship", "pentadecathlon", "r-pentomino"])
@pytest.mark.parametrize("edges", ["plane", "torus", "dead"])
def test_a_survey_gives_each_box_even_across_seams(name, edges):
    figure, at = lifelab.load(name).rotated(), (38, 29) if edges == "torus" else (12, 9)
    field = Field.of(lifelab.load(name, at=at).rotated() if edges == "plane" else place(figure, edges, at))
    survey = ObjectFinder(figure.rule, field.space).survey(field.cells)
    (copies,) = [*survey.unknown, *(alike for copies in survey.objects.values() for alike in copies)]
    assert (field.places(copies.corners), copies.size) == ((at,), (figure.width, figure.height))


def place(figure, edges, at):
    return lifelab.Board.empty(40, 30, edges=edges).place(figure, at)
