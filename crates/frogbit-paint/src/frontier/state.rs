//! What a sweep remembers of the cells behind it, and the ways to decide the next one.
//!
//! A winning game is a self-avoiding path whose cells beyond are exactly the white cells off the
//! path, in whatever order its moves are laid. Each move is laid when the sweep meets the earlier
//! of its two cells. The pieces of path laid so far end in the next row of cells.

use frogbit_engine::board::{Direction, Lanes, Layout};

use super::scan_order::{HERE, Window};

/// A frontier, packed:
///
/// ```text
/// word 0:  red (36 bits) | needy (12) | entered (12) | ENDED | DONE
/// word 1:  partners (48) | left (12)
/// ```
pub(super) type Key = [u64; 2];

const NEEDY_AT: u32 = 36;
const ENTERED_AT: u32 = 48;
const LEFT_AT: u32 = 48;
const FIELD: u64 = 0xfff;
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

/// A frontier in each lane, unpacked.
#[derive(Clone, Copy)]
pub(super) struct Frontier<L> {
    /// In window bits. Behind: the red cells that a move may yet point at. Ahead: the cells that
    /// a move does point at.
    pub(super) red: L,
    /// In window bits: the red cells behind that no move points at yet.
    pub(super) needy: L,
    /// From here on: the cells that have their move in, and those that have their move out.
    pub(super) entered: L,
    pub(super) left: L,
    /// Four bits for each cell from here on. At one end of a piece they name its other end: 1 more
    /// than its distance from here, or 0 for the frog's own cell or the path's last.
    partners: L,
    pub(super) flags: L,
}

impl<L: Lanes> Frontier<L> {
    #[inline(always)]
    pub(super) fn unpack([first, second]: [L; 2]) -> Self {
        Self {
            red: first.masked((1 << NEEDY_AT) - 1),
            needy: first.down_by(NEEDY_AT).masked(FIELD),
            entered: first.down_by(ENTERED_AT).masked(FIELD),
            left: second.down_by(LEFT_AT),
            partners: second.masked((1 << LEFT_AT) - 1),
            flags: first.masked(ENDED | DONE),
        }
    }

    /// The key as seen from 1 or 2 bits further on.
    #[inline(always)]
    fn pack(self, step: u32) -> [L; 2] {
        let partners = self.partners.down_by(4 * step);
        let pairs = partners | partners.down_by(2);
        let in_use = (pairs | pairs.down_by(1)).masked(0x1111_1111_1111_1111);
        let (needy, entered) = (self.needy.down_by(step), self.entered.down_by(step));
        [
            self.red.down_by(step) | needy.up_by(NEEDY_AT) | entered.up_by(ENTERED_AT) | self.flags,
            partners.wrapping_minus(in_use.up_by(step - 1))
                | self.left.down_by(step).up_by(LEFT_AT),
        ]
    }

    /// The far end of the piece at the cell `distance` from here: that cell itself, unless `ends`
    /// shows that a piece already ends there.
    #[inline(always)]
    fn far_end(&mut self, distance: u32, ends: L) -> L {
        let partner = self.partners.down_by(4 * distance).masked(0xf);
        self.partners = self.partners.masked(!(0xf << (4 * distance)));
        partner | ends.splat(u64::from(distance) + 1).unless(ends.masked(1 << distance))
    }

    #[inline(always)]
    fn link(&mut self, tail: L, head: L) {
        // An end that is 0 shifts its partner out of the word.
        let (nibble, at_tail, at_head) = (tail.splat(0xf), tail.up_by(2), head.up_by(2));
        let others = self.partners & !(nibble.up(at_tail) | nibble.up(at_head)).down_by(4);
        self.partners = others | (head.up(at_tail) | tail.up(at_head)).down_by(4);
        self.flags = self.flags | tail.splat(DONE).unless(tail | head);
    }
}

/// Takes the successors of some frontiers.
pub(super) trait Successors<L> {
    /// Takes `key` in the lanes where `valid` is not zero. `lands` is 1 if the cell is landed on.
    fn take(&mut self, valid: L, key: [L; 2], choice: Choice, lands: L);
}

/// The most times that one [`Decision`] calls [`Successors::take`].
pub(super) const MAX_CHOICES: usize = 22;

/// The decision of one cell.
pub(super) struct Decision {
    /// In window bits.
    white: u64,
    /// From here on.
    frog: u64,
    /// The moves in and the moves out that the board allows: their part of a [`Choice`], and the
    /// distance to their other cell. The first of each lays no move.
    entries: Vec<(u8, u32)>,
    exits: Vec<(u8, u32)>,
    /// The bits to the next cell: 2 over the guard at the end of a row.
    step: u32,
}

impl Decision {
    pub(super) fn new(window: &Window, layout: Layout, step: u32) -> Self {
        let Window { white, frog, landings } = *window;
        let in_play = (white | frog) >> HERE & 1 == 1;
        let [mut entries, mut exits] = [(); 2].map(|()| vec![(0, 0); in_play.into()]);
        for (link, direction) in (1..).zip(FORWARD) {
            let distance = layout.offset(direction.step()) as u32;
            if landings[direction.reversed() as usize] >> HERE & 1 == 1 {
                entries.push((link << 3, distance));
            }
            if landings[direction as usize] >> (HERE + distance) & 1 == 1 {
                exits.push((link, distance));
            }
        }
        Self { white, frog: frog >> HERE, entries, exits, step }
    }

    /// Gives `out` every frontier that can follow `key`, in the lanes where `live` is 1.
    #[inline(always)]
    pub(super) fn decide<L: Lanes>(&self, key: [L; 2], live: L, out: &mut impl Successors<L>) {
        let old = Frontier::unpack(key);
        let (is_white, in_play) =
            (live.splat(self.white >> HERE & 1), live.splat((self.white >> HERE | self.frog) & 1));
        let (heads, red_ahead) = (old.entered | live.splat(self.frog), old.red.down_by(HERE));
        let (has_in, has_out) = (heads & live, old.left & live);
        // The cell is red, unless it is already settled.
        let undecided = in_play & live & !red_ahead & !(has_in & has_out);
        let fresh = undecided & !has_in & !has_out;
        let red = Frontier {
            red: old.red | fresh.up_by(HERE),
            needy: old.needy | fresh.up_by(HERE),
            ..old
        };
        self.emit(out, live & !undecided | fresh, red, Choice(0), is_white & has_in);

        let (blue_behind, blue_ahead) = (live.splat(self.white) & !old.red, old.entered | old.left);
        for &(entry, from) in &self.entries {
            let barred = (red_ahead | old.left).down_by(from) | blue_behind.down_by(HERE - from);
            let may_enter = undecided & if from == 0 { has_in } else { !has_in & !barred };
            let mut entered = old;
            if from != 0 {
                entered.left = old.left | live.splat(1 << from);
                entered.needy = old.needy.masked(!(1 << (HERE - from)));
            }
            let tail = entered.far_end(from, heads);
            for &(exit, to) in self.exits.iter().filter(|&&(_, to)| to != from || to == 0) {
                let mut next = entered;
                let (may_leave, head) = if to == 0 {
                    // Without a move out, the path ends here.
                    next.flags = old.flags | live.splat(ENDED).unless(has_out);
                    (has_out | live.unless(old.flags.masked(ENDED)), next.far_end(0, live))
                } else {
                    next.entered = old.entered | live.splat(1 << to);
                    next.red = old.red | live.splat(self.white & 1 << (HERE + 2 * to));
                    let barred = (red_ahead | old.entered).down_by(to) | blue_ahead.down_by(2 * to);
                    (!has_out & !barred, next.far_end(to, old.left))
                };
                next.link(tail, head);
                let stays_open = tail ^ live.splat(u64::from(to) + 1);
                self.emit(
                    out,
                    (may_enter & may_leave).when(stays_open),
                    next,
                    Choice(entry | exit),
                    is_white,
                );
            }
        }
    }

    #[inline(always)]
    fn emit<L: Lanes>(
        &self,
        out: &mut impl Successors<L>,
        valid: L,
        next: Frontier<L>,
        choice: Choice,
        lands: L,
    ) {
        // Nothing can point at a needy cell once it has left the window.
        let abandoned = next.needy.masked((1 << self.step) - 1);
        out.take(valid.unless(abandoned), next.pack(self.step), choice, lands);
    }
}
