//! Beam search, and without a width breadth-first search.

use super::Threads;
use super::duplicates::{Candidates, Found, Seen, Way};
use super::layer::Layer;
use super::part::Part;
use crate::dfs::Root;
use crate::problem::Rank;
use crate::puzzle::{hash_state, state_bytes};
use crate::{AnyOrder, BigUint, Count, Line, Monitor, Puzzle, Reservation, Stop};

/// Threads share a layer only if each gets this many bytes of it.
const BYTES_FOR_A_THREAD: usize = 1 << 15;

/// How a layered search goes.
#[derive(Clone, Copy, Debug)]
pub struct Beam {
    /// The most positions that a layer keeps.
    pub width: usize,
    /// The most moves that a game may have.
    pub ceiling: usize,
}

/// What a layered search found.
pub struct Layered<M> {
    /// Of the games with the fewest moves, the first of the cheapest that were met.
    pub game: Option<Line<M>>,
    /// If the search was complete, the number of games of that length.
    pub ways: BigUint,
    /// Whether the width never dropped a position. Only then is any of this a proof.
    pub complete: bool,
}

/// A distinct candidate, and its rank.
type Pick = (Rank, Way);

struct Layers<'a, P: Puzzle> {
    puzzle: &'a P,
    beam: Beam,
    monitor: &'a Monitor,
    layer: Vec<P::State>,
    costs: Vec<u64>,
    /// Which start each position of the first layer is.
    starts: Vec<usize>,
    /// The lines of play that reach each position of the layer, until a position is dropped.
    ways: Vec<Count>,
    complete: bool,
    /// The parent and move of every position kept, and where each layer of them starts.
    history: Vec<(u32, P::Move)>,
    layer_starts: Vec<usize>,
    parts: Vec<Part<P>>,
    distinct: Layer<Found, Way>,
    picks: Vec<Pick>,
    /// Where positions repeat, those of all earlier layers.
    seen: Option<Seen>,
    /// The most candidates and positions of any layer. The vectors keep that much memory.
    most_candidates: usize,
    most_kept: usize,
    memory: Reservation,
}

/// Searches layer by layer, merging equal positions. The result does not depend on the pool.
#[inline(never)]
pub fn search<P: Puzzle>(
    puzzle: &P,
    order: AnyOrder<P>,
    beam: Beam,
    monitor: &Monitor,
    pool: &impl Threads,
) -> Result<Layered<P::Move>, Stop> {
    let mut roots = Root::starts(puzzle, monitor)?;
    roots.retain(|root| puzzle.bound(&root.state).is_some());
    let mut goals = roots.iter().filter(|root| puzzle.is_goal(&root.state)).peekable();
    if let Some(game) = goals.peek().map(|root| root.line.clone()) {
        return Ok(Layered { game: Some(game), ways: goals.count().into(), complete: true });
    }
    let seen = P::REPEATS.then(Seen::default);
    for (seen, Root { state, .. }) in seen.iter().cycle().zip(&roots) {
        seen.insert(hash_state(puzzle, state), puzzle.key(state).as_ref());
    }
    let mut layers = Layers {
        puzzle,
        beam,
        monitor,
        costs: vec![0; roots.len()],
        ways: vec![1.into(); roots.len()],
        starts: roots.iter().map(|root| root.line.start).collect(),
        layer: roots.into_iter().map(|root| root.state).collect(),
        complete: true,
        history: Vec::new(),
        layer_starts: Vec::new(),
        parts: Vec::new(),
        distinct: Layer::new([], monitor)?,
        picks: Vec::new(),
        seen,
        most_candidates: 0,
        most_kept: 0,
        memory: monitor.reserve(),
    };
    while !layers.layer.is_empty() {
        layers.expand(order, pool)?;
        if let Some(found) = layers.goals() {
            return Ok(found);
        }
        layers.merge(pool)?;
        layers.keep_best()?;
    }
    Ok(Layered { game: None, ways: BigUint::ZERO, complete: layers.complete })
}

impl<P: Puzzle> Layers<'_, P> {
    fn expand(&mut self, order: AnyOrder<P>, pool: &impl Threads) -> Result<(), Stop> {
        let Self { puzzle, layer, costs, monitor, .. } = self;
        let shares = layer.len() * state_bytes(*puzzle) / BYTES_FOR_A_THREAD;
        let shares = if shares > 1 { shares.min(pool.threads()) } else { 1 };
        if self.parts.len() < shares {
            self.parts.resize_with(shares, || Part::new(*puzzle, monitor));
        }
        let edge = |share: usize| (layer.len() * share / shares).min(layer.len());
        for (share, part) in self.parts.iter_mut().enumerate() {
            part.assign(edge(share)..edge(share + 1));
        }
        let moves_left = self.beam.ceiling - self.layer_starts.len();
        pool.for_each(&mut self.parts[..shares], |part| {
            part.expand(*puzzle, order, (layer, costs), moves_left)
        });
        self.parts.iter().try_for_each(Part::result)
    }

    fn goals(&self) -> Option<Layered<P::Move>> {
        let goals = self.parts.iter().flat_map(|part| &part.goals);
        let &(mut parent, mv, _, cost) = goals.clone().min_by_key(|goal| goal.3)?;
        let mut game = vec![mv];
        for start in self.layer_starts.iter().rev() {
            let (earlier, mv) = self.history[start + parent as usize];
            game.push(mv);
            parent = earlier;
        }
        game.reverse();
        let mut ways = Count::default();
        if self.complete {
            for &(parent, _, times, _) in goals {
                ways.add(&self.ways[parent as usize], times);
            }
        }
        let game = Line { start: self.starts[parent as usize], moves: game, cost };
        Some(Layered { game: Some(game), ways: ways.to_big(), complete: self.complete })
    }

    /// Merges the equal candidates, and drops those of earlier layers.
    fn merge(&mut self, pool: &impl Threads) -> Result<(), Stop> {
        let len = self.reserve()?;
        let Self { puzzle, parts, seen, ways, distinct, .. } = self;
        let candidates = Candidates { puzzle: *puzzle, parts, seen: seen.as_ref(), ways };
        let runs = (candidates.runs(), len);
        distinct.refill(&candidates, pool, runs, |run, out| candidates.list(run, out))
    }

    /// Takes the memory that keeping the candidates may need, and returns their number.
    fn reserve(&mut self) -> Result<usize, Stop> {
        let candidates: usize = self.parts.iter().map(|part| part.candidates.len()).sum();
        let kept = candidates.min(self.beam.width);
        let count_bytes = self.ways.last().map_or(0, Count::heap_bytes);
        u32::try_from(candidates).or(Err(Stop::Memory))?;
        self.distinct.set_heap_bytes(count_bytes);
        self.most_candidates = self.most_candidates.max(candidates);
        self.most_kept = self.most_kept.max(kept).max(self.layer.len());
        self.memory.resize(
            self.seen.as_mut().map_or(0, |seen| seen.bytes_with(candidates))
                + (self.history.len() + kept) * size_of::<(u32, P::Move)>()
                + self.layer_starts.len() * size_of::<usize>()
                + self.most_candidates * size_of::<Pick>()
                + (kept + self.ways.len()) * (size_of::<Count>() + count_bytes)
                + self.most_kept * (state_bytes(self.puzzle) + size_of::<u64>()),
        )?;
        Ok(candidates)
    }

    /// Makes the next layer of the best distinct candidates, in the order in which they first came.
    fn keep_best(&mut self) -> Result<(), Stop> {
        let Self { parts, picks, monitor, .. } = self;
        picks.clear();
        for run in self.distinct.runs_mut() {
            if !picks.is_empty() {
                monitor.check_unless_saved()?;
            }
            picks.extend(run.map(|(_, way)| (way.best.of(parts).rank, std::mem::take(way))));
        }
        if picks.len() > self.beam.width {
            picks.select_nth_unstable_by_key(self.beam.width, |(rank, way)| (*rank, way.first));
            picks.truncate(self.beam.width);
            self.complete = false;
        }
        for (pick, (_, way)) in (0..).zip(&*picks) {
            monitor.check_at(pick as usize)?;
            *way.first.pick(parts) = Some(pick);
        }
        self.layer.clear();
        self.costs.clear();
        let earlier = std::mem::take(&mut self.ways);
        self.layer_starts.push(self.history.len());
        for &pick in parts.iter().flat_map(|part| &part.picks).flatten() {
            monitor.check_at(self.layer.len())?;
            let (_, way) = &mut picks[pick as usize];
            let best = way.best.of(parts);
            self.layer.push(best.state.clone());
            self.costs.push(best.cost);
            self.history.extend(best.mv.map(|mv| (best.parent, mv)));
            if self.complete {
                let first = way.first.of(parts);
                let mut ways = std::mem::take(&mut way.ways);
                ways.add(&earlier[first.parent as usize], first.ways);
                self.ways.push(ways);
            }
        }
        Ok(())
    }
}
