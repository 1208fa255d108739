//! An exact set of keys, numbered in the order in which they came.

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use crate::hash_words;

/// Keys of one length, stored end to end.
#[derive(Default)]
pub(crate) struct KeySet {
    words: Vec<u64>,
    numbers: HashTable<u32>,
    key_words: usize,
}

impl KeySet {
    pub(crate) fn len(&self) -> usize {
        self.numbers.len()
    }

    /// The number of `key`, whose [`hash_words`] is `hash`, if it is here.
    #[inline]
    pub(crate) fn get(&self, hash: u64, key: &[u64]) -> Option<usize> {
        let is_it = |&number: &u32| self.words[number as usize * key.len()..][..key.len()] == *key;
        self.numbers.find(hash, is_it).map(|&number| number as usize)
    }

    /// The number of `key`, whose [`hash_words`] is `hash`. A new key gets the next number.
    #[inline]
    pub(crate) fn insert(&mut self, hash: u64, key: &[u64]) -> usize {
        let next = self.len();
        assert!(
            next == 0 || key.len() == self.key_words,
            "every key of a puzzle must have the same length"
        );
        self.key_words = key.len();
        let stored = |&number: &u32| &self.words[number as usize * key.len()..][..key.len()];
        match self.numbers.entry(
            hash,
            // Keys are short, and a call of `memcmp` would take longer than this.
            |number| stored(number).iter().zip(key).all(|(one, other)| one == other),
            |number| hash_words(stored(number)),
        ) {
            Entry::Occupied(entry) => *entry.get() as usize,
            Entry::Vacant(entry) => {
                entry.insert(next as u32);
                self.words.extend_from_slice(key);
                next
            }
        }
    }

    /// The most memory that it takes with `more` keys, including the moment when the index doubles.
    pub(crate) fn bytes_with(&self, more: usize) -> usize {
        (self.len() + more) * (self.key_words * size_of::<u64>() + 18)
    }
}
