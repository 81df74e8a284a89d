"""Finding the workers that must get no task, because they have other versions than the census."""

from collections.abc import Callable, Collection, Mapping

import lifelab
from lifelab.base.errors import InputError
from lifelab.base.language import Message
from lifelab.censuses.cluster.connection import Client

# How many parts of each version must agree. A task travels as bytecode, which differs between Python 3.11 and 3.12.
# Results do not depend on the versions of the other libraries.
_PARTS_THAT_MATTER = {"python": 2, "dask": 3, "distributed": 3, "cloudpickle": 1}

Versions = Mapping[str, str | None]  # by package


def check_workers(client: Client, workers: Collection[str]) -> dict[str, str | None]:
    """For each worker that answers, why it is refused, or None if it may work."""
    versions = client.get_versions()  # This sends no code, so any Python can answer it.
    own = versions["client"]["packages"]
    if reason := _difference(versions["scheduler"]["packages"], own):
        raise InputError("the scheduler cannot run this census: {reason}", reason=reason)
    answers = {worker: answer for worker, answer in versions["workers"].items() if worker in workers}
    reasons = {worker: _difference(answer["packages"], own) for worker, answer in answers.items()}
    refused = {worker: reason for worker, reason in reasons.items() if reason}
    if others := [worker for worker in reasons if worker not in refused]:
        return client.run(make_lifelab_check(), workers=others, on_error="ignore") | refused
    return dict(refused)


def _difference(theirs: Versions, own: Versions) -> str | None:
    for package, parts in _PARTS_THAT_MATTER.items():
        there, here = (str(versions.get(package)).split(".") for versions in (theirs, own))
        if there[:parts] != here[:parts]:
            name = "Python" if package == "python" else package
            return Message(
                "it has {name} {there}, and this census has {here}",
                name=name,
                there=".".join(there[:3]),
                here=".".join(here[:3]),
            )
    return None


def make_lifelab_check() -> Callable[[], str | None]:
    """A closure travels as code, so it can run on a worker that has another lifelab, or none."""
    wanted = lifelab.__version__

    def reason_to_refuse() -> str | None:
        try:
            from lifelab import __version__ as version
        except Exception as error:
            return Message("it cannot import lifelab ({error})", error=error)
        return (
            None
            if version == wanted
            else Message("it has lifelab {version}, and this census has {wanted}", version=version, wanted=wanted)
        )

    return reason_to_refuse
