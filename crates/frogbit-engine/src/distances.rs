//! The table of the least cost from the starts to every position.

use std::collections::HashSet;

use frogbit_board::Lanes;
use frogbit_search::best_first::{AnyBestFirst, BestFirst, Priority, Reached};
use frogbit_search::space::{ByteTable, RankedTable, UNREACHED, WideTable, distances_by_rank};
use frogbit_search::{Cost, Puzzle, Reservation, Total, prefetch};

use crate::Run;

/// The least cost from a puzzle's starts to every position that can be reached. Goals and bounds
/// are ignored. If the moves can be undone and the starts are the goals, it is a pattern database.
///
/// For a puzzle with [ranks](Puzzle::ranks) it is a byte for each rank, or four if some position is 255 moves away or more. It is a hash
/// table of positions if there are no ranks, or if moves have costs and there is either such a distance or a limit on moves.
///
/// ```
/// use frogbit_engine::{Puzzle, Search};
///
/// /// A dial of ten digits.
/// struct Dial;
///
/// impl Puzzle for Dial {
///     type State = u64;
///     type Move = u64;
///
///     fn start(&self) -> u64 { 0 }
///     fn is_goal(&self, &digit: &u64) -> bool { digit == 0 }
///     fn moves(&self, _: &u64, visit: impl FnMut(u64)) { [1, 9].into_iter().for_each(visit) }
///     fn play(&self, digit: &u64, turn: u64) -> u64 { (digit + turn) % 10 }
///     fn key(&self, &digit: &u64) -> impl AsRef<[u64]> { [digit] }
/// }
///
/// let distances = Search::new(&Dial).distances().outcome?;
/// assert_eq!((distances.get(&7), distances.len()), (Some(3), 10));
/// assert_eq!(distances.game_from(&7), Some(vec![1, 1, 1]));
/// assert!(distances.farthest().eq([(5, 5)]));
/// # Ok::<(), frogbit_engine::Stop>(())
/// ```
pub struct Distances<'a, P: Puzzle> {
    puzzle: &'a P,
    table: Table<'a, P>,
}

enum Table<'a, P: Puzzle> {
    Hashed { reached: Reached<P>, _memory: Reservation },
    Ranked(ByteTable),
    Wide(WideTable),
    Borrowed(&'a [u8]),
}

impl<'a, P: Puzzle> Distances<'a, P> {
    /// The byte of a rank that cannot be reached.
    pub const UNREACHED: u8 = UNREACHED;

    /// The table whose [`Distances::bytes`] these were. `None` unless `puzzle` has exactly so many ranks. It reads none of
    /// them yet, so they may be a file that is mapped into memory.
    pub fn from_bytes(puzzle: &'a P, bytes: &'a [u8]) -> Option<Self> {
        (puzzle.ranks()?.end() == bytes.len() as u64)
            .then_some(Self { puzzle, table: Table::Borrowed(bytes) })
    }

    /// The distance of each rank, or `None` unless this table has a byte for each.
    #[inline(always)]
    pub fn bytes(&self) -> Option<&[u8]> {
        match &self.table {
            Table::Hashed { .. } | Table::Wide(_) => None,
            Table::Ranked(table) => Some(table.bytes()),
            Table::Borrowed(bytes) => Some(bytes),
        }
    }

    /// The distance of the position with the key of `state`, or `None` if it cannot be reached.
    #[inline]
    pub fn get(&self, state: &P::State) -> Option<u64> {
        match &self.table {
            Table::Hashed { reached, .. } => {
                reached.cost_of(self.puzzle, self.puzzle.key(state).as_ref())
            }
            Table::Wide(table) => table.get(self.puzzle.rank(state)),
            _ => distance(self.bytes()?[self.puzzle.rank(state) as usize]),
        }
    }

    /// In each lane, the distance of the position with this `rank`. It is [`Distances::UNREACHED`] if the position cannot be
    /// reached, or lies that far or farther.
    ///
    /// # Panics
    /// If the puzzle has no ranks.
    #[inline(always)]
    pub fn at_rank<L: Lanes>(&self, mut rank: L) -> L {
        let bytes = self.bytes();
        for lane in rank.lanes_mut() {
            // A lane that is not in use may hold anything.
            *lane = match bytes {
                Some(bytes) => bytes.get(*lane as usize).map_or(UNREACHED, |&byte| byte).into(),
                None => self.unranked_at(*lane),
            };
        }
        rank
    }

    #[cold]
    fn unranked_at(&self, rank: u64) -> u64 {
        let is_rank =
            rank < self.puzzle.ranks().expect("`at_rank` needs a puzzle with ranks").end();
        let distance = is_rank.then(|| self.get(&self.puzzle.unrank(rank))).flatten();
        distance.unwrap_or(u64::MAX).min(UNREACHED.into())
    }

    /// Starts fetching what [`Distances::at_rank`] will read. Call it in `play`, in a puzzle that has
    /// [`Puzzle::PREFETCHES`].
    #[inline(always)]
    pub fn prefetch<L: Lanes>(&self, rank: L) {
        if let Some(bytes) = self.bytes() {
            for &lane in rank.lanes() {
                prefetch(bytes.as_ptr().wrapping_add(lane as usize));
            }
        }
    }

    /// The number of positions that can be reached. A ranked table counts them.
    #[expect(clippy::len_without_is_empty, reason = "it always has a start")]
    pub fn len(&self) -> usize {
        match &self.table {
            Table::Hashed { reached, .. } => reached.iter().len(),
            _ => self.ranked().count(),
        }
    }

    /// One position for each key, with its distance.
    pub fn iter(&self) -> impl Iterator<Item = (P::State, u64)> {
        self.positions(|_| true)
    }

    /// The same for the positions at the greatest distance.
    pub fn farthest(&self) -> impl Iterator<Item = (P::State, u64)> {
        let distances = self
            .hashed()
            .map(|(_, distance)| distance)
            .chain(self.ranked().map(|(_, distance)| distance));
        let greatest = distances.max();
        self.positions(move |distance| Some(distance) == greatest)
    }

    fn positions(
        &self,
        is_wanted: impl Fn(u64) -> bool + Copy,
    ) -> impl Iterator<Item = (P::State, u64)> {
        let hashed = self.hashed().filter(move |&(_, distance)| is_wanted(distance));
        let ranked = self.ranked().filter(move |&(_, distance)| is_wanted(distance));
        hashed
            .map(|(state, distance)| (state.clone(), distance))
            .chain(ranked.map(|(rank, distance)| (self.puzzle.unrank(rank), distance)))
    }

    /// The entries of a hash table, or nothing.
    fn hashed(&self) -> impl Iterator<Item = (&P::State, u64)> {
        let reached =
            if let Table::Hashed { reached, .. } = &self.table { Some(reached) } else { None };
        reached.into_iter().flat_map(Reached::iter)
    }

    /// The ranks that a ranked table has reached, or nothing.
    fn ranked(&self) -> impl Iterator<Item = (u64, u64)> {
        let bytes = (0..)
            .zip(self.bytes().unwrap_or_default())
            .filter_map(|(rank, &byte)| Some((rank, distance(byte)?)));
        let wide = if let Table::Wide(table) = &self.table { Some(table) } else { None };
        bytes.chain(wide.into_iter().flat_map(WideTable::iter))
    }

    /// A cheapest game from `state` back to a start, or `None` if `state` cannot be reached. Each move must be undone by
    /// one move of the same cost. If the table was made under a limit on moves, the game costs at most its distance.
    pub fn game_from(&self, state: &P::State) -> Option<Vec<P::Move>> {
        let (puzzle, key) =
            (self.puzzle, |state: &P::State| self.puzzle.key(state).as_ref().to_vec());
        let starts = HashSet::<_>::from_iter(puzzle.starts().into_iter().map(|start| key(&start)));
        // Depth first along the moves that lose as much distance as they cost. Free ones may lead in circles.
        let (mut open, mut seen, mut game) =
            (vec![(state.clone(), 0, None)], HashSet::from([key(state)]), Vec::new());
        while let Some((state, earlier, mv)) = open.pop() {
            game.truncate(earlier);
            game.extend(mv);
            let distance = self.get(&state)?;
            if distance == 0 && starts.contains(&key(&state)) {
                return Some(game);
            }
            let first = open.len();
            puzzle.moves(&state, |mv| {
                let child = puzzle.play(&state, mv);
                let left = distance.checked_sub(puzzle.cost(&state, mv).get());
                // Under a limit on moves, the table may have a cheaper way to the child than the one through it.
                let is_on_the_way =
                    self.get(&child).zip(left).is_some_and(|(its, left)| its <= left);
                if is_on_the_way && seen.insert(key(&child)) {
                    open.push((child, game.len(), Some(mv)));
                }
            });
            open[first..].reverse();
        }
        None
    }
}

#[inline(always)]
fn distance(byte: u8) -> Option<u64> {
    (byte != UNREACHED).then_some(byte.into())
}

impl Run {
    /// The table of distances from the starts of `puzzle`.
    pub fn distances<'a, P: Puzzle>(&self, puzzle: &'a P) -> Total<Distances<'a, P>> {
        self.distances_within(puzzle, None)
    }

    /// The same, by the ways that have at most `max_length` moves.
    pub fn distances_within<'a, P: Puzzle>(
        &self,
        puzzle: &'a P,
        max_length: Option<usize>,
    ) -> Total<Distances<'a, P>> {
        if let Some(ranks) = puzzle.ranks()
            && let Some(table) = distances_by_rank(puzzle, ranks, max_length, self, self.monitor())?
        {
            let table = match table {
                RankedTable::Bytes(table) => Table::Ranked(table),
                RankedTable::Wide(table) => Table::Wide(table),
            };
            return Ok(Distances { puzzle, table });
        }
        let mut search =
            BestFirst::new(puzzle, puzzle.successors(), Priority::Distance, None, self.monitor())?;
        match max_length {
            None => search.run(u64::MAX).map(drop)?,
            Some(moves) => search.relax(moves)?,
        }
        let (reached, _memory) = search.into_reached();
        Ok(Distances { puzzle, table: Table::Hashed { reached, _memory } })
    }
}
