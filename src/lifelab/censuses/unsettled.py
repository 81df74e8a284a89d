"""Deciding that a rule does not settle, so that `census`, `sweep` and `explore` stop early with a message.

A start that never settles costs as much as thousands that do. On the plane, a rule is tried on 32 soups that are
the same in every census, so its verdict does not depend on the seed. On boards, the first batch is the trial.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from typing import Protocol

from lifelab.analysis.growth import LONGEST_PERIOD, linear_growth
from lifelab.base import defaults
from lifelab.base.errors import DoesNotSettleError
from lifelab.base.language import Message
from lifelab.cells.strips import Strips
from lifelab.censuses.plan import BoardPlan, Plan
from lifelab.censuses.plane.long_soups import horizon
from lifelab.censuses.starts.sources import RandomSoups
from lifelab.censuses.tally import Tally
from lifelab.geometry.rectangles import Size
from lifelab.geometry.surfaces import Edges
from lifelab.jit.status import Status
from lifelab.jit.structs import Integers
from lifelab.rules.circuit import circuit_of
from lifelab.rules.rule import LIFE, Rule

_SHARES = [2**-power for power in range(6, -1, -1)]
# The mean population in the last quarter of a soup's run, over that in the second quarter. Linear growth gives 7/3.
_RISING = 1.5
_FASTER_THAN_LINEAR = 3.0
_EXPLODED_POPULATION = 1 << 12
_TRIAL_SEED = "trial_"
_TRIAL_SOUPS = 32
_FAILED_SOUPS = 4
_LARGEST_TRIAL_SIDE = 32
# The sides are prime: in a parity rule, a board whose sides are powers of two would repeat at once.
_SMALL_BOARD = Size(31, 29)
_SMALL_GENERATIONS = 1 << 15
_SMALL_TRIALS = 32
_TRIAL_CELL_UPDATES = 1 << 36  # about two seconds
_TRIAL_BOARDS = 8
_USUAL_GATES = 30  # A larger circuit gets fewer updates.
_GATES_OF_BYTES = 300
_WAY_ON = Message("To run it all the same, add --keep-going")


class Ending(Enum):
    """Of a soup in the trial."""

    SETTLES = auto()
    GROWS = auto()  # in a regular way, which a census can count
    SPREADS = auto()
    CHURNS = auto()

    @property
    def fails(self) -> bool:
        return self in (Ending.SPREADS, Ending.CHURNS)


class Trial(Protocol):
    """Runs one soup at a time."""

    def load(self, cells: Strips) -> None: ...

    def run(self, until: int, share: float) -> int:
        """Go on to a generation, or until it has done this share of a trial's work. Returns a `Status`."""

    def populations(self) -> Integers: ...

    def has_replicator(self) -> bool: ...


BoardTest = Callable[[str, int], bool]  # whether the board of a seed repeats within so many generations
BoardTester = Callable[[BoardPlan], BoardTest]


def ending_of(trial: Trial, cells: Strips, max_generations: int) -> Ending:
    """The work is done in ever longer stretches, so that a plain explosion costs little."""
    trial.load(cells)
    for share in _SHARES:
        outcome = trial.run(horizon(max_generations), share)
        if outcome != Status.TIME_UP:
            return Ending.SETTLES if outcome == Status.DONE else Ending.SPREADS
        populations = trial.populations()
        quarter = max(1, len(populations) // 4)
        if linear_growth(populations[-min(3 * LONGEST_PERIOD, 2 * quarter) :]):
            return Ending.GROWS
        gain = populations[-quarter:].mean() / max(1, populations[quarter : 2 * quarter].mean())
        if gain > _FASTER_THAN_LINEAR and populations[-quarter:].min() > _EXPLODED_POPULATION:
            return Ending.SPREADS
    if trial.has_replicator():
        return Ending.GROWS
    return Ending.SPREADS if gain > _RISING else Ending.CHURNS


def judge_soups(plan: Plan, trial: Trial) -> None:
    """The user's own starts are not judged, as they may be meant to last, or be too small to explode."""
    if plan.keeps_going or plan.stream or plan.rule == LIFE:
        return
    shape = plan.shape
    if shape.size:
        shape = replace(shape, size=Size(*(min(side, _LARGEST_TRIAL_SIDE) for side in shape.size)))
    while shape.symmetry.startswith("ii"):
        shape = replace(shape, symmetry=shape.symmetry.removeprefix("i"))
    stack, _ = RandomSoups(_TRIAL_SEED, shape, plan.rule).stack(range(_TRIAL_SOUPS))
    endings: Counter[Ending] = Counter()
    for index in range(_TRIAL_SOUPS):
        endings[ending_of(trial, stack.cells(index), plan.max_generations)] += 1
        failures = endings[Ending.SPREADS] + endings[Ending.CHURNS]
        if plan.has_own_limit and failures < endings.total():
            return
        if failures >= (_TRIAL_SOUPS if plan.has_own_limit else _FAILED_SOUPS):
            is_explosive = endings[Ending.SPREADS] >= endings[Ending.CHURNS]
            fate = Message("kept spreading, so it is explosive") if is_explosive else Message("never stopped changing")
            seen = Message(
                "the rule {rule} does not settle: {failures} of {total} trial soups {fate}",
                rule=plan.rule,
                failures=failures,
                total=endings.total(),
                fate=fate,
            )
            raise DoesNotSettleError("{seen}. {way_on}", seen=seen, way_on=_WAY_ON)


def refuse_if_nothing_settles(plan: Plan, total: Tally) -> None:
    # Under a low limit few soups settle in any rule, and trying many costs little.
    enough = min(plan.soups, 1000 if plan.max_generations < 2**14 else 1)
    is_judged = not (plan.keeps_going or plan.stream) and (plan.has_own_limit or total.soups >= _FAILED_SOUPS)
    if is_judged and total.unresolved_count == total.soups >= enough:
        seen = Message(
            "the census of {rule} does not settle within {most:,} generations: none of its first {soups:,} starts did",
            rule=plan.rule,
            most=plan.max_generations,
            soups=total.soups,
        )
        raise DoesNotSettleError("{seen}. Raise --max-generations to wait longer. {way_on}", seen=seen, way_on=_WAY_ON)


def judges_boards(plan: Plan) -> bool:
    """A user who set the limit on generations has said how long to wait."""
    return not (plan.keeps_going or plan.has_own_limit)


def refuse_endless_chaos(plan: Plan, board: BoardPlan, tester: BoardTester) -> None:
    """A million generations of a large board take minutes, so small boards show first whether that is worth it."""
    small = Size(*map(min, board.size, _SMALL_BOARD))
    # One is not enough: even in Seeds, a small board dies now and then.
    if _small_boards_settle(small, board.edges, tester, wanted=_SMALL_TRIALS // 4):
        return
    padded_area = (board.size.width + 512) * board.size.height
    updates = _TRIAL_CELL_UPDATES * _USUAL_GATES // max(_USUAL_GATES, _gates_of(plan.rule))
    trials = min(_TRIAL_BOARDS, plan.soups, max(1, updates // (padded_area << 12)))
    generations = min(plan.max_generations, max(2, updates // (trials * padded_area)))
    if not _enough_settle(tester(board), plan.seeds_of(range(trials)), generations, wanted=1):
        raise _refusal_of_boards(
            plan,
            board,
            Message("every board tried was still changing after {generations:,} generations", generations=generations),
            tester,
        )


def _gates_of(rule: Rule) -> int:
    """Or as many as would take as long."""
    return len(circuit_of(rule).gates) if rule.is_binary else _GATES_OF_BYTES * rule.family.reach


def refuse_mostly_unsettled(plan: Plan, board: BoardPlan, settled: int, boards: int, tester: BoardTester) -> None:
    if settled < boards / 2:
        finding = Message(
            "{boards} of the first {other_boards} did not repeat in {max_generations:,} generations",
            boards=boards - settled,
            other_boards=boards,
            max_generations=plan.max_generations,
        )
        raise _refusal_of_boards(plan, board, finding, tester)


def _refusal_of_boards(plan: Plan, board: BoardPlan, finding: str, tester: BoardTester) -> DoesNotSettleError:
    """The rule is blamed only if it does not settle on an ordinary board either."""
    if _small_boards_settle(_SMALL_BOARD, board.edges, tester, wanted=_SMALL_TRIALS * 3 // 4):
        return DoesNotSettleError(
            "a board of {size} does not settle in time, though one of {small_board} does in {rule}: {finding}. "
            "Try another size. {way_on}",
            size=board.size,
            small_board=_SMALL_BOARD,
            rule=plan.rule,
            finding=finding,
            way_on=_WAY_ON,
        )
    return DoesNotSettleError(
        "the rule {rule} does not settle on boards: {finding}. {way_on}",
        rule=plan.rule,
        finding=finding,
        way_on=_WAY_ON,
    )


def _small_boards_settle(size: Size, edges: Edges, tester: BoardTester, *, wanted: int) -> bool:
    seeds = [f"{_TRIAL_SEED}{number}" for number in range(_SMALL_TRIALS)]
    return _enough_settle(tester(BoardPlan(size, defaults.DENSITY, edges)), seeds, _SMALL_GENERATIONS, wanted=wanted)


def _enough_settle(settles: BoardTest, seeds: list[str], generations: int, *, wanted: int) -> bool:
    for tried, seed in enumerate(seeds, start=1):
        wanted -= settles(seed, generations)
        if wanted == 0 or wanted > len(seeds) - tried:
            break
    return wanted == 0


def refuse_full_boards(plan: Plan, board: BoardPlan, final_populations: Integers) -> None:
    """A census that asks for lifespans has a use for such boards."""
    if not plan.lifespans and len(final_populations) and final_populations.min() > max(100, board.size.area / 3):
        raise DoesNotSettleError(
            "the rule {rule} does not settle into separate objects on a board of {size}: its ash covered over a "
            "third of every board tried. {way_on}",
            rule=plan.rule,
            size=board.size,
            way_on=_WAY_ON,
        )
