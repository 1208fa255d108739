//! The game as the engine searches it. Its bitboards have a fixed number of words, which is chosen once for each
//! search.

mod describe;
#[cfg(feature = "eight-lanes")]
mod eight_lanes;
mod expand;
mod make;
mod paint;
mod perft;
mod planes;
mod puzzle;
mod state;

use frogbit_engine::board::{Direction, Geometry, Words};
use frogbit_engine::kernel::Kernel;
use frogbit_engine::solver::Monitor;
use frogbit_engine::{Heuristic, InLanes, Puzzle, Stop};

#[cfg(feature = "eight-lanes")]
pub use self::eight_lanes::on_one_lane_and_eight;
use self::paint::{MAX_WORDS_IN_LANES, Paint};
use self::perft::Unpruned;
pub use self::puzzle::Width;
use crate::prune::{Guarded, Recycled};
use crate::{Position, Rules};

/// The kernel on the narrowest planes that hold the part of `position` that is in play.
pub(crate) fn for_search<'a>(
    position: &Position,
    heuristic: Box<dyn Heuristic<Position> + 'a>,
    monitor: &Monitor,
) -> Result<Kernel<'a>, Stop> {
    fn kernel<'a, S: Width>(
        puzzle: Paint<S>,
        heuristic: Box<dyn Heuristic<Position> + 'a>,
    ) -> Result<Kernel<'a>, Stop> {
        Ok(Kernel::new(Box::new(puzzle), move |puzzle, candidate| {
            candidate.score(&*heuristic, |state| puzzle.view_of(state))
        }))
    }

    check_room(position, monitor)?;
    let ((area, part), board) = (position.in_play(u32::MAX), position.board().size());
    macro_rules! try_words {
        ($($words:literal)*) => {$(
            if Guarded::<Words<$words>>::fits(part.board().blue().geometry().layout()) {
                return kernel(Paint::<Words<$words>>::new(&part, area, board), heuristic);
            }
        )*};
    }
    // These hold 7x7, 10x10, 15x15, 20x20, 26x26 and 32x32.
    #[cfg(not(target_family = "wasm"))]
    try_words!(1 2 4 7 11 17);
    // A page has to download each copy.
    #[cfg(target_family = "wasm")]
    try_words!(2 7);
    kernel(Paint::<Recycled>::new(&part, area, board), heuristic)
}

/// The same for perft.
pub(crate) fn for_perft(position: &Position, monitor: &Monitor) -> Result<Kernel<'static>, Stop> {
    check_room(position, monitor)?;
    let (area, mut part) = position.in_play(u32::MAX);
    macro_rules! try_words {
        ($($words:literal)*) => {$(
            if Guarded::<Words<$words>>::fits(part.board().blue().geometry().layout()) {
                let puzzle = InLanes::new(Unpruned::<$words>::new(part.board()));
                let puzzle = puzzle.with_cpu(part.cpu()).expect("a position's own CPU");
                return Ok(Kernel::for_perft(Box::new(puzzle)));
            }
        )*};
    }
    try_words!(2 4 7 17);
    part.own_rules = Default::default();
    let (part, board) = (part.with_rules(Rules::NONE), position.board().size());
    Ok(Kernel::for_perft(Box::new(Paint::<Recycled>::new(&part, area, board))))
}

/// The game on planes that are as long as `position` needs.
pub(crate) fn of_any_size(position: &Position) -> impl Puzzle<Move = Direction> + use<> {
    let (area, part) = position.in_play(u32::MAX);
    Paint::<Recycled>::new(&part, area, position.board().size())
}

/// Fails if the planes that a kernel is made of would pass the memory limit.
fn check_room(position: &Position, monitor: &Monitor) -> Result<(), Stop> {
    // Two planes of the part in play, and the four that `Paint::new` makes of them.
    const PLANES: usize = 6;
    let board = position.board();
    // Finding that part is not worth its time where the whole board is small.
    if board.blue().words().len() <= MAX_WORDS_IN_LANES {
        return Ok(());
    }
    monitor.reserve().resize(PLANES * board.landing_area(u32::MAX).size().area() / 8)
}

impl Position {
    /// This position as a plain [`Puzzle`] on planes of the width `S`, if they hold the part of it that
    /// is in play. It has the keys, bounds and pruning of the built-in searches, for a search of your own.
    ///
    /// ```
    /// use frogbit_engine::Puzzle;
    /// use frogbit_engine::board::Words;
    /// use frogbit_paint::Position;
    ///
    /// let bonus = Position::new("10".parse()?, "4,4".parse()?)?;
    /// let puzzle = bonus.on_planes::<Words<2>>().ok_or("too large")?;
    /// assert_eq!(puzzle.bound(&puzzle.start()), Some(50));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn on_planes<S: Width>(&self) -> Option<impl Puzzle<Move = Direction> + use<S>> {
        let (area, part) = self.in_play(u32::MAX);
        Guarded::<S>::fits(part.board().blue().geometry().layout())
            .then(|| Paint::<S>::new(&part, area, self.board().size()))
    }
}
