"""Running a kernel a slice at a time: in Python while the job is small, as machine code once it is not.

Such a kernel keeps all its state in its struct. It takes at most `budget` steps, and returns `PAUSED` or
`DONE`. Between slices Python sees Ctrl-C, collects results, and may change from one mode to the other.
The kernel must keep within 64 bits, and use only the primitives that have an `interpreted` form.
"""

import inspect
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from time import perf_counter
from types import SimpleNamespace
from typing import Any, TypeVar

from lifelab.base.interrupts import interruptibly
from lifelab.base.language import Message
from lifelab.jit.status import Status
from lifelab.jit.structs import Struct

Kernel = Callable[[Any], int]
Snapshot = TypeVar("Snapshot")

# A kernel is interpreted until that has cost about as much as getting its machine code would.
_SECONDS_BEFORE_LOADING = 0.05
_SECONDS_BEFORE_COMPILING = 0.6
_SECONDS_A_STEP = 1e-6
_SECONDS_A_SLICE = 0.02
_NOTICE = Message("Compiling this search. This is done once, and takes a few seconds.")

_MOST_SNAPSHOTS = 256

_seconds_interpreted: defaultdict[Kernel, float] = defaultdict(float)
_machine_code: dict[Kernel, Kernel] = {}


def finish(function: Kernel, struct: Struct, *, work: int = 0) -> None:
    for _ in slices(function, struct, work=work):
        pass


def slices(function: Kernel, struct: Struct, *, work: int = 0) -> Iterator[None]:
    """Yields after each slice, the last too. `work` is how many small steps lie ahead, where that is known."""
    budget = 1
    status: int = Status.PAUSED
    while status == Status.PAUSED:
        run = _runner(function, work)
        struct.budget = budget
        start = perf_counter()
        work = 0
        status = run(struct)
        # A kernel that stops early for want of room must not push the budget up for ever.
        budget = min(2 * budget, 2**24) if perf_counter() - start < _SECONDS_A_SLICE else max(budget // 2, 1)
        yield


def snapshots(function: Kernel, struct: Struct, look: Callable[[], Snapshot], *, steps: int) -> list[Snapshot]:
    """What `look` sees at even intervals, until the kernel is done or has taken about this many steps."""
    seen = [look()]
    stride = 1
    while stride * len(seen) <= steps:
        struct.budget = stride
        status = _runner(function, 0)(struct)
        seen.append(look())
        if status == Status.DONE:
            break
        if len(seen) > _MOST_SNAPSHOTS:
            seen = seen[::2]
            stride = 2 * stride
    return seen


def machine_code(function: Kernel) -> Kernel:
    """Once this is called, the kernel is no longer interpreted."""
    from lifelab.jit.cache import compiled

    _machine_code[function] = interruptibly(partial(compiled, function, notice=_NOTICE))
    return _machine_code[function]


def _runner(function: Kernel, work: int) -> Kernel:
    if function in _machine_code:
        return _machine_code[function]
    seconds = _seconds_interpreted[function] + work * _SECONDS_A_STEP
    if seconds > _SECONDS_BEFORE_LOADING:
        from lifelab.jit.cache import is_stored  # LLVM takes a tenth of a second to import

        if seconds > _SECONDS_BEFORE_COMPILING or is_stored(function):
            return machine_code(function)
    return partial(_interpret, function)


def _interpret(function: Kernel, struct: Struct) -> int:
    start = perf_counter()
    view = _view(struct)
    status = function(view)
    _write_back(view, struct)
    _seconds_interpreted[function] += perf_counter() - start
    return status


def _view(value: Any) -> Any:
    """A struct as a kernel sees it. A memoryview's elements are ints, where NumPy's would be slow and overflow."""
    if isinstance(value, Struct):
        return SimpleNamespace(**{name: _view(getattr(value, name)) for name in inspect.get_annotations(type(value))})
    return value if isinstance(value, int) else memoryview(value)


def _write_back(view: SimpleNamespace, struct: Struct) -> None:
    for name, value in vars(view).items():
        if isinstance(value, int):
            setattr(struct, name, value)
        elif isinstance(value, SimpleNamespace):
            _write_back(value, getattr(struct, name))
