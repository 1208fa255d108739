//! Bad input gets one line that names the cause, and exit status 2.

use crate::Desk;

#[test]
fn each_refusal_names_its_cause() {
    let desk = Desk::new();
    desk.write("ragged", "@..\n..\n");
    desk.write("lopsided", "R.#\nB..\n");
    desk.write("holes", "R\tR\t.\t\n\t.\tB\tB\n");
    desk.write("twice", "1 . .\n. . 1\n");
    desk.write("clued", "1 . . .\n. . . .\n. . . 6\n");
    desk.write("suite", "5 0,0\n5 7,7\n");
    for (arguments, cause) in [
        ("solve 0", "at least one row"),
        ("solve 10001", "100 million cells"),
        ("solve 5 --start 5,0", "off the 5x5 board"),
        ("solve 5 --after AX", "column 2: 'X'"),
        ("solve 5 --after AA", "move 2, A from 0,1"),
        ("solve --board ragged", "line 2: the board is ragged"),
        ("solve --board missing", "cannot open missing"),
        ("solve 5 --heuristic clever", "warnsdorff"),
        ("solve 5 --method beam --no-table", "no use for"),
        ("solve 5 --time 10M", "months"),
        ("solve 5 --time '1h 5 M'", "months"),
        ("solve 5 --threads 5000", "1..=1024"),
        ("solve 5 --memory 1000TiB", "64TiB"),
        ("count 5 --scratch nowhere", "no such folder"),
        ("solve 5 --out game.png", ".svg or .gif"),
        ("shortest 30 --time none --out missing/game.svg", "cannot write missing/game.svg"),
        ("solve 300 --out game.gif", "250 cells a side"),
        ("shortest 6 --shard 0/2", "maximum length"),
        ("count 13 --method sweep", "limit is 12"),
        ("leaper count 70 --jump 0,1 --method sweep", "limit is a jump of 59"),
        ("leaper count 5 --method sweep --no-table", "no use for"),
        ("shortest 10 --method sweep --nodes 1 --checkpoint missing/saved", "cannot save"),
        ("shortest 10 --method sweep --nodes 1 --checkpoint suite", "not a checkpoint"),
        ("count 5 --shard 2/2", "below N"),
        ("perft 5 --depth 99999999", "65535"),
        ("verify 5 --after AD --moves CH", "must begin with"),
        ("verify 5 < /dev/zero", "256 MiB"),
        ("play 5", "needs a terminal"),
        ("leaper tour 8 --jump 0,0", "goes nowhere"),
        ("leaper tour 8 --length-squared 7", "no jump has"),
        ("leaper tour 5001", "25 million"),
        ("leaper tour --board twice", "clue 1 stands twice: on 0,0 and on 1,2"),
        ("leaper tour 8 --after 'a1 a2'", "a2, is not one jump from a1"),
        ("leaper tour --board clued --after b3", "clue 1 stands twice"),
        ("leaper count --board clued --method sweep", "cannot follow clues"),
        ("leaper route 8 --start a9", "a9 is off the 8x8 board"),
        ("leaper route 8 --start a1 --count", "--end"),
        ("leaper route 40 --jump 0,1 --start 0,0 --end 39,39 --list --json", "10 million cells"),
        ("leaper route 101 --start a1 --out distances.svg", "10000 cells"),
        ("swap 2 2 --gaps 0", "no gap"),
        ("swap --board lopsided", "changes its shape"),
        ("swap --board holes", "row 1, column 4: the cell is empty"),
        ("swap 9999 9999", "10,001"),
        ("pond 10 --missing 3,10", "no pad 10"),
        ("pond 2000000", "1,000,000"),
        ("pond 100 --list --json", "10 million hops"),
        ("lab --suite nonesuch", "mid-games"),
        ("lab --suite suite", "line 2"),
        ("lab --heuristic clever", "compact"),
        ("lab --baseline nobody", "pohl dfs"),
    ] {
        // Each refusal must also fit in a gigabyte of address space.
        desk.shell(&format!("ulimit -v 1000000; frogbit {arguments}")).is_refused(cause);
    }
}

#[test]
fn a_missing_instruction_set_is_refused() {
    for (cpu, name) in [
        (frogbit::Cpu::Avx2, "avx2"),
        (frogbit::Cpu::Avx512, "avx512"),
        (frogbit::Cpu::Neon, "neon"),
    ] {
        let ran = Desk::new().run(&format!("solve 5 --cpu {name}"));
        if cpu.check().is_ok() { assert_eq!(ran.status, Some(0)) } else { ran.is_refused("lacks") }
    }
}
