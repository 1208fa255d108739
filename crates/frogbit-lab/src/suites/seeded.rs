//! Drawing a suite from a seed. It has a hundred instances, all different.

use std::ops::RangeInclusive;

use frogbit::Size;
use frogbit::solver::Rng;

use crate::Instance;

const INSTANCES: usize = 100;

pub(super) fn size(rows: u32, cols: u32) -> Size {
    Size::new(rows, cols).expect("a small board")
}

/// Random sizes and cells.
pub(crate) struct Draw(pub(crate) Rng);

impl Draw {
    pub(crate) fn among(&mut self, range: RangeInclusive<u32>) -> u32 {
        range.start() + self.0.below((range.end() - range.start() + 1) as usize) as u32
    }

    pub(crate) fn size(&mut self, sides: RangeInclusive<u32>) -> Size {
        size(self.among(sides.clone()), self.among(sides))
    }

    #[cfg(feature = "paint")]
    pub(crate) fn cell(&mut self, size: Size) -> frogbit::Cell {
        size.cell(self.0.below(size.area()))
    }
}

pub(super) fn suite<Q>(
    seed: u64,
    mut draw: impl FnMut(&mut Draw) -> Option<Instance<Q>>,
) -> Vec<Instance<Q>> {
    let (mut random, mut instances) = (Draw(Rng::new(seed)), Vec::<Instance<Q>>::new());
    while instances.len() < INSTANCES {
        instances.extend(
            draw(&mut random).filter(|new| instances.iter().all(|old| old.name != new.name)),
        );
    }
    instances
}
