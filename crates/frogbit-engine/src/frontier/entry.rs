//! An entry of a sweep's layer, as words: a state's key, and then its value.
//!
//! The lengths are known only at run time, so one copy of the sweep serves every specification.

/// The words of each entry of a layer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Spacing {
    pub(super) key: usize,
    pub(super) value: usize,
    /// Whether keys vary in length. Each then begins with its length, and is padded with zeros.
    pub(super) is_ragged: bool,
}

impl Spacing {
    /// For keys of so many `key_words`, unless that varies.
    pub(super) fn new(key_words: Option<usize>, value: usize) -> Self {
        Self { key: key_words.unwrap_or(1), value, is_ragged: key_words.is_none() }
    }

    #[inline(always)]
    pub(super) fn width(self) -> usize {
        self.key + self.value
    }

    /// The least spacing that holds both this one's entries and one with so many words.
    pub(super) fn holding(self, key_words: usize, value_words: usize) -> Self {
        let key = self.key.max(key_words + usize::from(self.is_ragged));
        Self { key, value: self.value.max(value_words), ..self }
    }

    #[inline(always)]
    pub(super) fn key_of(self, entry: &[u64]) -> &[u64] {
        if self.is_ragged { &entry[1..=entry[0] as usize] } else { &entry[..self.key] }
    }

    /// The key and the value of each entry of `block`.
    #[inline(always)]
    pub(super) fn read(self, block: &[u64]) -> impl Iterator<Item = (&[u64], &[u64])> + Clone {
        block.chunks_exact(self.width()).map(move |entry| (self.key_of(entry), &entry[self.key..]))
    }

    /// Writes `key` in an `entry` that is all zeros, and returns the room for its value.
    #[inline(always)]
    pub(super) fn write_key<'a>(self, key: &[u64], entry: &'a mut [u64]) -> &'a mut [u64] {
        if self.is_ragged {
            entry[0] = key.len() as u64;
        }
        entry[self.is_ragged.into()..][..key.len()].copy_from_slice(key);
        &mut entry[self.key..]
    }

    /// Appends an entry, whose value is padded with zeros.
    pub(super) fn push(self, key: &[u64], value: &[u64], to: &mut Vec<u64>) {
        let first = to.len();
        to.resize(first + self.width(), 0);
        self.write_key(key, &mut to[first..])[..value.len()].copy_from_slice(value);
    }

    /// Appends the entries of `block` whose keys are to be kept.
    pub(super) fn copy_if(self, keep: &dyn Fn(&[u64]) -> bool, block: &[u64], to: &mut Vec<u64>) {
        let kept = block.chunks_exact(self.width()).filter(|entry| keep(self.key_of(entry)));
        kept.for_each(|entry| to.extend_from_slice(entry));
    }

    /// Does `work` in a copy that knows the length of a value, if that is short. Its loops are then unrolled.
    #[inline(always)]
    pub(super) fn with_known_value(self, work: impl FnOnce(Self)) {
        match self.value {
            1 => work(Self { value: 1, ..self }),
            2 => work(Self { value: 2, ..self }),
            3 => work(Self { value: 3, ..self }),
            4 => work(Self { value: 4, ..self }),
            _ => work(self),
        }
    }

    /// The same for the length of a key.
    #[inline(always)]
    pub(super) fn with_known_key(self, work: impl FnOnce(Self)) {
        match (self.key, self.is_ragged) {
            (1, false) => work(Self::new(Some(1), self.value)),
            (2, false) => work(Self::new(Some(2), self.value)),
            (3, false) => work(Self::new(Some(3), self.value)),
            _ => work(self),
        }
    }
}
