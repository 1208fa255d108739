//! The browser page's side of the library. The page sends an address and an action as JSON, and draws
//! what comes back; it knows no rule.

#![cfg_attr(not(target_arch = "wasm32"), forbid(unsafe_code))]

mod address;
#[cfg(target_arch = "wasm32")]
mod bindings;
mod game;
mod leaper;
mod paint;
mod protocol;
mod puzzle;
mod searches;
mod swap;
#[cfg(test)]
mod tests;

use anyhow::{Result, bail};

use crate::game::Game;
use crate::protocol::{Action, Reply, Request};
use crate::puzzle::Puzzle;
use crate::searches::Post;

/// The JSON reply to a JSON `request`. A search first gives `post` its progress and its better games.
pub fn reply(request: &str, post: fn(&str)) -> String {
    dispatch(request, post)
        .unwrap_or_else(|error| Reply::Refusal { error: format!("{error:#}") })
        .to_json()
}

fn dispatch(request: &str, post: Post) -> Result<Reply> {
    let request: Request = serde_json::from_str(request)?;
    match request.address.game.as_str() {
        "" | "paint" => answer::<paint::Paint>(request, post),
        "leaper" => answer::<leaper::Tour>(request, post),
        "route" => answer::<leaper::Route>(request, post),
        "swap" => answer::<swap::Line>(request, post),
        other => bail!("there is no game {other:?}; the games are paint, leaper, route and swap"),
    }
}

fn answer<P: Puzzle>(Request { address, action }: Request, post: Post) -> Result<Reply> {
    let game = Game::<P>::load(address)?;
    match action {
        Action::Show => game.show().map(Reply::View),
        Action::Tap(cell) => game.tap(cell).map(Reply::View),
        Action::Press(button) => game.press(button).map(Reply::View),
        Action::Setup(form) => game.setup(*form).map(Reply::View),
        Action::Edit(edit) => game.edit(edit).map(Reply::View),
        Action::Check(text) => game.check(&text).map(Reply::View),
        Action::Picture => game.picture().map(|svg| Reply::Picture { svg }),
        Action::Advise => searches::advise(&game, post).map(Reply::News),
        Action::Solve => searches::solve(&game, post).map(Reply::News),
        Action::Shortest => searches::shortest(&game, post).map(Reply::News),
    }
}
