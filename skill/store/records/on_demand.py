"""A record's list whose rows stay on disk until somebody looks at them."""

from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Any, Protocol, TypeVar, get_args, overload

from pydantic import GetCoreSchemaHandler, GetPydanticSchema, WrapSerializer, WrapValidator

T = TypeVar("T")


class Source(Protocol):
    """An object in a file, whose lists can be read."""

    def rows(self, name: str, ids: tuple[str, ...]) -> list[Any]:
        """The list of this name, which has to have these ids."""


class OnDemand(Sequence[T]):
    """Knows the ids of its rows, and asks its source whenever the rows are wanted. It keeps none of them."""

    __slots__ = ("_name", "_source", "ids")

    def __init__(self, source: Source, name: str, ids: tuple[str, ...]) -> None:
        self._source = source
        self._name = name
        self.ids = ids

    def _read(self) -> list[T]:
        return self._source.rows(self._name, self.ids)

    def __len__(self) -> int:
        return len(self.ids)

    def __iter__(self) -> Iterator[T]:
        return iter(self._read())

    @overload
    def __getitem__(self, place: int) -> T: ...

    @overload
    def __getitem__(self, place: slice) -> list[T]: ...

    def __getitem__(self, place: int | slice) -> T | list[T]:
        return self._read()[place]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, OnDemand | list) and self._read() == list(other)


def _list_schema(sequence: Any, schema_of: GetCoreSchemaHandler) -> Any:
    (row,) = get_args(sequence)
    return schema_of(list[row])  # type: ignore[valid-type]


def _validate(rows: Any, as_list: Callable[[Any], Any]) -> Any:
    return rows if isinstance(rows, OnDemand) else as_list(rows)


def _serialise(rows: Sequence[Any], as_list: Callable[[Any], Any]) -> Any:
    return as_list(list(rows))


Bulk = Annotated[Sequence[T], GetPydanticSchema(_list_schema), WrapValidator(_validate), WrapSerializer(_serialise)]
"""A field that is a list in its file, and in memory either a list or `OnDemand`."""
