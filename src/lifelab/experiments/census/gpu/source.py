"""The CUDA source for one census: its constants, its rule's circuit, and then the files in `cuda/`."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from importlib.resources import files

from lifelab.bits.circuits import Circuit
from lifelab.bits.scalars import GOLDEN
from lifelab.experiments.census.gpu.finds import SLOTS
from lifelab.experiments.census.plan import Plan
from lifelab.experiments.census.tally import SAMPLES
from lifelab.rules.circuit import INPUTS, circuit_of
from lifelab.rules.rule import Rule

_OPERATORS = {"and": "&", "or": "|", "xor": "^", "and_not": "& ~"}
_COMMON_FILES = "lines.cuh", "window.cuh", "seeds.cu", "finds.cuh"


def cuda_source(plan: Plan, constants: Mapping[str, int], *names: str) -> str:
    """One text with no includes, because CuPy's cache would miss an edit to an included file."""
    common = {"SLOTS": SLOTS, "SAMPLES": SAMPLES, "LISTS_EVERY_SHAPE": plan.records}
    constants = {**common, "LIFESPAN_LIMIT": plan.max_generations, **constants}
    generated = [
        *(f"constexpr int {name} = {int(value)};" for name, value in constants.items()),
        f"constexpr u64 GOLDEN = {GOLDEN % 2**64}ull;",
        *_sha_256_tables(),
        *_function("rule_circuit", circuit_of(plan.rule)),
        *_function("mark_circuit", circuit_of(_marking_rule(plan.rule))),
    ]
    return "\n".join([_read("warp.cuh"), *generated, *map(_read, _COMMON_FILES + names)])


def _read(name: str) -> str:
    return f'#line 1 "{name}"\n' + files(__package__).joinpath("cuda", name).read_text("utf-8")


def _marking_rule(rule: Rule) -> Rule:
    """Live cells, and dead ones with more neighbours than a birth needs: the contacts of `analysis.islands`."""
    return Rule(frozenset(range(min(rule.birth, default=8) + 1, 9)), frozenset(range(9)))


def _function(name: str, circuit: Circuit) -> Iterator[str]:
    yield f"INLINE u32 {name}({', '.join(f'u32 signal{number}' for number in range(INPUTS))}) {{"
    for number, (operation, left, right) in enumerate(circuit.gates, start=INPUTS):
        yield f"    u32 signal{number} = signal{left} {_OPERATORS[operation]} signal{right};"
    yield f"    return signal{circuit.output};\n}}"


def _sha_256_tables() -> Iterator[str]:
    """The fractions of the square and cube roots of the first primes."""
    primes = [number for number in range(2, 312) if all(number % divisor for divisor in range(2, number))]
    for name, count, root in ("SHA_START", 8, 2), ("SHA_ROUNDS", 64, 3):
        words = [f"{int(prime ** (Decimal(1) / root) % 1 * 2**32)}u" for prime in primes[:count]]
        yield f"__constant__ u32 {name}[] = {{{', '.join(words)}}};"
