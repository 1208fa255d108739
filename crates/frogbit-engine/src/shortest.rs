//! The default search for a cheapest game, which learns from the puzzle which algorithm suits it.
//!
//! With no bound, nothing beats breadth-first search. So that begins, and gives way if it meets one.
//!
//! Deepening makes nodes many times faster than A*, in no memory, but only on a tree: it searches
//! every transposition again, repeats itself where the rounds grow slowly, and never sees that a
//! finite graph is exhausted. So A* goes next and counts transpositions, and if they are few it
//! keeps only a small share of the nodes.

use std::cell::Cell;
use std::iter::repeat;

use frogbit_parallel::Halt;
use frogbit_search::best_first::{AnyBestFirst, Priority, Progressed};
use frogbit_search::breadth_first::Aim;
use frogbit_search::dfs::{Gate, SimplePaths};
use frogbit_search::kernel::Order;
use frogbit_search::puzzle::Line;
use frogbit_search::{BigUint, Outcome, Stop};

use crate::Undecided::{self, GaveUp};
use crate::best_first::{best_first, start};
use crate::breadth_first::breadth_first;
use crate::deepening::Deepening;
use crate::query::{LazyGraph, Long, Query};

const A_STAR: Priority = Priority::Weighted(100);
/// The nodes that A* makes before anything is decided.
const PROBE: u64 = 1 << 12;
/// Deepening is tried if there is less than one transposition for this many new positions.
const NEW_FOR_A_TRANSPOSITION: u64 = 6;
/// A* makes one node for this many of deepening's, which costs about a twentieth of the time.
const SHARE: u64 = 512;
/// The most nodes that deepening makes before A* has a turn.
const TURN: usize = 1 << 24;
/// Deepening gives up when its rounds together have made this many times the nodes of the last.
const MOST_REPETITION: u64 = 16;

pub(crate) fn shortest(
    query: &Query,
    graph: LazyGraph,
    heeds_order: bool,
) -> Result<Outcome<Line>, Stop> {
    let found = if query.shape.has_unit_costs {
        by_moves(query, graph, heeds_order)
    } else {
        best_first(query, graph, A_STAR).and_then(Outcome::into_result)
    };
    let game = match found {
        // Deepening goes on from the bound that was proven, in whatever memory there is.
        Err(Stop::Memory) => {
            let known = query.run.monitor().bound().unwrap_or(0) as u64;
            Halt::unsaved(Deepening::new(query, Long::default())?.search(known))
        }
        found => found,
    }?;
    game.iter().for_each(|line| query.proved(line.cost));
    Ok(Outcome::of(Ok(game), true))
}

fn by_moves(query: &Query, graph: LazyGraph, heeds_order: bool) -> Result<Option<Line>, Stop> {
    // Where nothing repeats, deepening can give the first shortest game in an order that was asked for.
    if (query.shape.repeats || !heeds_order)
        && let Some(outcome) = breadth_first(query, graph, Aim::UnlessBounded)?
    {
        return outcome.into_result();
    }
    let (mut astar, mut known) = (None, None);
    if query.shape.repeats {
        let probe = &mut **astar.insert(start(query, graph, A_STAR)?);
        match probe.run(PROBE)? {
            Progressed::Goal(line) => return Ok(Some(line)),
            Progressed::Exhausted => return Ok(None),
            Progressed::Paused if !is_tree_like(probe) => return finish(probe, query),
            Progressed::Paused => known = probe.least_priority(),
        }
    }
    // Where nothing repeats, the table merges transpositions and the tree is finite.
    let deepening = match query.shape.repeats {
        true => Deepening::plain(query),
        false => Deepening::new(query, Long::default())?,
    };
    let least = known.map_or_else(|| deepening.first_ceiling(0), Ok)?;
    if let Some(found) = deepen(query, &deepening, least, astar.as_deref_mut())? {
        return Ok(found);
    }
    // When deepening gives way depends on threads. The game must not, so it is the one that
    // deepening would have given.
    let mut astar = astar.map_or_else(|| start(query, graph, A_STAR), Ok)?;
    let Some(line) = finish(&mut *astar, query)? else { return Ok(None) };
    let order = deepening.rounds.search.plan.order;
    let first =
        among_cheapest(query, &mut *astar, line.cost, order, |mut games, gate| games.next(gate))?;
    Ok(first.or(Some(line)))
}

fn is_tree_like(astar: &dyn AnyBestFirst) -> bool {
    astar.census().transpositions * NEW_FOR_A_TRANSPOSITION < astar.census().new
}

fn finish(astar: &mut dyn AnyBestFirst, query: &Query) -> Result<Option<Line>, Stop> {
    loop {
        match astar.run(PROBE)? {
            Progressed::Goal(line) => return Ok(Some(line)),
            Progressed::Exhausted => return Ok(None),
            Progressed::Paused => query.proved(astar.least_priority().unwrap_or(0)),
        }
    }
}

/// The answer, or `None` if deepening gives way to A*.
fn deepen<'a>(
    query: &Query,
    deepening: &Deepening,
    least: u64,
    mut astar: Option<&mut (dyn AnyBestFirst + 'a)>,
) -> Result<Option<Option<Line>>, Stop> {
    let (monitor, search) = (query.run.monitor(), &deepening.rounds.search);
    let (mut work, began) = (Some(deepening.round(least)?), monitor.stats().nodes);
    let (mut round_began, has_rival, last_turn) = (began, astar.is_some(), Cell::new(0));
    // An order may read what a child inherits under a ceiling, which A* could not give it again.
    let may_give_way = query.shape.inherited_bytes == 0;
    let mut deepening_turn = |most: usize| {
        let round = work.take().expect("a turn that decides nothing leaves work");
        deepening.proved(round.answer.ceiling());
        let before = monitor.stats().nodes;
        let (left, stop) = match has_rival {
            true => search.take_turn(round, &monitor.pausing_after(most as u64))?,
            false => (search.finish(round)?, None),
        };
        let nodes = monitor.stats().nodes;
        last_turn.set(nodes - before);
        work = Some(match left.answer.bound() {
            _ if !left.tasks.is_empty() && stop == Some(Stop::Memory) => {
                return Err(Stop::Memory.into());
            }
            _ if !left.tasks.is_empty() => left,
            _ if left.game.is_some() => return Ok(Some(left.game)),
            None => return Ok(Some(None)),
            Some(next) if deepening.rules_out(next) => return Ok(Some(None)),
            Some(_) if may_give_way && nodes - began > MOST_REPETITION * (nodes - round_began) => {
                return Ok(None);
            }
            Some(next) => {
                round_began = nodes;
                deepening.round(next)?
            }
        });
        Err(GaveUp)
    };
    let mut astar_turn = |_| {
        let Some(astar) = &mut astar else { return Err(GaveUp) };
        match astar.run(last_turn.get() / SHARE)? {
            Progressed::Paused if is_tree_like(*astar) => Err(GaveUp),
            _ => Ok(None),
        }
    };
    query
        .run
        .take_turns(repeat(TURN), &mut [&mut deepening_turn, &mut astar_turn])
        .map_err(Undecided::reason)
}

/// Does `work` on the games of the least `cost`, which `astar` has just found.
fn among_cheapest<T>(
    query: &Query,
    astar: &mut dyn AnyBestFirst,
    cost: u64,
    order: Option<Order>,
    work: impl FnOnce(SimplePaths, Gate) -> Result<T, Stop>,
) -> Result<T, Stop> {
    astar.settle(cost)?;
    // A game is cheapest exactly if it reaches each of its positions, the last one too, as cheaply
    // as can be.
    let is_tight = |key: &[u64], so_far| so_far <= cost && astar.cost_of(key) == Some(so_far);
    work(SimplePaths::new(&query.kernel, order, None, query.run.monitor())?, Some(&is_tight))
}

/// A cheapest game and their number, for a puzzle with costs.
pub(crate) fn count_cheapest(
    query: &Query,
    graph: LazyGraph,
) -> Result<(Option<Line>, BigUint), Stop> {
    let mut astar = start(query, graph, A_STAR)?;
    // Where positions repeat the count makes every move, and so needs the cost of every position.
    if query.shape.repeats {
        astar.unfold();
    }
    let Some(line) = finish(&mut *astar, query)? else { return Ok((None, BigUint::ZERO)) };
    let count =
        among_cheapest(query, &mut *astar, line.cost, None, |games, gate| games.count(gate))?;
    Ok((query.refuse_false_bound(Some(line))?, count))
}

/// The same under a limit on moves. The cheapest way to a position may then be too long, and so cannot rule out the others.
pub(crate) fn count_cheapest_by_listing(query: &Query) -> Result<(Option<Line>, BigUint), Stop> {
    let mut games = SimplePaths::new(&query.kernel, None, query.max_length, query.run.monitor())?;
    let (mut cheapest, mut count) = (None::<Line>, 0u64);
    while let Some(game) = games.next(None)? {
        match &cheapest {
            Some(best) if best.cost <= game.cost => count += u64::from(best.cost == game.cost),
            _ => (cheapest, count) = (Some(game), 1),
        }
    }
    Ok((query.refuse_false_bound(cheapest)?, count.into()))
}
