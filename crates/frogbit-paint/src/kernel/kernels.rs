//! Entry points to the kernels. They are not generic, so each is compiled once, in this crate,
//! rather than again in every crate that searches.

use frogbit_engine::Children;
use frogbit_engine::board::{Direction, Fixed, Growable, Width};

use super::expand::Expand;
use super::perft::Tail;
use super::{Paint, State};

pub(crate) trait Kernels: Width {
    /// The position after one move, or with none the start.
    fn make(puzzle: &Paint<Self>, step: Option<(&State<Self>, Direction)>) -> State<Self>;
    fn expand(puzzle: &Paint<Self>, parents: &[State<Self>], children: &mut Children<Paint<Self>>);
    fn perft(_puzzle: &Paint<Self>, _parents: &[State<Self>], _counts: &mut [u64]) {}
}

macro_rules! kernels {
    ($width:ty $(, $tail:ident)?) => {
        impl Kernels for $width {
            #[inline(never)]
            fn make(puzzle: &Paint<Self>, step: Option<(&State<Self>, Direction)>) -> State<Self> {
                puzzle.make(step)
            }

            #[inline(never)]
            fn expand(puzzle: &Paint<Self>, parents: &[State<Self>], children: &mut Children<Paint<Self>>) {
                puzzle.cpu.run(Expand { puzzle, parents, children });
            }

            $(#[inline(never)]
            fn perft(puzzle: &Paint<Self>, parents: &[State<Self>], counts: &mut [u64]) {
                puzzle.cpu.run($tail { puzzle, parents, counts });
            })?
        }
    };
}

kernels!(Fixed<1>, Tail);
kernels!(Fixed<2>, Tail);
kernels!(Fixed<4>, Tail);
kernels!(Fixed<7>, Tail);
kernels!(Fixed<17>, Tail);
kernels!(Growable);
