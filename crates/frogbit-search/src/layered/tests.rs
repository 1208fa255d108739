//! A layer in little memory, held against a map.

use std::collections::BTreeMap;
use std::path::Path;

use super::{Codec, Entries, Layer, Merge, OneThread, Unfinished};
use crate::{Limits, Monitor, Stop, hash_words};

/// A key, a sum, and so much padding that a few hundred entries fill a worker. So partitions must be split, and then split
/// again.
type Entry = [u64; 1024];

const KEYS: u64 = 6000;

fn entry(key: u64, sum: u64) -> Entry {
    let mut entry = [0; _];
    entry[..2].copy_from_slice(&[key, sum]);
    entry
}

/// It sorts by hash.
struct Sums;

impl Merge<Entry> for Sums {
    fn hash(&self, entry: &Entry) -> u64 {
        hash_words(&entry[..1])
    }
    fn same(&self, one: &Entry, other: &Entry) -> bool {
        one[0] == other[0]
    }
    fn merge(&self, sum: &mut Entry, entry: &Entry) -> bool {
        sum[1] += entry[1];
        true
    }
    fn finish(&self, entries: &mut Vec<Entry>) {
        entries.sort_by_cached_key(|entry| self.hash(entry));
    }
}

impl Codec<Entry> for Sums {
    fn encode(&self, entries: &[Entry], words: &mut Vec<u64>) {
        words.extend(entries.iter().flat_map(|entry| &entry[..2]));
    }
    fn decode(&self, words: &[u64], entries: &mut Vec<Entry>) {
        entries.extend(words.chunks(2).map(|pair| entry(pair[0], pair[1])));
    }
}

fn successors(key: u64) -> impl Iterator<Item = u64> {
    (0..4).map(move |choice| hash_words(&[key, choice]) % KEYS)
}

fn cramped(scratch: &Path) -> Layer<'static, Entry> {
    let limits =
        Limits { memory: Some(200_000), scratch: Some(scratch.into()), ..Limits::default() };
    let mut layer = Layer::new(1, Some(Box::new(Sums)), &Monitor::start(&limits, None));
    layer.add(&mut vec![entry(0, 1)]).unwrap();
    layer
}

fn advance(layer: &mut Layer<Entry>) -> Result<(), Stop> {
    let stepped = layer.advance(&Sums, &OneThread, &|entries, next| {
        for parent in entries {
            next.extend(successors(parent[0]).map(|key| entry(key, parent[1])));
        }
        Ok(())
    });
    stepped.map_err(Unfinished::into_stop)
}

fn listed(entries: Entries<Entry>) -> Vec<(u64, u64)> {
    let pairs = |block: &[Entry]| Vec::from_iter(block.iter().map(|entry| (entry[0], entry[1])));
    entries.blocks().flat_map(|block| pairs(&block.unwrap())).collect()
}

#[test]
fn a_spilled_layer_has_each_key_once_and_in_order() {
    let folder = tempfile::tempdir().unwrap();
    let (mut layer, mut expected) = (cramped(folder.path()), BTreeMap::from([(0, 1)]));
    for _ in 0..7 {
        advance(&mut layer).unwrap();
        for (key, sum) in std::mem::take(&mut expected) {
            successors(key).for_each(|next| *expected.entry(next).or_default() += sum);
        }
        let mut sorted = Vec::from_iter(expected.clone());
        sorted.sort_by_key(|&(key, _)| hash_words(&[key]));
        assert_eq!((layer.entries().len(), listed(layer.entries())), (sorted.len(), sorted));
    }
    assert!(layer.is_spilled() && expected.len() > 5000);
}

#[test]
fn without_a_disk_a_step_stops_and_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let mut layer = cramped(&folder.path().join("missing"));
    let (done, stop) = (0..9).find_map(|done| Some((done, advance(&mut layer).err()?))).unwrap();
    let total = |entries| listed(entries).iter().map(|&(_, sum)| sum).sum::<u64>();
    assert_eq!(stop, Stop::Scratch);
    assert_eq!(4 * total(layer.entries()) + total(layer.successors()), 4u64.pow(done + 1));
}
