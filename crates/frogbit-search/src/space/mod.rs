//! Whole state spaces: every position that the starts lead to, whether or not it is won or lost.
//!
//! A puzzle with ranks gets an array with a field for each. Any other gets hash tables: of the last layers if it is
//! reversible, and else of every key.

mod by_cost;
mod by_merging;
mod by_moves;
mod marks;
mod ranked;
mod stripes;

use self::by_merging::ByMerging;
use self::by_moves::ByMoves;
use self::marks::Marks;
pub use self::marks::{ByteTable, UNREACHED};
use self::ranked::{Checked, Ranked};
use crate::breadth_first::EveryKey;
use crate::layered::Threads;
use crate::puzzle::{has_unit_costs, starts};
use crate::{Monitor, Puzzle, Ranks, Stop};

/// The positions of the last whole layer, which are made only when they are asked for.
pub trait LastLayer<S>: Send + Sync {
    /// One position for each key, in no particular order.
    fn positions(&self) -> Box<dyn Iterator<Item = S> + '_>;
}

/// How an exploration ended.
pub struct Explored<'a, S> {
    /// Its last whole layer, if it has one.
    pub last: Option<Box<dyn LastLayer<S> + 'a>>,
    /// The limit that stopped it, if any.
    pub result: Result<(), Stop>,
}

/// Shows the number of positions of each layer to `show`, up to that of `max_length` moves.
pub fn explore<'a, P: Puzzle>(
    puzzle: &'a P,
    max_length: Option<usize>,
    show: &mut dyn FnMut(u64) -> Result<(), Stop>,
    threads: &dyn Threads,
    monitor: &Monitor,
) -> Explored<'a, P::State> {
    let mut explored = || {
        let starts = starts(puzzle, monitor)?;
        let most = max_length.unwrap_or(usize::MAX);
        Ok(if let Some(ranks) = puzzle.ranks() {
            let checked = Checked::new(puzzle, ranks, &starts);
            let mut search = ByMoves::<2>::new(&checked, threads, monitor)?;
            let result = each_layer(search.len(), || search.advance(), most, show);
            let (marks, mark) = search.into_last_layer();
            Explored { last: Some(Box::new(Marked { puzzle, marks, mark })), result }
        } else if P::REVERSIBLE {
            let mut layers = ByMerging::new(puzzle, starts, threads, monitor)?;
            let result =
                each_layer(layers.len(), || layers.advance(puzzle, threads, monitor), most, show);
            Explored { last: Some(Box::new(layers)), result }
        } else {
            let mut search = EveryKey::new(puzzle, P::successors, starts, threads, monitor)?;
            let result = each_layer(search.len(), || search.advance(), most, show);
            Explored { last: Some(Box::new(search.into_last_layer())), result }
        })
    };
    explored().unwrap_or_else(|stop| Explored { last: None, result: Err(stop) })
}

/// Shows the `first` layer's size, and then what `advance` gives, until that is 0 or has come `most` times.
fn each_layer(
    first: u64,
    mut advance: impl FnMut() -> Result<u64, Stop>,
    most: usize,
    show: &mut dyn FnMut(u64) -> Result<(), Stop>,
) -> Result<(), Stop> {
    show(first)?;
    for _ in 0..most {
        match advance()? {
            0 => break,
            len => show(len)?,
        }
    }
    Ok(())
}

/// The least cost to each rank, by at most `max_length` moves. `None` if some cost does not fit a byte, or if both costs and
/// moves would have to be counted.
pub fn distances_by_rank<P: Puzzle>(
    puzzle: &P,
    ranks: Ranks,
    max_length: Option<usize>,
    threads: &dyn Threads,
    monitor: &Monitor,
) -> Result<Option<ByteTable>, Stop> {
    let checked = Checked::new(puzzle, ranks, &starts(puzzle, monitor)?);
    let marks = match max_length {
        _ if has_unit_costs(puzzle) => distances_by_moves(&checked, max_length, threads, monitor)?,
        None => by_cost::distances(&checked, threads, monitor)?,
        Some(_) => None,
    };
    Ok(marks.map(Marks::into_bytes))
}

fn distances_by_moves(
    puzzle: &dyn Ranked,
    max_length: Option<usize>,
    threads: &dyn Threads,
    monitor: &Monitor,
) -> Result<Option<Marks<8>>, Stop> {
    let (mut search, mut layers) = (ByMoves::<8>::new(puzzle, threads, monitor)?, 0);
    let most = max_length.unwrap_or(usize::MAX).min(UNREACHED.into());
    each_layer(search.len(), || search.advance(), most, &mut |_| {
        layers += 1;
        Ok(())
    })?;
    Ok((layers <= usize::from(UNREACHED)).then(|| search.into_last_layer().0))
}

/// The positions whose ranks have one `mark`.
struct Marked<'a, P> {
    puzzle: &'a P,
    marks: Marks<2>,
    mark: u8,
}

impl<P: Puzzle> LastLayer<P::State> for Marked<'_, P> {
    fn positions(&self) -> Box<dyn Iterator<Item = P::State> + '_> {
        let ranks = (0..self.marks.chunks()).flat_map(|chunk| {
            let mut ranks = Vec::new();
            self.marks.list(chunk, self.mark, &mut ranks);
            ranks
        });
        Box::new(ranks.map(|rank| self.puzzle.unrank(rank)))
    }
}

impl<S: Clone + Send + Sync> LastLayer<S> for Vec<S> {
    fn positions(&self) -> Box<dyn Iterator<Item = S> + '_> {
        Box::new(self.iter().cloned())
    }
}
