//! Whole state spaces: every position that the starts lead to, whether or not it is won or lost.
//!
//! A puzzle with ranks gets an array with a field for each. Any other is explored by its keys.

mod aged;
mod by_cost;
mod by_keys;
mod by_merging;
mod by_moves;
mod explorer;
mod marks;
mod ranked;
mod stripes;
mod wide;

use self::by_keys::ByKeys;
use self::by_moves::ByMoves;
pub use self::explorer::{Explorer, LastLayer, Saved, Unloaded};
use self::marks::Marks;
pub use self::marks::{ByteTable, UNREACHED};
use self::ranked::{Checked, Ranked};
pub use self::wide::WideTable;
use crate::layered::Threads;
use crate::puzzle::{Packing, has_unit_costs, starts};
use crate::{Monitor, Puzzle, Ranks, Stop};

/// Whether an exploration is saved, and if so whether it goes on from an earlier save.
pub enum Saving<'a> {
    /// It is never saved.
    Never,
    /// It is saved, and begins at the starts.
    Begins,
    /// It is saved, and goes on from this.
    GoesOn(Saved<'a>),
}

/// What the file of an exploration of `puzzle` holds, in words that tell it from other kinds. `None` if it cannot be saved.
pub fn saved_form<P: Puzzle>(puzzle: &P) -> Option<String> {
    if let Some(ranks) = puzzle.ranks() {
        return Some(format!("{} ranks", ranks.end()));
    }
    let Packing { width, .. } = Packing::of(puzzle, &puzzle.starts().into_iter().next()?)?;
    Some(format!("{} positions of {width} words", if P::REVERSIBLE { "the last" } else { "all" }))
}

/// Lends `drive` an explorer that has its first layer, or the saved one. Returns its last layer afterwards.
pub fn explore<'a, P: Puzzle>(
    puzzle: &'a P,
    saving: Saving,
    drive: &mut dyn FnMut(&mut dyn Explorer),
    threads: &dyn Threads,
    monitor: &Monitor,
) -> Result<Box<dyn LastLayer<P::State> + 'a>, Unloaded> {
    let starts = starts(puzzle, monitor)?;
    if let Some(ranks) = puzzle.ranks() {
        let checked = Checked::new(puzzle, ranks, &starts);
        let mut search = ByMoves::<2>::new(&checked, threads, monitor)?;
        if let Saving::GoesOn(saved) = saving {
            search.load(saved)?;
        }
        drive(&mut search);
        let (marks, mark) = search.into_last_layer();
        return Ok(Box::new(Marked { puzzle, marks, mark }));
    }
    let mut search =
        ByKeys::new(puzzle, starts, !matches!(saving, Saving::Never), threads, monitor);
    match saving {
        Saving::GoesOn(saved) => search.load(saved, P::successors)?,
        _ => search.begin(P::successors)?,
    }
    drive(&mut search);
    Ok(search.into_last_layer())
}

/// The least cost to each rank.
pub enum RankedTable {
    /// In a byte.
    Bytes(ByteTable),
    /// In four.
    Wide(WideTable),
}

/// The least cost to each rank, by at most `max_length` moves. `None` if both costs and moves would have to be counted, or if some
/// distance does not fit a byte and either moves have costs or there is no room for more.
pub fn distances_by_rank<P: Puzzle>(
    puzzle: &P,
    ranks: Ranks,
    max_length: Option<usize>,
    threads: &dyn Threads,
    monitor: &Monitor,
) -> Result<Option<RankedTable>, Stop> {
    let checked = Checked::new(puzzle, ranks, &starts(puzzle, monitor)?);
    let marks = match max_length {
        _ if has_unit_costs(puzzle) => distances_by_moves(&checked, max_length, threads, monitor)?,
        None => by_cost::distances(&checked, threads, monitor)?,
        Some(_) => None,
    };
    if marks.is_some() || !has_unit_costs(puzzle) {
        return Ok(marks.map(|marks| RankedTable::Bytes(marks.into_bytes())));
    }
    match WideTable::of(&checked, max_length, threads, monitor) {
        // If few of the ranks can be reached, a hash table may yet fit.
        Err(Stop::Memory) => Ok(None),
        table => table.map(RankedTable::Wide).map(Some),
    }
}

fn distances_by_moves(
    puzzle: &dyn Ranked,
    max_length: Option<usize>,
    threads: &dyn Threads,
    monitor: &Monitor,
) -> Result<Option<Marks<8>>, Stop> {
    let mut search = ByMoves::<8>::new(puzzle, threads, monitor)?;
    for distance in 1..=max_length.unwrap_or(usize::MAX) {
        if search.advance()? == 0 {
            break;
        } else if distance == usize::from(UNREACHED) {
            return Ok(None);
        }
    }
    Ok(Some(search.into_last_layer().0))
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
