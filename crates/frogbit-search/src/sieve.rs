//! Keeping some items of a list without a branch, for where the processor cannot predict which.

/// Keeps the `items` that pass `test`, in their order.
#[inline(always)]
pub(crate) fn retain_unpredictable<T>(items: &mut Vec<T>, test: impl FnMut(&T) -> bool) {
    retain_from(items, 0, test);
}

/// The same for the `items` from `first` on.
#[inline(always)]
pub(crate) fn retain_from<T>(items: &mut Vec<T>, first: usize, mut test: impl FnMut(&T) -> bool) {
    let (all, mut kept) = (&mut items[..], first);
    for place in first..all.len() {
        let passes = test(&all[place]);
        all.swap(kept, place);
        kept += usize::from(passes);
    }
    items.truncate(kept);
}

/// Adds `item` to `items` if it `passes`.
#[inline(always)]
pub(crate) fn push_if<T: Copy>(items: &mut Vec<T>, item: T, passes: bool) {
    let len = items.len() + usize::from(passes);
    items.push(item);
    items.truncate(len);
}

/// See [`sift`].
pub(crate) struct Sieve<'a, T> {
    room: &'a mut [T],
    kept: usize,
}

impl<T> Sieve<'_, T> {
    /// Keeps `item` if it `passes`.
    #[inline(always)]
    pub(crate) fn offer(&mut self, item: T, passes: bool) {
        self.room[self.kept] = item;
        self.kept += usize::from(passes);
    }
}

/// Overwrites `kept` with what passes of the items that `offer` offers, which are at `most` so many.
#[inline(always)]
pub(crate) fn sift<T: Copy + Default>(
    most: usize,
    kept: &mut Vec<T>,
    offer: impl FnOnce(&mut Sieve<T>),
) {
    kept.resize(most, T::default());
    let mut sieve = Sieve { room: kept, kept: 0 };
    offer(&mut sieve);
    let len = sieve.kept;
    kept.truncate(len);
}

/// The places of the `tests` that hold.
#[inline(always)]
pub(crate) fn places_of(tests: impl ExactSizeIterator<Item = bool>) -> Vec<u32> {
    let mut places = Vec::new();
    sift(
        tests.len(),
        &mut places,
        #[inline(always)]
        |sieve| {
            for (holds, place) in tests.zip(0..) {
                sieve.offer(place, holds);
            }
        },
    );
    places
}
