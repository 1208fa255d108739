//! Depth-first search with a table and an order, on an explicit stack.

use super::fold::Fold;
use super::path::OpenHashes;
use super::payoff::Payoff;
use super::waiting::{Gift, Waiting};
use super::width::Width;
use super::{Batching, Duplicates, Event, Plan, Root, Split, Task, Traversal};
use crate::kernel::{Batch, Kernel, Node, Parents, Purpose, Request, States, Verdict};
use crate::limits::NodeCounter;
use crate::puzzle::{Line, Shape};
use crate::table::Handle;
use crate::{Count, Monitor, Reservation, Stop, hash_words};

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
    states: usize,
    /// Whether the table is used for those children.
    is_tabled: bool,
}

/// Smaller subtrees are searched again faster than a table that holds them can be paged in.
const WORTH_STORING: u32 = 4;

/// Slots for finding duplicates. A collision only hides a duplicate.
const BATCH_SLOTS: usize = 1024;

/// A depth-first search over one [`Task`].
pub(super) struct Dfs<'k, Q: Fold> {
    fold: Q,
    roots: Task<'k>,
    /// The positions that wait their turn or are being searched. A parent is an index into `opens`.
    nodes: Vec<Node>,
    states: States<'k>,
    /// The length of `states`.
    states_len: usize,
    opens: Vec<Open<Q::Value>>,
    /// The heap memory that the values of `opens` own.
    value_bytes: usize,
    duplicates: Vec<Duplicate>,
    frames: Vec<Frame>,
    waiting: Waiting,
    /// The frames below this gave work away, so their values are partial and are never stored.
    partial_frames: usize,
    /// For each position of the batch: its index in `nodes`, and what the ceiling cut off below it.
    batch: Vec<u32>,
    cuts: Vec<u64>,
    keys: Vec<u64>,
    batch_slots: [u8; BATCH_SLOTS],
    width: Width,
    /// Whether equal positions of one batch are searched only once.
    merges: bool,
    request: Request,
    is_greedy: bool,
    shape: Shape,
    table: Option<Handle>,
    payoff: Payoff,
    /// Whether every position needs a hash, with the table or without.
    always_hashes: bool,
    on_path: Option<OpenHashes>,
    /// With `on_path`: for each root, the keys of the positions on the way to it.
    prefixes: Vec<Vec<Vec<u64>>>,
    counter: NodeCounter,
    /// The most memory that the stacks have taken. Their vectors keep that much.
    most_bytes: usize,
    /// That of the roots and their prefixes, which does not change.
    root_bytes: usize,
    memory: Reservation,
}

impl<'k, Q: Fold> Dfs<'k, Q> {
    /// A search that has not begun.
    pub(super) fn new(
        kernel: &'k Kernel,
        fold: Q,
        roots: Task<'k>,
        plan: &Plan,
        monitor: &Monitor,
    ) -> Result<Self, Stop> {
        let (base, shape) = (roots.first().map_or(0, Root::depth), kernel.shape());
        let has_table = matches!(plan.duplicates, Duplicates::Table(_));
        let mut dfs = Self {
            fold,
            roots: Vec::new(),
            nodes: Vec::new(),
            states: kernel.states(),
            states_len: 0,
            opens: Vec::new(),
            value_bytes: 0,
            duplicates: Vec::new(),
            frames: vec![Frame {
                opens: 0,
                duplicates: 0,
                nodes: 0,
                states: 0,
                is_tabled: has_table,
            }],
            waiting: Waiting::new(0, base, shape),
            partial_frames: 0,
            batch: Vec::new(),
            cuts: Vec::new(),
            keys: Vec::new(),
            batch_slots: [0; BATCH_SLOTS],
            width: Width::new(plan.batching, shape),
            merges: plan.batching != Batching::Listing,
            request: Request { folds: plan.symmetry, order: plan.order, ..Request::default() },
            is_greedy: plan.batching == Batching::Greedy,
            shape,
            table: if let Duplicates::Table(table) = &plan.duplicates {
                Some(table.handle())
            } else {
                None
            },
            payoff: Payoff::new(),
            always_hashes: matches!(plan.duplicates, Duplicates::OnPath)
                || plan.order.is_some_and(|order| order.purpose != Purpose::Siblings),
            on_path: matches!(plan.duplicates, Duplicates::OnPath).then(OpenHashes::new),
            prefixes: Vec::new(),
            counter: NodeCounter::new(monitor, shape.nodes_for_a_check()),
            most_bytes: 0,
            root_bytes: Root::bytes_of(&roots, shape),
            memory: monitor.reserve(),
        };
        for root in &roots {
            let repeats = dfs.note_prefix(kernel, root)?;
            dfs.add_root(root, repeats);
        }
        dfs.states_len = dfs.nodes.len();
        Ok(Self { roots, waiting: Waiting::new(dfs.nodes.len(), base, shape), ..dfs })
    }

    fn add_root(&mut self, root: &Root<'k>, repeats: bool) {
        let (cost, is_goal) = (root.line.cost, root.state.is_goal());
        self.fold.limit(&mut self.request, root.depth());
        let judge = |left| self.request.judge(cost, left, is_goal, self.shape.has_unit_costs);
        let value = match root.state.cost_left().filter(|_| !repeats).map(judge) {
            None | Some(Verdict::TooLong) => Q::dead_end(),
            Some(Verdict::Cut(total)) => Q::cut(total),
            Some(Verdict::Admitted) if is_goal && !Q::SEEKS_GOALS => Q::goal(cost),
            Some(Verdict::Admitted) => {
                self.nodes.push(root.enter(self.opens.len(), &mut self.states));
                Q::dead_end()
            }
        };
        let mut above = Open { node: u32::MAX, work: 0, value: Q::dead_end() };
        self.value_bytes += Q::accumulate(&mut above.value, &value, 1);
        self.opens.push(above);
    }

    /// Notes the positions on the way to `root`, if the plan asks, and says whether it is one of them.
    fn note_prefix(&mut self, kernel: &Kernel, root: &Root) -> Result<bool, Stop> {
        let Some(on_path) = &mut self.on_path else { return Ok(false) };
        let (prefix, key) = (root.earlier_keys(kernel, self.counter.monitor())?, root.state.key());
        prefix.iter().for_each(|key| on_path.push(hash_words(key)));
        self.root_bytes += prefix.len() * (size_of_val(&key[..]) + 2 * size_of_val(&key));
        let repeats = prefix.contains(&key);
        self.prefixes.push(prefix);
        Ok(repeats)
    }

    /// Opens the nodes of `batch` whose values are not known or about to be, and pushes their frame.
    #[inline]
    fn descend(&mut self, batch: std::ops::Range<usize>) -> Result<(), Stop> {
        let (opens, duplicates) = (self.opens.len(), self.duplicates.len());
        self.batch.clear();
        let level = self.waiting.top();
        if self.frames[level].is_tabled {
            self.open_unknown(batch);
        } else {
            if let Some(on_path) = &mut self.on_path {
                self.nodes[batch.clone()].iter().for_each(|node| on_path.push(node.hash));
            }
            let nodes = batch.start as u32..batch.end as u32;
            self.batch.extend(nodes.clone());
            self.opens.extend(nodes.map(|node| Open { node, work: 0, value: Q::dead_end() }));
        }
        if !self.batch.is_empty() {
            let (nodes, states) = (self.nodes.len(), self.states_len);
            let is_tabled = self.table.is_some() && self.payoff.pays(level + 1);
            self.frames.push(Frame { opens, duplicates, nodes, states, is_tabled });
            self.push_children(opens, is_tabled)?;
            self.waiting.push(nodes..self.nodes.len());
        }
        Ok(())
    }

    /// Opens the nodes of `batch` that the table does not settle.
    #[inline]
    fn open_unknown(&mut self, batch: std::ops::Range<usize>) {
        let Self { fold, nodes, opens, keys, table: Some(table), .. } = self else { return };
        self.states.keys(&nodes[batch.clone()], keys);
        let (key_words, first_open) = (table.key_words(), opens.len());
        assert!(keys.len() == batch.len() * key_words, "every key must have the same length");
        let key = |index: usize| &keys[(index - batch.start) * key_words..][..key_words];
        for (node, index) in nodes[batch.clone()].iter().zip(batch.clone()) {
            let word = table.get(node.hash, key(index));
            if let Some(value) = word.and_then(|word| fold.entry_value(word, node.cost)) {
                let parent = &mut opens[node.parent as usize];
                self.value_bytes += Q::accumulate(&mut parent.value, &value, node.ways);
                parent.work = parent.work.saturating_add(1);
                continue;
            }
            let slot = &mut self.batch_slots[node.hash as usize % BATCH_SLOTS];
            let open = first_open + usize::from(*slot);
            let is_same = |other: usize| {
                (nodes[other].hash, nodes[other].cost) == (node.hash, node.cost)
                    && key(other) == key(index)
            };
            if self.merges && opens.get(open).is_some_and(|earlier| is_same(earlier.node as usize))
            {
                self.duplicates.push(Duplicate { node: index as u32, open: open as u32 });
                continue;
            }
            *slot = self.batch.len() as u8;
            self.batch.push(index as u32);
            opens.push(Open { node: index as u32, work: 0, value: Q::dead_end() });
        }
        self.payoff.note_answers(self.waiting.top(), batch.len() - self.batch.len());
    }

    /// Expands the batch, whose first open position is `opens`, and stacks what needs a search.
    #[inline]
    fn push_children(&mut self, opens: usize, is_tabled: bool) -> Result<(), Stop> {
        self.request.hashes = is_tabled || self.always_hashes;
        self.fold.limit(&mut self.request, self.waiting.depth() + 1);
        let Self { states, request, nodes, cuts, .. } = self;
        let (first, monitor) = (nodes.len(), self.counter.monitor());
        cuts.resize(cuts.len().max(self.batch.len()), u64::MAX);
        let batch = Batch { parents: Parents::Own(&self.batch), first: opens as u32 };
        let expanded = states.expand(batch, request, nodes, cuts, monitor)?;
        self.counter.add(expanded.made);
        self.states_len = expanded.states;
        if self.request.ceiling.is_some() {
            for (open, total) in self.opens[opens..].iter_mut().zip(&mut self.cuts) {
                open.value = Q::cut(std::mem::replace(total, u64::MAX));
            }
        }
        if let Some(table) = self.table.as_ref().filter(|_| is_tabled) {
            self.nodes[first..].iter().for_each(|node| table.prefetch(node.hash));
        }
        if expanded.has_goal && !Q::SEEKS_GOALS || self.on_path.is_some() {
            self.drop_settled(first);
        }
        if self.request.order.is_some() {
            self.nodes[first..].chunk_by_mut(|a, b| a.parent == b.parent).for_each(Node::sort);
        }
        if self.is_greedy {
            self.nodes.truncate(first + 1);
        }
        Ok(())
    }

    /// Drops the nodes from `first` on that need no search: goals, whose values go to their parents,
    /// and positions that came earlier on their paths.
    fn drop_settled(&mut self, first: usize) {
        let mut kept = first;
        for index in first..self.nodes.len() {
            let node = &self.nodes[index];
            if node.is_goal && !Q::SEEKS_GOALS {
                let parent = &mut self.opens[node.parent as usize];
                self.value_bytes +=
                    Q::accumulate(&mut parent.value, &Q::goal(node.cost), node.ways);
            } else if !self.repeats(node) {
                if kept < index {
                    self.nodes[kept] = *node;
                }
                kept += 1;
            }
        }
        self.nodes.truncate(kept);
    }

    /// Pops the top frame, and hands each value to the table and to the parent.
    #[inline]
    fn close(&mut self) {
        let Some(frame) = self.frames.pop() else { return };
        let level = self.frames.len() - 1;
        if self.frames[level].is_tabled && self.frames.len() >= self.partial_frames {
            self.store(frame.opens);
        }
        let (below, closing) = self.opens.split_at_mut(frame.opens);
        let (mut work, mut value_bytes) = (closing.len() as u64, self.value_bytes);
        for duplicate in self.duplicates.drain(frame.duplicates..) {
            let node = &self.nodes[duplicate.node as usize];
            let value = &closing[duplicate.open as usize - frame.opens].value;
            value_bytes += Q::accumulate(&mut below[node.parent as usize].value, value, node.ways);
        }
        for open in &*closing {
            let node = &self.nodes[open.node as usize];
            let parent = &mut below[node.parent as usize];
            value_bytes += Q::accumulate(&mut parent.value, &open.value, node.ways);
            value_bytes -= Q::heap_bytes(&open.value);
            parent.work = parent.work.saturating_add(open.work.saturating_add(1));
            work += u64::from(open.work);
        }
        self.value_bytes = value_bytes;
        if let Some(on_path) = &mut self.on_path {
            on_path.pop(closing.len());
        } else if self.table.is_some() {
            self.payoff.note_work(level, self.frames[level].is_tabled, closing.len(), work);
        }
        self.width.note_closed(self.opens.len() - frame.opens);
        self.opens.truncate(frame.opens);
        self.nodes.truncate(frame.nodes);
        if self.states_len > frame.states {
            self.states.truncate(frame.states);
            self.states_len = frame.states;
        }
        self.partial_frames = self.partial_frames.min(self.frames.len());
    }

    /// Stores the values of the open positions from number `first` on, where that is worth it.
    #[inline]
    fn store(&mut self, first: usize) {
        let Self { fold, nodes, opens, keys, table: Some(table), .. } = self else { return };
        for open in opens[first..].iter().filter(|open| open.work >= WORTH_STORING) {
            let node = &nodes[open.node as usize];
            self.states.key(node.place, keys);
            // A value on the heap is kept for good, so a second copy would only take memory.
            let is_new = Q::heap_bytes(&open.value) == 0 || table.get(node.hash, keys).is_none();
            if is_new && let Some(word) = fold.to_entry(&open.value, node.cost) {
                table.put(node.hash, keys, word, open.work);
            }
        }
    }

    /// A node and its ancestors, up to a root of the task.
    fn ancestry<'a>(&'a self, node: &'a Node) -> impl Iterator<Item = &'a Node> {
        std::iter::successors(Some(node), |node| {
            self.nodes.get(self.opens[node.parent as usize].node as usize)
        })
    }

    /// The index of the root above `node`.
    fn root_of(&self, node: &Node) -> usize {
        self.ancestry(node).last().map_or(0, |root| root.parent as usize)
    }

    fn line_to(&self, node: &Node) -> Line {
        let Line { start, moves: first, .. } = &self.roots[self.root_of(node)].line;
        let mut moves: Vec<_> = self.ancestry(node).map(|node| node.mv).collect();
        // No move made the root.
        moves.pop();
        moves.extend(first.iter().rev());
        moves.reverse();
        Line { start: *start, moves, cost: node.cost }
    }

    /// Whether the position of `node` came earlier on its path, if the plan asks.
    #[inline]
    fn repeats(&self, node: &Node) -> bool {
        self.on_path.as_ref().is_some_and(|on_path| on_path.contains(node.hash)) && {
            let is_same = |other: &Node| {
                other.hash == node.hash
                    && self.states.has_same_key(node.place, &*self.states, other.place)
            };
            self.ancestry(node).skip(1).any(is_same)
                || self.prefixes[self.root_of(node)].contains(&self.states.get(node.place).key())
        }
    }

    /// For each open position at `level`, the lines of play that it stands for, given those of the
    /// level `above`.
    fn ways(&self, level: usize, above: &[Count]) -> Vec<Count> {
        let (frame, next) = (&self.frames[level], self.frames.get(level + 1));
        let opens = frame.opens..next.map_or(self.opens.len(), |next| next.opens);
        let duplicates = &self.duplicates
            [frame.duplicates..next.map_or(self.duplicates.len(), |next| next.duplicates)];
        let mut ways = vec![Count::default(); opens.len()];
        let lines = opens.map(|open| (self.opens[open].node, open));
        let repeats = duplicates.iter().map(|duplicate| (duplicate.node, duplicate.open as usize));
        for (node, open) in lines.chain(repeats) {
            let node = &self.nodes[node as usize];
            let before = &above[node.parent as usize - self.frames[level - 1].opens];
            ways[open - frame.opens].add(before, node.ways);
        }
        ways
    }
}

impl<'k, Q: Fold> Traversal<'k, Q> for Dfs<'k, Q> {
    fn advance(&mut self) -> Result<Event, Stop> {
        loop {
            let width = self.counter.affordable(self.width.on(self.waiting.top()));
            let mut batch = self.waiting.next_batch(width);
            if batch.is_empty() {
                if !self.waiting.pop() {
                    return Ok(Event::Finished);
                }
                self.close();
                continue;
            } else if self.counter.is_due() {
                return Ok(Event::Paused);
            }
            // A goal ends a batch, and is given once all that comes before it is searched.
            if Q::SEEKS_GOALS
                && let Some(goal) = batch.clone().find(|&at| self.nodes[at].is_goal)
            {
                batch.end = goal;
            }
            if !batch.is_empty() {
                self.waiting.take(batch.len());
                self.descend(batch)?;
                continue;
            }
            self.waiting.take(1);
            let goal = &self.nodes[batch.start];
            Q::accumulate(&mut self.opens[goal.parent as usize].value, &Q::goal(goal.cost), 1);
            self.counter.flush();
            return Ok(Event::Goal(self.line_to(goal)));
        }
    }

    fn check(&mut self) -> Result<(), Stop> {
        self.counter.check()?;
        self.fold.check()?;
        if let Some(table) = &mut self.table {
            table.maintain();
        }
        let stacks = size_of_val(&self.nodes[..])
            + self.states_len * self.shape.listed_bytes
            + size_of_val(&self.opens[..])
            + size_of_val(&self.duplicates[..])
            + size_of_val(&self.frames[..])
            + size_of_val(&self.keys[..])
            + self.payoff.bytes()
            + self.value_bytes;
        self.most_bytes = self.most_bytes.max(stacks);
        self.memory.resize(
            self.most_bytes
                + self.states.inherited_bytes()
                + self.root_bytes
                + self.waiting.bytes(self.counter.monitor().pauses())
                + self.on_path.as_ref().map_or(0, OpenHashes::bytes),
        )
    }

    fn split(&mut self, split: Split) -> Vec<Task<'k>> {
        let (mut ways, mut reached) = (None, 0);
        let gifts = self.waiting.give(split);
        self.partial_frames =
            self.partial_frames.max(gifts.last().map_or(0, |last| last.level + 1));
        let task = |Gift { level, places }| {
            let of_roots = || self.roots.iter().map(|root| root.ways.clone().into()).collect();
            let ways: &mut Vec<Count> = ways.get_or_insert_with(of_roots);
            while reached < level {
                reached += 1;
                *ways = self.ways(reached, ways);
            }
            let root = |node: &Node| Root {
                line: self.line_to(node),
                state: self.states.get(node.place),
                previous: None,
                ways: ways[node.parent as usize - self.frames[level].opens].to_big() * node.ways,
            };
            self.nodes[places].iter().map(root).collect()
        };
        gifts.into_iter().map(task).collect()
    }

    fn finish(mut self: Box<Self>) -> Q {
        self.partial_frames = self.frames.len();
        while self.frames.len() > 1 {
            self.close();
        }
        for (root, above) in self.roots.iter().zip(&self.opens) {
            self.fold.add_root_value(&above.value, root.depth(), &root.ways);
        }
        self.fold
    }
}
