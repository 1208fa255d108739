//! The constructions of a tour keep to the limits of their run.

use frogbit_engine::{Outcome, Settings, Stop};
use frogbit_leaper::tour;

use crate::{leaper, open};

#[test]
fn repairs_count_as_nodes() {
    let mut settings = Settings::default();
    settings.limits.nodes = Some(500);
    let report = tour(&open(&leaper(&[(2, 2), (2, 3)]), "7x15000"), None, &settings);
    assert_eq!(report.outcome, Outcome::Stopped { reason: Stop::Nodes });
    assert!((500..5000).contains(&report.stats.nodes), "{} nodes", report.stats.nodes);
}
