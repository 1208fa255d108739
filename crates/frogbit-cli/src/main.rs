//! The `frogbit` command: arguments, progress and printing. The library does all the searching.

mod answer;
mod bench;
mod claims;
mod command;
mod input;
mod lab;
mod leaper;
mod long_run;
mod merge;
mod out;
mod paint;
mod pond;
mod pool;
mod race;
mod search;
mod signals;
mod swap;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;
use clap::error::ErrorKind;

use crate::command::Cli;

const BAD_INPUT: u8 = 2;
/// The status of a panic too.
const INTERNAL_ERROR: u8 = 101;

fn main() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error)
            if !error.use_stderr()
                || error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand =>
        {
            error.exit()
        }
        Err(error) => return refuse(&one_line(&error)),
    };
    let status = match run(cli) {
        Ok(status) => ExitCode::from(status),
        Err(error) if matches!(error.downcast_ref(), Some(frogbit::paint::Error::FalseBound)) => {
            note(error);
            ExitCode::from(INTERNAL_ERROR)
        }
        Err(error) => refuse(&format!("{error:#}")),
    };
    signals::die_if_caught();
    status
}

fn run(cli: Cli) -> anyhow::Result<u8> {
    signals::install()?;
    claims::claim_standard_outputs()?;
    cli.command.run(cli.json)?.print(cli.json)
}

/// Clap's message and tips, without its usage text.
fn one_line(error: &clap::Error) -> String {
    let text = error.to_string();
    let lines = text
        .lines()
        .take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
    // No value of ours begins with a dash, so the tip on passing one would mislead.
    let helps = |line: &&str| !line.is_empty() && !line.starts_with("tip: to pass");
    let words: Vec<_> = lines.map(str::trim).filter(helps).collect();
    words.join(" ").trim_start_matches("error: ").to_owned()
}

fn refuse(cause: &str) -> ExitCode {
    note(format_args!("error: {cause}"));
    ExitCode::from(BAD_INPUT)
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic on a closed pipe.
fn note(line: impl std::fmt::Display) {
    let _ = writeln!(std::io::stderr(), "{line}");
}
