//! Where the cells of a board lie in a picture.

use frogbit::{Cell, Size};

use crate::ink::Ink;
use crate::picture::{MARGIN, Point, Shape, TOP};
use crate::{Format, TooLarge};

/// Cells shrink until the board is about this wide, but not below a size that still shows a path.
const AIM: i32 = 600;
const PITCHES: std::ops::RangeInclusive<i32> = 4..=40;

/// Refuses a board that is too large for `format`.
pub(crate) fn check(size: Size, format: Format) -> Result<(), TooLarge> {
    match format {
        Format::Svg => TooLarge::check(size.area(), 4_000_000, "cells"),
        Format::Gif => TooLarge::check(size.rows().max(size.cols()) as usize, 250, "cells a side"),
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Board {
    pub(crate) size: Size,
    /// The pixels from one cell to the next. It is even.
    pub(crate) pitch: i32,
    pub(crate) corner: Point,
}

impl Board {
    pub(crate) fn new(size: Size) -> Self {
        let pitch =
            (AIM / size.rows().max(size.cols()) as i32).clamp(*PITCHES.start(), *PITCHES.end());
        Self::with_pitch(size, pitch)
    }

    pub(crate) fn with_pitch(size: Size, pitch: i32) -> Self {
        Self { size, pitch: pitch + pitch % 2, corner: (MARGIN, TOP) }
    }

    pub(crate) fn extent(self) -> Point {
        (self.size.cols() as i32 * self.pitch, self.size.rows() as i32 * self.pitch)
    }

    /// Whether cells have room for a mark of their own.
    pub(crate) fn is_roomy(self) -> bool {
        self.pitch >= 10
    }

    pub(crate) fn centre(self, cell: Cell) -> Point {
        let ((x, y), _) = self.square(cell);
        (x + self.pitch / 2, y + self.pitch / 2)
    }

    pub(crate) fn square(self, cell: Cell) -> (Point, Point) {
        let (x, y) = (
            self.corner.0 + cell.col as i32 * self.pitch,
            self.corner.1 + cell.row as i32 * self.pitch,
        );
        ((x, y), (self.pitch, self.pitch))
    }

    /// The squares of `cells`. Neighbours in a row share a block, unless they are to show a grid.
    pub(crate) fn fill(self, cells: impl IntoIterator<Item = Cell>, ink: Ink) -> Shape {
        let (mut blocks, gap) = (Vec::<(Point, Point)>::new(), i32::from(self.is_roomy()));
        for ((x, y), (width, height)) in cells.into_iter().map(|cell| self.square(cell)) {
            match blocks.last_mut() {
                Some(((left, top), (run, _))) if gap == 0 && (*left + *run, *top) == (x, y) => {
                    *run += width
                }
                _ => blocks.push(((x + gap, y + gap), (width - gap, height - gap))),
            }
        }
        Shape::Blocks(blocks, ink)
    }

    /// The lines between the cells, and white cells on them.
    pub(crate) fn blank(self) -> Vec<Shape> {
        let (width, height) = self.extent();
        vec![
            Shape::block(self.corner, (width + 1, height + 1), Ink::RULE),
            self.fill(self.size.cells(), Ink::PAPER),
        ]
    }

    /// A chequered board, if its cells are large enough to show it.
    pub(crate) fn chequered(self) -> Vec<Shape> {
        let mut shapes = self.blank();
        shapes.push(self.fill(
            self.size.cells().take_while(|_| self.is_roomy()).filter(|&cell| is_dark(cell)),
            Ink::SHADE,
        ));
        shapes
    }

    pub(crate) fn path(self, cells: impl IntoIterator<Item = Cell>, ink: Ink) -> Shape {
        Shape::line(
            cells.into_iter().map(|cell| self.centre(cell)).collect::<Vec<_>>(),
            (self.pitch / 14).max(1),
            ink,
        )
    }

    /// A disc with a letter, large enough to find on any board.
    pub(crate) fn marker(self, cell: Cell, letter: &str, fill: Ink) -> [Shape; 2] {
        let (width, height) = self.extent();
        let radius = (self.pitch * 3 / 10).max(7).max(width.min(height) / 120);
        [
            Shape::disc(self.centre(cell), radius, fill),
            Shape::label(self.centre(cell), letter, Ink::BLACK),
        ]
    }

    /// The frog, within its own cell.
    pub(crate) fn frog(self, cell: Cell, ink: Ink) -> Vec<Shape> {
        let ((x, y), eye) = (self.centre(cell), self.pitch / 8);
        let eyes = [-1, 1]
            .into_iter()
            .filter(|_| eye > 1)
            .map(|side| Shape::disc((x + side * (eye + 1), y - 2 * eye + 1), eye - 1, Ink::PAPER));
        std::iter::once(Shape::disc((x, y), (self.pitch * 3 / 10).max(1), ink))
            .chain(eyes)
            .collect()
    }
}

pub(crate) fn is_dark(cell: Cell) -> bool {
    (cell.row + cell.col) % 2 == 1
}
