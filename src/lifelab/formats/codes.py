"""An apgcode as a file or an argument. It has no position, and only a comment can give a rule."""

import re
from collections.abc import Iterator

import numpy as np

from lifelab.base import limits
from lifelab.base.errors import InputError, quoted
from lifelab.cells.configuration import Configuration
from lifelab.cells.strips import Strips
from lifelab.engines.choice import direct_engine
from lifelab.engines.interface import cells_after
from lifelab.formats.apgcode import canonical_body, cells_of
from lifelab.formats.document import Document, Notes
from lifelab.formats.object_names import NAMES
from lifelab.formats.stated_rules import stated_rule
from lifelab.rules.rule import LIFE, Rule
from lifelab.settle.recurrence import period_of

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
    return Document(Strips.from_points(*points.T), stated_rule(text.split("\n")), notes=Notes(NAMES.get(code, "")))


def write_apgcode(document: Document) -> Iterator[str]:
    cells = document.cells
    rule = Rule.parse(document.rule or LIFE)
    box = document.cells.box
    rule.require_binary("an apgcode")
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
    if rule.strobes and document.generation % 2:  # a code spells a phase whose background is dead
        cells = cells_after(direct_engine(Configuration(cells, rule, odd=True)), 1).strips()
    start = Configuration(cells, rule)
    if not (period := period_of(start)):
        raise InputError(
            "only a still life, an oscillator or a spaceship has an apgcode, "
            f"and this pattern does not come back within {limits.RECURRENCE_PERIOD:,} generations"
        )
    engine = direct_engine(start)
    step = 1 + rule.strobes
    phases = [cells_after(engine, step).strips() for _ in range(period // step)]
    if sum(phase.population for phase in phases) > limits.APGCODE_CYCLE:
        raise too_large
    label = f"s{cells.population}" if period == 1 else f"{'p' if phases[-1] == cells else 'q'}{period}"
    yield f"x{label}_{canonical_body((phase.points().tolist() for phase in phases), rule.family.symmetries)}\n"
