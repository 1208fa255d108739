//! The order in which a large board is painted: three snakes.
//!
//! ```text
//!  ┌──────────┐ ┌─┐ ┌─┐     The first leaves the start and climbs to the top.
//!  └──────@   └─┘ └─┘ │     The second fills the rest of those rows.
//!  ┌──────────────────┘     The third fills the rows below.
//!  └───────────────────
//! ```
//!
//! Blue cells round a patch make it far harder to cross. Here no row of turns backs onto another:
//! each faces a wall, white cells, or the red flank of a zigzag.

use std::ops::Range;

use frogbit_engine::board::{Cell, Rect, Size, Symmetry};

use super::strip::{Strip, ZIGZAG_ROWS};

/// The height of band in which the start's patch is quickest to cross.
const EASIEST_ROWS: usize = 5;

/// The ways to turn a board for [`strips`], by how easy a band they give the start.
pub(super) fn turns(size: Size, frog: Cell, margin: u32) -> Vec<Symmetry> {
    let views = Symmetry::all().map(|turn| (turn, turn.size(size), turn.cell(size, frog)));
    let mut usable: Vec<_> = views
        .filter(|&(_, size, frog)| {
            // A tall board needs room for the second snake beside two turns.
            let is_roomy = size.cols() >= 2 * margin + 2 + ZIGZAG_ROWS;
            size.rows() <= size.cols() * (1 + u32::from(is_roomy)) && 2 * frog.col < size.cols()
        })
        .collect();
    usable.sort_by_key(|&(_, size, frog)| {
        let band = bands(size.rows(), Rect::at(frog)).into_iter().find(|band| frog.row < band.end);
        (band.map(|band| band.len().abs_diff(EASIEST_ROWS)), size.rows())
    });
    usable.into_iter().map(|(turn, ..)| turn).collect()
}

/// The strips of a board with at least 6 rows, in order. The frog is in the left half, and `painted`
/// holds every painted cell. Each end of a strip has room for a turn `margin` places long.
pub(super) fn strips(size: Size, painted: Rect, margin: u32) -> Vec<Strip> {
    let mut bands = bands(size.rows(), painted);
    // The first snake needs an even number of strips, so it goes whichever way has that many.
    let before = |bands: &[Range<u32>]| {
        bands.iter().take_while(|band| !band.contains(&painted.first.row)).count()
    };
    let climbs = before(&bands) % 2 == 1;
    if !climbs {
        bands.reverse();
    }
    let last = bands.split_off(before(&bands) + 1);
    bands.reverse();
    let rows = if climbs { 0..bands[0].end } else { bands[0].start..size.rows() };

    // Where the start's band must have three rows, strips too short for two turns join one patch.
    let two_turns = if bands[0].len() < ZIGZAG_ROWS as usize { 0 } else { 2 * margin + 2 };
    let least = (painted.last.col + 3 + margin % 3).max(two_turns).min(size.cols() - 1);
    let room = (size.cols() - least) / ZIGZAG_ROWS;
    let (split, second) = if bands.len() > 2 && room > 0 {
        // An odd number of upright strips ends beside the third snake.
        let split = size.cols() - (room - 1 + room % 2) * ZIGZAG_ROWS;
        let columns =
            (split..size.cols()).step_by(ZIGZAG_ROWS as usize).map(|col| col..col + ZIGZAG_ROWS);
        (
            split,
            snake(columns, &rows, climbs, true)
                .map(|strip| Strip { upright: true, ..strip })
                .collect(),
        )
    } else {
        (least, snake([rows], &(least..size.cols()), true, climbs).collect::<Vec<_>>())
    };
    let mut strips: Vec<_> = snake(bands, &(0..split), false, !climbs).collect();
    strips[0].lead = split - 1 - painted.first.col;
    strips.extend(second);
    strips.extend(snake(last, &(0..size.cols()), false, climbs));
    strips
}

/// Lanes through `bands` that go back and forth over `span`, at first `forwards`.
fn snake(
    bands: impl IntoIterator<Item = Range<u32>>,
    span: &Range<u32>,
    forwards: bool,
    advances: bool,
) -> impl Iterator<Item = Strip> {
    let strip = move |(band, forwards)| Strip {
        band,
        span: span.clone(),
        forwards,
        advances,
        upright: false,
        lead: 0,
    };
    bands.into_iter().zip([forwards, !forwards].into_iter().cycle()).map(strip)
}

/// An even number of bands of four rows. Where rows are lacking, a band along a wall has three.
/// Where there are rows to spare, they go to the start's band, whose patch gains most from room.
fn bands(rows: u32, painted: Rect) -> Vec<Range<u32>> {
    let mut count = (rows + 2) / (2 * ZIGZAG_ROWS) * 2;
    // In a band of three the frog can rarely go out from its start and come back.
    let lacking = (count * ZIGZAG_ROWS).saturating_sub(rows);
    if count > 2
        && (lacking > 0 && painted.first.row < 3 || lacking > 1 && painted.last.row + 3 >= rows)
    {
        count -= 2;
    }
    let spare = rows.checked_sub(count * ZIGZAG_ROWS);
    let edge = |band: u32| match (band * ZIGZAG_ROWS, spare) {
        _ if band == count => rows,
        (edge, None) => edge.saturating_sub(1),
        (edge, Some(spare)) => edge + if edge > painted.first.row { spare } else { 0 },
    };
    let mut edges: Vec<_> = (0..=count).map(edge).collect();
    // The painted cells share one band. Edges go in pairs, to keep the number of bands even.
    while let Some(cut) =
        edges.iter().position(|&edge| painted.first.row < edge && edge <= painted.last.row)
    {
        let first = cut.min(edges.len() - 3);
        edges.drain(first..first + 2);
    }
    edges.windows(2).map(|pair| pair[0]..pair[1]).collect()
}
