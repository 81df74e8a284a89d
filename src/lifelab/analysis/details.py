"""The parts of an analysis that cost much and are not always wanted. Each is worked out when it is first asked for."""

from functools import cached_property, partial

from lifelab.analysis.behaviour import Behaviour
from lifelab.analysis.eaters import EaterTest, Meal
from lifelab.analysis.field import Field
from lifelab.analysis.figures import Figures
from lifelab.analysis.general.figures import StateFigures
from lifelab.analysis.naming import Names
from lifelab.analysis.species import Kind
from lifelab.base import limits
from lifelab.base.interrupts import interruptibly
from lifelab.base.language import Message
from lifelab.jit.scalars import Flag
from lifelab.patterns.board import Board
from lifelab.patterns.pattern import Pattern


class Details:
    def __init__(self, subject: Pattern | Board, field: Field, behaviour: Behaviour, names: Names) -> None:
        self._subject = subject
        self._field = field
        self._behaviour = behaviour
        self._names = names

    def figures(self) -> Figures | StateFigures | None:
        return self._figures

    def meals(self) -> tuple[Meal, ...] | None:
        return self._meals

    def names(self) -> dict[str, str]:
        """Of each code that is made, left at the end, or eaten."""
        mechanism = self._behaviour.mechanism
        made = (*mechanism.emits, *mechanism.leaves) if mechanism else ()
        ash = (species.code for species, _ in self._behaviour.ash.most_common()) if self._behaviour.ash else ()
        codes = dict.fromkeys([*made, *ash, *(meal.ship for meal in self._meals or ())])
        return {code: name for code in codes if (name := self._names.of_code(code))}

    def reason(self) -> str | None:
        """It runs no collision."""
        if self._behaviour.reason:
            return self._behaviour.reason
        if self._behaviour.repeats and not self._figures:
            return Message(
                "its heat and the like were not measured: a period has over {measured_cycle:,} cells",
                measured_cycle=limits.MEASURED_CYCLE,
            )
        if self._can_eat and not self._eater_test:
            steps = Message(
                "{collision_tile_steps:,} steps of a tile", collision_tile_steps=limits.COLLISION_TILE_STEPS
            )
            return Message("what it eats was not tried: the collisions could pass the limit of {steps}", steps=steps)
        return None

    @property
    def _can_eat(self) -> bool:
        """Collisions need the room of the plane."""
        is_free = self._subject.rule.is_binary and not self._subject.configuration.bounds
        return is_free and self._behaviour.kind in (Kind.STILL_LIFE, Kind.OSCILLATOR)

    @cached_property
    def _figures(self) -> Figures | StateFigures | None:
        if not self._behaviour.repeats:
            return None
        if not self._subject.rule.is_binary:
            return interruptibly(partial(StateFigures.of, self._subject, self._field, self._behaviour.period or 1))
        odd = self._subject.configuration.odd
        return interruptibly(partial(Figures.of, self._field, self._subject.rule, odd, self._behaviour.period or 1))

    @cached_property
    def _eater_test(self) -> EaterTest | None:
        test = EaterTest(self._figures) if self._can_eat and isinstance(self._figures, Figures) else None
        return test if test and test.is_affordable else None

    @cached_property
    def _meals(self) -> tuple[Meal, ...] | None:
        if not self._eater_test:
            return None
        stop = Flag()
        try:
            return interruptibly(partial(self._eater_test.meals, stop))
        finally:
            stop.raised = 1
