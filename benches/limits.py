#!/usr/bin/env python3
"""Holds every command and method of a release build against the manual's limits.

Each job runs on 1, 2, 64 and 1,024 threads, and is ended in turn by --time and by Ctrl-C. Its peak
resident memory must stay within its allowance, and it must begin to answer within 100 ms of the
stop. Each also runs under `ulimit -v` of 1 GB, where it may refuse or stop but must not abort.

It needs Linux and a quiet machine. Usage: benches/limits.py [--program PATH] [TEXT...]
"""

import argparse
import os
import random
import select
import signal
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

MIB = 1 << 20
ALLOWANCE = 32 * MIB
THREAD_BYTES = 64 << 10
ADDRESS_SPACE_KIB = 1_000_000
LATEST = 0.1
# A machine can be busy for a moment, so a late stop must be late this often in a row.
TRIES = 3
# A run that takes this long after its stop is killed.
PATIENCE = 30.0


@dataclass(frozen=True)
class Job:
    """A command, with the limits that it is given."""

    line: str
    memory_mib: int = 64
    seconds: float = 0.6
    # The manual's exceptions. A linear-time construction ignores --time, and a last checkpoint or
    # a finished answer takes as long to check and write as it does.
    ignores_time: bool = False
    saves: bool = False
    # Whether it takes the options of a search.
    searches: bool = True


MANY_JUMPS = "--jump 1,2 --jump 2,3 --jump 0,1"
JOBS = [
    *(
        Job(f"solve {board} --method {method}", memory)
        for method in ["dfs", "deepening", "beam", "greedy", "restarts", "sat"]
        for board, memory in [("--board hard.txt", 16), ("1000", 400), ("10000", 1024)]
    ),
    Job("solve 250 --method sat", 2048, 3),
    Job("solve --board hard.txt", 16),
    Job("solve --board speckled.txt", 256, 2),
    Job("solve 10000 --start 3333,7777", 16, ignores_time=True),
    Job("solve 10000 --start 3333,7777", 256, ignores_time=True),
    Job("solve 2x50000000", 512, ignores_time=True),
    Job("solve 5x20000000 --start 2,777", 16, ignores_time=True),
    Job("shortest 12", 32, 2),
    Job("shortest 12 --method sweep", 1024, 8),
    Job("shortest 20", 16, 2),
    Job("shortest 100", 64, 2),
    Job("shortest 7x1000", 64),
    Job("shortest 5x2000000", 64, ignores_time=True),
    Job("shortest 10 --method deepening", 16),
    Job("shortest 32 --method deepening", 32),
    Job("shortest 14 --method beam", 16, 2),
    Job("shortest 12 --checkpoint saved", 32, 2, saves=True),
    Job("shortest 10 --method deepening --max-length 55 --shard 0/65536", 64),
    Job("longest 12", 32, 2),
    Job("longest 10", 256, 9),
    Job("longest 20", 16, 2),
    Job("longest 100", 64, 2),
    Job("longest 9 --method dfs", 16),
    Job("longest 4x25000000 --method sweep", 16, ignores_time=True),
    Job("longest 10 --checkpoint saved", 64, 2, saves=True),
    Job("count 10", 16),
    Job("count 10", 256, 5),
    Job("count 12 --method sweep", 1024, 4),
    Job("count 8x400", 64, 4),
    Job("count 4x25000000", 16, 2),
    Job("count 4x25000000 --method dfs", 16),
    Job("count 10 --method dfs", 32, 2),
    Job("count 30 --method dfs", 32),
    Job("count 3x3000 --method dfs", 256),
    Job("count 3x3000 --method dfs --checkpoint saved", 256, saves=True),
    Job("count 10 --method sweep --shard 1/65536", 256, 2),
    Job("count 10 --checkpoint saved", 64, 2, saves=True),
    Job("perft 10 --depth 40", 32),
    Job("perft 10 --depth 40 --checkpoint saved", 32, saves=True),
    Job("perft 10 --depth 40 --shard 1/65536", 64),
    Job("perft 10000 --start 5000,5000 --depth 65535", 1024),
    Job("perft 300 --depth 1000 --divide", 64),
    Job(f"leaper count 8 {MANY_JUMPS}", 16, 2),
    Job(f"leaper count 8 {MANY_JUMPS}", 1024, 2),
    Job("leaper count 6 " + " ".join(f"--jump {a},{b}" for b in range(1, 6) for a in range(b + 1))),
    Job("leaper count 8", 32, 2),
    Job("leaper count 6x200 --closed", 32, 3),
    Job("leaper count 1x25000000 --jump 0,1", 16),
    Job("leaper count 1x25000000 --jump 0,1", 256, 2),
    Job("leaper count 8 --method dfs", 32),
    Job("leaper count 8 --closed --method dfs", 32),
    Job("leaper count 200 --method dfs", 512),
    Job("leaper count 8 --checkpoint saved", 32, 2, saves=True),
    Job("leaper tour 5000", 1024, 0.3, ignores_time=True),
    Job("leaper tour 5000 --start 0,0 --end 4999,4998", 1024, 2),
    Job("leaper tour 3x8000000 --closed", 1024, 0.1, ignores_time=True),
    Job("leaper tour 5x15 --jump 2,3 --jump 3,3", 16, 2),
    Job("leaper tour 7x1500 --jump 2,2 --jump 2,3", 16),
    Job("leaper tour 300 --heuristic fixed", 2048, 0.2),
    Job("leaper tour --board clues-20.txt", 64),
    Job("leaper tour --board clues-60.txt", 64),
    Job("leaper tour --board clues-300.txt", 2048),
    Job("leaper count --board clues-20.txt", 32, 2),
    Job("leaper tour 5000 --after 0,0,1,2", 1024, 0.5),
    Job("leaper route 5000 --start 0,0", 256, 0.1),
    Job("leaper route 5000 --start 0,0 --end 4999,4999 --count --jump 0,1", 256),
    Job("leaper route 5000 --start 0,0 --end 4999,4999 --count", 16),
    Job("leaper reach 5000", 256, 0.1),
    Job("leaper reach 5000 --jump 2400,2499", 256, 0.1),
    Job("leaper reach --jump 1,2000", 256),
    Job("swap 5000 5000", 256, ignores_time=True),
    Job("swap 30 30 --gaps 5 --backward --jump-own --count", 32),
    Job("swap 30 30 --gaps 5 --backward --jump-own --count", 1024, 5),
    Job("swap 2000 2000 --gaps 9 --backward --jump-own --count", 64),
    Job("swap 40 40 --gaps 3 --backward --table", 32),
    Job("pond 1000000 --hops 1,2,3 --count", 64),
    Job("pond 1000000 --count", 16, ignores_time=True),
    Job("pond 1000 --hops 1,2,3,5,8,13,999 --distribution", 16),
    Job("pond 100000 --hops 1,2 --sample 1000 --rule by-route", 64),
    Job("pond 60 --list", 16),
    Job("pond 1000000 --hops 1,2 --list", 64),
    Job("bench", 32),
    Job("lab --suite starts:20 --method bfs --nodes 100000000", 64),
    Job("lab --suite openings --method auto --measure length --nodes 100000000", 64),
    Job("verify 10000 --file game.txt", searches=False),
    Job("draw 10000 --file game.txt", searches=False),
    Job("draw 2000 --moves AD --out game.svg", searches=False),
    Job("draw 250 --moves AD --out game.gif", searches=False),
    Job("verify --board largest.txt --moves A", searches=False),
    Job("leaper verify 5000 --file tour.txt", searches=False),
    Job("leaper verify 5000 --file grid.txt", searches=False),
    Job("leaper verify 5000 --file squares.txt", searches=False),
    Job("leaper loop --first 10000", searches=False),
    Job("merge tour.txt", searches=False),
    Job("lab --suite tour.txt", searches=False),
    Job("race --suite fresh --cases 2 --seed 0", searches=False),
]


@dataclass
class Ran:
    """What a run did. A negative status is a signal."""

    status: int
    peak: int
    printed: int
    # From the stop to the first of its output or its end, unless it had answered before.
    delay: float | None
    errors: str


def write_inputs(folder: Path, program: str, wanted: str) -> None:
    """Writes the files that the text of the `wanted` jobs names."""
    rng = random.Random(0)

    def board(side: int, red: float) -> str:
        cells = "".join(rng.choices(".#", [1 - red, red], k=side * side))
        rows = [cells[first : first + side] for first in range(0, side * side, side)]
        return "@" + "\n".join(rows)[1:]

    (folder / "hard.txt").write_text(board(40, 0.03))
    (folder / "speckled.txt").write_text(board(200, 0.01))
    for side in [20, 60, 300]:
        marks = ["."] * (side * side)
        marks[0], marks[side + 4] = "1", str(side * side // 2)
        rows = [" ".join(marks[first : first + side]) for first in range(0, side * side, side)]
        (folder / f"clues-{side}.txt").write_text("\n".join(rows))
    for name, line in [
        ("largest.txt", "draw 10000 --moves A"),
        ("game.txt", "solve 10000"),
        ("tour.txt", "leaper tour 5000"),
        ("grid.txt", "leaper tour 5000 --format grid"),
        ("squares.txt", "leaper tour 5000 --format algebraic"),
    ]:
        if name in wanted:
            with (folder / name).open("w") as file:
                command = [program, *line.split()]
                subprocess.run(command, stdout=file, stderr=subprocess.DEVNULL, check=True)


def run(command: list[str], folder: Path, stop: float, interrupts: bool) -> Ran:
    """Runs a command whose limit falls after `stop` seconds, or which is then interrupted."""
    (folder / "saved").unlink(missing_ok=True)
    with tempfile.TemporaryFile() as errors:
        child = subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=errors)
        assert child.stdout
        began, output = time.monotonic(), child.stdout.fileno()
        printed, answered = 0, None
        signals = [(stop, signal.SIGINT)] if interrupts else []
        signals.append((stop + PATIENCE, signal.SIGKILL))
        while True:
            now = time.monotonic() - began
            if signals and now >= signals[0][0]:
                child.send_signal(signals.pop(0)[1])
            elif select.select([output], [], [], signals[0][0] - now if signals else None)[0]:
                answered = answered or time.monotonic() - began
                if not (chunk := os.read(output, MIB)):
                    break
                printed += len(chunk)
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        errors.seek(0)
        last_words = errors.read().decode(errors="replace").strip()[-200:]
    delay = answered - stop if answered and answered > stop else None
    return Ran(child.returncode, usage.ru_maxrss << 10, printed, delay, last_words)


def check_search(job: Job, program: str, folder: Path, threads: int, interrupts: bool) -> list[str]:
    """What is wrong with one run under --memory."""
    words = job.line.split()
    interrupts = interrupts or words[0] == "lab"
    limits = ["--memory", f"{job.memory_mib}MiB", "--threads", str(threads)]
    limits += ["--time", "none" if interrupts else str(job.seconds)]
    # With a short answer in either form, JSON is the one that a stopped search prints too.
    form = [] if "--list" in words or "--sample" in words else ["--json"]
    is_excused = job.saves or (job.ignores_time and not interrupts)
    for _ in range(TRIES):
        ran = run([program, *words, *limits, *form], folder, job.seconds, interrupts)
        is_late = not is_excused and (ran.delay or 0) > LATEST
        if not is_late:
            break
    read = sum((folder / word).stat().st_size for word in words if word.endswith(".txt"))
    allowed = job.memory_mib * MIB + ALLOWANCE + read + ran.printed + threads * THREAD_BYTES
    how = f"{threads} threads, {'Ctrl-C' if interrupts else '--time'}"
    print(f"    {how}: {ran.peak // MIB} of {allowed // MIB} MiB, {1000 * (ran.delay or 0):.0f} ms")
    faults = {
        "too much memory": ran.peak > allowed,
        "a late stop": is_late,
        f"status {ran.status}: {ran.errors}": ran.status not in (0, 1, 3, -signal.SIGINT),
    }
    return [f"{how}: {fault}" for fault, holds in faults.items() if holds]


def check_address_space(job: Job, program: str, folder: Path) -> list[str]:
    """What is wrong with one run under `ulimit -v`, which Ctrl-C ends."""
    limited = ["sh", "-c", f'ulimit -v {ADDRESS_SPACE_KIB}; exec "$@"', "sh", program]
    options = ["--threads", "64", "--memory", "8GiB"] if job.searches else []
    stop = 2 * job.seconds if job.searches else PATIENCE
    ran = run([*limited, *job.line.split(), *options], folder, stop, interrupts=True)
    print(f"    ulimit -v: {ran.peak // MIB} MiB, status {ran.status}")
    if ran.status in (0, 1, 2, 3, -signal.SIGINT):
        return []
    return [f"ulimit -v: status {ran.status}: {ran.errors}"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=Path("target/release/frogbit"))
    parser.add_argument("texts", nargs="*", help="run only the jobs that hold one of these")
    args = parser.parse_args()
    program = str(args.program.resolve())
    jobs = [job for job in JOBS if any(text in job.line for text in args.texts or [""])]
    failures = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_inputs(folder, program, " ".join(job.line for job in jobs))
        for job in jobs:
            print(f"{job.line}", flush=True)
            faults = check_address_space(job, program, folder)
            runs = [(1, False), (2, True), (64, False), (1024, True)] if job.searches else []
            for threads, interrupts in runs:
                faults += check_search(job, program, folder, threads, interrupts)
            failures += [f"{job.line} ({job.memory_mib} MiB): {fault}" for fault in faults]
    print(*failures, f"{len(failures)} failures in {len(jobs)} jobs", sep="\n")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
