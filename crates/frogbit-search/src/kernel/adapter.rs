//! The adapter from a puzzle to a kernel. It is the only part of these searches that is compiled again
//! for each puzzle.

use std::ops::{Deref, Range};

use super::brood::Brood;
use super::erased::{AnyPlies, AnyPuzzle, Owned};
use super::inheritance::Legacy;
use super::list::List;
use super::{
    AnyState, AnyStates, Batch, Candidate, Expanded, Node, Parents, Played, Request, State, States,
};
use crate::puzzle::{
    Child, Expansion, KeepsEvery, KeepsWithin, Line, Plies, PlyRoot, Shape, cost_after, cost_left,
    nth_move, same_state,
};
use crate::{Cost, Monitor, Puzzle, Stop};

/// A puzzle and its scores. Unless it `PRUNES`, it serves only perft.
pub(super) struct Adapter<D, F, const PRUNES: bool> {
    pub(super) puzzle: D,
    pub(super) score: F,
    /// It gives every adapter a size, and so an address of its own.
    pub(super) shape: Shape,
}

/// An [`Adapter`], under one name.
trait Adapt: Sync + Sized {
    type Puzzle: Puzzle;
    const PRUNES: bool;

    fn puzzle(&self) -> &Self::Puzzle;
    fn score(&self, candidate: Candidate<'_, Self::Puzzle>) -> f64;
}

type StateOf<A> = <<A as Adapt>::Puzzle as Puzzle>::State;
type MoveOf<A> = <<A as Adapt>::Puzzle as Puzzle>::Move;

impl<P: Puzzle, D, F, const PRUNES: bool> Adapt for Adapter<D, F, PRUNES>
where
    D: Deref<Target = P> + Sync,
    F: for<'s> Fn(&'s P, Candidate<'s, P>) -> f64 + Sync,
{
    type Puzzle = P;
    const PRUNES: bool = PRUNES;

    #[inline(always)]
    fn puzzle(&self) -> &P {
        &self.puzzle
    }

    #[inline(always)]
    fn score(&self, candidate: Candidate<'_, P>) -> f64 {
        (self.score)(&self.puzzle, candidate)
    }
}

impl<D, F, const PRUNES: bool> AnyPuzzle for Adapter<D, F, PRUNES>
where
    Self: Adapt,
{
    fn shape(&self) -> Shape {
        self.shape
    }

    fn starts(&self, monitor: &Monitor) -> Result<Vec<State<'_>>, Stop> {
        let starts = self.puzzle().try_starts(monitor)?;
        Ok(starts.into_iter().map(|state| erased(self, state)).collect())
    }

    fn bounds_hold(&self, game: &Line, monitor: &Monitor) -> Result<bool, Stop> {
        let (puzzle, mut so_far) = (self.puzzle(), 0);
        let mut state = puzzle.try_starts(monitor)?.swap_remove(game.start);
        let between_checks = self.shape.nodes_for_a_check();
        for (&number, made) in game.moves.iter().zip(1..) {
            if made % between_checks == 0 {
                monitor.check_deadline()?;
            }
            if puzzle.bound(&state).is_none_or(|bound| so_far + u64::from(bound) > game.cost) {
                return Ok(false);
            }
            let mv = nth_move(puzzle, &state, number).expect("a line has legal moves");
            so_far = cost_after(puzzle, so_far, &state, mv);
            state = puzzle.try_play(&state, mv, monitor)?;
        }
        Ok(true)
    }

    fn states(&self) -> States<'_> {
        Box::new(Held { adapter: self, value: List::new() })
    }

    fn plies<'k>(&'k self, roots: &[PlyRoot<'_, State<'k>>]) -> Box<dyn AnyPlies<'k> + 'k> {
        let roots: Vec<_> = roots
            .iter()
            .map(|root| PlyRoot {
                state: &typed_state(self, root.state).state,
                previous: root.previous.map(|(state, mv)| (&typed_state(self, state).state, mv)),
            })
            .collect();
        let value = if PRUNES {
            self.puzzle().plies::<KeepsWithin>(&roots)
        } else {
            self.puzzle().plies::<KeepsEvery>(&roots)
        };
        Box::new(Held { adapter: self, value })
    }
}

/// A value of a puzzle's own types, with the adapter that knows them.
struct Held<'k, A, T> {
    adapter: &'k A,
    value: T,
}

struct Single<A: Adapt> {
    state: StateOf<A>,
    legacy: Legacy,
}

impl<A: Adapt, T: Send + Sync> Owned for Held<'_, A, T> {
    fn owner(&self) -> *const () {
        std::ptr::from_ref(self.adapter).cast()
    }
}

fn erased<A: Adapt>(adapter: &A, state: StateOf<A>) -> State<'_> {
    Box::new(Held { adapter, value: Single::<A> { state, legacy: None } })
}

// `Any` would do for the next two if every state were `'static`, but a puzzle's may borrow.

fn typed_state<'a, A: Adapt>(adapter: &'a A, state: &'a State<'_>) -> &'a Single<A> {
    assert!(state.owner() == std::ptr::from_ref(adapter).cast(), "a state of another kernel");
    // SAFETY: only `Held<A, Single<A>>` implements the sealed trait `AnyState`, for some `A`. It borrows
    // its adapter, which has a heap allocation of its own and a size.
    // So no other adapter has that address, and its `A` is this one.
    unsafe { &(*std::ptr::from_ref(&**state).cast::<Held<'a, A, Single<A>>>()).value }
}

fn typed_list<'a, A: Adapt>(adapter: &'a A, states: &'a dyn AnyStates<'_>) -> &'a List<A::Puzzle> {
    assert!(states.owner() == std::ptr::from_ref(adapter).cast(), "states of another kernel");
    // SAFETY: as above, where only `Held<A, List<A::Puzzle>>` implements `AnyStates`.
    unsafe { &(*std::ptr::from_ref(states).cast::<Held<'a, A, List<A::Puzzle>>>()).value }
}

fn typed_states<'a, A: Adapt>(
    adapter: &'a A,
    states: &'a dyn AnyStates<'_>,
) -> &'a [Child<A::Puzzle>] {
    &typed_list(adapter, states).children.list
}

impl<'k, A: Adapt> Held<'k, A, Single<A>> {
    fn after(&self, mv: MoveOf<A>, monitor: &Monitor) -> Result<Played<'k>, Stop> {
        let (puzzle, state) = (self.adapter.puzzle(), &self.value.state);
        Ok(Played {
            state: erased(self.adapter, puzzle.try_play(state, mv, monitor)?),
            cost: puzzle.cost(state, mv).get(),
            ways: puzzle.multiplicity(state, mv),
        })
    }
}

impl<'k, A: Adapt> AnyState<'k> for Held<'k, A, Single<A>> {
    fn copied(&self) -> State<'k> {
        let value = Single { state: self.value.state.clone(), legacy: self.value.legacy.clone() };
        Box::new(Self { adapter: self.adapter, value })
    }

    fn has_legacy(&self) -> bool {
        self.value.legacy.is_some()
    }

    fn is_goal(&self) -> bool {
        self.adapter.puzzle().is_goal(&self.value.state)
    }

    fn bound(&self) -> Option<u32> {
        self.adapter.puzzle().bound(&self.value.state)
    }

    fn cost_left(&self) -> Option<u64> {
        Some(cost_left(self.adapter.puzzle(), self.is_goal(), self.bound()?))
    }

    fn key(&self) -> Vec<u64> {
        self.adapter.puzzle().key(&self.value.state).as_ref().into()
    }

    fn play(&self, number: u32, monitor: &Monitor) -> Result<Option<Played<'k>>, Stop> {
        let mv = nth_move(self.adapter.puzzle(), &self.value.state, number);
        mv.map(|mv| self.after(mv, monitor)).transpose()
    }

    fn play_all(&self, monitor: &Monitor) -> Result<Vec<Played<'k>>, Stop> {
        let (mut moves, mut children) = (Vec::new(), Vec::new());
        self.adapter.puzzle().moves(&self.value.state, |mv| moves.push(mv));
        for mv in moves {
            children.push(self.after(mv, monitor)?);
        }
        Ok(children)
    }
}

impl<A: Adapt> Held<'_, A, List<A::Puzzle>> {
    const INHERITS: bool = A::Puzzle::INHERITED_WORDS > 0;

    #[inline(always)]
    fn state(&self, place: u32) -> &StateOf<A> {
        &self.value.children.list[place as usize].state
    }
}

impl<'k, A: Adapt> AnyStates<'k> for Held<'k, A, List<A::Puzzle>> {
    fn push(&mut self, state: &State<'k>) -> u32 {
        let (list, root) = (&mut self.value.children.list, typed_state(self.adapter, state));
        list.push(Child::orphan(root.state.clone()));
        if Self::INHERITS {
            self.value.inheritance.push_root(&root.legacy);
        }
        list.len() as u32 - 1
    }

    fn extend_from(&mut self, other: &dyn AnyStates<'k>, places: &[u32]) {
        let other = typed_states(self.adapter, other);
        let copy = |&place: &u32| Child::orphan(other[place as usize].state.clone());
        self.value.children.list.extend(places.iter().map(copy));
    }

    fn truncate(&mut self, len: usize) {
        self.value.children.list.truncate(len);
    }

    fn compact(&mut self, first: usize, nodes: &mut [Node]) {
        let list = &mut self.value.children.list;
        for (node, place) in nodes.iter_mut().zip(first..) {
            list.swap(place, std::mem::replace(&mut node.place, place as u32) as usize);
        }
        list.truncate(first + nodes.len());
    }

    fn inherited_bytes(&self) -> usize {
        self.value.inheritance.bytes()
    }

    fn get(&self, place: u32) -> State<'k> {
        let words = A::Puzzle::INHERITED_WORDS;
        let legacy = Self::INHERITS.then(|| self.value.inheritance.legacy(place, words)).flatten();
        let value = Single::<A> { state: self.state(place).clone(), legacy };
        Box::new(Held { adapter: self.adapter, value })
    }

    fn keys(&self, nodes: &[Node], words: &mut Vec<u64>) {
        words.clear();
        for node in nodes {
            words.extend_from_slice(self.adapter.puzzle().key(self.state(node.place)).as_ref());
        }
    }

    fn key(&self, place: u32, words: &mut Vec<u64>) {
        self.keys(&[Node { place, ..Node::default() }], words);
    }

    fn has_same_key(&self, place: u32, other: &dyn AnyStates<'k>, other_place: u32) -> bool {
        let other = &typed_states(self.adapter, other)[other_place as usize].state;
        same_state(self.adapter.puzzle(), self.state(place), other)
    }

    fn keep_moves(&mut self, nodes: &mut [Node]) {
        let List { children, moves, .. } = &mut self.value;
        for node in nodes {
            moves.push(children.list[node.place as usize].mv());
            node.place = moves.len() as u32 - 1;
        }
        children.list.clear();
    }

    fn extend_moves(&mut self, other: &dyn AnyStates<'k>, places: &[u32]) {
        let other = &typed_list(self.adapter, other).moves;
        self.value.moves.extend(places.iter().map(|&place| other[place as usize]));
    }

    fn clear_moves(&mut self) {
        self.value.moves.clear();
    }

    fn replay(
        &mut self,
        nodes: &[Node],
        parents: &dyn AnyStates<'k>,
        moves: &dyn AnyStates<'k>,
        monitor: &Monitor,
    ) -> Result<(), Stop> {
        let parents = typed_states(self.adapter, parents);
        let moves = &typed_list(self.adapter, moves).moves;
        for node in nodes {
            let (parent, mv) = (&parents[node.parent as usize].state, moves[node.place as usize]);
            let state = self.adapter.puzzle().try_play(parent, mv, monitor)?;
            self.value.children.list.push(Child::orphan(state));
        }
        Ok(())
    }

    fn expand(
        &mut self,
        Batch { parents, first }: Batch<'_, 'k>,
        request: &Request,
        nodes: &mut Vec<Node>,
        cuts: &mut [u64],
        monitor: &Monitor,
    ) -> Result<Expanded, Stop> {
        if !A::PRUNES {
            unreachable!("perft needs only plies");
        }
        let Self { adapter, value: list } = self;
        let (puzzle, earlier) = (adapter.puzzle(), nodes.len());
        let (costs, sifting, made) = match parents {
            Parents::Layer(other, place, costs, sifting) => {
                list.copy_batch(&typed_states(*adapter, other)[place..][..costs.len()]);
                let made = match sifting.objective.stops_anywhere::<A::Puzzle>() {
                    true => list.expand_all(puzzle),
                    false => list.expand(puzzle, monitor),
                };
                (costs, Some(sifting), made)
            }
            Parents::Own(indices) => {
                list.take_batch(puzzle, indices.iter().map(|&index| &nodes[index as usize]));
                let made = match Self::INHERITS {
                    true => list.descend(puzzle, request, cuts, monitor),
                    false => list.expand(puzzle, monitor),
                };
                (&list.costs[..], None, made)
            }
        };
        let brood = Brood {
            puzzle,
            parents: &list.batch[..list.batch_len],
            first,
            children: &list.children,
        };
        let admitted = made.and_then(|()| match sifting {
            Some(sifting) => {
                brood.sift(costs, (request, sifting), nodes, |step| adapter.score(step))
            }
            None => {
                let has_goal = brood.admit(costs, request, nodes, cuts);
                if let Some(order) = request.order {
                    brood.rank(&mut nodes[earlier..], order, request.hashes, |step| {
                        adapter.score(step)
                    });
                }
                Ok(((nodes.len() - earlier) as u64, has_goal))
            }
        });
        list.return_batch();
        let (admitted, has_goal) = admitted?;
        Ok(Expanded {
            made: list.children.made,
            admitted,
            states: list.children.list.len(),
            has_goal,
        })
    }
}

impl<'k, A: Adapt> AnyPlies<'k> for Held<'k, A, Box<dyn Plies<StateOf<A>> + 'k>> {
    fn expand(
        &mut self,
        ply: usize,
        parents: Range<usize>,
        moves_left: u64,
        monitor: &Monitor,
    ) -> Result<Expansion, Stop> {
        self.value.expand(ply, parents, moves_left, monitor)
    }

    fn state(&self, ply: usize, place: usize) -> State<'k> {
        erased(self.adapter, self.value.state(ply, place))
    }

    fn step(&self, ply: usize, place: usize) -> (usize, u32) {
        self.value.step(ply, place)
    }

    fn bytes(&self) -> usize {
        self.value.bytes()
    }
}
