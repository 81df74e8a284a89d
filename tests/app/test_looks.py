import pytest

pytest.importorskip("PySide6")

from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QCheckBox

from lifelab.app.widgets.banner import Banner


def test_the_title_screen_lives_and_can_be_switched_off(start_app):
    user = start_app()
    title = user.window.title
    user.wait(lambda: title.game.frame and title.game.frame.generation > 1 and title.game.frame.cells.any())
    again = title.findChild(QCheckBox)
    user.click(again, QPoint(8, again.height() // 2))
    user.click(title.start_button)
    assert user.window.canvas.isVisible()
    assert start_app().window.canvas.isVisible()


def test_the_help_animates_the_rules(user):
    user.press("F1")
    animations = user.dialog.animations
    user.wait(lambda: animations["glider"].frames)
    fates = {
        name: [page[1, 1] for page in animations[name].frames]
        for name in ("birth", "survival", "loneliness", "crowding")
    }
    assert fates == {"birth": [0, 1], "survival": [1, 1], "loneliness": [1, 0], "crowding": [1, 0]}
    first = animations["glider"].grab().toImage()
    user.wait(lambda: animations["glider"].grab().toImage() != first)
    user.answer("Close")


def test_colours_and_the_theme_persist(start_app):
    user = start_app("block")
    user.window.commands["theme light"].trigger()
    user.window.commands["colours"].trigger()
    user.click(user.dialog.swatches["cell"])
    user.dialog.setCurrentColor(QColor("#aa00ff"))
    user.answer("OK")
    user.answer("Done")
    later = start_app("block")
    later.wait(lambda: (later.colour_at((0, 0)), later.colour_at((4, 4))) == ("#aa00ff", "#ffffff"))


def test_the_language_changes_at_once_and_the_game_stays(start_app):
    user = start_app("beehive")
    user.window.commands["language ru"].trigger()
    user.wait(lambda: user.window.playback.run_button.text() == "Пуск")
    user.arrive()
    user.point_at((1, 0))
    user.wait(user.window.canvas.overlays.pointed_at)
    assert user.window.canvas.overlays.pointed_at()[0].split() == ["улей", "натюрморт"]


def test_an_error_in_the_window_is_russian_with_its_cause(start_app):
    user = start_app("beehive")
    user.window.commands["language ru"].trigger()
    user.wait(lambda: user.window.playback.run_button.text() == "Пуск")
    user.app.model.document.open("missing/life.rle", None)
    user.wait(lambda: user.window.findChild(Banner).text.startswith("Ошибка"))
    assert user.window.findChild(Banner).text.endswith("missing/life.rle: нет такого файла или папки")


def test_the_title_screen_keeps_the_topic_and_the_author(start_app):
    user = start_app()
    for line, text in (user.window.title.topic, "Life on a torus"), (user.window.title.author, "Group 7"):
        user.click(line)
        user.type(line, text)
        user.press("Return")
    title = start_app().window.title
    assert (title.topic.text(), title.author.text()) == ("Life on a torus", "Group 7")


def test_a_scheme_colours_the_field_and_a_trail_follows_a_glider(start_app):
    user = start_app("glider")
    user.window.commands["colours"].trigger()
    user.dialog.scheme.setFocus()
    user.press("Down")
    user.answer("Done")
    user.press("R", "Tab")
    user.reach(10)
    live = min(user.cells())
    user.wait(lambda: (user.colour_at(live), user.colour_at((-3, -3))) == ("#ffb454", "#17100c"))
    assert user.colour_at((1, 0)) not in ("#ffb454", "#17100c")
    user.press("Ctrl+R")
    user.wait(lambda: user.colour_at((3, 4)) == "#17100c")
