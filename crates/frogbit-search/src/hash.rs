//! Hashing and random numbers that are the same on every machine and in every release.
//!
//! They decide table slots, ties and shards, so `foldhash` and `rand`, which promise neither, will not do.

/// 2^64 divided by the golden ratio.
const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// Both halves of a full product, so that every bit of `word` reaches every bit of the result.
#[inline(always)]
fn stir(word: u64) -> u64 {
    let product = u128::from(word) * u128::from(GOLDEN);
    (product >> 64) as u64 ^ product as u64
}

/// A hash of `words`. It only ever picks a bucket or breaks a tie: keys are compared whole.
#[inline(always)]
pub fn hash_words(words: &[u64]) -> u64 {
    stir(words.iter().fold(GOLDEN, |hash, word| stir(hash ^ word).wrapping_add(GOLDEN)))
}

/// A hash of `words` with one product fewer, for a sweep's layers. It numbers their states, and so
/// picks among equally good solutions.
#[inline(always)]
pub fn quick_hash(words: &[u64]) -> u64 {
    words.iter().fold(GOLDEN, |hash, word| stir(hash ^ word))
}

/// A hash of `words` for a beam, which hashes many long keys. The products of a long one do not wait for each other.
#[inline(always)]
pub(crate) fn beam_hash(words: &[u64]) -> u64 {
    if words.len() <= 4 {
        return hash_words(words);
    }
    let ((pairs, odd), mut sum, mut salt) = (words.as_chunks(), 0u64, GOLDEN);
    for &[one, other] in pairs {
        let product = u128::from(one ^ salt) * u128::from(other ^ salt.rotate_left(29));
        (sum, salt) =
            (sum.wrapping_add((product >> 64) as u64 ^ product as u64), salt.wrapping_add(GOLDEN));
    }
    hash_words(&[sum, odd.first().copied().unwrap_or(0)])
}

/// A hash of `words` that can stand in for the first of them: keys that differ only there have different hashes.
#[inline(always)]
pub(crate) fn exact_hash(words: &[u64]) -> u64 {
    let word = match words {
        [] => 0,
        [word] => *word,
        [first, others @ ..] => first ^ quick_hash(others),
    };
    // Each step can be undone: a product by an odd number, and a xor with the higher bits.
    let mixed = (word ^ word >> 32).wrapping_mul(GOLDEN);
    let mixed = (mixed ^ mixed >> 29).wrapping_mul(GOLDEN);
    mixed ^ mixed >> 32
}

/// A small seeded random generator.
#[derive(Clone, Debug)]
pub struct Rng {
    seed: u64,
    drawn: u64,
}

impl Rng {
    /// The generator for `seed`.
    pub const fn new(seed: u64) -> Self {
        Self { seed, drawn: 0 }
    }

    /// 64 random bits.
    #[inline]
    pub fn word(&mut self) -> u64 {
        self.drawn += 1;
        hash_words(&[self.seed, self.drawn])
    }

    /// A number below `end`, which must not be zero.
    #[inline]
    pub fn below(&mut self, end: usize) -> usize {
        scale(self.word(), end)
    }
}

/// Maps a hash evenly onto `0..end`, keeping the order of hashes.
#[inline(always)]
pub(crate) fn scale(hash: u64, end: usize) -> usize {
    ((u128::from(hash) * end as u128) >> 64) as usize
}
