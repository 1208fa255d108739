//! What a sweep remembers of the cells behind it, and the ways to decide the next one.
//!
//! A winning game is a self-avoiding path whose cells beyond are exactly the white cells off the
//! path, in whatever order its moves are laid. Each move is laid when the sweep meets the earlier
//! of its two cells. The pieces of path laid so far end in the next row of cells.

use frogbit_board::{Direction, Layout};

use super::course::Window;

/// The bit of a window that holds the next cell to decide.
pub(super) const HERE: u32 = 12;

/// A frontier, packed:
///
/// ```text
/// word 0:  red (36 bits) | needy (12) | entered (12) | ENDED | DONE
/// word 1:  partners (48) | left (12)
/// ```
pub(super) type Key = [u64; 2];

pub(super) const RED_BITS: u32 = 36;
pub(super) const NEEDY_AT: u32 = 36;
pub(super) const ENTERED_AT: u32 = 48;
pub(super) const LEFT_AT: u32 = 48;
pub(super) const FIELD: u64 = 0xfff;
/// The path's last cell is placed.
pub(super) const ENDED: u64 = 1 << 60;
/// The path is whole.
pub(super) const DONE: u64 = 1 << 61;

/// The directions that lead to later cells.
const FORWARD: [Direction; 4] = [Direction::A, Direction::B, Direction::C, Direction::D];

/// The moves laid at one cell, each 0 for none or 1 more than an index into [`FORWARD`].
#[derive(Clone, Copy, Default)]
pub(super) struct Choice(u8);

impl Choice {
    pub(super) const BITS: u32 = 6;

    pub(super) fn bits(self) -> u64 {
        self.0.into()
    }

    pub(super) fn from_bits(bits: u64) -> Self {
        Self(bits as u8 & 0x3f)
    }

    /// The direction of the later cell that the frog comes from.
    pub(super) fn from(self) -> Option<Direction> {
        FORWARD.get(usize::from(self.0 >> 3).wrapping_sub(1)).copied()
    }

    /// The direction of the later cell that the frog goes to.
    pub(super) fn to(self) -> Option<Direction> {
        FORWARD.get(usize::from(self.0 & 7).wrapping_sub(1)).copied()
    }
}

#[derive(Clone, Copy)]
struct Frontier {
    /// In window bits. Behind: the red cells that a move may yet point at. Ahead: the cells that
    /// a move does point at.
    red: u64,
    /// In window bits: the red cells behind that no move points at yet.
    needy: u64,
    /// From here on: the cells that have their move in, and those that have their move out.
    entered: u64,
    left: u64,
    /// Four bits for each cell from here on. At an end of a piece they hold the [`End`] at its other.
    partners: u64,
    flags: u64,
}

/// An end of a piece of path: 1 more than its distance from here, or [`TERMINAL`].
type End = u64;

/// The frog's own cell at the tail of a piece, or the path's last cell at the head.
const TERMINAL: End = 0;

impl Frontier {
    #[inline(always)]
    fn unpack([first, second]: Key) -> Self {
        Self {
            red: first & ((1 << RED_BITS) - 1),
            needy: first >> NEEDY_AT & FIELD,
            entered: first >> ENTERED_AT & FIELD,
            left: second >> LEFT_AT,
            partners: second & ((1 << LEFT_AT) - 1),
            flags: first & (ENDED | DONE),
        }
    }

    /// The key as seen from `step` bits further on.
    #[inline(always)]
    fn pack(self, step: u32) -> Key {
        let partners = self.partners >> (4 * step);
        let pairs = partners | partners >> 2;
        let in_use = (pairs | pairs >> 1) & 0x1111_1111_1111_1111;
        [
            self.red >> step
                | self.needy >> step << NEEDY_AT
                | self.entered >> step << ENTERED_AT
                | self.flags,
            (partners - in_use * u64::from(step)) | self.left >> step << LEFT_AT,
        ]
    }

    /// Takes the far end of the piece that ends `distance` from here.
    #[inline(always)]
    fn take_partner(&mut self, distance: u32) -> End {
        let partner = self.partners >> (4 * distance) & 0xf;
        self.partners ^= partner << (4 * distance);
        partner
    }

    #[inline(always)]
    fn link(&mut self, tail: End, head: End) {
        // A terminal end shifts its partner out of the word.
        let others = self.partners & !((0xf << (4 * tail) | 0xf << (4 * head)) >> 4);
        self.partners = others | (head << (4 * tail) | tail << (4 * head)) >> 4;
    }
}

/// The decision of one cell.
pub(super) struct Turn {
    is_white: bool,
    /// In window bits.
    white: u64,
    /// From here on.
    frog: u64,
    /// For each of [`FORWARD`]: the distance, and whether the board allows a move in and a move out.
    links: [(u32, bool, bool); 4],
    /// The bits to the next cell: 2 over the guard at the end of a row.
    step: u32,
}

impl Turn {
    pub(super) fn new(window: &Window, layout: Layout, step: u32) -> Self {
        let links = FORWARD.map(|direction| {
            let distance = layout.offset(direction) as u32;
            let lands = |direction: Direction, bit: u32| {
                window.landings[direction as usize] >> bit & 1 == 1
            };
            (distance, lands(direction.reversed(), HERE), lands(direction, HERE + distance))
        });
        let Window { white, frog, .. } = *window;
        Self { is_white: white >> HERE & 1 == 1, white, frog: frog >> HERE, links, step }
    }

    /// Calls `emit` with each frontier that can follow `key`, the moves laid, and whether this
    /// cell is landed on.
    #[inline(always)]
    pub(super) fn successors(&self, key: Key, mut emit: impl FnMut(Key, Choice, bool)) {
        let mut emit = |next: Frontier, choice, lands| {
            // Nothing can point at a needy cell once it has left the window.
            if next.needy & ((1 << self.step) - 1) == 0 {
                emit(next.pack(self.step), choice, lands);
            }
        };
        let old = Frontier::unpack(key);
        let (has_in, has_out) = ((old.entered | self.frog) & 1 == 1, old.left & 1 == 1);
        let in_play = self.is_white || self.frog & 1 == 1;
        if !in_play || old.red >> HERE & 1 == 1 || has_in && has_out {
            return emit(old, Choice::default(), self.is_white && has_in);
        }
        if !has_in && !has_out {
            let red = Frontier { red: old.red | 1 << HERE, needy: old.needy | 1 << HERE, ..old };
            emit(red, Choice::default(), false);
        }
        let (mut entries, exits) = self.options(&old);
        let exits = if has_out { 1 } else { exits | u32::from(old.flags & ENDED == 0) };
        entries = if has_in { 1 } else { entries };
        while entries != 0 {
            let from = entries.trailing_zeros();
            entries &= entries - 1;
            let (mut entered, mut exits) = (old, exits & !(1 << from & !1));
            let tail = self.enter(&mut entered, from);
            while exits != 0 {
                let to = exits.trailing_zeros();
                exits &= exits - 1;
                if let Some(next) = self.leave(entered, tail, to, has_out) {
                    emit(next, Choice((from << 3 | to) as u8), self.is_white);
                }
            }
        }
    }

    /// The moves in and the moves out that may be laid, as bits numbered like a [`Choice`].
    #[inline(always)]
    fn options(&self, old: &Frontier) -> (u32, u32) {
        let (blue_behind, blue_ahead) = (self.white & !old.red, old.entered | old.left);
        let (no_source, no_target) = (old.red >> HERE | old.left, old.red >> HERE | old.entered);
        let (mut entries, mut exits) = (0, 0);
        for (link, &(distance, may_enter, may_leave)) in (1..).zip(&self.links) {
            let entry_barred = no_source >> distance | blue_behind >> (HERE - distance);
            let exit_barred = no_target >> distance | blue_ahead >> (2 * distance);
            entries |= u32::from(may_enter & (entry_barred & 1 == 0)) << link;
            exits |= u32::from(may_leave & (exit_barred & 1 == 0)) << link;
        }
        (entries, exits)
    }

    #[inline(always)]
    fn distance(&self, link: u32) -> u32 {
        if link == 0 { 0 } else { self.links[(link as usize - 1) % 4].0 }
    }

    /// Lays the move in, if any, and returns the tail of the piece that leads here.
    #[inline(always)]
    fn enter(&self, frontier: &mut Frontier, from: u32) -> End {
        let distance = self.distance(from);
        if from != 0 {
            frontier.left |= 1 << distance;
            frontier.needy &= !(1 << (HERE - distance));
        }
        let joins = (frontier.entered | self.frog) >> distance & 1 == 1;
        if joins { frontier.take_partner(distance) } else { End::from(distance) + 1 }
    }

    /// Lays the move out, if any, and joins the pieces on either side, unless that closes a loop.
    #[inline(always)]
    fn leave(&self, mut frontier: Frontier, tail: End, to: u32, has_out: bool) -> Option<Frontier> {
        let distance = self.distance(to);
        if tail == End::from(distance) + 1 {
            return None;
        }
        let head = if to == 0 && !has_out {
            frontier.flags |= ENDED;
            TERMINAL
        } else if frontier.left >> distance & 1 == 1 {
            frontier.take_partner(distance)
        } else {
            End::from(distance) + 1
        };
        if to != 0 {
            frontier.entered |= 1 << distance;
            frontier.red |= self.white & 1 << (HERE + 2 * distance);
        }
        frontier.link(tail, head);
        frontier.flags |= if tail == TERMINAL && head == TERMINAL { DONE } else { 0 };
        Some(frontier)
    }
}
