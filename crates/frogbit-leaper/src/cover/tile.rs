//! Covering a large board in linear time, with copies of the covers of a few blocks.

use std::ops::Range;

use frogbit_engine::Stop;
use frogbit_engine::board::{Cell, Rect};
use frogbit_engine::solver::{Monitor, Reservation};
use hashbrown::hash_map::{Entry, HashMap};

use super::join::CycleLabels;
use super::{Cover, UNLINKED};
use crate::graph::Graph;
use crate::{Leaper, Tours};

/// The effort spent on joining the cycles of one block, and of the whole.
const BLOCK_SHAKES: usize = 32;
const BOARD_SHAKES: usize = 8;

/// An even side with room for several jumps each way.
pub(crate) fn first_block_side(leaper: &Leaper) -> u32 {
    4 * leaper.reach().max(2)
}

/// Cuts `length` into parts of `side`. What is left over joins the part that holds `start`, so that
/// an odd board's one odd block is the one with the open path.
fn parts(length: u32, side: u32, start: u32) -> impl Iterator<Item = Range<u32>> + Clone {
    let count = (length / side).max(1);
    let edge = move |part: u32| match part * side {
        _ if part == count => length,
        edge if edge > start => edge + length % side,
        edge => edge,
    };
    (0..count).map(move |part| edge(part)..edge(part + 1))
}

/// The cover of one block, in its own cells.
struct Pattern {
    links: Vec<[Option<Cell>; 2]>,
    loose: Vec<Cell>,
    cycles: CycleLabels,
    _memory: Reservation,
}

impl Pattern {
    /// The bytes for each cell of a pattern, and of the cover that it is made from.
    const CELL_BYTES: usize = size_of::<[Option<Cell>; 2]>() + Cover::CELL_BYTES;

    fn of(block: &Tours, seed: u64, monitor: &Monitor) -> Result<Option<Self>, Stop> {
        let mut memory = monitor.reserve();
        memory.resize(block.size().area() * Self::CELL_BYTES)?;
        let Some(mut cover) = Cover::lay(block, seed, monitor)? else { return Ok(None) };
        cover.join(BLOCK_SHAKES, monitor)?;
        let cell = |index: u32| block.size().cell(index as usize);
        let links = cover
            .links
            .iter()
            .map(|links| links.map(|link| (link != UNLINKED).then(|| cell(link))));
        let loose: Vec<_> = cover.loose.iter().copied().map(cell).collect();
        if loose.len() > cover.free_ends() {
            return Ok(None);
        }
        Ok(Some(Self {
            links: links.collect(),
            loose,
            cycles: cover.cycles(monitor)?,
            _memory: memory,
        }))
    }
}

/// A tour from blocks of about `side` by `side`, if they have covers and those can be joined.
pub(crate) fn tiled(
    tours: &Tours,
    side: u32,
    seed: u64,
    monitor: &Monitor,
) -> Result<Option<Vec<Cell>>, Stop> {
    let (size, start) = (tours.size(), tours.start.unwrap_or_default());
    let mut cover = Cover::empty(tours, seed, monitor)?;
    let (mut labels, mut count) = (vec![0; size.area()], 0);
    let mut patterns = HashMap::new();
    let mut laid = 0;
    for rows in parts(size.rows(), side, start.row) {
        for cols in parts(size.cols(), side, start.col) {
            let area = Rect::at(Cell::new(rows.start, cols.start))
                .including(Cell::new(rows.end - 1, cols.end - 1));
            let closed = tours.closed || area.inner(start).is_none();
            let pattern = match patterns.entry((area.size(), closed)) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    let (graph, start) = (
                        Graph::new(&tours.leaper, area.size().into()),
                        tours.start.and_then(|cell| area.inner(cell)),
                    );
                    let block = Tours { graph, start, closed, ..tours.clone() };
                    let Some(pattern) = Pattern::of(&block, seed, monitor)? else {
                        return Ok(None);
                    };
                    new.insert(pattern)
                }
            };
            let index = |cell| size.index(area.outer(cell)) as u32;
            for ((cell, links), label) in
                area.size().cells().zip(&pattern.links).zip(&pattern.cycles.labels)
            {
                monitor.check_at(laid)?;
                laid += 1;
                cover.links[index(cell) as usize] = links.map(|link| link.map_or(UNLINKED, index));
                labels[index(cell) as usize] = count as u32 + label;
            }
            cover.loose.extend(pattern.loose.iter().copied().map(index));
            count += pattern.cycles.count;
        }
    }
    let is_joined = cover.join_from(CycleLabels::new(labels, count), BOARD_SHAKES, monitor)?;
    is_joined.then(|| cover.tour(monitor)).transpose()
}
