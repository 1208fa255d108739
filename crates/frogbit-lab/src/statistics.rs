//! Summaries of runs. A run that decided nothing is never dropped: it counts as costing more than
//! any that did.

use std::collections::BTreeMap;

use frogbit::Rng;

use crate::{Budget, Error, Results, Row, Status};

/// An undecided run costs this many budgets in the penalised mean and in ratios.
const PENALTY: f64 = 2.0;
const RESAMPLES: usize = 2000;

/// What contenders are compared with.
#[derive(Clone, Copy, Debug, Default)]
pub enum Baseline<'a> {
    /// The first contender.
    #[default]
    First,
    /// The contender with this name, or the first whose heuristic has it.
    Named(&'a str),
    /// In a saved run, the contender with the same name, or else its first.
    Saved(&'a Results),
}

impl Baseline<'_> {
    /// Checks that it suits a comparison of `contenders` under `budget`.
    pub fn check(self, contenders: &[String], budget: Budget) -> Result<(), Error> {
        match self {
            Self::Named(name) if !contenders.iter().any(|contender| is_called(contender, name)) => {
                Err(Error::UnknownBaseline { name: name.into(), valid: contenders.join(", ") })
            }
            Self::Saved(saved) if saved.budget != budget => {
                Err(Error::Incomparable("it had another budget"))
            }
            _ => Ok(()),
        }
    }
}

fn is_called(contender: &str, name: &str) -> bool {
    contender == name || contender.rsplit_once(' ').is_some_and(|(heuristic, _)| heuristic == name)
}

/// A contender's cost over the baseline's, paired by instance. Below 1 is better.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Ratio {
    /// The geometric mean, over the instances, of the ratio of their penalised means.
    pub mean: f64,
    /// Its 95% bootstrap interval. Instances are resampled rather than seeds, since a deterministic
    /// search gains no evidence from more seeds. There is none with fewer than five instances.
    pub interval: Option<(f64, f64)>,
}

/// The statistics of one contender.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Summary {
    /// Its heuristic and method.
    pub contender: String,
    /// The number of its runs.
    pub runs: usize,
    /// The share of them that found a game or proved that there is none.
    pub decided: f64,
    /// The median and the 90th percentile of nodes, or `None` where that run was undecided.
    pub nodes: [Option<f64>; 2],
    /// The same for seconds.
    pub seconds: [Option<f64>; 2],
    /// The mean cost in the budget's unit, with an undecided run costing twice the budget.
    pub penalised_mean: f64,
    /// The mean length of its games.
    pub length: Option<f64>,
    /// Nodes a second.
    pub rate: f64,
    /// `None` for the baseline itself, and where no instance is shared with it.
    pub ratio: Option<Ratio>,
}

impl Results {
    /// The runs of each contender, in the order in which they first appear.
    pub(crate) fn by_contender(&self, group: Option<&str>) -> Vec<(String, Vec<&Row>)> {
        let mut contenders: Vec<(String, Vec<&Row>)> = Vec::new();
        for row in self.runs.iter().filter(|row| group.is_none_or(|group| row.group == group)) {
            match contenders.iter_mut().find(|(_, rows)| {
                (&rows[0].heuristic, &rows[0].method) == (&row.heuristic, &row.method)
            }) {
                Some((_, rows)) => rows.push(row),
                None => contenders.push((row.contender(), vec![row])),
            }
        }
        contenders
    }

    /// The statistics of each contender, over one `group` of instances or over all.
    pub fn summaries(&self, baseline: Baseline, group: Option<&str>) -> Vec<Summary> {
        let (ours, saved) = (
            self.by_contender(group),
            if let Baseline::Saved(saved) = baseline {
                saved.by_contender(group)
            } else {
                Vec::new()
            },
        );
        let summary = |(name, rows): &(String, Vec<&Row>)| {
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
            Summary {
                contender: name.clone(),
                runs: rows.len(),
                decided: mean(rows.iter().map(|row| f64::from(row.status != Status::Stopped)))
                    .unwrap_or(0.0),
                nodes: percentiles(rows, |row| row.nodes as f64),
                seconds: percentiles(rows, |row| row.seconds),
                penalised_mean: mean(rows.iter().map(|row| self.penalised(row))).unwrap_or(0.0),
                length: mean(rows.iter().filter_map(|row| Some(row.length? as f64))),
                rate: rows.iter().map(|row| row.nodes as f64).sum::<f64>()
                    / rows.iter().map(|row| row.seconds).sum::<f64>().max(1e-9),
                ratio: against.and_then(|(_, theirs)| self.ratio(rows, theirs)),
            }
        };
        ours.iter().map(summary).collect()
    }

    fn penalised(&self, row: &Row) -> f64 {
        if row.status == Status::Stopped {
            PENALTY * self.budget.amount()
        } else {
            self.budget.spent(row)
        }
    }

    fn ratio(&self, ours: &[&Row], theirs: &[&Row]) -> Option<Ratio> {
        let [ours, theirs] = [ours, theirs].map(|rows| {
            let mut costs = BTreeMap::<_, Vec<_>>::new();
            rows.iter().for_each(|row| {
                costs.entry(&row.instance).or_default().push(self.penalised(row).max(1e-9))
            });
            costs
        });
        let cost = |costs: &Vec<f64>| mean(costs.iter().copied());
        let logs: Vec<_> = ours
            .iter()
            .filter_map(|(instance, costs)| {
                Some((cost(costs)? / cost(theirs.get(instance)?)?).ln())
            })
            .collect();
        let mut rng = Rng::new(0);
        let mut means: Vec<_> = (0..RESAMPLES)
            .filter_map(|_| mean(logs.iter().map(|_| logs[rng.below(logs.len())])))
            .collect();
        means.sort_by(f64::total_cmp);
        let interval = (logs.len() >= 5)
            .then(|| (means[RESAMPLES / 40].exp(), means[RESAMPLES - 1 - RESAMPLES / 40].exp()));
        Some(Ratio { mean: mean(logs.iter().copied())?.exp(), interval })
    }
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

/// The median and the 90th percentile, by nearest rank.
fn percentiles(rows: &[&Row], value: impl Fn(&Row) -> f64) -> [Option<f64>; 2] {
    let mut decided: Vec<_> =
        rows.iter().filter(|row| row.status != Status::Stopped).map(|row| value(row)).collect();
    decided.sort_by(f64::total_cmp);
    [50, 90].map(|percent| decided.get((rows.len() * percent).div_ceil(100) - 1).copied())
}
