//! The search itself, on an explicit stack.

mod split;

use super::path::OpenHashes;
use super::{Depth, Event, Fold, Root, Task, Traversal};
use crate::problem::Node;
use crate::puzzle::{Child, batch_width, cost_left, hash_state, same_state, state_bytes};
use crate::table::Handle;
use crate::{
    AnyOrder, Children, Line, Monitor, NodeCounter, Puzzle, Reservation, Stop, Table, cost_after,
    has_unit_costs,
};

/// How a search goes.
#[derive(Clone, Default)]
pub struct Plan {
    /// Whether to move many positions down at a time. That is faster for an exhaustive search, and
    /// slower to reach a first goal.
    pub batched: bool,
    /// Whether to use the plain stack, which ignores the rest of this and any order.
    pub plain: bool,
    /// Whether one move may stand for its mirror images.
    pub symmetry: bool,
    /// Whether to follow only the best child, and never go back.
    pub greedy: bool,
    /// How positions that were met before are treated.
    pub duplicates: Duplicates,
}

/// How a search treats a position that it has met before.
///
/// A result that skipped a position for being on the current path holds only for that path, so it
/// must never be stored. The two cannot be combined.
#[derive(Clone, Default)]
pub enum Duplicates {
    /// It is searched again.
    #[default]
    Ignored,
    /// It is skipped if it is on the current path.
    OnPath,
    /// Its result is looked up.
    Table(Table),
}

impl Duplicates {
    /// The least that keeps a search of `P` from going round for ever.
    pub fn without_table<P: Puzzle>() -> Self {
        if P::REPEATS { Self::OnPath } else { Self::Ignored }
    }
}

/// A position whose children are being searched. The bottom frame has one above each root.
struct Open<V> {
    /// An index into `nodes`.
    node: u32,
    /// The open positions below it so far, which says how much its result is worth.
    work: u32,
    value: V,
}

/// A node that equals an open one in its own batch, and so takes that one's value.
struct Duplicate {
    node: u32,
    open: u32,
}

/// A batch of open positions and their children: where each starts on its stack.
struct Frame {
    opens: usize,
    duplicates: usize,
    nodes: usize,
    /// The children that still wait.
    waiting: std::ops::Range<usize>,
}

/// Smaller subtrees are searched again faster than a table that holds them can be paged in.
const WORTH_STORING: u32 = 4;

/// Slots for finding duplicates. A collision only hides a duplicate.
const BATCH_SLOTS: usize = 1024;

/// A depth-first search over one [`Task`].
pub struct Dfs<P: Puzzle, Q: Fold> {
    fold: Q,
    roots: Task<P>,
    /// The depth of the roots.
    base: usize,
    /// The positions that wait their turn or are being searched. A parent is an index into `opens`.
    nodes: Vec<Node<P>>,
    opens: Vec<Open<Q::Value>>,
    /// The heap memory that the values of `opens` own.
    value_bytes: usize,
    duplicates: Vec<Duplicate>,
    frames: Vec<Frame>,
    /// No frame below this has a waiting child.
    first_waiting: usize,
    /// The frames below this gave work away, so their values are partial and are never stored.
    partial_frames: usize,
    batch: Vec<P::State>,
    children: Children<P>,
    batch_slots: [u8; BATCH_SLOTS],
    width: usize,
    plan: Plan,
    table: Option<Handle>,
    on_path: Option<OpenHashes>,
    /// With `on_path`: for each root, the positions on the way to it.
    prefixes: Vec<Vec<P::State>>,
    counter: NodeCounter,
    /// The most memory that the stacks have taken. Their vectors keep that much.
    most_bytes: usize,
    /// That of the roots, which does not change.
    root_bytes: usize,
    memory: Reservation,
}

impl<P: Puzzle, Q: Fold> Dfs<P, Q> {
    /// A search that has not begun.
    pub fn new(puzzle: &P, fold: Q, roots: Task<P>, plan: &Plan, monitor: &Monitor) -> Self {
        let mut dfs = Self {
            fold,
            base: roots.first().map_or(0, Root::depth),
            roots: Vec::new(),
            nodes: Vec::new(),
            opens: Vec::new(),
            value_bytes: 0,
            duplicates: Vec::new(),
            frames: Vec::new(),
            first_waiting: 0,
            partial_frames: 0,
            batch: Vec::new(),
            children: Children::new(),
            batch_slots: [0; BATCH_SLOTS],
            width: if plan.batched { batch_width(puzzle) } else { 1 },
            plan: plan.clone(),
            table: if let Duplicates::Table(table) = &plan.duplicates {
                Some(table.handle())
            } else {
                None
            },
            on_path: matches!(plan.duplicates, Duplicates::OnPath).then(OpenHashes::default),
            prefixes: Vec::new(),
            counter: NodeCounter::new(monitor, puzzle),
            most_bytes: 0,
            root_bytes: Root::bytes_of(&roots, puzzle),
            memory: monitor.reserve(),
        };
        for (index, root) in roots.iter().enumerate() {
            dfs.add_root(puzzle, index as u32, root);
        }
        dfs.frames.push(Frame { opens: 0, duplicates: 0, nodes: 0, waiting: 0..dfs.nodes.len() });
        Self { roots, ..dfs }
    }

    fn add_root(&mut self, puzzle: &P, index: u32, root: &Root<P>) {
        let state = root.state.clone();
        let (bound, is_goal, cost) = (puzzle.bound(&state), puzzle.is_goal(&state), root.line.cost);
        let repeats = self.note_prefix(puzzle, root);
        let settled = match bound.filter(|_| !repeats) {
            Some(bound) => self.fold.settle(
                is_goal,
                cost_left(puzzle, is_goal, bound),
                Depth { moves: self.base, cost },
            ),
            None => Some(Q::dead_end()),
        };
        let mut above = Open { node: u32::MAX, work: 0, value: Q::dead_end() };
        if let Some(value) = settled {
            self.value_bytes += Q::accumulate(&mut above.value, &value, 1);
        } else {
            let hash = hash_state(puzzle, &state);
            self.nodes.push(Node {
                state,
                mv: None,
                parent: index,
                ways: 1,
                hash,
                cost,
                rank: (0, 0),
            });
        }
        self.opens.push(above);
    }

    /// Notes the positions on the way to `root`, if the plan asks, and says whether it is one of them.
    fn note_prefix(&mut self, puzzle: &P, root: &Root<P>) -> bool {
        let Some(on_path) = &mut self.on_path else { return false };
        let prefix: Vec<_> = root.line.states(puzzle).take(root.depth()).collect();
        prefix.iter().for_each(|state| on_path.insert(hash_state(puzzle, state)));
        let repeats = prefix.iter().any(|earlier| same_state(puzzle, earlier, &root.state));
        self.prefixes.push(prefix);
        repeats
    }

    /// Opens the next batch of the top frame's children and pushes its frame. If the first of them
    /// is a goal, returns that instead.
    #[inline]
    fn descend(&mut self, puzzle: &P, order: AnyOrder<P>) -> Option<usize> {
        let top = self.frames.len() - 1;
        let depth = self.base + top;
        let (opens, duplicates) = (self.opens.len(), self.duplicates.len());
        let mut waiting = self.frames[top].waiting.clone();
        // Equal batches fill lanes better than full ones and a remainder.
        let batches = waiting.len().div_ceil(self.counter.affordable(self.width));
        self.batch.clear();
        for index in waiting.start..waiting.start + waiting.len().div_ceil(batches) {
            if Q::SEEKS_GOALS && puzzle.is_goal(&self.nodes[index].state) {
                if !self.batch.is_empty() {
                    break;
                }
                self.frames[top].waiting.start = index + 1;
                let value = Q::goal(Depth { moves: depth, cost: self.nodes[index].cost });
                self.accumulate(index, &value, 0);
                return Some(index);
            }
            waiting.start += 1;
            self.open(puzzle, index);
        }
        self.frames[top].waiting = waiting;
        if !self.batch.is_empty() {
            let nodes = self.nodes.len();
            self.push_children(puzzle, order, opens, depth);
            self.frames.push(Frame { opens, duplicates, nodes, waiting: nodes..self.nodes.len() });
        }
        None
    }

    /// Adds a node to the batch, unless its value is known or is about to be.
    #[inline]
    fn open(&mut self, puzzle: &P, index: usize) {
        let Node { state, hash, cost, .. } = &self.nodes[index];
        if let Some(table) = &self.table {
            let word = table.get(*hash, puzzle.key(state).as_ref());
            if let Some(value) = word.and_then(|word| self.fold.entry_value(word, *cost)) {
                return self.accumulate(index, &value, 1);
            }
            let slot = &mut self.batch_slots[*hash as usize % BATCH_SLOTS];
            let earlier = usize::from(*slot);
            let open = self.opens.len() - self.batch.len() + earlier;
            if self.batch.get(earlier).is_some_and(|other| same_state(puzzle, state, other))
                && self.nodes[self.opens[open].node as usize].cost == *cost
            {
                return self.duplicates.push(Duplicate { node: index as u32, open: open as u32 });
            }
            *slot = self.batch.len() as u8;
        } else if let Some(on_path) = &mut self.on_path {
            on_path.insert(*hash);
        }
        self.batch.push(state.clone());
        self.opens.push(Open { node: index as u32, work: 0, value: Q::dead_end() });
    }

    /// Expands the batch, whose first open position is `opens`, and stacks what needs a search.
    #[inline]
    fn push_children(&mut self, puzzle: &P, order: AnyOrder<P>, opens: usize, depth: usize) {
        let mut children = std::mem::take(&mut self.children);
        puzzle.expand(&self.batch, &mut children);
        self.counter.add(std::mem::take(&mut children.made));
        let first = self.nodes.len();
        for Child { state, mv, parent, bound } in children.list.drain(..) {
            let (before, parent) = (&self.batch[parent as usize], opens + parent as usize);
            let ways = if self.plan.symmetry { puzzle.multiplicity(before, mv) } else { 1 };
            if ways == 0 {
                continue;
            }
            let so_far = if has_unit_costs(puzzle) {
                depth as u64
            } else {
                self.nodes[self.opens[parent].node as usize].cost
            };
            let (is_goal, cost) = (puzzle.is_goal(&state), cost_after(puzzle, so_far, before, mv));
            let left = cost_left(puzzle, is_goal, bound);
            if let Some(value) = self.fold.settle(is_goal, left, Depth { moves: depth + 1, cost }) {
                self.value_bytes += Q::accumulate(&mut self.opens[parent].value, &value, ways);
                continue;
            }
            let hash = if self.table.is_some() || self.on_path.is_some() {
                hash_state(puzzle, &state)
            } else {
                0
            };
            if let Some(table) = &self.table {
                table.prefetch(hash);
            } else if self.repeats(puzzle, &state, hash, parent) {
                continue;
            }

            self.nodes.push(Node {
                state,
                mv: Some(mv),
                parent: parent as u32,
                ways,
                hash,
                cost,
                rank: ((cost + left) as i64, 0),
            });
        }
        self.children = children;
        if let Some(order) = order {
            order.rank(puzzle, &self.batch, opens, &mut self.nodes[first..]);
            for siblings in self.nodes[first..].chunk_by_mut(|a, b| a.parent == b.parent) {
                Node::sort(siblings);
            }
        }
        if self.plan.greedy {
            self.nodes.truncate(first + 1);
        }
    }

    /// Pops the top frame, and hands each value to the table and to the parent.
    #[inline]
    fn close(&mut self, puzzle: &P) {
        let Some(frame) = self.frames.pop() else { return };
        let whole = self.frames.len() >= self.partial_frames;
        let (below, closing) = self.opens.split_at_mut(frame.opens);
        for duplicate in self.duplicates.drain(frame.duplicates..) {
            let node = &self.nodes[duplicate.node as usize];
            let value = &closing[duplicate.open as usize - frame.opens].value;
            self.value_bytes +=
                Q::accumulate(&mut below[node.parent as usize].value, value, node.ways);
        }
        for open in closing {
            let node = &self.nodes[open.node as usize];
            if let Some(table) = &mut self.table {
                if whole
                    && open.work >= WORTH_STORING
                    // A value on the heap is kept for good, so a second copy would only take memory.
                    && (Q::heap_bytes(&open.value) == 0
                        || table.get(node.hash, puzzle.key(&node.state).as_ref()).is_none())
                    && let Some(word) = self.fold.to_entry(&open.value, node.cost)
                {
                    table.put(node.hash, puzzle.key(&node.state).as_ref(), word, open.work);
                }
            } else if let Some(on_path) = &mut self.on_path {
                on_path.remove(node.hash);
            }
            let parent = &mut below[node.parent as usize];
            self.value_bytes += Q::accumulate(&mut parent.value, &open.value, node.ways);
            self.value_bytes -= Q::heap_bytes(&open.value);
            parent.work = parent.work.saturating_add(open.work).saturating_add(1);
        }
        self.opens.truncate(frame.opens);
        self.nodes.truncate(frame.nodes);
        self.partial_frames = self.partial_frames.min(self.frames.len());
        self.first_waiting = self.first_waiting.min(self.frames.len());
    }

    #[inline]
    fn accumulate(&mut self, node: usize, value: &Q::Value, work: u32) {
        let node = &self.nodes[node];
        let parent = &mut self.opens[node.parent as usize];
        self.value_bytes += Q::accumulate(&mut parent.value, value, node.ways);
        parent.work = parent.work.saturating_add(work);
    }

    /// A node and its ancestors, up to a root of the task.
    fn ancestry(&self, node: usize) -> impl Iterator<Item = &Node<P>> {
        std::iter::successors(self.nodes.get(node), |node| {
            self.nodes.get(self.opens[node.parent as usize].node as usize)
        })
    }

    /// The index of the root above `node`.
    fn root_of(&self, node: usize) -> usize {
        self.ancestry(node).last().map_or(0, |root| root.parent as usize)
    }

    fn line_to(&self, node: usize) -> Line<P::Move> {
        let Line { start, moves: first, .. } = &self.roots[self.root_of(node)].line;
        let mut moves: Vec<_> = self.ancestry(node).filter_map(|node| node.mv).collect();
        moves.extend(first.iter().rev());
        moves.reverse();
        Line { start: *start, moves, cost: self.nodes[node].cost }
    }

    /// Whether `state` is on the path to the open position `parent`, if the plan asks.
    #[inline]
    fn repeats(&self, puzzle: &P, state: &P::State, hash: u64, parent: usize) -> bool {
        self.on_path.as_ref().is_some_and(|on_path| on_path.contains(hash)) && {
            let node = self.opens[parent].node as usize;
            let same = |other: &P::State| same_state(puzzle, state, other);
            self.ancestry(node).any(|node| node.hash == hash && same(&node.state))
                || self.prefixes[self.root_of(node)].iter().any(same)
        }
    }
}

impl<P: Puzzle, Q: Fold> Traversal<P, Q> for Dfs<P, Q> {
    #[inline(never)]
    fn advance(&mut self, puzzle: &P, order: AnyOrder<P>) -> Event<P::Move> {
        loop {
            let top = self.frames.len() - 1;
            if self.frames[top].waiting.is_empty() {
                if top == 0 {
                    return Event::Finished;
                }
                self.close(puzzle);
            } else if self.counter.is_due() {
                return Event::Paused;
            } else if let Some(goal) = self.descend(puzzle, order) {
                self.counter.flush();
                return Event::Goal(self.line_to(goal));
            }
        }
    }

    fn check(&mut self, puzzle: &P) -> Result<(), Stop> {
        self.counter.check()?;
        self.fold.check()?;
        if let Some(table) = &mut self.table {
            table.maintain();
        }
        let stacks = self.nodes.len() * (size_of::<Node<P>>() + puzzle.heap_bytes())
            + self.opens.len() * size_of::<Open<Q::Value>>()
            + self.duplicates.len() * size_of::<Duplicate>()
            + self.frames.len() * size_of::<Frame>()
            + self.value_bytes;
        self.most_bytes = self.most_bytes.max(stacks);
        // A pause turns each position that waits into a root, with a line of its own.
        let root_bytes = Root::bytes_at(self.base + self.frames.len(), puzzle);
        let waiting = (self.nodes.len() + self.roots.len()).saturating_sub(self.opens.len());
        self.memory.resize(
            self.most_bytes
                + self.root_bytes
                + if self.counter.monitor().pauses() { waiting * root_bytes } else { 0 }
                + self.prefixes.len() * self.base * state_bytes(puzzle)
                + self.on_path.as_ref().map_or(0, OpenHashes::bytes),
        )
    }

    fn finish(mut self: Box<Self>, puzzle: &P) -> Q {
        self.partial_frames = self.frames.len();
        while self.frames.len() > 1 {
            self.close(puzzle);
        }
        for (root, above) in self.roots.iter().zip(&self.opens) {
            self.fold.add_root_value(&above.value, self.base, &root.ways);
        }
        self.fold
    }

    fn split(&mut self, puzzle: &P) -> Option<Task<P>> {
        self.give_half(puzzle)
    }

    fn split_all(&mut self) -> Vec<Task<P>> {
        self.give_all()
    }
}
