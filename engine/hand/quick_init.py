"""A faster constructor for the frozen dataclasses that every action rebuilds."""

from dataclasses import fields
from typing import Any, TypeVar

_Class = TypeVar("_Class", bound=type[Any])


def quick_init(cls: _Class) -> _Class:
    """Give a frozen, slotted dataclass with plain defaults an `__init__` three times as fast.

    The usual one calls `object.__setattr__` for each field, which was most of the cost of an
    action. This one fills the instance as an unfrozen twin with the same slots, then freezes it.
    """
    names = [field.name for field in fields(cls)]
    twin = type(cls.__name__, (), {"__slots__": cls.__slots__})
    scope = {"become": object.__setattr__, "twin": twin, "frozen": cls}
    lines = [
        f"def __init__(self, {', '.join(names)}):",
        "become(self, '__class__', twin)",
        *(f"self.{name} = {name}" for name in names),
        "self.__class__ = frozen",
    ]
    exec("\n    ".join(lines), scope)
    init: Any = scope["__init__"]
    init.__defaults__ = cls.__init__.__defaults__
    init.__qualname__ = cls.__init__.__qualname__
    cls.__init__ = init
    return cls
