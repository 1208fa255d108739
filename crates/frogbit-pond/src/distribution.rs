//! The exact distribution of the number of hops.

use frogbit_engine::solver::Monitor;
use frogbit_engine::{BigUint, Report, Run, Settings, Stop, Total};

use crate::{Chance, Error, Pond};

/// An exact fraction, in its lowest terms.
pub type Fraction = num_rational::Ratio<BigUint>;

/// How likely each number of hops is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Distribution {
    /// The weight of 0, 1, 2, ... hops.
    pub weights: Vec<BigUint>,
    /// The sum of the weights. It is not zero.
    pub total: BigUint,
}

impl Distribution {
    /// The chance of each number of hops, from 0.
    pub fn chances(&self) -> impl Iterator<Item = Fraction> {
        self.weights.iter().map(|weight| Fraction::new(weight.clone(), self.total.clone()))
    }

    /// The mean number of hops.
    pub fn mean(&self) -> Fraction {
        Fraction::new(
            self.weights.iter().zip(0u32..).map(|(weight, hops)| weight * hops).sum(),
            self.total.clone(),
        )
    }
}

/// A polynomial in which the power of x is the number of hops.
type Weights = Vec<BigUint>;

impl Pond {
    /// The distributions under [`Chance::ByHop`] and [`Chance::ByRoute`], or `None` if the pond
    /// cannot be crossed.
    pub fn distributions(
        &self,
        settings: &Settings,
    ) -> Result<Report<Total<Option<[Distribution; 2]>>>, Error> {
        if self.distance() > Self::MAX_DISTRIBUTION {
            return Err(Error::TooFarForDistribution);
        }
        let run = Run::start(settings).alone();
        let under = |chance| {
            let weights = match self.sizes {
                None => self.weights_of_any_hops(chance, run.monitor()),
                Some(_) => self.weights_of_given_hops(chance, run.monitor()),
            }?;
            Ok(Distribution { total: weights.iter().sum(), weights })
        };
        let both = || Ok([under(Chance::ByHop)?, under(Chance::ByRoute)?]);
        Ok(run.report(self.is_crossable().then(both).transpose()))
    }

    /// Each pad is landed on independently of the others: with even odds by route, and by hop with odds of 1 to the number of
    /// landing places `beyond` it.
    fn weights_of_any_hops(&self, chance: Chance, monitor: &Monitor) -> Result<Weights, Stop> {
        let mut weights = vec![BigUint::from(1u8)];
        for beyond in 0..self.distance().min(self.pads() + 1) {
            monitor.check()?;
            let against = if chance == Chance::ByHop { beyond } else { beyond.min(1) };
            weights.push(BigUint::ZERO);
            for hops in (0..weights.len()).rev() {
                weights[hops] = &weights[hops] * against
                    + weights.get(hops.wrapping_sub(1)).unwrap_or(&BigUint::ZERO);
            }
        }
        weights.resize(self.distance() as usize + 1, BigUint::ZERO);
        Ok(weights)
    }

    /// By hop, the weights from `left` share a denominator: the product of the numbers of hops
    /// from each distance up to `left`.
    fn weights_of_given_hops(&self, chance: Chance, monitor: &Monitor) -> Result<Weights, Stop> {
        let choices =
            |left| if chance == Chance::ByHop { self.hops_from(left).count().max(1) } else { 1 };
        let bytes = |weights: &Weights| {
            weights.iter().map(|weight| weight.bits() as usize / 8 + 40).sum::<usize>()
        };
        let (mut from, mut held, mut memory) =
            (vec![vec![BigUint::from(1u8)]], 0, monitor.reserve());
        for left in 1..=self.distance() {
            let mut weights = vec![BigUint::ZERO; left as usize + 1];
            let (mut scale, mut scaled_to) = (BigUint::from(1u8), 1);
            for hop in self.hops_from(left) {
                monitor.check()?;
                (scaled_to..hop).for_each(|passed| scale *= choices(left - passed));
                scaled_to = hop;
                weights[1..]
                    .iter_mut()
                    .zip(&from[(left - hop) as usize])
                    .for_each(|(sum, weight)| *sum += weight * &scale);
            }
            held += bytes(&weights);
            from.push(weights);
            if let Some(stale) = left.checked_sub(self.longest_hop()).filter(|&stale| stale > 0) {
                held -= bytes(&std::mem::take(&mut from[stale as usize]));
            }
            memory.resize(held)?;
        }
        Ok(from.pop().unwrap_or_default())
    }
}
