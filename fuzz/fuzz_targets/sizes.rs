//! Sizes, cells, shards and heuristics, as the command line reads them.

#![no_main]

use frogbit::paint::Named;
use frogbit::{Cell, Shard, Size};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(size) = text.parse::<Size>() {
        assert!((1..=Size::MAX_CELLS).contains(&size.area()));
        assert_eq!(size.to_string().parse(), Ok(size));
    }
    if let Ok(cell) = text.parse::<Cell>() {
        assert_eq!(cell.to_string().parse(), Ok(cell));
    }
    if let Ok(shard) = text.parse::<Shard>() {
        assert!(shard.index() < shard.count());
    }
    if let Ok(Named::Compact(weights)) = text.parse() {
        assert!(weights.perimeter.is_finite() && weights.must_visit.is_finite());
    }
});
