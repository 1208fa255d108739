//! The searches, which run in the page's worker.

use std::time::Duration;

use anyhow::Result;
use frogbit::{OnProgress, Outcome, Progress, Settings};

use crate::game::Game;
use crate::protocol::{Cost, News, Reply, View};
use crate::puzzle::{Found, Puzzle, counted, one_thread};

/// Sends JSON to the page while a search goes on.
pub(crate) type Post = fn(&str);

/// A move that leads to a win. The search has its default time limit.
pub(crate) fn advise<P: Puzzle>(game: &Game<P>, post: Post) -> Result<News> {
    let played = game.played();
    let hint = |next: P::Move| {
        let (cell, scene) =
            (game.puzzle.cell_of(played, next), game.view(played, played.len())?.scene);
        let place = format!("{},{}", cell / scene.cols as usize, cell % scene.cols as usize);
        let notice = match scene.squares[cell].letter {
            Some(letter) => format!("Hint: play {letter}, on {place}."),
            None => format!("Hint: play {place}."),
        };
        Ok(News { hint: Some(cell), ..last_word(notice) })
    };
    if let Some(&next) = game.moves.get(game.step)
        && !P::AIMS_AT_FEWEST
        && wins(game)?
    {
        return hint(next);
    }
    let found = game.puzzle.solve(played, settings(None, played.len(), post))?;
    conclude::<P>(found, played, |more, _| {
        more.first().map_or(Ok(last_word("The game is won.")), |&next| hint(next))
    })
}

/// Any win from the position that is shown. The user's own is as good as any.
pub(crate) fn solve<P: Puzzle>(game: &Game<P>, post: Post) -> Result<News> {
    if P::AIMS_AT_FEWEST {
        return shortest(game, post);
    } else if wins(game)? {
        return Ok(News {
            found: Some(whole(game, &game.moves, &[])?),
            ..last_word("This game already wins.")
        });
    }
    let found = game.puzzle.solve(game.played(), settings(Some(Duration::MAX), game.step, post))?;
    conclude::<P>(found, game.played(), |more, _| {
        Ok(News { found: Some(whole(game, game.played(), more)?), ..last_word("Solved.") })
    })
}

/// The shortest win from the position that is shown, or after a win from the start. Only a shorter game replaces a win of the user's.
pub(crate) fn shortest<P: Puzzle>(game: &Game<P>, post: Post) -> Result<News> {
    let own = wins(game)?.then_some(game.moves.len());
    let played = if own == Some(game.step) { &[] } else { game.played() };
    let after = match played.len() {
        0 => String::new(),
        moves => format!(" after your first {}", counted(moves, "move")),
    };
    let news = |heading: &str, more: &[P::Move]| {
        let length = played.len() + more.len();
        let (length, whose, found) = match own {
            Some(own) if own <= length => (own, "your game of ", None),
            _ => (length, "", Some(whole(game, played, more)?)),
        };
        let notice = Some(format!("{heading}{after}: {whose}{}.", counted(length, "move")));
        anyhow::Ok(News { notice, found, ..News::default() })
    };
    let on_game = |more: &[P::Move]| {
        if let Ok(news) = news("Best so far", more) {
            post(&Reply::News(news).to_json());
        }
    };
    let found = game.puzzle.shortest(
        played,
        settings(Some(Duration::MAX), played.len(), post),
        &on_game,
    )?;
    conclude::<P>(found, played, |more, is_proven| {
        news(if is_proven { "Proven shortest" } else { "The best found, with no proof" }, more)
    })
}

/// Whether all the moves of `game`, shown or not, make a win.
fn wins<P: Puzzle>(game: &Game<P>) -> Result<bool> {
    Ok(game.puzzle.scene(&game.moves)?.is_won)
}

fn whole<P: Puzzle>(game: &Game<P>, played: &[P::Move], more: &[P::Move]) -> Result<View> {
    game.view(&[played, more].concat(), played.len() + more.len())
}

fn last_word(notice: impl ToString) -> News {
    News { is_last: true, notice: Some(notice.to_string()), ..News::default() }
}

/// The last news of a search from the position after the moves that were `played`. `on_win` also learns whether they are the fewest.
fn conclude<P: Puzzle>(
    found: Found<P::Move>,
    played: &[P::Move],
    on_win: impl FnOnce(&[P::Move], bool) -> Result<News>,
) -> Result<News> {
    let news = match found.outcome {
        Outcome::Solved { game, proven } => on_win(&game, proven)?,
        Outcome::Unsolvable => {
            let heading =
                if played.is_empty() { P::IMPOSSIBLE } else { "There is no win from here" };
            let reason = found.obstacle.map(|reason| format!(": {reason}")).unwrap_or_default();
            News { is_lost: true, ..last_word(format!("{heading}{reason}.")) }
        }
        Outcome::Stopped { reason } => {
            last_word(format!("The search stopped with no answer: {reason}."))
        }
    };
    let (nodes, seconds) =
        (found.stats.nodes + found.stats.states, found.stats.elapsed.as_secs_f64());
    Ok(News { is_last: true, cost: Some(Cost { nodes, seconds, bound: None }), ..news })
}

/// The page ends a search by ending its worker. A bound includes the moves that were `played`.
fn settings(time: Option<Duration>, played: usize, post: Post) -> Settings {
    let on_progress =
        OnProgress::new(move |&Progress { nodes, states, elapsed, bound, .. }| {
            let cost = Cost {
                nodes: nodes + states,
                seconds: elapsed.as_secs_f64(),
                bound: bound.map(|bound| played + bound),
            };
            post(&Reply::News(News { cost: Some(cost), ..News::default() }).to_json());
        });
    let mut settings = Settings { on_progress: Some(on_progress), ..one_thread() };
    settings.limits.time = time;
    settings
}
