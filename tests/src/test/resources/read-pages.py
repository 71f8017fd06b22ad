"""Run by PagePeersTest. Reads the same table as Annals' pages and as DuckDB wrote it, and prints what it compared."""

import operator

import polars
import pyarrow.dataset
import pyarrow.parquet

COMPARISONS = (operator.eq, operator.lt, operator.ge)


def shown(cells):
    """Makes NaN equal to itself. DuckDB's file has only one of 0 and -0."""
    return [repr(cell + 0.0 if isinstance(cell, float) else cell) for cell in cells]


def probes(cells):
    """The first, the middle and the last value."""
    values = [cell for cell in cells if cell is not None]
    return values[:1] + values[len(values) // 2 :][:1] + values[-1:]


def with_pyarrow():
    expected = pyarrow.parquet.read_table("by-sql.parquet")
    found = pyarrow.parquet.read_table("paged.parquet")
    found.validate(full=True)
    assert found.schema == expected.schema
    texts = [field.name for field in found.schema if field.type == pyarrow.string()]
    coded = pyarrow.parquet.read_table("paged.parquet", read_dictionary=texts)
    scanned = pyarrow.dataset.dataset("paged.parquet")
    for field in found.schema:
        cells = expected[field.name].to_pylist()
        assert shown(found[field.name].to_pylist()) == shown(cells), field.name
        assert field.name not in texts or coded[field.name].to_pylist() == cells, field.name
        for compare, value in zip(COMPARISONS, probes(cells)):
            test = compare(pyarrow.dataset.field(field.name), pyarrow.scalar(value, field.type))
            assert scanned.count_rows(filter=test) == expected.filter(test).num_rows, test
    print("pyarrow", *found.shape)


def with_polars():
    expected = polars.read_parquet("by-sql.parquet")
    found = polars.read_parquet("paged.parquet")
    assert found.schema == expected.schema
    for name, kind in found.schema.items():
        cells = expected[name].to_list()
        assert shown(found[name].to_list()) == shown(cells), name
        # Polars misreads the bounds of a time in microseconds, whoever wrote them.
        for compare, value in zip(COMPARISONS, [] if kind == polars.Time else probes(cells)):
            test = compare(polars.col(name), polars.lit(value, kind))
            scanned = polars.scan_parquet("paged.parquet").filter(test).select(name).collect()
            assert scanned.height == expected.filter(test).height, test
    print("polars", *found.shape)


with_pyarrow()
with_polars()
