//! Beam search.

use super::Threads;
use super::duplicates::{Candidates, Found, Seen, Way};
use super::layer::Layer;
use super::part::Part;
use crate::dfs::Root;
use crate::kernel::{Kernel, Order, Rank, Request, States};
use crate::puzzle::{Line, Shape};
use crate::{Monitor, Reservation, Stop, hash_words};

/// Threads share a layer only if each gets this many bytes of it.
const BYTES_FOR_A_THREAD: usize = 1 << 15;

/// How a layered search goes.
#[derive(Clone, Copy, Default)]
pub struct Beam {
    /// The most positions that a layer keeps.
    pub width: usize,
    /// What decides which it keeps.
    pub order: Option<Order>,
    /// The most moves that a game may have.
    pub max_length: Option<usize>,
}

/// What a layered search found.
pub struct Layered {
    /// Of the games with the fewest moves, the first of the cheapest that were met.
    pub game: Option<Line>,
    /// Whether the width never dropped a position. Only then is any of this a proof.
    pub complete: bool,
}

/// A distinct candidate, and its rank.
type Pick = (Rank, Way);

struct Layers<'a, 'k> {
    kernel: &'k Kernel<'k>,
    shape: Shape,
    beam: Beam,
    monitor: &'a Monitor,
    layer: States<'k>,
    /// The cost of each of its positions.
    costs: Vec<u64>,
    /// Which start each position of the first layer is.
    starts: Vec<usize>,
    complete: bool,
    /// The parent and move of every position kept, and where each layer of them starts.
    history: Vec<(u32, u32)>,
    layer_starts: Vec<usize>,
    parts: Vec<Part<'k>>,
    distinct: Layer<'static, (Found, Way)>,
    picks: Vec<Pick>,
    /// The places of the positions that are about to be copied into the layer.
    places: Vec<u32>,
    /// Where positions repeat, those of all earlier layers.
    seen: Option<Seen>,
    /// The most candidates and positions of any layer. The vectors keep that much memory.
    most_candidates: usize,
    most_kept: usize,
    memory: Reservation,
}

/// Searches layer by layer, merging equal positions. The result does not depend on the pool.
pub fn search(
    kernel: &Kernel,
    beam: Beam,
    monitor: &Monitor,
    pool: &impl Threads,
) -> Result<Layered, Stop> {
    let mut roots = Root::starts(kernel, monitor)?;
    roots.retain(|root| root.state.bound().is_some());
    if let Some(goal) = roots.iter().find(|root| root.state.is_goal()) {
        return Ok(Layered { game: Some(goal.line.clone()), complete: true });
    }
    let (shape, mut layer) = (kernel.shape(), kernel.states());
    let seen = shape.repeats.then(Seen::default);
    for Root { state, .. } in &roots {
        layer.push(state);
        if let Some(seen) = &seen {
            let key = state.key();
            seen.insert(hash_words(&key), &key);
        }
    }
    let mut layers = Layers {
        kernel,
        shape,
        beam,
        monitor,
        layer,
        costs: vec![0; roots.len()],
        starts: roots.into_iter().map(|root| root.line.start).collect(),
        complete: true,
        history: Vec::new(),
        layer_starts: Vec::new(),
        parts: Vec::new(),
        distinct: Layer::new(1, None, monitor),
        picks: Vec::new(),
        places: Vec::new(),
        seen,
        most_candidates: 0,
        most_kept: 0,
        memory: monitor.reserve(),
    };
    while !layers.costs.is_empty() {
        layers.expand(pool)?;
        if let Some(found) = layers.goals() {
            return Ok(found);
        }
        layers.merge(pool)?;
        layers.keep_best()?;
    }
    Ok(Layered { game: None, complete: layers.complete })
}

impl Layers<'_, '_> {
    fn expand(&mut self, pool: &impl Threads) -> Result<(), Stop> {
        let Self { kernel, layer, costs, monitor, .. } = self;
        let shares = costs.len() * self.shape.state_bytes / BYTES_FOR_A_THREAD;
        let shares = if shares > 1 { shares.min(pool.threads()) } else { 1 };
        if self.parts.len() < shares {
            self.parts.resize_with(shares, || Part::new(kernel, monitor));
        }
        let edge = |share: usize| (costs.len() * share / shares).min(costs.len());
        for (share, part) in self.parts.iter_mut().enumerate() {
            part.assign(edge(share)..edge(share + 1));
        }
        let request = Request {
            ceiling: None,
            moves_left: self.beam.max_length.map(|moves| moves - self.layer_starts.len()),
            folds: true,
            hashes: true,
            order: self.beam.order,
        };
        pool.for_each(&mut self.parts[..shares], |part| {
            part.result = part.expand(&**layer, costs, &request);
        });
        self.parts.iter().try_for_each(|part| part.result)
    }

    fn goals(&self) -> Option<Layered> {
        let candidates = self.parts.iter().filter(|part| part.has_goal);
        let goals = candidates.flat_map(|part| &part.candidates).filter(|node| node.is_goal);
        let cheapest = goals.min_by_key(|goal| goal.cost)?;
        let (mut parent, mut moves) = (cheapest.parent, vec![cheapest.mv]);
        for start in self.layer_starts.iter().rev() {
            let (earlier, mv) = self.history[start + parent as usize];
            moves.push(mv);
            parent = earlier;
        }
        moves.reverse();
        let game = Line { start: self.starts[parent as usize], moves, cost: cheapest.cost };
        Some(Layered { game: Some(game), complete: self.complete })
    }

    /// Merges the equal candidates, and drops those of earlier layers.
    fn merge(&mut self, pool: &impl Threads) -> Result<(), Stop> {
        let len = self.reserve()?;
        let Self { parts, seen, distinct, .. } = self;
        let candidates = Candidates { parts, seen: seen.as_ref() };
        let runs = (candidates.runs(), len);
        distinct.refill(&candidates, pool, runs, |(_, way), out| candidates.list(way.first, out))
    }

    /// Takes the memory that keeping the candidates may need, and returns their number.
    fn reserve(&mut self) -> Result<usize, Stop> {
        let candidates: usize = self.parts.iter().map(|part| part.candidates.len()).sum();
        let kept = candidates.min(self.beam.width);
        u32::try_from(candidates).or(Err(Stop::Memory))?;
        self.most_candidates = self.most_candidates.max(candidates);
        self.most_kept = self.most_kept.max(kept).max(self.costs.len());
        self.memory.resize(
            self.seen.as_mut().map_or(0, |seen| seen.bytes_with(candidates))
                + (self.history.len() + kept) * size_of::<(u32, u32)>()
                + self.layer_starts.len() * size_of::<usize>()
                + self.most_candidates * size_of::<Pick>()
                + self.most_kept * (self.shape.listed_bytes + size_of::<u64>()),
        )?;
        Ok(candidates)
    }

    /// Makes the next layer of the best distinct candidates, in the order in which they first came.
    fn keep_best(&mut self) -> Result<(), Stop> {
        let Self { parts, picks, monitor, .. } = self;
        picks.clear();
        self.distinct.update(&mut |block| {
            picks.extend(block.iter().map(|&(_, way)| (way.best.of(parts).rank(), way)));
            Ok(())
        })?;
        let width = self.beam.width;
        if picks.len() > width {
            picks.select_nth_unstable_by_key(width, |(rank, way)| (*rank, way.first));
            picks.truncate(width);
            self.complete = false;
        }
        for (pick, (_, way)) in (0..).zip(&*picks) {
            monitor.check_at(pick as usize)?;
            *way.first.pick(parts) = Some(pick);
        }
        self.layer.truncate(0);
        self.places.clear();
        self.costs.clear();
        self.layer_starts.push(self.history.len());
        // Positions are copied in runs that come from one part.
        let (mut source, run) = (0, self.shape.batch_width());
        for &pick in parts.iter().flat_map(|part| &part.picks).flatten() {
            monitor.check_at(self.costs.len())?;
            let (_, way) = &picks[pick as usize];
            let best = way.best.of(parts);
            if way.best.part != source || self.places.len() == run {
                self.layer.extend_from(&*parts[source as usize].states, &self.places);
                self.places.clear();
                source = way.best.part;
            }
            self.places.push(best.place);
            self.costs.push(best.cost);
            self.history.push((best.parent, best.mv));
        }
        self.layer.extend_from(&*parts[source as usize].states, &self.places);
        Ok(())
    }
}
