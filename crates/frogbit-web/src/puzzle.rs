//! What the page does with any of its puzzles.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use frogbit::{OnProgress, Outcome, Progress, Settings};
use frogbit_draw::Picture;
use serde_json::{Value, json};

use crate::protocol::{Action, Address, Request, View};

/// Sends JSON to the page while a search goes on.
pub(crate) type Report = fn(&str);
pub(crate) type Found<M> = frogbit::Report<Outcome<Vec<M>>>;

pub(crate) trait Puzzle: Sized + Sync {
    type Move: Copy + Sync;

    /// Reads the puzzle's fields of `address`, and fills in their defaults.
    fn load(address: &mut Address) -> Result<Self>;
    fn read(&self, moves: &str) -> Result<Vec<Self::Move>>;
    fn write(moves: &[Self::Move]) -> String;
    /// Fails with the reason why one of `moves` is illegal.
    fn view(&self, moves: &[Self::Move]) -> Result<View>;
    /// The move that a tap on `cell` means, legal or not, and the reverse.
    fn move_at(&self, moves: &[Self::Move], cell: usize) -> Result<Self::Move>;
    fn cell_of(&self, moves: &[Self::Move], next: Self::Move) -> usize;
    fn picture(&self, moves: &[Self::Move]) -> Result<Picture>;
    /// The moves that win after `moves`.
    fn solve(&self, moves: &[Self::Move], settings: Settings) -> Result<Found<Self::Move>>;

    /// The fewest such moves. `on_game` sees each better attempt.
    fn shortest(
        &self,
        moves: &[Self::Move],
        settings: Settings,
        _on_game: &(dyn Fn(&[Self::Move]) + Sync),
    ) -> Result<Found<Self::Move>> {
        self.solve(moves, settings)
    }

    fn toggle_hole(&self, _: &mut Address, _cell: usize) -> Result<()> {
        bail!("only leapers have holes")
    }
}

pub(crate) fn answer<P: Puzzle>(
    Request { mut address, action }: Request,
    report: Report,
) -> Result<Value> {
    let puzzle = P::load(&mut address)?;
    let all = puzzle.read(&address.moves)?;
    puzzle.view(&all)?;
    let step = if address.step.is_empty() { Some(all.len()) } else { address.step.parse().ok() };
    let played = step.and_then(|step| all.get(..step));
    let played = played.with_context(|| format!("step: it is a number from 0 to {}", all.len()))?;
    let show = |moves: &[P::Move], step: usize| {
        let mut reply = json!(puzzle.view(&moves[..step])?);
        let shown = if step < moves.len() { step.to_string() } else { String::new() };
        reply["address"] =
            json!(Address { moves: P::write(moves), step: shown, ..address.clone() });
        (reply["step"], reply["length"]) = (step.into(), moves.len().into());
        anyhow::Ok(reply)
    };
    let after = |more: &[P::Move]| show(&[played, more].concat(), played.len() + more.len());
    let found = match action {
        Action::Show => return show(&all, played.len()),
        Action::Tap(cell) => return after(&[puzzle.move_at(played, cell)?]),
        Action::Key(letter) => return after(&puzzle.read(&letter)?),
        Action::Undo => {
            ensure!(!played.is_empty(), "there is no move to undo");
            return show(&played[..played.len() - 1], played.len() - 1);
        }
        Action::Hole(cell) => {
            let mut address = Address { moves: String::new(), step: String::new(), ..address };
            puzzle.toggle_hole(&mut address, cell)?;
            return answer::<P>(Request { address, action: Action::Show }, report);
        }
        Action::Picture => {
            let mut svg = Vec::new();
            puzzle.picture(played)?.write(&mut svg)?;
            return Ok(json!({"svg": String::from_utf8(svg)?}));
        }
        Action::Advise => puzzle.solve(played, settings(None, report))?,
        Action::Solve => puzzle.solve(played, settings(Some(Duration::MAX), report))?,
        Action::Shortest => {
            puzzle.shortest(played, settings(Some(Duration::MAX), report), &|more| {
                after(more)
                    .iter()
                    .for_each(|better| report(&json!({"better": better}).to_string()));
            })?
        }
    };
    let mut reply = json!({
        "nodes": found.stats.nodes + found.stats.states,
        "seconds": found.stats.elapsed.as_secs_f64(),
    });
    match found.outcome {
        Outcome::Solved { game, proven } => {
            reply["hint"] = game.iter().take(1).map(|&next| puzzle.cell_of(played, next)).collect();
            (reply["found"], reply["proven"]) = (after(&game)?, proven.into());
        }
        Outcome::Unsolvable => {
            reply["lost"] = found.obstacle.unwrap_or("no game wins from here".into()).into()
        }
        Outcome::Stopped { reason } => reply["stopped"] = reason.to_string().into(),
    }
    Ok(reply)
}

/// The page ends a search by ending its worker.
fn settings(time: Option<Duration>, report: Report) -> Settings {
    let on_progress =
        OnProgress::new(move |&Progress { nodes, states, elapsed, bound, .. }| {
            let progress =
                json!({"nodes": nodes + states, "seconds": elapsed.as_secs_f64(), "bound": bound});
            report(&json!({"progress": progress}).to_string());
        });
    let mut settings =
        Settings { threads: Some(1), on_progress: Some(on_progress), ..Settings::default() };
    settings.limits.time = time;
    settings
}
