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
    /// The places of the parents of the next batch, and then their rows.
    pub(super) parents: Vec<u32>,
    /// The memory of the plies.
    pub(super) bytes: usize,
}

impl Inheritance {
    pub(super) fn push_root(&mut self, legacy: &Legacy) {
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

    /// Lets `expand` make the children of `parents`, which will lie in the list from place `first` on.
    pub(super) fn descend(
        &mut self,
        first: u32,
        cost_left: Option<u64>,
        expand: &mut dyn FnMut(&mut Descent),
    ) {
        let above = self.ply_of(self.parents[0]);
        self.len = above.map_or(0, |ply| ply + 1) + 1;
        self.plies.resize_with(self.plies.len().max(self.len), Ply::default);
        let has_legacies = above.is_some() || self.load_roots();
        let (earlier, later) = self.plies.split_at_mut(self.len - 1);
        let columns = match earlier.last() {
            Some(ply) => {
                self.parents.iter_mut().for_each(|place| *place -= ply.first);
                &ply.columns
            }
            None => &self.root_columns,
        };
        let (inherited, children) =
            (has_legacies.then_some((columns, &self.parents[..])), &mut later[0]);
        (children.first, self.bytes) = (first, self.bytes - children.columns.bytes());
        expand(&mut Descent::new(inherited, &mut children.columns, cost_left));
        self.bytes += children.columns.bytes();
    }

    /// Puts the legacies of the parents, which are roots, in columns. It fails if one has none.
    fn load_roots(&mut self) -> bool {
        let Self { roots, root_columns, parents, .. } = self;
        let rows = parents.len();
        for (row, place) in parents.iter_mut().enumerate() {
            let Some(words) = &roots[*place as usize] else { return false };
            root_columns.prepare(words.len(), rows);
            words
                .iter()
                .enumerate()
                .for_each(|(column, &word)| root_columns.set(column, row, word));
            *place = row as u32;
        }
        true
    }
}
