//! The kernel on eight emulated lanes, so that tests cover that width even where there is no AVX-512.

use frogbit_engine::board::{Words, run_on_eight_lanes};
use frogbit_engine::{Children, Puzzle};

use super::expand::Expand;
use super::paint::Paint;
use crate::Position;

/// The children of the start's descendants, layer by layer, as one lane and as eight emulated lanes
/// make them. It is generic so that only its caller compiles it.
pub fn on_one_lane_and_eight<const DEPTH: usize>(
    start: &Position,
) -> [Vec<impl PartialEq + Send + use<DEPTH>>; 2] {
    let (area, position) = start.in_play(u32::MAX);
    let puzzle = Paint::<Words<2>>::new(&position, area, area.size());
    let (mut layer, mut made) = (vec![puzzle.start()], [Vec::new(), Vec::new()]);
    for _ in 0..DEPTH {
        let [mut one, mut eight] = [Children::new(), Children::new()];
        puzzle.expand(&layer, &mut one);
        let (puzzle, children, memory) = (&puzzle, &mut eight, &mut Default::default());
        run_on_eight_lanes(Expand {
            puzzle,
            parents: &layer,
            descent: None,
            children,
            monitor: None,
            memory,
        })
        .unwrap();
        layer = one.drain().map(|(_, state)| state).collect();
        made[0].extend(layer.iter().map(|state| (state.chunks, state.facts)));
        made[1].extend(eight.drain().map(|(_, state)| (state.chunks, state.facts)));
    }
    made
}
