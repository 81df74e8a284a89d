"""One report for a whole study."""
# ruff: noqa: RUF001

import html
import re
from base64 import b64decode
from contextlib import chdir

import pytest
from commands import outcome_of, printed_by

import lifelab


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path):
    with chdir(tmp_path):
        yield


@pytest.fixture
def page(tmp_path):
    return tmp_path / "study.html"


def texts_of(tag, page):
    found = re.findall(f"<{tag}>(.*?)</{tag.split()[0]}>", page.read_text("utf-8"))
    return [html.unescape(re.sub("<span>.*?</span>", "", text)) for text in found]


def plots_of(page):
    return [b64decode(data).decode() for data in re.findall('base64,(.*?)"', page.read_text("utf-8"))]


def analysis(name):
    return lifelab.analyze(lifelab.load(name))


def test_commands_add_their_results_to_one_report(page):
    printed_by("analyze glider --report study.html --append --title 'A study' --author 'Your Name'")
    printed_by("census --soups 20 --seed 1 --report study.html --append")
    printed_by("sweep --board 9x9 --soups 3 --seed 1 --report study.html --append")
    printed_by("census --soups 20 --seed 1 --report study.html --append")
    assert texts_of("h1", page) == ["A study"]
    assert texts_of('p class="author"', page) == ["Your Name"]
    assert texts_of("h2", page) == [
        "Glider: spaceship",
        "Census of 20 soups in B3/S23",
        "Time to the stable phase against density",
        "Definitions",
    ]
    commands = texts_of('pre class="command"', page)
    assert [command.split()[1] for command in commands] == ["analyze", "census", "sweep"]
    assert not re.search("--(append|title|author)", " ".join(commands))
    assert texts_of("dt", page).count("Objects") == 1
    printed_by("analyze block --report study.html")
    assert texts_of("h1", page) == ["Block: still life"]


def test_adding_results_one_by_one_gives_the_page_of_them_all(page, tmp_path):
    results = [analysis("pulsar"), lifelab.symmetry(generations=3, soups=2, seed="1")]
    lifelab.write_report(results, tmp_path / "whole.html", title="T", author="A", language="ru")
    lifelab.write_report(results[0], page, title="T", language="ru")
    page.write_bytes(page.read_bytes().replace(b"\n", b"\r\n"))
    lifelab.write_report(results[1], page, author="A", append=True)
    assert page.read_bytes() == (tmp_path / "whole.html").read_bytes()


def test_two_results_with_one_heading_are_both_kept(page):
    for seed in "ab":
        lifelab.write_report(lifelab.analyze(lifelab.Board.random(20, 20, seed=seed)), page, append=True)
    assert texts_of("h2", page) == ["A board: settles", "A board: settles", "Definitions"]


def test_a_title_and_an_author_stay_text(page):
    nasty = '--><!--result--><img src=x> {0} </title>"'
    lifelab.write_report(analysis("block"), page, title=nasty, author=nasty)
    lifelab.write_report(analysis("tub"), page, append=True)
    assert "<img" not in page.read_text("utf-8")
    assert texts_of("h1", page) == texts_of('p class="author"', page) == [nasty]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: "<p>My own page</p>", "not a report"),
        (lambda text: text[: len(text) // 2], "not a report"),
        (lambda text: text.replace("</main>", "<p>My conclusion</p></main>"), "has been edited"),
        (lambda text: text + "<p>My conclusion</p>", "Name another file"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "newer lifelab"),
    ],
)
def test_adding_to_a_file_never_loses_what_is_in_it(change, cause, page):
    lifelab.write_report(analysis("block"), page)
    page.write_text(text := change(page.read_text("utf-8")), "utf-8")
    status, printed, error = outcome_of("analyze tub --report study.html --append")
    assert (status, printed) == (2, "")
    assert cause in error
    assert page.read_text("utf-8") == text


def test_the_options_of_a_report_need_one():
    assert "add --report" in outcome_of("analyze block --title Mine").err


def test_a_lone_result_has_its_title_once(page):
    lifelab.write_report(lifelab.sweep("9x9", soups=3), page)
    (plot,) = plots_of(page)
    assert texts_of("h1", page) == ["Time to the stable phase against density"]
    assert texts_of("h2", page) == ["Definitions"]
    assert "Final density" in plot
    assert "against density" not in plot


@pytest.mark.parametrize(("name", "plots"), [("block", 0), ("glider", 0), ("pulsar", 1)])
def test_only_what_varies_is_plotted(name, plots, page):
    lifelab.write_report(analysis(name), page)
    assert len(plots_of(page)) == plots
    assert sum(len(axes.lines) for axes in lifelab.plot(analysis(name)).axes) == plots


def test_a_study_of_symmetry_plots_only_what_changes(page):
    glider = lifelab.symmetry(lifelab.load("glider"), 8)
    assert [axes.get_title("left") for axes in lifelab.plot(glider).axes] == ["Symmetry of the system, %"]
    lifelab.write_report(lifelab.symmetry(lifelab.load("block"), 8), page)
    assert plots_of(page) == []
    assert "Left-right" in texts_of("th", page)


def test_a_russian_report_of_english_results_has_no_english_left(page):
    results = [
        analysis("pulsar"),
        lifelab.census(5, seed="1", lifespans=True),
        lifelab.sweep("9x9", soups=3, seed="1"),
        lifelab.symmetry(generations=9, soups=2, seed="1"),
        lifelab.explore(["B3/S23"], soups=3, seed="1"),
    ]
    lifelab.write_report(results, page, language="ru")
    assert len(plots_of(page)) == 4
    for text in page.read_text("utf-8"), *plots_of(page):
        seen = re.sub(r"<(style|pre|code|metadata)\b.*?</\1>|<!--.*?-->|<.*?>", " ", text, flags=re.DOTALL)
        words = set(re.findall(r"[A-Za-z]{3,}", re.sub(r"\S*[\d_]\S*", "", html.unescape(seen))))
        assert words <= {"lifelab", "analyze", "Catagolue", "apgcode"}
        assert re.search("[а-я]{4}", seen)
