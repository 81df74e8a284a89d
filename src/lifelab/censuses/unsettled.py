"""Stopping a board census early, when an explosive rule leaves it nothing to count."""

from lifelab.base import defaults
from lifelab.base.errors import DoesNotSettleError
from lifelab.censuses.boards.settler import Settler
from lifelab.censuses.plan import BoardPlan, Plan
from lifelab.geometry.rectangles import Size
from lifelab.jit.scalars import Flag
from lifelab.jit.structs import Integers
from lifelab.patterns.random_boards import fill_at_random
from lifelab.rules.circuit import circuit_of

# Prime sides: in a parity rule, a board whose sides are powers of two would repeat at once.
_SMALL_BOARD, _SMALL_GENERATIONS, _SMALL_TRIALS = Size(31, 29), 1 << 15, 32
_TRIAL_CELL_UPDATES, _TRIALS = 1 << 36, 8  # about two seconds
_USUAL_GATES = 30  # a larger circuit gets fewer updates


def refuse_endless_chaos(plan: Plan, board: BoardPlan, settler: Settler, stop: Flag) -> None:
    """A million generations of a large board take minutes, so small boards show first whether the rule is to blame.

    A user who raised the limit on generations has asked for the long wait.
    """
    if plan.max_generations > defaults.MAX_GENERATIONS:
        return
    small = Size(*map(min, board.size, _SMALL_BOARD))
    small_settler = Settler(plan.rule, small, board.edges, stop, many=False)
    if _any_settles(small_settler, plan.seeds_of(range(_SMALL_TRIALS)), small, defaults.DENSITY, _SMALL_GENERATIONS):
        return
    trials, padded_area = min(_TRIALS, plan.soups), (board.size.width + 512) * board.size.height
    updates = _TRIAL_CELL_UPDATES * _USUAL_GATES // max(_USUAL_GATES, len(circuit_of(plan.rule).gates))
    trials = min(trials, max(1, updates // (padded_area << 12)))
    generations = min(plan.max_generations, max(2, updates // (trials * padded_area)))
    if not _any_settles(settler, plan.seeds_of(range(trials)), board.size, board.density, generations):
        raise DoesNotSettleError(
            f"the rule {plan.rule} does not settle: every board tried was still changing after {generations:,} "
            f"generations. To wait longer, set --max-generations above {defaults.MAX_GENERATIONS:,}"
        )


def _any_settles(settler: Settler, seeds: list[str], size: Size, density: float, generations: int) -> bool:
    for seed in seeds:
        settler.boards.hold(1)
        fill_at_random(settler.boards.starts, [seed], size, density)
        settler.settle(generations)
        if settler.boards.period[0] > 0:
            return True
    return False


def refuse_mostly_unsettled(plan: Plan, settled: int, boards: int) -> None:
    if 0 < settled < boards / 2 and not plan.is_patient:
        raise DoesNotSettleError(
            f"the rule {plan.rule} does not settle: {boards - settled} of the first {boards} boards never stopped "
            "changing. To count those that do settle, set --max-generations"
        )


def refuse_full_boards(plan: Plan, board: BoardPlan, final_populations: Integers) -> None:
    if not plan.lifespans and len(final_populations) and final_populations.min() > max(100, board.size.area / 3):
        raise DoesNotSettleError(
            f"the rule {plan.rule} does not settle into separate objects: it is explosive, and its ash filled "
            "every board tried. To measure lifespans all the same, add --lifespans"
        )
