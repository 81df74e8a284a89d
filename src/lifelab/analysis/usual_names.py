"""The names of objects in any rule: the rule's own, and Life's for those that really are Life's objects."""

from collections import Counter
from collections.abc import Sequence

from lifelab.formats.apgcode import Cells, canonical_body, cells_of
from lifelab.formats.object_names import NAMES, NAMES_IN_OTHER_RULES
from lifelab.geometry.symmetry import SQUARE
from lifelab.rules.rule import LIFE, Rule
from lifelab.rules.tables import MOORE

_NAMED_LABELS = {code.partition("_")[0] for code in NAMES}


def usual_name(code: str, rule: Rule) -> str | None:
    """Its name in this rule, or else the name that it has in Life, if it goes through the same phases there."""
    if own := NAMES_IN_OTHER_RULES.get((str(rule), code)):
        return own
    label = code.partition("_")[0]
    is_isotropic = len(rule.symmetries) == len(SQUARE)
    if rule == LIFE or label.startswith(("yl", "zz")) or (is_isotropic and code not in NAMES):
        return NAMES.get(code)
    if label not in _NAMED_LABELS or not rule.is_binary or rule.table.neighbours != MOORE or rule.strobes:
        return None
    phases: list[Cells] = [cells_of(code)]
    for _ in range(1 if label.startswith("xs") else int(label[2:])):
        phases.append(_next_phase(phases[-1], LIFE.table.transitions()))
        if not phases[-1] or phases[-1] != _next_phase(phases[-2], rule.table.transitions()):
            return None
    return NAMES.get(f"{label}_{canonical_body(phases, SQUARE)}")


def _next_phase(cells: Cells, table: Sequence[bool]) -> Cells:
    views: Counter[tuple[int, int]] = Counter()
    for x, y in cells:
        views.update({(x + 1 - place % 3, y + 1 - place // 3): 1 << place for place in range(9)})
    return [cell for cell, view in views.items() if table[view]]
