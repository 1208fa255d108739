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
    /// For each distance left, whether the bank can be reached exactly.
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
        Ok(Self { distance, sizes: None, crossable: vec![true; distance as usize + 1] })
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
        for left in 1..=self.distance {
            let is_crossable = self.hops_from(left).next().is_some();
            self.crossable[left as usize] = is_crossable;
        }
        Ok(self)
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
        given.filter(move |hop| self.crossable[(left - hop) as usize]).chain(any)
    }

    /// The longest hop that fits.
    pub(crate) fn longest_hop(&self) -> u32 {
        self.sizes.as_ref().map_or(self.distance, |sizes| {
            sizes.iter().copied().rfind(|&hop| hop <= self.distance).unwrap_or(0)
        })
    }
}
