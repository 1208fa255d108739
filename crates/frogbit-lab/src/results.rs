//! The rows of a comparison, and their files.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use crate::Error;

pub(crate) const FORMAT: u32 = 1;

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// It found a game, which was checked.
    Solved,
    /// It proved that there is none.
    Unsolvable,
    /// It ran out of budget or of positions.
    Stopped,
}

/// One run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    /// The nodes that it made.
    pub nodes: u64,
    /// The time that it took.
    pub seconds: f64,
    /// The length of its game.
    pub length: Option<usize>,
}

impl Row {
    /// The heuristic and the method, as the table names them.
    pub fn contender(&self) -> String {
        format!("{} {}", self.heuristic, self.method)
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
    /// The budget of each run.
    pub budget: Budget,
    /// The size to which each run's table could grow.
    pub table_bytes: usize,
    /// Whether every run was made.
    pub finished: bool,
    /// The runs.
    pub runs: Vec<Row>,
}

impl Results {
    /// Reads what [`Results::write_json`] wrote.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Header {
            format: u32,
        }
        match serde_json::from_str(text)? {
            Header { format: FORMAT } => Ok(serde_json::from_str(text)?),
            Header { format } => Err(Error::Format(format)),
        }
    }

    /// Writes everything as one JSON object.
    pub fn write_json(&self, mut out: impl Write) -> io::Result<()> {
        serde_json::to_writer(&mut out, self)?;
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
        csv.write_record(columns.into_iter().chain(["version", "cpu", &budget, "table_bytes"]))?;
        for row in &self.runs {
            let [heuristic, method, group, instance] =
                [&row.heuristic, &row.method, &row.group, &row.instance].map(|name| text(name));
            let row = Row { heuristic, method, group, instance, ..row.clone() };
            csv.serialize((
                row,
                text(&self.version),
                text(&self.cpu),
                self.budget.amount().to_string(),
                self.table_bytes,
            ))?;
        }
        csv.flush()
    }
}
