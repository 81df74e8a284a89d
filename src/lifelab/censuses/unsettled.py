"""Deciding that a rule does not settle, so that its census stops early with a message.

The first batch is the trial. Soups fail it if a few of them pass a limit. Boards fail it if most of them never
repeat, or if their ash fills them. Any census stops if none of its starts has settled.
"""

from lifelab.base import defaults
from lifelab.base.errors import DoesNotSettleError
from lifelab.censuses.boards.settler import BoardSettler
from lifelab.censuses.plan import BoardPlan, Plan
from lifelab.censuses.tally import Tally
from lifelab.geometry.rectangles import Size
from lifelab.jit.scalars import Flag
from lifelab.jit.structs import Integers
from lifelab.patterns.random_boards import fill_at_random
from lifelab.rules.circuit import circuit_of

_FAILED_SOUPS = 4  # of the first batch
# Prime sides: in a parity rule, a board whose sides are powers of two would repeat at once.
_SMALL_BOARD, _SMALL_GENERATIONS, _SMALL_TRIALS = Size(31, 29), 1 << 15, 32
_TRIAL_CELL_UPDATES, _TRIALS = 1 << 36, 8  # about two seconds
_USUAL_GATES = 30  # a larger circuit gets fewer updates


def refuse_if_nothing_settles(plan: Plan, total: Tally) -> None:
    # Under a low limit few soups settle in any rule, and trying many costs little.
    enough = min(plan.soups, 1000 if plan.max_generations < 2**14 else 1)
    if total.unresolved_count == total.soups >= enough:
        raise DoesNotSettleError(
            f"the rule {plan.rule} does not settle within {plan.max_generations:,} generations: "
            f"none of the first {total.soups:,} starts did. Raise --max-generations to wait longer"
        )


def refuse_unsettled_soups(plan: Plan, failures: int, outgrown: int, some_settled: bool, soups: int) -> None:
    """`failures` of the first `soups` have passed a limit so far, and `outgrown` of those passed the one on size."""
    if failures >= min(_FAILED_SOUPS, soups) and not (some_settled and plan.has_own_limit):
        raise DoesNotSettleError(
            f"the rule {plan.rule} does not settle: at least {failures} of the first {soups} soups "
            + ("kept spreading, so it is explosive" if outgrown else "never stopped changing")
            + (". To count those that do settle, set --max-generations" if some_settled else "")
        )


def refuse_endless_chaos(plan: Plan, board: BoardPlan, settler: BoardSettler, stop: Flag) -> None:
    """A million generations of a large board take minutes, so small boards show first whether the rule is to blame.

    A user who raised the limit on generations has asked for the long wait.
    """
    if plan.max_generations > defaults.MAX_GENERATIONS:
        return
    small = Size(*map(min, board.size, _SMALL_BOARD))
    small_settler = BoardSettler(plan.rule, small, board.edges, stop, many=False)
    if _any_settles(small_settler, plan.seeds_of(range(_SMALL_TRIALS)), small, defaults.DENSITY, _SMALL_GENERATIONS):
        return
    trials = min(_TRIALS, plan.soups)
    padded_area = (board.size.width + 512) * board.size.height
    updates = _TRIAL_CELL_UPDATES * _USUAL_GATES // max(_USUAL_GATES, len(circuit_of(plan.rule).gates))
    trials = min(trials, max(1, updates // (padded_area << 12)))
    generations = min(plan.max_generations, max(2, updates // (trials * padded_area)))
    if not _any_settles(settler, plan.seeds_of(range(trials)), board.size, board.density, generations):
        raise DoesNotSettleError(
            f"the rule {plan.rule} does not settle: every board tried was still changing after {generations:,} "
            f"generations. To wait longer, set --max-generations above {defaults.MAX_GENERATIONS:,}"
        )


def _any_settles(settler: BoardSettler, seeds: list[str], size: Size, density: float, generations: int) -> bool:
    for seed in seeds:
        settler.boards.hold(1)
        fill_at_random(settler.boards.starts, [seed], size, density)
        settler.settle(generations)
        if settler.boards.period[0] > 0:
            return True
    return False


def refuse_mostly_unsettled(plan: Plan, settled: int, boards: int) -> None:
    if 0 < settled < boards / 2 and not plan.has_own_limit:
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
