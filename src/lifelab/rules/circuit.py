"""From a rule to a small Boolean circuit, whose inputs are those of `signals`."""

import hashlib
import json
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import cast

from lifelab.base.errors import InputError
from lifelab.base.files import atomic_writer
from lifelab.jit.cache import cache_folder
from lifelab.jit.circuits import Circuit, Gate, evaluate
from lifelab.rules.general import general_circuit
from lifelab.rules.rule import Rule
from lifelab.rules.signals import INPUT_TABLES, outputs_of
from lifelab.rules.tables import MOORE, counts_of
from lifelab.rules.totalistic import totalistic_circuit


@cache
def circuit_of(rule: Rule) -> Circuit:
    """The circuit of the rule's table. It takes the cells of state 1, and knows nothing of any others."""
    if rule.is_totalistic and not rule.strobes:
        return totalistic_circuit(*counts_of(rule.table.stored_bits(), MOORE))
    outputs = outputs_of(rule)
    path = cache_folder() / "circuits" / hashlib.sha256(hex(outputs).encode()).hexdigest()[:20]
    return _stored(path, outputs) or _store(path, general_circuit(rule))


def _stored(path: Path, outputs: int) -> Circuit | None:
    """The search takes a second, so its result is kept. A file is trusted only if it is right in every case."""
    with suppress(OSError, ValueError, TypeError, LookupError):
        gates, output = json.loads(path.read_bytes())
        circuit = Circuit(tuple(Gate(*gate) for gate in gates), output)
        if cast(int, evaluate(circuit, *INPUT_TABLES)) == outputs:
            return circuit
    return None


def _store(path: Path, circuit: Circuit) -> Circuit:
    with suppress(OSError, InputError):  # the kernels' cache tells the user of a folder that cannot be written
        path.parent.mkdir(parents=True, exist_ok=True)
        with atomic_writer(path) as stream:
            json.dump([circuit.gates, circuit.output], stream)
    return circuit
