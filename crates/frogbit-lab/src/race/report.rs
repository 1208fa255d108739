//! The results of a race, as Markdown tables.

use std::fmt;
use std::time::Duration;

use super::{Heat, Measured, Verdict};
use crate::table::short;
use crate::text::{in_markdown, printable};
use crate::{Baseline, Budget, Ratio, Results, Row, Status};

/// A longer name of a case is cut.
const NAME_LETTERS: usize = 60;

/// Every heat of a race. It prints as a summary for each rival, and what went wrong.
#[derive(Clone, Debug)]
pub struct Standings {
    /// The heats, by case.
    pub heats: Vec<Heat>,
    pub(super) timeout: Duration,
}

impl Heat {
    /// The head of the table whose rows are heats.
    pub const HEAD: &str =
        "| Case | Solver | Time | Wall | Nodes | Nodes/s | Memory |\n|---|---|--:|--:|--:|--:|--:|";

    /// What its answer cost, if it has one that stands.
    pub fn measured(&self) -> Option<&Measured> {
        match &self.verdict {
            Verdict::Right(measured) | Verdict::Unchecked(measured) => Some(measured),
            Verdict::OutOfTime | Verdict::Failed(_) => None,
        }
    }

    fn short_case(&self) -> String {
        match self.case.char_indices().nth(NAME_LETTERS) {
            Some((end, _)) => in_markdown(&self.case[..end]) + "...",
            None => in_markdown(&self.case),
        }
    }
}

impl fmt::Display for Heat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "| {} | {} | ", self.short_case(), in_markdown(&self.solver))?;
        let Some(&Measured { seconds, wall, nodes, peak_bytes }) = self.measured() else {
            let word = if self.verdict == Verdict::OutOfTime { "out of time" } else { "FAILED" };
            return write!(f, "{word} | | | | |");
        };
        let mark = if matches!(self.verdict, Verdict::Unchecked(_)) { ", unchecked" } else { "" };
        let work = nodes
            .map_or("|".into(), |nodes| format!("{nodes} | {}", short(nodes as f64 / seconds)));
        write!(
            f,
            "{}s{mark} | {}s | {work} | {} MB |",
            short(seconds),
            short(wall),
            peak_bytes / 1_000_000
        )
    }
}

impl Standings {
    /// Whether some rival gave a wrong answer, or broke the protocol.
    pub fn has_failure(&self) -> bool {
        self.heats.iter().any(|heat| matches!(heat.verdict, Verdict::Failed(_)))
    }

    /// The heats as runs of the lab, which has the statistics.
    fn results(&self, time: fn(&Measured) -> f64) -> Results {
        let row = |heat: &Heat| Row {
            heuristic: heat.solver.clone(),
            instance: heat.case.clone(),
            status: heat.measured().map_or(Status::Stopped, |_| Status::Solved),
            seconds: heat.measured().map_or(0.0, time),
            ..Row::default()
        };
        let runs = self.heats.iter().map(row).collect();
        Results { runs, ..Results::new(Budget::Seconds(self.timeout.as_secs_f64())) }
    }
}

impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let times: [fn(&Measured) -> f64; 2] = [|run| run.seconds, |run| run.wall];
        let [reported, wall] =
            times.map(|time| self.results(time).summaries(Baseline::First, None));
        let ratio = |ratio| match ratio {
            Some(Ratio { mean, interval: Some((low, high)) }) => {
                format!("{mean:.2} ({low:.2} to {high:.2})")
            }
            Some(Ratio { mean, .. }) => format!("{mean:.2}"),
            None => String::new(),
        };
        writeln!(
            f,
            "| Solver | Cases | Decided | Median | p90 | Time over the first's (95%) | The same by wall |"
        )?;
        writeln!(f, "|---|--:|--:|--:|--:|--:|--:|")?;
        for (own, by_wall) in reported.iter().zip(wall) {
            let [median, slow] =
                own.seconds.map(|time| time.map_or("-".into(), |time| short(time) + "s"));
            let (name, runs, decided) =
                (in_markdown(&own.contender), own.runs, 100.0 * own.decided);
            let [own, by_wall] = [own.ratio, by_wall.ratio].map(ratio);
            writeln!(
                f,
                "| {name} | {runs} | {decided:.1}% | {median} | {slow} | {own} | {by_wall} |"
            )?;
        }
        write!(
            f,
            "\nA ratio is the geometric mean over shared cases, with twice {:?} for no answer.",
            self.timeout
        )?;
        for heat in &self.heats {
            if let Verdict::Failed(cause) = &heat.verdict {
                write!(f, "\n\n{} FAILED on {}:\n", in_markdown(&heat.solver), heat.short_case())?;
                cause.lines().try_for_each(|line| write!(f, "\n    {}", printable(line)))?;
            }
        }
        Ok(())
    }
}
