from typing import Annotated, Any, ClassVar, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict

Json = dict[str, Any]


def storable(text: str) -> str:
    """Without the NULs and half emoji that no database will take."""
    return text.encode(errors="replace").decode().replace("\0", "")


Text = Annotated[str, BeforeValidator(storable)]


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Named(BaseModel):
    """A value that is stored under a name of its own, so the class can be renamed or moved."""

    model_config = ConfigDict(defer_build=True)

    stored_as: ClassVar[str]
    _by_name: ClassVar[dict[str, type["Named"]]] = {}

    def __init_subclass__(cls, stored_as: str = "") -> None:
        super().__init_subclass__()
        if stored_as:
            if stored_as in Named._by_name:
                raise TypeError(f"two classes are stored as {stored_as!r}")
            cls.stored_as = stored_as
            Named._by_name[stored_as] = cls

    def dump(self) -> Json:
        return {"is": self.stored_as, **self.model_dump(mode="json")}

    @classmethod
    def load(cls, data: Json) -> Self:
        value = Named._by_name[data["is"]].model_validate(data)
        if not isinstance(value, cls):
            raise TypeError(f"{data['is']!r} is no {cls.__name__}")
        return value


class Part(Named):
    """One feature's share of a conversation's state. Every field has a default."""


class Setting(Named, frozen=True):
    """One feature's share of a class's settings. Every field has a default."""
