//! Values that are made only of 64-bit words, so that several of them can be held side by side in vector lanes.

use crate::{Bitboard, Geometry, Lanes};

/// A `u64`, a [`Bitboard`], an array of such values, or a tuple of up to 4.
///
/// [`Packed::In`] is the same shape with a value in each lane: `(u64, [Bitboard<G>; 2])` becomes
/// `(L, [Bitboard<G, L>; 2])`.
pub trait Packed: Clone + Send + Sync {
    /// One value in each lane of `L`.
    type In<L: Lanes>: Clone;

    /// A value of this shape, whose words `next` gives in turn.
    fn build<L: Lanes>(&self, zero: L, next: &mut impl FnMut() -> L) -> Self::In<L>;

    /// Calls `visit` with each word of `value`, in the same order.
    fn visit<L: Lanes>(value: &Self::In<L>, visit: &mut impl FnMut(L));
}

impl Packed for u64 {
    type In<L: Lanes> = L;

    #[inline(always)]
    fn build<L: Lanes>(&self, _: L, next: &mut impl FnMut() -> L) -> L {
        next()
    }

    #[inline(always)]
    fn visit<L: Lanes>(&word: &L, visit: &mut impl FnMut(L)) {
        visit(word);
    }
}

impl<G: Geometry> Packed for Bitboard<G> {
    type In<L: Lanes> = Bitboard<G, L>;

    #[inline(always)]
    fn build<L: Lanes>(&self, zero: L, next: &mut impl FnMut() -> L) -> Bitboard<G, L> {
        Bitboard::from_fn(
            self.geometry(),
            zero,
            #[inline(always)]
            |_| next(),
        )
    }

    #[inline(always)]
    fn visit<L: Lanes>(set: &Bitboard<G, L>, visit: &mut impl FnMut(L)) {
        for &word in set.words() {
            visit(word);
        }
    }
}

impl<T: Packed, const N: usize> Packed for [T; N] {
    type In<L: Lanes> = [T::In<L>; N];

    #[inline(always)]
    fn build<L: Lanes>(&self, zero: L, next: &mut impl FnMut() -> L) -> Self::In<L> {
        // `from_fn` is not sure to be inlined, so it only copies.
        let first = self[0].build(zero, next);
        let mut values = std::array::from_fn(|_| first.clone());
        for index in 1..N {
            values[index] = self[index].build(zero, next);
        }
        values
    }

    #[inline(always)]
    fn visit<L: Lanes>(values: &Self::In<L>, visit: &mut impl FnMut(L)) {
        for value in values {
            T::visit(value, visit);
        }
    }
}

macro_rules! tuples {
    ($($($type:ident $index:tt)*;)*) => {$(
        impl<$($type: Packed),*> Packed for ($($type),*) {
            type In<L: Lanes> = ($($type::In<L>),*);

            #[inline(always)]
            fn build<L: Lanes>(&self, zero: L, next: &mut impl FnMut() -> L) -> Self::In<L> {
                ($(self.$index.build(zero, next)),*)
            }

            #[inline(always)]
            fn visit<L: Lanes>(values: &Self::In<L>, visit: &mut impl FnMut(L)) {
                $($type::visit(&values.$index, visit);)*
            }
        }
    )*};
}

tuples! { A 0 B 1; A 0 B 1 C 2; A 0 B 1 C 2 D 3; }
