//! Suite files. Each instance's name is a line that reads back as the same position.

#![no_main]

use frogbit_lab::suites::read;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for instance in read(text).into_iter().flatten() {
        assert!(read(&instance.name).unwrap()[0].problem == instance.problem);
    }
});
