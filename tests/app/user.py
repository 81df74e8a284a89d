"""Drives the window by real clicks and keys."""

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QPushButton

from lifelab import Board
from lifelab.geometry.rectangles import Rectangle

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
PATIENCE = 90_000  # milliseconds, as a kernel may have to be compiled


class User:
    def __init__(self, qtbot, app):
        self.qtbot, self.app, self.model, self.game = qtbot, app, app.model, app.model.game

    @property
    def window(self):
        return self.app.window

    @property
    def dialog(self):
        self.wait(QApplication.activeModalWidget)
        dialog = QApplication.activeModalWidget()
        dialog.activateWindow()
        self.wait(dialog.isActiveWindow)
        return dialog

    def arrive(self):
        """Until the window is ready, unless it closes or opens another dialog first."""
        window = self.window
        window.activateWindow()
        self.wait(lambda: window.isActiveWindow() or window.isHidden() or QApplication.activeModalWidget())
        self.wait(lambda: self.model.library.colonies)
        self.settle()

    def leave(self):
        self.app.close()
        self.window.dispose()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def wait(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)

    def read(self, measure):
        answers = []
        self.game.read(measure, answers.append)
        self.wait(lambda: answers or self.window.isHidden())
        return answers[0] if answers else None

    def settle(self):
        """Until the model has done all that it was told."""
        document = self.model.document
        self.read(id)
        self.wait(lambda: self.window.isHidden() or not (document.reads or document.writes))
        self.read(id)
        self.window.commands.refresh()

    def cells(self):
        self.settle()
        field = self.read(lambda world: world.now().field)
        return set((field.to_pattern() if isinstance(field, Board) else field).cells())

    def reach(self, generation):
        self.wait(lambda: self.window.playback.generation.text() == f"{generation:,}" and not self.game.is_busy)

    def press(self, *keys):
        for key in keys:
            combination = QKeySequence(key)[0]
            QTest.keyClick(QApplication.focusWidget(), combination.key(), combination.keyboardModifiers())

    def press_letter(self, letter, modifiers=PLAIN):
        """QTest knows only Latin keys."""
        event = QKeyEvent(QEvent.Type.KeyPress, ord(letter.upper()), modifiers, letter)
        QApplication.sendEvent(QApplication.focusWidget(), event)

    def type(self, widget, text):
        widget.selectAll()
        QTest.keyClicks(widget, text)

    def point_of(self, cell):
        return self.window.canvas.rectangle_of(Rectangle(*cell, 1, 1)).center()

    def point_at(self, cell):
        QTest.mouseMove(self.window.windowHandle(), self.window.canvas.mapTo(self.window, self.point_of(cell)))

    def drag(self, first, *others, button=LEFT, modifiers=PLAIN):
        """From cell to cell. With one cell, it is a click."""
        canvas = self.window.canvas
        points = [self.point_of(cell) for cell in (first, *others)]
        QTest.mousePress(canvas, button, modifiers, points[0])
        for point in points[1:]:
            QTest.mouseMove(canvas, point)
        QTest.mouseRelease(canvas, button, modifiers, points[-1])
        self.settle()

    def click(self, widget, at=None):
        QTest.mouseClick(widget, LEFT, PLAIN, at or QPoint())

    def click_item(self, view, item):
        view.scrollToItem(item)
        self.click(view.viewport(), view.visualItemRect(item).center())

    def open_tab(self, page):
        tabs = self.window.panel
        self.click(tabs.tabBar(), tabs.tabBar().tabRect(tabs.indexOf(page)).center())

    def answer(self, text):
        """Presses a button of the dialog."""
        buttons = self.dialog.findChildren(QPushButton)
        self.click(next(button for button in buttons if button.text().replace("&", "") == text))
        self._come_back()

    def enter(self, value):
        """Types a number or a file's name into the dialog."""
        dialog = self.dialog
        line = dialog.findChild(QLineEdit, "fileNameEdit") if isinstance(dialog, QFileDialog) else dialog.field
        line.setText(str(value))
        QTest.keyClick(line, Qt.Key.Key_Return)
        self._come_back()

    def colour_at(self, cell):
        return self.window.canvas.grab().toImage().pixelColor(self.point_of(cell)).name()

    def _come_back(self):
        if not QApplication.activeModalWidget() and self.window.isVisible():
            self.arrive()
