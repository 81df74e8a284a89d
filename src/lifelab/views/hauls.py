"""A census in the layout of apgsearch's logs, for the tools that read those. Nothing is uploaded."""

import hashlib
import re
from collections.abc import Iterator, Sequence

import lifelab
from lifelab.base.errors import InputError
from lifelab.base.files import Content, FilePath, atomic_writer
from lifelab.censuses.result import CensusResult
from lifelab.rules.rule import Rule

_NOT_SUBMITTED = "testing"  # the first line of a log whose haul was not sent to Catagolue
_UNRESOLVED = "PATHOLOGICAL"
_SAMPLES = 10
# From lifelab's spellings, in lower case, to Catagolue's.
_SPELLINGS = {
    r"b(?P<birth>.*)/s(?P<survival>.*)": "b{birth}s{survival}",
    r"(?P<survival>[^/]*)/(?P<birth>[^/]*)/(?P<states>\d+)(?P<lattice>[hv]?)": "g{states}b{birth}s{survival}{lattice}",
}
_LARGER_THAN_LIFE = r"r(\d+),c(\d+),m([01]),s(\d+)\.\.(\d+),b(\d+)\.\.(\d+),nm"
_HIGHER_RANGE = r"r(\d+),c(\d+),()s(\d+)-(\d+),b(\d+)-(\d+)(?:,nm)?"


def write_haul(result: CensusResult, path: FilePath) -> None:
    """The counts and sample soups of a census, as apgsearch logs them."""
    if not isinstance(result, CensusResult):
        raise InputError("a haul is made from the result of a census, not {type}", type=type(result).__name__)
    if not all(found.sample_seed.startswith(result.seed) for found in result.objects):
        raise InputError("a haul has one seed, and these stores have several. Write a haul for each")
    with atomic_writer(path, Content.RESULT) as stream:
        stream.writelines(line + "\n" for line in _lines(result))


def _lines(result: CensusResult) -> Iterator[str]:
    rows = [(found.count, found.code, _ids(result, found.sample_seeds, found.sample_rle)) for found in result.objects]
    if result.unresolved.count:
        rows.append((result.unresolved.count, _UNRESOLVED, _ids(result, result.unresolved.seeds[:_SAMPLES], None)))
    rows.sort(reverse=True)
    yield _NOT_SUBMITTED
    yield f"@VERSION lifelab-{lifelab.__version__}"
    yield f"@MD5 {hashlib.md5(result.seed.encode(), usedforsecurity=False).hexdigest()}"
    yield f"@ROOT {result.seed}"
    yield f"@RULE {_spelling(result.rule)}"
    yield f"@SYMMETRY {_symmetry(result)}"
    yield f"@NUM_SOUPS {result.soups}"
    yield f"@NUM_OBJECTS {sum(count for count, _, _ in rows)}"
    yield "\n@CENSUS TABLE"
    yield from (f"{code} {count}" for count, code, _ in rows)
    yield "\n@SAMPLE_SOUPIDS"
    yield from (f"{code} {ids}" for _, code, ids in rows)


def _ids(result: CensusResult, seeds: Sequence[str], rle: str | None) -> str:
    """A soup is known by its number. One of the user's own starts also has its runs, after a hyphen."""
    if rle:
        return "-".join([seeds[0], *rle.splitlines()[1:]])
    return " ".join(seed.removeprefix(result.seed) for seed in seeds)


def _symmetry(result: CensusResult) -> str:
    """Starts that Catagolue does not have get a name that it does not have either."""
    if result.has_own_starts:
        return "lifelab_stdin"
    if size := result.board or result.soup_size:
        return f"lifelab_{size[0]}x{size[1]}_{result.edges or result.symmetry}_{result.density}".replace(".", "p")
    return result.symmetry + "_old" * result.has_old_soups


def _spelling(rule: Rule) -> str:
    text = str(rule).lower()
    for own, theirs in _SPELLINGS.items():
        if not text.startswith("map") and (parts := re.fullmatch(own, text)):
            return theirs.format(**parts.groupdict())
    if parts := re.fullmatch(_LARGER_THAN_LIFE, text) or re.fullmatch(_HIGHER_RANGE, text):
        reach, states, middle, *survival, least_birth, most_birth = parts.groups()
        least, most = (int(count) + (middle != "1") for count in survival)  # Catagolue counts the cell itself.
        return f"g{states}" * (int(states) > 2) + f"r{reach}b{least_birth}t{most_birth}s{least}t{most}"
    return str(rule)
