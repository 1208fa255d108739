//! The least costs over an array of ranks, by Dial's algorithm with the array itself as the queue.
//!
//! For each cost in turn, a scan expands the ranks that have it. A move of no cost gives that cost to another rank. If
//! the scan may have passed it, the thread that lowered it expands it too.

use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU8, fence};

use super::marks::{Marks, UNREACHED};
use super::ranked::{Expander, Queue, Ranked};
use crate::layered::Threads;
use crate::puzzle::RankedChildren;
use crate::sieve::sift;
use crate::{Monitor, Stop};

/// Each thread must get so many chunks.
const SHARE: usize = 1 << 3;

struct Dial<'a> {
    puzzle: &'a dyn Ranked,
    monitor: &'a Monitor,
    marks: Marks<8>,
    /// The greatest cost that any rank has had.
    greatest: AtomicU8,
    /// Whether a move to an unreached rank was left out, since its total does not fit.
    has_left_out: AtomicBool,
}

/// The least cost to each rank, or `None` if one does not fit.
pub(super) fn distances(
    puzzle: &dyn Ranked,
    threads: &dyn Threads,
    monitor: &Monitor,
) -> Result<Option<Marks<8>>, Stop> {
    let marks = Marks::new(puzzle.ranks().end(), monitor)?;
    puzzle.starts().iter().for_each(|&rank| _ = marks.lower(rank, 0));
    let helpers = match marks.chunks() / SHARE {
        ..=1 => 0,
        most => most.min(threads.threads()) - 1,
    };
    let dial = Dial { puzzle, monitor, marks, greatest: 0.into(), has_left_out: false.into() };
    let scan_all = || {
        (0..UNREACHED).take_while(|&cost| cost <= dial.greatest.load(Relaxed)).try_for_each(
            |cost| {
                let chunks = Queue::new(dial.marks.chunks(), monitor);
                chunks.share(helpers, threads, &|| dial.scan(&chunks, cost))
            },
        )
    };
    scan_all()?;
    // A cheaper way to such a rank may have turned up later. Going over every move again lowers nothing, and tells.
    if dial.has_left_out.swap(false, Relaxed) {
        scan_all()?;
    }
    Ok((!dial.has_left_out.into_inner()).then_some(dial.marks))
}

impl Dial<'_> {
    fn scan(&self, chunks: &Queue, cost: u8) -> Result<(), Stop> {
        let (mut expander, mut memory) =
            (Expander::new(self.puzzle, None, self.monitor), self.monitor.reserve());
        let (mut parents, mut passed, mut places) = (Vec::new(), Vec::new(), Vec::new());
        loop {
            let chunk = chunks.next()?;
            // This pairs with the fence in `relax`: either the list has a lowered rank, or its thread sees the chunk taken.
            fence(SeqCst);
            chunk.into_iter().for_each(|chunk| self.marks.list(chunk, cost, &mut parents));
            while expander.is_batch(&parents) || chunk.is_none() && !parents.is_empty() {
                expander.expand(&parents, |_, children| {
                    self.relax(children, cost, chunks, &mut places, &mut passed);
                    memory.resize((parents.capacity() + passed.capacity()) * size_of::<u64>())
                })?;
                parents.clear();
                std::mem::swap(&mut parents, &mut passed);
            }
            if chunk.is_none() {
                return Ok(());
            }
        }
    }

    /// Lowers the costs of the `children` of parents that have this `cost`. Those that get the same join `passed`, if their
    /// chunk is taken.
    fn relax(
        &self,
        children: &RankedChildren,
        cost: u8,
        chunks: &Queue,
        places: &mut Vec<usize>,
        passed: &mut Vec<u64>,
    ) {
        let total = |place: usize| children.costs[place] + u64::from(cost);
        sift(children.ranks.len(), places, |sieve| {
            self.marks.read(
                &children.ranks,
                #[inline(always)]
                |place, _, mark| {
                    sieve.offer(place, (total(place) < u64::from(mark)) | (mark == UNREACHED))
                },
            );
        });
        let (earlier, mut greatest) = (passed.len(), cost);
        for &place in &*places {
            let Some(total) = u8::try_from(total(place)).ok().filter(|&total| total < UNREACHED)
            else {
                self.has_left_out.store(true, Relaxed);
                continue;
            };
            if self.marks.lower(children.ranks[place], total) && total == cost {
                passed.push(children.ranks[place]);
            }
            greatest = greatest.max(total);
        }
        self.greatest.fetch_max(greatest, Relaxed);
        fence(SeqCst);
        let taken = chunks.taken.load(Relaxed);
        passed
            .extract_if(earlier.., |&mut rank| Marks::<8>::chunk_of(rank) >= taken)
            .for_each(drop);
    }
}
