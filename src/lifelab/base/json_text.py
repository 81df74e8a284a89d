"""JSON as people keep it by hand."""

import json
import re
from collections.abc import Callable
from typing import Any

from lifelab.base.errors import InputError

_STRING = r'("(?:[^"\\\n]|\\.)*+")'
_COMMENT = re.compile(rf"{_STRING}|//.*|/\*(?s:.*?)(?:\*/|\Z)")
_LAST_COMMA = re.compile(rf"{_STRING}|,(?=\s*+[]}}])")


def parse_json(text: str, make_object: Callable[[list[tuple[str, Any]]], Any] = dict) -> Any:
    """Comments and a comma before a closing bracket are allowed, as they are in .NET's settings files."""
    try:
        try:
            return json.loads(text, object_pairs_hook=make_object)
        except json.JSONDecodeError:
            return json.loads(_LAST_COMMA.sub(_blanked, _COMMENT.sub(_blanked, text)), object_pairs_hook=make_object)
    except json.JSONDecodeError as error:
        raise InputError(
            "line {lineno}, column {colno}: this is not valid JSON: {msg}",
            lineno=error.lineno,
            colno=error.colno,
            msg=error.msg,
        ) from None
    except (RecursionError, ValueError):
        raise InputError("this JSON is nested too deeply, or holds a number that is too long") from None


def _blanked(match: re.Match[str]) -> str:
    """A string stays. Anything else becomes spaces, so that errors keep their place."""
    return match[1] or re.sub(r"[^\n]", " ", match[0])
