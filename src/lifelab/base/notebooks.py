"""Values that draw themselves in a notebook, and that `print` shows."""

from importlib import import_module


class Displayed:
    __slots__ = ()

    def _repr_html_(self) -> str:
        """These are the only imports against the order of the layers."""
        return import_module("lifelab.views.pages").fragment_of(self)

    def __str__(self) -> str:
        return import_module("lifelab.views.results").text_of(self)
