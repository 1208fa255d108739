//! A count that never wraps, at nearly the speed of a `u64`.

use num_bigint::BigUint;

/// A whole number of any size.
///
/// ```
/// let mut count = frogbit_search::Count::from(u64::MAX);
/// count.add(&1.into(), 1);
/// assert_eq!(count.to_big().bits(), 65);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Count {
    /// The value is `small + large`.
    small: u64,
    large: Option<Box<BigUint>>,
}

impl Count {
    /// Adds `other`, `times` times, and says by how much [`Count::heap_bytes`] has grown.
    #[inline]
    pub fn add(&mut self, other: &Self, times: u32) -> usize {
        match other.small.checked_mul(times.into()).and_then(|more| more.checked_add(self.small)) {
            Some(sum) if other.large.is_none() => {
                self.small = sum;
                0
            }
            _ => self.add_large(other, times),
        }
    }

    #[cold]
    fn add_large(&mut self, other: &Self, times: u32) -> usize {
        let before = self.heap_bytes();
        let sum = &mut **self.large.get_or_insert_default();
        if other.small > 0 {
            *sum += u128::from(other.small) * u128::from(times);
        }
        match other.large.as_deref() {
            Some(large) if times == 1 => *sum += large,
            Some(large) => *sum += large * times,
            None => {}
        }
        self.heap_bytes() - before
    }

    /// The value, if it is known to fit one word.
    #[inline]
    pub fn to_small(&self) -> Option<u64> {
        self.large.is_none().then_some(self.small)
    }

    /// The value.
    pub fn to_big(&self) -> BigUint {
        self.large.as_deref().map_or_else(|| self.small.into(), |large| large + self.small)
    }

    /// The heap memory that it owns.
    pub fn heap_bytes(&self) -> usize {
        self.large.as_ref().map_or(0, |large| 64 + large.bits() as usize / 8)
    }
}

impl From<u64> for Count {
    #[inline]
    fn from(small: u64) -> Self {
        Self { small, large: None }
    }
}

impl From<BigUint> for Count {
    fn from(value: BigUint) -> Self {
        u64::try_from(&value)
            .map_or_else(|_| Self { small: 0, large: Some(value.into()) }, Self::from)
    }
}

/// The number with these `words`, of which the lowest comes first.
pub fn big_of(words: &[u64]) -> BigUint {
    BigUint::new(words.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]).collect())
}
