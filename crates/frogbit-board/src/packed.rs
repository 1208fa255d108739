//! Values that are made of words, and so can lie in lanes.

use crate::{Bitboard, Geometry, Lanes};

/// A `u64`, a [`Bitboard`], an array of up to 8 such values, or a tuple of up to 4.
///
/// [`Packed::In`] is the same shape with a value in each lane: `(u64, [Bitboard<G>; 2])` becomes
/// `(L, [Bitboard<G, L>; 2])`.
pub trait Packed: Clone + Send + Sync {
    /// One value in each lane of `L`.
    type In<L: Lanes>;

    /// A value of this shape, whose words `next` gives in turn.
    #[doc(hidden)]
    fn build<L: Lanes>(&self, zero: L, next: &mut impl FnMut() -> L) -> Self::In<L>;

    /// Calls `visit` with each word of `value`, in the same order.
    #[doc(hidden)]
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

macro_rules! arrays {
    ($($len:literal: $($index:literal)*;)*) => {$(
        impl<T: Packed> Packed for [T; $len] {
            type In<L: Lanes> = [T::In<L>; $len];

            #[inline(always)]
            fn build<L: Lanes>(&self, zero: L, next: &mut impl FnMut() -> L) -> Self::In<L> {
                [$(self[$index].build(zero, next)),*]
            }

            #[inline(always)]
            fn visit<L: Lanes>(values: &Self::In<L>, visit: &mut impl FnMut(L)) {
                $(T::visit(&values[$index], visit);)*
            }
        }
    )*};
}

// Written out, since `array::map` is not sure to be inlined. Arrays of arrays hold more.
arrays! {
    1: 0; 2: 0 1; 3: 0 1 2; 4: 0 1 2 3; 5: 0 1 2 3 4; 6: 0 1 2 3 4 5; 7: 0 1 2 3 4 5 6; 8: 0 1 2 3 4 5 6 7;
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
