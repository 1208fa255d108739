//! Deciding one cell for a block of frontiers.

use frogbit_engine::board::{Cpu, Kernel, Lanes, Layout, MAX_LANES};

use super::look_ahead::{BIAS, LookAhead, look_ahead};
use super::scan_order::{Band, Window};
use super::state::{Choice, Decision, Key, MAX_CHOICES, Successors};
use super::weight::Weight;
use crate::Rules;

/// What a sweep minimises.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cost {
    /// The cells landed on, up to this many.
    Landings(usize),
    /// The cells not landed on.
    Others,
}

impl Cost {
    pub(super) fn ceiling(self) -> usize {
        if let Self::Landings(ceiling) = self { ceiling } else { usize::MAX }
    }
}

/// All that deciding one cell depends on.
pub(super) struct CellStep {
    turn: Decision,
    /// Around the next cell.
    window: Window,
    layout: Layout,
    cpu: Cpu,
    rules: Rules,
    counts_landings: bool,
    /// The most that twice the cost, plus the debt, may be.
    allowance: usize,
}

const BLOCK: usize = 256;
const ROOM: usize = BLOCK + (MAX_CHOICES + 1) * MAX_LANES;

impl CellStep {
    /// The step at `col` of `band`, after which `white_ahead` white cells remain.
    pub(super) fn new(
        band: &Band,
        col: u32,
        white_ahead: usize,
        cost: Cost,
        cpu: Cpu,
        rules: Rules,
    ) -> Self {
        let (layout, step) = (band.layout(), if col + 1 == band.cols { 2 } else { 1 });
        Self {
            turn: Decision::new(&band.window(col), layout, step),
            window: band.window(col + step),
            layout,
            cpu,
            rules,
            counts_landings: cost != Cost::Others,
            allowance: cost
                .ceiling()
                .saturating_mul(2)
                .saturating_add(BIAS)
                .saturating_sub(white_ahead),
        }
    }

    /// Appends to `next` every successor of `entries` that might still be completed.
    pub(super) fn apply<W: Weight>(&self, entries: &[(Key, W)], next: &mut Vec<(Key, W)>) {
        self.cpu.run(Apply { step: self, entries, next });
    }
}

struct Apply<'a, W> {
    step: &'a CellStep,
    entries: &'a [(Key, W)],
    next: &'a mut Vec<(Key, W)>,
}

/// Successors that wait for their look-ahead.
struct Pending<L> {
    words: [[u64; ROOM]; 2],
    /// The parent's index, above 1 bit for whether the cell is landed on, above the choice.
    tags: [u64; ROOM],
    len: usize,
    parents: L,
}

impl<L: Lanes> Successors<L> for Pending<L> {
    #[inline(always)]
    fn take(&mut self, valid: L, [first, second]: [L; 2], choice: Choice, lands: L) {
        let tag = (self.parents.up_by(1) | lands).up_by(Choice::BITS) | valid.splat(choice.bits());
        first.pack(valid).store(&mut self.words[0][self.len..]);
        second.pack(valid).store(&mut self.words[1][self.len..]);
        tag.pack(valid).store(&mut self.tags[self.len..]);
        self.len += valid.nonzero_lanes();
    }
}

impl<W: Weight> Kernel for Apply<'_, W> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, zero: L) {
        let Self { step, entries, next } = self;
        let mut pending = Pending { words: [[0; ROOM]; 2], tags: [0; ROOM], len: 0, parents: zero };
        let mut debts = [0; ROOM];
        for (chunk, first_parent) in entries.chunks(L::COUNT).zip((0..).step_by(L::COUNT)) {
            let [mut firsts, mut seconds, mut live] = [[0; MAX_LANES]; 3];
            for (lane, (key, _)) in chunk.iter().enumerate() {
                (firsts[lane], seconds[lane], live[lane]) = (key[0], key[1], 1);
            }
            pending.parents =
                zero.load(&[0, 1, 2, 3, 4, 5, 6, 7]) + zero.splat(first_parent as u64);
            step.turn.decide(
                [zero.load(&firsts), zero.load(&seconds)],
                zero.load(&live),
                &mut pending,
            );
            if pending.len < BLOCK && first_parent + L::COUNT < entries.len() {
                continue;
            }

            // The survivors are packed onto the front, over successors that were already read.
            let Pending { words: [firsts, seconds], tags, len, .. } = &mut pending;
            let (len, mut alive) = (std::mem::take(len), 0);
            for at in (0..len).step_by(L::COUNT) {
                let (key, tag) =
                    ([zero.load(&firsts[at..]), zero.load(&seconds[at..])], zero.load(&tags[at..]));
                let LookAhead { lost, first, debt } =
                    look_ahead(key, &step.window, step.layout, step.rules, W::BOUNDED);
                let in_range = zero.load(&IN_RANGE[MAX_LANES.saturating_sub(len - at)..]);
                let valid = in_range.unless(lost);
                first.pack(valid).store(&mut firsts[alive..]);
                key[1].pack(valid).store(&mut seconds[alive..]);
                tag.pack(valid).store(&mut tags[alive..]);
                debt.pack(valid).store(&mut debts[alive..]);
                alive += valid.nonzero_lanes();
            }
            for at in 0..alive {
                let (parent, lands) =
                    (tags[at] >> Choice::BITS >> 1, tags[at] >> Choice::BITS & 1 == 1);
                let weight = entries[parent as usize]
                    .1
                    .extended(Choice::from_bits(tags[at]), lands == step.counts_landings);
                if !W::BOUNDED || 2 * weight.cost() + debts[at] as usize <= step.allowance {
                    next.push(([firsts[at], seconds[at]], weight));
                }
            }
        }
    }
}

/// Read from `MAX_LANES - n` on, this is 1 in the first `n` lanes.
const IN_RANGE: [u64; 2 * MAX_LANES] = [1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0];
