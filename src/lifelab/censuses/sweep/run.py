"""`lifelab.sweep`."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import product

from lifelab.base import defaults
from lifelab.base.errors import DoesNotSettleError
from lifelab.censuses.devices import Device, choose_device
from lifelab.censuses.plan import Plan, make_plan
from lifelab.censuses.schedule import Schedule
from lifelab.censuses.summary import lifespans_of, samples_of, unresolved_of
from lifelab.censuses.sweep.axes import check_points, densities_in, listed
from lifelab.censuses.sweep.result import SweepPoint, SweepResult
from lifelab.censuses.tally import Tally
from lifelab.censuses.threads import Threads
from lifelab.engines.choice import check_threads
from lifelab.geometry.surfaces import Edges
from lifelab.patterns.soups import check_seed
from lifelab.rules.rule import Rule

BoardSize = str | tuple[int, int]


def sweep(
    board: BoardSize = defaults.BOARD,
    densities: str | Iterable[float] | None = None,
    *,
    soups: int = defaults.SWEPT_BOARDS,
    boards: str | Iterable[BoardSize] | None = None,
    rules: str | Iterable[Rule | str] | None = None,
    rule: Rule | str = defaults.RULE,
    density: float | None = None,
    edges: str | None = None,
    seed: str | int | None = None,
    stable_window: int | None = None,
    max_generations: int = defaults.MAX_GENERATIONS,
    threads: int | None = None,
    device: str = "cpu",
    progress: Callable[[int, int], object] | None = None,
    keep_going: bool = False,
) -> SweepResult:
    """The time to the stable phase of `soups` random boards, at each density, board size and rule.

    `densities`, `boards` and `rules` take the place of `density`, `board` and `rule`. With no `density` and
    none of these, the densities are 0.1 to 0.9. `progress` is called with the boards done, and in all.
    `keep_going` runs the points at which boards seem not to settle.
    """
    if densities is None:
        is_fixed = density is not None or boards is not None or rules is not None
        densities = [defaults.DENSITY if density is None else density] if is_fixed else defaults.DENSITIES
    axes = (
        listed([rule] if rules is None else rules),
        listed([board] if boards is None else boards),
        densities_in(densities),
    )
    check_points(len(axes[0]) * len(axes[1]) * len(axes[2]))
    seed = check_seed(seed)
    cores = check_threads(threads)
    plans = [
        make_plan(
            soups=soups,
            seed=seed,
            rule=own_rule,
            symmetry=defaults.SYMMETRY,
            board=size,
            density=own_density,
            edges=edges,
            max_generations=max_generations,
            lifespans=True,
            records=False,
            stable_window=stable_window,
            keep_going=keep_going,
        )
        for own_rule, size, own_density in product(*axes)
    ]
    devices = [choose_device(device, plan) for plan in plans]
    points: list[SweepPoint] = []

    def report(done: int) -> None:
        if progress:
            progress(len(points) * soups + done, len(plans) * soups)

    for plan, chosen in zip(plans, devices, strict=True):
        try:
            points.append(_point(plan, _tally(replace(plan, counts_objects=False), chosen, cores, report)))
        except DoesNotSettleError as refusal:
            points.append(replace(_point(plan, Tally()), refusal=str(refusal)))
    if all(point.refusal for point in points):
        raise DoesNotSettleError(str(points[0].refusal))
    return SweepResult(seed, Edges.parse(edges or Edges.TORUS), max_generations, stable_window, tuple(points))


def _tally(plan: Plan, device: Device, cores: int, report: Callable[[int], None]) -> Tally:
    total = Tally()
    schedule = Schedule(Threads(plan, device, cores), range(plan.soups), None)
    with schedule.tallies(on_ready=lambda: report(0)) as tallies:
        for tally in tallies:
            total.add(tally)
            report(total.soups)
    if schedule.interrupted:
        raise KeyboardInterrupt
    return total


def _point(plan: Plan, tally: Tally) -> SweepPoint:
    board = plan.board
    populations = tally.final_populations
    assert board, "every plan of a sweep has one"
    live_cells = sum(population * boards for population, boards in populations.items())
    return SweepPoint(
        rule=plan.rule,
        board=board.size,
        density=board.density,
        boards=tally.soups,
        lifespan=lifespans_of(tally, samples_of(plan, tally)),
        final_density=live_cells / (populations.total() * board.size.area) if populations else None,
        died_share=populations[0] / tally.soups if tally.soups else None,
        unresolved=unresolved_of(tally, samples_of(plan, tally)),
    )
