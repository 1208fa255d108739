//! The pruning rules, which can be switched off one by one.

use std::fmt;

/// A way to prove that a position of the jumping frog game is lost, or far from won.
///
/// All rest on one fact: a game is won exactly when it is a self-avoiding path whose cells beyond
/// are the cells off the path. So a white cell that nothing can redden *must* be visited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// The white cells stay in one piece, since the frog only steps on white cells and reddens
    /// their neighbours.
    Islands,
    /// Each white cell can be landed on or reddened by some move that is still possible.
    Reach,
    /// At most one cell that must be visited has no way out, since a path has one end.
    DeadEnds,
    /// A move that is the only way to paint some cell is made, and no two such moves clash.
    Forced,
    /// A move that can redden no white cell paints one cell, not two, which lengthens the game.
    Waste,
    /// Of first moves that mirror each other, one is searched and stands for all.
    Symmetry,
}

impl Rule {
    /// Every rule.
    pub const ALL: [Self; 6] =
        [Self::Islands, Self::Reach, Self::DeadEnds, Self::Forced, Self::Waste, Self::Symmetry];

    /// Its name on the command line.
    pub const fn name(self) -> &'static str {
        ["islands", "reach", "dead-ends", "forced", "waste", "symmetry"][self as usize]
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A set of rules.
///
/// ```
/// use frogbit_paint::{Method, Options, Position, Rule, Rules, count};
///
/// let position = Position::new("5".parse()?, "0,0".parse()?)?;
/// let by_tree = Options { method: Method::Dfs, ..Options::default() };
/// let all = count(&position, &by_tree)?;
/// let fewer = count(&position.with_rules(Rules::ALL.without(Rule::Symmetry)), &by_tree)?;
/// assert_eq!(fewer.outcome, all.outcome);
/// assert!(fewer.stats.nodes > all.stats.nodes);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules(u8);

impl Rules {
    /// Every rule.
    pub const ALL: Self = Self((1 << Rule::ALL.len()) - 1);
    /// No rule.
    pub const NONE: Self = Self(0);

    /// This set less `rule`.
    pub const fn without(self, rule: Rule) -> Self {
        Self(self.0 & !(1 << rule as u8))
    }

    /// Whether `rule` is in the set.
    #[inline(always)]
    pub const fn contains(self, rule: Rule) -> bool {
        self.0 >> rule as u8 & 1 == 1
    }
}
