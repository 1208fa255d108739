//! A set of frontiers, in partitions that are small enough to merge in cache.
//!
//! Entries lie in blocks that are used again as soon as they have been read, so a step needs little
//! more memory than the larger of its two layers.

use std::io;
use std::sync::{Mutex, PoisonError};

use frogbit_engine::checkpoint::{CheckpointError, Reader, Writer};
use frogbit_engine::{Halt, Reservation, Run, Stop, Threads, hash_words};

use super::state::Key;
use super::step::CellStep;
use super::weight::Weight;

const BLOCK: usize = 256;
/// The entries that a partition aims at, and the most partitions that are written at once.
const PARTITION: usize = 1 << 12;
const MAX_PARTITIONS: usize = 1 << 12;
/// Blocks move between the pool and a thread this many at a time.
const HANDFUL: usize = 32;

type Block<W> = Vec<(Key, W)>;
type Partition<W> = Vec<Block<W>>;

pub(super) struct Layer<W> {
    partitions: Vec<Partition<W>>,
    /// After a step that was stopped: the successors of the entries that have left `partitions`.
    next: Vec<Partition<W>>,
    pool: Mutex<Pool<W>>,
}

struct Pool<W> {
    free: Vec<Block<W>>,
    blocks: usize,
    /// The heap memory of one weight.
    weight_bytes: usize,
    memory: Reservation,
}

/// What one thread keeps while it works on a layer.
#[repr(align(128))]
struct Worker<W> {
    free: Vec<Block<W>>,
    written: Vec<Partition<W>>,
    entries: Vec<(Key, W)>,
    slots: Vec<u32>,
    memory: Reservation,
    result: Result<(), Stop>,
}

impl<W: Weight> Layer<W> {
    /// A layer of `entries`, which must have distinct keys.
    pub(super) fn new(
        entries: impl IntoIterator<Item = (Key, W)>,
        run: &Run,
    ) -> Result<Self, Stop> {
        let pool =
            Pool { free: Vec::new(), blocks: 0, weight_bytes: 0, memory: run.monitor().reserve() };
        let mut layer = Self { partitions: Vec::new(), next: Vec::new(), pool: Mutex::new(pool) };
        let mut worker = Worker::new(run, 0);
        for (index, entry) in entries.into_iter().enumerate() {
            if index % (1 << 16) == (1 << 16) - 1 {
                run.monitor().check()?;
            }
            layer.partitions.resize_with(index / PARTITION + 1, Vec::new);
            push(&mut layer.partitions[index / PARTITION], entry, &mut worker.free, &layer.pool)?;
        }
        layer.pool().free.append(&mut worker.free);
        Ok(layer)
    }

    pub(super) fn save(&self, to: &mut Writer) -> io::Result<()> {
        save_entries(&self.partitions, to)?;
        to.number(self.next.len() as u64)?;
        save_entries(&self.next, to)
    }

    pub(super) fn load(from: &mut Reader, run: &Run) -> Result<Self, Halt> {
        let (len, mut failure) = (from.below(u32::MAX as usize)? as u32, Ok(()));
        let entries = (0..len)
            .map_while(|index| load_entry(from, index).map_err(|error| failure = Err(error)).ok());
        let mut layer = Self::new(entries, run)?;
        failure?;
        if from.format() > 1 {
            layer.next = vec![Vec::new(); from.below(MAX_PARTITIONS + 1)?];
            let (mask, mut free) = (layer.next.len().wrapping_sub(1), Vec::new());
            for _ in 0..from.number()? {
                let entry = load_entry(from, 0)?;
                let to = layer.next.get_mut((hash_words(&entry.0) >> 32) as usize & mask);
                push(to.ok_or(CheckpointError::Damaged)?, entry, &mut free, &layer.pool)?;
            }
        }
        Ok(layer)
    }

    /// Whether a step has been begun and stopped.
    pub(super) fn is_mid_step(&self) -> bool {
        !self.next.is_empty()
    }

    pub(super) fn len(&self) -> usize {
        self.partitions.iter().flatten().map(Vec::len).sum()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &(Key, W)> {
        self.partitions.iter().flatten().flatten()
    }

    /// Every weight, those of a stopped step included.
    pub(super) fn weights(&self) -> impl Iterator<Item = &W> {
        self.partitions.iter().chain(&self.next).flatten().flatten().map(|(_, weight)| weight)
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut (Key, W)> {
        self.partitions.iter_mut().flatten().flatten()
    }

    /// Tells the memory limit how much heap memory each weight has come to own.
    pub(super) fn weigh(&mut self, weight_bytes: usize) -> Result<(), Stop> {
        self.pool().weight_bytes = weight_bytes;
        self.pool().account()
    }

    fn pool(&mut self) -> &mut Pool<W> {
        self.pool.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    /// Decides one more cell. If `sort`, the order of the result depends on nothing but its keys
    /// and the size of this layer. After any stop but for memory, the same call goes on.
    pub(super) fn advance(&mut self, step: &CellStep, sort: bool, run: &Run) -> Result<(), Stop> {
        if self.next.is_empty() {
            let count = (self.len() / PARTITION).next_power_of_two().min(MAX_PARTITIONS);
            self.next = vec![Vec::new(); count];
        }
        let threads = if self.next.len() > 1 { run.threads() } else { 1 };
        let mut workers: Vec<_> = (0..threads).map(|_| Worker::new(run, self.next.len())).collect();
        let pool = &self.pool;
        let scattered = share(self.partitions.iter_mut(), &mut workers, run, |worker, from| {
            worker.scatter(from, step, pool)
        });
        for worker in &mut workers {
            self.next
                .iter_mut()
                .zip(&mut worker.written)
                .for_each(|(next, more)| next.append(more));
        }
        scattered?;
        share(self.next.iter_mut(), &mut workers, run, |worker, partition| {
            worker.merge(partition, sort, pool)
        })?;
        self.partitions = std::mem::take(&mut self.next);
        self.pool().free.extend(workers.into_iter().flat_map(|worker| worker.free));
        run.monitor().add_states(self.len() as u64);
        Ok(())
    }
}

fn save_entries<W: Weight>(partitions: &[Partition<W>], to: &mut Writer) -> io::Result<()> {
    to.number(partitions.iter().flatten().map(Vec::len).sum::<usize>() as u64)?;
    partitions.iter().flatten().flatten().try_for_each(|(key, weight)| {
        key.iter().try_for_each(|&word| to.word(word))?;
        weight.save(to)
    })
}

fn load_entry<W: Weight>(from: &mut Reader, index: u32) -> io::Result<(Key, W)> {
    Ok(([from.word()?, from.word()?], W::load(from, index)?))
}

/// Hands out `items` to whichever of `workers` is free.
fn share<T: Send, W: Weight>(
    items: impl Iterator<Item = T> + Send,
    workers: &mut [Worker<W>],
    run: &Run,
    work: impl Fn(&mut Worker<W>, T) -> Result<(), Stop> + Sync,
) -> Result<(), Stop> {
    let queue = Mutex::new(items);
    run.for_each(workers, |worker| {
        worker.result = std::iter::from_fn(|| queue.lock().ok()?.next())
            .try_for_each(|item| run.monitor().check().and_then(|()| work(worker, item)));
    });
    // Running out of memory loses entries, so no other stop may hide it.
    if workers.iter().any(|worker| worker.result == Err(Stop::Memory)) {
        return Err(Stop::Memory);
    }
    workers.iter().try_for_each(|worker| worker.result)
}

impl<W> Pool<W> {
    fn account(&mut self) -> Result<(), Stop> {
        self.memory.resize(self.blocks * (BLOCK * (size_of::<(Key, W)>() + self.weight_bytes) + 64))
    }
}

#[inline(always)]
fn push<W>(
    to: &mut Partition<W>,
    entry: (Key, W),
    free: &mut Vec<Block<W>>,
    pool: &Mutex<Pool<W>>,
) -> Result<(), Stop> {
    match to.last_mut() {
        Some(block) if block.len() < BLOCK => block.push(entry),
        _ => {
            let mut block = take_block(free, pool)?;
            block.push(entry);
            to.push(block);
        }
    }
    Ok(())
}

fn take_block<W>(free: &mut Vec<Block<W>>, pool: &Mutex<Pool<W>>) -> Result<Block<W>, Stop> {
    if free.is_empty() {
        let mut pool = pool.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = pool.free.len().saturating_sub(HANDFUL);
        free.extend(pool.free.drain(kept..));
        if free.is_empty() {
            pool.blocks += 1;
            pool.account()?;
        }
    }
    Ok(free.pop().unwrap_or_else(|| Vec::with_capacity(BLOCK)))
}

impl<W: Weight> Worker<W> {
    fn new(run: &Run, partitions: usize) -> Self {
        Self {
            free: Vec::new(),
            written: vec![Vec::new(); partitions],
            entries: Vec::new(),
            slots: Vec::new(),
            memory: run.monitor().reserve(),
            result: Ok(()),
        }
    }

    fn recycle(&mut self, mut block: Block<W>, pool: &Mutex<Pool<W>>) {
        block.clear();
        self.free.push(block);
        if self.free.len() > 2 * HANDFUL {
            pool.lock()
                .unwrap_or_else(PoisonError::into_inner)
                .free
                .extend(self.free.drain(HANDFUL..));
        }
    }

    /// Empties `from` into the partitions of the next layer.
    fn scatter(
        &mut self,
        from: &mut Partition<W>,
        step: &CellStep,
        pool: &Mutex<Pool<W>>,
    ) -> Result<(), Stop> {
        let mask = self.written.len() - 1;
        for block in std::mem::take(from) {
            step.apply(&block, &mut self.entries);
            self.recycle(block, pool);
            for entry in self.entries.drain(..) {
                let to = &mut self.written[(hash_words(&entry.0) >> 32) as usize & mask];
                push(to, entry, &mut self.free, pool)?;
            }
        }
        Ok(())
    }

    /// Merges the entries of `partition` that have equal keys.
    fn merge(
        &mut self,
        partition: &mut Partition<W>,
        sort: bool,
        pool: &Mutex<Pool<W>>,
    ) -> Result<(), Stop> {
        let len: usize = partition.iter().map(Vec::len).sum();
        let mask = (3 * len).next_power_of_two() - 1;
        self.memory.resize(len * size_of::<(Key, W)>() + (mask + 1) * size_of::<u32>())?;
        self.slots.clear();
        self.slots.resize(mask + 1, u32::MAX);
        for mut block in std::mem::take(partition) {
            for (key, weight) in block.drain(..) {
                let mut slot = hash_words(&key) as usize & mask;
                loop {
                    match self.entries.get_mut(self.slots[slot] as usize) {
                        Some((other, merged)) if *other == key => break merged.merge(&weight),
                        Some(_) => slot = (slot + 1) & mask,
                        None => {
                            self.slots[slot] = self.entries.len() as u32;
                            break self.entries.push((key, weight));
                        }
                    }
                }
            }
            self.recycle(block, pool);
        }
        if sort {
            self.entries.sort_unstable_by_key(|&(key, _)| key);
        }
        let mut merged = self.entries.drain(..);
        while merged.len() > 0 {
            let mut block = take_block(&mut self.free, pool)?;
            block.extend(merged.by_ref().take(BLOCK));
            partition.push(block);
        }
        Ok(())
    }
}
