//! Counting solutions.

use std::io::{self, ErrorKind};

use frogbit_search::layered::{Layer, Sums, Width};
use frogbit_search::{BigUint, Count, Stop};

use super::Key;
use super::older_formats::with_work_in_hand;
use super::saved::{load_layer, save_layer};
use super::tally::{ByWords, Expander, Tally, heap_bytes};
use crate::checkpoint::{Reader, Writer};
use crate::{Halt, Run};

pub(super) struct Counts<K> {
    layer: Widths<K>,
    /// Whether a count has overflowed, so that the next step must first widen them all.
    has_overflowed: bool,
    /// Whether a state may stand in several entries, as it does for one step after an overflow.
    has_repeats: bool,
    pub(super) total: BigUint,
}

/// Counts take as few words as they can.
enum Widths<K> {
    One(Layer<K, [u64; 1]>),
    Two(Layer<K, [u64; 2]>),
    Four(Layer<K, [u64; 4]>),
    Twelve(Layer<K, [u64; 12]>),
    Any(Layer<K, Count>),
}

macro_rules! each_width {
    ($widths:expr, $layer:ident => $body:expr) => {
        match $widths {
            Widths::One($layer) => $body,
            Widths::Two($layer) => $body,
            Widths::Four($layer) => $body,
            Widths::Twelve($layer) => $body,
            Widths::Any($layer) => $body,
        }
    };
}

impl<K: Key> Widths<K> {
    fn of(first: Option<K>, run: &Run) -> Result<Self, Stop> {
        Layer::new(first.map(|first| (first, [1])), run.monitor()).map(Self::One)
    }

    /// The same counts in more words, or `None` if these have no limit.
    fn widened(&mut self) -> Result<Option<Self>, Stop> {
        Ok(Some(match self {
            Self::One(layer) => Self::Two(widened(layer)?),
            Self::Two(layer) => Self::Four(widened(layer)?),
            Self::Four(layer) => Self::Twelve(widened(layer)?),
            Self::Twelve(layer) => Self::Any(widened(layer)?),
            Self::Any(_) => return Ok(None),
        }))
    }
}

fn widened<K: Key, C: Width>(layer: &mut Layer<K, C>) -> Result<Layer<K, C::Wider>, Stop> {
    let owned = heap_bytes_with(layer, |count| count.widened().heap_bytes());
    layer.map(owned, |count| count.widened())
}

/// About the heap memory that an entry owns, where `of_count` gives that of its count.
fn heap_bytes_with<K: Key, C: Width>(layer: &Layer<K, C>, of_count: impl Fn(&C) -> usize) -> usize {
    let sample = layer.iter().take(16).map(|(key, count)| heap_bytes(key) + of_count(count));
    sample.max().unwrap_or(0)
}

impl<K: Key> Counts<K> {
    pub(super) fn new(first: K, run: &Run) -> Result<Self, Stop> {
        let layer = Widths::of(Some(first), run)?;
        Ok(Self { layer, has_overflowed: false, has_repeats: false, total: BigUint::ZERO })
    }
}

#[inline(never)]
fn advance<K: Key, C: Width>(
    layer: &mut Layer<K, C>,
    expander: &Expander<K>,
    sums: &Sums<ByWords>,
    run: &Run,
) -> Result<(), Stop> {
    // Half way through a step there may be no entry left to go by.
    if layer.unfinished_step().0 == 0 {
        layer.set_heap_bytes(heap_bytes_with(layer, C::heap_bytes));
    }
    expander.advance(layer, sums, (|_| None, |count, _, _| count.clone()), run)
}

fn load_big<K: Key, C: Width>(from: &mut Reader, run: &Run) -> Result<Layer<K, C>, Halt> {
    let load =
        |from: &mut Reader, _| C::from_big(&from.big()?).ok_or(ErrorKind::InvalidData.into());
    load_layer(from, &Sums::new(&ByWords), &load, run)
}

impl<K: Key> Tally<K> for Counts<K> {
    fn len(&self) -> usize {
        each_width!(&self.layer, layer => layer.len())
    }

    fn distinct(&self) -> usize {
        if !self.has_repeats {
            return self.len();
        }
        let mut keys: Vec<_> =
            each_width!(&self.layer, layer => layer.iter().map(|(key, _)| key.words()).collect());
        keys.sort_unstable();
        keys.dedup();
        keys.len()
    }

    fn advance(&mut self, _: usize, expander: &Expander<K>, run: &Run) -> Result<(), Stop> {
        if self.has_overflowed && !self.is_mid_step() {
            self.layer.widened()?.into_iter().for_each(|wider| self.layer = wider);
            self.has_overflowed = false;
        }
        let (sums, was_mid_step) = (Sums::new(&ByWords), self.is_mid_step());
        let stepped = each_width!(&mut self.layer, layer => advance(layer, expander, &sums, run));
        self.has_overflowed |= sums.has_overflowed();
        self.has_repeats = self.has_overflowed || was_mid_step || stepped.is_err();
        stepped
    }

    fn is_mid_step(&self) -> bool {
        each_width!(&self.layer, layer => layer.unfinished_step().0 > 0)
    }

    fn retain(&mut self, keep: &dyn Fn(&K) -> bool) -> Result<(), Stop> {
        each_width!(&mut self.layer, layer => layer.retain(keep))
    }

    fn restart(&mut self, accepts: &dyn Fn(&K) -> bool, first: K, run: &Run) -> Result<(), Stop> {
        let mut last = std::mem::replace(&mut self.layer, Widths::of(None, run)?);
        each_width!(&mut last, layer => for entries in layer.runs_mut() {
            run.monitor().check_unless_saved()?;
            for (_, count) in entries.filter(|(key, _)| accepts(key)) {
                self.total += count.to_big();
            }
        });
        drop(last);
        (self.layer, self.has_overflowed) = (Widths::of(Some(first), run)?, false);
        Ok(())
    }

    fn save(&self, to: &mut Writer) -> io::Result<()> {
        to.number(match self.layer {
            Widths::One(_) => 0,
            Widths::Any(_) => 1,
            Widths::Two(_) => 2,
            Widths::Four(_) => 3,
            Widths::Twelve(_) => 4,
        })?;
        match &self.layer {
            Widths::One(layer) => save_layer(layer, to, |&[count], to| to.number(count))?,
            wider => {
                each_width!(wider, layer => save_layer(layer, to, |count, to| to.big(&count.to_big()))?)
            }
        }
        to.big(&self.total)
    }

    fn load(&mut self, from: &mut Reader, _: usize, run: &Run) -> Result<(), Halt> {
        self.layer = match from.below(5)? {
            0 => Widths::One(load_layer(
                from,
                &Sums::new(&ByWords),
                &|from, _| Ok([from.number()?]),
                run,
            )?),
            1 => Widths::Any(load_big(from, run)?),
            2 => Widths::Two(load_big(from, run)?),
            3 => Widths::Four(load_big(from, run)?),
            _ => Widths::Twelve(load_big(from, run)?),
        };
        self.has_repeats = true;
        if let Some(from) = with_work_in_hand(from) {
            self.total = from.big()?;
        }
        Ok(())
    }
}
