//! Beam search, for the least cost or the greatest score.

use std::ops::Range;

use super::duplicates::{Replayer, Sameness};
use super::history::History;
use super::part::{Holding, Part, Round};
use super::rounds::Rounds;
use super::seen::Seen;
use super::survivors::{Chooser, Quota};
use super::{Spares, Threads};
use crate::dfs::Root;
use crate::kernel::{Kernel, Node, Order, Request, Sifting};
use crate::puzzle::{Line, Objective, Shape};
use crate::{Monitor, Reservation, Stop, beam_hash};

/// Work that makes fewer bytes of positions than this stays on one thread.
const LEAST_SHARED_BYTES: usize = 1 << 16;
/// Other work goes in shares of about so many bytes, or more. Each thread gets several, so that none waits long for the last.
const BYTES_FOR_A_SHARE: usize = 1 << 13;
const SHARES_FOR_A_THREAD: usize = 8;

/// Candidates hold their positions if at least one in so many is likely to survive. To make those again would cost more than it saves.
const CHILDREN_FOR_A_SURVIVOR: usize = 4;

/// How a layered search goes.
#[derive(Clone, Copy, Default)]
pub struct Beam {
    /// The most positions that a layer keeps.
    pub width: usize,
    /// What decides which it keeps.
    pub order: Option<Order>,
    /// The most moves that a game may have.
    pub max_length: Option<usize>,
    /// What makes a game better.
    pub objective: Objective,
    /// The most loss that a game may have.
    pub ceiling: Option<u64>,
    /// The nodes after which it stops. Unlike a monitor's limit, this is met at the same place on any number of threads.
    pub nodes: Option<u64>,
}

/// The work of one layer.
#[derive(Clone, Copy, Default)]
pub struct LayerWork {
    /// Its positions.
    pub parents: usize,
    /// The positions that were made: their children, and those of the children that were made again.
    pub made: u64,
    /// The children that no rule or bound dropped.
    pub admitted: u64,
}

/// Hears of each layer once it has been expanded, and gives the width for the next choice.
pub type Pace<'a> = &'a mut dyn FnMut(LayerWork) -> usize;

/// What a layered search found.
pub struct Layered {
    /// The first of the best games that were met.
    pub game: Option<Line>,
    /// The limit that ended it, if any.
    pub stop: Option<Stop>,
    /// Whether the width ever dropped a position.
    pub is_narrow: bool,
    /// Whether it kept only one of two ways to a position, although the other might have led further. That happens where a game
    /// must avoid its own positions.
    pub has_lost_ways: bool,
}

impl Layered {
    /// Whether it met every game that could be better than its own. Only then is any of this a proof.
    pub fn is_complete(&self) -> bool {
        self.stop.is_none() && !self.is_narrow && !self.has_lost_ways
    }
}

struct Layers<'a, 'k> {
    kernel: &'k Kernel<'k>,
    shape: Shape,
    beam: Beam,
    threads: &'a dyn Threads,
    monitor: &'a Monitor,
    /// The present layer, and the loss of each of its positions.
    layer: Part<'k>,
    losses: Vec<u64>,
    history: History,
    /// Where a cheaper way to a position makes any other useless, the ways so far.
    seen: Option<Seen>,
    /// The first has the survivors of the rounds so far, and each other is one share of a round.
    parts: Vec<Part<'k>>,
    spare: Part<'k>,
    chooser: Chooser<'a>,
    /// For each parent of the last layer, about how many children were made, and how many were admitted.
    fan_out: usize,
    admitted: f64,
    holding: Holding,
    found: Layered,
    /// The end of a better game than the one that was found, and the depth of its parent. Where a game may stop anywhere, each layer
    /// has one, so its line is made only when it must be.
    end: Option<(Node, usize)>,
    memory: Reservation,
}

/// Searches layer by layer, merging equal positions, until no better game is left.
pub fn search(
    kernel: &Kernel,
    beam: Beam,
    pace: Pace,
    threads: &dyn Threads,
    monitor: &Monitor,
) -> Layered {
    let (shape, is_cost) = (kernel.shape(), beam.objective == Objective::Cost);
    let mut layers = Layers {
        kernel,
        shape,
        beam,
        threads,
        monitor,
        layer: Part::new(kernel, monitor),
        losses: Vec::new(),
        history: History::new(shape.repeats && !is_cost),
        seen: None,
        parts: vec![Part::new(kernel, monitor)],
        spare: Part::new(kernel, monitor),
        chooser: Chooser::new(monitor),
        fan_out: 1,
        admitted: 1.0,
        holding: Holding::Positions,
        end: None,
        found: Layered { game: None, stop: None, is_narrow: false, has_lost_ways: false },
        memory: monitor.reserve(),
    };
    let stop = layers.run(pace).err();
    layers.trace_game();
    Layered { stop, ..layers.found }
}

impl Layers<'_, '_> {
    fn run(&mut self, pace: Pace) -> Result<(), Stop> {
        self.begin()?;
        while !self.parts[0].candidates.is_empty() && !self.is_settled() {
            self.enter_layer()?;
            let work = self.expand()?;
            self.beam.nodes = self.beam.nodes.map(|nodes| nodes.saturating_sub(work.made));
            self.beam.width = pace(work);
        }
        Ok(())
    }

    /// Whether no later layer can have a better game.
    fn is_settled(&self) -> bool {
        let loss =
            self.end.map(|(end, _)| end.cost).or(self.found.game.as_ref().map(|game| game.cost));
        self.beam.objective == Objective::Cost
            && loss.is_some_and(|cost| self.shape.has_unit_costs || cost == 0)
    }

    fn stops_anywhere(&self) -> bool {
        self.shape.stops_anywhere && self.beam.objective != Objective::Cost
    }

    /// Whether a game with this `loss` is wanted.
    fn wants(&self, loss: u64) -> bool {
        self.beam.ceiling.is_none_or(|ceiling| loss <= ceiling)
    }

    /// Makes the line of the best game.
    fn trace_game(&mut self) {
        if let Some((end, depth)) = self.end.take() {
            self.found.game = Some(self.history.line_to(&end, depth));
        }
    }

    /// Makes the starts the survivors.
    fn begin(&mut self) -> Result<(), Stop> {
        let cost = self.beam.objective.loss_of(0);
        for Root { state, line, .. } in Root::starts(self.kernel, self.monitor)? {
            if !self.stops_anywhere() && state.bound().is_none() {
                continue;
            }
            if (state.is_goal() || self.stops_anywhere())
                && self.wants(cost)
                && self.found.game.is_none()
            {
                self.found.game = Some(Line { cost, ..Line::from_start(line.start) });
                self.beam.ceiling = Some(cost.saturating_sub(1));
            }
            if !state.is_goal() {
                let (place, key) = (self.parts[0].states.push(&state), state.key());
                let (mv, hash) = (line.start as u32, beam_hash(&key));
                self.parts[0].candidates.push(Node { place, mv, hash, cost, ..Node::default() });
                if self.shape.repeats && self.beam.objective == Objective::Cost {
                    self.seen.get_or_insert_with(|| Seen::new(key.len()));
                }
            }
        }
        Ok(())
    }

    /// Makes the survivors the present layer.
    fn enter_layer(&mut self) -> Result<(), Stop> {
        let Self { layer, parts, losses, history, seen, .. } = self;
        match self.holding {
            Holding::Positions => std::mem::swap(layer, &mut parts[0]),
            Holding::Moves => std::mem::swap(&mut layer.candidates, &mut parts[0].candidates),
        }
        parts[0].assign(0..0);
        let len = layer.candidates.len();
        self.memory.resize(
            history.bytes_with(len)
                + seen.as_ref().map_or(0, |seen| seen.bytes_with(len))
                + losses.capacity().max(len) * size_of::<u64>(),
        )?;
        if let Some(seen) = seen {
            seen.extend(&layer.candidates, &*layer.states, self.monitor)?;
        }
        losses.clear();
        losses.extend(layer.candidates.iter().map(|node| node.cost));
        history.push_layer(&layer.candidates, &|node, key| layer.states.key(node.place, key));
        if history.is_overgrown() {
            self.trace_game();
            self.history.prune();
        }
        Ok(())
    }

    /// Expands the present layer, and leaves the survivors in the first part.
    fn expand(&mut self) -> Result<LayerWork, Stop> {
        let (len, width, depth) = (self.losses.len(), self.beam.width, self.history.depth() + 1);
        let (mut work, was_narrow) =
            (LayerWork { parents: len, ..LayerWork::default() }, self.found.is_narrow);
        let (mut rounds, mut cutoff) = (Rounds::new(len, width, self.fan_out), None);
        let are_many = len as f64 * self.admitted > CHILDREN_FOR_A_SURVIVOR as f64 * width as f64;
        self.holding = if are_many { Holding::Moves } else { Holding::Positions };
        let mut made_again = 0;
        while !rounds.parents.is_empty() {
            self.beam
                .nodes
                .map_or(Ok(()), |nodes| rounds.limit(nodes.saturating_sub(work.made)))?;
            let expanded = self.round(rounds.parents.clone(), cutoff);
            rounds.advance(self.parts[1..].iter().map(|part| part.candidates.len()).sum());
            for part in &self.parts[1..] {
                (work.made, work.admitted) = (work.made + part.made, work.admitted + part.admitted);
            }
            let ends = self.parts[1..].iter().filter_map(|part| part.end);
            if let Some(end) = ends.min_by_key(|end| end.cost).filter(|end| self.wants(end.cost)) {
                (self.end, self.beam.ceiling) =
                    (Some((end, depth - 1)), Some(end.cost.saturating_sub(1)));
            }
            if self.is_settled() {
                // What this layer has dropped could only have led to a longer game.
                self.found.is_narrow = was_narrow;
                break;
            }
            expanded?;
            let leaders = if rounds.parents.is_empty() { rounds.first } else { width };
            cutoff = self.choose(leaders, &mut made_again)?.or(cutoff);
        }
        self.fan_out = (work.made as usize).div_ceil(len).max(1);
        self.admitted = work.admitted as f64 / len as f64;
        if self.holding == Holding::Moves && !self.is_settled() {
            made_again += self.parts[0].candidates.len() as u64;
            self.replay_survivors()?;
        }
        Ok(LayerWork { made: work.made + made_again, ..work })
    }

    /// Leaves the best candidates so far in the first part, with so many `leaders` first. If some are dropped, it gives the worst
    /// score that was kept. It adds the positions that it makes to `made`.
    fn choose(&mut self, leaders: usize, made: &mut u64) -> Result<Option<i64>, Stop> {
        let Self { kernel, monitor, holding, .. } = *self;
        let replayer =
            Replayer { kernel, layer: &*self.layer.states, lists: Spares::default(), monitor };
        let sameness = match holding {
            Holding::Positions => Sameness::Held,
            Holding::Moves if self.found.is_narrow => Sameness::Hashes,
            Holding::Moves => Sameness::Replayed(&replayer),
        };
        let quota = Quota { width: self.beam.width, leaders, holding };
        let chosen =
            self.chooser.choose(&mut self.parts, sameness, quota, &mut self.spare, self.threads)?;
        if matches!(sameness, Sameness::Replayed(_)) {
            monitor.add_nodes(2 * chosen.merged as u64);
            *made += 2 * chosen.merged as u64;
        }
        std::mem::swap(&mut self.parts[0], &mut self.spare);
        self.found.is_narrow |= chosen.cutoff.is_some();
        self.found.has_lost_ways |= chosen.merged > 0 && self.history.has_trail();
        Ok(chosen.cutoff)
    }

    /// Replaces the positions of the layer by those of the survivors, which hold only their moves.
    fn replay_survivors(&mut self) -> Result<(), Stop> {
        let len = self.parts[0].candidates.len();
        let shares = self.share_out(0..len, len);
        let (survivors, others) = self.parts.split_first_mut().expect("there is a first part");
        let (team, layer) = (&mut others[..shares], &mut self.layer);
        (&self.threads).for_each(team, |part| part.result = part.replay(survivors, &*layer.states));
        team.iter().try_for_each(|part| part.result)?;
        layer.states.truncate(0);
        layer.make_room(len, len)?;
        for part in team {
            let places: Vec<_> = (0..part.share.len() as u32).collect();
            layer.states.extend_from(&*part.states, &places);
        }
        survivors.candidates.iter_mut().zip(0..).for_each(|(node, place)| node.place = place);
        Ok(())
    }

    /// Gives each part but the first a share of some `places`, from which about so many `positions` will be made. Returns how many
    /// of the shares are for use.
    fn share_out(&mut self, places: Range<usize>, positions: usize) -> usize {
        let bytes = positions.saturating_mul(self.shape.state_bytes);
        let threads = if bytes >= LEAST_SHARED_BYTES { self.threads.threads() } else { 1 };
        let shares = if threads > 1 {
            (bytes / BYTES_FOR_A_SHARE).min(SHARES_FOR_A_THREAD * threads).min(places.len())
        } else {
            1
        };
        if self.parts.len() <= shares {
            self.parts.resize_with(1 + shares, || Part::new(self.kernel, self.monitor));
        }
        // The shares shrink evenly, so that the threads end at nearly the same time.
        let weight_from = |share: usize| (1..=shares.saturating_sub(share) as u64).sum::<u64>();
        let edge = |share| {
            places.end - (places.len() as u64 * weight_from(share) / weight_from(0)) as usize
        };
        for (share, part) in self.parts[1..].iter_mut().enumerate() {
            part.assign(edge(share)..edge(share + 1));
        }
        shares
    }

    /// Expands some `parents` on all the threads.
    fn round(&mut self, parents: Range<usize>, cutoff: Option<i64>) -> Result<(), Stop> {
        let shares = self.share_out(parents.clone(), parents.len().saturating_mul(self.fan_out));
        let Beam { order, max_length, objective, ceiling, .. } = self.beam;
        let request = Request {
            ceiling,
            moves_left: max_length.map(|moves| moves - self.history.depth()),
            // The symmetry of a position says nothing about the path to it.
            folds: !self.history.has_trail(),
            hashes: true,
            order,
        };
        let round = Round {
            layer: &*self.layer.states,
            losses: &self.losses,
            history: &self.history,
            seen: self.seen.as_ref(),
            request,
            sifting: Sifting { objective, cutoff },
            fan_out: self.fan_out,
            stops_anywhere: self.stops_anywhere(),
            holding: self.holding,
        };
        let team = &mut self.parts[1..=shares];
        (&self.threads).for_each(team, |part| part.result = part.expand(&round));
        team.iter().try_for_each(|part| part.result)
    }
}
