"""The user's choices, kept in a JSON file."""

import json
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field, ValidationError

from lifelab.app.model.events import Event
from lifelab.app.model.player import SPEEDS, USUAL_SPEED
from lifelab.base.errors import InputError, check_language, notify
from lifelab.base.files import atomic_writer, read_text
from lifelab.base.language import Message

Colour = Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")]

_RECENT_FILES = 10


class Preferences(BaseModel, frozen=True, extra="allow"):
    """None leaves a colour to the theme, and the language to the system. A later release's keys are kept."""

    version: int = 1
    language: Annotated[str, AfterValidator(check_language)] | None = None
    theme: Literal["dark", "light"] = "dark"
    cell_colour: Colour | None = None
    background_colour: Colour | None = None
    grid_colour: Colour | None = None
    shows_title: bool = True
    shows_grid: bool = True
    shows_panel: bool = True
    fades: bool = True
    colours_by_age: bool = False
    shows_trails: bool = False
    stops_by_itself: bool = True
    stops_at_cycles: bool = False
    topic: str = ""  # for the title screen, and for a new report
    author: str = ""
    browsed_folder: str | None = None
    templates: str | None = None  # a folder or a JSON list of patterns, which give their names to objects
    speed: int = Field(default=USUAL_SPEED, ge=0, lt=len(SPEEDS))
    density: float = Field(default=0.35, gt=0, le=1)
    window_size: tuple[int, int] = (1280, 800)
    recent_files: tuple[str, ...] = ()


class PreferenceStore:
    def __init__(self, path: Path) -> None:
        self.changed: Event[[]] = Event()
        self._path = path
        self.now = _read(path)

    def update(self, **choices: object) -> None:
        if (chosen := self.now.model_copy(update=choices)) != self.now:
            self.now = chosen
            self._write(self._stored().model_copy(update=choices))
            self.changed.emit()

    def remember_file(self, path: Path) -> None:
        self.update(recent_files=tuple(dict.fromkeys([str(path), *self._stored().recent_files]))[:_RECENT_FILES])

    def _stored(self) -> Preferences:
        """Another window may have changed the file, and its choices must not be undone."""
        try:
            return Preferences.model_validate_json(self._path.read_bytes())
        except (OSError, ValidationError):
            return self.now

    def _write(self, chosen: Preferences) -> None:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with atomic_writer(self._path) as stream:
                stream.write(chosen.model_dump_json(indent=2) + "\n")
        except (OSError, InputError) as error:
            notify("Your choices cannot be kept: {error}", error=error)


def _read(path: Path) -> Preferences:
    """A bad value is replaced by its default, and the other values are kept."""
    try:
        given = json.loads(read_text(path)) if path.exists() else {}
        try:
            return Preferences.model_validate(given)
        except ValidationError as error:
            bad = {fault["loc"][0] for fault in error.errors() if fault["loc"]}
            notify(
                "{path}: the usual choice is taken for {bad}.",
                path=path,
                bad=", ".join(map(str, bad)) or Message("everything"),
            )
            return Preferences.model_validate({key: given[key] for key in given.keys() - bad} if bad else {})
    except ValueError as error:
        notify("{path} cannot be read, so the usual choices are taken: {error}", path=path, error=error)
        return Preferences()
