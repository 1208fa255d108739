//! Deciding one cell for a block of frontiers.

use frogbit_board::{Cpu, Kernel, Lanes, Layout, MAX_LANES, Rules};

use super::course::{Band, Window};
use super::frontier::{Choice, Key, Turn};
use super::outlook::{BIAS, Outlook, look_ahead};
use super::weight::Weight;

/// What a sweep minimises.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cost {
    /// The cells landed on, up to this many.
    Landings(usize),
    /// The cells not landed on.
    Others,
}

/// All that deciding one cell depends on.
pub(super) struct Step {
    turn: Turn,
    /// Around the next cell.
    window: Window,
    layout: Layout,
    cpu: Cpu,
    rules: Rules,
    counts_landings: bool,
    /// The most that twice the cost, plus the debt, may be.
    allowance: usize,
}

/// The most successors that one frontier has: red, or blue with a move in and a move out or none.
const MAX_SUCCESSORS: usize = 17;
const BLOCK: usize = 256;
const ROOM: usize = BLOCK + MAX_SUCCESSORS + MAX_LANES;

impl Step {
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
        let ceiling = if let Cost::Landings(ceiling) = cost { ceiling } else { usize::MAX };
        Self {
            turn: Turn::new(&band.window(col), layout, step),
            window: band.window(col + step),
            layout,
            cpu,
            rules,
            counts_landings: cost != Cost::Others,
            allowance: ceiling.saturating_mul(2).saturating_add(BIAS).saturating_sub(white_ahead),
        }
    }

    /// Appends to `next` every successor of `entries` that might still be completed.
    pub(super) fn apply<W: Weight>(&self, entries: &[(Key, W)], next: &mut Vec<(Key, W)>) {
        self.cpu.run(Apply { step: self, entries, next });
    }
}

struct Apply<'a, W> {
    step: &'a Step,
    entries: &'a [(Key, W)],
    next: &'a mut Vec<(Key, W)>,
}

impl<W: Weight> Kernel for Apply<'_, W> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, zero: L) {
        let Self { step, entries, next } = self;
        let [mut firsts, mut seconds, mut lost, mut debts] = [[0; ROOM]; 4];
        let mut sources = [(0, Choice::default(), false); ROOM];
        let mut keys = entries.iter().map(|&(key, _)| key).zip(0u32..).peekable();
        while keys.peek().is_some() {
            let mut len = 0;
            while len < BLOCK
                && let Some((key, source)) = keys.next()
            {
                step.turn.successors(
                    key,
                    #[inline(always)]
                    |[first, second], choice, lands| {
                        (firsts[len], seconds[len], sources[len]) =
                            (first, second, (source, choice, lands));
                        len += 1;
                    },
                );
            }
            for at in (0..len).step_by(L::COUNT) {
                let key = [zero.load(&firsts[at..]), zero.load(&seconds[at..])];
                let Outlook { lost: is_lost, first, debt } =
                    look_ahead(key, &step.window, step.layout, step.rules, W::BOUNDED);
                is_lost.store(&mut lost[at..]);
                first.store(&mut firsts[at..]);
                debt.store(&mut debts[at..]);
            }
            // Listing the survivors first spares a branch that no CPU can predict.
            let (mut alive, mut count) = ([0u16; ROOM], 0);
            for (at, &lost) in lost[..len].iter().enumerate() {
                alive[count] = at as u16;
                count += usize::from(lost == 0);
            }
            for at in alive[..count].iter().map(|&at| usize::from(at)) {
                let (source, choice, lands) = sources[at];
                let weight =
                    entries[source as usize].1.extended(choice, lands == step.counts_landings);
                if !W::BOUNDED || 2 * weight.cost() + debts[at] as usize <= step.allowance {
                    next.push(([firsts[at], seconds[at]], weight));
                }
            }
        }
    }
}
