//! Racing programs that take the arguments of the `frogbit` command, and checking their answers.
//!
//! Each case is run by every rival in a process of its own, one at a time.

mod case;
mod cases;
mod launch;
mod process;
mod report;

use std::ffi::OsString;
use std::process::Command;
use std::time::{Duration, Instant};

use frogbit::Cancel;
use serde::{Deserialize, Serialize};

pub use self::case::{Case, Reply, Task};
pub use self::cases::{fresh, standard};
use self::process::Ending;
pub use self::report::Standings;
use crate::soundness::Evidence;
use crate::{Error, Row, Status};

/// The variable that tells a rival how many threads it may use.
pub const THREADS: &str = "FROGBIT_THREADS";
/// The exit status by which a rival passes over a case.
pub const UNSUPPORTED: i32 = 2;
const GAVE_UP: i32 = 3;
/// A case is run again only until this much time has gone.
const ENOUGH: Duration = Duration::from_secs(1);

type Commands = dyn Fn(&Case, &[OsString]) -> Option<Command> + Send + Sync;

/// A program that takes part.
pub struct Rival {
    name: String,
    command: Box<Commands>,
}

impl Rival {
    /// A rival whose `command` is made from a case and its arguments. It may pass over the case.
    /// The command's program, arguments, variables and folder are used.
    pub fn new(
        name: impl Into<String>,
        command: impl Fn(&Case, &[OsString]) -> Option<Command> + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.into(), command: Box::new(command) }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }
}

impl std::str::FromStr for Rival {
    type Err = Error;

    /// Reads `NAME=COMMAND`. The shell runs the command, with a case's arguments after it.
    fn from_str(text: &str) -> Result<Self, Error> {
        let parts = text.split_once('=').map(|(name, line)| (name.trim(), line.trim().to_owned()));
        let (name, line) = parts
            .filter(|(name, line)| !name.is_empty() && !line.is_empty())
            .ok_or(Error::Rival)?;
        Ok(Self::new(name, move |_, arguments| {
            (!arguments.is_empty()).then(|| process::shell(&line, arguments))
        }))
    }
}

/// What a right answer cost.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Measured {
    /// The rival's own figure, which leaves out start-up, or else the same as `wall`.
    pub seconds: f64,
    /// The time from its start to its end.
    pub wall: f64,
    /// The nodes that it reports.
    pub nodes: Option<u64>,
    /// Its greatest resident memory.
    pub peak_bytes: u64,
}

/// How a rival did on a case.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// Its game was replayed, and any claim of proof is the known one or the first rival's.
    Right(Measured),
    /// Nothing refutes its claim, and nothing confirms it.
    Unchecked(Measured),
    /// It gave up, or was stopped.
    OutOfTime,
    /// Its answer is wrong, or it broke the protocol.
    Failed(String),
}

/// One rival on one case.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Heat {
    /// The case's name.
    pub case: String,
    /// The rival's name.
    pub solver: String,
    /// How it did.
    pub verdict: Verdict,
}

/// The rivals, and the terms on which they meet.
pub struct Race {
    /// The first is the baseline. Where no answer is known, its claims are the check on the others'.
    pub rivals: Vec<Rival>,
    /// The wall time that one run may take.
    pub timeout: Duration,
    /// The threads that each rival is told to use.
    pub threads: usize,
    /// The most runs of a case, of which the quickest counts. With more than one, a rival could store
    /// its answer.
    pub runs: usize,
    /// Ends the race, and stops the rival that is running.
    pub cancel: Cancel,
}

/// What a rival said, and what that cost; or why it has no answer.
type Entered = Result<(Row, Measured), Verdict>;

impl Race {
    /// Runs each of `cases`, and calls `on_heat` as soon as a heat is judged.
    pub fn run(&self, cases: &[Case], mut on_heat: impl FnMut(&Heat)) -> Result<Standings, Error> {
        crate::lab::all_differ(self.rivals.iter().map(|rival| &rival.name))?;
        crate::lab::all_differ(cases.iter().map(|case| &case.name))?;
        if cases.is_empty() {
            return Err(Error::Empty);
        }
        let mut heats = Vec::new();
        for case in cases {
            let judged = self.heats(case).map_err(Error::Io)?;
            if self.cancel.is_cancelled() {
                break;
            }
            judged.iter().for_each(&mut on_heat);
            heats.extend(judged);
        }
        Ok(Standings { heats, timeout: self.timeout })
    }

    fn heats(&self, case: &Case) -> std::io::Result<Vec<Heat>> {
        let folder = tempfile::tempdir()?;
        let mut entered = Vec::new();
        for rival in &self.rivals {
            if let Some(mut command) = (rival.command)(case, &case.arguments(folder.path())?) {
                command.env(THREADS, self.threads.to_string());
                entered.extend(self.best_run(&mut command, case, rival).map(|run| (rival, run)));
            }
        }
        let rows = || entered.iter().filter_map(|(_, run)| run.as_ref().ok()).map(|(row, _)| row);
        let known = case.known();
        let first = rows().find(|row| row.heuristic == self.rivals[0].name && row.claims_proof());
        let (truth, mut evidence) = (known.as_ref().or(first), Evidence::default());
        truth.into_iter().for_each(|row| evidence.add(row, true));
        rows().for_each(|row| evidence.add(row, false));
        let judge = |(row, measured): &(Row, Measured)| match (evidence.refute(row), truth) {
            (Some((cause, _)), _) => Verdict::Failed(cause),
            (None, None) if row.claims_proof() => Verdict::Unchecked(measured.clone()),
            (None, _) => Verdict::Right(measured.clone()),
        };
        let heat = |(rival, run): &(&Rival, Entered)| Heat {
            case: case.name.clone(),
            solver: rival.name.clone(),
            verdict: run.as_ref().map_or_else(Verdict::clone, judge),
        };
        Ok(entered.iter().map(heat).collect())
    }

    /// The quickest of a few runs, or `None` if the rival passes over the case.
    fn best_run(&self, command: &mut Command, case: &Case, rival: &Rival) -> Option<Entered> {
        let (started, mut best) = (Instant::now(), self.run_once(command, case, rival)?);
        for _ in (1..self.runs).take_while(|_| started.elapsed() < ENOUGH) {
            let Ok((claim, old)) = &best else { break };
            best = match self.run_once(command, case, rival)? {
                Ok((row, _)) if (row.status, &row.count) != (claim.status, &claim.count) => {
                    Err(Verdict::Failed("its answer changes from run to run".into()))
                }
                Ok((_, new)) if new.seconds >= old.seconds => continue,
                other => other,
            };
        }
        Some(best)
    }

    fn run_once(&self, command: &mut Command, case: &Case, rival: &Rival) -> Option<Entered> {
        let ran = match process::run(command, self.timeout, case.most_output(), &self.cancel) {
            Ok(ran) => ran,
            Err(error) => return Some(Err(Verdict::Failed(format!("it cannot be run: {error}")))),
        };
        let failed = |cause: String| {
            let errors = String::from_utf8_lossy(&ran.errors);
            Verdict::Failed(match errors.trim() {
                "" => cause,
                errors => format!("{cause}\n{errors}"),
            })
        };
        let (status, peak_bytes) = match ran.ending {
            Ending::Exited(status, _) if status.code() == Some(UNSUPPORTED) => return None,
            Ending::Exited(status, _) if status.code() == Some(GAVE_UP) => {
                return Some(Err(Verdict::OutOfTime));
            }
            Ending::Exited(status, peak_bytes) => (status, peak_bytes),
            Ending::Stopped => return Some(Err(Verdict::OutOfTime)),
            Ending::Flooded => return Some(Err(failed("it floods its output".into()))),
        };
        let reply = match serde_json::from_slice::<Reply>(&ran.output) {
            Ok(reply)
                if status.success() || status.code() == Some(1) && reply.status == "unsolvable" =>
            {
                reply
            }
            Err(error) if status.success() => {
                return Some(Err(failed(format!("bad JSON: {error}"))));
            }
            _ => return Some(Err(failed(status.to_string()))),
        };
        let wall = ran.wall.as_secs_f64();
        let seconds =
            reply.seconds.filter(|&seconds| 0.0 < seconds && seconds < wall).unwrap_or(wall);
        Some(match case.claim(&reply) {
            Ok(row) if row.status == Status::Stopped => Err(Verdict::OutOfTime),
            Ok(row) => Ok((
                Row { heuristic: rival.name.clone(), ..row },
                Measured { seconds, wall, nodes: reply.nodes, peak_bytes },
            )),
            Err(cause) => Err(failed(cause)),
        })
    }
}
