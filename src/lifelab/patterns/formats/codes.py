"""An apgcode as a file or an argument. It has no rule and no position."""

import re
from collections.abc import Iterator

import numpy as np

from lifelab.base import limits
from lifelab.base.errors import InputError, quoted
from lifelab.cells.strips import Strips
from lifelab.engines.choice import cells_after, plane_engine
from lifelab.engines.recurrence import period_of
from lifelab.patterns.apgcode import body_of, canonical, cells_of
from lifelab.patterns.formats.document import Document, Notes
from lifelab.patterns.names import NAMES
from lifelab.rules.rule import LIFE, Rule

CODE = re.compile(r"(?:wall_|ring_)?(?:x[spq]\d+|ov|zz|yl\d+)_\w*", re.IGNORECASE)
_LONGEST_CODE = 1 << 20


def read_apgcode(text: str) -> Document:
    code = re.sub(r"#.*", "", text).strip().lower()
    if len(code) > _LONGEST_CODE:
        raise InputError(f"the apgcode is longer than the limit of {_LONGEST_CODE:,} characters")
    if re.match(r"(?:wall_|ring_)?(?:ov|zz|yl)", code):
        raise InputError(f"the code {quoted(code)} names an object but holds no cells. Open its soup instead")
    match = re.fullmatch(r"(?:wall_|ring_)?x([spq])(\d{1,19})_(?:y[0-9a-z]|[0-9a-xz])++", code)
    if not match:
        raise InputError(f"expected one whole apgcode, such as xq4_153, found {quoted(code)}")
    points = np.array(cells_of(code), np.int64).reshape(-1, 2)
    if match[1] == "s" and int(match[2]) != len(points):
        raise InputError(f"the apgcode {quoted(code)} should hold {match[2]} cells but has {len(points)}")
    return Document(Strips.from_points(*points.T), notes=Notes(NAMES.get(code, "")))


def write_apgcode(document: Document) -> Iterator[str]:
    cells, rule, box = document.cells, Rule.parse(document.rule or LIFE), document.cells.box
    rule.require_two_states("an apgcode")
    rule.require_steady("an apgcode")
    if document.bounds:
        document.bounds.require_plain("an apgcode")
    if not cells:
        yield "xs0_0\n"
        return
    too_large = InputError(
        f"an apgcode is limited to {limits.APGCODE_SIDE:,} cells a side, and {limits.APGCODE_CYCLE:,} over its period"
    )
    if max(box.width, box.height) > limits.APGCODE_SIDE or cells.population > limits.APGCODE_CYCLE:
        raise too_large
    if not (period := period_of(cells, rule)):
        raise InputError(
            "only a still life, an oscillator or a spaceship has an apgcode, "
            f"and this pattern does not come back within {limits.RECURRENCE_PERIOD:,} generations"
        )
    engine = plane_engine(cells, rule)
    phases = [cells_after(engine, 1) for _ in range(period)]
    if sum(phase.population for phase in phases) > limits.APGCODE_CYCLE:
        raise too_large
    label = f"s{cells.population}" if period == 1 else f"{'p' if phases[-1] == cells else 'q'}{period}"
    yield f"x{label}_{canonical(body for phase in phases for body in _bodies(phase, rule))}\n"


def _bodies(phase: Strips, rule: Rule) -> Iterator[str]:
    """In each orientation that the rule has."""
    points = phase.points()
    for orientation in rule.symmetries:
        image = points * (-1 if orientation & 1 else 1, -1 if orientation & 2 else 1)
        image = image[:, ::-1] if orientation & 4 else image
        yield body_of((image - image.min(axis=0)).tolist())
