//! Seeded random crossings.

use frogbit_engine::solver::{Monitor, Rng};
use frogbit_engine::{BigUint, Run, Settings, Total};

use crate::{Chance, Pond};

/// An endless list of random routes, or an empty one if the pond cannot be crossed. Each hop is
/// a node, and once a limit is reached every item says so.
pub struct Crossings {
    pond: Pond,
    chance: Chance,
    /// With given sizes and [`Chance::ByRoute`]: the routes from each distance left.
    counts: Vec<BigUint>,
    rng: Rng,
    monitor: Monitor,
}

impl Pond {
    /// Random routes, drawn by `chance` from the seed of `settings`.
    pub fn crossings(&self, chance: Chance, settings: &Settings) -> Total<Crossings> {
        let weighted = chance == Chance::ByRoute && self.sizes.is_some();
        let monitor = Run::start(settings).monitor().clone();
        let counts = if weighted { self.counts(u32::MAX, &monitor)?.0 } else { Vec::new() };
        Ok(Crossings { pond: self.clone(), chance, counts, rng: Rng::new(settings.seed), monitor })
    }
}

impl Crossings {
    fn hop(&mut self, left: u32) -> Option<u32> {
        let mut hops = self.pond.hops_from(left);
        match self.chance {
            // There may be a million hops of any size, so they are drawn until one has a pad, and not counted.
            Chance::ByHop if self.pond.sizes.is_none() => {
                let mut drawn = std::iter::repeat_with(|| 1 + self.rng.below(left as usize) as u32);
                drawn.find(|hop| self.pond.may_land(left - hop))
            }
            Chance::ByHop => hops.nth(self.rng.below(hops.clone().count())),
            // Each pad is landed on with even odds.
            Chance::ByRoute if self.counts.is_empty() => {
                hops.find(|&hop| hop == left || self.rng.below(2) == 0)
            }
            Chance::ByRoute => {
                let mut pick = below(&self.counts[left as usize], &mut self.rng);
                hops.find(|hop| {
                    let routes = &self.counts[(left - hop) as usize];
                    let is_picked = pick < *routes;
                    if !is_picked {
                        pick -= routes;
                    }
                    is_picked
                })
            }
        }
    }
}

/// A uniform number below `end`, by drawing its bits until they are.
fn below(end: &BigUint, rng: &mut Rng) -> BigUint {
    let digits = end.bits().div_ceil(32);
    loop {
        let drawn = BigUint::new((0..digits).map(|_| rng.word() as u32).collect())
            >> (32 * digits - end.bits());
        if drawn < *end {
            return drawn;
        }
    }
}

impl Iterator for Crossings {
    type Item = Total<Vec<u32>>;

    fn next(&mut self) -> Option<Self::Item> {
        let (mut route, mut left) =
            (Vec::new(), self.pond.is_crossable().then_some(self.pond.distance())?);
        loop {
            if route.len() % 256 == 0
                && let Err(reason) = self.monitor.check()
            {
                return Some(Err(reason));
            }
            if left == 0 {
                self.monitor.add_nodes(route.len() as u64);
                return Some(Ok(route));
            }
            route.push(self.hop(left)?);
            left -= route[route.len() - 1];
        }
    }
}
