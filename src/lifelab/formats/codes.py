"""An apgcode as a file or an argument. It has no position, and only a comment can give a rule."""

import re
from collections.abc import Iterator
from itertools import accumulate

import numpy as np

from lifelab.base import limits
from lifelab.base.errors import InputError, quoted
from lifelab.base.language import Message
from lifelab.cells.configuration import Configuration
from lifelab.engines.choice import direct_engine
from lifelab.engines.interface import cells_after
from lifelab.formats.apgcode import FEW_CELLS, canonical_body, shortest_body
from lifelab.formats.document import Document, Notes
from lifelab.formats.layered_codes import Speller, Spelling, layers_of, strips_of_code
from lifelab.formats.object_names import NAMES
from lifelab.formats.stated_rules import stated_rule
from lifelab.geometry.points import point, x_of, y_of
from lifelab.geometry.symmetry import SQUARE
from lifelab.rules.rule import LIFE, Rule
from lifelab.settle.frames import framed
from lifelab.settle.recurrence import phases_of_points, whole_motion_of
from lifelab.settle.tracker import Motion

CODE = re.compile(r"(?:wall_|ring_)?(?:x[spq]\d+|ov|zz|yl\d+)_\w*", re.IGNORECASE)
_LONGEST_CODE = 1 << 20


def read_apgcode(text: str, rule: Rule | None = None) -> Document:
    """A code of many states needs its rule, from the user or from a comment."""
    code = re.sub(r"#.*", "", text).strip().lower()
    if len(code) > _LONGEST_CODE:
        raise InputError(
            "the apgcode is longer than the limit of {longest_code:,} characters", longest_code=_LONGEST_CODE
        )
    if re.match(r"(?:wall_|ring_)?(?:ov|zz|yl)", code):
        raise InputError("the code {code} names an object but holds no cells. Open its soup instead", code=quoted(code))
    match = re.fullmatch(r"(?:wall_|ring_)?x([spq])(\d{1,19})(?:_(?:y[0-9a-z]|[0-9a-xz])++){1,10}", code)
    if not match:
        raise InputError("expected one whole apgcode, such as xq4_153, found {code}", code=quoted(code))
    stated = stated_rule(text.split("\n"))
    is_layered = len(layers_of(code)) > 1
    cells = strips_of_code(code, (rule or Rule.parse(stated or LIFE)) if is_layered else LIFE)
    if match[1] == "s" and int(match[2]) != cells.population:
        raise InputError(
            "the apgcode {code} should hold {match} cells but has {population}",
            code=quoted(code),
            match=match[2],
            population=cells.population,
        )
    return Document(cells, stated or (str(rule) if rule and is_layered else None), notes=Notes(NAMES.get(code, "")))


def write_apgcode(document: Document) -> Iterator[str]:
    cells = document.cells
    rule = Rule.parse(document.rule or LIFE)
    box = document.cells.box
    if document.bounds:
        document.bounds.require_plain(Message("an apgcode"))
    if not cells:
        yield "xs0_0\n"
        return
    too_large = InputError(
        "an apgcode is limited to {apgcode_side:,} cells a side, and {apgcode_cycle:,} over its period",
        apgcode_side=limits.APGCODE_SIDE,
        apgcode_cycle=limits.APGCODE_CYCLE,
    )
    if max(box.width, box.height) > limits.APGCODE_SIDE or cells.population > limits.APGCODE_CYCLE:
        raise too_large
    start = Configuration.at_generation(document.generation, cells, rule)
    if not (motion := whole_motion_of(start)):
        raise InputError(
            "only a still life, an oscillator or a spaceship has an apgcode, and this pattern does not come back"
        )
    code = code_of(start, motion, _LONGEST_CODE) if cells.population * motion.period <= limits.APGCODE_CYCLE else "ov"
    if code.startswith("ov"):
        raise too_large
    yield f"{code}\n"


def code_of(start: Configuration, motion: Motion, longest: int = limits.WHOLE_CODE) -> str:
    """The apgcode of a pattern on the plane that has this motion. It begins `ov_` if it is too large to spell."""
    rule = start.rule
    population = start.cells.population
    label = f"s{population}" if motion == (1, 0, 0) else f"{'q' if motion.shift else 'p'}{motion.period}"
    cells, frame = framed(start.cells)
    if population * motion.period > limits.CLUSTER_CELLS or frame.band:
        return f"ov_{label}"
    if not rule.is_binary:
        spelling = _spelling_in_any_rule(start, motion.period, longest)
        return f"x{label}_{spelling.body}" if spelling else f"ov_{label}"
    phases = phases_of_points(cells, start, motion.period)
    if rule.strobes:  # A code spells a phase whose background is dead.
        phases = phases[start.odd :: 2]
    starts = [0, *accumulate(map(len, phases))]
    if rule.family.symmetries == SQUARE and starts[-1] > FEW_CELLS:
        body = shortest_body(np.concatenate(phases), starts, longest)
    else:
        pairs = (list(zip(x_of(phase).tolist(), y_of(phase).tolist(), strict=True)) for phase in phases)
        body = canonical_body(pairs, rule.family.symmetries)
    return f"x{label}_{body}" if body and len(body) <= longest else f"ov_{label}"


def _spelling_in_any_rule(start: Configuration, period: int, longest: int) -> Spelling | None:
    rule = start.rule
    engine = direct_engine(start)
    phases = [start.cells.strips(), *(cells_after(engine, 1).strips() for _ in range(period - 1))]
    phases = phases[start.odd :: 2] if rule.strobes else phases
    origin = np.array(start.cells.box[:2]) & -2  # An even move leaves triangles as they are.
    points = np.concatenate([point(*(phase.points() - origin).T) for phase in phases])
    states = np.concatenate([phase.states() for phase in phases]).astype(np.int64)
    return Speller(rule).shortest(points, states, [phase.population for phase in phases], longest)
