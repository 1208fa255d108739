//! The `verify` command, which checks a game.

use anyhow::Result;
use clap::Args;

use super::args::{GameArgs, PositionArgs};
use crate::answer::Answer;

#[derive(Args)]
pub(crate) struct Verify {
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    game: GameArgs,
}

impl Verify {
    pub(crate) fn run(self) -> Result<Answer> {
        let setup = self.position.load()?;
        let game = self.game.load(&setup)?;
        Ok(Answer::verdict(setup.start.verify(&game), game.len()))
    }
}
