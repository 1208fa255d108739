"""Graphillion as a rival: tours as the Hamiltonian cycles of a graph, in a decision diagram."""

import argparse
import json
import sys
import time

from graphillion import GraphSet  # type: ignore[import-untyped]

UNSUPPORTED = 2


def edges(rows: int, cols: int, jumps: list[list[int]]) -> list[tuple[int, int]]:
    """Every jump, between cells numbered along the shorter side to keep the frontier small."""
    rows, cols = max(rows, cols), min(rows, cols)
    steps = {
        (down, sign * right)
        for a, b in jumps
        for down, right in ((a, b), (b, a))
        for sign in (1, -1)
    }
    return [
        (row * cols + col + 1, (row + down) * cols + col + right + 1)
        for row in range(rows)
        for col in range(cols)
        for down, right in sorted(steps)
        if (down, right) > (0, 0) and row + down < rows and 0 <= col + right < cols
    ]


def main() -> int:
    if sys.argv[1:3] != ["leaper", "count"]:
        return UNSUPPORTED
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("size")
    parser.add_argument("--jump", action="append", required=True)
    parser.add_argument("--closed", action="store_true")
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args(sys.argv[3:])

    began = time.perf_counter()
    rows, cols = map(int, args.size.split("x"))
    jumps = edges(rows, cols, [[int(leg) for leg in jump.split(",")] for jump in args.jump])
    GraphSet.set_universe(jumps, traversal="as-is")
    # Graphillion counts a path once for both its directions.
    count = (
        GraphSet.cycles(is_hamilton=True).len()
        if args.closed
        else 2 * GraphSet.paths(is_hamilton=True).len()
    )
    seconds = time.perf_counter() - began
    print(json.dumps({"status": "complete", "count": str(count), "seconds": seconds}))
    return 0


if __name__ == "__main__":
    sys.exit(main())
