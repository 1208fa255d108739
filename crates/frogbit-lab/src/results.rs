//! The rows of a comparison, and their files.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use crate::{Baseline, Counterexample, Error, Measure};

/// Format 1 had no measure, no rechecks, and nothing in a row after its length.
const FORMAT: u32 = 2;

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
    /// Whether it says that no game is cheaper.
    #[serde(default)]
    pub proven: bool,
    /// Its count, in decimal.
    pub count: Option<String>,
    /// Whether it rests on a user's rule, bound or solver, or on an adapted instance.
    #[serde(default)]
    pub is_suspect: bool,
    /// Whether its own game showed its lower bound to be false.
    #[serde(default)]
    pub has_false_bound: bool,
    /// In a recheck, the puzzle's bound at the start, by which counterexamples are ranked.
    pub size: Option<u32>,
}

impl Row {
    pub(crate) fn game_cost(&self) -> Option<u64> {
        self.cost
            .or(self.length.map(|moves| moves as u64))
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

    /// Reads what [`Results::write_json`] wrote.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Header {
            format: u32,
        }
        match serde_json::from_str(text)? {
            Header { format: 1..=FORMAT } => {
                Ok(Self { format: FORMAT, ..serde_json::from_str(text)? })
            }
            Header { format } => Err(Error::Format(format)),
        }
    }

    /// Writes everything as one JSON object, with the counterexamples under `unsound`, and under
    /// `unchecked` the claims that no recheck could settle.
    pub fn write_json(&self, mut out: impl Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct Judged<'a> {
            #[serde(flatten)]
            results: &'a Results,
            unsound: Vec<Counterexample>,
            unchecked: Vec<&'a Row>,
        }
        let unsound = self.counterexamples(Baseline::First);
        let unchecked = self.unchecked(Baseline::First);
        serde_json::to_writer(&mut out, &Judged { results: self, unsound, unchecked })?;
        writeln!(out)
    }

    /// Writes a row for each run. A name that a spreadsheet would take for a formula gets an
    /// apostrophe before it.
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        let text = |name: &str| {
            let is_live = name.starts_with(['\t', '\r'])
                || name.trim_start().starts_with(['=', '+', '-', '@']);
            format!("{}{name}", if is_live { "'" } else { "" })
        };
        // Quotes keep a name in one cell even where the spreadsheet splits at semicolons.
        let mut csv = csv::WriterBuilder::new()
            .has_headers(false)
            .quote_style(csv::QuoteStyle::NonNumeric)
            .from_writer(out);
        let budget = format!("budget_{}", self.budget.unit());
        let columns = [
            "heuristic",
            "method",
            "group",
            "instance",
            "seed",
            "status",
            "nodes",
            "seconds",
            "length",
        ];
        let setting = ["version", "cpu", &budget, "table_bytes", "measure"];
        let claims = ["proven", "count", "verdict", "counterexample"];
        csv.write_record(columns.into_iter().chain(setting).chain(claims))?;
        let (unsound, evidence) =
            (self.counterexamples(Baseline::First), self.evidence(Baseline::First));
        for row in &self.runs {
            let names =
                [&row.heuristic, &row.method, &row.group, &row.instance].map(|name| text(name));
            let flaw = unsound.iter().find(|flaw| flaw.contender == row.contender());
            let is_unchecked = evidence[row.instance.as_str()].leaves_unchecked(row);
            let verdict = flaw.map(|_| "unsound").or(is_unchecked.then_some("unchecked"));
            let budget = self.budget.amount().to_string();
            csv.serialize((
                (names, row.seed, row.status, row.nodes, row.seconds, row.length),
                (text(&self.version), text(&self.cpu), budget, self.table_bytes, self.measure),
                (row.proven, row.count.as_deref().map(text), verdict),
                flaw.map(|flaw| text(&format!("{}: {}", flaw.instance, flaw.cause))),
            ))?;
        }
        csv.flush()
    }
}
