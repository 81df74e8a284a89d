"""What is typed or pasted is read as it was meant, or refused."""

import pytest

pytest.importorskip("PySide6")

from PySide6.QtWidgets import QApplication

HIGHLIFE = "x = 3, y = 1, rule = B36/S23\n3o!"


def paste(user, text):
    QApplication.clipboard().setText(text)
    user.press("Ctrl+V")
    user.settle()


def rule_of(user):
    rule = user.read(lambda world: world.simulation.rule)
    assert rule == user.game.rule
    return str(rule)


@pytest.mark.parametrize("options", [{}, {"board": "20x20"}])
def test_an_empty_field_takes_the_rule_of_a_pasted_pattern(start_app, file_of, options):
    user = start_app(file_of("x = 0, y = 0\n!"), **options)
    paste(user, HIGHLIFE)
    user.press(">")
    user.drag((3, 3))
    assert (rule_of(user), user.cells()) == ("B36/S23", {(3, 2), (3, 3), (3, 4)})
    user.wait(user.window.commands["undo"].isEnabled)
    user.press("Ctrl+Z")
    assert (user.cells(), rule_of(user)) == (set(), "B3/S23")


@pytest.mark.parametrize(
    ("answer", "rule", "population"),
    [("Use the pattern's rule", "B36/S23", 7), ("Keep the field's rule", "B3/S23", 7)],
)
def test_a_field_with_cells_asks_which_rule_to_run(start_app, answer, rule, population):
    user = start_app("block")
    paste(user, HIGHLIFE)
    user.answer(answer)
    user.drag((5, 5))
    assert (rule_of(user), len(user.cells())) == (rule, population)


def test_a_rule_that_is_not_taken_is_named(start_app, file_of):
    user = start_app(file_of("x = 0, y = 0, rule = B2/S\n!"))
    paste(user, "x = 3, y = 1, rule = Unheard\n3o!")
    assert user.window.banner.text == "This pattern is for the rule Unheard. Here it will run under B2/S."
    gallery = user.window.panel.library.gallery
    user.click_item(gallery, gallery.item(0))
    assert "rule B3/S23. Here it will run under B2/S." in user.window.banner.text


def test_a_picture_with_no_rule_takes_the_fields(start_app, file_of):
    user = start_app(file_of("x = 0, y = 0, rule = B2/S\n!"))
    paste(user, "3o!")
    user.drag((0, 0))
    assert (rule_of(user), len(user.cells())) == ("B2/S", 3)


def test_go_to_reads_numbers_as_the_command_line_does(start_app):
    user = start_app("glider")
    user.open_tab(user.window.panel.plots)
    for text, generation in [
        ("10^6", 10**6),
        ("2^40", 2**40),
        ("2e6", 2 * 10**6),
        ("3,000,000", 3 * 10**6),
        ("4 000", 4000),
        ("1000000000000000", 10**15),
        ("2^1100", 2**1100),
    ]:
        user.window.commands["go to"].trigger()
        user.type(user.dialog.field, text)
        user.answer("OK")
        user.wait(lambda generation=generation: user.game.frame.generation == generation)
    population = user.window.panel.plots.population
    user.wait(lambda: population.curves[0].points[-1] == (2**1100, 5))
    assert not population.grab().isNull()


def test_go_to_refuses_what_it_cannot_read_or_reach(start_app):
    user = start_app("glider", board="9x9")
    user.press("Tab")
    user.reach(10)
    user.drag((0, 0))
    user.press("Ctrl+G")
    dialog = user.dialog
    for text in "1.000", "1,00", "1.5", "10^", "12a", "-1", "9", "2^70", "9" * 5000:
        dialog.field.setText(text)
        user.answer("OK")
        assert dialog.isVisible() and dialog.error_label.text(), text
    user.answer("Cancel")
    assert user.game.frame.generation == 10


def test_the_other_number_fields_cut_nothing(user):
    census = user.window.panel.census
    user.open_tab(census)
    user.type(census.soups, "10^12")
    user.click(census.start_button)
    assert "from 1 to 100,000,000" in census.status.error_label.text() and not user.model.laboratory.census.is_running
    user.type(census.soups, "2^5")
    user.click(census.start_button)
    user.wait(lambda: (result := user.model.laboratory.census.result) and result.soups == 32)
    user.window.commands["new"].trigger()
    dialog = user.dialog
    user.qtbot.keyClicks(dialog.universe, "T")
    user.type(dialog.across, "20000000")
    assert "from 1 to 1,048,576" in dialog.error_label.text()
    user.type(dialog.across, "1e3")
    user.type(dialog.down, "2^5")
    user.answer("Create")
    assert user.game.bounds.size == (1000, 32)
