"""The checksum of a store's rows.

It is a sum of one hash for each row, so a save hashes only the rows that it writes. It covers values and not
pages, so it still holds after VACUUM, or after a user adds a view.
"""

from collections.abc import Iterable
from hashlib import blake2b
from typing import Any

Row = tuple[Any, ...]  # its first value is its key

_BYTES = 16


class Checksum:
    def __init__(self) -> None:
        self._hashes: dict[tuple[str, object], int] = {}  # by table and key
        self._sum = 0

    def update(self, table: str, rows: Iterable[Row]) -> None:
        """Each row takes the place of any earlier one with its key. The table `census` has one row, and no key."""
        for row in rows:
            key = table, None if table == "census" else row[0]
            text = "\t".join([table, *map(str, row)])
            hashed = int.from_bytes(blake2b(text.encode(), digest_size=_BYTES).digest())
            self._sum += hashed - self._hashes.get(key, 0)
            self._hashes[key] = hashed

    def hex(self) -> str:
        return (self._sum % 256**_BYTES).to_bytes(_BYTES).hex()
