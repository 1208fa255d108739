//! Constraint propagation: narrowing down the moves that a winning game could still make, anywhere
//! on the board.

use frogbit_engine::board::{
    Bitboard, Cells, Coverage, Direction, Geometry, Lanes, Lazy, by_direction, each_direction,
};

use frogbit_engine::Stop;

use super::guarded::apart;
use super::{Rule, Rules, Timed};

/// For each direction, the cells that a move may land on.
pub(crate) struct Moves<G: Geometry, L: Lanes>(pub(crate) [Bitboard<G, L>; 8]);

impl<G: Timed, L: Lanes> Moves<G, L> {
    /// Every move that lands on one of `cells`.
    #[inline(always)]
    pub(crate) fn onto(cells: &Bitboard<G, L>) -> Self {
        Self(by_direction!(_direction => cells.lazy().eval()))
    }

    #[inline(always)]
    pub(crate) fn landings(&self, direction: Direction) -> &Bitboard<G, L> {
        &self.0[direction as usize]
    }

    /// The cells that the moves in `direction` leave.
    #[inline(always)]
    pub(crate) fn sources(&self, direction: Direction) -> impl Cells<Geometry = G, Lanes = L> {
        self.landings(direction).lazy().shifted(direction.reversed())
    }

    #[inline(always)]
    fn entries(&self) -> Coverage<G, L> {
        apart(
            self.0[0].geometry(),
            self.0[0].zero(),
            #[inline(always)]
            || Coverage::of(by_direction!(direction => self.landings(direction))),
        )
    }

    #[inline(always)]
    fn exits(&self) -> Coverage<G, L> {
        apart(
            self.0[0].geometry(),
            self.0[0].zero(),
            #[inline(always)]
            || Coverage::of(by_direction!(direction => self.sources(direction))),
        )
    }

    /// The cells beyond the landings, which a move would redden.
    #[inline(always)]
    pub(crate) fn pointers(&self) -> Coverage<G, L> {
        apart(
            self.0[0].geometry(),
            self.0[0].zero(),
            #[inline(always)]
            || {
                Coverage::of(
                    by_direction!(direction => self.landings(direction).lazy().shifted(direction)),
                )
            },
        )
    }

    /// The cells that moves enter or leave along two axes or more, given the `sources` of each direction.
    #[inline(always)]
    fn turns(&self, sources: &[Bitboard<G, L>; 8]) -> Bitboard<G, L> {
        let along = by_direction!(ahead => {
            let back = ahead.reversed();
            self.landings(ahead) | self.landings(back) | &sources[ahead as usize] | &sources[back as usize]
        }; A B C D);
        Coverage::of(along).twice
    }
}

/// What is known of a game whose path may have been laid in several pieces.
pub(crate) struct Constraints<G: Geometry, L: Lanes> {
    /// The cells that still need to be visited or reddened.
    pub(crate) white: Bitboard<G, L>,
    /// The cells that no move may point at. A white one must be visited.
    pub(crate) blocked: Bitboard<G, L>,
    /// The blue cells that need a move out, unless the path ends there.
    pub(crate) heads: Bitboard<G, L>,
    /// The blue cells that need a move in.
    pub(crate) tails: Bitboard<G, L>,
    /// 1 if the path's end is already placed, and else 0.
    pub(crate) ends: L,
    /// The cells of each word whose surroundings the planes show in full.
    pub(crate) in_view: L,
    pub(crate) moves: Moves<G, L>,
}

/// The [`Rule`]s that look at single cells, applied to whole planes, one position to a lane.
pub(crate) struct Propagator<G: Geometry, L: Lanes> {
    /// Moves are only ever removed, and blocked cells added.
    pub(crate) known: Constraints<G, L>,
    /// Not zero where no game wins.
    pub(crate) lost: L,
}

impl<G: Timed, L: Lanes> Propagator<G, L> {
    /// Nothing deduced yet. It must [`begin`](Self::begin) before all else.
    #[inline(always)]
    pub(crate) fn new(known: Constraints<G, L>) -> Self {
        Self { lost: known.ends.splat(0), known }
    }

    /// Drops the moves that do not join two free cells, or point at a blocked one.
    #[inline(always)]
    pub(crate) fn begin(&mut self) -> Result<(), Stop> {
        let sources = (&self.known.white | &self.known.heads).eval();
        let targets = (&self.known.white | &self.known.tails).eval();
        self.restrict(&sources, &targets)
    }

    /// Keeps the moves from `sources` to `targets` that point at no blocked cell.
    #[inline(always)]
    pub(crate) fn restrict(
        &mut self,
        sources: &Bitboard<G, L>,
        targets: &Bitboard<G, L>,
    ) -> Result<(), Stop> {
        let Constraints { moves, blocked, .. } = &mut self.known;
        apart(
            sources.geometry(),
            sources.zero(),
            #[inline(always)]
            || {
                each_direction!(direction => {
                    sources.geometry().check()?;
                    let barred = blocked.lazy().shifted(direction.reversed());
                    moves.0[direction as usize] &= (targets & sources.lazy().shifted(direction)) - barred;
                });
                Ok(())
            },
        )
    }

    /// One round of `rules`.
    #[inline(always)]
    pub(crate) fn narrow(&mut self, rules: Rules) -> Result<(), Stop> {
        let Self {
            known: Constraints { white, blocked, heads, tails, ends, in_view, moves },
            lost,
        } = self;
        let reach = lost.splat(rules.contains(Rule::Reach).into());
        let dead_ends = lost.splat(rules.contains(Rule::DeadEnds).into());
        let geometry = white.geometry();
        let in_view = Lazy::repeating(geometry, *in_view);
        let (white, heads, tails) = (in_view & &*white, in_view & &*heads, in_view & &*tails);
        let entries = moves.entries();
        let (exits, turns) = {
            let sources = by_direction!(direction => {
                geometry.check()?;
                moves.landings(direction).shifted(direction.reversed())
            });
            let exits = Coverage::of(by_direction!(direction => &sources[direction as usize]));
            geometry.check()?;
            (exits, moves.turns(&sources))
        };
        geometry.check()?;
        let pointers = moves.pointers();
        geometry.check()?;

        let must = (white & (&*blocked | !&pointers.once)).eval();
        *blocked |= &must;
        // The frog leaves on another axis than it came by: ahead is red, and behind is blue.
        let stuck =
            ((white - (&entries.once & &exits.once & &turns)) | (heads - &exits.once)).eval();
        let ends = *ends + (&stuck & (&must | heads)).count().when(dead_ends);
        let unreached = ((&must | tails) - &entries.once).any().when(reach);
        *lost = *lost | unreached | ends.down_by(1);
        geometry.check()?;

        let mut sources =
            (!((white - &entries.once).when(reach) | stuck.lazy().when(dead_ends))).eval();
        // Once the end is known, the frog must leave every other cell that it visits.
        let mut targets = (!(&stuck - &must).when(ends.when(dead_ends))).eval();
        let is_forcing = lost.splat(rules.contains(Rule::Forced).into());
        geometry.check()?;

        // A move is forced if it alone can meet some cell's need.
        let needs_entry = ((&must | tails) - &entries.twice).when(is_forcing).eval();
        let needs_exit =
            ((&must | heads) - &exits.twice - &stuck).when(ends.when(is_forcing)).eval();
        let needs_pointer = (white - &entries.once - &pointers.twice).when(is_forcing).eval();
        let forced = Moves(by_direction!(direction => {
            geometry.check()?;
            let for_exit = needs_exit.lazy().shifted(direction);
            let for_pointer = needs_pointer.lazy().shifted(direction.reversed());
            (moves.landings(direction) & (&needs_entry | for_exit | for_pointer)).eval()
        }));
        apart(
            geometry,
            sources.zero(),
            #[inline(always)]
            || self.make_forced_moves(&forced, &mut sources, &mut targets),
        )
    }

    /// Keeps the `forced` moves, and those from `sources` to `targets` that clash with none of them.
    #[inline(always)]
    fn make_forced_moves(
        &mut self,
        forced: &Moves<G, L>,
        sources: &mut Bitboard<G, L>,
        targets: &mut Bitboard<G, L>,
    ) -> Result<(), Stop> {
        let (geometry, entries) = (sources.geometry(), forced.entries());
        geometry.check()?;
        let exits = forced.exits();
        geometry.check()?;
        let pointers = forced.pointers();
        geometry.check()?;
        self.known.blocked |= &entries.once | &exits.once;
        let clashes = &entries.twice | &exits.twice | &pointers.once & &self.known.blocked;
        self.lost = self.lost | clashes.any();
        *sources -= &pointers.once | &exits.once;
        *targets -= &pointers.once | &entries.once;
        self.restrict(sources, targets)?;
        each_direction!(direction => {
            geometry.check()?;
            self.known.moves.0[direction as usize] |= forced.landings(direction);
        });
        Ok(())
    }

    /// The moves that redden a white cell. The others are *wasted*.
    #[inline(always)]
    pub(crate) fn useful_moves(&self) -> Moves<G, L> {
        let Constraints { white, moves, .. } = &self.known;
        Moves(by_direction!(direction => {
            (moves.landings(direction) & white.lazy().shifted(direction.reversed())).eval()
        }))
    }

    /// The cells that show some moves to be wasted in any win, given the `useful` moves.
    #[inline(always)]
    pub(crate) fn waste(&self, useful: &Moves<G, L>) -> Waste<G, L> {
        let Constraints { white, blocked, heads, tails, ends, in_view, .. } = &self.known;
        let (must, in_view) = (white & blocked, Lazy::repeating(white.geometry(), *in_view));
        Waste {
            entries: (((must | tails) & in_view) - &useful.entries().once).eval(),
            exits: (((must | heads) & in_view) - &useful.exits().once).eval(),
            ends: *ends,
        }
    }

    /// Drops the moves that no win makes if it may waste only so many as are `allowed`. Returns a word that
    /// is not zero where it may have dropped any.
    ///
    /// Each cell of `waste.entries` is entered by a wasted move of its own. If those use up all that is
    /// allowed, no wasted move lands elsewhere. The same goes for the moves out of `waste.exits`, of which the
    /// path's end needs none.
    #[inline(always)]
    pub(crate) fn ration(&mut self, useful: &Moves<G, L>, waste: &Waste<G, L>, allowed: L) -> L {
        let all_enter = waste.entries.count().equals(allowed);
        let all_exit = (waste.exits.count() + waste.ends).equals(allowed + 1);
        let targets = (!(!&waste.entries).when(all_enter)).eval();
        let sources = (!(!&waste.exits).when(all_exit)).eval();
        each_direction!(direction => {
            let affordable = &targets & sources.lazy().shifted(direction);
            self.known.moves.0[direction as usize] &= useful.landings(direction) | affordable;
        });
        all_enter | all_exit
    }
}

/// The cells that every win enters, and those that it leaves, by a move that reddens no white cell.
pub(crate) struct Waste<G: Geometry, L: Lanes> {
    entries: Bitboard<G, L>,
    exits: Bitboard<G, L>,
    ends: L,
}

impl<G: Geometry, L: Lanes> Waste<G, L> {
    /// A lower bound on the wasted moves, from those that land on the cells of each word that are in
    /// `landings`, or leave those in `sources`.
    #[inline(always)]
    pub(crate) fn among(&self, [landings, sources]: [u64; 2]) -> L {
        let (geometry, ends) = (self.entries.geometry(), self.ends);
        let wasted_in = (&self.entries & Lazy::repeating(geometry, ends.splat(landings))).count();
        let wasted_out =
            ends + (&self.exits & Lazy::repeating(geometry, ends.splat(sources))).count();
        // The path's end has no move out.
        wasted_in.greater(wasted_out - ends.splat(1).when(wasted_out))
    }
}
