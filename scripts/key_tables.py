"""Rewrites the manual's tables of scene keys from what `spume schema` prints.

A table stands between `<!-- keys of SECTION -->` and `<!-- end of keys -->`. The section is a dotted path
with no indices, or `scene`. Its inner sections are listed too, unless they have a table of their own.
`<!-- keys of fluids solids: box sphere -->` is one table for keys that several sections share, and takes
them out of those sections' own tables.
"""

import argparse
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parents[1]
TABLE = re.compile(r"(<!-- keys of ([\w. ]+)(?:: ([\w ]+))? -->\n).*?(<!-- end of keys -->)", re.DOTALL)
HEADINGS = ("Key", "Default", "Meaning")
WIDEST_RANGE = 1000  # a higher bound only keeps out absurd values, and is not shown

Schema = dict[str, Any]


class Key(NamedTuple):
    schema: Schema
    need: str
    note: str = ""


class Manual(NamedTuple):
    links: dict[str, str]  # to the table of each section that has one
    shared: set[str]  # the paths of the keys that are in a shared table


def keys_in(schema: Schema) -> dict[str, Key]:
    """Of a section, or of an item in a list of sections."""
    section = schema.get("items") or schema.get("additionalProperties") or schema
    needs = {one["required"][0]: "one of these" for one in section.get("oneOf", [])}
    needs |= dict.fromkeys(section.get("required", []), "required")
    return {name: Key(key, needs.get(name, "")) for name, key in section.get("properties", {}).items()}


def keys_at(path: str, schema: Schema) -> dict[str, Key]:
    """Those of a 3D scene, and those that only a 2D one has."""
    flat, solid = keys_in(schema["then"]), keys_in(schema["else"])
    for step in path.split(".")[1:]:
        flat, solid = (keys_in(keys[step].schema) if step in keys else {} for keys in (flat, solid))
    only_3d = {
        name: key._replace(note=" 3D only.") for name, key in solid.items() if flat and name not in flat
    }
    only_2d = {name: key._replace(note=" 2D only.") for name, key in flat.items() if name not in solid}
    return solid | only_3d | only_2d


def number(value: float) -> str:
    if isinstance(value, int) and value % 100_000:
        return str(value)
    if value and not 1e-3 <= abs(value) < 1e5:
        return re.sub(r"\.?0*e\+?(-?)0*", r"e\1", f"{value:e}")
    return f"{value:g}"


def literal(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    return str(value).lower() if isinstance(value, str | bool) else number(value)


def default_of(key: Key) -> str:
    value = key.schema.get("default")
    if value is None:
        return str(key.need or key.schema.get("x-default", "none"))
    return number(value) if type(value) in (int, float) else f"`{literal(value)}`"


def is_figure(schema: Schema) -> bool:
    """Points and lengths, such as a box, which need no row each."""
    keys = keys_in(schema).values()
    return all(key.need == "required" for key in keys) and any("items" in key.schema for key in keys)


def form_of(schema: Schema) -> str:
    """Of a value that is no number: its choices, or its parts."""
    item = schema.get("items", {})
    if is_figure(schema):
        return f"`{{{', '.join(keys_in(schema))}}}`"
    if "enum" in schema:
        *others, last = (f"`{literal(value)}`" for value in schema["enum"])
        return f"{', '.join(others)} or {last}" if others else last
    if "enum" in item:
        return "Any of " + form_of(item)
    return "`[[x, y], …]`" if "items" in item else ""


def range_of(schema: Schema) -> str:
    """Of a number, or of each in a list; of a point, its coordinates."""
    item = schema.get("items", {})
    if item.get("minimum") == -1e9:
        return f"`[{', '.join('xyz'[: schema['maxItems']])}]`"
    bounded = item or schema
    if not 0 < bounded.get("maximum", 0) <= WIDEST_RANGE:
        return ""
    if "exclusiveMinimum" in bounded:
        return f"up to {number(bounded['maximum'])}"
    low, high = bounded["minimum"], bounded["maximum"]
    return f"{number(low)} to {number(high)}" if low < high else ""


def rows_of(path: str, names: list[str], schema: Schema, manual: Manual) -> Iterator[list[str]]:
    for name, key in keys_at(path, schema).items():
        inner = f"{path}.{name}"
        if name not in names if names else inner in manual.shared:
            continue
        unit = key.schema.get("x-unit", "")
        meaning = key.schema["description"].replace(f", {unit}.", ".", 1) + key.note
        # The shapes have their table elsewhere.
        is_listed_here = (
            inner not in manual.links and not is_figure(key.schema) and name not in ("without", "volume")
        )
        parts = list(rows_of(inner, [], schema, manual)) if is_listed_here else []
        if not parts or path != "scene":
            label = f"[`{name}`]({manual.links[inner]})" if inner in manual.links else f"`{name}`"
            default = "" if keys_in(key.schema) and default_of(key) in ("none", "`[]`") else default_of(key)
            span = range_of(key.schema)
            if measure := ("; " if "[" in span else " ").join(filter(None, (span, unit))):
                label += f" ({measure})"
            form = form_of(key.schema)
            yield [label, default, f"{meaning} {form}." if form else meaning]
        yield from ([label.replace("`", f"`{name}.", 1), *cells] for label, *cells in parts)


def table_of(rows: list[list[str]]) -> str:
    columns = [column for column in zip(HEADINGS, *rows, strict=True) if any(column[1:])]
    head, *body = (f"| {' | '.join(row)} |\n".replace("  |", " |") for row in zip(*columns, strict=True))
    return head + "|---" * len(columns) + "|\n" + "".join(body)


def paths_in(table: re.Match[str]) -> list[str]:
    return [name if name == "scene" else f"scene.{name}" for name in table[2].split()]


def fresh_pages(schema: Schema) -> dict[Path, str]:
    pages = {page: page.read_text(encoding="utf-8") for page in sorted(ROOT.glob("docs/*.md"))}
    manual = Manual({}, set())
    for page, text in pages.items():
        for table in TABLE.finditer(text):
            if table[3]:
                manual.shared.update(
                    f"{path}.{name}" for path in paths_in(table) for name in table[3].split()
                )
            else:
                heading = re.findall(r"^#+ (.+)", text[: table.start()], re.MULTILINE)[-1]
                link = page.name + "#" + re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
                manual.links.update(dict.fromkeys(paths_in(table), link))

    def fresh(table: re.Match[str]) -> str:
        rows = list(rows_of(paths_in(table)[0], (table[3] or "").split(), schema, manual))
        return f"{table[1]}{table_of(rows)}{table[4]}"

    return {page: new for page, text in pages.items() if (new := TABLE.sub(fresh, text)) != text}


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--program", type=Path, default=ROOT / "build/spume", help="by default build/spume")
    parser.add_argument("--check", action="store_true", help="change nothing, and exit 1 if a table is stale")
    arguments = parser.parse_args()

    stale = fresh_pages(json.loads(subprocess.check_output([arguments.program.resolve(), "schema"])))
    for page, text in stale.items():
        if arguments.check:
            print(f"docs/{page.name} is stale; run python3 scripts/key_tables.py", file=sys.stderr)
        else:
            page.write_text(text, encoding="utf-8")
            print(f"Rewrote docs/{page.name}")
    return 1 if stale and arguments.check else 0


if __name__ == "__main__":
    sys.exit(main())
