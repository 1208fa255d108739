//! One step of the sweep for a whole batch of frontiers, several at a time in vector lanes.

use std::convert::Infallible;

use frogbit_engine::board::{Cpu, Kernel, Lanes};
use frogbit_engine::frontier::{Stage, Successor};
use frogbit_engine::kernel::{LaneStep, MoveList, StepMemory};

use super::step::{CellStep, Decided};

/// A step, and the instruction set that takes it.
///
/// After the step's own column, a frontier has the `N` words of its key, and a cost: so far for a parent, and
/// that of its choice for a successor. A parent also has its set of choices.
pub(super) struct CellStage<const N: usize> {
    pub(super) step: CellStep<N>,
    pub(super) cpu: Cpu,
}

impl<const N: usize> Stage<[u64; N]> for CellStage<N> {
    #[inline(never)]
    fn expand(&self, keys: &[[u64; N]], costs: &[u32], successors: &mut Vec<Successor<[u64; N]>>) {
        StepMemory::lend(|memory| {
            memory.from.prepare(N + 3, keys.len());
            for word in 0..N {
                let column = memory.from.column_mut(1 + word).iter_mut();
                column.zip(keys).for_each(|(to, key)| *to = key[word]);
            }
            // A count gives no costs.
            let column = &mut memory.from.column_mut(1 + N)[..keys.len()];
            column[costs.len()..].fill(0);
            column.iter_mut().zip(costs).for_each(|(to, &cost)| *to = cost.into());

            let kept = self.cpu.run(Decide { step: self.step, parents: keys.len(), memory });
            let column = |column| &memory.to.column(column)[..kept];
            let (entries, costs) = (column(0), column(1 + N));
            let words: [_; N] = std::array::from_fn(|word| column(1 + word));
            successors.extend((0..kept).map(|row| {
                let ((parent, choice), state) =
                    (MoveList::read(entries[row]), words.map(|words| words[row]));
                Successor { state, parent: parent as u16, choice, cost: costs[row] as u32 }
            }));
        });
    }
}

struct Decide<'a, const N: usize> {
    step: CellStep<N>,
    parents: usize,
    memory: &'a mut StepMemory,
}

impl<const N: usize> Kernel for Decide<'_, N> {
    /// The successors that are not lost.
    type Output = usize;

    #[inline(always)]
    fn run<L: Lanes>(self, zero: L) -> usize {
        let Self { step, parents, memory: StepMemory { from, list, to } } = self;
        for row in (0..parents).step_by(L::COUNT) {
            let mut key = [zero; N];
            for (word, column) in key.iter_mut().zip(1..) {
                *word = zero.load(&from.column(column)[row..]);
            }
            let choices = step.choices(key, zero.load(&from.column(1 + N)[row..]));
            choices.store(&mut from.column_mut(2 + N)[row..]);
        }
        list.list_words(&from.column(2 + N)[..parents]);
        let Ok(kept) = LaneStep::<true> { from, parents: 0..parents, list, to, words: [N + 1; 2] }
            .run(
                zero,
                #[inline(always)]
                |mut source, choice, outlet| {
                    let mut key = [zero; N];
                    for word in &mut key {
                        *word = source.word();
                    }
                    let Decided { key, cost, lost } = step.decide(key, source.word(), choice);
                    let mut put = outlet.keep(Some(zero.splat(1).unless(lost)));
                    for word in key {
                        put(word);
                    }
                    put(cost);
                    Ok::<(), Infallible>(())
                },
            );
        kept
    }
}
