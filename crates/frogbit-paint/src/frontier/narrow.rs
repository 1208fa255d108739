//! Deciding a narrow board of any length.
//!
//! Along a uniform stretch the sweep's layers soon repeat. So each row's result is remembered, and
//! a row that was seen before costs one lookup.

use ahash::AHashMap;
use frogbit_engine::frontier::{Leg, choices_through};
use frogbit_engine::{Run, Stop};

use super::cells::{CHOICE_BITS, Cells};
use super::scan_order::{Band, ScanOrder};
use super::state::{DONE, Frontier};
use super::step::Cost;
use crate::{Game, Position};

/// The frontiers at the start of a row, with their costs.
type Frontiers = Vec<([u64; 2], u32)>;

/// A way there and one back are nearly always enough, and leave far fewer frontiers.
const FEW_ENDS: u32 = 2;

/// A winning game, or `None` if it is proven that there is none.
pub(crate) fn solve_narrow(position: &Position, run: &Run) -> Result<Option<Game>, Stop> {
    let sweep = |most_ends| sweep_rows(position, Kept { cost_range: 0, most_ends }, run);
    sweep(FEW_ENDS)?.map_or_else(|| sweep(u32::MAX), |game| Ok(Some(game)))
}

/// The same, where a wider `cost_range` gives a shorter game, and takes more rows to repeat.
pub(crate) fn shorten_narrow(
    position: &Position,
    cost_range: u32,
    run: &Run,
) -> Result<Option<Game>, Stop> {
    sweep_rows(position, Kept { cost_range, most_ends: u32::MAX }, run)
}

/// What is kept of the frontiers between two rows.
#[derive(Clone, Copy)]
struct Kept {
    /// Costs count only up to this much above a layer's least, or layers would never repeat.
    cost_range: u32,
    /// The most loose ends of path in the next row.
    most_ends: u32,
}

fn sweep_rows(position: &Position, kept: Kept, run: &Run) -> Result<Option<Game>, Stop> {
    let order = ScanOrder::new(position.board());
    let mut layers: Vec<Frontiers> = vec![vec![([0; 2], 0)]];
    let mut numbers = AHashMap::new();
    let mut known = AHashMap::new();
    // For each distinct row: its ways, and the number of the layer that it leads to.
    let mut results: Vec<(Leg, usize)> = Vec::new();
    let (mut rows, mut layer) = (Vec::<u32>::new(), 0);
    // The list of rows, the exit of each cell, and the game.
    let mut bytes = 4 * order.size.rows() as usize + 2 * order.size.area();
    let mut memory = run.monitor().reserve();
    memory.resize(bytes)?;
    for band in order.bands() {
        if rows.len() % (1 << 12) == 0 {
            run.monitor().check()?;
        }
        let result = *known.entry((layer, band)).or_insert(results.len());
        if result == results.len() {
            let (ways, next) = sweep_row(position, band, &layers[layer], kept, run)?;
            bytes += 64 * next.len() + 256;
            memory.resize(bytes)?;
            let number = *numbers.entry(next).or_insert_with_key(|next: &Frontiers| {
                layers.push(next.clone());
                layers.len() - 1
            });
            results.push((ways, number));
        }
        rows.push(result as u32);
        layer = results[result].1;
        if layers[layer].is_empty() {
            return Ok(None);
        }
    }
    let won = layers[layer].iter().position(|&([first, _], _)| first & DONE != 0);
    let legs = rows.iter().rev().map(|&result| &results[result as usize].0);
    let shape = (order.size.area(), order.size.cols() as usize, CHOICE_BITS);
    Ok(won.map(|last| order.game(choices_through(legs, last as u32, shape))))
}

fn sweep_row(
    position: &Position,
    band: Band,
    from: &Frontiers,
    Kept { cost_range, most_ends }: Kept,
    run: &Run,
) -> Result<(Leg, Frontiers), Stop> {
    let row = Cells::<2>::new(position, [band].into_iter(), Cost::Landings, run)?;
    let keeps = |key: &[u64; 2]| Frontier::unpack(key).loose_ends() <= most_ends;
    let (leg, mut next) = run.sweep(&row).one_leg(from.clone(), keeps)?;
    let least = next.iter().map(|&(_, cost)| cost).min().unwrap_or(0);
    next.iter_mut().for_each(|(_, cost)| *cost = (*cost - least).min(cost_range));
    Ok((leg, next))
}
