//! The `draw` command, which shows a game in the terminal or as a picture.

use anstream::{AutoStream, ColorChoice};
use anyhow::Result;
use clap::Args;
use frogbit_draw::terminal::Text;

use super::args::{GameArgs, PositionArgs};
use crate::answer::{Answer, Status};
use crate::out::PictureArgs;

#[derive(Args)]
pub(crate) struct Draw {
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    picture: PictureArgs,
}

impl Draw {
    pub(crate) fn run(self) -> Result<Answer> {
        let setup = self.position.load()?;
        let size = setup.start.board().size();
        let picture_file =
            self.picture.prepare(|format| frogbit_draw::paint::check(size, format))?;
        let game = self.game.load(&setup)?;
        let (end, illegal) = frogbit_draw::paint::replay(&setup.start, &game);
        let (length, white) = (game.len(), end.board().white_count());
        let mut answer = match illegal {
            Some(illegal) => Answer::new(Status::Invalid)
                .summary(format!("invalid: {illegal}"))
                .with("reason", illegal.to_string()),
            None if white == 0 => {
                Answer::new(Status::Valid).summary(format!("won in {length} moves"))
            }
            None => Answer::new(Status::Complete)
                .summary(format!("{length} moves, and {white} cells still white")),
        };
        answer = answer.with("length", length).with("board", end.clone());
        if !picture_file.is_wanted() {
            let coloured = AutoStream::choice(&std::io::stdout()) != ColorChoice::Never;
            // A move off the board is marked on the frog's own cell.
            let mark = illegal
                .map(|bad| (size.offset(bad.from, bad.direction.step()).unwrap_or(bad.from), '!'));
            answer = answer.stream(move |out| {
                write!(out, "{}", Text { board: end.board(), marks: mark.as_slice(), coloured })
            });
        }
        Ok(picture_file
            .add(answer, move |format| frogbit_draw::paint::game(&setup.start, &game, format)))
    }
}
