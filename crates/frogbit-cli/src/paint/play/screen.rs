//! The terminal while a game is played. It is drawn on standard error, which leaves standard
//! output for the moves.

use std::io::{self, Write, stderr};
use std::ops::Range;

use anstream::{AutoStream, ColorChoice};
use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::terminal::{
    self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{execute, queue};
use frogbit::paint::Board;
use frogbit_draw::terminal::Text;

/// Restores the terminal when dropped, whatever ended the game.
pub(super) struct Screen {
    shown: Vec<u8>,
}

impl Screen {
    pub(super) fn enter() -> io::Result<Self> {
        let screen = Self { shown: Vec::new() };
        terminal::enable_raw_mode()?;
        execute!(stderr(), EnterAlternateScreen, DisableLineWrap, Hide)?;
        Ok(screen)
    }

    /// Shows as much of `board` round the frog as fits above `lines`, with each legal move's letter.
    pub(super) fn show(&mut self, board: &Board, lines: &[String]) -> io::Result<()> {
        let (width, height) = terminal::size()
            .ok()
            .filter(|&(width, height)| width > 0 && height > 0)
            .unwrap_or((80, 24));
        let (size, frog) = (board.size(), board.frog());
        let marks: Vec<_> = board
            .legal_moves()
            .filter_map(|mv| Some((size.offset(frog, mv.step())?, mv.letter())))
            .collect();
        let text = Text {
            board,
            marks: &marks,
            coloured: AutoStream::choice(&stderr()) != ColorChoice::Never,
        };
        let cols = around(frog.col, u32::from(width) / 2, size.cols());
        let rows =
            around(frog.row, u32::from(height).saturating_sub(lines.len() as u32 + 1), size.rows());
        let all = rows
            .map(|row| text.row(row, cols.clone()).to_string())
            .chain([String::new()])
            .chain(lines.iter().cloned());

        let mut frame = Vec::new();
        for (line, row) in all.zip(0..height) {
            queue!(frame, MoveTo(0, row))?;
            write!(frame, "{line}")?;
            queue!(frame, Clear(ClearType::UntilNewLine))?;
        }
        queue!(frame, Clear(ClearType::FromCursorDown))?;
        if frame != self.shown {
            stderr().write_all(&frame)?;
            self.shown = frame;
        }
        Ok(())
    }
}

/// About `room` places out of `length`, with `place` near their middle.
fn around(place: u32, room: u32, length: u32) -> Range<u32> {
    let room = room.max(3).min(length);
    let first = place.saturating_sub(room / 2).min(length - room);
    first..first + room
}

impl Drop for Screen {
    fn drop(&mut self) {
        let _ = execute!(stderr(), Show, EnableLineWrap, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}
