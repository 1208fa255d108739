//! Finding any winning game, or proving that there is none.

use frogbit_engine::Undecided::{self, GaveUp};
use frogbit_engine::heuristics::NamedOrder;
use frogbit_engine::{Attempt, Outcome, Report, Run, Stop, Strategy};

use crate::clauses::Clauses;
use crate::decide::{FIRST_WIDTH, decide, search};
use crate::repair::repair;
use crate::{Compact, Error, Game, Method, Named, Options, Position, frontier, spiral};

/// Up to this width a position has few solutions or none, and few frontiers.
const NARROW: u32 = 4;
/// The widest position that the sweep decides, whatever its length.
const SWEPT: u32 = 6;
/// The nodes that a short position is searched for first, since that is usually far quicker.
const NODES_BEFORE_SWEEP: u64 = 1 << 17;
/// On more white cells the spiral is quicker than the first beam.
const QUICK_BEAM_CELLS: usize = 450;
/// Repairs get one attempt for so many white cells, since a search of the whole has less hope the
/// more there are.
const CELLS_AN_ATTEMPT: usize = 200;
const MOST_ATTEMPTS: usize = 32;
pub(crate) const WARNSDORFF: Named = Named::Generic(NamedOrder::Warnsdorff);

/// Finds a winning game or proves that there is none.
///
/// Searching stops after 10 s unless `options` sets a time; that never interrupts a linear-time
/// construction. The same position and seed give the same game on any number of threads.
pub fn solve(position: &Position, options: &Options) -> Result<Report<Outcome<Game>>, Error> {
    use Method::{Beam, Deepening, Dfs, Greedy, Restarts, Sat};
    options.check(position, &[Dfs, Deepening, Beam, Greedy, Restarts, Sat])?;
    Error::unless(options.max_length.is_none(), "solve", "a maximum length")?;
    Error::unless(options.long_run.is_plain(), "solve", "a shard or a checkpoint")?;
    let run = Run::start(&options.settings.with_default_time());
    let find = |strategy, default| {
        run.find(position, &options.heuristic.unwrap_or(default), strategy, None)
    };
    let outcome = match options.method.strategy() {
        Some(beam @ Strategy::WideningBeam) => find(beam, Named::Compact(Compact::default())),
        Some(strategy) => find(strategy, WARNSDORFF),
        None if options.method == Sat => {
            let solved = Clauses::whole(position.board(), &run).and_then(|mut clauses| {
                clauses.win(position.board(), u64::MAX).map_err(Undecided::reason)
            });
            Outcome::of(solved, false)
        }
        None if !options.has_table() => find(Strategy::DepthFirst, WARNSDORFF),
        None => any_game(position, options, &run),
    };
    Ok(run.report(outcome).with_unit_cost())
}

/// The automatic choice: the quick methods that apply, and behind them a complete one.
pub(crate) fn any_game(position: &Position, options: &Options, run: &Run) -> Outcome<Game> {
    let heuristic = options.heuristic.unwrap_or(Named::Compact(Compact::default()));
    if !options.is_plain(position) {
        return search(position, heuristic, run);
    }
    let (board, width) = (position.board(), frontier::width(position));
    let decided = |found: Attempt<_>| {
        (found != Err(GaveUp)).then(|| Outcome::of(found.map_err(Undecided::reason), false))
    };
    let spiral = if board.is_blank() { spiral::from_core } else { spiral::resume };
    if let Some(outcome) = decided(spiral(position, run).map(Some)) {
        return outcome;
    }
    let suits_beam = width > NARROW && board.white_count() <= QUICK_BEAM_CELLS;
    let quick = if suits_beam {
        Some(run.find(position, &heuristic, Strategy::Beam(FIRST_WIDTH), None))
            .filter(|outcome| *outcome != Outcome::Stopped { reason: Stop::DiedOut })
    } else {
        // The methods below may need less memory.
        Some(round_paint(position, width, run))
            .filter(|found| !matches!(found, Err(Undecided::Stopped(stop)) if stop.lacks_room()))
            .and_then(decided)
    };
    if let Some(outcome) = quick {
        return outcome;
    }
    if width > SWEPT {
        return decide(position, heuristic, run);
    }
    if suits_beam {
        match search(position, heuristic, &run.alone().slice(NODES_BEFORE_SWEEP)) {
            Outcome::Stopped { reason: Stop::Nodes } => {}
            outcome => return outcome,
        }
    }
    // Only on a blank board are the rows sure to repeat, which makes this a construction.
    let run = if position.board().is_blank() { &run.for_construction() } else { run };
    Outcome::of(frontier::solve_narrow(position, run), false)
}

/// The methods for a large board with few painted cells.
fn round_paint(position: &Position, width: u32, run: &Run) -> Attempt<Option<Game>> {
    let (board, area) = (position.board(), position.board().size().area());
    let is_mostly_white = area - board.white_count() < area / 4;
    if board.is_blank() || board.white_count() <= QUICK_BEAM_CELLS || !is_mostly_white {
        return Err(GaveUp);
    }
    match spiral::from_core(position, run) {
        Err(GaveUp) => {}
        built => return built.map(Some),
    }
    // No window sees that paint cuts the board in two, but the pruning rules do so at the first node.
    let first = run.alone().slice(1).find(position, &WARNSDORFF, Strategy::DepthFirst, None);
    if first == Outcome::Unsolvable {
        return Ok(None);
    }
    let most = if width <= SWEPT { 1 } else { MOST_ATTEMPTS };
    repair(position, most.min(board.white_count() / CELLS_AN_ATTEMPT), run)
}
