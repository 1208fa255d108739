//! What a comparison measures.

use serde::{Deserialize, Serialize};

/// What the contenders compete at. The first three are measured in the budget's unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Measure {
    /// The cost of finding any game, or of proving that there is none.
    #[default]
    Game,
    /// The cost of proving a game shortest, or that there is none.
    Proof,
    /// The cost of counting the games.
    Count,
    /// The length of the best game that is found within the budget.
    Length,
    /// The best score that is found within the budget, by beams.
    Score,
}

impl Measure {
    /// Every measure.
    pub const ALL: [Self; 5] = [Self::Game, Self::Proof, Self::Count, Self::Length, Self::Score];

    /// Its name on the command line.
    pub const fn name(self) -> &'static str {
        ["game", "proof", "count", "length", "score"][self as usize]
    }
}
