import csv
import json
import threading

import pytest
from commands import printed_by

from lifelab.views.reports import read_report

pytest.importorskip("PySide6")

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

import lifelab
from lifelab.app.model.tables import as_text
from lifelab.app.widgets.studies.identify import IdentifyWindow
from lifelab.app.widgets.studies.sweep import SweepWindow
from lifelab.app.widgets.studies.symmetry import SymmetryWindow
from lifelab.jit.machine import Compiled


def identified(user):
    user.press("I")
    window = user.window.findChild(IdentifyWindow)
    user.wait(lambda: window.facts.rows)
    return window


def export(button, words):
    next(action for action in button.menu().actions() if words in action.text()).trigger()


def finished(user, job):
    user.settle()
    user.wait(lambda: not job.is_running)
    return job.result


def test_a_gun_is_identified_off_the_interface_thread_and_saved_as_a_report(start_app, monkeypatch, tmp_path):
    threads, call = set(), Compiled.__call__
    monkeypatch.setattr(Compiled, "__call__", lambda *given: threads.add(threading.current_thread()) or call(*given))
    user = start_app("gosper-glider-gun")
    window = identified(user)
    assert window.heading.text() == "Gosper glider gun: gun"
    assert dict(window.facts.rows).items() >= {("Period", "30"), ("Emits", "glider")}
    export(window.export, "new report")
    user.answer("OK")
    user.enter("gun.html")
    assert "<h1>Gosper glider gun" in (tmp_path / "gun.html").read_text("utf-8")
    assert threads and threading.main_thread() not in threads


def test_the_window_and_the_command_line_add_to_one_report(start_app, tmp_path):
    user = start_app("block")
    window = identified(user)
    export(window.export, "new report")
    user.type(user.dialog.title, "My study")
    user.type(user.dialog.author, "Your Name")
    user.answer("OK")
    user.enter("study.html")
    printed_by("analyze tub --report study.html --append")
    user = start_app("glider")
    export(identified(user).export, "Add to a report")
    user.enter("study.html")
    report = read_report(tmp_path / "study.html")
    assert (report.title, report.author) == ("My study", "Your Name")
    assert [section.heading.partition(":")[0] for section in report.sections] == ["Block", "Tub", "Glider"]


def test_a_selection_is_identified_alone_and_by_the_users_templates(start_app, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "frog.rle").write_text("x = 4, y = 2\nb3o$3o!")
    user = start_app("block", add=["toad@0,8"])
    user.window.commands["templates"].trigger()
    user.enter(tmp_path / "mine")
    user.press("S")
    user.drag((-1, 6), (6, 11))
    window = identified(user)
    assert window.heading.text() == "Frog: oscillator"
    assert dict(window.facts.rows).items() >= {("Population", "6"), ("Rotor", "8"), ("Stator", "2")}


def test_a_census_is_of_the_open_torus_fills_as_it_runs_and_keeps_that_when_stopped(start_app):
    user = start_app("block", board="24x20")
    panel, job = user.window.panel.census, user.model.laboratory.census
    user.open_tab(panel)
    user.type(panel.soups, "1e8")
    user.type(panel.density, "30")
    user.click(panel.start_button)
    user.wait(lambda: panel.table.entries)
    assert job.is_running
    user.click(panel.start_button)
    part = job.result
    assert not job.is_running
    assert part.counts() == lifelab.census(part.soups, seed=part.seed, board="24x20", density=0.3).counts()
    export(panel.export, "Copy the table")
    rows = csv.DictReader(QApplication.clipboard().text().splitlines(), delimiter="\t")
    assert {row["code"]: int(row["count"]) for row in rows} == part.counts()
    panel.only_finds.setChecked(True)
    assert tuple(entry.code for entry in panel.table.entries) == part.finds


def test_a_census_that_cannot_be_taken_says_why(start_app):
    user = start_app("block", rule="B3/S23:K20*,20")
    panel = user.window.panel.census
    user.open_tab(panel)
    user.click(panel.start_button)
    user.wait(lambda: "Klein bottle" in panel.status.error_label.text())


def test_a_sweep_has_the_points_of_the_librarys_and_its_plot_is_saved(user, tmp_path):
    window = user.window.open_beside(SweepWindow)
    user.type(window.densities, "2")
    user.click(window.start_button)
    assert "density" in window.status.error_label.text()
    for field, text in (window.densities, "0.2, 0.5"), (window.boards.count, "30"), (window.boards.seed, "s"):
        user.type(field, text)
    user.click(window.start_button)
    expected = lifelab.sweep("50x20", [0.2, 0.5], soups=30, seed="s")
    assert finished(user, window.job) == expected
    export(window.chart.export, "Save the picture")
    user.enter("plot.png")
    assert QImage(str(tmp_path / "plot.png")).size() == window.chart.size()
    export(window.chart.export, "Save the table")
    user.enter("plot.csv")
    rows = csv.DictReader((tmp_path / "plot.csv").read_text("utf-8-sig").splitlines())
    assert [float(row["Mean"]) for row in rows] == [point.lifespan.mean for point in expected.points]


def test_a_study_of_symmetry_is_the_librarys_for_the_field_and_for_random_boards(start_app):
    user = start_app("pi-heptomino")
    window = user.window.open_beside(SymmetryWindow)
    user.click(window.start_button)
    assert finished(user, window.job) == lifelab.symmetry(lifelab.load("pi-heptomino"))
    window.subject.setCurrentIndex(1)
    for field, text in (window.generations, "45"), (window.boards.count, "2"), (window.boards.seed, "s"):
        user.type(field, text)
    user.click(window.start_button)
    assert finished(user, window.job) == lifelab.symmetry(generations=45, soups=2, seed="s")
    assert len(window.objects.curves[0].points) == 46


@pytest.mark.parametrize("more", [{"edges": "dead"}, {"rule": "B36/S23"}])
def test_a_settings_file_opens_as_the_random_board_that_it_describes(start_app, tmp_path, more):
    (tmp_path / "config.json").write_text(
        json.dumps({"Width": 30, "Height": 12, "liveDensity": 0.3, "seed": "s"} | more)
    )
    user = start_app(tmp_path / "config.json")
    assert user.read(lambda world: world.now().field) == lifelab.Board.random(30, 12, density=0.3, seed="s", **more)


def test_a_damaged_board_is_not_taken_for_settings(start_app, tmp_path):
    (tmp_path / "board.json").write_text('{"width": 3, "height": 2, "cells": 7}')
    user = start_app(tmp_path / "board.json")
    user.wait(lambda: "Error" in user.window.banner.text)
    assert not user.cells()


def test_a_copied_name_is_not_a_formula():
    assert as_text([["=1+1", -2, "a\tb"]]).split("\t")[:2] == ["'=1+1", "-2"]


def test_a_census_with_a_seed_is_the_command_lines(start_app):
    user = start_app("block", board="20x12")
    panel = user.window.panel.census
    user.open_tab(panel)
    user.type(panel.soups, "50")
    user.type(panel.seed, "again")
    user.click(panel.start_button)
    user.wait(lambda: panel.summary.text().endswith("Seed: again"))
    assert user.model.laboratory.census.result.objects == lifelab.census(50, board="20x12", seed="again").objects
