"""Statements that are written once, for the few that every move, request or poll makes.

Writing one takes the ORM several times as long as the database takes to run it, and so does
PostgreSQL's planning of it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from sys import intern
from typing import Any, Generic, TypeVar

import psycopg
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.utils import CursorWrapper
from django.db.models import Expression, Field, Model, QuerySet
from django.db.models.base import ModelState

_M = TypeVar("_M", bound=Model)
_Fields = Sequence["Field[Any, Any]"]
_TIME_READER = psycopg.adapters.get_loader(
    psycopg.postgres.types["timestamptz"].oid, psycopg.pq.Format.TEXT
)


class Slot(Expression):
    """Stands in a query for the value at this position of each call."""

    def __init__(self, position: int, kind: "Field[Any, Any]") -> None:
        super().__init__(kind)
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


@dataclass(frozen=True)
class _Written:
    sql: str
    params: Sequence[Any]
    columns: list[Any]


class Prepared:
    """A `values_list` query with slots in it."""

    def __init__(self, build: Callable[[], QuerySet[Any, Any]]) -> None:
        self._build = build
        self._written: _Written | None = None

    def __call__(self, *values: Any) -> list[list[Any]]:
        rows = self.unconverted(*values)
        if not rows:
            return []
        convert = self.converter(0, len(rows[0]))
        return [convert(row) for row in rows]

    def value(self, *values: Any) -> Any:
        """The first column of the first row, or None."""
        return next((row[0] for row in self(*values)), None)

    def unconverted(self, *values: Any) -> list[tuple[Any, ...]]:
        """The rows as the driver gives them."""
        connection = connections[DEFAULT_DB_ALIAS]
        written = self._write(connection)
        params = [
            p.output_field.get_db_prep_value(values[p.position], connection)
            if isinstance(p, Slot)
            else p
            for p in written.params
        ]
        return list(_run(connection, written.sql, params).fetchall())

    def converter(self, start: int, stop: int) -> Callable[[Sequence[Any]], list[Any]]:
        """What turns this stretch of an unconverted row into Python's values."""
        connection = connections[DEFAULT_DB_ALIAS]
        # A converter belongs to a connection, and so to a thread.
        made = connection.__dict__.setdefault("prepared_converters", {})
        if (self, start, stop) not in made:
            made[self, start, stop] = [
                (at, column, step)
                for at, column in enumerate(self._write(connection).columns[start:stop])
                for step in connection.ops.get_db_converters(column)
                + column.get_db_converters(connection)
            ]
        steps = made[self, start, stop]

        def convert(row: Sequence[Any]) -> list[Any]:
            values = list(row[start:stop])
            for at, column, step in steps:
                values[at] = step(values[at], column, connection)
            return values

        return convert

    def _write(self, connection: BaseDatabaseWrapper) -> _Written:
        if self._written is None:
            compiler = self._build().query.get_compiler(connection=connection)
            sql, params = compiler.as_sql()
            self._written = _Written(sql, params, [column for column, *_ in compiler.select])
        return self._written


class Part(Generic[_M]):
    """The columns of one model in a joined row, after those of another part."""

    def __init__(self, model: type[_M], path: str = "", after: "Part[Any] | None" = None) -> None:
        self._model = model
        self._names = [field.attname for field in model._meta.concrete_fields]
        self._start: int = after._stop if after else 0
        self._stop: int = self._start + len(self._names)
        own = [f"{path}__{name}" if path else name for name in self._names]
        # Those of the parts before it too.
        self.columns: list[str] = [*(after.columns if after else ()), *own]

    def read(self, query: Prepared, row: Sequence[Any]) -> _M:
        # As unpickling does. The constructor would look at each field, and send two signals.
        instance = self._model.__new__(self._model)
        values = query.converter(self._start, self._stop)(row)
        vars(instance).update(zip(self._names, values, strict=True), _state=ModelState())
        instance._state.adding, instance._state.db = False, DEFAULT_DB_ALIAS
        return instance


class Rows(Generic[_M]):
    """A query with slots in it, for whole instances of one model."""

    def __init__(self, model: type[_M], build: Callable[[], QuerySet[_M]]) -> None:
        self._part = Part(model)
        self._query = Prepared(lambda: build().values_list(*self._part.columns))

    def __call__(self, *values: Any) -> list[_M]:
        return [self._part.read(self._query, row) for row in self._query.unconverted(*values)]

    def first(self, *values: Any) -> _M | None:
        return next(iter(self(*values)), None)


def save(instance: Model, names: tuple[str, ...]) -> None:
    """Like `save(update_fields=names)`, for plain values and with no signals."""
    connection = connections[DEFAULT_DB_ALIAS]
    sql, fields = _update(type(instance), names)
    _run(connection, sql, _values(instance, fields, connection))


def insert(
    instances: Sequence[Model], *, saving: tuple[Model, tuple[str, ...]] | None = None
) -> None:
    """Like `bulk_create`, for a few rows of one model whose new ids are not needed.

    `saving` has the arguments of a `save`, which PostgreSQL is sent in the same trip.
    """
    connection = connections[DEFAULT_DB_ALIAS]
    sql, fields = _insert(type(instances[0]), len(instances))
    params = [value for each in instances for value in _values(each, fields, connection)]
    if saving and connection.vendor == "postgresql":
        changed, names = saving
        update, fields = _update(type(changed), names)
        sql = intern(f"WITH saved AS ({update}) {sql}")
        params = _values(changed, fields, connection) + params
    elif saving:
        save(*saving)
    _run(connection, sql, params)


def _run(connection: BaseDatabaseWrapper, sql: str, params: list[Any]) -> CursorWrapper:
    if connection.vendor != "postgresql":
        cursor = connection.cursor()
    else:
        wrap = connection.make_debug_cursor if connection.queries_logged else connection.make_cursor
        cursor = wrap(_kept_cursor(connection, sql))
    cursor.execute(sql, params)
    return cursor


def _kept_cursor(connection: BaseDatabaseWrapper, sql: str) -> Any:
    """Given the very same string again, a cursor need not look for its adapters again."""
    connection.ensure_connection()
    kept = vars(connection.connection).setdefault("prepared_cursors", {})
    if sql not in kept:
        # Django's cursor writes the values into the statement, so the server can keep no plan.
        kept[sql] = psycopg.Cursor(connection.connection)
        # Django's reader of times is in Python. The connection is in UTC, so they agree.
        kept[sql].adapters.register_loader("timestamptz", _TIME_READER)
    return kept[sql]


def _values(instance: Model, fields: _Fields, connection: BaseDatabaseWrapper) -> list[Any]:
    return [f.get_db_prep_save(getattr(instance, f.attname), connection) for f in fields]


@cache
def _update(model: type[Model], names: tuple[str, ...]) -> tuple[str, _Fields]:
    meta = model._meta
    by_name = {field.name: field for field in meta.concrete_fields}
    fields = [by_name[name] for name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    sql = f'UPDATE "{meta.db_table}" SET {changes} WHERE "{meta.pk.column}" = %s'  # noqa: S608
    return sql, [*fields, meta.pk]


@cache
def _insert(model: type[Model], count: int) -> tuple[str, _Fields]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    rows = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * count)
    return f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES {rows}', fields  # noqa: S608
