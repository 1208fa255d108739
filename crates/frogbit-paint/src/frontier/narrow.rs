//! Deciding a narrow board of any length.
//!
//! Along a uniform stretch the sweep's layers soon repeat. So each row's result is remembered, and
//! a row that was seen before costs one lookup.

use ahash::AHashMap;
use frogbit_engine::{Run, Stop};

use super::back_pointers::{self, RowPointers};
use super::layer::{self, Layer};
use super::scan_order::{Band, ScanOrder};
use super::state::Key;
use super::step::Cost;
use super::weight::Best;
use super::{EMPTY, is_won, steps};
use crate::{Game, Position};

/// The frontiers at the start of a row, with their costs.
type Frontiers = Vec<(Key, u32)>;

/// A winning game, or `None` if it is proven that there is none.
///
/// Costs count only up to `cost_range` above a layer's least, or layers would never repeat. A wider
/// range gives a shorter game, and takes more rows to repeat.
pub(crate) fn solve_narrow(
    position: &Position,
    cost_range: u32,
    run: &Run,
) -> Result<Option<Game>, Stop> {
    let order = ScanOrder::new(position.board());
    let mut layers: Vec<Frontiers> = vec![vec![(EMPTY, 0)]];
    let mut numbers = AHashMap::new();
    let mut known = AHashMap::new();
    // For each distinct row: its ways, and the number of the layer that it leads to.
    let mut results: Vec<(RowPointers, usize)> = Vec::new();
    let (mut rows, mut layer) = (Vec::<u32>::new(), 0);
    // The list of rows, the exit of each cell, and the game.
    let mut bytes = 4 * order.size.rows() as usize + 2 * order.size.area();
    let mut memory = run.monitor().reserve();
    for band in order.bands() {
        if rows.len() % (1 << 12) == 0 {
            run.monitor().check()?;
        }
        let result = *known.entry((layer, band)).or_insert(results.len());
        if result == results.len() {
            let (ways, next) = sweep_row(position, band, &layers[layer], cost_range, run)?;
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
    let won = layers[layer].iter().position(|&(key, _)| is_won(key));
    let ways = rows.iter().map(|&result| &results[result as usize].0);
    Ok(won.map(|last| back_pointers::game(&order, ways, last as u32)))
}

fn sweep_row(
    position: &Position,
    band: Band,
    from: &Frontiers,
    cost_range: u32,
    run: &Run,
) -> Result<(RowPointers, Frontiers), Stop> {
    let entries =
        from.iter().zip(0..).map(|(&(key, cost), origin)| (key, Best { cost, origin, choices: 0 }));
    let mut layer = Layer::new(entries, run.monitor())?;
    let steps = steps(position, band, band.white_from(0), Cost::Landings(usize::MAX));
    for (step, col) in steps.zip(1..) {
        layer::advance(&mut layer, &step, col == band.cols, run)?;
    }
    let least = layer.iter().map(|(_, best)| best.cost).min().unwrap_or(0);
    let next =
        layer.iter().map(|&(key, best)| (key, (best.cost - least).min(cost_range))).collect();
    Ok((RowPointers::take(&mut layer), next))
}
