//! The threads that one search may use.

use frogbit_search::layered::Threads;

use crate::helpers::with_helpers;

/// At most so many threads of the current rayon pool, or all of them.
#[derive(Clone, Copy, Debug)]
pub struct Pool(pub Option<usize>);

impl Threads for Pool {
    fn threads(&self) -> usize {
        match self.0 {
            // Asking rayon would start its global pool.
            Some(0 | 1) => 1,
            wanted => rayon::current_num_threads().min(wanted.unwrap_or(usize::MAX)),
        }
    }

    fn together(&self, wanted: usize, work: &(dyn Fn() + Sync)) {
        if wanted == 0 {
            return work();
        }
        let first = std::sync::Once::new();
        with_helpers(&|helpers| {
            first.call_once(|| (0..wanted).for_each(|_| helpers.recruit()));
            work();
        });
    }
}
