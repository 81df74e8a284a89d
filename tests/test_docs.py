"""The README, the manual and the notebook. pytest itself runs the pages' Python examples as doctests."""

import ast
import json
import re
import shlex
from pathlib import Path

import polib
import pytest
import typer
from commands import printed_by
from surface import command_surface

import lifelab
from lifelab.cli.main import app

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}
# These need a terminal, a screen or other machines, so they are only parsed.
NOT_RUN = {"--watch", "app", "--cluster", "gpu"}


def blocks_of(text, language=""):
    return [body for given, body in re.findall(r"(?ms)^```(\w*)\n(.*?)^```", text) if given == language]


def commands_of(text):
    """All but the synopses, which have words in capitals."""
    lines = [line for block in blocks_of(text) for line in re.findall(r"(?m)^lifelab (.*)$", block)]
    return [shlex.split(line, comments=True) for line in lines if not re.search(r"\[|\b(PATTERN|FILE|TASK)\b", line)]


def parse(words):
    command = typer.main.get_command(app)
    while hasattr(command, "commands"):
        command, words = command.commands[words[0]], words[1:]
    command.make_context("lifelab", words)


@pytest.fixture
def users_folder(tmp_path, monkeypatch):
    """With the files that examples speak of."""
    monkeypatch.chdir(tmp_path)
    for name in "my.rle", "my.lif", "pattern.rle":
        lifelab.load("glider").save(name)
    lifelab.Board.random(30, 20, seed=1).save("saved-board.txt", format="grid")
    lifelab.census(1000, seed="demo", store="week.db")
    Path("puzzle.txt").write_text("1...\n....\n..2.\n....\n")
    Path("figures").mkdir()


@pytest.mark.usefixtures("users_folder")
@pytest.mark.parametrize("page", sorted(page for page, text in PAGES.items() if commands_of(text)))
def test_commands_run_and_print_what_the_page_quotes(page):
    quoted = [line for block in blocks_of(PAGES[page], "text") for line in block.splitlines()]
    printed = ""
    for words in commands_of(PAGES[page]):
        if NOT_RUN.intersection(words):
            parse(words)
        else:
            # Only a seeded result of a fixed size can be quoted. Any other may be long, so it is cut short.
            is_quotable = "--soups" in words and {"--seed", "--settings"}.intersection(words)
            is_cut_short = words[0] in ("census", "sweep") and not is_quotable
            printed += printed_by(shlex.join(words + ["--soups", "40"] * is_cut_short))
    for line in quoted:
        assert " ".join(line.split()) in " ".join(printed.split())


def test_a_piped_example_prints_what_follows_it():
    examples = re.findall(r"(?ms)^\$ printf '(.*?)' \| lifelab (.*?)\n(.*?)^```", "".join(PAGES.values()))
    assert examples
    for given, line, expected in examples:
        assert printed_by(line, stdin=given.replace("\\n", "\n")).split() == expected.split()


def test_links_lead_somewhere():
    for page, text in PAGES.items():
        for target, _, anchor in (link.partition("#") for link in re.findall(r"\]\((?!http)([^) ]*)\)", text)):
            path = ROOT / ("" if page == "README.md" else "docs") / (target or page)
            assert path.exists(), f"{page}: {target}"
            headings = re.findall(r"(?m)^#+ (.*)", PAGES.get(path.name, "")) if anchor else []
            anchors = {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
            assert not anchor or anchor in anchors, f"{page}: {target}#{anchor}"


def test_the_readme_lists_every_page_and_every_picture_is_shown():
    assert {name for name in PAGES if f"(docs/{name})" not in PAGES["README.md"]} == {"README.md"}
    shown = {
        ROOT / "docs" / link for page in PAGES.values() for link in re.findall(r"!\[.*?\]\((?:docs/)?(.*?)\)", page)
    }
    assert set(ROOT.glob("docs/**/*.png")) == shown


@pytest.mark.parametrize(("page", "side"), [("guide.md", "msgid"), ("guide.ru.md", "msgstr")])
def test_what_a_guide_says_to_click_is_in_the_window(page, side):
    catalogue = polib.pofile(str(ROOT / "src" / "lifelab" / "locale" / "ru.po"))
    labels = {getattr(entry, side).replace("&", "") for entry in catalogue}
    in_bold = set(re.findall(r"\*\*(.*?)\*\*", PAGES[page]))
    assert in_bold
    assert in_bold - labels == set()


def flags_in_tables(text):
    """Those that a table explains, which are in its first column."""
    return set(re.findall(r"`(--?[a-z][-\w]*)", " ".join(re.findall(r"(?m)^\| (`-.*?) \|", text))))


def test_every_command_is_listed_and_every_flag_is_explained_in_a_table():
    surface = command_surface()
    commands = {title.split()[2] for title in surface if title != "$ lifelab"}
    assert commands == set(re.findall(r"(?m)^\| \[`(\w+)`\]", PAGES["commands.md"]))
    flags = {fact.partition("=")[0] for facts in surface.values() for fact in facts if fact[:1] == "-"}
    explained = flags_in_tables("".join(text for page, text in PAGES.items() if page != "hobbyists.md"))
    assert flags - {"--version"} == explained


def test_a_shared_option_is_explained_once():
    shared = flags_in_tables(PAGES["commands.md"]) | flags_in_tables(PAGES["reports.md"])
    own = flags_in_tables("".join(PAGES[f"{page}.md"] for page in ("census", "laboratory", "patterns", "puzzles")))
    assert shared & own == set()


def test_every_public_name_is_in_the_manual():
    names = {*lifelab.__all__, *lifelab.find.__all__, *lifelab.grid.__all__, *lifelab.puzzles.__all__}
    assert names - set(re.findall(r"\w+", "".join(PAGES.values()))) == set()


def shown_by(source, names):
    """Runs a cell as Jupyter does, and gives the value of its last line."""
    *first, last = ast.parse(source).body
    exec(ast.unparse(first), names)
    return eval(ast.unparse(last), names)


def test_the_notebook_runs_and_shows_what_it_says(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cells, names = json.loads((ROOT / "docs" / "tour.ipynb").read_text("utf-8"))["cells"], {}
    shown = [shown_by("".join(cell["source"]), names) for cell in cells if cell["cell_type"] == "code"]
    drawn = "".join(value._repr_html_() or "" for value in shown if hasattr(value, "_repr_html_"))
    assert any(value is True for value in shown)
    assert "<svg" in drawn and "1,103" in drawn and "pulsar" in drawn
    assert lifelab.analyze(names["ship"].pattern).speed == "c/2 orthogonal"
    assert Path("tour.html").exists()
