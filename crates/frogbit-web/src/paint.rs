//! The jumping frog game on the page.

use anyhow::{Context, Result};
use frogbit::paint::{self, Colour, Direction, Flaw, Game, IllegalMove, Options, Position};
use frogbit::{Cell, Settings, Size};
use frogbit_draw::{Format, Picture};

use crate::address::{Address, cell, or_default, size};
use crate::protocol::{Scene, Square};
use crate::puzzle::{Choice, Fault, Foul, Found, Pasted, Puzzle, counted};

pub(crate) struct Paint(Position);

impl Paint {
    fn size(&self) -> Size {
        self.0.board().size()
    }

    /// The cells that the frog visits.
    fn path(&self, moves: &[Direction]) -> Vec<Cell> {
        let mut moves = moves.iter();
        let next = |&frog: &Cell| self.size().offset(frog, moves.next()?.step());
        std::iter::successors(Some(self.0.board().frog()), next).collect()
    }

    fn landing(&self, from: Cell, direction: Direction) -> Option<usize> {
        self.size().offset(from, direction.step()).map(|cell| self.size().index(cell))
    }
}

impl Puzzle for Paint {
    type Move = Direction;
    const IMPOSSIBLE: &str = "This board cannot be won from this start";

    fn load(address: &mut Address) -> Result<Self> {
        address.game = "paint".into();
        let size = size(&mut address.size, "4")?;
        let start = cell(or_default(&mut address.start, "0,0"), size).context("start")?;
        Ok(Self(Position::new(size, start)?))
    }

    fn read(moves: &str) -> Vec<Option<Direction>> {
        let direction = |letter: char| {
            Direction::ALL.into_iter().find(|mv| mv.letter().eq_ignore_ascii_case(&letter))
        };
        moves.chars().filter(|mark| mark.is_alphanumeric()).map(direction).collect()
    }

    fn write(moves: &[Direction]) -> String {
        Game::from(moves.to_vec()).to_string()
    }

    fn check(&self, text: &str) -> Result<Pasted<Direction>> {
        let game: Game = text.parse()?;
        let fault = self.0.verify(&game).err().map(|flaw| match flaw {
            Flaw::Unfinished { .. } => Fault::Unfinished(flaw.to_string()),
            Flaw::Illegal(_) => Fault::Invalid(flaw.to_string()),
        });
        Ok(Pasted { moves: game.into(), fault, notation: None })
    }

    fn foul(&self, moves: &[Direction]) -> Option<Foul> {
        let illegal @ IllegalMove { number, direction, from, .. } = self.0.after(moves).err()?;
        Some(Foul {
            after: number - 1,
            cell: self.landing(from, direction),
            reason: illegal.to_string(),
        })
    }

    fn scene(&self, moves: &[Direction]) -> Result<Scene> {
        let (position, size) = (self.0.after(moves)?, self.size());
        let (board, made) = (position.board(), counted(moves.len(), "move"));
        let square = |cell| match board.colour(cell) {
            _ if cell == board.frog() => Square::new("blue frog", ""),
            Some(Colour::Blue) => Square::new("blue", "•"),
            Some(Colour::Red) => Square::new("red", "×"),
            _ => Square::new("white", ""),
        };
        let status = match board.white_count() {
            0 => format!("Won in {made}!"),
            white => format!("{made}, {} left.", counted(white, "white cell")),
        };
        Ok(Scene {
            cols: size.cols(),
            squares: size.cells().map(square).collect(),
            path: self.path(moves).into_iter().map(|cell| size.index(cell)).collect(),
            focus: Some(size.index(board.frog())),
            status,
            is_won: board.white_count() == 0,
        })
    }

    fn choices(&self, moves: &[Direction]) -> Vec<Choice<Direction>> {
        let frog = self.path(moves)[moves.len()];
        let choice = |mv: Direction| Choice {
            letter: Some(mv.letter()),
            step: mv.step(),
            play: self.landing(frog, mv).map(|cell| (mv, cell)),
        };
        Direction::ALL.map(choice).into()
    }

    fn move_at(&self, moves: &[Direction], cell: usize) -> Result<Direction> {
        let mut plays = self.choices(moves).into_iter().filter_map(|choice| choice.play);
        Ok(plays
            .find(|&(_, landing)| landing == cell)
            .context("the frog moves to one of its eight neighbours")?
            .0)
    }

    fn cell_of(&self, moves: &[Direction], next: Direction) -> usize {
        self.size().index(self.path(&[moves, &[next]].concat())[moves.len() + 1])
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
