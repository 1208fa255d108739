//! Counting and listing routes.

use frogbit_engine::heuristics::FixedOrder;
use frogbit_engine::solver::{Monitor, Reservation};
use frogbit_engine::{BigUint, Report, Run, Search, Settings, Solutions, Stop, Total};

use crate::{Error, Pond};

impl Pond {
    /// The number of routes.
    pub fn count(&self, settings: &Settings) -> Report<Total<BigUint>> {
        let run = Run::start(settings).alone();
        run.report(match self.sizes {
            // The frog lands on any set of the pads between the banks.
            None => Ok(BigUint::from(1u8) << self.pads()),
            Some(_) => self
                .counts(self.longest_hop(), run.monitor())
                .map(|(mut counts, _)| counts.pop().unwrap_or_default()),
        })
    }

    /// The number of routes for each distance left. Those more than `kept` short of the whole
    /// distance are dropped, and read as zero.
    pub(crate) fn counts(
        &self,
        kept: u32,
        monitor: &Monitor,
    ) -> Result<(Vec<BigUint>, Reservation), Stop> {
        let bytes = |count: &BigUint| count.bits() as usize / 8 + 8;
        let (mut counts, mut memory) = (vec![BigUint::from(1u8)], monitor.reserve());
        let mut held = (self.distance() as usize + 1) * (size_of::<BigUint>() + 8);
        for left in 1..=self.distance() {
            let mut terms = self.hops_from(left).map(|hop| &counts[(left - hop) as usize]);
            let count = terms
                .next()
                .map_or(BigUint::ZERO, |first| terms.fold(first.clone(), |sum, more| sum + more));
            held += bytes(&count);
            counts.push(count);
            if let Some(stale) = left.checked_sub(kept.max(1)) {
                held -= bytes(&std::mem::take(&mut counts[stale as usize]));
            }
            if left % 64 == 0 {
                monitor.check().and_then(|()| memory.resize(held))?;
            }
        }
        Ok((counts, memory))
    }

    /// Every route, as the sizes of its hops, in dictionary order and as it is asked for.
    pub fn routes(&self, settings: &Settings) -> Result<Solutions<'_, Self>, Error> {
        if u64::from(self.distance()) * self.hops_from(self.distance()).count() as u64
            > Self::MAX_LISTING
        {
            return Err(Error::TooLargeToList);
        }
        // Every hop leads to a route, so a table would have nothing to cut.
        Ok(Search::new(self)
            .order_by(FixedOrder)
            .settings(settings.clone())
            .table_bytes(0)
            .solutions())
    }
}
