//! The anytime search for a shortest game.

use std::cell::RefCell;

use frogbit_engine::checkpoint::{Checkpoint, CheckpointError};
use frogbit_engine::frontier::Saved;
use frogbit_engine::{Halt, Outcome, Puzzle, Report, Run, Stop, Strategy};

use crate::exact::suits_sweep;
use crate::frontier::{Corners, Halves, MAX_WIDTH, Pass};
use crate::solve::{WARNSDORFF, any_game};
use crate::{Compact, Error, Game, Method, Named, Options, Position, frontier, kernel};

/// The beams of one round. Small boards favour the first weights, and large ones the last.
const PORTFOLIO: [Compact; 4] = [
    Compact { perimeter: 0.25, must_visit: 0.5 },
    Compact { perimeter: 0.15, must_visit: 0.25 },
    Compact { perimeter: 0.1, must_visit: 0.5 },
    Compact { perimeter: 0.08, must_visit: 0.25 },
];
const FIRST_WIDTH: usize = 16;
/// The widest beam that is tried before the sweeps, which guess better games for their cost.
const WIDTH_BEFORE_SWEEP: usize = 1 << 5;
/// A guess may take one state for so many of the last proof's.
const GUESS_SHARE: usize = 2;
/// Where one side's sweep costs so many times the other's, it hands over a unit of waste.
const UNEVEN: u64 = 4;
/// On fewer white cells, deepening proves more than the corners do.
const SUITS_CORNERS: usize = 100;
/// The states that the corners get at first, and then for each node of the beams.
const FIRST_CORNER_STATES: u64 = 1 << 19;
const CORNER_STATES_A_NODE: u64 = 4;
/// On more white cells, no beam that fits in memory beats the spiral, so a first game is kept.
const TOO_BIG_TO_SEARCH: usize = 1 << 14;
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
    let mut record = Record {
        position,
        options,
        run: &run,
        on_game,
        corners: Corners::new(position),
        best: None,
        least_seen: None,
        closed: false,
        has_false_bound: false,
    };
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
            let ended = record.widen(widths(), &run);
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

/// Whether the user's bounds, if there are any, are nowhere above the moves that `game` has left.
fn own_bounds_hold(position: &Position, game: &Game) -> bool {
    if position.own_rules.is_empty() {
        return true;
    }
    let puzzle = kernel::of_any_size(position);
    let mut state = puzzle.start();
    game.iter().enumerate().all(|(made, &mv)| {
        let holds = puzzle.bound(&state).is_some_and(|bound| bound as usize <= game.len() - made);
        state = puzzle.play(&state, mv);
        holds
    })
}

/// The widths of the rounds of beams.
fn widths() -> impl Iterator<Item = usize> {
    Run::efforts(FIRST_WIDTH, 2.0)
}

/// The best game so far.
struct Record<'a> {
    position: &'a Position,
    options: &'a Options,
    run: &'a Run,
    on_game: &'a (dyn Fn(&Game) + Sync),
    corners: Corners,
    best: Option<Game>,
    /// The least length of any game that was offered, within the ceiling or not.
    least_seen: Option<usize>,
    /// Whether it is proven that no game of any length wins.
    closed: bool,
    /// Whether some game has shown a bound of the user's to be false.
    has_false_bound: bool,
}

impl Record<'_> {
    /// The most moves that a better game may have.
    fn ceiling(&self) -> Option<usize> {
        let better = self.best.as_ref().map(|game| game.len().saturating_sub(1));
        better.or(self.options.max_length)
    }

    /// `moves`, or the ceiling if that is lower.
    fn capped(&self, moves: usize) -> usize {
        self.ceiling().map_or(moves, |ceiling| ceiling.min(moves))
    }

    fn is_settled(&self) -> bool {
        let bound = self.run.monitor().bound().unwrap_or(0);
        self.closed
            || self.best.as_ref().map_or(self.capped(bound) < bound, |game| bound >= game.len())
    }

    fn offer(&mut self, game: Game) {
        self.has_false_bound |= !own_bounds_hold(self.position, &game);
        self.least_seen = self.least_seen.into_iter().chain([game.len()]).min();
        if self.ceiling().is_none_or(|ceiling| game.len() <= ceiling) {
            self.run.monitor().found(game.len());
            (self.on_game)(&game);
            self.best = Some(game);
        }
    }

    /// Takes in the outcome of a search under `ceiling`.
    fn note(&mut self, outcome: Outcome<Game>, ceiling: Option<usize>) -> Result<(), Stop> {
        match outcome {
            Outcome::Solved { game, proven } => {
                if proven {
                    self.run.monitor().proved(game.len());
                }
                self.offer(game);
            }
            Outcome::Unsolvable => match ceiling.and_then(|ceiling| ceiling.checked_add(1)) {
                Some(bound) => self.run.monitor().proved(bound),
                None => self.closed = true,
            },
            Outcome::Stopped { reason: Stop::DiedOut } => {}
            Outcome::Stopped { reason } => return Err(reason),
        }
        Ok(())
    }

    /// The outcome, and any limit that kept its game from being proven.
    fn outcome(self, ended: Result<(), Stop>) -> Result<(Outcome<Game>, Option<Stop>), Error> {
        let (proven, bound) = (self.is_settled(), self.run.monitor().bound());
        if self.has_false_bound
            || self.least_seen.is_some_and(|moves| self.closed || bound > Some(moves))
        {
            return Err(Error::FalseBound);
        }
        Ok(match self.best {
            Some(game) => (Outcome::Solved { game, proven }, ended.err().filter(|_| !proven)),
            None if proven => (Outcome::Unsolvable, None),
            None => (Outcome::Stopped { reason: ended.err().unwrap_or(Stop::DiedOut) }, None),
        })
    }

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
            return if swept == Err(Stop::Memory) { self.deepen(run) } else { swept };
        }
        self.raise_bound(FIRST_CORNER_STATES);
        let is_huge = position.board().white_count() > TOO_BIG_TO_SEARCH;
        if is_huge && plain && self.best.is_some() {
            return Ok(());
        }
        let (white, beams) = (position.board().white_count(), self.heuristics().len());
        let record = RefCell::new(&mut *self);
        let mut improve = |width| record.borrow_mut().beams(width, run);
        let mut prove = |width| {
            let (mut record, nodes) = (record.borrow_mut(), (width * beams * white) as u64);
            record.raise_bound(CORNER_STATES_A_NODE * nodes);
            // Only a small position has a proof within reach, so a large one spends little on it.
            let share = if white <= 80 { nodes } else { nodes / 32 };
            // A limit of the whole run that stops this is met again by the beams.
            let _ = record.deepen(&run.alone().slice(share));
            record.end_of_turn()
        };
        match run.take_turns(widths(), &mut [&mut improve, &mut prove]) {
            Err(Stop::Memory) => self.deepen(run),
            ended => ended,
        }
    }

    /// Runs a round of beams for each of `widths`, or until nothing is left to find.
    fn widen(&mut self, widths: impl Iterator<Item = usize>, run: &Run) -> Result<(), Stop> {
        match run.take_turns(widths, &mut [&mut |width| self.beams(width, run)]) {
            Err(Stop::DiedOut) => Ok(()),
            ended => ended,
        }
    }

    fn heuristics(&self) -> Vec<Named> {
        self.options.heuristic.map_or(PORTFOLIO.map(Named::Compact).to_vec(), |named| vec![named])
    }

    /// One round of beams, as a turn.
    fn beams(&mut self, width: usize, run: &Run) -> Result<(), Stop> {
        if !self.is_settled() {
            let ceiling = self.ceiling();
            let outcomes = run.map(&self.heuristics(), |run, heuristic| {
                let outcome = run.find(self.position, heuristic, Strategy::Beam(width), ceiling);
                outcome.game().inspect(|game| run.monitor().found(game.len()));
                outcome
            });
            // A beam that was stopped must not hide another's game.
            let noted: Vec<_> =
                outcomes.into_iter().map(|outcome| self.note(outcome, ceiling)).collect();
            noted.into_iter().collect::<Result<(), Stop>>()?;
        }
        self.end_of_turn()
    }

    /// Fails with [`Stop::DiedOut`] if a better game may still exist.
    fn end_of_turn(&self) -> Result<(), Stop> {
        if self.is_settled() { Ok(()) } else { Err(Stop::DiedOut) }
    }

    /// Spends some `states` on the corners. A limit that they meet is met again by what comes next.
    fn raise_bound(&mut self, states: u64) {
        if self.position.board().white_count() >= SUITS_CORNERS && !self.is_settled() {
            let _ = self.corners.raise(self.position, &self.run.slice(states));
            self.run.monitor().proved(self.corners.bound(self.position));
        }
    }

    fn deepen(&mut self, run: &Run) -> Result<(), Stop> {
        if self.is_settled() {
            return Ok(());
        }
        let (heuristic, ceiling) = (self.options.heuristic.unwrap_or(WARNSDORFF), self.ceiling());
        self.note(run.find(self.position, &heuristic, Strategy::Deepening, ceiling), ceiling)
    }

    /// The one sweep that meets every better game. No game has more moves than there are white cells.
    fn whole_pass(&self) -> Pass {
        Pass::whole(self.capped(self.position.board().white_count()))
    }

    /// Sweeps until the best game is proven, or in a shard until that share is done.
    fn sweep(&mut self) -> Result<(), Halt> {
        let (position, options, run) = (self.position, self.options, self.run);
        let within =
            options.max_length.map(|moves| format!(" within {moves} moves")).unwrap_or_default();
        let mut checkpoint = options
            .long_run
            .checkpoint_of(&format!("shortest{within} by sweep"), &position.identity())?;
        let mut saved = checkpoint.as_ref().map(Saved::open).transpose()?.flatten();
        let mut first = None;
        if let Some(saved) = &mut saved {
            (self.best, first) = Pass::read(position, &mut saved.reader)?;
        }
        let has_begun = first.is_some() || saved.as_ref().is_some_and(Saved::has_begun);
        if !has_begun && frontier::width(position) > NO_BEAMS && options.long_run.shard.is_none() {
            first = self.prepare(checkpoint.as_mut(), saved.is_some())?;
            saved = saved.filter(|_| first.is_none());
        }
        if let Some(pass) = first {
            return self.sweep_from_both_sides(pass, checkpoint, saved);
        } else if self.is_settled() && checkpoint.is_none() && options.long_run.shard.is_none() {
            return Ok(());
        }
        let (pass, shard) = (self.whole_pass(), options.long_run.shard);
        let game =
            pass.run(position, (checkpoint.as_mut(), saved, self.best.as_ref()), shard, run)?;
        if shard.is_some() {
            self.best = game;
            return Ok(());
        }
        Ok(self.note(Outcome::of(Ok(game), true), self.ceiling())?)
    }

    /// [`Self::first_pass`], for a run that may have a checkpoint.
    ///
    /// A sweep that began without its preparation would be many times dearer. So a stop here saves
    /// only that no sweep has begun, and the next run prepares again. Since that run `is_resumed`,
    /// the node limit does not stop it at the same place.
    fn prepare(
        &mut self,
        checkpoint: Option<&mut Checkpoint>,
        is_resumed: bool,
    ) -> Result<Option<Pass>, Halt> {
        let prepared =
            self.first_pass(&if is_resumed { self.run.unmetered() } else { self.run.clone() });
        if matches!(prepared, Err(Stop::Memory)) {
            // Another run would meet that limit too, while a sweep can halve its layers.
            return Ok(None);
        } else if prepared.is_err() && checkpoint.is_some() && !is_resumed {
            let (saving, no_steps) = ((checkpoint, None, self.best.as_ref()), self.run.slice(0));
            let stopped = self.whole_pass().run(self.position, saving, None, &no_steps);
            if let Err(failure @ Halt::Failed(_)) = stopped {
                return Err(failure);
            }
        }
        Ok(prepared?)
    }

    /// The first sweep from one side, unless there is no ceiling to split or nothing to prove.
    fn first_pass(&mut self, run: &Run) -> Result<Option<Pass>, Stop> {
        let (position, mut halves) = (self.position, Halves::new(self.position, run.seed()));
        self.widen(widths().take_while(|&width| width <= WIDTH_BEFORE_SWEEP), run)?;
        if let Some(ceiling) = self.ceiling() {
            let probed = halves.probe(position, ceiling, run);
            run.monitor().proved(halves.bound(position));
            probed?;
        }
        let bound = self.run.monitor().bound().unwrap_or(0);
        let side = Some((0, halves.share(position, bound)));
        let has_ceiling =
            self.ceiling().is_some_and(|ceiling| ceiling < position.board().white_count());
        Ok((has_ceiling && !self.is_settled()).then_some(Pass {
            ceiling: bound,
            bound,
            halves,
            side,
        }))
    }

    /// Raises the bound by pairs of sweeps under ever higher ceilings, and between them guesses.
    fn sweep_from_both_sides(
        &mut self,
        mut pass: Pass,
        mut checkpoint: Option<Checkpoint>,
        mut saved: Option<Saved>,
    ) -> Result<(), Halt> {
        let (position, run) = (self.position, self.run);
        let states = || run.monitor().stats().states;
        let (mut costs, mut last_cost, mut stride) = ([0; 2], 0, 1);
        run.monitor().proved(pass.bound);
        while let Some((side, share)) = pass.side {
            let (saving, began) =
                ((checkpoint.as_mut(), saved.take(), self.best.as_ref()), states());
            pass.run(position, saving, None, run)?.into_iter().for_each(|game| self.offer(game));
            (costs[side], pass.ceiling) = (states() - began, self.capped(pass.ceiling));
            if side == 0 && !self.is_settled() {
                pass.side = Some((1, share));
                continue;
            }
            pass.bound = pass.ceiling + 1;
            run.monitor().proved(pass.bound);
            let (cost, mut shift) = (costs[0] + costs[1], 0);
            // What a resumed run cannot know, or cannot save, must not steer it.
            if checkpoint.is_none() {
                for side in 0..2 {
                    self.guess(
                        pass,
                        side,
                        cost as usize / (GUESS_SHARE * position.board().white_count()),
                    )?;
                }
                // On a long board a higher ceiling hardly costs more, and there are many to pass.
                stride = if cost < 2 * last_cost { 2 * stride } else { 1 };
                let times = |dear: u64, cheap: u64| {
                    i64::from((dear / cheap.max(1)).max(1).ilog(UNEVEN).min(2))
                };
                shift = times(costs[1], costs[0]) - times(costs[0], costs[1]);
            }
            let ceiling = self.capped(pass.ceiling + stride);
            let share = (share + (ceiling - pass.ceiling.min(ceiling)) as i64 + shift).max(0);
            (pass.ceiling, pass.side, last_cost) =
                (ceiling, (!self.is_settled()).then_some((0, share)), cost);
        }
        Ok(())
    }

    fn guess(&mut self, pass: Pass, side: usize, width: usize) -> Result<(), Stop> {
        if !self.is_settled() {
            let pass = Pass { ceiling: self.whole_pass().ceiling, side: None, ..pass };
            pass.guess(self.position, side, width, self.run)?
                .into_iter()
                .for_each(|game| self.offer(game));
        }
        Ok(())
    }
}
