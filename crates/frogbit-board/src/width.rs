//! How many words a plane has: fixed when compiled, or growable.

use std::ops::{Index, IndexMut};

use crate::Layout;

/// One value for each word of a plane.
pub type Plane<W, T> = <W as Width>::Plane<T>;

/// The number of words in a plane.
pub trait Width: Copy + Send + Sync + 'static {
    /// Whether the words live on the heap, and one step may cross several of them.
    const GROWABLE: bool;

    /// One value for each word.
    type Plane<T: Copy + Send + Sync>: Clone
        + Send
        + Sync
        + AsRef<[T]>
        + Index<usize, Output = T>
        + IndexMut<usize>;

    /// The width for `layout`, if this kind can hold it.
    fn fitting(layout: Layout) -> Option<Self>;

    /// The number of words.
    fn words(self) -> usize;

    /// A plane with `value` in every word.
    fn plane<T: Copy + Send + Sync>(self, value: T) -> Self::Plane<T>;
}

/// `N` words, without allocation, for boards of at most 61 columns.
#[derive(Clone, Copy, Debug)]
pub struct Fixed<const N: usize>;

impl<const N: usize> Width for Fixed<N> {
    const GROWABLE: bool = false;
    type Plane<T: Copy + Send + Sync> = [T; N];

    fn fitting(layout: Layout) -> Option<Self> {
        (layout.words() <= N && layout.stride() + 1 < 64).then_some(Self)
    }

    #[inline(always)]
    fn words(self) -> usize {
        N
    }

    #[inline(always)]
    fn plane<T: Copy + Send + Sync>(self, value: T) -> [T; N] {
        [value; N]
    }
}

/// As many words as the board needs.
#[derive(Clone, Copy, Debug)]
pub struct Growable(usize);

impl Growable {
    /// The width for `layout`.
    pub const fn new(layout: Layout) -> Self {
        Self(layout.words())
    }
}

impl Width for Growable {
    const GROWABLE: bool = true;
    type Plane<T: Copy + Send + Sync> = Vec<T>;

    fn fitting(layout: Layout) -> Option<Self> {
        Some(Self::new(layout))
    }

    #[inline(always)]
    fn words(self) -> usize {
        self.0
    }

    #[inline(always)]
    fn plane<T: Copy + Send + Sync>(self, value: T) -> Vec<T> {
        vec![value; self.0]
    }
}
