//! A comparison as JSON and as CSV.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use crate::results::FORMAT;
use crate::{Baseline, Counterexample, Error, Results, Row};

impl Results {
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
        let claims = ["proven", "count", "verdict", "counterexample", "score"];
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
                row.score,
            ))?;
        }
        csv.flush()
    }
}
