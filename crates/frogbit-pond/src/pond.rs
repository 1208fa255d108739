//! A pond and its hops.

/// A pond or a question that cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The distance is above [`Pond::MAX_DISTANCE`].
    #[error("the distance is too great: the limit is 1,000,000")]
    TooFar,
    /// A hop has size 0, or there is no hop at all.
    #[error("a hop of 0 goes nowhere")]
    ZeroHop,
    /// There are more than [`Pond::MAX_SIZES`] sizes.
    #[error("too many sizes of hop: the limit is 100")]
    TooManySizes,
    /// A pad that is to be missing is not between the banks.
    #[error(
        "there is no pad {pad}: a pad's number is its distance from the frog's bank, 0, and the far bank is {distance}"
    )]
    NoSuchPad {
        /// Its number.
        pad: u32,
        /// The distance from bank to bank.
        distance: u32,
    },
    /// The distance is above [`Pond::MAX_DISTRIBUTION`].
    #[error("the distance is too great for an exact distribution: the limit is 1,000")]
    TooFarForDistribution,
    /// The search for one route would hold more than [`Pond::MAX_LISTING`] hops.
    #[error(
        "the pond is too large to list: the limit on the distance times the sizes of hop is 4,000,000"
    )]
    TooLargeToList,
}

/// How a random crossing is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Chance {
    /// Each hop is uniform over those that can still reach the bank.
    #[default]
    ByHop,
    /// Each route is equally likely.
    ByRoute,
}

/// A distance, and the hops that may cross it.
///
/// As a [`Puzzle`](frogbit_engine::Puzzle), a position is the distance left and a move is the size of a hop.
///
/// ```
/// let pond = frogbit_pond::Pond::new(100)?.with_hops([1, 2])?;
/// assert_eq!(pond.count(&Default::default()).outcome?.bits(), 69);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pond {
    distance: u32,
    /// Ascending. `None` allows any size.
    pub(crate) sizes: Option<Vec<u32>>,
    /// The missing pads, by their distances from the frog's bank, ascending.
    missing: Vec<u32>,
    /// For each distance left, whether there is a pad or a bank there from which the far bank can be reached exactly.
    crossable: Vec<bool>,
}

impl Pond {
    /// The greatest distance.
    pub const MAX_DISTANCE: u32 = 1_000_000;
    /// The most sizes of hop that may be given.
    pub const MAX_SIZES: usize = 100;
    /// The greatest distance with an exact distribution and mean.
    pub const MAX_DISTRIBUTION: u32 = 1_000;
    /// The greatest product of the distance and the number of sizes whose routes can be listed.
    pub const MAX_LISTING: u64 = 4_000_000;

    /// A pond that is crossed in hops of any size.
    pub fn new(distance: u32) -> Result<Self, Error> {
        if distance > Self::MAX_DISTANCE {
            return Err(Error::TooFar);
        }
        Ok(Self {
            distance,
            sizes: None,
            missing: Vec::new(),
            crossable: vec![true; distance as usize + 1],
        })
    }

    /// The same pond, crossed in hops of these sizes.
    pub fn with_hops(mut self, sizes: impl IntoIterator<Item = u32>) -> Result<Self, Error> {
        let mut sizes: Vec<_> = sizes.into_iter().collect();
        sizes.sort_unstable();
        sizes.dedup();
        match sizes[..] {
            [] | [0, ..] => return Err(Error::ZeroHop),
            _ if sizes.len() > Self::MAX_SIZES => return Err(Error::TooManySizes),
            _ => self.sizes = Some(sizes),
        }
        Ok(self.surveyed())
    }

    /// The same pond without these pads. They are numbered from 1, by their distance from the frog's bank.
    ///
    /// ```
    /// let pond = frogbit_pond::Pond::new(6)?.with_hops([1, 2])?.without_pads([3])?;
    /// assert_eq!(pond.count(&Default::default()).outcome?, 4u8.into());
    /// assert!(!pond.without_pads([4])?.is_crossable());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn without_pads(mut self, pads: impl IntoIterator<Item = u32>) -> Result<Self, Error> {
        let distance = self.distance;
        self.missing.extend(pads);
        if let Some(&pad) = self.missing.iter().find(|pad| !(1..distance).contains(pad)) {
            return Err(Error::NoSuchPad { pad, distance });
        }
        self.missing.sort_unstable();
        self.missing.dedup();
        Ok(self.surveyed())
    }

    /// Works out from where the far bank can be reached.
    fn surveyed(mut self) -> Self {
        for left in 1..=self.distance {
            let is_there = self.missing.binary_search(&(self.distance - left)).is_err();
            let has_hop = self.sizes.is_none() || self.hops_from(left).next().is_some();
            self.crossable[left as usize] = is_there && has_hop;
        }
        self
    }

    /// The missing pads, ascending.
    pub fn missing_pads(&self) -> &[u32] {
        &self.missing
    }

    /// How many pads there are between the banks.
    pub(crate) fn pads(&self) -> u32 {
        self.distance.saturating_sub(1) - self.missing.len() as u32
    }

    /// Whether the frog may land `left` away from the far bank, and still reach that.
    pub(crate) fn may_land(&self, left: u32) -> bool {
        self.crossable[left as usize]
    }

    /// The distance from bank to bank.
    pub fn distance(&self) -> u32 {
        self.distance
    }

    /// Whether any route crosses it.
    pub fn is_crossable(&self) -> bool {
        self.crossable[self.distance as usize]
    }

    /// The hops, shortest first, after which the bank can still be reached from `left` away.
    pub fn hops_from(&self, left: u32) -> impl Iterator<Item = u32> + Clone {
        let left = left.min(self.distance);
        let given = self.sizes.iter().flatten().copied().take_while(move |&hop| hop <= left);
        let any = 1..=if self.sizes.is_none() { left } else { 0 };
        given.chain(any).filter(move |hop| self.may_land(left - hop))
    }

    /// The longest hop that fits.
    pub(crate) fn longest_hop(&self) -> u32 {
        self.sizes.as_ref().map_or(self.distance, |sizes| {
            sizes.iter().copied().rfind(|&hop| hop <= self.distance).unwrap_or(0)
        })
    }
}
