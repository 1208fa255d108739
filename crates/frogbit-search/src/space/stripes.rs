//! Marking ranks on several threads, with a lock for each stripe of the array (lock striping).
//!
//! An atomic operation for each rank would take as long as all the rest of its work. So a thread sorts a batch by stripe,
//! and takes each lock once.

use std::sync::{Mutex, PoisonError};

use super::marks::Marks;
use crate::sieve::retain_unpredictable;

/// The ranks that lie together in one stripe. They fill whole words.
const RUN: u64 = 1 << 8;
const STRIPES_FOR_A_HELPER: usize = 16;
const MOST_STRIPES: usize = 128;

#[derive(Default)]
#[repr(align(128))]
struct Lock(Mutex<()>);

/// A thread that works alone needs none.
pub(super) struct Stripes(Vec<Lock>);

impl Stripes {
    pub(super) fn for_helpers(helpers: usize) -> Self {
        let stripes =
            if helpers == 0 { 0 } else { (STRIPES_FOR_A_HELPER * helpers).next_power_of_two() };
        Self((0..stripes.min(MOST_STRIPES)).map(|_| Lock::default()).collect())
    }
}

/// One thread's ranks of a batch, by stripe.
pub(super) struct Claimer<'a> {
    locks: &'a [Lock],
    sorted: Vec<Vec<u64>>,
}

impl<'a> Claimer<'a> {
    pub(super) fn new(Stripes(locks): &'a Stripes) -> Self {
        Self { locks, sorted: vec![Vec::new(); locks.len()] }
    }

    /// Gives `mark` to some `ranks`, and keeps those that were still unreached.
    pub(super) fn claim<const BITS: u32>(
        &mut self,
        marks: &Marks<BITS>,
        ranks: &mut Vec<u64>,
        mark: u8,
    ) {
        let Some(last) = self.locks.len().checked_sub(1) else {
            return claim_all(marks, ranks, mark);
        };
        for rank in ranks.drain(..) {
            self.sorted[(rank / RUN) as usize & last].push(rank);
        }
        for (Lock(lock), own) in
            self.locks.iter().zip(&mut self.sorted).filter(|(_, own)| !own.is_empty())
        {
            let held = lock.lock().unwrap_or_else(PoisonError::into_inner);
            claim_all(marks, own, mark);
            drop(held);
            ranks.append(own);
        }
    }
}

/// Whether a rank came before in the batch cannot be predicted, so it does not branch on that.
fn claim_all<const BITS: u32>(marks: &Marks<BITS>, ranks: &mut Vec<u64>, mark: u8) {
    retain_unpredictable(ranks, |&rank| marks.claim(rank, mark));
}
