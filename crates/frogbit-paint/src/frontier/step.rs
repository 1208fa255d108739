//! Deciding one cell, for a frontier in each lane.

use frogbit_engine::board::{Lanes, Layout};
use frogbit_engine::frontier::least;

use super::look_ahead::LookAhead;
use super::scan_order::{Band, FORWARD, Window, here};
use super::state::{DONE, ENDED, Frontier};
use crate::Rules;

/// Keeps an excess from being negative.
pub(super) const BIAS: i64 = 64;

/// A proof has up to three limits, and a guess adds one.
const MOST_LIMITS: usize = 4;

/// What a sweep minimises.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cost {
    /// The cells landed on.
    Landings,
    /// The cells not landed on.
    Others,
    /// The moves that redden no new cell. It is the cost where the board goes on past the last column.
    Waste { may_end: bool },
}

/// A limit on the excess of a frontier, with the waste that lies so many rows ahead.
#[derive(Clone, Copy)]
pub(super) struct Limit {
    /// The rows, from that of the cell being decided.
    pub(super) rows: u32,
    pub(super) excess: i64,
}

/// A frontier after a choice.
pub(super) struct Decided<L, const N: usize> {
    pub(super) key: [L; N],
    /// What the choice costs.
    pub(super) cost: L,
    /// Not zero if the frontier cannot be completed within the limits.
    pub(super) lost: L,
}

/// The decision of one cell.
///
/// The *excess* is what the frontier makes certain of the final cost,
/// less a number that is the same for all: twice the landings, or once another cost.
#[derive(Clone, Copy)]
pub(super) struct CellStep<const N: usize> {
    /// Around this cell, and around the next.
    here: Window,
    next: Window,
    layout: Layout,
    /// The bits to the next cell: 2 over the guard at the end of a row.
    step: u32,
    /// The choices that the board allows.
    allowed: u64,
    /// A byte for each link: how far ahead its other cell lies.
    distances: u64,
    /// 1 if the frog may come from past the last column, or go there.
    is_gate: u64,
    /// The cells at which no move counts as wasted.
    excused: u64,
    rules: Rules,
    cost: Cost,
    /// The landings and the sources whose waste is counted, and the greatest excess with it.
    limits: [([u64; 2], u64); MOST_LIMITS],
    limit_count: usize,
    /// Whether a frontier at the end of the row stands for its mirror image too.
    mirrors: bool,
}

impl<const N: usize> CellStep<N> {
    const HERE: u32 = here(N);

    /// The step at `col` of `band`. `limits` hold after it, and come tightest first.
    pub(super) fn new(
        band: &Band,
        col: u32,
        (rules, cost): (Rules, Cost),
        limits: &[Limit],
        mirrors: bool,
    ) -> Self {
        let (layout, step) = (band.layout(), if col + 1 == band.cols { 2 } else { 1 });
        let here = band.window(col, Self::HERE);
        let (mut entries, mut exits, mut distances) = (1, 1, 0);
        for (link, direction) in (1..).zip(FORWARD) {
            let distance = layout.offset(direction.step()) as u32;
            entries |=
                (here.landings[direction.reversed() as usize] >> Self::HERE & 1) << (8 * link);
            exits |= (here.landings[direction as usize] >> (Self::HERE + distance) & 1) << link;
            distances |= u64::from(distance) << (8 * link);
        }
        let above = |rows: u32| {
            let bits = rows.saturating_mul(layout.stride() as u32).saturating_add(Self::HERE);
            !u64::MAX.unbounded_shl(bits.saturating_sub(col + step))
        };
        let limit = |&Limit { rows, excess }: &Limit| {
            ([above(rows), above(rows - 1)], (excess + BIAS).max(0) as u64)
        };
        // Near the open side, the guard bits stand for cells.
        let guards = here.unwatched << 1 & !here.unwatched;
        Self {
            is_gate: u64::from(band.is_open() && step == 2),
            excused: here.unwatched & here.white | if col + 2 >= band.cols { guards } else { 0 },
            next: band.window(col + step, Self::HERE),
            here,
            layout,
            step,
            // No move goes back to the cell that the last came from.
            allowed: (entries * exits) & !0x10_0804_0200,
            distances,
            rules,
            cost,
            limits: std::array::from_fn(|index| limits.get(index).map(limit).unwrap_or_default()),
            limit_count: limits.len(),
            mirrors: mirrors && step == 2,
        }
    }

    #[inline(always)]
    fn limits(&self) -> &[([u64; 2], u64)] {
        &self.limits[..self.limit_count]
    }

    /// 1 where the cell has its move in, and where it is neither settled nor out of play.
    #[inline(always)]
    fn status<L: Lanes>(&self, old: &Frontier<L, N>) -> [L; 2] {
        let has_in = (old.entered | self.here.frog >> Self::HERE) & 1;
        let in_play = (self.here.white | self.here.frog) >> Self::HERE & 1;
        [has_in, !(old.red >> Self::HERE | has_in & old.left) & in_play]
    }

    /// How far ahead lie the cells that the frog comes from and goes to, or 0.
    #[inline(always)]
    fn links<L: Lanes>(&self, choice: L) -> [L; 2] {
        let distances = choice.splat(self.distances);
        [distances >> (choice & 0x38) & 0xff, distances >> ((choice & 7) << 3) & 0xff]
    }

    /// The cells that a move may point at without being wasted.
    #[inline(always)]
    fn wanted<L: Lanes>(&self, old: &Frontier<L, N>) -> L {
        old.needy | !old.red & (self.here.white >> Self::HERE << Self::HERE) | self.excused
    }

    /// What the cell costs.
    #[inline(always)]
    fn costs<L: Lanes>(&self, old: &Frontier<L, N>, choice: L) -> L {
        if matches!(self.cost, Cost::Waste { .. }) {
            let ([from, to], here) = (self.links(choice), choice.splat(Self::HERE.into()));
            let wanted = self.wanted(old);
            return (!wanted >> (here - from) & 1).when(from)
                + (!wanted >> (here + to + to) & 1).when(to);
        }
        let lands =
            (old.entered | choice.splat(1).when(choice)) & (self.here.white >> Self::HERE & 1);
        lands ^ u64::from(self.cost == Cost::Others)
    }

    /// The excess, plus [`BIAS`]. Each move still to be laid reddens at most one cell, and is the
    /// move in of one cell.
    #[inline(always)]
    fn excess<L: Lanes>(&self, frontier: &Frontier<L, N>, cost: L) -> L {
        let (red_ahead, cost) = ((frontier.red >> Self::HERE).ones(), cost + BIAS as u64);
        match self.cost {
            Cost::Landings => {
                cost + cost + (frontier.needy | frontier.entered << Self::HERE).ones()
                    - red_ahead
                    - BIAS as u64
            }
            Cost::Others => cost + red_ahead,
            Cost::Waste { .. } => cost,
        }
    }

    /// The choices of a frontier that has this `cost` so far, a bit for each.
    #[inline(always)]
    pub(super) fn choices<L: Lanes>(&self, key: [L; N], cost: L) -> L {
        let (old, here, zero) = (Frontier::unpack(&key), Self::HERE, cost.splat(0));
        let ([has_in, undecided], has_out) = (self.status(&old), old.left & 1);
        // With no waste to spare, a move must point at a cell that still needs it.
        let is_tight = match (self.limits().first(), self.cost) {
            (None, _) | (_, Cost::Others) => zero,
            (Some(&(_, most)), cost_of) => {
                let grows = self.here.white >> here & u64::from(cost_of == Cost::Landings);
                zero.splat(most).less_than(self.excess(&old, cost) + (1 + grows))
            }
        };
        let (unwanted, red_ahead) = ((!self.wanted(&old)).when(is_tight), old.red >> here);
        let no_beyond_behind = !old.red & self.here.white | unwanted;
        let no_beyond_ahead = old.entered | old.left | unwanted >> here;
        let (mut entries, mut exits) = (zero, zero);
        for link in 1..=FORWARD.len() as u32 {
            let distance = (self.distances >> (8 * link)) as u8 as u32;
            let no_entry =
                (red_ahead | old.left) >> distance | no_beyond_behind >> (here - distance);
            let no_exit = (red_ahead | old.entered) >> distance | no_beyond_ahead >> (2 * distance);
            entries = entries | zero.splat(0xff << (8 * link)).unless(no_entry & 1);
            exits = exits | zero.splat(0x01_0101_0101 << link).unless(no_exit & 1);
        }
        let entries = entries.unless(has_in) | zero.splat(0xff).when(has_in | self.is_gate);
        // Without a move out, the path ends here.
        let exits = exits.unless(has_out)
            | zero.splat(0x01_0101_0101).unless((old.flags & ENDED).unless(has_out | self.is_gate));
        // The first choice also leaves the cell as it is, or makes it red.
        (entries & exits & self.allowed).when(undecided) | (undecided & (has_in | has_out)) ^ 1
    }

    /// Makes one of those choices.
    #[inline(always)]
    pub(super) fn decide<L: Lanes>(&self, key: [L; N], cost: L, choice: L) -> Decided<L, N> {
        let (old, here, one) = (Frontier::unpack(&key), Self::HERE, cost.splat(1));
        let [has_in, undecided] = self.status(&old);
        let [from, to] = self.links(choice);
        let is_red = undecided.unless(has_in | choice | old.left & 1);
        let (links, mut next) = (undecided ^ is_red, old);
        next.left = old.left | one << from;
        next.entered = old.entered | one << to;
        next.needy = old.needy & !(one << (one.splat(here.into()) - from))
            | is_red << here & !self.here.unwatched;
        next.red = old.red
            | (one << (to + to + u64::from(here)) & self.here.white).when(to)
            | is_red << here;
        next.flags =
            old.flags | one.splat(ENDED).when(links).unless(to | old.left & 1 | self.is_gate);
        let tail = next.far_end(from, old.entered | self.here.frog >> here | 1);
        let head = next.far_end(to, old.left | 1);
        next.link(tail, head, links);
        // Where the board goes on, a piece with two far ends is only one of several.
        next.flags = next.flags & if matches!(self.cost, Cost::Waste { .. }) { !DONE } else { !0 };
        // Nothing can point at a needy cell once it has left the window.
        let mut lost = tail.equals(to + 1).when(links) | next.needy & ((1 << self.step) - 1);

        let (mut next, own_cost) = (next.advanced(self.step), self.costs(&old, choice));
        let ahead = LookAhead::new(&mut next, &self.next, self.layout, self.rules);
        lost = lost | ahead.lost();
        if self.limit_count > 0 {
            let (excess, waste) = (self.excess(&next, cost + own_cost), ahead.waste());
            for &(cells, most) in self.limits() {
                let wasted =
                    if self.cost != Cost::Others { waste.among(cells) } else { one.splat(0) };
                lost = lost | one.splat(most).less_than(excess + wasted);
            }
        }
        let mut key = next.pack();
        if self.mirrors {
            key = least(key, next.mirrored(self.layout.size().cols()).pack());
        }
        Decided { key, cost: own_cost, lost }
    }
}
