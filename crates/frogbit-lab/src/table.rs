//! The report as a table of text.

use std::collections::BTreeSet;
use std::fmt;

use crate::text::printable;
use crate::{Baseline, Gain, Measure, Ratio, Results, Summary};

/// A report, to be printed.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Table<'a> {
    results: &'a Results,
    baseline: Baseline<'a>,
    by_group: bool,
}

impl Results {
    /// The report, against the first contender.
    pub fn table(&self) -> Table<'_> {
        Table { results: self, baseline: Baseline::First, by_group: false }
    }
}

impl<'a> Table<'a> {
    /// The same report against `baseline`.
    pub fn against(self, baseline: Baseline<'a>) -> Self {
        Self { baseline, ..self }
    }

    /// The same report, with or without a part for each group of instances.
    pub fn by_group(self, by_group: bool) -> Self {
        Self { by_group, ..self }
    }
}

/// Three figures, with a metric prefix.
pub(crate) fn short(value: f64) -> String {
    let prefixes = [(1e9, "G"), (1e6, "M"), (1e3, "k"), (1.0, ""), (1e-3, "m"), (1e-6, "u")];
    let (unit, prefix) =
        prefixes.into_iter().find(|&(unit, _)| value >= unit * 0.9995).unwrap_or((1.0, ""));
    let places = [99.95, 9.995].into_iter().filter(|&limit| value / unit < limit).count();
    let figures = format!("{:.places$}", value / unit);
    format!(
        "{}{prefix}",
        if places > 0 { figures.trim_end_matches('0').trim_end_matches('.') } else { &figures }
    )
}

fn cells(summary: &Summary) -> Vec<String> {
    let or_dash = |value: Option<f64>, unit| value.map_or("-".into(), |value| short(value) + unit);
    let of_ratio = summary.ratio.map(|Ratio { mean, interval }| {
        (format!("{mean:.2}"), interval.map(|(low, high)| format!("{low:.2} to {high:.2}")))
    });
    let of_gain = summary.gain.map(|Gain { mean, interval }| {
        (format!("{mean:+.1}"), interval.map(|(low, high)| format!("{low:+.1} to {high:+.1}")))
    });
    let ratio = match (of_ratio.or(of_gain), summary.verdict()) {
        (Some((mean, Some(interval))), Some(verdict)) if summary.unsound.is_none() => {
            format!("{mean} ({interval}) {verdict}")
        }
        (_, Some(verdict)) => verdict.into(),
        (Some((mean, _)), None) => format!("{mean} (too few instances)"),
        (None, None) => "-".into(),
    };
    let interval =
        summary.interval.map(|(low, high)| format!(" ({} to {})", short(low), short(high)));
    let mut cells = vec![printable(&summary.contender), format!("{:.1}%", 100.0 * summary.decided)];
    cells.extend(summary.nodes.map(|nodes| or_dash(nodes, "")));
    cells.extend(summary.seconds.map(|seconds| or_dash(seconds, "s")));
    cells.extend([
        short(summary.penalised_mean) + &interval.unwrap_or_default(),
        summary.score.or(summary.length).map_or("-".into(), |mean| format!("{mean:.1}")),
        short(summary.rate),
        ratio,
    ]);
    cells
}

impl fmt::Display for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Results { runs, measure, budget, finished, .. } = self.results;
        let [penalised, size, against] = match measure {
            Measure::Score => ["behind the best (95%)", "score", "score over baseline (95%)"],
            _ => ["penalised (95%)", "length", "cost over baseline (95%)"],
        };
        let headings = [
            "contender",
            "solved",
            "nodes",
            "p90",
            "time",
            "p90",
            penalised,
            size,
            "nodes/s",
            against,
        ];
        let mut groups = Vec::new();
        for group in runs.iter().map(|row| self.by_group.then_some(row.group.as_str())) {
            groups.extend(Some(group).filter(|group| !groups.contains(group)));
        }
        for group in groups {
            let summaries = self.results.summaries(self.baseline, group);
            let lines: Vec<_> = std::iter::once(headings.map(String::from).into())
                .chain(summaries.iter().map(cells))
                .collect();
            let width = |column: usize| {
                lines
                    .iter()
                    .map(|line: &Vec<String>| line[column].chars().count())
                    .max()
                    .unwrap_or(0)
            };
            group.iter().try_for_each(|group| writeln!(f, "{}", printable(group)))?;
            for line in &lines {
                write!(f, "{:1$}", line[0], width(0))?;
                (1..9).try_for_each(|column| write!(f, "  {:>1$}", line[column], width(column)))?;
                writeln!(f, "  {}", line[9])?;
            }
            writeln!(f)?;
        }
        for counterexample in self.results.counterexamples(self.baseline) {
            writeln!(f, "{counterexample}")?;
        }
        let unchecked = self.results.unchecked(self.baseline);
        let open: BTreeSet<_> = unchecked.iter().map(|row| &row.instance).collect();
        if !open.is_empty() {
            writeln!(
                f,
                "On {} of the instances the claims are unchecked, since the built-in solver did not finish.",
                open.len()
            )?;
        }
        let (goal, penalty) = match measure {
            Measure::Game => ("any game", "the budget"),
            Measure::Proof => ("a proof", "the budget"),
            Measure::Count => ("a count", "the budget"),
            Measure::Length => ("a short game", "the longest game found"),
            Measure::Score => ("a high score", "the points that the worst game is behind"),
        };
        let cut_short = if *finished { "" } else { ", cut short" };
        writeln!(
            f,
            "{} runs of at most {} {} for {goal}{cut_short}. Nodes and time are medians.",
            runs.len(),
            short(budget.amount()),
            budget.unit()
        )?;
        write!(
            f,
            "An undecided run ranks last (-), and costs twice {penalty} in the means over all runs."
        )
    }
}
