//! The options that every search takes, and the threads, signals and progress bar round it.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Result, ensure};
use bytesize::ByteSize;
use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Args, ValueEnum};
use frogbit::{Cpu, Limits, MissingCpu, OnProgress, Progress, Settings};
use indicatif::{HumanCount, ProgressBar, ProgressStyle};

use crate::signals::Signals;
use crate::{note, pool};

pub(crate) const MAX_THREADS: i64 = 1024;
const MEMORY_RANGE: std::ops::RangeInclusive<ByteSize> = ByteSize::mib(1)..=ByteSize::tib(64);

#[derive(Args)]
#[command(next_help_heading = "Limits and resources")]
pub(crate) struct SearchArgs {
    /// Threads to use [default: all]
    #[arg(long, value_name = "N", env = frogbit_lab::race::THREADS, value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    pub(crate) threads: Option<u16>,
    /// Stop after this long, such as 500ms, 2min or none
    #[arg(long, value_name = "T", value_parser = parse_time)]
    pub(crate) time: Option<Duration>,
    /// Stop after making this many positions (nodes)
    #[arg(long, value_name = "N")]
    pub(crate) nodes: Option<u64>,
    /// Memory to use, such as 2GiB [default: half of what is available]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    pub(crate) memory: Option<usize>,
    /// Folder for what does not fit in memory [default: the checkpoint's, or the system's]
    #[arg(long, value_name = "DIR", value_parser = PathBufValueParser::new().try_map(existing_folder))]
    scratch: Option<PathBuf>,
    /// Seed of every random choice
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub(crate) seed: u64,
    /// Instruction set
    #[arg(long, value_enum, default_value_t = CpuChoice::Auto)]
    cpu: CpuChoice,
}

#[derive(Clone, Copy, ValueEnum)]
enum CpuChoice {
    Auto,
    Portable,
    Avx2,
    Avx512,
    Neon,
}

pub(crate) fn parse_time(text: &str) -> Result<Duration> {
    let mut units = text.split(|mark: char| !mark.is_alphabetic());
    ensure!(units.all(|unit| unit != "M"), "M would mean months: write min for minutes");
    Ok(match text.parse() {
        _ if text.eq_ignore_ascii_case("none") => Duration::MAX,
        Ok(seconds) => Duration::try_from_secs_f64(seconds)?,
        Err(_) => humantime::parse_duration(text)?,
    })
}

fn parse_memory(text: &str) -> Result<usize> {
    let size: ByteSize = text.parse().map_err(anyhow::Error::msg)?;
    ensure!(MEMORY_RANGE.contains(&size), "the limits are 1MiB and 64TiB");
    Ok(size.as_u64().try_into().unwrap_or(usize::MAX))
}

fn existing_folder(path: PathBuf) -> Result<PathBuf> {
    ensure!(path.is_dir(), "there is no such folder");
    Ok(path)
}

impl SearchArgs {
    pub(crate) fn cpu(&self) -> Result<Cpu, MissingCpu> {
        match self.cpu {
            CpuChoice::Auto => Ok(Cpu::best()),
            CpuChoice::Portable => Ok(Cpu::Portable),
            CpuChoice::Avx2 => Cpu::Avx2.check(),
            CpuChoice::Avx512 => Cpu::Avx512.check(),
            CpuChoice::Neon => Cpu::Neon.check(),
        }
    }

    /// The same options, for one thread.
    pub(crate) fn alone(&self) -> Self {
        Self { threads: Some(1), scratch: self.scratch.clone(), ..*self }
    }

    /// Runs `search` with a progress line. Lengths are shown with `played` more moves.
    pub(crate) fn run<T: Send>(
        &self,
        played: usize,
        search: impl FnOnce(Settings) -> T + Send,
    ) -> Result<T> {
        let bar = ProgressBar::new_spinner()
            .with_style(ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}")?);
        let on_progress = Some(show_progress(bar.clone(), played));
        let result = self.run_quietly(|settings| search(Settings { on_progress, ..settings }));
        bar.finish_and_clear();
        result
    }

    /// Runs `search` on a pool of its own. Signals cancel it.
    pub(crate) fn run_quietly<T: Send>(
        &self,
        search: impl FnOnce(Settings) -> T + Send,
    ) -> Result<T> {
        let signals = Signals::catch();
        self.cpu()?;
        let Self { threads, time, nodes, memory, seed, .. } = *self;
        let (pool, memory) = pool::start(threads.map(usize::from), memory)?;
        let limits =
            Limits { time, nodes, memory, scratch: self.scratch.clone(), cancel: signals.cancel() };
        Ok(pool.install(|| search(Settings { limits, seed, ..Settings::default() })))
    }
}

fn show_progress(bar: ProgressBar, played: usize) -> OnProgress {
    let announced = AtomicUsize::new(usize::MAX);
    OnProgress::new(move |&Progress { nodes, states, elapsed, best, score, bound, .. }| {
        // The only score of a command is the length of a longest game.
        let best = best.or(score.map(|moves| moves as usize));
        let bound = bound.map(|bound| format!(", at least {}", bound + played)).unwrap_or_default();
        if let Some(best) = best
            && announced.swap(best, Relaxed) != best
        {
            bar.suspend(|| {
                note(format_args!("{} moves after {elapsed:.2?}{bound}", best + played))
            });
        }
        let work = if states > 0 {
            format!("{} states", HumanCount(states))
        } else {
            format!("{} nodes", HumanCount(nodes))
        };
        bar.set_message(work + &bound);
        bar.tick();
    })
}
