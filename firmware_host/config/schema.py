"""Turning parsed TOML into `Settings`, by the annotations in settings.py, and back."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from firmware_host.config.settings import Settings
from firmware_host.errors import InputError
from firmware_host.text import nearest, one_of, quoted

_WANTED = {bool: "true or false", int: "a whole number", float: "a number", str: "text in quotes"}


class BadSetting(InputError):
    def __init__(self, key: str, problem: str) -> None:
        super().__init__(f"{key}: {problem}")
        self.key = key


class WrongType(BadSetting):
    """The value may be the right one, wrongly written."""


def changed(base: Any, values: Mapping[str, object], prefix: str = "") -> Any:
    """`base`, the settings or one section of them, with these values checked and put in."""
    changes: dict[str, object] = {}
    for written, value in values.items():
        name = written.strip().lower().replace("-", "_")
        key = prefix + name
        if name not in base._fields:
            raise BadSetting(prefix + quoted(written)[1:-1], f"no such setting{_advice(key)}")
        if name in changes:
            raise BadSetting(key, "given twice")
        current = getattr(base, name)
        if not _is_section(current):
            changes[name] = _checked(value, type(base).__annotations__[name], key)
        elif isinstance(value, dict):
            changes[name] = changed(current, value, f"{key}.")
        else:
            raise BadSetting(key, f"this is a section: write [{key}], with its keys below")
    return base._replace(**changes)


def flattened(settings: Any, prefix: str = "") -> Iterator[tuple[str, object]]:
    """Each setting's dotted key and value."""
    for name, value in settings._asdict().items():
        if _is_section(value):
            yield from flattened(value, f"{name}.")
        else:
            yield prefix + name, value


def nested(dotted: Mapping[str, object]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for key, value in dotted.items():
        section, _, name = key.rpartition(".")
        (values.setdefault(section, {}) if section else values)[name] = value
    return values


def _is_section(value: object) -> bool:
    return hasattr(value, "_fields")


def _advice(key: str) -> str:
    """The nearest key: in the same section if there is one, since a misplaced key is rarer."""
    section, _, name = key.rpartition(".")
    keys = [known for known, _ in flattened(Settings())]
    keys += [field for field in Settings._fields if field not in keys]
    anywhere = {known.rpartition(".")[2]: known for known in keys}
    beside = {
        known.rpartition(".")[2]: known for known in keys if known.rpartition(".")[0] == section
    }
    guess = anywhere.get(name) or beside.get(nearest(name, beside) or "")
    guess = guess or anywhere.get(nearest(name, anywhere) or "")
    if not guess:
        return "; hw/config.example.toml lists them all"
    above = ", above the first [section]" if section and "." not in guess else ""
    return f"; did you mean {guess}{above}?"


def _checked(value: object, hint: Any, key: str) -> object:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        kind, low, high = arguments
        if kind == int | None:
            if value is False:
                return None
            kind = int
        number = _checked(value, kind, key)
        if not low <= number <= high:
            raise BadSetting(key, f"must be from {low} to {high}, not {quoted(value)}")
        return number
    if origin is Union:  # None is only ever the default
        return _checked(value, arguments[0], key)
    if origin is Literal:
        try:
            word = str(_checked(value, str, key)).lower().replace("color", "colour")
            word = "-".join(word.split())
            return one_of(word, arguments, "value")
        except BadSetting:
            raise
        except InputError as error:
            raise BadSetting(key, str(error)) from None
    if origin is tuple:
        if isinstance(value, str) and arguments[0] is str:
            return (value,)
        if not isinstance(value, list):
            raise WrongType(key, f"must be a list in [brackets], not {_shown(value)}")
        return tuple(_checked(item, arguments[0], key) for item in value)
    if hint is str and type(value) is not str and key.startswith("mqtt."):  # it may be secret
        raise WrongType(key, f"must be {_WANTED[str]}")
    if type(value) is not hint and not (hint is float and type(value) is int):
        raise WrongType(key, f"must be {_WANTED[hint]}, not {_shown(value)}")
    if key == "lights.layout":
        return "".join(str(value).lower().replace("×", "x").split())
    return value


def _shown(value: object) -> str:
    if isinstance(value, str):
        return f"the text {quoted(value)}"
    return str(value).lower() if isinstance(value, bool) else quoted(value)[1:-1]
