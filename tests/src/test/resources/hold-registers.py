"""Reads stores through annals.py. Each "wait" lets ClientScriptsTest change them meanwhile."""

import sys

store, copy = sys.argv[1:]
sys.dont_write_bytecode = True
sys.path.insert(0, store)
import annals


def show(*things):
    print(*things, sep="|", flush=True)


def wait():
    show("wait")
    sys.stdin.readline()


def rows(relation, columns):
    return " ".join(":".join(map(str, row)) for row in relation.select(columns).fetchall())


def labels(name):
    codes = annals.value_labels(name)["SEX"]
    return annals.variable_labels(name)["SEX"] + "|" + " ".join(f"{k}={v}" for k, v in codes.items())


show(*annals.list_registers())
held = annals.read_register("T")
show(rows(held, "ID, KIND, TOWN, TWICE"))
show(rows(held.join(annals.read_register("u [å]'s"), "ID").order("ID"), "ID, PAY"))
show(labels("t"))
show(labels("women"))

wait()
show(rows(held, "ID"))
held = annals.read_register("t")
show(rows(held, "ID, SORT"))
show(rows(annals.read_register("women"), "ID"))

wait()
try:
    show(rows(held, "ID"))
except Exception as error:
    show("again" if "Call read_register again" in str(error) else error)
show(rows(annals.read_register("t"), "ID"))
show(rows(annals.read_register("t", store=copy), "ID, KIND, TOWN"))
