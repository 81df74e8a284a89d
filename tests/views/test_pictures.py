from lifelab.views.pictures import small_picture

GLIDER = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]


def test_a_picture_takes_the_largest_cells_that_fit():
    assert small_picture(GLIDER) == [" ▀▄", "▀▀▀"]
    assert small_picture(GLIDER, ascii_only=True) == [".O.", "..O", "OOO"]
    assert small_picture([(0, 0), (17, 3)]) == ["⠁" + "\u2800" * 7 + "⢀"]
    assert small_picture([(0, 0), (40, 0)]) == small_picture([]) == []
