//! Sweeping a problem of any length whose rows repeat.
//!
//! Along a uniform stretch the layers soon repeat too. So each row's result is remembered, and a row
//! that was seen before, from the same layer, costs one lookup.

use std::hash::Hash;

use frogbit_search::{Reservation, Stop};
use hashbrown::HashMap;

use super::back_pointers::{Pointer, by_step};
use super::erased::Legs;
use super::sweep::Costed;
use super::{Batched, Key};
use crate::Run;

/// A problem that is swept one row at a time, by [`Run::sweep_rows`].
pub trait Rows {
    /// All that tells one row from another.
    type Row: Copy + Eq + Hash;
    /// The steps of one row. They must fit one [leg](Batched::leg), and as many in every row.
    type Steps: Batched;

    /// The rows, in order.
    fn rows(&self) -> impl Iterator<Item = Self::Row>;

    /// The steps of `row`. The first row gives the first state, and the last one accepts.
    fn steps(&self, row: Self::Row, run: &Run) -> Result<Self::Steps, Stop>;

    /// Whether `state` is kept between two rows. If any is not, the sweep may miss a solution.
    fn keeps(&self, state: &<Self::Steps as Batched>::State) -> bool;

    /// Costs count only up to this much above the least of a layer, or layers would never repeat. A
    /// wider range gives a cheaper solution, and takes more rows to repeat.
    fn cost_range(&self) -> u32;
}

/// A solution of some [`Rows`].
pub struct RowSolution {
    /// The ways through each distinct row, and the number of the layer that they lead to.
    results: Vec<(Vec<Pointer>, usize)>,
    /// For each row, its place among those.
    rows: Vec<u32>,
    /// The place of the last state in its layer.
    last: u32,
    /// The steps of a row, and the bits of a choice.
    shape: (usize, u32),
    _memory: Reservation,
}

impl RowSolution {
    /// The choice at each step, from the last to the first.
    pub fn choices_backwards(&self) -> impl Iterator<Item = u16> {
        let choices = self.rows.iter().rev().scan(self.last, |state, &result| {
            let Pointer { origin, choices } = self.results[result as usize].0[*state as usize];
            *state = origin;
            Some(choices)
        });
        let (steps, bits) = self.shape;
        by_step(choices, Legs { steps: steps * self.rows.len(), leg: steps, bits })
    }
}

impl Run {
    /// A solution of `problem`, or `None` if the states that it keeps have none. The time and the
    /// memory for each row are tiny, once the layers repeat.
    pub fn sweep_rows<P: Rows>(&self, problem: &P) -> Result<Option<RowSolution>, Stop> {
        let Some(mut last_row) = problem.rows().next() else { return Ok(None) };
        let first = problem.steps(last_row, self)?;
        // The states at the start of a row, for each distinct layer.
        let mut layers: Vec<Costed> = vec![vec![(first.first().words().into(), 0)]];
        let (mut numbers, mut known) = (HashMap::new(), HashMap::new());
        let (mut results, mut rows, mut layer) = (Vec::new(), Vec::<u32>::new(), 0);
        let (mut bytes, mut memory) = (0, self.monitor().reserve());
        for row in problem.rows() {
            if rows.len() % (1 << 12) == 0 {
                self.monitor().check()?;
                memory.resize(bytes + size_of_val(&rows[..]))?;
            }
            let result = *known.entry((layer, row)).or_insert(results.len());
            if result == results.len() {
                let (ways, next) = sweep_row(problem, row, &layers[layer], self)?;
                // The layer is held twice, and each of its states has a way.
                let owned: usize = next
                    .iter()
                    .filter(|(key, _)| key.spilled())
                    .map(|(key, _)| size_of_val(&key[..]))
                    .sum();
                bytes += 3 * size_of_val(&next[..]) + 2 * owned + 256;
                memory.resize(bytes + size_of_val(&rows[..]))?;
                let number = *numbers.entry(next).or_insert_with_key(|next: &Costed| {
                    layers.push(next.clone());
                    layers.len() - 1
                });
                results.push((ways, number));
            }
            rows.push(result as u32);
            (layer, last_row) = (results[result].1, row);
            if layers[layer].is_empty() {
                return Ok(None);
            }
        }
        let end = problem.steps(last_row, self)?;
        let accepted = layers[layer].iter().position(|(key, _)| end.accepts(&Key::from_words(key)));
        let shape = (first.steps(), P::Steps::CHOICE_BITS);
        Ok(accepted.map(|last| RowSolution {
            results,
            rows,
            last: last as u32,
            shape,
            _memory: memory,
        }))
    }
}

fn sweep_row<P: Rows>(
    problem: &P,
    row: P::Row,
    from: &Costed,
    run: &Run,
) -> Result<(Vec<Pointer>, Costed), Stop> {
    let steps = problem.steps(row, run)?;
    assert!(steps.steps() <= steps.leg(), "a row fits one leg");
    let (leg, mut next) =
        run.sweep(&steps).one_leg(from, &|key| problem.keeps(&Key::from_words(key)))?;
    let least = next.iter().map(|&(_, cost)| cost).min().unwrap_or(0);
    next.iter_mut().for_each(|(_, cost)| *cost = (*cost - least).min(problem.cost_range()));
    Ok((leg, next))
}
