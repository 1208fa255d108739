//! Spotting a position that is already on the current path.

/// The hashes of the open positions. Only a hit needs a walk along the path to compare keys.
///
/// They leave in the reverse of the order in which they came. So in this table, which probes linearly, a hash
/// is removed just by emptying its slot.
pub(super) struct OpenHashes {
    /// Each hash is made odd, so that 0 marks an empty slot.
    slots: Vec<u64>,
    /// For each open position, the slot that it filled, if its hash was new.
    filled: Vec<Option<u32>>,
}

impl OpenHashes {
    pub(super) fn new() -> Self {
        Self { slots: vec![0; 64], filled: Vec::new() }
    }

    /// The slot that holds `hash`, or else the empty one where it belongs.
    #[inline]
    fn slot_of(&self, hash: u64) -> usize {
        let mask = self.slots.len() - 1;
        let mut slot = (hash >> 1) as usize & mask;
        while self.slots[slot] != 0 && self.slots[slot] != hash | 1 {
            slot = (slot + 1) & mask;
        }
        slot
    }

    #[inline]
    pub(super) fn push(&mut self, hash: u64) {
        if 8 * self.filled.len() >= self.slots.len() {
            self.grow();
        }
        let slot = self.slot_of(hash);
        self.filled.push((self.slots[slot] == 0).then_some(slot as u32));
        self.slots[slot] = hash | 1;
    }

    /// Removes the last so many hashes.
    #[inline]
    pub(super) fn pop(&mut self, hashes: usize) {
        let gone = self.filled.drain(self.filled.len() - hashes..);
        gone.flatten().for_each(|slot| self.slots[slot as usize] = 0);
    }

    #[inline]
    pub(super) fn contains(&self, hash: u64) -> bool {
        self.slots[self.slot_of(hash)] != 0
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![0; 2 * self.slots.len()];
        let (old, mut filled) =
            (std::mem::replace(&mut self.slots, larger), std::mem::take(&mut self.filled));
        for slot in filled.iter_mut().flatten() {
            let hash = old[*slot as usize];
            *slot = self.slot_of(hash) as u32;
            self.slots[*slot as usize] = hash;
        }
        self.filled = filled;
    }

    pub(super) fn bytes(&self) -> usize {
        // For a moment after growing, the old slots are there too.
        size_of_val(&self.slots[..]) * 3 / 2 + size_of_val(&self.filled[..])
    }
}
