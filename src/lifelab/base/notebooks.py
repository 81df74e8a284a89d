"""Values that draw themselves in a notebook."""

from importlib import import_module


class Displayed:
    __slots__ = ()

    def _repr_html_(self) -> str:
        """The one import against the order of the layers."""
        return import_module("lifelab.views.pages").fragment_of(self)
