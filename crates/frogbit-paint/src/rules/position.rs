//! A position to search.

use std::sync::Arc;

use frogbit_engine::board::{Cell, Cpu, Direction, GeometryError, MissingCpu, Rect, Size};
use frogbit_engine::solver::OwnRules;

use crate::{Board, IllegalMove, PositionView, Rules};

/// A board with its frog, and how searches of it are to run.
///
/// ```
/// use frogbit_paint::{Game, Position};
///
/// let position = Position::new("4".parse()?, "0,0".parse()?)?;
/// assert_eq!(position.after(&"A".parse::<Game>()?)?.board().white_count(), 13);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// Copies of a position share it, since it may take tens of megabytes.
    board: Arc<Board>,
    cpu: Cpu,
    rules: Rules,
    pub(crate) own_rules: OwnRules<Self>,
    /// If set, only games that end on this white cell win.
    pub(crate) finish: Option<Cell>,
}

impl Position {
    /// A white board with the frog on `start`.
    pub fn new(size: Size, start: Cell) -> Result<Self, GeometryError> {
        Board::new(size, start).map(Self::from)
    }

    /// The position after `moves`.
    pub fn after(&self, moves: &[Direction]) -> Result<Self, IllegalMove> {
        let mut position = self.clone();
        if !moves.is_empty() {
            super::verify::replay(Arc::make_mut(&mut position.board), moves)?;
        }
        Ok(position)
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The instruction set that searches use: the best one present, unless changed.
    pub fn cpu(&self) -> Cpu {
        self.cpu
    }

    /// The same position, searched on `cpu`.
    pub fn with_cpu(self, cpu: Cpu) -> Result<Self, MissingCpu> {
        Ok(Self { cpu: cpu.check()?, ..self })
    }

    /// The pruning rules that searches use: all of them, unless changed.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The same position, pruned by `rules` alone.
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// The same position, whose tree searches and beams also drop each position that `is_lost`. It is
    /// asked after the built-in rules. If it errs, so do `unsolvable`, `proven` and counts.
    ///
    /// ```
    /// use frogbit_paint::{Options, Position, count};
    ///
    /// let position = Position::new("4".parse()?, "0,0".parse()?)?;
    /// let pruned = position.pruned_by(|view| view.legal_moves().len() == 0);
    /// assert_eq!(count(&pruned, &Options::default())?.outcome?, 82u8.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn pruned_by(
        self,
        is_lost: impl Fn(&PositionView) -> bool + Send + Sync + 'static,
    ) -> Self {
        Self { own_rules: self.own_rules.and(move |view| (!is_lost(view)).then_some(0)), ..self }
    }

    /// The same, with a lower bound on the moves left. The greatest of all bounds counts.
    pub fn bounded_by(self, bound: impl Fn(&PositionView) -> u32 + Send + Sync + 'static) -> Self {
        Self { own_rules: self.own_rules.and(move |view| Some(bound(view))), ..self }
    }

    /// The same position, with a name for the rules and bounds that were added so far. A checkpoint needs
    /// one, and goes on only under the same name. So change the name whenever you change a rule.
    pub fn rules_named(self, name: &str) -> Self {
        Self { own_rules: self.own_rules.named(name), ..self }
    }

    /// Another board, searched in the same way.
    pub(crate) fn with_board(&self, board: Board) -> Self {
        let own_rules = self.own_rules.clone();
        Self { board: board.into(), own_rules, finish: None, ..*self }
    }

    /// The part that can affect the next `moves` moves, and where it lies.
    pub(crate) fn in_play(&self, moves: u32) -> (Rect, Self) {
        let area = self.board.landing_area(moves).grown(1, self.board.size());
        if area.size() == self.board.size() {
            return (area, self.clone());
        }
        let board = self.board.cropped(area).expect("the frog is in play");
        (
            area,
            Self {
                finish: self.finish.and_then(|cell| area.inner(cell)),
                ..self.with_board(board)
            },
        )
    }
}

impl From<Board> for Position {
    fn from(board: Board) -> Self {
        Self {
            board: board.into(),
            cpu: Cpu::best(),
            rules: Rules::ALL,
            own_rules: OwnRules::default(),
            finish: None,
        }
    }
}
