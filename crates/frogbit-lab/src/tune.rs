//! Searching a heuristic's weights, by compass search.

use frogbit::Problem;
use frogbit::solver::Rng;

use crate::{Entry, Error, Lab, Results};

/// A weight first moves by its own size, or by this much if that is more.
const LEAST_STEP: f64 = 0.125;
/// How often the steps are halved, and the most rounds in all.
const HALVINGS: u32 = 3;
const MOST_ROUNDS: u32 = 20;

/// The best weights on one half of a suite, and how they fare on the other.
#[derive(Clone, Debug)]
pub struct Tuned {
    /// The weights.
    pub weights: Vec<f64>,
    /// The number of instances that they were tuned on.
    pub tuned_on: usize,
    /// The runs of the first weights, and then of these, on the other instances.
    pub held_out: Results,
}

impl<Q: Problem> Lab<'_, Q> {
    /// Searches for the weights whose `entry` has the least geometric mean cost, beginning at `first`.
    /// A seeded half of the instances is kept out of that, and measures the gain.
    ///
    /// ```
    /// use frogbit::paint::Position;
    /// use frogbit::{Step, View};
    /// use frogbit_lab::{Entry, Lab, suites};
    ///
    /// let tuned = Lab::new(suites::starts("6".parse()?)?).tune(&[0.0], |weights| {
    ///     let weight = weights[0];
    ///     Entry::new("mine", move |step: &Step<Position>| {
    ///         f64::from(step.child.mobility()) + weight * f64::from(step.child.perimeter())
    ///     })
    /// })?;
    /// println!("{:?}\n{}", tuned.weights, tuned.held_out.table());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tune<'e>(
        &self,
        first: &[f64],
        entry: impl Fn(&[f64]) -> Entry<'e, Q>,
    ) -> Result<Tuned, Error> {
        let (mut numbers, mut rng): (Vec<_>, _) =
            ((0..self.instances.len()).collect(), Rng::new(self.header.seed));
        numbers.sort_by_cached_key(|_| rng.word());
        let (tuning, held_out) = numbers.split_at(numbers.len() / 2);
        if tuning.is_empty() {
            return Err(Error::TooFewToTune);
        }
        let run = |weights: &[f64]| self.run_on(tuning, &[entry(weights)]);
        let (mut weights, mut best, mut halvings) = (first.to_vec(), run(first)?, 0);
        let mut tried = vec![weights.clone()];
        for _ in 0..MOST_ROUNDS {
            let before = weights.clone();
            for (place, sign) in (0..first.len()).flat_map(|place| [(place, 1.0), (place, -1.0)]) {
                let mut next = weights.clone();
                next[place] += sign * first[place].abs().max(LEAST_STEP) / f64::from(1 << halvings);
                if !tried.contains(&next) {
                    tried.push(next.clone());
                    let results = run(&next)?;
                    if results.finished && results.beats(&best) {
                        (weights, best) = (next, results);
                    }
                }
            }
            halvings += u32::from(weights == before);
            if halvings > HALVINGS {
                break;
            }
        }
        let (untuned, mut tuned) = (entry(first), entry(&weights));
        if tuned.name == untuned.name {
            tuned.name += " tuned";
        }
        let held_out = self.recheck(self.run_on(held_out, &[untuned, tuned])?);
        Ok(Tuned { weights, tuned_on: tuning.len(), held_out })
    }
}
