"""The CUDA source for one census: the files in `cuda/`, with its constants and its rule's circuit."""

from collections.abc import Iterator, Mapping
from importlib.resources import files

from lifelab.censuses.gpu.finds import SLOTS
from lifelab.censuses.plan import Plan
from lifelab.censuses.tally import SAMPLES
from lifelab.jit.circuits import Circuit, LookupGate
from lifelab.jit.scalars import GOLDEN
from lifelab.patterns.seed_digests import sha_256_constants
from lifelab.rules.circuit import circuit_of
from lifelab.rules.lookup_gates import three_lookup_gates
from lifelab.rules.rule import Rule
from lifelab.rules.signals import reads_neighbours
from lifelab.rules.tables import CENTRE

_OPERATORS = {"and": "&", "or": "|", "xor": "^", "and_not": "& ~"}


def cuda_source(plan: Plan, constants: Mapping[str, int], *names: str) -> str:
    """One text with no includes, because CuPy's cache would miss an edit to an included file."""
    circuit = circuit_of(plan.rule)
    common = {"SLOTS": SLOTS, "SAMPLES": SAMPLES, "LISTS_EVERY_SHAPE": plan.records}
    constants = {
        **common,
        "LIFESPAN_LIMIT": plan.max_generations,
        "READS_NEIGHBOURS": reads_neighbours(circuit),
        **constants,
    }
    gates = three_lookup_gates(circuit)
    declared = [f"constexpr int {name} = {int(value)};" for name, value in constants.items()]
    generated = [
        f"constexpr u64 GOLDEN = {GOLDEN % 2**64}ull;",
        *_sha_256_tables(),
        _function("next_cells", _body_in_lookups(gates) if gates else _body_in_operators(circuit)),
        _function("marked_cells", _body_in_operators(circuit_of(_marking_rule(plan.rule)))),
    ]
    before, after = ("warp.cuh", "lines.cuh"), ("window.cuh", "seeds.cu", "finds.cuh", *names)
    return "\n".join([*declared, *map(_read, before), *generated, *map(_read, after)])


def _read(name: str) -> str:
    return f'#line 1 "{name}"\n' + files(__package__).joinpath("cuda", name).read_text("utf-8")


def _marking_rule(rule: Rule) -> Rule:
    """Live cells, and dead ones with more neighbours than a birth needs: the contacts of `analysis.objects.islands`."""
    return Rule(frozenset(range(rule.table.least_birth + 1, 9)), frozenset(range(9)))


def _function(name: str, body: Iterator[str]) -> str:
    return "\n".join([f"INLINE u32 {name}(Line above, Line here, Line below) {{", *body, "}"])


def _body_in_lookups(gates: tuple[LookupGate, ...]) -> Iterator[str]:
    yield "    const Sum ones = sum_of(above.sum.ones, here.sum.ones, below.sum.ones);"
    yield "    const Sum twos = sum_of(above.sum.twos, here.sum.twos, below.sum.twos);"
    signals = ["here.cell", "ones.ones", "ones.twos", "twos.ones", "twos.twos"]
    for table, operands in gates:
        yield f"    const u32 gate{len(signals)} = lookup<{table}>({', '.join(signals[at] for at in operands)});"
        signals.append(f"gate{len(signals)}")
    yield f"    return {signals[-1]};"


def _body_in_operators(circuit: Circuit) -> Iterator[str]:
    sums = [f"{row}.{bit}" for row in ("above.sum", "here.beside", "below.sum") for bit in ("ones", "twos")]
    cells = [f"{row}.{column}" for row in ("above", "here", "below") for column in ("west", "cell", "east")]
    signals = [cells.pop(CENTRE), *sums, *cells, "odd"]  # `choose_device` refuses the rules that read the last
    for operation, left, right in circuit.gates:
        yield f"    const u32 gate{len(signals)} = {signals[left]} {_OPERATORS[operation]} {signals[right]};"
        signals.append(f"gate{len(signals)}")
    yield f"    return {signals[circuit.output]};"


def _sha_256_tables() -> Iterator[str]:
    for name, words in zip(("SHA_START", "SHA_ROUNDS"), sha_256_constants(), strict=True):
        yield f"__constant__ u32 {name}[] = {{{', '.join(f'{word}u' for word in words)}}};"
