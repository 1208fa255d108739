//! The order of the strips.
//!
//! A strip takes the frog from one corner of the rectangle to the next. So the strips are the edges
//! of a graph on the four corners, and a route is an Eulerian trail, which Fleury's algorithm finds.

use frogbit_engine::board::{Direction, Rect, Size, Symmetry};

use super::strip::{DEPTH, LEAST_END_ON, LEAST_LENGTH, Strip, THIN_DEPTH, Turn};

/// About the moves that a strip wastes at its two ends.
const WASTE_A_STRIP: u64 = 6;

/// A painted rectangle, seen so that its port is at the left of its lower side.
#[derive(Clone, Copy)]
pub(super) struct Route {
    rows: u32,
    cols: u32,
    /// The white cells below it, to its right, above it and to its left.
    margins: [u32; 4],
    /// From this view to the board.
    placing: Symmetry,
}

impl Route {
    /// The route from `painted`, which like `size` is given as it is seen.
    pub(super) fn new(size: Size, painted: Rect, placing: Symmetry) -> Self {
        let Rect { first, last } = painted;
        let margins =
            [size.rows() - 1 - last.row, size.cols() - 1 - last.col, first.row, first.col];
        Self { rows: painted.size().rows(), cols: painted.size().cols(), margins, placing }
    }

    /// The next strip and the route after it, if strips can fill the rest of the board. It makes the
    /// `preferred` turn if it can.
    pub(super) fn step(self, preferred: Turn) -> Option<(Strip, Self)> {
        let below = self.margins[0];
        let end_on = (self.cols == DEPTH && below >= LEAST_END_ON).then_some((below, Turn::Corner));
        // Thin strips come first, while they are short.
        let depth = if below.is_multiple_of(DEPTH) { DEPTH } else { THIN_DEPTH };
        let fits = depth <= below && self.rows.min(self.cols) >= LEAST_LENGTH;
        let strips =
            end_on.into_iter().chain([preferred, preferred.other()].map(|turn| (depth, turn)));
        strips
            .filter(|_| fits)
            .map(|(depth, turn)| self.after(depth, turn))
            .find(|(_, rest)| rest.has_trail())
    }

    fn after(self, depth: u32, turn: Turn) -> (Strip, Self) {
        let Self { rows, cols, margins: [below, right, above, left], placing } = self;
        let (rows, below) = (rows + depth, below - depth);
        let Symmetry { flip_rows, flip_cols, transpose } = placing;
        let rest = match turn {
            Turn::Corner => Self {
                rows: cols,
                cols: rows,
                margins: [right, above, left, below],
                placing: Symmetry {
                    flip_rows: flip_cols,
                    flip_cols: !flip_rows,
                    transpose: !transpose,
                },
            },
            Turn::Back => Self {
                rows,
                cols,
                margins: [below, left, above, right],
                placing: Symmetry { flip_cols: !flip_cols, ..placing },
            },
        };
        (Strip { depth, length: cols, turn, placing }, rest)
    }

    /// Whether no strip is left, or some trail takes them all and begins with one below.
    fn has_trail(self) -> bool {
        let [Some(below), Some(right), Some(above), Some(left)] = self.margins.map(strips_in)
        else {
            return false;
        };
        // The rest of the trail begins at the lower right corner.
        let Some(below) = below.checked_sub(1) else { return right + above + left == 0 };
        let is_connected = (above == 0 || right > 0 || below > 0 && left > 0)
            && (left == 0 || below > 0 || right > 0 && above > 0);
        let other_corners = [right + above, above + left, left + below];
        is_connected && other_corners.iter().filter(|&degree| degree % 2 == 1).count() <= 1
    }

    /// About the moves that the strips waste, if they can fill the rest of the board.
    pub(super) fn waste(self) -> Option<u64> {
        let (first, rest) = self.step(Turn::Corner)?;
        let [below, right, above, left] = rest.margins;
        let lengths = [rest.cols + left + right, rest.rows + above + below];
        let sides = rest.margins.into_iter().zip(lengths.into_iter().cycle());
        let waste = sides.map(|(margin, length)| {
            WASTE_A_STRIP * u64::from(margin.div_ceil(DEPTH))
                + u64::from(thin_strips_in(margin) * length)
        });
        Some(
            waste.sum::<u64>()
                + u64::from(if first.depth == THIN_DEPTH { first.length } else { 0 }),
        )
    }

    /// Adds the moves of all the strips to `game`.
    pub(super) fn extend(mut self, preferred: Turn, game: &mut Vec<Direction>) {
        while let Some((strip, rest)) = self.step(preferred) {
            strip.extend(game);
            self = rest;
        }
    }
}

/// How many strips fill `margin`. None do if it is 1, 2 or 5.
fn strips_in(margin: u32) -> Option<u32> {
    (THIN_DEPTH * thin_strips_in(margin) <= margin).then_some(margin.div_ceil(DEPTH))
}

fn thin_strips_in(margin: u32) -> u32 {
    margin.next_multiple_of(DEPTH) - margin
}
