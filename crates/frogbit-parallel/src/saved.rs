//! A depth-first search, as a checkpoint holds it.
//!
//! ```text
//! the answer so far | the number of roots | each root
//! root:  its start | the moves that it shares with the one before | its own, by number | its ways
//! ```

use std::io::{self, ErrorKind};

use frogbit_search::dfs::{CountGames, Find, Perft, Root};
use frogbit_search::kernel::{Kernel, State};
use frogbit_search::puzzle::Line;
use frogbit_search::{BigUint, MAX_COST, Monitor};

use crate::checkpoint::{Reader, Writer};
use crate::split::Work;
use crate::{Halt, older_formats};

pub(crate) fn save(work: &Work<impl Saved>, to: &mut Writer) -> io::Result<()> {
    work.answer.save(to)?;
    let one = BigUint::from(1u8);
    let roots = work.tasks.iter().flatten().map(|root| (&root.line, &root.ways));
    // A game is saved as the last root, where it is found again unless an earlier one is.
    let roots = roots.chain(work.game.iter().map(|game| (game, &one)));
    to.number(roots.clone().count() as u64)?;
    let mut last = &Line::from_start(0);
    for (line, ways) in roots {
        let shared = line.shared_with(last);
        for number in [line.start, shared, line.moves.len() - shared] {
            to.number(number as u64)?;
        }
        line.moves[shared..].iter().try_for_each(|&mv| to.number(mv.into()))?;
        to.big(ways)?;
        last = line;
    }
    Ok(())
}

pub(crate) fn load<'k, Q: Saved>(
    question: Q,
    from: &mut Reader,
    kernel: &'k Kernel,
    monitor: &Monitor,
) -> Result<Work<'k, Q>, Halt> {
    let (mut work, shape) = (Work::new(question.load(from)?, Vec::new()), kernel.shape());
    let (starts, mut bytes, mut memory) = (kernel.starts(monitor)?, 0, monitor.reserve());
    // The last line, and each position on it with its cost.
    let (mut line, mut path) = (Line::from_start(0), Vec::<(State, u64)>::new());
    for index in 0..from.below(usize::MAX)? {
        monitor.check_at(index)?;
        let start = older_formats::start(from, starts.len())?;
        if start != line.start || path.is_empty() {
            (line, path) = (Line::from_start(start), vec![(starts[start].copied(), 0)]);
        }
        line.moves.truncate(from.below(path.len())?);
        path.truncate(line.moves.len() + 1);
        for _ in 0..from.number()? {
            let (mv, (state, cost)) =
                (from.below(u32::MAX as usize)? as u32, &path[path.len() - 1]);
            let played = state.play(mv, monitor)?.ok_or(io::Error::from(ErrorKind::InvalidData))?;
            let cost = played.cost_after(*cost);
            line.moves.push(mv);
            path.push((played.state, cost));
        }
        let mut back = path.iter().rev();
        let Some((state, cost)) = back.next() else { unreachable!("the start is kept") };
        let root = Root {
            line: Line { cost: *cost, ..line.clone() },
            state: state.copied(),
            previous: back.next().filter(|_| shape.repeats).map(|(state, _)| state.copied()),
            ways: from.big()?,
        };
        bytes += Root::bytes_of(std::slice::from_ref(&root), shape);
        memory.resize(bytes + path.len() * Root::bytes_at(0, shape))?;
        Root::enlist(root, &mut work.tasks);
    }
    Ok(work)
}

/// The part of an answer that a checkpoint holds.
pub trait Saved: Sized {
    /// Writes it.
    fn save(&self, to: &mut Writer) -> io::Result<()>;
    /// This question, with the answer so far that was written.
    fn load(self, from: &mut Reader) -> io::Result<Self>;
}

impl Saved for Find {
    fn save(&self, to: &mut Writer) -> io::Result<()> {
        to.number(self.ceiling())?;
        to.number(self.bound().unwrap_or(0))
    }

    fn load(self, from: &mut Reader) -> io::Result<Self> {
        let mut find = self.under(from.number()?.min(MAX_COST));
        // What a ceiling cuts off costs more than it, so never 0.
        find.cut_off(Some(from.number()?).filter(|&bound| bound > find.ceiling()));
        Ok(find)
    }
}

impl Saved for CountGames {
    fn save(&self, to: &mut Writer) -> io::Result<()> {
        to.big(&self.total)
    }

    fn load(mut self, from: &mut Reader) -> io::Result<Self> {
        self.total = from.big()?;
        Ok(self)
    }
}

impl Saved for Perft {
    fn save(&self, to: &mut Writer) -> io::Result<()> {
        to.number(self.by_depth.len() as u64)?;
        self.by_depth.iter().try_for_each(|&games| to.number(games))
    }

    fn load(mut self, from: &mut Reader) -> io::Result<Self> {
        self.by_depth = (0..from.number()?).map(|_| from.number()).collect::<Result<_, _>>()?;
        Ok(self)
    }
}
