"""What the user asks of a task."""

from dataclasses import dataclass

from lifelab.base.errors import whole_number
from lifelab.base.language import Message
from lifelab.grid.arguments import method_named, most_solutions, seconds
from lifelab.puzzles import limits


@dataclass(frozen=True, slots=True)
class Options:
    is_drawn: bool = False
    method: str = "bfs"
    value: int | None = None
    limit: int | None = None
    count: bool = False
    unique: bool = False
    any: bool = False
    timeout: float = limits.TSP_SECONDS

    def __post_init__(self) -> None:
        """They are checked before the input is read, and so before a user has typed it."""
        method_named(self.method)
        whole_number(Message("the value"), self.value or 0, 0, 1)
        most_solutions(self.limit)
        seconds(Message("the timeout"), self.timeout)
