//! Summaries of runs. A run that decided nothing is never dropped: it counts as costing more than
//! any that did.

use std::collections::BTreeMap;

use frogbit::solver::Rng;

use crate::baseline::is_called;
use crate::{Baseline, Counterexample, Measure, Results, Row, Status};

/// An undecided run costs this many budgets in the penalised mean and in ratios.
const PENALTY: f64 = 2.0;
const RESAMPLES: usize = 2000;

/// A contender's cost over the baseline's, paired by instance. Below 1 is better.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Ratio {
    /// The geometric mean, over the instances, of the ratio of their penalised means.
    pub mean: f64,
    /// Its 95% bootstrap interval. Instances are resampled rather than seeds, since a deterministic
    /// search gains no evidence from more seeds. There is none with fewer than five instances.
    pub interval: Option<(f64, f64)>,
}

/// A contender's score less the baseline's, paired by instance. Above 0 is better.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Gain {
    /// The mean over the instances.
    pub mean: f64,
    /// Its 95% bootstrap interval, as for a [`Ratio`].
    pub interval: Option<(f64, f64)>,
}

/// The statistics of one contender.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// Its heuristic and method.
    pub contender: String,
    /// The number of its runs.
    pub runs: usize,
    /// The share of them that got what was asked for.
    pub decided: f64,
    /// The median and the 90th percentile of nodes, or `None` where that run was undecided.
    pub nodes: [Option<f64>; 2],
    /// The same for seconds.
    pub seconds: [Option<f64>; 2],
    /// The mean cost in the budget's unit, with an undecided run costing twice the budget. For
    /// [`Measure::Length`] it is in moves, and no game costs twice the longest that any run found. For
    /// [`Measure::Score`] it is in points behind the best that any run found, and no game is twice as far behind as the worst.
    pub penalised_mean: f64,
    /// Its 95% bootstrap interval over the instances, if there are five.
    pub interval: Option<(f64, f64)>,
    /// The mean length of its games.
    pub length: Option<f64>,
    /// Under [`Measure::Score`], the mean score of its games.
    pub score: Option<f64>,
    /// Nodes a second.
    pub rate: f64,
    /// `None` for the baseline itself, and where no instance is shared with it.
    pub ratio: Option<Ratio>,
    /// In place of that under [`Measure::Score`], since a score may be 0 or less.
    pub gain: Option<Gain>,
    /// If it made a false claim anywhere in the suite, the smallest counterexample.
    pub unsound: Option<Counterexample>,
    /// The number of its runs whose claims could not be checked.
    pub unchecked: usize,
}

impl Summary {
    /// `unsound` or `unchecked`, or else by the interval of the ratio or the gain `better`, `worse` or `unclear`.
    pub fn verdict(&self) -> Option<&'static str> {
        let of_ratio =
            self.ratio.and_then(|ratio| ratio.interval).map(|(low, high)| (high < 1.0, low > 1.0));
        let of_gain =
            self.gain.and_then(|gain| gain.interval).map(|(low, high)| (low > 0.0, high < 0.0));
        Some(match of_ratio.or(of_gain) {
            _ if self.unsound.is_some() => "unsound",
            _ if self.unchecked > 0 => "unchecked",
            Some((true, _)) => "better",
            Some((_, true)) => "worse",
            interval => interval.map(|_| "unclear")?,
        })
    }
}

impl Results {
    /// The statistics of each contender, over one `group` of instances or over all.
    pub fn summaries(&self, baseline: Baseline, group: Option<&str>) -> Vec<Summary> {
        let (ours, unsound) = (self.by_contender(group), self.counterexamples(baseline));
        let saved = baseline.saved().map(|saved| saved.by_contender(group)).unwrap_or_default();
        let (costs, evidence) = (Costs::new(self, baseline.saved()), self.evidence(baseline));
        let is_unchecked = |row: &&&Row| evidence[row.instance.as_str()].leaves_unchecked(row);
        let summary = |(name, rows): &(String, Vec<&Row>)| {
            let own: Vec<_> = costs.by_instance(rows).into_values().collect();
            let against = match baseline {
                Baseline::First => ours.first().filter(|(other, _)| other != name),
                Baseline::Named(wanted) => ours
                    .iter()
                    .find(|(other, _)| is_called(other, wanted))
                    .filter(|(other, _)| other != name),
                Baseline::Saved(_) => {
                    saved.iter().find(|(other, _)| other == name).or(saved.first())
                }
            };
            let excess = against.and_then(|(_, theirs)| costs.excess(rows, theirs));
            let (in_points, in_logs) =
                if self.measure == Measure::Score { (excess, None) } else { (None, excess) };
            Summary {
                contender: name.clone(),
                runs: rows.len(),
                decided: mean(rows.iter().map(|row| f64::from(row.is_decided(self.measure))))
                    .unwrap_or(0.0),
                nodes: self.percentiles(rows, |row| row.nodes as f64),
                seconds: self.percentiles(rows, |row| row.seconds),
                penalised_mean: mean(own.iter().copied()).unwrap_or(0.0),
                interval: bootstrap(&own),
                length: mean(rows.iter().filter_map(|row| Some(row.length? as f64))),
                rate: rows.iter().map(|row| row.nodes as f64).sum::<f64>()
                    / rows.iter().map(|row| row.seconds).sum::<f64>().max(1e-9),
                score: mean(rows.iter().filter_map(|row| Some(row.score? as f64))),
                ratio: in_logs.map(|Excess { mean, interval }| Ratio {
                    mean: mean.exp(),
                    interval: interval.map(|(low, high)| (low.exp(), high.exp())),
                }),
                gain: in_points.map(|Excess { mean, interval }| Gain {
                    mean: 0.0 - mean,
                    interval: interval.map(|(low, high)| (0.0 - high, 0.0 - low)),
                }),
                unsound: unsound.iter().find(|flaw| flaw.contender == *name).cloned(),
                unchecked: rows.iter().filter(is_unchecked).count(),
            }
        };
        ours.iter().map(summary).collect()
    }

    /// Whether these runs cost less than the `other` ones, by the geometric mean over instances, or score more.
    pub(crate) fn beats(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|results| results.runs.iter().collect::<Vec<_>>());
        mean(Costs::new(self, Some(other)).excesses(&ours, &theirs).into_iter())
            .is_some_and(|excess| excess < 0.0)
    }

    /// The median and the 90th percentile, by nearest rank.
    fn percentiles(&self, rows: &[&Row], value: impl Fn(&Row) -> f64) -> [Option<f64>; 2] {
        let decided = rows.iter().filter(|row| row.is_decided(self.measure));
        let mut values: Vec<_> = decided.map(|row| value(row)).collect();
        values.sort_by(f64::total_cmp);
        [50, 90].map(|percent| values.get((rows.len() * percent).div_ceil(100) - 1).copied())
    }
}

/// What a run costs, by the comparison's measure.
pub(crate) struct Costs<'a> {
    results: &'a Results,
    /// By instance, the longest game that any run found.
    longest: BTreeMap<&'a str, usize>,
    /// By instance, the worst score and the best.
    scores: BTreeMap<&'a str, [i64; 2]>,
}

/// By how much one contender's costs pass another's: the mean over instances, and its interval.
#[derive(Clone, Copy)]
struct Excess {
    mean: f64,
    interval: Option<(f64, f64)>,
}

impl<'a> Costs<'a> {
    pub(crate) fn new(results: &'a Results, saved: Option<&'a Results>) -> Self {
        let (mut longest, mut scores) = (BTreeMap::new(), BTreeMap::new());
        for row in saved.into_iter().chain([results]).flat_map(|results| &results.runs) {
            if let Some(length) = row.length {
                let most = longest.entry(row.instance.as_str()).or_default();
                *most = length.max(*most);
            }
            if let Some(score) = row.score {
                let [worst, best] = scores.entry(row.instance.as_str()).or_insert([score; 2]);
                (*worst, *best) = (score.min(*worst), score.max(*best));
            }
        }
        Self { results, longest, scores }
    }

    /// The cost of a run that got what is measured.
    pub(crate) fn of_decided(&self, row: &Row) -> Option<f64> {
        match self.results.measure {
            Measure::Length => {
                row.length.filter(|_| row.status == Status::Solved).map(|moves| moves as f64)
            }
            Measure::Score => {
                Some(self.scores.get(row.instance.as_str())?[1].abs_diff(row.score?) as f64)
            }
            measure => row.is_decided(measure).then(|| self.results.budget.spent(row)),
        }
    }

    /// There is no length or score to compare on an instance that no run won.
    fn penalised(&self, row: &Row) -> Option<f64> {
        let most = match self.results.measure {
            Measure::Length => *self.longest.get(row.instance.as_str())? as f64,
            Measure::Score => {
                self.scores
                    .get(row.instance.as_str())
                    .map(|&[worst, best]| best.abs_diff(worst).max(1))? as f64
            }
            _ => self.results.budget.amount(),
        };
        Some(self.of_decided(row).unwrap_or(PENALTY * most))
    }

    fn by_instance<'r>(&self, rows: &[&'r Row]) -> BTreeMap<&'r str, f64> {
        let mut costs = BTreeMap::<_, Vec<_>>::new();
        for row in rows {
            costs.entry(row.instance.as_str()).or_default().extend(self.penalised(row));
        }
        costs
            .into_iter()
            .filter_map(|(name, costs)| Some((name, mean(costs.into_iter())?)))
            .collect()
    }

    /// For each instance that both have, the difference of their costs: in points, or else of their logarithms.
    fn excesses(&self, ours: &[&Row], theirs: &[&Row]) -> Vec<f64> {
        let [ours, theirs] = [ours, theirs].map(|rows| self.by_instance(rows));
        let excess = |(name, cost): (_, f64)| {
            let other: f64 = *theirs.get(name)?;
            Some(if self.results.measure == Measure::Score {
                cost - other
            } else {
                (cost.max(1e-9) / other.max(1e-9)).ln()
            })
        };
        ours.into_iter().filter_map(excess).collect()
    }

    fn excess(&self, ours: &[&Row], theirs: &[&Row]) -> Option<Excess> {
        let excesses = self.excesses(ours, theirs);
        Some(Excess { interval: bootstrap(&excesses), mean: mean(excesses.into_iter())? })
    }
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

/// The 95% interval of the mean of `values`, if there are five.
fn bootstrap(values: &[f64]) -> Option<(f64, f64)> {
    let mut rng = Rng::new(0);
    let mut means: Vec<_> = (0..RESAMPLES)
        .filter_map(|_| mean(values.iter().map(|_| values[rng.below(values.len())])))
        .collect();
    means.sort_by(f64::total_cmp);
    (values.len() >= 5).then(|| (means[RESAMPLES / 40], means[RESAMPLES - 1 - RESAMPLES / 40]))
}
