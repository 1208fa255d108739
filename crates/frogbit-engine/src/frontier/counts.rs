//! Counting solutions.

use std::io::{self, ErrorKind};

use frogbit_search::layered::{Layer, Sums, Width};
use frogbit_search::{BigUint, Count, Stop};

use super::Key;
use super::saved::{load_layer, save_layer};
use super::tally::{ByWords, Expander, Tally, heap_bytes};
use crate::checkpoint::{Reader, Writer};
use crate::{Halt, Run};

pub(super) struct Counts<K> {
    layer: Widths<K>,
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

    fn widened(self) -> Self {
        match self {
            Self::One(layer) => Self::Two(layer.map(|count| count.widened())),
            Self::Two(layer) => Self::Four(layer.map(|count| count.widened())),
            Self::Four(layer) => Self::Twelve(layer.map(|count| count.widened())),
            Self::Twelve(layer) => Self::Any(layer.map(|count| count.widened())),
            any @ Self::Any(_) => any,
        }
    }
}

impl<K: Key> Counts<K> {
    pub(super) fn new(first: K, run: &Run) -> Result<Self, Stop> {
        Ok(Self { layer: Widths::of(Some(first), run)?, total: BigUint::ZERO })
    }
}

#[inline(never)]
fn advance<K: Key, C: Width>(
    layer: &mut Layer<K, C>,
    expander: &Expander<K>,
    run: &Run,
) -> Result<bool, Stop> {
    let owned =
        layer.iter().take(16).map(|(key, count)| heap_bytes(key) + count.heap_bytes()).max();
    layer.set_heap_bytes(owned.unwrap_or(0));
    let sums = Sums::new(&ByWords);
    expander.advance(layer, &sums, (|_| None, |count, _, _| count.clone()), run)?;
    Ok(sums.has_overflowed())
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

    /// A count that overflowed stays in several entries for one step.
    fn distinct(&self) -> usize {
        let mut keys: Vec<_> =
            each_width!(&self.layer, layer => layer.iter().map(|(key, _)| key.words()).collect());
        keys.sort_unstable();
        keys.dedup();
        keys.len()
    }

    fn advance(&mut self, _: usize, expander: &Expander<K>, run: &Run) -> Result<(), Stop> {
        if each_width!(&mut self.layer, layer => advance(layer, expander, run)?) {
            self.layer = std::mem::replace(&mut self.layer, Widths::of(None, run)?).widened();
        }
        Ok(())
    }

    fn is_mid_step(&self) -> bool {
        each_width!(&self.layer, layer => layer.unfinished_step().0 > 0)
    }

    fn retain(&mut self, keep: &dyn Fn(&K) -> bool) {
        each_width!(&mut self.layer, layer => layer.retain(keep));
    }

    fn restart(&mut self, accepts: &dyn Fn(&K) -> bool, first: K, run: &Run) -> Result<(), Stop> {
        let last = std::mem::replace(&mut self.layer, Widths::of(None, run)?);
        each_width!(last, layer => for (key, count) in layer.iter() {
            if accepts(key) {
                self.total += count.to_big();
            }
        });
        self.layer = Widths::of(Some(first), run)?;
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
        if from.format() > 1 {
            self.total = from.big()?;
        }
        Ok(())
    }
}
