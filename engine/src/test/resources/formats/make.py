"""Writes the Arrow and pandas files of this folder: python make.py"""
import datetime as dt
from decimal import Decimal

import pandas as pd
import pyarrow as pa
import pyarrow.feather as feather
import pyarrow.parquet as pq


def column(kind, first, last):
    return pa.array([first, None, last], kind)


def write(table, name, new=pa.ipc.new_file, **options):
    with new(name, table.schema, options=pa.ipc.IpcWriteOptions(**options)) as out:
        out.write_table(table, max_chunksize=2)


moment = dt.datetime(2020, 3, 1, 10, 30)
types = pa.table({
    "flag": column(pa.bool_(), True, False),
    "tiny": column(pa.int8(), -128, 127),
    "byte": column(pa.uint8(), 0, 255),
    "word": column(pa.uint32(), 0, 2**32 - 1),
    "huge": column(pa.uint64(), 1, 2**64 - 1),
    "single": column(pa.float32(), 0.1, float("nan")),
    "real": column(pa.float64(), 0.1, float("-inf")),
    "money": column(pa.decimal128(12, 2), Decimal("1.50"), Decimal("-0.01")),
    "town": column(pa.string(), "Tromsø", ""),
    "large": column(pa.large_string(), "a\"b", " "),
    "bytes": column(pa.binary(), b"\x00\xff", b""),
    "day": column(pa.date32(), moment.date(), dt.date(1899, 6, 1)),
    "at": column(pa.timestamp("ms"), moment, dt.datetime(1969, 12, 31)),
    "fine": column(pa.timestamp("ns"), 1, 1583058600000000000),
    "clock": column(pa.time64("us"), dt.time(10, 30, 0, 5), dt.time(0)),
    "stay": column(pa.duration("ms"), 1500, -86400000),
    "level": column(pa.string(), "høj", "lav").dictionary_encode(),
    "nothing": pa.nulls(3),
    "items": column(pa.list_(pa.float64()), [0.1, None, float("nan")], []),
    "pair": column(pa.struct([("a b", pa.date32()), ("c", pa.list_(pa.string()))]),
                   {"a b": moment.date(), "c": ["ø\"", None]}, {"a b": None, "c": None}),
    "keyed": column(pa.map_(pa.string(), pa.int32()), [("a", 1)], []),
})
pq.write_table(types, "types.parquet")
write(types, "plain.feather")
write(types, "lz4.feather", compression="lz4")
write(types, "zstd.feather", compression="zstd")
write(types, "stream.arrows", pa.ipc.new_stream)

# The second batch adds to the dictionary, and the third replaces it. Polars writes text as views.
batches = [
    pa.record_batch({"level": pa.DictionaryArray.from_arrays([len(values) - 1], values),
                     "view": pa.array([values[-1] * 20], pa.string_view())})
    for values in (["a"], ["a", "b"], ["c"])
]
write(pa.Table.from_batches(batches), "dictionaries.arrows", pa.ipc.new_stream, emit_dictionary_deltas=True)

days = pd.to_datetime(["1969-03-05 10:30:00", "2020-08-14 23:59:59", None])
frequencies = ["Y", "Y-JUN", "Q", "Q-JAN", "M", "W", "W-WED", "B", "D", "h", "s"]
frame = pd.DataFrame({name: days.to_period(name) for name in frequencies})
for name in frequencies:
    frame[name + " start"] = frame[name].dt.start_time
frame["local"] = days.tz_localize("Europe/Oslo")
frame["band"] = pd.interval_range(0, 3)
frame.index = pd.RangeIndex(105, 99, -2, name="pid")
frame.to_parquet("pandas.parquet")
write(pa.Table.from_pandas(frame), "pandas.feather", compression="zstd")

# Long enough for several blocks of LZ4.
feather.write_feather(pa.table({"n": [i % 301 for i in range(40000)]}), "long.feather", compression="lz4")
long_cells = pa.array(["x" * 100_000] * 200)
feather.write_feather(
    pa.table({"plain": long_cells, "coded": long_cells.dictionary_encode()}), "long-cells.feather", compression="zstd"
)

pd.DataFrame({"id": [1], "town": ["Oslo"]}).to_parquet("unlabelled.parquet")
