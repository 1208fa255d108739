//! `play`: the game in the terminal.

mod adviser;
mod keyboard;
mod screen;

use std::io::IsTerminal;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use frogbit::paint::{Direction, Game, Position};
use frogbit::{Outcome, Stop};

use self::adviser::Adviser;
use self::keyboard::Keyboard;
use self::screen::Screen;
use super::args::PositionArgs;
use crate::answer::{Answer, Status};
use crate::signals::Signals;

const MAX_CELLS: usize = 10_000;
/// How often the screen looks for the engine's verdict and for signals.
const TICK: Duration = Duration::from_millis(40);

#[derive(Args)]
pub(crate) struct Play {
    #[command(flatten)]
    position: PositionArgs,
}

impl Play {
    pub(crate) fn run(self) -> Result<Answer> {
        let setup = self.position.load()?;
        ensure!(
            setup.start.board().size().area() <= MAX_CELLS,
            "the board is too large to play: the limit is 10,000 cells"
        );
        ensure!(
            std::io::stdin().is_terminal() && std::io::stderr().is_terminal(),
            "play needs a terminal"
        );
        let mut session = Session::new(setup.start, setup.after.into());
        let (signals, mut screen) = (Signals::catch(), Screen::enter()?);
        let keyboard = Keyboard::listen();
        // A terminal that closes ends the game as leaving does, so the moves are still printed.
        while !signals.cancel().is_cancelled()
            && screen.show(session.position.board(), &session.lines()).is_ok()
            && let Ok(key) = keyboard.next(TICK)
            && key.is_none_or(|key| session.press(key, &signals))
        {}
        drop(screen);
        let (game, won) = (Game::from(session.moves), session.position.board().white_count() == 0);
        let status = if won { Status::Solved } else { Status::Complete };
        Ok(Answer::new(status).with("moves", game.clone()).with("length", game.len()).line(game))
    }
}

/// A game in progress.
struct Session {
    start: Position,
    moves: Vec<Direction>,
    position: Position,
    adviser: Adviser,
    wants_hint: bool,
    /// Why the last key did nothing.
    refusal: Option<String>,
}

impl Session {
    fn new(start: Position, moves: Vec<Direction>) -> Self {
        let position = start.after(&moves).expect("only legal moves are kept");
        Self {
            adviser: Adviser::start(position.clone()),
            start,
            moves,
            position,
            wants_hint: false,
            refusal: None,
        }
    }

    /// Acts on `key`, and says whether the game goes on.
    fn press(&mut self, key: KeyEvent, signals: &Signals) -> bool {
        let mut moves = self.moves.clone();
        match (key.code, direction(key.code)) {
            // In raw mode the terminal sends no signal of its own.
            (KeyCode::Char('c'), _) if key.modifiers.contains(KeyModifiers::CONTROL) => {
                signals.interrupt()
            }
            (KeyCode::Char('d'), _) if key.modifiers.contains(KeyModifiers::CONTROL) => {
                return false;
            }
            (KeyCode::Char('q' | 'Q') | KeyCode::Esc, _) => return false,
            (KeyCode::Char('?' | '5'), _) => (self.wants_hint, self.refusal) = (true, None),
            (KeyCode::Char('u' | 'U' | '0') | KeyCode::Backspace, _) => drop(moves.pop()),
            (_, Some(direction)) => match self.position.board().check(direction) {
                Ok(_) => moves.push(direction),
                Err(foul) => self.refusal = Some(format!("{direction} is refused: {foul}.")),
            },
            _ => {}
        }
        if moves != self.moves {
            *self = Self::new(self.start.clone(), moves);
        }
        true
    }

    fn lines(&self) -> [String; 5] {
        let white = self.position.board().white_count();
        let notice = match self.adviser.verdict() {
            _ if white == 0 => format!("You won, in {} moves!", self.moves.len()),
            Some(Outcome::Unsolvable) => "This position is lost. Press u to undo.".into(),
            _ if !self.wants_hint => String::new(),
            Some(Outcome::Solved { game, .. }) => format!("Hint: {} leads to a win.", game[0]),
            Some(Outcome::Stopped { reason: Stop::Time }) => {
                "No hint: the engine found nothing in 10 s.".into()
            }
            Some(Outcome::Stopped { reason }) => format!("No hint: {reason}."),
            None => "Thinking...".into(),
        };
        let legal: Game = self.position.board().legal_moves().collect();
        let latest: Game =
            self.moves[self.moves.len().saturating_sub(30)..].iter().copied().collect();
        [
            format!("Moves {}   White {white}   Legal {legal}   Played {latest}", self.moves.len()),
            notice,
            self.refusal.clone().unwrap_or_default(),
            "Move with a letter on the board, the number pad or the arrows.".into(),
            "u undo   ? hint   q leave".into(),
        ]
    }
}

/// The move of a letter, or of a key of the number pad with or without Num Lock.
fn direction(key: KeyCode) -> Option<Direction> {
    use KeyCode::{Char, Down, End, Home, Left, PageDown, PageUp, Right, Up};
    let digit = "63214789".chars().position(|digit| key == Char(digit));
    let index = digit.or([Right, PageDown, Down, End, Left, Home, Up, PageUp]
        .iter()
        .position(|&other| other == key));
    index.map(|index| Direction::ALL[index]).or(key.as_char().and_then(Direction::from_letter))
}
