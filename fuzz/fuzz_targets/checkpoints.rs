//! Real checkpoints with bytes changed and the checksum mended, so that their contents are read.

#![no_main]

use std::fs;
use std::sync::LazyLock;

use frogbit::paint::{self, Method, Options, Position};
use frogbit::{Cell, LongRun, Size};

static FOLDER: LazyLock<tempfile::TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());

/// Runs one of six jobs on the checkpoint, for at most `nodes` nodes.
fn run(job: u8, nodes: u64) {
    let position = Position::new(Size::new(6, 5).unwrap(), Cell::new(1, 1)).unwrap();
    let long_run = LongRun { shard: None, checkpoint: Some(FOLDER.path().join("checkpoint")) };
    let mut settings = frogbit_fuzz::alone();
    (settings.limits.nodes, settings.limits.memory) = (Some(nodes), Some(1 << 26));
    let by = |method| Options {
        method,
        settings: settings.clone(),
        long_run: long_run.clone(),
        ..Options::default()
    };
    let game = match job {
        0 | 1 => {
            return drop(paint::count(
                &position,
                &by([Method::Dfs, Method::Sweep][usize::from(job)]),
            ));
        }
        2 => return drop(paint::perft_long(&position, 12, &settings, &long_run)),
        3 => paint::shortest(&position, &by(Method::Deepening)),
        4 => paint::shortest(&position, &by(Method::Sweep)),
        _ => paint::longest(&position, &by(Method::Sweep)),
    };
    game.iter()
        .filter_map(|report| report.outcome.game())
        .for_each(|game| position.verify(game).unwrap());
}

static SAVES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let save = |job| {
        let path = FOLDER.path().join("checkpoint");
        let _ = fs::remove_file(&path);
        run(job, 1500);
        fs::read(path).unwrap()
    };
    (0..6).map(save).collect()
});

libfuzzer_sys::fuzz_target!(|input: (u8, Vec<(u16, u8)>)| {
    let (job, edits) = (input.0 % 6, input.1);
    let mut bytes = SAVES[usize::from(job)].clone();
    let len = bytes.len() - 4;
    edits.into_iter().for_each(|(place, byte)| bytes[usize::from(place) % len] = byte);
    let sum = crc32fast::hash(&bytes[..len]);
    bytes[len..].copy_from_slice(&sum.to_le_bytes());
    fs::write(FOLDER.path().join("checkpoint"), bytes).unwrap();
    run(job, 50_000);
});
