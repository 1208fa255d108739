//! The results of a comparison, with one row for each run.

use serde::{Deserialize, Serialize};

use crate::Measure;

/// Format 1 had no measure, no rechecks, and nothing in a row after its length.
pub(crate) const FORMAT: u32 = 2;

/// What each run may spend.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Budget {
    /// Nodes.
    Nodes(u64),
    /// Time.
    Seconds(f64),
}

impl Budget {
    pub(crate) fn amount(self) -> f64 {
        match self {
            Self::Nodes(nodes) => nodes as f64,
            Self::Seconds(seconds) => seconds,
        }
    }

    pub(crate) fn unit(self) -> &'static str {
        match self {
            Self::Nodes(_) => "nodes",
            Self::Seconds(_) => "seconds",
        }
    }

    /// How much of it `row` used.
    pub(crate) fn spent(self, row: &Row) -> f64 {
        match self {
            Self::Nodes(_) => row.nodes as f64,
            Self::Seconds(_) => row.seconds,
        }
    }
}

/// How a run ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// It found a game, which was checked.
    Solved,
    /// It proved that there is none.
    Unsolvable,
    /// It counted the games.
    Counted,
    /// It gave a game that does not win.
    Invalid,
    /// It ran out of budget or of positions.
    #[default]
    Stopped,
}

/// One run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Row {
    /// The entry's name.
    pub heuristic: String,
    /// The strategy's name.
    pub method: String,
    /// The instance's group.
    pub group: String,
    /// The instance's name.
    pub instance: String,
    /// The seed.
    #[serde(with = "crate::seed")]
    pub seed: u64,
    /// How it ended.
    pub status: Status,
    /// The nodes that it made, and the states of its sweeps.
    pub nodes: u64,
    /// The time that it took.
    pub seconds: f64,
    /// The length of its game.
    pub length: Option<usize>,
    /// The cost of its game, which unless moves have costs is its length.
    pub cost: Option<u64>,
    /// Under [`Measure::Score`], the score of its game.
    pub score: Option<i64>,
    /// Whether it says that no game is better.
    #[serde(default)]
    pub proven: bool,
    /// Its count, in decimal.
    pub count: Option<String>,
    /// Whether it rests on a user's rule, bound or solver, or on an adapted instance.
    #[serde(default)]
    pub is_suspect: bool,
    /// Whether its own game showed its bound to be false.
    #[serde(default)]
    pub has_false_bound: bool,
    /// In a recheck, the puzzle's bound at the start, by which counterexamples are ranked.
    pub size: Option<u32>,
}

impl Row {
    /// What its game is judged by, where less is better: its cost, or its score with the other sign.
    pub(crate) fn loss(&self) -> Option<i128> {
        let cost = self.cost.or(self.length.map(|moves| moves as u64)).map(i128::from);
        self.score
            .map(|score| -i128::from(score))
            .or(cost)
            .filter(|_| self.status == Status::Solved)
    }

    /// Whether it claims more than a replay can show.
    pub(crate) fn claims_proof(&self) -> bool {
        self.proven || matches!(self.status, Status::Unsolvable | Status::Counted)
    }

    /// Whether it got what `measure` asks for.
    pub(crate) fn is_decided(&self, measure: Measure) -> bool {
        self.claims_proof() || self.status == Status::Solved && measure != Measure::Proof
    }

    /// The heuristic and the method, as the table names them.
    pub fn contender(&self) -> String {
        format!("{} {}", self.heuristic, self.method).trim_end().into()
    }
}

/// A comparison's runs, and what they were run with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Results {
    pub(crate) format: u32,
    /// The version of frogbit.
    pub version: String,
    /// The instruction set.
    pub cpu: String,
    /// The first seed.
    #[serde(with = "crate::seed")]
    pub seed: u64,
    /// What the contenders competed at.
    #[serde(default)]
    pub measure: Measure,
    /// The budget of each run.
    pub budget: Budget,
    /// The size to which each run's table could grow.
    pub table_bytes: usize,
    /// Whether every run was made.
    pub finished: bool,
    /// The runs.
    pub runs: Vec<Row>,
    /// What the built-in solver made of the instances whose claims were in doubt.
    #[serde(default)]
    pub rechecks: Vec<Row>,
}

impl Results {
    pub(crate) fn new(budget: Budget) -> Self {
        Self {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").into(),
            cpu: frogbit::Cpu::best().to_string(),
            seed: 0,
            measure: Measure::Game,
            budget,
            table_bytes: 16 << 20,
            finished: false,
            runs: Vec::new(),
            rechecks: Vec::new(),
        }
    }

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
}
