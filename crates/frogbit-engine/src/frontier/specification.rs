//! The traits that a sweep's problem implements.

use frogbit_board::Lanes;
use frogbit_search::hash_words;

/// A state of a sweep: a `u64`, an array or a `Vec` of them, or [`LooseEnds`](super::LooseEnds). Each `Vec` takes
/// the room of the longest so far.
pub trait Key: Clone + Send + Sync + 'static {
    /// Its words.
    fn words(&self) -> &[u64];

    /// The number of words, unless it varies.
    const WORDS: Option<usize>;

    /// The key of `words`, which are as many as [`Key::WORDS`] asks.
    fn from_words(words: &[u64]) -> Self;
}

impl Key for u64 {
    const WORDS: Option<usize> = Some(1);

    #[inline(always)]
    fn words(&self) -> &[u64] {
        std::slice::from_ref(self)
    }

    fn from_words(words: &[u64]) -> Self {
        words[0]
    }
}

impl<const N: usize> Key for [u64; N] {
    const WORDS: Option<usize> = Some(N);

    #[inline(always)]
    fn words(&self) -> &[u64] {
        self
    }

    fn from_words(words: &[u64]) -> Self {
        std::array::from_fn(|index| words[index])
    }
}

impl Key for Vec<u64> {
    const WORDS: Option<usize> = None;

    #[inline(always)]
    fn words(&self) -> &[u64] {
        self
    }

    fn from_words(words: &[u64]) -> Self {
        words.into()
    }
}

/// A problem for a sweep. [The module](super) has an example.
pub trait Specification: Sync {
    /// All that the steps ahead depend on.
    type State: Key;

    /// The number of steps.
    fn steps(&self) -> usize;

    /// The state before the first step.
    fn first(&self) -> Self::State;

    /// Calls `visit` with each choice that `state` allows at `step`, and the state after it.
    fn successors(&self, step: usize, state: &Self::State, visit: impl FnMut(u8, Self::State));

    /// Whether a state after the last step is a solution.
    fn accepts(&self, _state: &Self::State) -> bool {
        true
    }

    /// What `choice` costs at `step`.
    fn cost(&self, _step: usize, _choice: u8) -> u32 {
        0
    }
}

/// A state that follows one of a batch.
#[derive(Clone, Debug)]
pub struct Successor<K> {
    /// The state.
    pub state: K,
    /// The place in the batch of the state that it follows.
    pub parent: u16,
    /// The choice that leads to it.
    pub choice: u16,
    /// What that costs.
    pub cost: u32,
}

/// A [`Specification`] that expands many states at once, in vector lanes for instance. Every
/// `Specification` is one.
pub trait Batched: Sync {
    /// See [`Specification::State`].
    type State: Key;
    /// The bits of a choice, up to 16.
    const CHOICE_BITS: u32;

    /// See [`Specification::steps`].
    fn steps(&self) -> usize;

    /// See [`Specification::first`].
    fn first(&self) -> Self::State;

    /// See [`Specification::accepts`].
    fn accepts(&self, state: &Self::State) -> bool;

    /// Prepares `step`, which is about to expand so many `states`.
    fn stage(&self, step: usize, states: usize) -> impl Stage<Self::State>;

    /// The part of `state` by which earlier releases split a sweep that did not fit in memory. It is read only to finish
    /// their checkpoints, so a new specification has no need of it.
    fn lasting(&self, state: &Self::State) -> u64 {
        hash_words(state.words())
    }

    /// The steps of a *leg*, whose choices are stored together. They must fit 64 bits.
    fn leg(&self) -> usize {
        (u64::BITS / Self::CHOICE_BITS) as usize
    }
}

/// One step of a [`Batched`] specification. A puzzle [`InLanes`](crate::InLanes) is one, with its
/// moves as the choices.
pub trait Stage<K>: Sync {
    /// Appends the successors of `states`. In a search for an optimum, `costs` has the cost so far of
    /// each, by which successors may be left out; in a count it is empty.
    fn expand(&self, states: &[K], costs: &[u32], successors: &mut Vec<Successor<K>>);
}

impl<S: Specification> Batched for S {
    type State = S::State;
    const CHOICE_BITS: u32 = u8::BITS;

    fn steps(&self) -> usize {
        Specification::steps(self)
    }

    fn first(&self) -> S::State {
        Specification::first(self)
    }

    fn accepts(&self, state: &S::State) -> bool {
        Specification::accepts(self, state)
    }

    fn stage(&self, step: usize, _: usize) -> impl Stage<S::State> {
        OneByOne(self, step)
    }
}

struct OneByOne<'a, S>(&'a S, usize);

impl<S: Specification> Stage<S::State> for OneByOne<'_, S> {
    fn expand(&self, states: &[S::State], _: &[u32], successors: &mut Vec<Successor<S::State>>) {
        let Self(specification, step) = *self;
        for (state, parent) in states.iter().zip(0..) {
            specification.successors(step, state, |choice, state| {
                successors.push(Successor {
                    state,
                    parent,
                    choice: choice.into(),
                    cost: specification.cost(step, choice),
                });
            });
        }
    }
}

/// In each lane, the lesser of two keys by their first word that differs. With it a state can stand
/// for its mirror image.
///
/// ```
/// assert_eq!(frogbit_engine::frontier::least([3u64, 9], [4, 1]), [3, 9]);
/// ```
#[inline(always)]
pub fn least<L: Lanes, const N: usize>(mut one: [L; N], other: [L; N]) -> [L; N] {
    let mut is_greater = one[0].splat(0);
    for word in (0..N).rev() {
        is_greater = (one[word] ^ one[word].lesser(other[word]))
            | is_greater.unless(one[word] ^ other[word]);
    }
    for word in 0..N {
        one[word] = one[word].unless(is_greater) | other[word].when(is_greater);
    }
    one
}
