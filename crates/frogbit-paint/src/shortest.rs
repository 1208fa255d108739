//! The anytime search for a shortest game.

use frogbit_engine::checkpoint::Checkpoint;
use frogbit_engine::{Halt, Outcome, Report, Run, Stop, Strategy};

use crate::exact::suits_sweep;
use crate::solve::{WARNSDORFF, any_game};
use crate::{Compact, Error, Game, Method, Named, Options, Position, frontier, strips};

/// The beams of one round. Small boards favour the first weights, and large ones the last.
const PORTFOLIO: [Compact; 4] = [
    Compact { perimeter: 0.25, must_visit: 0.5 },
    Compact { perimeter: 0.15, must_visit: 0.25 },
    Compact { perimeter: 0.1, must_visit: 0.5 },
    Compact { perimeter: 0.08, must_visit: 0.25 },
];
const FIRST_WIDTH: usize = 16;
/// The widest beam that is tried before a sweep, whose cost falls steeply with its ceiling.
const WIDTH_BEFORE_SWEEP: usize = 1 << 11;
/// On a blank board with more cells, no beam that fits in memory beats the strips.
const TOO_BIG_TO_SEARCH: usize = 1 << 14;
/// The width of the beam that finds the turns of the strips.
const TURN_WIDTH: usize = 1 << 6;
/// Up to this width the sweep needs no ceiling from a beam.
const NO_BEAMS: u32 = 6;
/// On a narrow board, games that fall this many moves behind the best are not told apart.
const COST_RANGE: u32 = 8;

/// Looks for a shortest game. The report's `bound` is the proven lower bound, and each better game
/// is announced to the progress callback.
///
/// By [`Method::Auto`] and [`Method::Beam`] it stops after 10 s, unless `options` sets a time, with
/// the best game so far. In a shard, the outcome speaks only of that share.
pub fn shortest(position: &Position, options: &Options) -> Result<Report<Outcome<Game>>, Error> {
    use Method::{Auto, Beam, Deepening, Sweep};
    options.check(position, &[Deepening, Beam, Sweep])?;
    let (long, plain) = (&options.long_run, options.is_plain(position));
    let method = match options.method {
        Auto if long.checkpoint.is_some() && plain && suits_sweep(position) => Sweep,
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
    let mut record = Record { position, options, run: &run, best: None, closed: false };
    // A move paints at most two cells.
    run.monitor().proved(position.board().white_count().div_ceil(2));
    let (outcome, cut_short) = match method {
        Deepening => {
            let (heuristic, ceiling) = (options.heuristic.unwrap_or(WARNSDORFF), record.ceiling());
            let found =
                run.shortest_long(position, &heuristic, ceiling, (long, &position.identity()))?;
            (Outcome::of(found, long.shard.is_none()), None)
        }
        Sweep => {
            let ended = Halt::sort(record.sweep_after_beams())?;
            record.outcome(ended)
        }
        Beam => {
            let ended = record.widen(usize::MAX, |_, _| Ok(()));
            record.outcome(ended)
        }
        _ => {
            let ended = record.auto();
            record.outcome(ended)
        }
    };
    let bound = match outcome {
        Outcome::Unsolvable if long.shard.is_none() => {
            options.max_length.map(|moves| moves.saturating_add(1))
        }
        _ => run.monitor().bound(),
    };
    Ok(Report { bound, cut_short, ..run.report(outcome).with_unit_cost() })
}

/// The best game so far.
struct Record<'a> {
    position: &'a Position,
    options: &'a Options,
    run: &'a Run,
    best: Option<Game>,
    /// Whether it is proven that no game is within the ceiling.
    closed: bool,
}

impl Record<'_> {
    /// The most moves that a better game may have.
    fn ceiling(&self) -> usize {
        let better = self.best.as_ref().map(|game| game.len().saturating_sub(1));
        better.or(self.options.max_length).unwrap_or(usize::MAX)
    }

    fn is_settled(&self) -> bool {
        let bound = self.run.monitor().bound().unwrap_or(0);
        self.closed || self.best.as_ref().map_or(bound > self.ceiling(), |game| bound >= game.len())
    }

    /// Takes in the outcome of a search under `ceiling`.
    fn note(&mut self, outcome: Outcome<Game>, ceiling: usize) -> Result<(), Stop> {
        match outcome {
            Outcome::Solved { game, proven } => {
                if proven {
                    self.run.monitor().proved(game.len());
                }
                if game.len() <= self.ceiling() {
                    self.run.monitor().found(game.len());
                    self.best = Some(game);
                }
            }
            Outcome::Unsolvable => match ceiling.checked_add(1) {
                Some(bound) => self.run.monitor().proved(bound),
                None => self.closed = true,
            },
            Outcome::Stopped { reason: Stop::DiedOut } => {}
            Outcome::Stopped { reason } => return Err(reason),
        }
        Ok(())
    }

    /// The outcome, and any limit that kept its game from being proven.
    fn outcome(self, ended: Result<(), Stop>) -> (Outcome<Game>, Option<Stop>) {
        let proven = self.is_settled();
        match self.best {
            Some(game) => (Outcome::Solved { game, proven }, ended.err().filter(|_| !proven)),
            None if proven => (Outcome::Unsolvable, None),
            None => (Outcome::Stopped { reason: ended.err().unwrap_or(Stop::DiedOut) }, None),
        }
    }

    fn auto(&mut self) -> Result<(), Stop> {
        let (position, run) = (self.position, self.run);
        self.note(any_game(position, self.options, run), usize::MAX)?;
        let plain = self.options.is_plain(position);
        if plain && strips::applies(position) {
            for margin in strips::MARGINS {
                run.monitor().check()?;
                let built = strips::build(position, margin, TURN_WIDTH, run);
                self.note(Outcome::of(built.map(Some), false), usize::MAX)?;
            }
        }
        if plain && frontier::width(position) < NO_BEAMS && !self.is_settled() {
            self.note(
                Outcome::of(frontier::solve_narrow(position, COST_RANGE, run), false),
                usize::MAX,
            )?;
        }
        let sweeps = plain && suits_sweep(position);
        if sweeps && frontier::width(position) <= NO_BEAMS {
            return Halt::unsaved(self.sweep(None, run));
        }
        let is_huge = position.board().white_count() > TOO_BIG_TO_SEARCH;
        if is_huge && plain && strips::applies(position) && self.best.is_some() {
            return Ok(());
        }
        let widened = self.widen(usize::MAX, |record, nodes| {
            // Only a small position has a proof within reach, so a large one spends little on it.
            let attempt = if sweeps {
                Halt::unsaved(record.sweep(None, &run.slice(8 * nodes)))
            } else {
                let share = if position.board().white_count() <= 80 { nodes } else { nodes / 32 };
                record.deepen(&run.alone().slice(share))
            };
            attempt.or_else(|_| run.monitor().check())
        });
        // Each of these needs less memory than the one before.
        let swept = match widened {
            Err(Stop::Memory) if sweeps => Halt::unsaved(self.sweep(None, run)),
            ended => ended,
        };
        if swept == Err(Stop::Memory) { self.deepen(run) } else { swept }
    }

    /// Runs rounds of ever wider beams. After each, calls `between` with about the nodes it took.
    fn widen(
        &mut self,
        widest: usize,
        between: impl Fn(&mut Self, u64) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let heuristics = self
            .options
            .heuristic
            .map_or(PORTFOLIO.map(Named::Compact).to_vec(), |named| vec![named]);
        let mut width = FIRST_WIDTH;
        while width <= widest && !self.is_settled() {
            let ceiling = self.ceiling();
            let outcomes = self.run.map(&heuristics, |run, heuristic| {
                let outcome = run.find(self.position, heuristic, Strategy::Beam(width), ceiling);
                outcome.game().inspect(|game| run.monitor().found(game.len()));
                outcome
            });
            // A beam that was stopped must not hide another's game.
            let noted: Vec<_> =
                outcomes.into_iter().map(|outcome| self.note(outcome, ceiling)).collect();
            noted.into_iter().collect::<Result<(), Stop>>()?;
            between(self, (width * heuristics.len() * self.position.board().white_count()) as u64)?;
            width *= 2;
        }
        Ok(())
    }

    fn deepen(&mut self, run: &Run) -> Result<(), Stop> {
        if self.is_settled() {
            return Ok(());
        }
        let (heuristic, ceiling) = (self.options.heuristic.unwrap_or(WARNSDORFF), self.ceiling());
        self.note(run.find(self.position, &heuristic, Strategy::Deepening, ceiling), ceiling)
    }

    fn sweep(&mut self, checkpoint: Option<Checkpoint>, run: &Run) -> Result<(), Halt> {
        if self.is_settled() && checkpoint.is_none() {
            return Ok(());
        }
        let ceiling = self.ceiling();
        let game =
            frontier::shortest(self.position, (ceiling, self.best.as_ref()), checkpoint, run)?;
        Ok(self.note(Outcome::of(Ok(game), true), ceiling)?)
    }

    fn sweep_after_beams(&mut self) -> Result<(), Halt> {
        let within = self
            .options
            .max_length
            .map(|moves| format!(" within {moves} moves"))
            .unwrap_or_default();
        let checkpoint = self
            .options
            .long_run
            .checkpoint_of(&format!("shortest{within} by sweep"), &self.position.identity())?;
        if let Some(saved) = checkpoint.as_ref().map(Checkpoint::open).transpose()?.flatten() {
            self.best = frontier::saved_record(self.position, saved)?;
        } else if frontier::width(self.position) > NO_BEAMS {
            // A beam that meets a limit leaves the ceiling of the narrower ones, which the sweep saves
            // so that the next run gets further. After Ctrl-C the beams are worth running again.
            if self.widen(WIDTH_BEFORE_SWEEP, |_, _| Ok(())) == Err(Stop::Cancelled) {
                return Err(Stop::Cancelled.into());
            }
        }
        self.sweep(checkpoint, self.run)
    }
}
