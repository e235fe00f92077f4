"""What events and commands are made of. As dataclasses, they took a twentieth of the launch."""

from typing import Any, ClassVar, Self, dataclass_transform


@dataclass_transform(frozen_default=True, eq_default=False)
class Record:
    """Its fields are its annotations, after its parent's. One with a value need not be given."""

    _fields: ClassVar[tuple[str, ...]] = ()
    __match_args__: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls, kw_only: bool = False) -> None:
        own = tuple(name for name, kind in cls.__annotations__.items() if not _is_shared(kind))
        cls._fields += own
        cls.__match_args__ += () if kw_only else own  # type: ignore[misc]

    def __init__(self, *values: object, **named: object) -> None:
        given = dict(zip(self.__match_args__, values, strict=False), **named)
        fields = vars(self)
        for name in self._fields:
            fields[name] = given.pop(name) if name in given else getattr(type(self), name)
        if given or len(values) > len(self.__match_args__):
            raise TypeError(f"{type(self).__name__} takes only {', '.join(self._fields)}")

    def __setattr__(self, name: str, _: object) -> None:
        raise AttributeError(f"{name} cannot be changed: other threads read it")

    def __repr__(self) -> str:
        return f"{type(self).__name__}({vars(self)})"

    def but(self, **changes: Any) -> Self:
        return type(self)(**vars(self) | changes)


def _is_shared(kind: object) -> bool:
    return getattr(kind, "__origin__", None) is ClassVar
