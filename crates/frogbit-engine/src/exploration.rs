//! The positions of a whole puzzle, by their distance from its starts.

use std::fmt;

use frogbit_search::Stop;
use frogbit_search::space::LastLayer;

/// How many positions lie at each distance from the starts, and the farthest ones. A distance is a number of moves.
/// Goals, bounds and costs are ignored, and positions with one key count as one.
///
/// ```
/// use frogbit_engine::{Puzzle, Search};
///
/// /// Three lamps, of which a move switches one.
/// struct Lamps;
///
/// impl Puzzle for Lamps {
///     type State = u64;
///     type Move = u32;
///     const REVERSIBLE: bool = true;
///
///     fn start(&self) -> u64 { 0 }
///     fn is_goal(&self, _: &u64) -> bool { false }
///     fn moves(&self, _: &u64, visit: impl FnMut(u32)) { (0..3).for_each(visit) }
///     fn play(&self, lit: &u64, lamp: u32) -> u64 { lit ^ 1 << lamp }
///     fn key(&self, &lit: &u64) -> impl AsRef<[u64]> { [lit] }
/// }
///
/// let exploration = Search::new(&Lamps).explore().outcome;
/// assert_eq!((exploration.counts(), exploration.total()), (&[1, 3, 3, 1][..], Ok(8)));
/// assert!(exploration.farthest().eq([0b111]));
/// ```
pub struct Exploration<'a, S> {
    pub(crate) counts: Vec<u64>,
    pub(crate) last: Option<Box<dyn LastLayer<S> + 'a>>,
    pub(crate) result: Result<(), Stop>,
}

impl<S> Exploration<'_, S> {
    /// The number of positions at each distance. After a stop it has the layers that were finished, and each is exact.
    pub fn counts(&self) -> &[u64] {
        &self.counts
    }

    /// The number of positions in all, or the limit that stopped the search before it knew.
    pub fn total(&self) -> Result<u64, Stop> {
        self.result.map(|()| self.counts.iter().sum())
    }

    /// The positions of the last of the [`Exploration::counts`], in no particular order. There are none if a limit was met
    /// while a checkpoint was being read.
    ///
    /// # Panics
    ///
    /// If they were spilled, and the disk fails.
    pub fn farthest(&self) -> impl Iterator<Item = S> {
        self.last.iter().flat_map(|last| last.positions())
    }
}

impl<S> fmt::Debug for Exploration<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Exploration")
            .field("counts", &self.counts)
            .field("total", &self.total())
            .finish_non_exhaustive()
    }
}
