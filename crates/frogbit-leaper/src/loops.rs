//! Loops of four equal jumps.
//!
//! Four equal jumps over four distinct cells make a rhombus, so a loop is two jumps of one length.

use frogbit_engine::board::Cell;

use crate::Leaper;

/// Four equal jumps back to the start, over four distinct cells. They form no square, and never
/// land a rook's or a bishop's move from the start.
///
/// ```
/// assert_eq!(frogbit_leaper::least_loops().next().map(|found| found.length_squared), Some(65));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Loop {
    /// The squared length of each jump.
    pub length_squared: u64,
    /// The cells, start first, on the least board.
    pub cells: [Cell; 4],
    /// The side of the least square board that holds such a loop.
    pub side: u32,
}

/// Why some jumps allow no [`Loop`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoLoop {
    /// No jump leaves the lines through the start.
    #[error("every jump lands a rook's or a bishop's move from the start")]
    OnlyLines,
    /// Every rhombus fails.
    #[error(
        "no two kinds of jump off the rook and bishop lines have one length, and a loop of one kind \
         is a square or has its far corner on such a line"
    )]
    OneKind,
}

type Jump = (i32, i32);

fn is_on_a_line((down, right): Jump) -> bool {
    down == 0 || right == 0 || down.abs() == right.abs()
}

impl Leaper {
    /// For each length of these jumps that has a loop, least first, the one that fits the least board.
    pub fn loops(&self) -> Result<Vec<Loop>, NoLoop> {
        let steps: Vec<_> = self.steps().into_iter().filter(|&step| !is_on_a_line(step)).collect();
        let pairs = steps.iter().flat_map(|&first| steps.iter().map(move |&last| (first, last)));
        let mut loops: Vec<_> = pairs.filter_map(rhombus).collect();
        loops.sort_unstable_by_key(|found| (found.length_squared, found.side, found.cells));
        loops.dedup_by_key(|found| found.length_squared);
        match (loops.is_empty(), steps.is_empty()) {
            (false, _) => Ok(loops),
            (true, true) => Err(NoLoop::OnlyLines),
            (true, false) => Err(NoLoop::OneKind),
        }
    }
}

fn rhombus((first, last): (Jump, Jump)) -> Option<Loop> {
    let dot = |a: Jump, b: Jump| a.0 * b.0 + a.1 * b.1;
    let far = (first.0 + last.0, first.1 + last.1);
    if first == last
        || dot(first, first) != dot(last, last)
        || dot(first, last) == 0
        || is_on_a_line(far)
    {
        return None;
    }
    let (top, left) = (first.0.min(0) + last.0.min(0), first.1.min(0) + last.1.min(0));
    Some(Loop {
        length_squared: dot(first, first) as u64,
        cells: [(0, 0), first, far, last]
            .map(|(row, col)| Cell::new((row - top) as u32, (col - left) as u32)),
        side: 1 + (first.0.abs() + last.0.abs()).max(first.1.abs() + last.1.abs()) as u32,
    })
}

/// A loop for each squared length that has one, least first.
pub fn least_loops() -> impl Iterator<Item = Loop> {
    let lengths = 1..=u64::from(Leaper::MAX_REACH).pow(2);
    lengths.filter_map(|length_squared| {
        Leaper::of_length_squared(length_squared).ok()?.loops().ok()?.pop()
    })
}
