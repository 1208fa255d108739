//! A leaper: a set of jumps, each with its turns and reflections.

use std::fmt;

use frogbit_engine::board::{Cell, Size};

use crate::Error;

/// A piece that makes certain jumps and all their reflections.
///
/// ```
/// assert_eq!(frogbit_leaper::Leaper::of_length_squared(65)?.jumps(), [(1, 8), (4, 7)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leaper {
    /// Sorted, each with its shorter leg first.
    jumps: Vec<(u32, u32)>,
}

impl Leaper {
    /// The most cells that one leg of a jump may cover.
    pub const MAX_REACH: u32 = 2_500;
    /// The most kinds of jump, not counting reflections.
    pub const MAX_JUMPS: usize = 32;
    /// The most cells that a leaper's board may have.
    pub const MAX_CELLS: usize = 25_000_000;

    /// The chess knight.
    pub fn knight() -> Self {
        Self { jumps: vec![(1, 2)] }
    }

    /// The leaper with these jumps.
    pub fn new(jumps: impl IntoIterator<Item = (u32, u32)>) -> Result<Self, Error> {
        let mut jumps: Vec<_> = jumps.into_iter().map(|(a, b)| (a.min(b), a.max(b))).collect();
        jumps.sort_unstable();
        jumps.dedup();
        match (Self { jumps }) {
            leaper if leaper.jumps.first().is_none_or(|&jump| jump == (0, 0)) => {
                Err(Error::ZeroJump)
            }
            leaper if leaper.reach() > Self::MAX_REACH => Err(Error::JumpTooLong),
            leaper if leaper.jumps.len() > Self::MAX_JUMPS => Err(Error::TooManyJumps),
            leaper => Ok(leaper),
        }
    }

    /// The leaper that makes every jump of this squared length.
    pub fn of_length_squared(length_squared: u64) -> Result<Self, Error> {
        if length_squared > u64::from(Self::MAX_REACH).pow(2) {
            return Err(Error::JumpTooLong);
        }
        let length_squared = length_squared as u32;
        let jump = |short: u32| {
            let long = (length_squared - short * short).isqrt();
            (short * short + long * long == length_squared).then_some((short, long))
        };
        let jumps: Vec<_> = (0..=(length_squared / 2).isqrt()).filter_map(jump).collect();
        if jumps.is_empty() {
            Err(Error::NoSuchLength(length_squared.into()))
        } else {
            Self::new(jumps)
        }
    }

    /// Its jumps, each with its shorter leg first.
    pub fn jumps(&self) -> &[(u32, u32)] {
        &self.jumps
    }

    /// Every jump and reflection, as rows down and columns right, in reading order.
    pub fn steps(&self) -> Vec<(i32, i32)> {
        let both_ways =
            self.jumps.iter().flat_map(|&(a, b)| [(a as i32, b as i32), (b as i32, a as i32)]);
        let mut steps: Vec<_> =
            both_ways.flat_map(|(a, b)| [(a, b), (a, -b), (-a, b), (-a, -b)]).collect();
        steps.sort_unstable();
        steps.dedup();
        steps
    }

    /// Whether one of its jumps leads from one cell to the other.
    pub(crate) fn joins(&self, from: Cell, to: Cell) -> bool {
        let (down, right) = (from.row.abs_diff(to.row), from.col.abs_diff(to.col));
        self.jumps.contains(&(down.min(right), down.max(right)))
    }

    /// The longest leg of any jump.
    pub(crate) fn reach(&self) -> u32 {
        self.jumps.iter().map(|&(_, long)| long).max().unwrap_or(0)
    }

    /// Whether every jump changes the colour of a chequered board.
    pub(crate) fn alternates(&self) -> bool {
        self.jumps.iter().all(|(a, b)| (a + b) % 2 == 1)
    }

    pub(crate) fn check_size(size: Size) -> Result<Size, Error> {
        if size.area() <= Self::MAX_CELLS { Ok(size) } else { Err(Error::TooLarge) }
    }
}

impl fmt::Display for Leaper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let jumps: Vec<_> = self.jumps.iter().map(|(a, b)| format!("{a},{b}")).collect();
        f.write_str(&jumps.join(" and "))
    }
}
