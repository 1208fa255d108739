//! Finding any winning game, or proving that there is none.

use frogbit_engine::{Ordering, Outcome, Report, Run, Stop, Strategy};

use crate::{Compact, Error, Game, Method, Named, Options, Position, frontier, strips};

/// Up to this width a position has few solutions or none, and few frontiers.
const NARROW: u32 = 4;
/// The widest position that the sweep decides, whatever its length.
const SWEPT: u32 = 6;
/// The nodes that a short position is searched for first, since that is usually far quicker.
const NODES_BEFORE_SWEEP: u64 = 1 << 17;
/// The first width of the beam.
const FIRST_WIDTH: usize = 8;
/// The width of the beam that finds the turns of the strips.
const TURN_WIDTH: usize = 12;
/// On more white cells the strips are quicker than the first beam.
const QUICK_BEAM_CELLS: usize = 450;

pub(crate) const WARNSDORFF: Named = Named::Generic(Ordering::Warnsdorff);

/// Finds a winning game or proves that there is none.
///
/// Searching stops after 10 s unless `options` sets a time; that never interrupts a linear-time
/// construction. The same position and seed give the same game on any number of threads.
pub fn solve(position: &Position, options: &Options) -> Result<Report<Outcome<Game>>, Error> {
    use Method::{Beam, Deepening, Dfs, Greedy, Restarts};
    options.check(position, &[Dfs, Deepening, Beam, Greedy, Restarts])?;
    Error::unless(options.max_length.is_none(), "solve", "a maximum length")?;
    Error::unless(options.long_run.is_plain(), "solve", "a shard or a checkpoint")?;
    let run = Run::start(&options.settings.with_default_time());
    let find = |strategy, default| {
        run.find(position, &options.heuristic.unwrap_or(default), strategy, usize::MAX)
    };
    let outcome = match options.method.strategy() {
        Some(beam @ Strategy::WideningBeam) => find(beam, Named::Compact(Compact::default())),
        Some(strategy) => find(strategy, WARNSDORFF),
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
    let width = frontier::width(position);
    let suits_beam = width > NARROW && position.board().white_count() <= QUICK_BEAM_CELLS;
    let beam =
        suits_beam.then(|| run.find(position, &heuristic, Strategy::Beam(FIRST_WIDTH), usize::MAX));
    let strips = strips::MARGINS.filter(|_| strips::applies(position));
    let built = strips.map(|margin| {
        Outcome::of(strips::build(position, margin, TURN_WIDTH, run).map(Some), false)
    });
    let decided = beam
        .into_iter()
        .chain(built)
        .find(|outcome| *outcome != Outcome::Stopped { reason: Stop::DiedOut });
    decided.unwrap_or_else(|| {
        if width > SWEPT {
            return search(position, heuristic, run);
        }
        if suits_beam {
            match search(position, heuristic, &run.alone().slice(NODES_BEFORE_SWEEP)) {
                Outcome::Stopped { reason: Stop::Nodes } => {}
                outcome => return outcome,
            }
        }
        // Only on a blank board are the rows sure to repeat, which makes this a construction.
        let run = if position.board().is_blank() { &run.for_construction() } else { run };
        Outcome::of(frontier::solve_narrow(position, 0, run), false)
    })
}

/// Beams find games steadily but prove little, and depth-first search is the reverse, so they take
/// turns with growing budgets.
fn search(position: &Position, heuristic: Named, run: &Run) -> Outcome<Game> {
    let find = |run: &Run, strategy| run.find(position, &heuristic, strategy, usize::MAX);
    let mut width = FIRST_WIDTH;
    loop {
        match find(run, Strategy::Beam(width)) {
            Outcome::Stopped { reason: Stop::DiedOut } => {}
            Outcome::Stopped { reason: Stop::Memory } => return find(run, Strategy::DepthFirst),
            outcome => return outcome,
        }
        // On one thread a budget of nodes ends at the same place every time.
        let nodes = width as u64 * position.board().white_count() as u64 / 2;
        match find(&run.alone().slice(nodes), Strategy::DepthFirst) {
            Outcome::Stopped { reason: Stop::Nodes } => width *= 4,
            outcome => return outcome,
        }
    }
}
