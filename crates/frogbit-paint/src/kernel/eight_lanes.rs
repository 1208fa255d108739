//! The kernel on eight emulated lanes, so that tests cover that width even where there is no AVX-512.

use frogbit_engine::board::{Words, run_on_eight_lanes};
use frogbit_engine::kernel::{Columns, Descent};
use frogbit_engine::{Children, Puzzle};

use super::expand::{Expand, Parents};
use super::paint::Paint;
use super::puzzle::Width;
use crate::Position;

/// The descendants of the start within `ceiling` moves, layer by layer, as one lane and as eight emulated
/// lanes make them. It is generic so that only its caller compiles it.
pub fn on_one_lane_and_eight<const DEPTH: u64>(
    start: &Position,
    ceiling: u64,
) -> [Vec<impl PartialEq + Send + use<DEPTH>>; 2] {
    let (area, position) = start.in_play(u32::MAX);
    let puzzle = &Paint::<Words<2>>::new(&position, area, area.size());
    [false, true].map(|on_eight| {
        let (mut layer, mut columns, mut made) =
            (vec![puzzle.start()], Columns::default(), Vec::new());
        for depth in 0..DEPTH {
            let (inherited, rows) =
                (std::mem::take(&mut columns), Vec::from_iter(0..layer.len() as u32));
            let mut descent =
                Descent::new((depth > 0).then_some((&inherited, &rows)), &mut columns);
            descent.cost_left = Some(ceiling - depth);
            let (descent, children) = (Some(&mut descent), &mut Children::new());
            let (parents, memory) = (Parents { batch: &layer, first: 0 }, &mut Default::default());
            match on_eight {
                true => run_on_eight_lanes(Expand {
                    puzzle,
                    parents,
                    descent,
                    children,
                    monitor: None,
                    memory,
                }),
                false => Width::expand(puzzle, parents, descent, children, None),
            }
            .expect("nothing stops it");
            layer = children.drain().map(|(_, state)| state).collect();
            made.extend(layer.iter().map(|state| (state.chunks, state.facts)));
        }
        made
    })
}
