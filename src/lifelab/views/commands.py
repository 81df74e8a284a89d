"""The command that gives a result again."""

import shlex
from collections.abc import Iterable, Mapping

from lifelab.analysis.result import Analysis
from lifelab.base import defaults
from lifelab.censuses.explore.result import ExploreResult
from lifelab.censuses.result import CensusResult
from lifelab.censuses.sweep.result import SweepResult
from lifelab.patterns.soup_shapes import OLD
from lifelab.views.outlines.studies import Axis
from lifelab.views.results import Result


def command_line(name: str, options: Mapping[str, object], arguments: Iterable[object] = ()) -> str:
    """An option that is None or false is left out, and a list gives it many times."""
    words = ["lifelab", name]
    for option, given in options.items():
        for value in given if isinstance(given, list | tuple) else [given]:
            if value is not None and value is not False:
                words.append(f"--{option.replace('_', '-')}" + ("" if value is True else f"={value}"))
    sources = list(map(str, arguments))
    return shlex.join(words + ["--"] * any(source.startswith("-") for source in sources) + sources)


def command_for(result: Result) -> str:
    """A result does not know which file its pattern came from, so that is shown as PATTERN."""
    if isinstance(result, Analysis):
        return command_line("analyze", {}, ["PATTERN"])
    if isinstance(result, ExploreResult):
        options = {"seed": result.seed, "symmetry": result.symmetry}
        return command_line("explore", options, [explored.rule for explored in result.rules])
    if isinstance(result, SweepResult):
        rules, boards, densities = (",".join(dict.fromkeys(map(axis.typed, result.points))) for axis in Axis)
        axes = {"rules": rules, "boards": boards, "densities": densities, "edges": result.edges}
        soups = max(point.boards for point in result.points)
        return command_line("sweep", axes | {"soups": soups, "seed": result.seed} | _limits(result))
    board = {"board": result.board and "{}x{}".format(*result.board), "edges": result.edges, "density": result.density}
    starts = {"seed": result.seed, "rule": result.rule} | board
    if isinstance(result, CensusResult):
        symmetry = None if result.board else result.symmetry + OLD * result.has_old_soups
        starts |= {"symmetry": symmetry, "soup_size": result.soup_size and "{}x{}".format(*result.soup_size)}
        if result.faulty:
            starts = {"starts": "PATH", "rule": result.rule}
        own = {"lifespans": result.lifespan is not None, "keep_going": result.keeps_going}
        soups = result.soups + (result.faulty.count if result.faulty else 0)
        return command_line("census", {"soups": soups} | starts | own | _limits(result))
    length = {"generations": len(result.generations) - 1}
    if result.seed is None:
        return command_line("symmetry", length, ["PATTERN"])
    return command_line("symmetry", {"soups": result.boards} | starts | length)


def _limits(result: CensusResult | SweepResult) -> dict[str, object]:
    most = None if result.max_generations == defaults.MAX_GENERATIONS else result.max_generations
    return {"stable_window": result.stable_window, "max_generations": most}
