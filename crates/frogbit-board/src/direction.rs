//! The eight directions, and sets of them.

use std::fmt;

/// A step to a neighbouring cell, lettered clockwise from the right.
///
/// ```text
/// F G H
/// E . A
/// D C B
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(u8)]
pub enum Direction {
    /// Right.
    A,
    /// Down and right.
    B,
    /// Down.
    C,
    /// Down and left.
    D,
    /// Left.
    E,
    /// Up and left.
    F,
    /// Up.
    G,
    /// Up and right.
    H,
}

impl Direction {
    /// Every direction, from `A` to `H`.
    pub const ALL: [Self; 8] =
        [Self::A, Self::B, Self::C, Self::D, Self::E, Self::F, Self::G, Self::H];

    /// The rows down and columns right that one step covers.
    #[inline(always)]
    pub const fn step(self) -> (i32, i32) {
        [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)][self as usize]
    }

    /// The direction of a step, if it is one.
    pub fn of_step(step: (i32, i32)) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.step() == step)
    }

    /// The opposite direction.
    #[inline(always)]
    pub const fn reversed(self) -> Self {
        Self::ALL[self as usize ^ 4]
    }

    /// The line that it shares with its opposite, from 0 to 3.
    #[inline(always)]
    pub const fn axis(self) -> usize {
        self as usize & 3
    }

    /// Whether it leads to a later cell in reading order.
    #[inline(always)]
    pub const fn is_forward(self) -> bool {
        (self as usize) < 4
    }

    /// Its letter.
    pub const fn letter(self) -> char {
        (b'A' + self as u8) as char
    }

    /// The direction with this letter, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        let index = u32::from(letter.to_ascii_uppercase()).wrapping_sub('A'.into());
        Self::ALL.get(index as usize).copied()
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Write::write_char(f, self.letter())
    }
}

/// Repeats a block for each direction. Unlike a loop it is sure to unroll, which turns a kernel's
/// tests on the direction into constants.
#[macro_export]
macro_rules! each_direction {
    ($direction:ident => $body:block) => {
        $crate::each_direction!($direction => $body; A B C D E F G H)
    };
    ($direction:ident => $body:block; $($name:ident)*) => {{
        $({
            let $direction = $crate::Direction::$name;
            $body
        })*
    }};
}

/// An array with a value for each direction, from `A` to `H`. Like [`each_direction!`] it is sure
/// to unroll.
#[macro_export]
macro_rules! by_direction {
    ($direction:ident => $value:expr) => {
        $crate::by_direction!($direction => $value; A B C D E F G H)
    };
    ($direction:ident => $value:expr; $($name:ident)*) => {
        [$({
            let $direction = $crate::Direction::$name;
            $value
        }),*]
    };
}

/// A set of directions, which iterates from `A` to `H`.
///
/// ```
/// use frogbit_board::{Direction, Directions};
///
/// let rook: Directions = Directions::KING.filter(|way| way.step().0 * way.step().1 == 0).collect();
/// assert_eq!(rook.map(Direction::letter).collect::<String>(), "ACEG");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Directions(u8);

impl Directions {
    /// All eight.
    pub const KING: Self = Self(0xff);
    /// Along the rows and columns.
    pub const ROOK: Self = Self(0x55);
    /// Along the diagonals.
    pub const BISHOP: Self = Self(0xaa);

    /// Its bits, as [`Directions::from_bits`] takes them.
    #[inline]
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// The set whose bit 0 is `A` and whose bit 7 is `H`.
    #[inline]
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits)
    }

    /// How many directions of the set come before `direction`.
    #[inline]
    pub const fn count_before(self, direction: Direction) -> u32 {
        (self.0 & !(u8::MAX << direction as u8)).count_ones()
    }

    /// Whether `direction` is in the set.
    #[inline]
    pub const fn contains(self, direction: Direction) -> bool {
        self.0 >> direction as u8 & 1 == 1
    }

    /// Whether the set is empty.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl Iterator for Directions {
    type Item = Direction;

    #[inline]
    fn next(&mut self) -> Option<Direction> {
        let direction = *Direction::ALL.get(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(direction)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.0.count_ones() as usize;
        (len, Some(len))
    }
}

impl ExactSizeIterator for Directions {}

impl FromIterator<Direction> for Directions {
    fn from_iter<I: IntoIterator<Item = Direction>>(directions: I) -> Self {
        Self(directions.into_iter().fold(0, |bits, direction| bits | 1 << direction as u8))
    }
}
