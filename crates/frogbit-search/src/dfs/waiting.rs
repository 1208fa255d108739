//! The positions that wait on a depth-first stack, and which of them to take or give away next.

use std::ops::Range;

use super::Root;
use crate::puzzle::Shape;

/// A thread gives another at most about this much at a time.
const MOST_SHARED_BYTES: usize = 1 << 20;
/// Work that has waited for this many nodes is worth handing on.
const OVERDUE: u64 = 1 << 19;

/// Which of the positions that wait are given away.
#[derive(Clone, Copy)]
pub enum Split {
    /// For an idle thread: half of those nearest the root, which hold the largest subtrees.
    Half,
    /// Those that have waited long, so that every thread can stay near the front of the search.
    Overdue,
    /// All of them, for a pause.
    All,
}

/// Some positions of one level that are given away.
pub(super) struct Gift {
    pub(super) level: usize,
    pub(super) places: Range<usize>,
}

struct Level {
    places: Range<usize>,
    /// The nodes that had been made when it was.
    born: u64,
}

/// For each level of a stack, the places of the positions that still wait.
pub(super) struct Waiting {
    levels: Vec<Level>,
    /// Nothing waits below this level.
    first: usize,
    /// The positions that wait, on all levels.
    len: usize,
    made: u64,
    /// The depth of level 0.
    base: usize,
    shape: Shape,
}

impl Waiting {
    /// So many `roots`, which lie `base` moves deep.
    pub(super) fn new(roots: usize, base: usize, shape: Shape) -> Self {
        let levels = vec![Level { places: 0..roots, born: 0 }];
        Self { levels, first: 0, len: roots, made: 0, base, shape }
    }

    /// The number of the top level.
    #[inline]
    pub(super) fn top(&self) -> usize {
        self.levels.len() - 1
    }

    /// The depth of the top level.
    #[inline]
    pub(super) fn depth(&self) -> usize {
        self.base + self.top()
    }

    /// The first positions that wait on the top level, at most `width` of them.
    #[inline]
    pub(super) fn next_batch(&self, width: usize) -> Range<usize> {
        let places = &self.levels[self.top()].places;
        // Equal batches fill lanes better than full ones and a remainder.
        let len = match places.len() {
            len if len <= width => len,
            _ if width == 1 => 1,
            len => len.div_ceil(len.div_ceil(width)),
        };
        places.start..places.start + len
    }

    /// Takes the first `count` positions off the top level.
    #[inline]
    pub(super) fn take(&mut self, count: usize) {
        let top = self.top();
        self.levels[top].places.start += count;
        self.len -= count;
    }

    /// Notes that a batch has `made` so many nodes.
    #[inline]
    pub(super) fn age(&mut self, made: u64) {
        self.made += made;
    }

    #[inline]
    pub(super) fn push(&mut self, places: Range<usize>) {
        self.len += places.len();
        self.levels.push(Level { places, born: self.made });
    }

    /// Drops the top level, unless it is that of the roots, and says whether it did.
    #[inline]
    pub(super) fn pop(&mut self) -> bool {
        let Some(level) = (self.top() > 0).then(|| self.levels.pop()).flatten() else {
            return false;
        };
        self.len -= level.places.len();
        self.first = self.first.min(self.levels.len());
        true
    }

    /// The memory of the levels. If the search `pauses`, that includes a root for each position that waits.
    pub(super) fn bytes(&self, pauses: bool) -> usize {
        let roots =
            if pauses { self.len * Root::gift_bytes_at(self.depth(), self.shape) } else { 0 };
        size_of_val(&self.levels[..]) + roots
    }

    /// Takes the positions that `split` asks for off the ends of their levels, the lowest level first.
    pub(super) fn give(&mut self, split: Split) -> Vec<Gift> {
        while self.levels.get(self.first).is_some_and(|level| level.places.is_empty()) {
            self.first += 1;
        }
        let (top, mut gifts) = (self.top(), Vec::new());
        for (level, Level { places, born }) in self.levels.iter_mut().enumerate().skip(self.first) {
            let count = match split {
                Split::All => places.len(),
                Split::Overdue if level < top && self.made - *born > OVERDUE => places.len(),
                Split::Half if level == self.first => {
                    // If the top level is all that the search has left, it keeps at least one.
                    let half = (places.len() + usize::from(level < top)) / 2;
                    let root_bytes = Root::gift_bytes_at(self.base + level, self.shape);
                    half.min(MOST_SHARED_BYTES.div_ceil(root_bytes))
                }
                _ => break,
            };
            places.end -= count;
            self.len -= count;
            gifts.extend(
                (count > 0).then(|| Gift { level, places: places.end..places.end + count }),
            );
        }
        gifts
    }
}
