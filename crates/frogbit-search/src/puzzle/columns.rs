//! Positions as columns of words, so that one load fills the lanes (a structure of arrays).

/// The words of a cache line, which is as many as the widest vector has.
const LINE: usize = 64 / size_of::<u64>();

/// Some columns of one length, each beginning on a cache line.
#[derive(Default)]
pub struct Columns {
    words: Vec<u64>,
    first: usize,
    stride: usize,
}

impl Columns {
    /// Makes room for `len` rows of `columns` columns, and for a vector past them. It keeps no row.
    #[inline]
    pub fn prepare(&mut self, columns: usize, len: usize) {
        if len + LINE > self.stride || self.first + columns * self.stride > self.words.len() {
            self.grow(columns, len);
        }
    }

    #[cold]
    fn grow(&mut self, columns: usize, len: usize) {
        // With an odd number of lines, the columns do not compete for the same sets of the cache.
        self.stride = ((len + len / 2 + LINE).div_ceil(LINE) | 1) * LINE;
        self.words = vec![0; columns * self.stride + LINE];
        self.first = self.words.as_ptr().align_offset(64) % LINE;
    }

    /// All the columns, and the distance from one to the next.
    #[inline(always)]
    pub fn table(&self) -> (&[u64], usize) {
        (&self.words[self.first..], self.stride)
    }

    /// The same, to change.
    #[inline(always)]
    pub fn table_mut(&mut self) -> (&mut [u64], usize) {
        (&mut self.words[self.first..], self.stride)
    }

    /// One column, with the room after its rows.
    #[inline(always)]
    pub fn column(&self, column: usize) -> &[u64] {
        &self.words[self.first + column * self.stride..][..self.stride]
    }

    /// The same, to change.
    #[inline(always)]
    pub fn column_mut(&mut self, column: usize) -> &mut [u64] {
        &mut self.words[self.first + column * self.stride..][..self.stride]
    }

    /// One word.
    #[inline(always)]
    pub fn get(&self, column: usize, row: usize) -> u64 {
        self.words[self.first + column * self.stride + row]
    }

    /// Overwrites one word.
    #[inline(always)]
    pub fn set(&mut self, column: usize, row: usize, word: u64) {
        self.words[self.first + column * self.stride + row] = word;
    }

    /// Copies the first so many `columns` of one row over another.
    pub fn copy_row(&mut self, columns: usize, from: usize, to: usize) {
        (0..columns).for_each(|column| self.set(column, to, self.get(column, from)));
    }

    /// The memory that they take.
    #[inline]
    pub fn bytes(&self) -> usize {
        size_of_val(&self.words[..])
    }
}
