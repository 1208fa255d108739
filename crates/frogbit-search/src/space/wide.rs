//! A table of distances that are too great for a byte, such as those across a large board.

use super::by_moves::ByMoves;
use super::explorer::Explorer;
use super::marks::filled;
use super::ranked::Ranked;
use crate::layered::Threads;
use crate::{Monitor, Reservation, Stop};

const UNREACHED: u32 = u32::MAX;
/// Beside such a table even long lists of ranks are small, and they spare a scan for each of its many layers.
const WORDS_FOR_A_LISTED: usize = 2;

/// The fewest moves to each rank, in four bytes.
pub struct WideTable {
    distances: Vec<u32>,
    _memory: Reservation,
}

impl WideTable {
    /// The distance of a rank, or `None` if it cannot be reached.
    #[inline]
    pub fn get(&self, rank: u64) -> Option<u64> {
        Some(self.distances[rank as usize]).filter(|&distance| distance != UNREACHED).map(u64::from)
    }

    /// Each rank that can be reached, with its distance.
    pub fn iter(&self) -> impl Iterator<Item = (u64, u64)> {
        (0..self.distances.len() as u64).filter_map(|rank| Some((rank, self.get(rank)?)))
    }

    /// It explores in two bits for each rank, which stay in cache far better, and notes each layer as it is found.
    pub(super) fn of(
        puzzle: &dyn Ranked,
        max_length: Option<usize>,
        threads: &dyn Threads,
        monitor: &Monitor,
    ) -> Result<Self, Stop> {
        let len = usize::try_from(puzzle.ranks().end()).or(Err(Stop::Memory))?;
        let (mut distances, _memory) = filled(len, || UNREACHED, monitor)?;
        let mut search = ByMoves::<2>::listing(WORDS_FOR_A_LISTED, puzzle, threads, monitor)?;
        for distance in 0..UNREACHED {
            search.visit_layer(&mut |ranks| {
                ranks.iter().for_each(|&rank| distances[rank as usize] = distance)
            })?;
            if max_length == Some(distance as usize) || search.advance()? == 0 {
                return Ok(Self { distances, _memory });
            }
        }
        Err(Stop::Memory)
    }
}
