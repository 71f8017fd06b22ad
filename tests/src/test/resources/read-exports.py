"""Run by ExportRoundTripTest. Compares each exported file with its source, and prints its labels."""

import json
from datetime import date, datetime, time

import pyarrow.ipc
import pyarrow.parquet
import pyreadstat

SOURCE = pyarrow.parquet.read_table("raw/t2020.parquet").to_pydict()


def plain(value):
    return None if value == "" or value != value else value


def seconds(value, zero):
    """A datetime or a time as the file counts it."""
    if isinstance(value, time):
        value = datetime.combine(zero, value)
    return value and (value - zero).total_seconds()


def check_values(read, path, zero):
    """pyreadstat drops a fraction of a second, so times are compared as their stored numbers."""
    typed, _ = read(path, output_format="dict")
    stored, _ = read(path, output_format="dict", disable_datetime_conversion=True)
    assert list(typed) == list(SOURCE), path
    for name, expected in SOURCE.items():
        found = typed[name]
        if isinstance(expected[0], (date, time)):
            assert type(found[0]) is type(expected[0]), (path, name)
        if isinstance(expected[0], (datetime, time)):
            found, expected = stored[name], [seconds(value, zero) for value in expected]
        assert list(map(plain, found)) == expected, (path, name)


def print_labels(format, name, label, value_labels):
    if label:
        print(format, name, label, sep="|")
    for code, text in value_labels.items():
        print(format, name, code if isinstance(code, str) else f"{code:g}", text, sep="|")


for format, read, zero in (
    ("sav", pyreadstat.read_sav, datetime(1582, 10, 14)),
    ("xpt", pyreadstat.read_xport, datetime(1960, 1, 1)),
):
    path = f"out/{format}2020.{format}"
    check_values(read, path, zero)
    print(format, "equal values", sep="|")
    _, about = read(path, metadataonly=True)
    for name, label in about.column_names_to_labels.items():
        print_labels(format, name, label, about.variable_value_labels.get(name, {}))

table = pyarrow.ipc.open_file("out/feather2020.feather").read_all()
table.validate(full=True)
assert list(table.to_pydict().items()) == list(SOURCE.items())
print("feather", "equal values", sep="|")
for field in table.schema:
    about = field.metadata or {}
    value_labels = json.loads(about.get(b"value_labels", "{}"))
    print_labels("feather", field.name, about.get(b"label", b"").decode(), value_labels)
