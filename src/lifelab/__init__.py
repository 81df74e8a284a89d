"""A laboratory for Conway's Life and its relatives.

Names load on first use, so that the command line starts without NumPy.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "2.0.0"

if TYPE_CHECKING:
    from lifelab.analysis.analyze import analyze as analyze
    from lifelab.analysis.eaters import Meal as Meal
    from lifelab.analysis.result import Analysis as Analysis
    from lifelab.analysis.result import FoundObject as FoundObject
    from lifelab.analysis.result import TemplateMatch as TemplateMatch
    from lifelab.analysis.species import Kind as Kind
    from lifelab.analysis.symmetry_study import SymmetryResult as SymmetryResult
    from lifelab.analysis.symmetry_study import SymmetryRow as SymmetryRow
    from lifelab.analysis.symmetry_study import symmetry as symmetry
    from lifelab.base.errors import DoesNotSettleError as DoesNotSettleError
    from lifelab.base.errors import InputError as InputError
    from lifelab.censuses.explore.result import ExploredRule as ExploredRule
    from lifelab.censuses.explore.result import ExploreResult as ExploreResult
    from lifelab.censuses.explore.result import Verdict as Verdict
    from lifelab.censuses.explore.run import explore as explore
    from lifelab.censuses.result import CensusInterrupted as CensusInterrupted
    from lifelab.censuses.result import CensusResult as CensusResult
    from lifelab.censuses.result import Faulty as Faulty
    from lifelab.censuses.result import Lifespans as Lifespans
    from lifelab.censuses.result import LongLife as LongLife
    from lifelab.censuses.result import ObjectCount as ObjectCount
    from lifelab.censuses.result import SoupRecord as SoupRecord
    from lifelab.censuses.result import Unresolved as Unresolved
    from lifelab.censuses.run import census as census
    from lifelab.censuses.store.merging import report as report
    from lifelab.censuses.sweep.result import SweepPoint as SweepPoint
    from lifelab.censuses.sweep.result import SweepResult as SweepResult
    from lifelab.censuses.sweep.run import sweep as sweep
    from lifelab.geometry.surfaces import Edges as Edges
    from lifelab.patterns.board import Board as Board
    from lifelab.patterns.library import Colony as Colony
    from lifelab.patterns.library import library as library
    from lifelab.patterns.loading import load as load
    from lifelab.patterns.loading import load_templates as load_templates
    from lifelab.patterns.pattern import Pattern as Pattern
    from lifelab.patterns.pattern import soup as soup
    from lifelab.patterns.settings import Settings as Settings
    from lifelab.patterns.settings import load_settings as load_settings
    from lifelab.patterns.simulation import Simulation as Simulation
    from lifelab.patterns.simulation import Stability as Stability
    from lifelab.patterns.value import Cell as Cell
    from lifelab.rules.rule import Rule as Rule
    from lifelab.views.hauls import write_haul as write_haul
    from lifelab.views.images import draw as draw
    from lifelab.views.plots import plot as plot
    from lifelab.views.reports import write_report as write_report

_EXPORTS = {
    "analysis.eaters": "Meal",
    "analysis.species": "Kind",
    "base.errors": "DoesNotSettleError InputError",
    "geometry.surfaces": "Edges",
    "analysis.result": "Analysis FoundObject TemplateMatch",
    "analysis.analyze": "analyze",
    "censuses.result": "CensusInterrupted CensusResult Faulty Lifespans LongLife ObjectCount SoupRecord Unresolved",
    "censuses.explore.result": "ExploredRule ExploreResult Verdict",
    "censuses.explore.run": "explore",
    "censuses.run": "census",
    "censuses.store.merging": "report",
    "censuses.sweep.result": "SweepPoint SweepResult",
    "censuses.sweep.run": "sweep",
    "analysis.symmetry_study": "SymmetryResult SymmetryRow symmetry",
    "patterns.board": "Board",
    "patterns.library": "Colony library",
    "patterns.loading": "load load_templates",
    "patterns.pattern": "Pattern soup",
    "patterns.settings": "Settings load_settings",
    "patterns.simulation": "Simulation Stability",
    "patterns.value": "Cell",
    "rules.rule": "Rule",
    "views.hauls": "write_haul",
    "views.images": "draw",
    "views.reports": "write_report",
    "views.plots": "plot",
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names.split()}
_MODULES = "find", "grid", "puzzles"
__all__ = sorted(_HOMES)


def __dir__() -> list[str]:
    return [*__all__, "__version__", *_MODULES]


if not TYPE_CHECKING:

    def __getattr__(name):
        if name in _MODULES:
            return import_module(f"lifelab.{name}")
        if name not in _HOMES:
            raise AttributeError(f"module 'lifelab' has no attribute {name!r}")
        return getattr(import_module(f"lifelab.{_HOMES[name]}"), name)
