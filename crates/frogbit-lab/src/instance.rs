//! What a contender is run on.

/// One position of a suite.
#[derive(Clone, Debug)]
pub struct Instance<Q> {
    /// What it is called. Saved runs are paired by this.
    pub name: String,
    /// The part of the suite that it belongs to, such as its board.
    pub group: String,
    /// The position.
    pub problem: Q,
}

impl<Q> Instance<Q> {
    /// `problem`, under `name` and in no group.
    pub fn new(name: impl Into<String>, problem: Q) -> Self {
        Self { name: name.into(), group: String::new(), problem }
    }
}
