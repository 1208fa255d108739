//! The search for a longest game. It keeps its best game so far, and so can be stopped at any time.

use frogbit_engine::Undecided::{GaveUp, Stopped};
use frogbit_engine::solver::{Effort, Incumbent, Objective, Widening};
use frogbit_engine::{Attempt, Halt, Heuristic, Outcome, Report, Run, Step, Stop};

use crate::exact::{SMALL_SHARE, WITHIN_REACH, chooses_sweep, suits_sweep};
use crate::solve::any_game;
use crate::{Error, Game, Method, Options, Position, frontier};

/// The widths of the sweeps that guess. Each game that they find makes the last, exact one cheaper.
const WIDTHS: [usize; 4] = [1 << 8, 1 << 11, 1 << 14, 1 << 17];
/// The nodes that are spent on a first game before a search of the tree.
const NODES_FOR_A_GAME: u64 = 1 << 20;
/// The beams of one round. The first finds longer games, but dies out unless it is wide.
const PORTFOLIO: [Lingering; 2] = [Lingering { perimeter: 0.1 }, Lingering { perimeter: 0.3 }];

/// Finds a longest winning game, by [`Method::Dfs`] or [`Method::Sweep`]. On a board that is too wide to sweep, [`Method::Auto`]
/// runs ever wider beams beside the first. The report's `bound` is
/// the proven upper bound. Without a checkpoint, a search that is stopped gives its best game so far.
pub fn longest(position: &Position, options: &Options) -> Result<Report<Outcome<Game>>, Error> {
    let (long, is_auto) = (&options.long_run, options.method == Method::Auto);
    // Only the sweep can save its work on this question.
    let prefers_sweep = long.checkpoint.is_some()
        || options.is_plain(position) && suits_sweep(position, frontier::MAX_WIDTH);
    let method = if is_auto && prefers_sweep { Method::Sweep } else { options.method };
    let sweeps = chooses_sweep("longest", position, &Options { method, ..options.clone() })?;
    Error::unless(sweeps || long.is_plain(), "longest by dfs", "a shard or a checkpoint")?;
    Error::unless(long.shard.is_none(), "longest", "a shard")?;
    let (run, mut best) = (Run::start(&options.settings), None);
    let ended = match long.checkpoint_of("longest by sweep", &position.identity(), run.monitor())? {
        None => {
            let widens = is_auto && !sweeps && position.board().white_count() > WITHIN_REACH;
            let mut record = Record { position, best: first_game(position, &run), run: &run };
            let ended = if widens { record.widen() } else { record.prove_by(sweeps) };
            best = record.best;
            ended
        }
        checkpoint => {
            Halt::sort(frontier::longest(position, checkpoint, &run))?.map(|game| best = game)
        }
    };
    if ended == Err(Stop::FalseBound) {
        return Err(Error::FalseBound);
    }
    let bound = match ended {
        Ok(()) => best.as_ref().map(|game| game.len()),
        Err(_) => Some(position.board().white_count()),
    };
    let cut_short = ended.err().filter(|_| best.is_some());
    let outcome =
        Outcome::of(if best.is_some() { Ok(best) } else { ended.map(|()| None) }, ended.is_ok());
    let mut report = run.report(outcome).with_unit_cost();
    report.score = report.cost.map(|moves| moves as i64);
    (report.bound, report.cut_short) = (bound, cut_short);
    Ok(report)
}

fn first_game(position: &Position, run: &Run) -> Option<Game> {
    // On one thread a budget of nodes ends at the same place every time.
    let run = run.for_part().alone().slice(NODES_FOR_A_GAME);
    any_game(position, &Options::default(), &run).into_result().ok().flatten()
}

/// Prefers many white cells, which can each take a move, in a shape that is compact enough to be won.
struct Lingering {
    /// The weight of the perimeter. A white cell weighs 1.
    perimeter: f64,
}

impl Heuristic<Position> for Lingering {
    #[inline]
    fn score(&self, step: &Step<'_, Position>) -> f64 {
        self.perimeter * f64::from(step.child.perimeter()) - f64::from(step.child.white())
    }
}

/// The longest game so far.
struct Record<'a> {
    position: &'a Position,
    best: Option<Game>,
    run: &'a Run,
}

impl Record<'_> {
    /// Finds ever longer games by beams, until one is proven longest.
    fn widen(&mut self) -> Result<(), Stop> {
        let longest = Widening { objective: Objective::Length, ..Widening::default() };
        match self.run.widen(self.position, &PORTFOLIO, longest, self) {
            Ok(()) => Ok(()),
            Err(GaveUp | Stopped(Stop::Memory)) => self.prove_by(false),
            Err(Stopped(stop)) => Err(stop),
        }
    }

    /// Finds a longest game by the tree, or if it `sweeps` by ever wider sweeps.
    fn prove_by(&mut self, sweeps: bool) -> Result<(), Stop> {
        let Self { position, run, .. } = *self;
        let longest = match &mut self.best {
            _ if !sweeps => run.longest(position)?,
            None => Halt::unsaved(frontier::longest(position, None, run))?,
            Some(game) => {
                for width in WIDTHS {
                    if let Some(longer) =
                        frontier::guess_longest(position, game.len() + 1, Some(width), run)?
                    {
                        *game = longer;
                    }
                }
                // This meets the best so far again, so that its game is the one that a checkpoint gives.
                frontier::guess_longest(position, game.len(), None, run)?
            }
        };
        self.settle(longest)
    }

    /// Takes the game of an exact search. It fails if that has missed a game that was already found.
    fn settle(&mut self, longest: Option<Game>) -> Result<(), Stop> {
        if longest.as_ref().map(|game| game.len() as i64) < self.value() {
            return Err(Stop::FalseBound);
        }
        self.best = longest;
        Ok(())
    }
}

impl Incumbent<Game> for Record<'_> {
    fn value(&self) -> Option<i64> {
        self.best.as_ref().map(|game| game.len() as i64)
    }

    fn improve(&mut self, game: Game, moves: i64) {
        self.run.monitor().scored(moves);
        self.best = Some(game);
    }

    /// A limit of the whole run that stops this is met again by the beams.
    fn prove(&mut self, Effort { nodes, .. }: Effort) -> Attempt<()> {
        let longest =
            self.run.alone().slice(nodes / SMALL_SHARE).longest(self.position).or(Err(GaveUp))?;
        Ok(self.settle(longest)?)
    }
}
