"""A language's catalogue. Every template passes through here, whole."""

from collections.abc import Iterable, Mapping
from copy import copy
from gettext import NullTranslations


class Language:
    def __init__(
        self,
        code: str = "en",
        catalogue: NullTranslations | None = None,
        templates: dict[str, str | list[str]] | None = None,
    ) -> None:
        self.code = code
        self._templates = templates or {}
        self._catalogue = catalogue or NullTranslations()
        self._wording: Mapping[str, str] = {}

    def reworded(self, wording: Mapping[str, str]) -> "Language":
        """With an edition's own templates in place of some."""
        other = copy(self)
        other._wording = wording
        return other

    def say(self, template: str, /, **values: object) -> str:
        return self._catalogue.gettext(self._wording.get(template, template)).format(**values)

    def count(self, one: str, many: str, count: int, /, **values: object) -> str:
        return self._catalogue.ngettext(one, many, count).format(count=count, **values)

    def title(self, name: str) -> str:
        """A thing's name, which is no template."""
        return self._catalogue.gettext(name) if name else ""

    def templates(self) -> dict[str, str | list[str]]:
        """For the page, which fills them in itself. English needs none."""
        return self._templates

    def all_of(self, names: Iterable[str]) -> str:
        *most, last = names
        return self.say("{most} and {last}", most=", ".join(most), last=last) if most else last


ENGLISH = Language()
