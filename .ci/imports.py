#!/usr/bin/env python3
"""Checks that the modules of each crate import one another in one direction only.

A module here is a file or a folder directly under a crate's `src`. A name that is imported through
the crate's root counts as an import of the module that the root takes it from.
"""

import graphlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path

COMMENT_OR_TEXT = re.compile(r'//[^\n]*|\'(?:\\.|[^\\\'])\'|"(?:\\.|[^\\"])*"', re.DOTALL)
UNIT_TESTS = re.compile(r"^#\[cfg\(test\)\]\nmod .*", re.DOTALL | re.MULTILINE)
DEFINITION = re.compile(r"^pub(?:\(crate\))? (?:const fn|\w+) (\w+)", re.MULTILINE)
EXPORT = re.compile(r"^pub(?:\(crate\))? use (?:self::)?([^;]*);", re.MULTILINE)


def code_of(file: Path) -> str:
    """The text of `file` without its comments, its strings and its unit tests."""
    return UNIT_TESTS.sub("", COMMENT_OR_TEXT.sub("", file.read_text(encoding="utf-8")))


def first_names(path: str) -> Iterator[str]:
    """The first name of the path at the start of `path`, or of each path in its braces."""
    depth, is_first = 0, True
    for token in re.finditer(r"\w+|\S", path):
        if token[0] in "{}":
            depth += 1 if token[0] == "{" else -1
        elif token[0] == ",":
            is_first = depth == 1
        elif is_first:
            yield token[0]
            is_first = False
        if depth == 0:
            return


def modules_of(source: Path) -> dict[str, list[Path]]:
    """The files of each module."""
    modules: dict[str, list[Path]] = {}
    for file in sorted(source.rglob("*.rs")):
        name = file.relative_to(source).parts[0].removesuffix(".rs")
        if name not in ("lib", "main"):
            modules.setdefault(name, []).append(file)
    return modules


def homes_of(source: Path, modules: dict[str, list[Path]]) -> dict[str, str]:
    """For each name that can follow `crate::`, the module that it comes from."""
    homes = {name: name for name in modules}
    root = next(file for file in (source / "lib.rs", source / "main.rs") if file.exists())
    for path in re.findall(r"\buse (?:self::|crate::)?([^;]*);", code_of(root)):
        module, _, names = path.partition("::")
        if module not in modules:
            continue
        if names == "*":
            code = "".join(code_of(file) for file in modules[module])
            names = " ".join(DEFINITION.findall(code) + EXPORT.findall(code))
        for name in re.findall(r"\w+", names):
            homes.setdefault(name, module)
    return homes


def imports_of(source: Path) -> dict[str, set[str]]:
    """For each module, the others that it imports."""
    modules = modules_of(source)
    homes = homes_of(source, modules)
    imports: dict[str, set[str]] = {}
    for module, files in modules.items():
        names: set[str] = set()
        for file in files:
            depth = len(file.relative_to(source).parts) - (file.name == "mod.rs")
            code = code_of(file)
            for root in re.finditer(rf"\bcrate::|(?<!::)\b(?:super::){{{depth}}}", code):
                names.update(first_names(code[root.end() :]))
        imports[module] = {homes[name] for name in names if name in homes} - {module}
    return imports


def main() -> int:
    failures = 0
    for source in sorted(Path(__file__).parent.parent.glob("crates/*/src")):
        try:
            graphlib.TopologicalSorter(imports_of(source)).prepare()
        except graphlib.CycleError as error:
            cycle = " imports ".join(reversed(error.args[1]))
            print(f"{source.parent.name}: {cycle}", file=sys.stderr)
            failures += 1
    return min(failures, 1)


if __name__ == "__main__":
    sys.exit(main())
