import csv
import html
import json
import os
import re
import shlex
import shutil
import subprocess
from contextlib import chdir

import pytest
from PIL import Image
from typer.testing import CliRunner

import lifelab
from lifelab.cli.main import app

NASTY = '=cmd|"<img src=x id=planted>$\\x$[/b]\x1b[2J'
# What a reader would see: the plots' sizes, and a blinker's width at two moments.
PROBE = """<script>onload = () => setTimeout(() => {
    const svg = document.querySelector('[title=xp2_7]').closest('figure').querySelector('svg');
    const widths = [0, 0.4].map(time => (svg.setCurrentTime(time), svg.querySelector('path').getBBox().width));
    const plots = [...document.images].map(image => image.naturalWidth > 0);
    const seen = {widths, plots, planted: !!document.getElementById('planted'), text: document.body.innerText};
    document.body.textContent = JSON.stringify(seen);
}, 100)</script>"""


def run(*arguments):
    done = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.stdout


@pytest.fixture
def templates(tmp_path):
    path = tmp_path / "templates.json"
    path.write_text(json.dumps([{"Name": NASTY, "Width": 2, "Height": 2, "Image": "****"}]))
    return path


@pytest.mark.parametrize(
    "arguments",
    [
        ["census", "--duration", "0.01", "--board", "20x12", "--stable-window", 5],
        ["sweep", "--soups", 20, "--boards", "9x9,12x12", "--densities", "0.2:0.4:0.2"],
        ["symmetry", "-g", 5, "--soups", 2, "--density", 0.3],
        ["analyze", "glider", "-g", 7, "--add", "block@-20,4", "--language", "ru"],
    ],
    ids=lambda arguments: arguments[0],
)
def test_a_pages_command_gives_the_same_result(arguments, tmp_path):
    page, plot, table = (tmp_path / name for name in ("page.html", "plot.png", "table.csv"))
    first = json.loads(run(*arguments, "--json", "--report", page, "--plot", plot, "--csv", table))
    text = page.read_text("utf-8")
    command = html.unescape(re.search(r'<pre class="command">lifelab (.*?)</pre>', text)[1])
    second = json.loads(run(*shlex.split(command), "--json"))
    assert first | {"soups_per_second": 0} == second | {"soups_per_second": 0}
    assert not re.search(r'(src|href)="(?!data:|#)', text)
    assert len(Image.open(plot).getcolors(2**24)) > 10
    rows = list(csv.DictReader(table.read_text("utf-8").splitlines()))
    assert len(rows) == len(first.get("objects") or first.get("points") or first["generations"])


def test_a_page_from_python_has_its_command_too(tmp_path):
    for result in lifelab.sweep("9x9", soups=5, stable_window=3), lifelab.symmetry(generations=2, soups=2):
        lifelab.write_report(result, tmp_path / "page.html")
        command = re.search(r'"command">lifelab (.*?)<', (tmp_path / "page.html").read_text("utf-8"))[1]
        assert json.loads(run(*shlex.split(html.unescape(command)), "--json")) == result.to_dict()


@pytest.mark.parametrize("arguments", [["census", "--soups", 50], ["analyze", "block"]], ids=lambda words: words[0])
def test_a_name_stays_text_in_the_terminal_a_table_and_a_plot(arguments, templates, tmp_path):
    printed = run(*arguments, "--templates", templates, "--csv", tmp_path / "t.csv", "--plot", tmp_path / "p.svg")
    assert "=cmd" in printed
    assert "\x1b" not in printed
    names = [row["name"] for row in csv.DictReader((tmp_path / "t.csv").read_text().splitlines())]
    assert "'" + NASTY.replace("\x1b", "\\x1b") in names


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_a_page_draws_and_moves_in_chromium(templates, tmp_path):
    page = tmp_path / "page.html"
    run("census", "--soups", 50, "--seed", "<script>", "--templates", templates, "--report", page)
    page.write_text(page.read_text("utf-8").replace("default-src 'none';", "") + PROBE, "utf-8")
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update"
    flags += " disable-sync dump-dom virtual-time-budget=1000" + " no-sandbox" * (
        hasattr(os, "geteuid") and os.geteuid() == 0
    )
    command = [
        "chromium",
        *(f"--{flag}" for flag in flags.split()),
        f"--user-data-dir={tmp_path}/profile",
        page.as_uri(),
    ]
    dom = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120).stdout
    seen = json.loads(html.unescape(re.search(r"<body>(.*)</body>", dom, re.DOTALL)[1]))
    assert (sorted(seen["widths"]), seen["plots"], seen["planted"]) == ([1, 3], [True], False)
    for text in "<img src=x id=planted>", "Seed <script>", "Definitions", "lifelab census":
        assert text in seen["text"]


def test_values_and_results_draw_themselves_in_a_notebook():
    glider = lifelab.load("glider")
    for value in glider, lifelab.Pattern.from_cells([]), lifelab.Board.random(900, 20), lifelab.analyze(glider):
        assert "<svg" in value._repr_html_()
    for result in lifelab.census(20), lifelab.sweep("9x9", soups=3), lifelab.symmetry(glider, 3):
        assert "<table>" in result._repr_html_()
        records = result.to_records()
        assert all(record.keys() == records[0].keys() for record in records)
        assert {type(value) for record in records for value in record.values()} <= {int, float, str, type(None)}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("sweep --plot p.jpg", ".png or .svg"),
        ("sweep --report no/such/page.html", "cannot write"),
        ("sweep --csv - --json", "standard output"),
        ("census --each -", "standard output"),
        ("census --report page.PDF", "HTML"),
        ("find still-lifes 40 -o no/such/all.rle", "cannot write"),
        ("find still-lifes 40 -o all.jpg", "PNG"),
        ("census --store s.db --report s.db", "would overwrite"),
        ("census --stable-window 5", "--board"),
        ("analyze glider --language de", "en or ru"),
        ("analyze glider --templates .", "no pattern files"),
        ("symmetry glider --soups 5", "random boards"),
        ("symmetry -g 1000000", "100,000"),
    ],
)
def test_a_mistake_is_named_before_any_file_is_written(arguments, cause, tmp_path):
    with chdir(tmp_path), pytest.raises(lifelab.InputError, match=re.escape(cause)):
        run(*arguments.split())
    assert list(tmp_path.iterdir()) == []
