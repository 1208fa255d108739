//! The results of shards, as `merge` reads them.

#![no_main]

use frogbit::shards;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut set = shards::Merger::default();
    if set.read(text).is_ok()
        && let Ok(shards::Share::Count(total)) = set.total()
    {
        total.parse::<frogbit::BigUint>().unwrap();
    }
});
