//! The game as the engine searches it: on bit planes of a size that is chosen once a search.

mod expand;
mod paint;
mod perft;
mod puzzle;
mod state;
mod view;

use frogbit_engine::board::{Direction, Geometry, Words, run_on_eight_lanes};
use frogbit_engine::{
    Answer, Children, InLanes, Problem, Puzzle, PuzzleVisitor, Question, Report, RulesName,
    Settings, Visitor,
};

use self::expand::Expand;
use self::paint::{MAX_WORDS_IN_LANES, Paint};
use self::perft::Unpruned;

pub use self::view::PositionView;
use crate::prune::{Guarded, Recycled};
use crate::{Game, Options, Position, Rules};

impl Problem for Position {
    type Move = Direction;
    type Game = Game;
    type View<'a> = PositionView<'a>;

    fn specialise<'q, V: Visitor<'q, Self>>(&'q self, visitor: V) -> V::Output {
        let (area, position) = self.in_play(u32::MAX);
        let (layout, board) = (position.board().blue().geometry().layout(), self.board().size());
        macro_rules! try_storages {
            ($($storage:ty),*) => {$(
                if Guarded::<$storage>::fits(layout) {
                    let puzzle = Paint::new(&position, area, board, visitor.monitor());
                    return visitor.visit::<Paint<$storage>>(puzzle);
                }
            )*};
        }
        // These hold 7x7, 10x10, 15x15, 20x20, 26x26 and 32x32. Each costs a copy of every search.
        #[cfg(not(target_family = "wasm"))]
        try_storages!(Words<1>, Words<2>, Words<4>, Words<7>, Words<11>, Words<17>);
        // A page has to download each copy.
        #[cfg(target_family = "wasm")]
        try_storages!(Words<2>, Words<7>);
        let puzzle = Paint::new(&position, area, board, visitor.monitor());
        visitor.visit::<Paint<Recycled>>(puzzle)
    }

    fn specialise_for_perft<V: PuzzleVisitor>(&self, visitor: V) -> V::Output {
        let (area, position) = self.in_play(u32::MAX);
        let layout = position.board().blue().geometry().layout();
        macro_rules! try_words {
            ($($words:literal)*) => {$(
                if Guarded::<Words<$words>>::fits(layout) {
                    let puzzle = InLanes::new(Unpruned::<$words>::new(position.board()));
                    return visitor.visit(&puzzle.with_cpu(self.cpu()).expect("a position's own CPU"));
                }
            )*};
        }
        try_words!(2 4 7 17);
        let position = position.without_own_rules().unwrap_or(position).with_rules(Rules::NONE);
        let board = self.board().size();
        let puzzle = Paint::<Recycled>::new(&position, area, board, Some(visitor.monitor()));
        visitor.visit(&puzzle)
    }

    fn setup_bytes(&self) -> usize {
        // Two planes of the part in play, and the four that `Paint::new` makes of them.
        const PLANES: usize = 6;
        // Finding that part is not worth its time where the whole board is small.
        if self.board().blue().words().len() <= MAX_WORDS_IN_LANES {
            return 0;
        }
        PLANES * self.board().landing_area(u32::MAX).size().area() / 8
    }

    fn replay(&self, game: &[Direction]) -> Option<u64> {
        self.verify(game).ok().map(|()| game.len() as u64)
    }

    fn answer(&self, question: Question, settings: &Settings) -> Option<Report<Answer<Game>>> {
        let options = Options { settings: settings.clone(), ..Options::default() };
        Some(match question {
            Question::Game => crate::solve(self, &options).ok()?.map(Answer::Game),
            Question::Shortest => crate::shortest(self, &options).ok()?.map(Answer::Game),
            Question::Count => crate::count(self, &options).ok()?.map(Answer::Count),
        })
    }

    fn rules_name(&self) -> RulesName<'_> {
        self.own_rules.name()
    }

    fn without_own_rules(&self) -> Option<Self> {
        (!self.own_rules.is_empty()).then(|| {
            let mut plain = self.clone();
            plain.own_rules = Default::default();
            plain
        })
    }
}

/// The children of the start's descendants, layer by layer, as one lane and as eight emulated lanes
/// make them. The tests hold the two together even where there is no AVX-512. It is generic so that
/// only they compile it.
#[doc(hidden)]
pub fn on_one_lane_and_eight<const DEPTH: usize>(
    start: &Position,
) -> [Vec<impl PartialEq + Send + use<DEPTH>>; 2] {
    let (area, position) = start.in_play(u32::MAX);
    let puzzle = Paint::<Words<2>>::new(&position, area, area.size(), None);
    let (mut layer, mut made) = (vec![puzzle.start()], [Vec::new(), Vec::new()]);
    for _ in 0..DEPTH {
        let [mut one, mut eight] = [Children::new(), Children::new()];
        puzzle.expand(&layer, &mut one);
        run_on_eight_lanes(Expand { puzzle: &puzzle, parents: &layer, children: &mut eight });
        layer = one.drain().map(|(_, state)| state).collect();
        made[0].extend(layer.iter().map(|state| (state.chunks, state.facts)));
        made[1].extend(eight.drain().map(|(_, state)| (state.chunks, state.facts)));
    }
    made
}
