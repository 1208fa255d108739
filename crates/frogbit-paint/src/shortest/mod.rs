//! The search for a shortest game. It keeps its best game and bound so far, and so can be stopped at any time.

mod record;
mod sweeps;
mod trees;

use frogbit_engine::checkpoint::CheckpointError;
use frogbit_engine::{Halt, Outcome, Report, Run, Stop};

use self::record::Record;
use self::sweeps::NO_BEAMS;
use self::trees::Between;
use crate::exact::suits_sweep;
use crate::frontier::{self, MAX_WIDTH};
use crate::solve::{WARNSDORFF, any_game};
use crate::{Error, Game, Method, Options, Position};

/// The states that the corners get at first.
const FIRST_CORNER_STATES: u64 = 1 << 19;
/// On more white cells, no beam that fits in memory beats the spiral, so a first game is kept.
const TOO_BIG_TO_SEARCH: usize = 1 << 14;
/// On a narrow board, games that fall this many moves behind the best are not told apart.
const COST_RANGE: u32 = 8;

/// Looks for a shortest game. The report's `bound` is the proven lower bound, and each better game
/// is announced to the progress callback.
///
/// By [`Method::Auto`] and [`Method::Beam`] it stops after 10 s, unless `options` sets a time, with
/// the best game so far. In a shard, the outcome speaks only of that share.
pub fn shortest(position: &Position, options: &Options) -> Result<Report<Outcome<Game>>, Error> {
    watch_shortest(position, options, &|_| {})
}

/// [`shortest`], which also shows `on_game` each better game that beams and sweeps find on the way.
pub fn watch_shortest(
    position: &Position,
    options: &Options,
    on_game: &(dyn Fn(&Game) + Sync),
) -> Result<Report<Outcome<Game>>, Error> {
    use Method::{Auto, Beam, Deepening, Sweep};
    options.check(position, &[Deepening, Beam, Sweep])?;
    let (long, plain) = (&options.long_run, options.is_plain(position));
    let method = match options.method {
        Auto if long.checkpoint.is_some() && plain && suits_sweep(position, MAX_WIDTH) => Sweep,
        Auto if !long.is_plain() || !options.has_table() => Deepening,
        method => method,
    };
    Error::unless(method != Beam || long.is_plain(), "beam", "a shard or a checkpoint")?;
    if long.shard.is_some() && options.max_length.is_none() {
        return Err(Error::NoCeiling);
    }
    let anytime = matches!(options.method, Auto | Beam) && long.is_plain();
    let run = Run::start(&if anytime {
        options.settings.with_default_time()
    } else {
        options.settings.clone()
    });
    let mut record = Record::new(position, options, &run, on_game);
    // A move paints at most two cells.
    run.monitor().proved(position.board().white_count().div_ceil(2));
    if method == Deepening && long.is_plain() {
        record.raise_bound(FIRST_CORNER_STATES);
    }
    let swept = (method == Sweep).then(|| Halt::sort(record.sweep()));
    // The checkpoint may be one of deepening.
    let swept = swept.filter(|swept| {
        options.method == Sweep || !matches!(swept, Err(CheckpointError::Foreign(_)))
    });
    let (outcome, cut_short) = match (method, swept) {
        (_, Some(ended)) if long.shard.is_none() => record.outcome(ended?)?,
        (_, Some(ended)) => (Outcome::of(ended?.map(|()| record.best), false), None),
        (Deepening | Sweep, _) => {
            let (heuristic, ceiling) = (options.heuristic.unwrap_or(WARNSDORFF), record.ceiling());
            let found =
                run.shortest_long(position, &heuristic, ceiling, (long, &position.identity()))?;
            (Outcome::of(found, long.shard.is_none()), None)
        }
        (Beam, _) => {
            let ended = record.widen(None, Between::Nothing, &run);
            record.outcome(ended)?
        }
        _ => {
            let ended = record.auto();
            record.outcome(ended)?
        }
    };
    let bound = match outcome {
        Outcome::Unsolvable if long.shard.is_none() => {
            options.max_length.map(|moves| moves.saturating_add(1))
        }
        _ => run.monitor().bound(),
    };
    let mut report = run.report(outcome).with_unit_cost();
    if report.cut_short == Some(Stop::FalseBound)
        || report.outcome == (Outcome::Stopped { reason: Stop::FalseBound })
        || report.outcome.game().is_some_and(|game| bound > Some(game.len()))
    {
        return Err(Error::FalseBound);
    }
    (report.bound, report.cut_short) = (bound, cut_short);
    Ok(report)
}

impl Record<'_> {
    fn auto(&mut self) -> Result<(), Stop> {
        let (position, run) = (self.position, self.run);
        self.note(any_game(position, self.options, run), None)?;
        let plain = self.options.is_plain(position);
        if plain && frontier::width(position) < NO_BEAMS && !self.is_settled() {
            self.note(
                Outcome::of(frontier::shorten_narrow(position, COST_RANGE, run), false),
                None,
            )?;
        }
        if plain && suits_sweep(position, MAX_WIDTH) {
            let swept = Halt::unsaved(self.sweep());
            return if swept.is_err_and(Stop::lacks_room) { self.deepen(run) } else { swept };
        }
        self.raise_bound(FIRST_CORNER_STATES);
        let is_huge = position.board().white_count() > TOO_BIG_TO_SEARCH;
        if is_huge && plain && self.best.is_some() {
            return Ok(());
        }
        match self.widen(None, Between::Proofs, run) {
            Err(stop) if stop.lacks_room() => self.deepen(run),
            ended => ended,
        }
    }
}
