//! A puzzle that is not about frogs, checked against a published value.

mod puzzle;

use frogbit::{FixedOrder, Search, Strategy};

fn main() {
    let report = Search::new(&puzzle::KORF_12).order_by(FixedOrder).find(Strategy::Deepening);
    let length = report.outcome.game().map(Vec::len);
    assert_eq!(length, Some(45));
    println!("45 moves, proven shortest, in {} nodes", report.stats.nodes);
}

#[test]
fn matches_the_published_length() {
    main();
}
