//! One strip of the board, crossed in one direction.

use std::ops::Range;

use frogbit_engine::board::{Cell, Direction, Rect, Symmetry};

/// The rows that a zigzag paints: two that it visits, and a red flank on each side.
pub(super) const ZIGZAG_ROWS: u32 = 4;

/// Places are counted along the way that the frog goes, and rows the way that its snake advances,
/// so that all turns look alike.
pub(super) struct Strip {
    /// Its rows and columns, or if it is upright its columns and rows.
    pub(super) band: Range<u32>,
    pub(super) span: Range<u32>,
    pub(super) upright: bool,
    /// Whether the frog goes towards the end of `span`, and the snake towards the end of `band`.
    pub(super) forwards: bool,
    pub(super) advances: bool,
    /// The place where the frog begins.
    pub(super) lead: u32,
}

impl Strip {
    pub(super) fn last(&self) -> u32 {
        self.span.end - self.span.start - 1
    }

    fn height(&self) -> u32 {
        self.band.end - self.band.start
    }

    /// The two moves that advance one place, if they paint the strip's whole height.
    pub(super) fn zigzag(&self) -> Option<[Direction; 2]> {
        let turn = Symmetry {
            flip_rows: !self.advances,
            flip_cols: !self.forwards,
            transpose: self.upright,
        };
        (self.height() <= ZIGZAG_ROWS)
            .then(|| [Direction::C, Direction::H].map(|mv| turn.direction(mv)))
    }

    fn cell(&self, row: u32, place: u32) -> Cell {
        let from = |range: &Range<u32>, forwards, steps| {
            if forwards { range.start + steps } else { range.end - 1 - steps }
        };
        let cell =
            Cell::new(from(&self.band, self.advances, row), from(&self.span, self.forwards, place));
        if self.upright { cell.transposed() } else { cell }
    }

    /// The first of the two middle rows. In a band of three they lie along the wall.
    fn middle(&self) -> u32 {
        (self.height() - 1 - u32::from((self.band.start == 0) == self.advances)) / 2
    }

    pub(super) fn waypoint(&self, place: u32) -> Cell {
        self.cell(self.middle(), place)
    }

    /// The waypoint at `place` and the cells by which the frog leaves it.
    pub(super) fn exit(&self, place: u32) -> Rect {
        Rect::at(self.waypoint(place)).including(self.cell(self.middle() + 1, place + 2))
    }

    /// The places from `from` to `to`, both included.
    pub(super) fn zone(&self, from: u32, to: u32) -> Rect {
        Rect::at(self.cell(0, from)).including(self.cell(self.height() - 1, to))
    }

    /// The cells from `from` on that must be painted before the frog leaves the waypoint at `to`.
    pub(super) fn approach(&self, from: u32, to: u32) -> [Rect; 3] {
        if self.zigzag().is_none() {
            return [self.zone(from, to); 3];
        }
        // A zigzag reddens its first flank only from two places on.
        let waypoint = Rect::at(self.waypoint(to));
        let flank = Rect::at(self.cell(0, to)).including(self.cell(0, to + 1));
        [self.zone(from, to - 1), waypoint, if self.middle() > 0 { flank } else { waypoint }]
    }
}
