//! What a sweep carries with each frontier.

use std::io;

use frogbit_engine::Count;
use frogbit_engine::checkpoint::{Reader, Writer};

use super::state::Choice;

/// A summary of all the ways to reach one frontier.
pub(super) trait Weight: Clone + Send + Sync {
    /// Whether a ceiling on length applies.
    const BOUNDED: bool = false;

    /// The summary after one more cell, which `costs` a move or not.
    fn extended(&self, _choice: Choice, _costs: bool) -> Self {
        self.clone()
    }

    /// Adds the ways of `other`.
    fn merge(&mut self, other: &Self);

    /// Writes it to a checkpoint.
    fn save(&self, to: &mut Writer) -> io::Result<()>;

    /// Reads what [`Weight::save`] wrote for the frontier with this `index`.
    fn load(from: &mut Reader, index: u32) -> io::Result<Self>;

    /// The cost so far.
    fn cost(&self) -> usize {
        0
    }
}

/// A count in one word, which the caller must keep from overflowing.
impl Weight for u64 {
    #[inline]
    fn merge(&mut self, other: &Self) {
        *self += other;
    }

    fn save(&self, to: &mut Writer) -> io::Result<()> {
        to.number(*self)
    }

    fn load(from: &mut Reader, _: u32) -> io::Result<Self> {
        from.number()
    }
}

impl Weight for Count {
    #[inline]
    fn merge(&mut self, other: &Self) {
        self.add(other, 1);
    }

    fn save(&self, to: &mut Writer) -> io::Result<()> {
        to.big(&self.to_big())
    }

    fn load(from: &mut Reader, _: u32) -> io::Result<Self> {
        from.big().map(Self::from)
    }
}

/// The cheapest way, and of those the first by its fields, so that threads cannot change it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Best {
    pub(super) cost: u32,
    /// The frontier that it came from at the start of this row.
    pub(super) origin: u32,
    /// The choices of this row so far, the latest lowest.
    pub(super) choices: u64,
}

impl Weight for Best {
    const BOUNDED: bool = true;

    #[inline]
    fn extended(&self, choice: Choice, costs: bool) -> Self {
        Self {
            cost: self.cost + u32::from(costs),
            origin: self.origin,
            choices: self.choices << Choice::BITS | choice.bits(),
        }
    }

    #[inline]
    fn merge(&mut self, other: &Self) {
        *self = (*self).min(*other);
    }

    fn save(&self, to: &mut Writer) -> io::Result<()> {
        to.number(self.cost.into())?;
        to.number(self.origin.into())?;
        to.number(self.choices)
    }

    fn load(from: &mut Reader, index: u32) -> io::Result<Self> {
        let cost = from.below(1 << 31)? as u32;
        // At the end of a row, each frontier is its own origin.
        Ok(match from.format() {
            1 => Self { cost, origin: index, choices: 0 },
            _ => Self {
                cost,
                origin: from.below(u32::MAX as usize)? as u32,
                choices: from.number()?,
            },
        })
    }

    #[inline]
    fn cost(&self) -> usize {
        self.cost as usize
    }
}
