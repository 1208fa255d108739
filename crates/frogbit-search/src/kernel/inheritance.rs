//! What the positions on a depth-first stack have inherited, as one ply of columns for each depth.

use crate::puzzle::{Columns, Descent};

/// What one position has inherited, if anything. It goes with the position to another thread, so that the
/// search there is the same.
pub(super) type Legacy = Option<Box<[u64]>>;

/// The children of one batch.
#[derive(Default)]
struct Ply {
    /// The place of the first.
    first: u32,
    columns: Columns,
}

/// The inheritance of a list of positions, which begins with roots and grows and shrinks by whole batches.
#[derive(Default)]
pub(super) struct Inheritance {
    roots: Vec<Legacy>,
    /// The roots that were last expanded.
    root_columns: Columns,
    /// The first `len` lead to the batch that was last made. Any that begin past the end of the list are spent.
    plies: Vec<Ply>,
    len: usize,
    /// The rows of the parents of that batch.
    rows: Vec<u32>,
}

impl Inheritance {
    pub(super) fn push_root(&mut self, legacy: &Legacy) {
        // A batch that mixed them would forget what a ceiling has cut.
        assert!(self.roots.last().is_none_or(|last| last.is_some() == legacy.is_some()));
        self.roots.push(legacy.clone());
    }

    /// The ply that holds the position in `place`, unless that is a root.
    fn ply_of(&self, place: u32) -> Option<usize> {
        self.plies[..self.len].iter().rposition(|ply| ply.first <= place)
    }

    /// The legacy, of so many `words`, of the position in `place`.
    pub(super) fn legacy(&self, place: u32, words: usize) -> Legacy {
        let Some(ply) = self.ply_of(place) else { return self.roots[place as usize].clone() };
        let Ply { first, columns } = &self.plies[ply];
        Some((0..words).map(|word| columns.get(word, (place - first) as usize)).collect())
    }

    /// The descent from the parents in these `places`, whose children will lie in the list from `first` on.
    pub(super) fn descent(&mut self, places: &[u32], first: u32) -> Descent<'_> {
        let above = self.ply_of(places[0]);
        self.len = above.map_or(0, |ply| ply + 1) + 1;
        self.plies.resize_with(self.plies.len().max(self.len), Ply::default);
        self.rows.clear();
        let has_legacies = above.is_some() || self.load_roots(places);
        let (earlier, [children, ..]) = self.plies.split_at_mut(self.len - 1) else {
            unreachable!("the plies were just made long enough")
        };
        let columns = match earlier.last() {
            Some(ply) => {
                self.rows.extend(places.iter().map(|place| place - ply.first));
                &ply.columns
            }
            None => &self.root_columns,
        };
        children.first = first;
        Descent::new(has_legacies.then_some((columns, &self.rows)), &mut children.columns)
    }

    /// Puts the legacies of the roots in these `places` in columns. It fails if one has none.
    fn load_roots(&mut self, places: &[u32]) -> bool {
        for (row, &place) in places.iter().enumerate() {
            let Some(words) = &self.roots[place as usize] else { return false };
            self.root_columns.prepare(words.len(), places.len());
            for (column, &word) in words.iter().enumerate() {
                self.root_columns.set(column, row, word);
            }
            self.rows.push(row as u32);
        }
        true
    }

    /// The memory of the plies.
    pub(super) fn bytes(&self) -> usize {
        self.plies.iter().map(|ply| ply.columns.bytes()).sum()
    }
}
