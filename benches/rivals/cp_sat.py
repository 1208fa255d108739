"""OR-Tools CP-SAT as a rival: the jumping frog game as a circuit model.

A game is won exactly when it is a self-avoiding king's path whose cells beyond
are precisely the cells off the path.
"""

import argparse
import json
import sys
import time

from ortools.sat.python import cp_model

Cell = tuple[int, int]
STEPS = dict(
    zip(
        "ABCDEFGH",
        [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)],
        strict=True,
    )
)
UNSUPPORTED = 2


def moved(cell: Cell, letter: str) -> Cell:
    down, right = STEPS[letter]
    return cell[0] + down, cell[1] + right


def build(
    side: int, start: Cell
) -> tuple[cp_model.CpModel, dict[tuple[Cell, str], cp_model.IntVar]]:
    """The model, and its variable for each move from each cell."""
    model = cp_model.CpModel()
    index = {(row, col): row * side + col for row in range(side) for col in range(side)}
    red = {cell: model.new_bool_var("") for cell in index}
    pointers: dict[Cell, list[cp_model.IntVar]] = {cell: [] for cell in index}
    # A red cell is left out of the circuit, and the last cell closes it.
    arcs = [(index[cell], index[cell], red[cell]) for cell in index]
    arcs += [(index[cell], index[start], model.new_bool_var("")) for cell in index if cell != start]
    moves = {}
    for cell in index:
        for letter in STEPS:
            landing = moved(cell, letter)
            if landing not in index or landing == start:
                continue
            move = moves[cell, letter] = model.new_bool_var("")
            arcs.append((index[cell], index[landing], move))
            if (beyond := moved(landing, letter)) in index:
                model.add_implication(move, red[beyond])
                pointers[beyond].append(move)
    model.add_circuit(arcs)
    model.add(red[start] == 0)
    for cell in index:
        model.add_bool_or(pointers[cell]).only_enforce_if(red[cell])
    return model, moves


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task")
    parser.add_argument("side", type=int)
    parser.add_argument("--start", default="0,0")
    parser.add_argument("--json", action="store_true")
    args, others = parser.parse_known_args()
    if args.task not in ("solve", "shortest") or others:
        return UNSUPPORTED

    began = time.perf_counter()
    row, col = map(int, args.start.split(","))
    frog = (row, col)
    model, moves = build(args.side, frog)
    if args.task == "shortest":
        model.minimize(sum(moves.values()))
    solver = cp_model.CpSolver()
    status = solver.solve(model)
    if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return 1 if status == cp_model.INFEASIBLE else 3

    exits = {cell: letter for (cell, letter), move in moves.items() if solver.value(move)}
    game = ""
    while frog in exits:
        game += exits[frog]
        frog = moved(frog, exits[frog])
    proven = args.task == "shortest" and status == cp_model.OPTIMAL
    print(
        json.dumps(
            {
                "status": "solved",
                "moves": game,
                "proven": proven,
                "seconds": time.perf_counter() - began,
            }
        )
    )
    return 0


if __name__ == "__main__":
    sys.exit(main())
