//! One run of one contender, and the recheck of what it claims.

use std::time::{Duration, Instant};

use frogbit::solver::Answer;
use frogbit::{Outcome, Problem, Puzzle, Report, Settings, Stop, Strategy};

use crate::entry::{Kind, built_in};
use crate::{Budget, Entry, Error, Instance, Measure, Row, Status};

/// A search for a better game ends only when its budget is spent, so it may pass that by a fifth,
/// and by a batch of nodes or a tick of the clock.
const GRACE: f64 = 1.2;
const LAST_NODES: f64 = 8192.0;
const LAST_SECONDS: f64 = 0.02;

/// What a run is given.
pub(crate) struct Trial<'a, Q> {
    pub(crate) instance: &'a Instance<Q>,
    pub(crate) measure: Measure,
    pub(crate) budget: Budget,
    pub(crate) seed: u64,
    pub(crate) settings: Settings,
}

impl<Q: Problem> Trial<'_, Q> {
    /// The run's row, or `None` if it was cancelled.
    pub(crate) fn run(mut self, entry: &Entry<Q>, method: &Method) -> Result<Option<Row>, Error> {
        // Without a time, some solvers would take one of their own.
        (self.settings.limits.nodes, self.settings.limits.time) = match self.budget {
            Budget::Nodes(nodes) => (Some(nodes), Some(Duration::MAX)),
            Budget::Seconds(seconds) => {
                (None, Some(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)))
            }
        };
        self.settings.table_bytes =
            self.settings.table_bytes.filter(|_| entry.has_table).or(Some(0));
        let adapted = entry.adapt.as_ref().map(|adapt| adapt(&self.instance.problem));
        let problem = adapted.as_ref().unwrap_or(&self.instance.problem);
        let started = Instant::now();
        let report = (entry.solve)(problem, self.measure, method.strategy, &self.settings);
        let seconds = started.elapsed().as_secs_f64();
        if matches!(report.outcome, Answer::Count(_)) != (self.measure == Measure::Count) {
            return Err(Error::WrongQuestion(entry.name.clone()));
        }
        let mut row = Row { seconds, ..self.row(&entry.name, &method.name, report) };
        let allowed = match (self.measure, self.budget) {
            (Measure::Length | Measure::Score, Budget::Nodes(nodes)) => {
                GRACE * nodes as f64 + LAST_NODES
            }
            (Measure::Length | Measure::Score, Budget::Seconds(seconds)) => {
                GRACE * seconds + LAST_SECONDS
            }
            (_, budget) => budget.amount(),
        };
        if self.budget.spent(&row) > allowed && row.status != Status::Invalid {
            row = Row {
                status: Status::Stopped,
                length: None,
                cost: None,
                score: None,
                proven: false,
                count: None,
                ..row
            };
        }
        row.is_suspect = matches!(entry.kind, Kind::Solver | Kind::Bound)
            || adapted.is_some()
            || problem.without_own_rules().is_some();
        Ok(Some(row).filter(|_| !self.settings.limits.cancel.is_cancelled()))
    }

    /// What the built-in solver makes of the plain instance, without a user's rules and with far more
    /// time. If a run has called its game `proven`, it looks for the best, whatever is measured.
    pub(crate) fn recheck(mut self, Recheck { time, proven }: Recheck) -> Row {
        let plain = self.instance.problem.without_own_rules();
        (self.settings.limits.time, self.settings.table_bytes) = (Some(time), None);
        let problem = plain.as_ref().unwrap_or(&self.instance.problem);
        let measure =
            if proven && self.measure != Measure::Score { Measure::Proof } else { self.measure };
        let report = built_in(problem, measure, &self.settings);
        let row = self.row("the built-in", "solver", report);
        let puzzle = &*problem.puzzle();
        let bounds = puzzle.starts().into_iter().filter_map(|start| puzzle.bound(&start));
        Row { size: bounds.min(), ..row }
    }

    fn row(&self, heuristic: &str, method: &str, report: Report<Answer<Q::Game>>) -> Row {
        let Instance { name, group, problem } = self.instance;
        let row = Row {
            heuristic: heuristic.into(),
            method: method.into(),
            group: group.clone(),
            instance: name.clone(),
            seed: self.seed,
            nodes: report.stats.nodes + report.stats.states,
            seconds: report.stats.elapsed.as_secs_f64(),
            has_false_bound: report.cut_short == Some(Stop::FalseBound),
            ..Row::default()
        };
        match report.outcome {
            Answer::Game(Outcome::Solved { game, proven }) => {
                let (cost, score) = match self.measure {
                    Measure::Score => (None, problem.replay_score(game.as_ref())),
                    _ => (problem.replay(game.as_ref()), None),
                };
                if cost.is_none() && score.is_none() {
                    return Row { status: Status::Invalid, ..row };
                }
                Row {
                    status: Status::Solved,
                    length: Some(game.as_ref().len()),
                    cost,
                    score,
                    proven,
                    ..row
                }
            }
            Answer::Game(Outcome::Unsolvable) => Row { status: Status::Unsolvable, ..row },
            Answer::Count(Ok(count)) => {
                Row { status: Status::Counted, count: Some(count.to_string()), ..row }
            }
            Answer::Game(Outcome::Stopped { .. }) | Answer::Count(Err(_)) => row,
        }
    }
}

/// What the claims about one instance ask of its recheck.
#[derive(Clone, Copy)]
pub(crate) struct Recheck {
    pub(crate) time: Duration,
    pub(crate) proven: bool,
}

/// A strategy, and the name that an entry's rows give it.
pub(crate) struct Method {
    /// `None` is the default search for what is measured.
    pub(crate) strategy: Option<Strategy>,
    pub(crate) name: String,
}
