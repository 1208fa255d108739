//! Peg solitaire, one position at a time.

use frogbit::Puzzle;

use super::solitaire::{Pegs, Solitaire};

impl Puzzle for Solitaire {
    type State = Pegs;
    /// The three cells of a jump.
    type Move = Pegs;
    const REPEATS: bool = false;

    fn start(&self) -> Pegs {
        self.start
    }

    fn is_goal(&self, &pegs: &Pegs) -> bool {
        pegs == self.goal
    }

    #[inline]
    fn moves(&self, &pegs: &Pegs, mut visit: impl FnMut(Pegs)) {
        let holes = self.board - pegs;
        for (on, back) in [((0, 1), (0, -1)), ((1, 0), (-1, 0))] {
            let mut jumped = pegs
                & (pegs.shifted(on) & holes.shifted(back) | holes.shifted(on) & pegs.shifted(back));
            while !jumped.is_empty() {
                let middle = jumped.lowest();
                visit(middle | middle.neighbours([on, back]));
                jumped -= middle;
            }
        }
    }

    fn play(&self, &pegs: &Pegs, jump: Pegs) -> Pegs {
        pegs ^ jump
    }

    #[inline]
    fn key(&self, pegs: &Pegs) -> impl AsRef<[u64]> {
        pegs.least_image().into_words()
    }
}
