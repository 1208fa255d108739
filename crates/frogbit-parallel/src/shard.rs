//! Shares of a search that separate machines can run.
//!
//! The shares depend on the puzzle's legal moves and its symmetry alone: on no CPU, thread, table
//! or pruning rule.

use std::fmt;
use std::str::FromStr;

use frogbit_search::dfs::{Root, Task};
use frogbit_search::kernel::Kernel;
use frogbit_search::{Monitor, Stop};

/// Subtrees differ wildly in size, so each shard gets many.
const ROOTS_FOR_A_SHARD: usize = 64;
const LEAST_ROOTS: usize = 1 << 12;
/// A tree that is still thin at this depth is shared as it is.
const DEEPEST_SPLIT: usize = 64;

/// Share number `index`, from 0, of `count`.
///
/// ```
/// let shard: frogbit_parallel::Shard = "2/8".parse()?;
/// assert_eq!((shard.index(), shard.count()), (2, 8));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shard {
    index: u32,
    count: u32,
}

/// Numbers that name no shard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a shard is K/N, with K counted from 0 and below N, and N at most 65,536")]
pub struct BadShard;

impl Shard {
    /// The most shards of one search.
    pub const MAX_COUNT: u32 = 1 << 16;

    /// Share number `index`, from 0, of `count`.
    pub fn new(index: u32, count: u32) -> Result<Self, BadShard> {
        if index < count && count <= Self::MAX_COUNT {
            Ok(Self { index, count })
        } else {
            Err(BadShard)
        }
    }

    /// Its number, from 0.
    pub fn index(self) -> u32 {
        self.index
    }

    /// The number of shards.
    pub fn count(self) -> u32 {
        self.count
    }
}

/// The subtrees that a search begins with.
pub struct Dealt<'k> {
    /// Those of its own share.
    pub tasks: Vec<Task<'k>>,
    /// The games of each length down to the split, in all the shares.
    pub by_depth: Vec<u64>,
}

/// Deals the subtrees of `tree`, if there is a `shard`. A game that ends above the split stays on the
/// list, so it too has exactly one owner.
pub(crate) fn deal<'k>(
    kernel: &'k Kernel,
    tree: Tree,
    shard: Option<Shard>,
    monitor: &Monitor,
) -> Result<Dealt<'k>, Stop> {
    let mut roots = Root::starts(kernel, monitor)?;
    let mut by_depth = vec![roots.len() as u64];
    let Some(Shard { index, count }) = shard else {
        return Ok(Dealt { tasks: vec![roots], by_depth });
    };
    let wanted = LEAST_ROOTS.max(ROOTS_FOR_A_SHARD * count as usize);
    let (shape, mut memory) = (kernel.shape(), monitor.reserve());
    let (deepest, folds, skips_repeats) = match tree {
        Tree::Whole { depth } => (depth.min(DEEPEST_SPLIT), false, false),
        Tree::Games { folds } => (DEEPEST_SPLIT, folds, shape.repeats),
    };
    while roots.len() < wanted && by_depth.len() <= deepest {
        let (mut next, mut made, parents) = (Vec::new(), 0, roots.len());
        for root in roots {
            monitor.check()?;
            memory.resize((parents + next.len()) * Root::bytes_at(by_depth.len(), shape))?;
            if root.state.is_goal() {
                next.push(root);
                continue;
            }
            let mut children = root.children(folds, shape, monitor)?;
            made += children.len() as u64;
            if skips_repeats && let Some(first) = children.first() {
                let earlier = first.earlier_keys(kernel, monitor)?;
                children.retain(|child| !earlier.contains(&child.state.key()));
            }
            next.extend(children.into_iter().filter(|child| child.ways.bits() > 0));
        }
        roots = next;
        by_depth.push(made);
    }
    let mut tasks = Vec::new();
    for root in roots.into_iter().skip(index as usize).step_by(count as usize) {
        Root::enlist(root, &mut tasks);
    }
    Ok(Dealt { tasks, by_depth })
}

/// The tree that is shared.
#[derive(Clone, Copy)]
pub enum Tree {
    /// Every line of play, down to `depth`.
    Whole {
        /// The number of moves.
        depth: usize,
    },
    /// The lines that repeat no position.
    Games {
        /// Whether one line stands for its mirror images.
        folds: bool,
    },
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = BadShard;

    fn from_str(text: &str) -> Result<Self, BadShard> {
        let (index, count) = text.split_once('/').ok_or(BadShard)?;
        let number = |text: &str| text.trim().parse().or(Err(BadShard));
        Self::new(number(index)?, number(count)?)
    }
}
