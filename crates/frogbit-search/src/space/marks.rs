//! A field of a few bits for each rank, which all threads share.

use std::io::{self, Read, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::explorer::Unloaded;
use crate::limits::prefer_huge_pages;
use crate::{Monitor, Reservation, Stop, prefetch};

/// In a table of distances, the byte of a rank that cannot be reached.
pub const UNREACHED: u8 = u8::MAX;

/// The words that a thread scans at a time.
const CHUNK_WORDS: usize = 1 << 9;
/// The words that are filled between two looks at the clock.
const FILLED_AT_ONCE: usize = 1 << 18;
/// How many ranks ahead their words are fetched, in a table that does not stay in cache.
const AHEAD: usize = 64;
const CACHED_WORDS: usize = 1 << 16;

/// Every field begins with all its `BITS` set, as [`Marks::UNREACHED`].
pub(super) struct Marks<const BITS: u32> {
    words: Vec<AtomicU64>,
    end: u64,
    memory: Reservation,
}

/// A byte for each rank.
pub struct ByteTable {
    words: Vec<u64>,
    len: usize,
    _memory: Reservation,
}

impl ByteTable {
    /// The bytes, by rank.
    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.words)[..self.len]
    }
}

/// A large array of `len` items, and its memory.
pub(super) fn filled<T>(
    len: usize,
    item: impl Fn() -> T,
    monitor: &Monitor,
) -> Result<(Vec<T>, Reservation), Stop> {
    let (mut items, mut memory) = (Vec::new(), monitor.reserve());
    memory.resize(len.saturating_mul(size_of::<T>()))?;
    items.try_reserve_exact(len).or(Err(Stop::Memory))?;
    prefer_huge_pages(items.spare_capacity_mut());
    while items.len() < len {
        monitor.check_deadline()?;
        items.resize_with(len.min(items.len() + FILLED_AT_ONCE), &item);
    }
    Ok((items, memory))
}

impl<const BITS: u32> Marks<BITS> {
    pub(super) const UNREACHED: u8 = u8::MAX >> (8 - BITS);
    /// The fields of a word, and the lowest bit of each.
    const FIELDS: u64 = (u64::BITS / BITS) as u64;
    const LOWEST: u64 = u64::MAX / Self::UNREACHED as u64;

    /// For the ranks below `end`.
    pub(super) fn new(end: u64, monitor: &Monitor) -> Result<Self, Stop> {
        let len = usize::try_from(end.div_ceil(u64::BITS.into()) * u64::from(BITS))
            .or(Err(Stop::Memory))?;
        let (words, memory) = filled(len, || AtomicU64::new(u64::MAX), monitor)?;
        Ok(Self { words, end, memory })
    }

    pub(super) fn words(&self) -> usize {
        self.words.len()
    }

    /// The number of chunks, which are runs of ranks that are scanned together.
    pub(super) fn chunks(&self) -> usize {
        self.words.len().div_ceil(CHUNK_WORDS)
    }

    pub(super) fn chunk_of(rank: u64) -> usize {
        (rank / Self::FIELDS) as usize / CHUNK_WORDS
    }

    fn chunk(&self, chunk: usize) -> &[AtomicU64] {
        &self.words[chunk * CHUNK_WORDS..self.words.len().min((chunk + 1) * CHUNK_WORDS)]
    }

    /// The word of `rank`, and the first bit of its field.
    #[inline(always)]
    fn place(words: &[AtomicU64], rank: u64) -> (&AtomicU64, u32) {
        (&words[(rank / Self::FIELDS) as usize], (rank % Self::FIELDS) as u32 * BITS)
    }

    #[inline(always)]
    fn field(word: u64, shift: u32) -> u8 {
        (word >> shift) as u8 & Self::UNREACHED
    }

    /// The highest bit of each field of `word` that holds `mark`.
    #[inline(always)]
    fn matches(word: u64, mark: u8) -> u64 {
        let (differing, highest) =
            (word ^ (Self::LOWEST * u64::from(mark)), Self::LOWEST << (BITS - 1));
        // Adding to a field's lower bits carries into its highest exactly if one of them is set.
        !(((differing & !highest) + !highest) | differing) & highest
    }

    /// Appends the ranks of `chunk` that have `mark`, nearly in order.
    pub(super) fn list(&self, chunk: usize, mark: u8, ranks: &mut Vec<u64>) {
        let (earlier, mut first) = (ranks.len(), (chunk * CHUNK_WORDS) as u64 * Self::FIELDS);
        // The matches of several words share one, so that the loop over them ends less often.
        for words in self.chunk(chunk).chunks_exact(BITS as usize) {
            let mut matches = 0;
            for (word, number) in words.iter().zip(0..) {
                matches |= Self::matches(word.load(Relaxed), mark) >> (BITS - 1) << number;
            }
            while matches != 0 {
                let bit = matches.trailing_zeros();
                ranks.push(first + u64::from(bit % BITS) * Self::FIELDS + u64::from(bit / BITS));
                matches &= matches - 1;
            }
            first += u64::from(u64::BITS);
        }
        if first > self.end {
            ranks.extract_if(earlier.., |rank| *rank >= self.end).for_each(drop);
        }
    }

    /// Gives `visit` the place and the mark of each of `ranks`.
    #[inline(always)]
    pub(super) fn read(&self, ranks: &[u64], mut visit: impl FnMut(usize, u64, u8)) {
        let words = &self.words[..];
        let fetch =
            |&rank: &u64| prefetch(words.as_ptr().wrapping_add((rank / Self::FIELDS) as usize));
        let mut ahead = if words.len() > CACHED_WORDS { ranks } else { &[] }.iter();
        ahead.by_ref().take(AHEAD).for_each(fetch);
        for (place, &rank) in ranks.iter().enumerate() {
            ahead.next().into_iter().for_each(fetch);
            let (word, shift) = Self::place(words, rank);
            visit(place, rank, Self::field(word.load(Relaxed), shift));
        }
    }

    /// Clears the bits of the field of `rank` that `mark` lacks, and says whether it was unreached. No other thread may be
    /// changing its word.
    #[inline(always)]
    pub(super) fn claim(&self, rank: u64, mark: u8) -> bool {
        let (word, shift) = Self::place(&self.words, rank);
        let old = word.load(Relaxed);
        word.store(old & !(u64::from(mark ^ Self::UNREACHED) << shift), Relaxed);
        Self::field(old, shift) == Self::UNREACHED
    }

    /// Makes the field of `rank` at most `mark`, and says whether it was greater.
    #[inline(always)]
    pub(super) fn lower(&self, rank: u64, mark: u8) -> bool {
        let (word, shift) = Self::place(&self.words, rank);
        let lowered = |old: u64| {
            let was = Self::field(old, shift);
            (was > mark).then_some(old ^ u64::from(was ^ mark) << shift)
        };
        word.fetch_update(Relaxed, Relaxed, lowered).is_ok()
    }

    /// `word`, with each field that holds `mark` made `instead`.
    #[inline(always)]
    fn replaced(word: u64, mark: u8, instead: u8) -> u64 {
        word ^ ((Self::matches(word, mark) >> (BITS - 1)) * u64::from(mark ^ instead))
    }

    /// Makes 0 of each `mark` in `chunk`, which no other thread may be changing.
    pub(super) fn erase(&self, chunk: usize, mark: u8) {
        for word in self.chunk(chunk) {
            word.store(Self::replaced(word.load(Relaxed), mark, 0), Relaxed);
        }
    }

    /// Writes its words, little-endian, with each `mark` made `instead`.
    pub(super) fn save(&self, to: &mut dyn Write, mark: u8, instead: u8) -> io::Result<()> {
        self.words.chunks(CHUNK_WORDS).try_for_each(|words| {
            let bytes =
                |word: &AtomicU64| Self::replaced(word.load(Relaxed), mark, instead).to_le_bytes();
            to.write_all(Vec::from_iter(words.iter().map(bytes)).as_flattened())
        })
    }

    /// Overwrites its words with the saved ones.
    pub(super) fn load(&self, from: &mut dyn Read, monitor: &Monitor) -> Result<(), Unloaded> {
        let mut buffer = [[0; 8]; CHUNK_WORDS];
        for words in self.words.chunks(CHUNK_WORDS) {
            monitor.check_deadline()?;
            from.read_exact(buffer[..words.len()].as_flattened_mut())?;
            words
                .iter()
                .zip(&buffer)
                .for_each(|(word, &bytes)| word.store(u64::from_le_bytes(bytes), Relaxed));
        }
        Ok(())
    }
}

impl Marks<8> {
    pub(super) fn into_bytes(self) -> ByteTable {
        // The standard library collects these into the same allocation, wherever the two types are aligned alike.
        let words = self.words.into_iter().map(|word| word.into_inner().to_le()).collect();
        ByteTable { words, len: self.end as usize, _memory: self.memory }
    }
}
