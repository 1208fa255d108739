//! The constraint that one path or cycle visits every node, which is then called *Hamiltonian*.
//!
//! A SAT solver is slow to refute by counting. So a maximum flow gives every node two edges, and what it leaves is tested for
//! a cut. A path is a cycle through one more node, the *hub*, which is joined to each node where the path may end.

mod cut;
mod flow;
mod network;
mod refutation;
mod theory;

pub use self::refutation::{Refutation, Span};
pub(super) use self::theory::Spanning;
