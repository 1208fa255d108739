//! The game as the engine searches it: on bit planes of a size that is chosen once a search.

mod expand;
mod paint;
mod perft;
mod puzzle;
mod state;
mod view;

use frogbit_engine::board::{Direction, Geometry, Words};
use frogbit_engine::{Problem, Visitor};

use self::paint::Paint;

pub use self::view::PositionView;
use crate::prune::{Guarded, Recycled};
use crate::{Game, Position};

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
        // These hold 7x7, 10x10, 15x15, 20x20 and 32x32. Each costs a copy of every search.
        try_storages!(Words<1>, Words<2>, Words<4>, Words<7>, Words<17>);
        let puzzle = Paint::new(&position, area, board, visitor.monitor());
        visitor.visit::<Paint<Recycled>>(puzzle)
    }
}

#[cfg(test)]
mod tests {
    use frogbit_engine::board::{Cpu, run_on_eight_lanes};

    use frogbit_engine::{Children, Puzzle};

    use super::expand::Expand;
    use super::state::State;
    use super::*;

    /// Holds the eight-lane logic against the one-lane logic, even where there is no AVX-512.
    #[test]
    fn eight_lanes_make_the_same_children_as_one() {
        let (area, position) =
            crate::bench::mid_game().with_cpu(Cpu::Portable).unwrap().in_play(u32::MAX);
        let puzzle = Paint::<Words<2>>::new(&position, area, area.size(), None);
        let mut layer = vec![puzzle.start()];
        for _ in 0..8 {
            let [mut one, mut eight] = [Children::new(), Children::new()];
            puzzle.expand(&layer, &mut one);
            run_on_eight_lanes(Expand { puzzle: &puzzle, parents: &layer, children: &mut eight });
            let describe = |state: &State<_>| (state.chunks, state.facts);
            layer = one.drain().collect();
            assert!(layer.iter().map(describe).eq(eight.drain().map(|state| describe(&state))));
        }
        assert!(layer.len() > 8);
        let [mut one, mut eight] = [[0; 4]; 2];
        puzzle.perft_tail(&layer, &mut one);
        run_on_eight_lanes(perft::Tail { puzzle: &puzzle, parents: &layer, counts: &mut eight });
        assert!(one == eight && one[3] > 0);
    }
}
