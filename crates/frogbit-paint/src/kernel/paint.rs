//! The game on bitboards of one size, with the masks and rules that its search needs.

use frogbit_engine::Cpu;
use frogbit_engine::board::{Bitboard, Cell, Direction, Geometry, Rect, Size, Storage, Symmetry};
use frogbit_engine::solver::{Monitor, OwnRules};

use super::state::symmetries;
use crate::prune::{Brief, FreeLists, Guarded, Recycling};
use crate::rules::{Chunk, Frame, Symmetries};
use crate::{Position, Rule, Rules};

/// Beyond this many words, a plane for every lane would take too much memory.
pub(super) const MAX_WORDS_IN_LANES: usize = 1 << 12;

/// The puzzle on planes that live in `S`.
pub struct Paint<S: Storage> {
    pub(super) frame: Frame,
    pub(super) cpu: Cpu,
    pub(super) rules: Rules,
    pub(super) own_rules: OwnRules<Position>,
    free_lists: FreeLists,
    /// The bits that hold cells.
    pub(super) inside: S::Array<u64>,
    /// The bit of the cell on which the game must end, if any.
    pub(super) finish: Option<usize>,
    /// The start's planes, its frog and its symmetries.
    pub(super) start: (S::Array<Chunk>, u32, Symmetries),
    /// For each direction, the symmetries that leave it as it is.
    pub(super) fixing: [Symmetries; 8],
}

impl<S: Storage> Paint<S> {
    /// `position` is the part of a board of size `board` that lies in `area`.
    pub(super) fn new(position: &Position, area: Rect, board: Size) -> Self {
        let (blue, red) = (position.board().blue(), position.board().red());
        let (layout, full) = (blue.geometry().layout(), Bitboard::full(blue.geometry()));
        let (mut inside, mut chunks) =
            (S::array(0, layout.words()), S::array([0; 2], layout.words()));
        inside.as_mut()[..layout.words()].copy_from_slice(full.words());
        for (chunk, (&blue, &red)) in
            chunks.as_mut().iter_mut().zip(blue.words().iter().zip(red.words()))
        {
            *chunk = [blue, red];
        }
        let frog = layout.bit(position.board().frog());
        chunks.as_mut()[frog / 64][1] |= 1 << (frog % 64);
        Self {
            frame: Frame { layout, area, board },
            cpu: position.cpu(),
            rules: position.rules(),
            own_rules: position.own_rules.clone(),
            free_lists: FreeLists::default(),
            inside,
            finish: position.finish.map(|cell| layout.bit(cell)),
            start: (chunks, frog as u32, symmetries(|symmetry| is_symmetric(position, symmetry))),
            fixing: Direction::ALL.map(|mv| symmetries(|symmetry| symmetry.direction(mv) == mv)),
        }
    }

    #[inline(always)]
    pub(super) fn geometry<'a>(&self, monitor: Option<&'a Monitor>) -> Guarded<'a, S> {
        Guarded::new(self.frame.layout, monitor)
    }

    /// What the pruner is to do with a position that stands alone.
    #[inline(always)]
    pub(super) fn brief(&self) -> Brief {
        let Self { rules, finish, .. } = *self;
        Brief {
            rules,
            finish,
            was_whole: false,
            inherits: false,
            moves_left: None,
            wants_bound: true,
        }
    }

    /// While the result lives, planes on the heap are used again.
    #[inline(always)]
    pub(super) fn recycle<L: Send + 'static>(&self) -> Option<Recycling<'_>> {
        S::WORDS.is_none().then(|| self.free_lists.recycle::<L>())
    }

    /// The words of a plane that the rules work on.
    #[inline(always)]
    pub(super) fn words_in_use(&self) -> usize {
        self.geometry(None).words()
    }

    /// The words of a plane.
    #[inline(always)]
    pub(super) fn words(&self) -> usize {
        self.inside.as_ref().len()
    }
}

fn is_symmetric(position: &Position, symmetry: Symmetry) -> bool {
    let board = position.board();
    let image = |cell: Cell| symmetry.cell(board.size(), cell);
    symmetry == Symmetry::IDENTITY
        || position.rules().contains(Rule::Symmetry)
            && symmetry.size(board.size()) == board.size()
            && position.finish.into_iter().chain([board.frog()]).all(|cell| image(cell) == cell)
            && [board.blue(), board.red()]
                .iter()
                .all(|plane| plane.iter().all(|cell| plane.contains(image(cell))))
}
