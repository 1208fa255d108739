//! One step in lanes: from parents in columns, by a list of moves, to children in columns.
//!
//! Each lane holds a child, and takes its parent and its move from the list. So no lane is spent on an
//! illegal move, and the children come in the same order on every CPU.

use std::cell::RefCell;
use std::ops::Range;

use frogbit_board::{Lanes, Packed};
use frogbit_search::puzzle::Columns;

use super::move_list::{MOVE_BITS, MoveList};

/// The making of a batch of children. Every [`LanePuzzle`](crate::LanePuzzle) runs on it, and so can a
/// kernel that is written by hand.
///
/// Column 0 of each table is the step's own: it holds a position's [entry](MoveList::read) in the list
/// that made it. The list is `IN_ORDER` if no entry has a later parent than the next.
pub struct LaneStep<'a, const IN_ORDER: bool> {
    /// The table of the parents.
    pub from: &'a Columns,
    /// Their rows. The list counts from the first of these.
    pub parents: Range<usize>,
    /// The moves to make.
    pub list: &'a mut MoveList,
    /// The table of the children, which is overwritten.
    pub to: &'a mut Columns,
    /// The most words that are read of a parent, and written of a child.
    pub words: [usize; 2],
}

/// The parents of one vector of children, word by word.
pub struct Source<'a, L> {
    /// From the first parent on, as far as one vector of the last column.
    table: &'a [u64],
    stride: usize,
    at: usize,
    /// How far each parent lies after the first.
    offsets: L,
}

/// Where one vector of children goes.
pub struct Outlet<'a, L> {
    table: &'a mut [u64],
    stride: usize,
    entries: L,
    kept: &'a mut usize,
}

impl<const IN_ORDER: bool> LaneStep<'_, IN_ORDER> {
    /// Calls `make` with the parents and the moves of each vector of children, and returns how many
    /// children it kept. Mark the closure `#[inline(always)]`.
    #[inline(always)]
    pub fn run<L: Lanes, E>(
        self,
        zero: L,
        mut make: impl FnMut(Source<'_, L>, L, Outlet<'_, L>) -> Result<(), E>,
    ) -> Result<usize, E> {
        let Self { from, parents, list, to, words: [read, written] } = self;
        let (moves, mut kept) = (list.len, 0);
        to.prepare(1 + written, moves);
        let ((table, stride), (out, out_stride)) = (from.table(), to.table_mut());
        let table = &table[parents.start..];
        let (span, out_span) = (table.len().saturating_sub(parents.len()), out.len() - moves);
        check_once::<L>(&table[..span], stride, 1 + read);
        check_once::<L>(&out[..out_span], out_stride, 1 + written);
        let (padded, spare) =
            (&list.entries[..moves.next_multiple_of(L::COUNT)], &mut list.gathered);
        // Read apart from the vector, the first and last entry arrive a dozen cycles sooner.
        for (entries, again) in
            padded.chunks_exact(L::COUNT).zip(std::hint::black_box(padded).chunks_exact(L::COUNT))
        {
            let [first, last] = outermost::<IN_ORDER>(again);
            let lanes = zero.load_narrow(entries);
            // The parents of one vector of children nearly always lie within one vector.
            let (table, offsets) = if last - first < L::COUNT {
                (&table[first..][..span], (lanes >> MOVE_BITS) - first as u64)
            } else {
                frogbit_search::cold_path();
                gather((table, stride, read), entries, spare);
                (&spare[..span], zero.load(&[0, 1, 2, 3, 4, 5, 6, 7]))
            };
            let out = &mut out[kept..][..out_span];
            make(
                Source { table, stride, at: 0, offsets },
                lanes & ((1 << MOVE_BITS) - 1),
                Outlet { table: out, stride: out_stride, entries: lanes, kept: &mut kept },
            )?;
        }
        // The last entry was repeated to fill its vector.
        if kept > 0 && padded.last().is_some_and(|&last| out[kept - 1] == u64::from(last)) {
            kept -= padded.len() - moves;
        }
        Ok(kept)
    }
}

/// The least and the greatest parent of some entries.
#[inline(always)]
fn outermost<const IN_ORDER: bool>(entries: &[u32]) -> [usize; 2] {
    let (mut least, mut greatest) = (entries[0], entries[entries.len() - 1]);
    if !IN_ORDER {
        for &entry in entries {
            (least, greatest) = (least.min(entry), greatest.max(entry));
        }
    }
    [(least >> MOVE_BITS) as usize, (greatest >> MOVE_BITS) as usize]
}

/// Copies the parents of `entries` to the first rows of `to`, a table of the same shape.
#[inline(never)]
fn gather((table, stride, words): (&[u64], usize, usize), entries: &[u32], to: &mut Vec<u64>) {
    to.resize(to.len().max(table.len()), 0);
    for (row, &entry) in entries.iter().enumerate() {
        let parent = (entry >> MOVE_BITS) as usize;
        (1..=words).for_each(|word| to[word * stride + row] = table[word * stride + parent]);
    }
}

impl<L: Lanes> Source<'_, L> {
    /// The next word of each parent.
    #[inline(always)]
    pub fn word(&mut self) -> L {
        self.at += self.stride;
        let words = self.offsets.load(&self.table[self.at..]);
        if L::COUNT == 1 { words } else { words.permuted(self.offsets) }
    }

    /// The next words of each parent, as a value with the given `shape`.
    #[inline(always)]
    pub(super) fn state<S: Packed>(&mut self, shape: &S, zero: L) -> S::In<L> {
        shape.build(
            zero,
            &mut std::convert::identity(
                #[inline(always)]
                || self.word(),
            ),
        )
    }
}

impl<L: Lanes> Outlet<'_, L> {
    /// Keeps the children in the lanes where `keep` is not zero, or with `None` all. Call the result with
    /// each of their words.
    #[inline(always)]
    pub fn keep(self, keep: Option<L>) -> impl FnMut(L) {
        let (Self { table, stride, entries, kept }, mut at) = (self, 0);
        *kept += match keep {
            Some(keep) => keep.nonzero_lanes(),
            None => L::COUNT,
        };
        // A closure takes an attribute only where it is an argument.
        let mut put = std::convert::identity(
            #[inline(always)]
            move |word: L| {
                if let Some(keep) = keep { word.pack(keep) } else { word }.store(&mut table[at..]);
                at += stride;
            },
        );
        put(entries);
        put
    }
}

/// Checks the bounds of a vector in each column. A loop that then reads or writes slices of the
/// same length has no checks left, which were a third of its instructions.
#[inline(always)]
pub(super) fn check_once<L: Lanes>(table: &[u64], stride: usize, columns: usize) {
    let mut at = 0;
    for _ in 0..columns {
        let _ = &table[at..][..L::COUNT];
        at += stride;
    }
}

/// The memory of a [`LaneStep`] whose positions are otherwise kept as states.
#[derive(Default)]
pub struct StepMemory {
    /// For the parents.
    pub from: Columns,
    /// For the moves.
    pub list: MoveList,
    /// For the children.
    pub to: Columns,
}

thread_local! {
    static MEMORY: RefCell<Option<Box<StepMemory>>> = const { RefCell::new(None) };
}

impl StepMemory {
    /// Lends `work` the memory that this thread last used.
    #[inline(always)]
    pub fn lend<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        let mut memory = Self::take();
        let result = work(&mut memory);
        memory.put_back();
        result
    }

    pub(super) fn take() -> Box<Self> {
        MEMORY.take().unwrap_or_default()
    }

    pub(super) fn put_back(self: Box<Self>) {
        MEMORY.set(Some(self));
    }
}
