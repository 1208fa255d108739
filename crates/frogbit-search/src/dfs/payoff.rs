//! At which depths a depth-first search asks its table.
//!
//! Asking costs a hash and a look into memory. It pays where the table often answers, or
//! where an answer saves a large subtree. So each depth is sampled, and where the table does not pay, it is
//! left alone for a while. Everything here is counted and nothing is timed, so node counts repeat.

/// The positions that are asked about before a depth is judged.
const SAMPLE: u32 = 1 << 10;
/// The table pays if it answers one question in the first number, or saves opening one position for the second
/// number of questions. Both are generous, because a sample begins with none of its own depth in the table.
const QUESTIONS_FOR_AN_ANSWER: u64 = 32;
const QUESTIONS_FOR_AN_OPENING: u64 = 12;
/// Above subtrees that open this many positions on average, a question costs next to nothing.
const LARGE_SUBTREE: u64 = 32;
/// A depth first rests for as much work as its sample took, and then for twice as much each time, up to this
/// often. If the work without the table explodes, the rest is soon over.
const MOST_DOUBLINGS: u8 = 5;

#[derive(Clone, Default)]
struct Depth {
    /// The positions that the table answered for, and those that were opened.
    answered: u32,
    opened: u32,
    /// The positions that were opened in the subtrees of those, or while it rests, those still to be.
    work: u64,
    is_resting: bool,
    /// The rests in a row that it has begun.
    rests: u8,
}

/// The record of each depth, from that of a task's roots on.
pub(super) struct Payoff(Vec<Depth>);

impl Payoff {
    pub(super) fn new() -> Self {
        Self(vec![Depth::default()])
    }

    /// Whether to use the table for new positions on `level`.
    #[inline]
    pub(super) fn pays(&mut self, level: usize) -> bool {
        self.0.resize(self.0.len().max(level + 1), Depth::default());
        !self.0[level].is_resting
    }

    /// Notes that the table, or an equal position in the batch, has answered for so many positions.
    #[inline]
    pub(super) fn note_answers(&mut self, level: usize, answers: usize) {
        self.0[level].answered = self.0[level].answered.saturating_add(answers as u32);
    }

    /// Notes that so many `opened` positions are done, whose subtrees took this `work`, themselves included.
    /// Unless the table `was_asked` about them, they only shorten a rest, and are no part of a sample.
    #[inline]
    pub(super) fn note_work(&mut self, level: usize, was_asked: bool, opened: usize, work: u64) {
        let depth = &mut self.0[level];
        if depth.is_resting {
            let left = depth.work.saturating_sub(work);
            *depth =
                Depth { work: left, is_resting: left > 0, rests: depth.rests, ..Depth::default() };
        } else if was_asked {
            (depth.opened, depth.work) = (depth.opened + opened as u32, depth.work + work);
            if depth.answered.saturating_add(depth.opened) >= SAMPLE {
                *depth = depth.judged();
            }
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }
}

impl Depth {
    /// What follows a whole sample.
    #[cold]
    fn judged(&self) -> Self {
        let (answered, opened) = (u64::from(self.answered), u64::from(self.opened));
        let pays = self.work >= LARGE_SUBTREE * opened
            || QUESTIONS_FOR_AN_ANSWER * answered >= answered + opened
            || QUESTIONS_FOR_AN_OPENING * answered * self.work >= (answered + opened) * opened;
        if pays {
            return Self::default();
        }
        let rests = MOST_DOUBLINGS.min(self.rests + 1);
        Self { work: self.work << self.rests, is_resting: true, rests, ..Self::default() }
    }
}
