import hashlib

from hypothesis import example, given
from hypothesis.strategies import integers, text

from lifelab.patterns.seed_digests import NumberedSeeds, digests


@given(prefix=text(max_size=140), first=integers(0, 10**15), count=integers(990, 1030))
@example(prefix="x" * 51, first=1000, count=1001)  # the longest seed of one block
@example(prefix="x" * 52, first=1000, count=1001)
@example(prefix="", first=9500, count=1001)
def test_numbered_seeds_have_the_digests_that_hashlib_gives(prefix, first, count):
    numbers = range(first, first + count)
    expected = b"".join(hashlib.sha256(f"{prefix}{number}".encode()).digest() for number in numbers)
    assert digests(NumberedSeeds(prefix, numbers)) == expected
