//! Finding false answers, by holding each run's claim against the games and counts of the other runs.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use crate::text::printable;
use crate::{Baseline, Results, Row, Status};

/// A claim that is false.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Counterexample {
    /// The contender that made it.
    pub contender: String,
    /// The smallest instance on which it made a false claim.
    pub instance: String,
    /// The claim, and what refutes it.
    pub cause: String,
    /// The number of its runs that made one.
    pub runs: usize,
}

impl fmt::Display for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { contender, instance, cause, runs } = self;
        let [contender, instance, cause] = [contender, instance, cause].map(|text| printable(text));
        let plural = if *runs == 1 { "" } else { "s" };
        write!(f, "{contender} is unsound in {runs} run{plural}. On {instance}, {cause}.")
    }
}

/// What the runs of one instance have shown.
#[derive(Default)]
pub(crate) struct Evidence<'a> {
    /// The run with the best game, which was replayed.
    best: Option<&'a Row>,
    /// Two counts that differ, or the only one. A trusted one stands alone.
    counts: Vec<&'a Row>,
    is_trusted: bool,
    /// Whether the built-in solver has proved its own answer.
    is_settled: bool,
}

impl<'a> Evidence<'a> {
    pub(crate) fn add(&mut self, row: &'a Row, is_trusted: bool) {
        if row
            .loss()
            .is_some_and(|cost| self.best.and_then(Row::loss).is_none_or(|least| cost < least))
        {
            self.best = Some(row);
        }
        self.is_settled |= is_trusted && !row.is_suspect && row.claims_proof();
        if row.count.is_none() || self.is_trusted {
            return;
        }
        if is_trusted {
            (self.counts, self.is_trusted) = (vec![row], true);
        } else if self.counts.len() < 2 && self.counts.iter().all(|old| old.count != row.count) {
            self.counts.push(row);
        }
    }

    /// Whether `row` makes a claim that needed a recheck, and nothing confirms or refutes it.
    pub(crate) fn leaves_unchecked(&self, row: &'a Row) -> bool {
        row.is_suspect && row.claims_proof() && !self.is_settled && self.refute(row).is_none()
    }

    /// What is wrong with the claim of `row`, and the run that shows it.
    pub(crate) fn refute(&self, row: &'a Row) -> Option<(String, &'a Row)> {
        let cause = match row.score {
            Some(_) => "its upper bound is below the score of its own game",
            None => "its lower bound is above the cost of its own game",
        };
        let by_itself = || (cause.into(), row);
        self.contradict(row).or(row.has_false_bound.then(by_itself))
    }

    fn contradict(&self, row: &'a Row) -> Option<(String, &'a Row)> {
        if row.status == Status::Invalid {
            return Some(("its game does not win".into(), row));
        }
        if let Some(count) = &row.count {
            let other = self.counts.iter().find(|other| other.count != row.count)?;
            let (name, theirs) = (other.contender(), other.count.as_ref()?);
            // A perft has a count for each depth.
            let mut pairs = count.split(' ').zip(theirs.split(' ')).enumerate();
            let (depth, (ours, theirs)) = pairs.find(|(_, (ours, theirs))| ours != theirs)?;
            let at = if count.contains(' ') { format!(" at depth {depth}") } else { String::new() };
            return Some((format!("it counts {ours}{at}, and {name} counts {theirs}"), other));
        }
        let (winner, least) = self.best.and_then(|row| Some((row, row.loss()?)))?;
        let claim = match (row.status, row.loss(), row.score) {
            (Status::Unsolvable, ..) => "it says unsolvable".into(),
            (_, Some(loss), _) if !row.proven || loss <= least => return None,
            (_, Some(_), Some(score)) => format!("it says that {score} is proven best"),
            (_, Some(cost), None) => format!("it says that {cost} is proven least"),
            _ => return None,
        };
        let fact = winner
            .score
            .map_or_else(|| format!("wins in {least}"), |score| format!("scores {score}"));
        Some((format!("{claim}, but {} {fact}", winner.contender()), winner))
    }
}

impl Results {
    /// By instance, what the runs, the rechecks and those of a saved baseline have shown.
    pub(crate) fn evidence<'a>(
        &'a self,
        baseline: Baseline<'a>,
    ) -> BTreeMap<&'a str, Evidence<'a>> {
        let mut all = BTreeMap::<_, Evidence>::new();
        for results in std::iter::once(self).chain(baseline.saved()) {
            for (rows, is_trusted) in [(&results.runs, false), (&results.rechecks, true)] {
                for row in rows {
                    all.entry(row.instance.as_str()).or_default().add(row, is_trusted);
                }
            }
        }
        all
    }

    /// For each unsound contender, its smallest counterexample. The runs of a saved `baseline` are
    /// evidence, and are judged too.
    pub fn counterexamples(&self, baseline: Baseline) -> Vec<Counterexample> {
        let evidence = self.evidence(baseline);
        let saved = baseline.saved().into_iter().flat_map(|saved| saved.by_contender(None));
        let saved = saved.map(|(name, rows)| (format!("the saved {name}"), rows));
        let judge = |(contender, rows): (String, Vec<&Row>)| {
            let refuted: Vec<_> = rows
                .into_iter()
                .filter_map(|row| Some((row, evidence[row.instance.as_str()].refute(row)?)))
                .collect();
            let (row, (cause, _)) = refuted
                .iter()
                .min_by_key(|(row, (_, witness))| (row.size.or(witness.size), witness.loss()))?;
            let (instance, cause) = (row.instance.clone(), cause.clone());
            Some(Counterexample { contender, instance, cause, runs: refuted.len() })
        };
        self.by_contender(None).into_iter().chain(saved).filter_map(judge).collect()
    }

    /// The runs whose claims rest on a user's work, where the recheck did not finish.
    pub fn unchecked<'a>(&'a self, baseline: Baseline<'a>) -> Vec<&'a Row> {
        let evidence = self.evidence(baseline);
        self.runs
            .iter()
            .filter(|row| evidence[row.instance.as_str()].leaves_unchecked(row))
            .collect()
    }

    /// Keeps those games of a `saved` run that refute a run of this one, so that its files show it.
    pub fn learn_from(&mut self, saved: &Self) {
        let evidence = saved.evidence(Baseline::First);
        let witnesses =
            self.runs.iter().filter_map(|row| evidence.get(row.instance.as_str())?.refute(row));
        let games: Vec<_> =
            witnesses.map(|(_, row)| row).filter(|row| row.length.is_some()).cloned().collect();
        self.rechecks.extend(games);
    }
}
