# Made by Annals, which keeps this file up to date. Delete this line to make it your own.
"""Reads the registers of an Annals store. Needs only the package duckdb.

    import sys; sys.path.insert(0, "path/to/store")
    import annals

    annals.list_registers()
    bef = annals.read_register("bef")           # a DuckDB relation: no row is read yet
    bef.filter("year >= 2020").df()
    annals.variable_labels("bef")               # {"KOEN": "Sex", ...}
    annals.value_labels("bef")                  # {"KOEN": {1: "Man", 2: "Woman"}, ...}

Each function takes store="another/store". The views are made in memory from the SQL under
.annals/views, so no lock is held. Call read_register again to see a later build or edit.
"""

import os
import re
import uuid
from pathlib import Path

import duckdb

__all__ = ["list_registers", "read_register", "variable_labels", "value_labels", "connection"]

_HERE = Path(os.path.abspath(__file__)).parent
_OWN_STORE = _HERE.parent if _HERE.name == ".annals" else _HERE
_stores = {}


def list_registers(store=None):
    """Returns the names of the registers and defined tables."""
    return sorted(file.stem for file in _views(_root(store)).glob("*.sql"))


def read_register(name, store=None):
    """Returns a register or defined table as a relation. Those of one store can be joined."""
    con, name = _load(name, store)
    return con.sql(f"from main.{_identifier(name)}").set_alias(name)


def variable_labels(name, store=None):
    """Returns the label of each variable that has one."""
    con, name = _load(name, store)
    query = f"select uniname, label from labels.{_identifier(name)} where value is null"
    return dict(con.execute(query).fetchall())


def value_labels(name, store=None):
    """Returns the labels of each variable's codes, with each code in its variable's type."""
    con, name = _load(name, store)
    relation = con.sql(f"from main.{_identifier(name)}")
    columns_by_type = {}
    for column, kind in zip(relation.columns, relation.types):
        columns_by_type.setdefault("varchar" if kind.id == "enum" else str(kind), []).append(column)
    labels = {}
    for kind, columns in columns_by_type.items():
        query = (
            f"select uniname, try_cast(value as {kind}) as code, label"
            f" from labels.{_identifier(name)} where code is not null and list_contains(?, uniname)"
            " order by uniname, code"
        )
        for uniname, code, label in con.execute(query, [columns]).fetchall():
            labels.setdefault(uniname, {})[code] = label
    return labels


def connection(store=None):
    """Returns the store's connection, in which each register that has been read is a view."""
    return _open(_root(store))[0]


def _root(store):
    root = Path(_OWN_STORE if store is None else store).expanduser().resolve()
    if not _views(root).is_dir():
        raise FileNotFoundError(f"{root} has no views. If it is a store, run annals build -o on it")
    return root


def _views(root):
    return root / ".annals" / "views"


def _open(root):
    """Returns the store's connection, and the state of each table that it has."""
    if root not in _stores or not _is_open(_stores[root][0]):
        # The data is confidential, so a large query spills inside the store or not at all.
        state = root / ".annals"
        spill = str(state / f"spill-{uuid.uuid4()}") if os.access(state, os.W_OK) else ""
        con = duckdb.connect(config={"autoinstall_known_extensions": False, "temp_directory": spill})
        folder = re.sub(r"[*?\[]", r"[\g<0>]", root.as_posix()) + "/"
        con.execute(f"create macro annals_file(file) as {_text(folder)} || file")
        con.execute(f"create macro annals_store() as {_text(str(root))}")
        _stores[root] = (con, {})
    return _stores[root]


def _is_open(con):
    try:
        con.cursor().close()
        return True
    except duckdb.ConnectionException:
        return False


def _load(name, store):
    root = _root(store)
    names = list_registers(root)
    found = [one for one in names if one.lower() == name.lower()]
    if not found:
        raise LookupError(f"{root} has no register {name}. It has {', '.join(names)}")
    _make_views(root, found[0])
    return _open(root)[0], found[0]


def _make_views(root, name):
    """Runs a table's SQL, after that of the tables it needs, unless nothing has changed."""
    con, states = _open(root)
    sql = (_views(root) / f"{name}.sql").read_bytes().decode("utf-8")
    needs = sql.split("\n", 2)[1].strip().split("/")[1:]
    state = (sql, [_make_views(root, other) for other in needs])
    if states.get(name) != state:
        with con.cursor() as loader:
            loader.execute(f"begin;\n{sql}\ncommit")
        states[name] = state
    return state


def _identifier(name):
    return '"' + name.replace('"', '""') + '"'


def _text(value):
    return "'" + value.replace("'", "''") + "'"
