//! Touring a long, narrow board by repeating stretches of a short one's tour.
//!
//! Take two cuts across the board where the same jumps cross, and the tour before the cut pairs them
//! up in the same way. What lies between them can then be repeated, and the result is still one tour.

use frogbit_engine::Stop;
use frogbit_engine::board::{Cell, Size, Symmetry};
use frogbit_engine::solver::Monitor;

use super::{Cover, UNLINKED};
use crate::Tours;
use crate::graph::Graph;

/// Rows are left out in multiples of this, which many lengths of a stretch divide.
const PERIOD: u32 = 24;
/// The periods that are kept on each side of the start.
const KEPT: u32 = 3;
const ATTEMPTS: u64 = 16;
const SHAKES: usize = 1 << 10;

/// Whether the board is long, and too narrow for two blocks to be joined.
pub(crate) fn suits_stretching(tours: &Tours) -> bool {
    let size = tours.size();
    size.short_side() <= tours.leaper.reach() + 1
        && size.rows().max(size.cols()) > 4 * KEPT * PERIOD
}

/// A tour, if that of a short board has stretches that make up the rows which it lacks.
pub(crate) fn stretched(
    tours: &Tours,
    seed: u64,
    monitor: &Monitor,
) -> Result<Option<Vec<Cell>>, Stop> {
    let upright =
        Symmetry { transpose: tours.size().cols() > tours.size().rows(), ..Symmetry::IDENTITY };
    let (size, start) =
        (upright.size(tours.size()), tours.start.map(|cell| upright.cell(tours.size(), cell)));
    let row = start.map_or(0, |start| start.row);
    let missing =
        [row, size.rows() - row].map(|rows| (rows / PERIOD).saturating_sub(KEPT) * PERIOD);
    let of_size = |size: Size, start| Tours {
        graph: Graph::new(&tours.leaper, size.into()),
        start,
        ..tours.clone()
    };
    let short_size = Size::new(size.rows() - missing[0] - missing[1], size.cols()).unwrap_or(size);
    let short = of_size(short_size, start.map(|start| Cell::new(row - missing[0], start.col)));
    for attempt in 0..ATTEMPTS {
        let Some(mut cover) = Cover::lay(&short, seed.wrapping_add(attempt), monitor)? else {
            break;
        };
        if !cover.join(SHAKES, monitor)? {
            break;
        }
        let (cells, middle) = (cover.tour(monitor)?, row - missing[0]);
        let at_cut = |cut| monitor.check().map(|()| crossings(&cells, tours.closed, cut));
        let cuts: Vec<_> = (0..short_size.rows()).map(at_cut).collect::<Result<_, _>>()?;
        let repeats = |rows: std::ops::Range<u32>, missing: u32| {
            let lengths =
                (tours.leaper.reach()..=PERIOD).filter(|&length| missing.is_multiple_of(length));
            let mut stretches = lengths.flat_map(|length| {
                (rows.start.max(1)..rows.end.saturating_sub(length))
                    .map(move |first| first..first + length)
            });
            let stretch = stretches
                .find(|stretch| cuts[stretch.start as usize] == cuts[stretch.end as usize]);
            if missing == 0 { Some(rows.start..rows.start) } else { stretch }
                .map(|stretch| (stretch, missing as usize))
        };
        let (Some(before), Some(after)) =
            (repeats(0..middle, missing[0]), repeats(middle..short_size.rows(), missing[1]))
        else {
            continue;
        };
        let rows = (0..before.0.start)
            .chain(before.0.clone().cycle().take(before.1))
            .chain(before.0.start..after.0.start);
        let rows = rows
            .chain(after.0.clone().cycle().take(after.1))
            .chain(after.0.start..short_size.rows());

        let monitor = &monitor.for_construction();
        let mut tour = cover.repeated(&of_size(size, start), rows, monitor)?.tour(monitor)?;
        for (turn, cell) in tour.iter_mut().enumerate() {
            monitor.check_at(turn)?;
            *cell = upright.cell(size, *cell);
        }
        return Ok(Some(tour));
    }
    Ok(None)
}

impl Cover<'_> {
    /// The cover of a `long` board whose rows have the jumps of these `rows` of this one.
    fn repeated<'a>(
        &self,
        long: &'a Tours,
        rows: impl Iterator<Item = u32>,
        monitor: &Monitor,
    ) -> Result<Cover<'a>, Stop> {
        let (mut whole, cols) = (Cover::empty(long, 0, monitor)?, long.size().cols());
        for (like, row) in rows.zip(0..) {
            for col in 0..cols {
                let (cell, links) = (row * cols + col, self.links[(like * cols + col) as usize]);
                monitor.check_at(cell as usize)?;
                whole.links[cell as usize] =
                    links.map(|to| if to == UNLINKED { to } else { to + (row - like) * cols });
                whole.loose.extend(std::iter::repeat_n(cell, whole.lack(cell)));
            }
        }
        Ok(whole)
    }
}

/// A jump across a cut, by its cells' rows from the cut and their columns.
type Crossing = [(i64, u32); 2];

/// The pieces of a tour that lie above row `cut`, each as its jumps across. `None` is an end of the tour.
fn crossings(cells: &[Cell], closed: bool, cut: u32) -> Vec<[Option<Crossing>; 2]> {
    let is_above = |cell: &Cell| cell.row < cut;
    // A closed tour is followed from a cell below the cut, and back to it.
    let first = cells.iter().position(|cell| !closed || !is_above(cell)).unwrap_or(0);
    let cells: Vec<_> =
        cells.iter().cycle().skip(first).take(cells.len() + usize::from(closed)).collect();
    let (mut pieces, mut entry) = (Vec::new(), None);
    for (place, &cell) in cells.iter().enumerate() {
        let next = cells.get(place + 1).copied();
        let crossing = |above: &Cell, below: &Cell| {
            [above, below].map(|cell| (i64::from(cell.row) - i64::from(cut), cell.col))
        };
        match (is_above(cell), next.is_some_and(is_above)) {
            (false, true) => entry = next.map(|next| crossing(next, cell)),
            (true, false) => {
                let exit = next.map(|next| crossing(cell, next));
                pieces.push([entry.min(exit), entry.max(exit)]);
            }
            _ => {}
        }
    }
    pieces.sort_unstable();
    pieces
}

#[cfg(test)]
mod tests {
    use frogbit_engine::Limits;

    use super::*;
    use crate::Leaper;

    #[test]
    fn a_cancellation_ends_the_stretching() {
        let tours = |rows| Tours::new(&Leaper::knight(), Size::new(rows, 3).unwrap()).unwrap();
        let (short, long, limits) = (tours(10), tours(100_000), Limits::default());
        let monitor = Monitor::start(&limits, None).for_construction();
        let mut last_row = 0;
        let rows = (0..100_000).map(|row| {
            last_row = row;
            if row == 1000 {
                limits.cancel.cancel();
            }
            0
        });
        let stretched = Cover::empty(&short, 0, &monitor).unwrap().repeated(&long, rows, &monitor);
        assert_eq!(stretched.err(), Some(Stop::Cancelled));
        assert!(last_row < 10_000, "it went on to row {last_row}");
    }
}
