"""OR-Tools CP-SAT as a rival: the jumping frog game and leapers' tours as circuit models.

A game is won exactly when it is a self-avoiding king's path whose cells beyond
are precisely the cells off the path.
"""

import argparse
import json
import os
import sys
import time
from pathlib import Path

from ortools.sat.python import cp_model

Cell = tuple[int, int]
Reply = dict[str, object]
STEPS = dict(
    zip(
        "ABCDEFGH",
        [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)],
        strict=True,
    )
)
UNSUPPORTED = 2
# Most tours take fewer conflicts than this, and are found twice as fast without a relaxation.
QUICK_CONFLICTS = 200


def moved(cell: Cell, step: Cell) -> Cell:
    return cell[0] + step[0], cell[1] + step[1]


def pair(text: str) -> Cell:
    one, other = text.split(",")
    return int(one), int(other)


def cells(size: str) -> list[Cell]:
    sides = [int(side) for side in size.split("x")]
    return [(row, col) for row in range(sides[0]) for col in range(sides[-1])]


def solve(model: cp_model.CpModel, relaxes: bool = False) -> cp_model.CpSolver | None:
    """A solver that holds the best solution, or None if there is no solution.

    If it `relaxes`, a model that is not decided at once gets the full linear relaxation.
    """
    solver = cp_model.CpSolver()
    parameters = solver.parameters
    parameters.num_workers = int(os.environ.get("FROGBIT_THREADS", "1"))
    # On these models each of the following costs more than it saves.
    parameters.cp_model_presolve = False
    parameters.cp_model_probing_level = 0
    parameters.symmetry_level = 0
    parameters.linearization_level = 0
    if relaxes:
        parameters.max_number_of_conflicts = QUICK_CONFLICTS
    status = solver.solve(model)
    if relaxes and status == cp_model.UNKNOWN:
        parameters.max_number_of_conflicts = sys.maxsize
        parameters.linearization_level = 2
        status = solver.solve(model)
    if status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
        sys.exit(3)
    return solver if status == cp_model.OPTIMAL else None


def position(args: argparse.Namespace) -> tuple[dict[Cell, str], Cell]:
    """The colours of the cells, as a board file gives them, and the frog."""
    if args.board:
        rows = enumerate(Path(args.board).read_text().split())
        board = {(row, col): mark for row, marks in rows for col, mark in enumerate(marks)}
        frog = next(cell for cell, mark in board.items() if mark == "@")
    else:
        board, frog = dict.fromkeys(cells(args.size), "."), args.start or (0, 0)
    board[frog] = "o"
    for letter in args.after:
        frog = moved(frog, STEPS[letter])
        board[frog] = "o"
        if (beyond := moved(frog, STEPS[letter])) in board:
            board[beyond] = "#"
    return board, frog


def game(args: argparse.Namespace) -> Reply | None:
    board, frog = position(args)
    white = [cell for cell, mark in board.items() if mark == "."]
    index = {cell: number for number, cell in enumerate([frog, *white])}
    model = cp_model.CpModel()
    red = {cell: model.new_bool_var("") for cell in white}
    pointers: dict[Cell, list[cp_model.IntVar]] = {cell: [] for cell in white}
    # A red cell is left out of the circuit, and the last cell closes it.
    arcs = [(index[cell], index[cell], red[cell]) for cell in white]
    arcs += [(index[cell], 0, model.new_bool_var("")) for cell in white or [frog]]
    moves = {}
    for cell in index:
        for letter, step in STEPS.items():
            landing = moved(cell, step)
            if landing not in red or board.get(beyond := moved(landing, step)) == "o":
                continue
            move = moves[cell, letter] = model.new_bool_var("")
            arcs.append((index[cell], index[landing], move))
            if beyond in red:
                model.add_implication(move, red[beyond])
                pointers[beyond].append(move)
    model.add_circuit(arcs)
    for cell in white:
        model.add_bool_or(pointers[cell]).only_enforce_if(red[cell])
    if args.task == "shortest":
        model.minimize(sum(moves.values()))
    if (solver := solve(model)) is None:
        return None

    exits = {cell: letter for (cell, letter), move in moves.items() if solver.value(move)}
    letters = args.after
    while frog in exits:
        letters += exits[frog]
        frog = moved(frog, STEPS[exits[frog]])
    return {"moves": letters, "proven": args.task == "shortest"}


def tour(args: argparse.Namespace) -> Reply | None:
    board = cells(args.size)
    index = {cell: number for number, cell in enumerate(board)}
    legs = [leg for a, b in args.jump for leg in ((a, b), (b, a))]
    steps = sorted({(x * a, y * b) for a, b in legs for x in (1, -1) for y in (1, -1)})
    links = [
        (index[cell], index[landing])
        for cell in board
        for step in steps
        if (landing := moved(cell, step)) in index
    ]
    home = index[args.start or (0, 0)]
    if not args.closed:
        # One more node joins the two ends.
        home = len(board)
        links += [(number, home) for number in range(home)]
        links += [(home, index[cell]) for cell in board if args.start in (None, cell)]
    # The circuit would leave out a cell that no link touches.
    if len({one for one, _ in links}) < len(board):
        return None
    model = cp_model.CpModel()
    arcs = [(one, other, model.new_bool_var("")) for one, other in links]
    model.add_circuit(arcs)
    if (solver := solve(model, relaxes=True)) is None:
        return None

    following = {one: other for one, other, link in arcs if solver.value(link)}
    path = [home if args.closed else following[home]]
    while len(path) < len(board):
        path.append(following[path[-1]])
    return {"cells": [board[number] for number in path]}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["solve", "shortest", "tour"])
    parser.add_argument("size", nargs="?")
    parser.add_argument("--start", type=pair)
    parser.add_argument("--after", default="")
    parser.add_argument("--board")
    parser.add_argument("--jump", type=pair, action="append")
    parser.add_argument("--closed", action="store_true")
    parser.add_argument("--json", action="store_true")
    # Other arguments end the program with status 2, which passes over the case.
    args = parser.parse_args([word for word in sys.argv[1:] if word != "leaper"])
    if args.task == "tour" and args.board:
        return UNSUPPORTED

    began = time.perf_counter()
    reply = tour(args) if args.task == "tour" else game(args)
    status = "solved" if reply else "unsolvable"
    print(json.dumps({"status": status, **(reply or {}), "seconds": time.perf_counter() - began}))
    return 0 if reply else 1


if __name__ == "__main__":
    sys.exit(main())
