//! The jumping frog game on the page.

use anyhow::{Context, Result};
use frogbit::paint::{self, Colour, Direction, Game, Options, Position};
use frogbit::{Cell, Settings};
use frogbit_draw::{Format, Picture};

use crate::protocol::{Address, Square, View, field, size};
use crate::puzzle::{Found, Puzzle};

pub(crate) struct Paint(Position);

impl Paint {
    /// The numbers of the cells that the frog visits.
    fn path(&self, moves: &[Direction]) -> Vec<usize> {
        let (size, mut moves) = (self.0.board().size(), moves.iter());
        let next = |&frog: &Cell| size.offset(frog, moves.next()?.step());
        std::iter::successors(Some(self.0.board().frog()), next)
            .map(|cell| size.index(cell))
            .collect()
    }
}

impl Puzzle for Paint {
    type Move = Direction;

    fn load(address: &mut Address) -> Result<Self> {
        // With nothing chosen, the board is the bonus.
        let start = field(
            "start",
            &mut address.start,
            if address.size.is_empty() { "4,4" } else { "0,0" },
        )?;
        address.game = "paint".into();
        Ok(Self(Position::new(size(&mut address.size, "10")?, start).context("start")?))
    }

    fn read(&self, moves: &str) -> Result<Vec<Direction>> {
        Ok(moves.parse::<Game>()?.into())
    }

    fn write(moves: &[Direction]) -> String {
        Game::from(moves.to_vec()).to_string()
    }

    fn view(&self, moves: &[Direction]) -> Result<View> {
        let position = self.0.after(moves)?;
        let (board, size) = (position.board(), position.board().size());
        let square = |cell| {
            let letter =
                board.legal_moves().find(|mv| size.offset(board.frog(), mv.step()) == Some(cell));
            let (kind, mark) = match board.colour(cell) {
                _ if cell == board.frog() => ("blue frog", "★".into()),
                Some(Colour::Blue) => ("blue", "●".into()),
                Some(Colour::Red) => ("red", "×".into()),
                _ => ("white", letter.map(Direction::letter).into_iter().collect()),
            };
            Square { kind, mark, is_legal: letter.is_some() }
        };
        let status = match board.white_count() {
            0 => format!("Won. Moves: {}.", moves.len()),
            white => format!("Moves: {}. White cells: {white}.", moves.len()),
        };
        let (squares, is_won) = (size.cells().map(square).collect(), board.white_count() == 0);
        Ok(View { cols: size.cols(), squares, path: self.path(moves), status, is_won })
    }

    fn move_at(&self, moves: &[Direction], cell: usize) -> Result<Direction> {
        let (size, frog) = (self.0.board().size(), self.0.after(moves)?.board().frog());
        let lands =
            |mv: &Direction| size.offset(frog, mv.step()).map(|to| size.index(to)) == Some(cell);
        Direction::ALL
            .into_iter()
            .find(lands)
            .context("the frog moves to one of its eight neighbours")
    }

    fn cell_of(&self, moves: &[Direction], next: Direction) -> usize {
        self.path(&[moves, &[next]].concat())[moves.len() + 1]
    }

    fn picture(&self, moves: &[Direction]) -> Result<Picture> {
        Ok(frogbit_draw::paint::game(&self.0, moves, Format::Svg)?)
    }

    fn solve(&self, moves: &[Direction], settings: Settings) -> Result<Found<Direction>> {
        let report =
            paint::solve(&self.0.after(moves)?, &Options { settings, ..Options::default() })?;
        Ok(report.map(|outcome| outcome.map(Vec::from)))
    }

    fn shortest(
        &self,
        moves: &[Direction],
        settings: Settings,
        on_game: &(dyn Fn(&[Direction]) + Sync),
    ) -> Result<Found<Direction>> {
        let options = Options { settings, ..Options::default() };
        let report = paint::watch_shortest(&self.0.after(moves)?, &options, &|game| on_game(game))?;
        Ok(report.map(|outcome| outcome.map(Vec::from)))
    }
}
