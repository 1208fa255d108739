//! The direct solution of a line.
//!
//! Each red frog must pass each blue one, by one jump. If no frog jumps its own colour, jumps net exactly those passes, and slides
//! must cover the rest of the way, one cell for each frog and gap. So this many moves is the least.
//!
//! With one gap and both colours present, to jump one's own colour saves nothing. Only a slide moves the gap between odd and even
//! cells, and the passes need that done once for each frog. The manual's page on the swap has the argument.

use crate::{Move, Spot, Swap};

/// The numbers of frogs and gaps on a line.
#[derive(Clone, Copy)]
pub(crate) struct Line {
    pub(crate) red: u32,
    pub(crate) blue: u32,
    pub(crate) gaps: u32,
}

impl Line {
    /// `swap` as a line, if it is one that the arguments above cover.
    pub(crate) fn of(swap: &Swap) -> Option<Self> {
        let count = |kind| swap.spots().iter().filter(|&&spot| spot == kind).count() as u32;
        let line = Self { red: count(Spot::Red), blue: count(Spot::Blue), gaps: count(Spot::Gap) };
        let plain = Swap::line(line.red, line.blue, line.gaps).ok()?;
        let is_covered = !swap.jump_own || line.gaps == 1 && line.red > 0 && line.blue > 0;
        (is_covered && swap.size().short_side() == 1 && plain.spots() == swap.spots())
            .then_some(line)
    }

    pub(crate) fn least_moves(self) -> usize {
        let [red, blue, gaps] = [self.red, self.blue, self.gaps].map(|count| count as usize);
        red * blue + gaps * (red + blue)
    }

    /// Slides the red frogs up to leave one gap, swaps across that, and slides the blue ones home.
    pub(crate) fn solution(self) -> Vec<Move> {
        let Self { red, blue, gaps } = self;
        let spare = gaps - 1;
        let mut moves = Vec::with_capacity(self.least_moves());
        moves.extend(
            (0..red)
                .rev()
                .flat_map(|frog| frog..frog + spare)
                .map(|from| Move { from, to: from + 1 }),
        );
        moves.extend(
            across_one_gap(red, blue)
                .map(|Move { from, to }| Move { from: from + spare, to: to + spare }),
        );
        moves.extend(
            (0..blue)
                .flat_map(|frog| (frog..frog + spare).rev())
                .map(|to| Move { from: to + 1, to }),
        );
        moves
    }
}

/// Jumps when it can. Else it slides, keeping to the colour that moved last if both could.
fn across_one_gap(red: u32, blue: u32) -> impl Iterator<Item = Move> {
    // Two cells of padding at each end spare the checks for the edges.
    let runs =
        [(Spot::Void, 2), (Spot::Red, red), (Spot::Gap, 1), (Spot::Blue, blue), (Spot::Void, 2)];
    let mut spots: Vec<_> = runs
        .into_iter()
        .flat_map(|(spot, count)| std::iter::repeat_n(spot, count as usize))
        .collect();
    let (mut gap, mut last) = (red as usize + 2, Spot::Red);
    std::iter::from_fn(move || {
        let from = match (spots[gap - 2], spots[gap - 1], spots[gap + 1], spots[gap + 2]) {
            (Spot::Red, Spot::Blue, _, _) => gap - 2,
            (_, _, Spot::Red, Spot::Blue) => gap + 2,
            (_, Spot::Red, right, _) if right != Spot::Blue || last == Spot::Red => gap - 1,
            (_, _, Spot::Blue, _) => gap + 1,
            _ => return None,
        };
        let mv = Move { from: from as u32 - 2, to: gap as u32 - 2 };
        spots.swap(from, gap);
        (last, gap) = (spots[gap], from);
        Some(mv)
    })
}
