//! Saved lab runs. Whatever opens can be reported on and written again.

#![no_main]

use frogbit_lab::{Baseline, Results};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(results) = Results::from_json(text) {
        assert!(
            !results
                .table()
                .against(Baseline::Saved(&results))
                .by_group(true)
                .to_string()
                .is_empty()
        );
        results.write_csv(std::io::sink()).unwrap();
    }
});
