//! The best game so far, and what is proven of it.

use frogbit_engine::heuristics::FixedOrder;
use frogbit_engine::{Outcome, Problem, Run, Stop};

use crate::frontier::Corners;
use crate::{Error, Game, Options, Position};

/// The best game so far.
pub(super) struct Record<'a> {
    pub(super) position: &'a Position,
    pub(super) options: &'a Options,
    pub(super) run: &'a Run,
    on_game: &'a (dyn Fn(&Game) + Sync),
    pub(super) corners: Corners,
    pub(super) best: Option<Game>,
    /// The least length of any game that was offered, within the ceiling or not.
    least_seen: Option<usize>,
    /// Whether it is proven that no game of any length wins.
    closed: bool,
    /// Whether the user's bounds held along every game, or what stopped the check of one.
    own_bounds_hold: Result<bool, Stop>,
}

impl<'a> Record<'a> {
    pub(super) fn new(
        position: &'a Position,
        options: &'a Options,
        run: &'a Run,
        on_game: &'a (dyn Fn(&Game) + Sync),
    ) -> Self {
        Self {
            position,
            options,
            run,
            on_game,
            corners: Corners::new(position),
            best: None,
            least_seen: None,
            closed: false,
            own_bounds_hold: Ok(true),
        }
    }

    /// The most moves that a better game may have.
    pub(super) fn ceiling(&self) -> Option<usize> {
        let better = self.best.as_ref().map(|game| game.len().saturating_sub(1));
        better.or(self.options.max_length)
    }

    /// `moves`, or the ceiling if that is lower.
    pub(super) fn capped(&self, moves: usize) -> usize {
        self.ceiling().map_or(moves, |ceiling| ceiling.min(moves))
    }

    pub(super) fn is_settled(&self) -> bool {
        let bound = self.run.monitor().bound().unwrap_or(0);
        self.closed
            || self.best.as_ref().map_or(self.capped(bound) < bound, |game| bound >= game.len())
    }

    pub(super) fn offer(&mut self, game: Game) {
        if self.own_bounds_hold == Ok(true) && !self.position.own_rules.is_empty() {
            self.own_bounds_hold = self.check_bounds(&game);
        }
        self.least_seen = self.least_seen.into_iter().chain([game.len()]).min();
        if self.ceiling().is_none_or(|ceiling| game.len() <= ceiling) {
            self.run.monitor().found(game.len());
            (self.on_game)(&game);
            self.best = Some(game);
        }
    }

    fn check_bounds(&self, game: &Game) -> Result<bool, Stop> {
        let monitor = self.run.monitor();
        let line = game.line(self.position.board());
        self.position.kernel(FixedOrder, monitor)?.bounds_hold(&line, monitor)
    }

    /// Takes in the outcome of a search under `ceiling`.
    pub(super) fn note(
        &mut self,
        outcome: Outcome<Game>,
        ceiling: Option<usize>,
    ) -> Result<(), Stop> {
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
    pub(super) fn outcome(
        self,
        ended: Result<(), Stop>,
    ) -> Result<(Outcome<Game>, Option<Stop>), Error> {
        let (ended, bound) = (self.own_bounds_hold.and(ended), self.run.monitor().bound());
        let proven = self.is_settled() && self.own_bounds_hold.is_ok();
        if self.own_bounds_hold == Ok(false)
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
}
