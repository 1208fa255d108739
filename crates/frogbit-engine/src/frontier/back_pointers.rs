//! The choices that a sweep made, kept so that its best solution can be read back. They go to disk when memory is short.

use std::io::{self, ErrorKind};

use frogbit_search::{Monitor, Reservation, Scratch, Spilled, Stop};

use super::erased::Legs;
use super::survivors::Survivors;
use crate::checkpoint::{Reader, Writer};
use crate::{Halt, Run};

/// The pointers that are held, spilled and gone through at a time.
const PAGE: usize = 1 << 14;
/// Most ways die within a leg or two, so only this many of the last legs are pruned.
const PRUNED_LEGS: usize = 3;
/// The lists of spilled pages may take this much beyond the memory limit, since the layer may hold all of that.
const GRANTED_FOR_LISTS: usize = 4 << 20;

/// The best way to a state at the end of a leg, from a state at its start.
#[derive(Clone, Copy)]
pub(super) struct Pointer {
    /// The number of that earlier state.
    pub(super) origin: u32,
    /// The latest choice is lowest.
    pub(super) choices: u64,
}

/// A [`Pointer`] without its padding.
type Packed = [u32; 3];

impl From<Pointer> for Packed {
    fn from(Pointer { origin, choices }: Pointer) -> Self {
        [origin, choices as u32, (choices >> 32) as u32]
    }
}

impl From<Packed> for Pointer {
    fn from([origin, low, high]: Packed) -> Self {
        Self { origin, choices: u64::from(high) << 32 | u64::from(low) }
    }
}

/// The choice at each step, from the last to the first, given the `choices` of each leg in that order.
pub(super) fn by_step(
    choices: impl Iterator<Item = u64>,
    Legs { steps, leg, bits }: Legs,
) -> impl Iterator<Item = u16> {
    let lengths = std::iter::once((steps + leg - 1) % leg + 1).chain(std::iter::repeat(leg));
    choices.zip(lengths).flat_map(move |(choices, length)| {
        (0..length as u32).map(move |step| (choices >> (bits * step) & !(!0 << bits)) as u16)
    })
}

enum Page {
    Held(Vec<Packed>),
    Spilled(Spilled<Packed>),
}

impl Page {
    fn len(&self) -> usize {
        match self {
            Self::Held(pointers) => pointers.len(),
            Self::Spilled(pointers) => pointers.len(),
        }
    }

    fn read<'a>(&'a self, buffer: &'a mut Vec<Packed>) -> Result<&'a [Packed], Stop> {
        match self {
            Self::Held(pointers) => Ok(pointers),
            Self::Spilled(pointers) => Ok(pointers.read(buffer)?),
        }
    }
}

/// The pointers of the states at the end of one leg, in the order of their numbers.
type Leg = Vec<Page>;

fn len_of(leg: &Leg) -> usize {
    leg.iter().map(Page::len).sum()
}

/// Decides where pages lie, and charges for those in memory.
struct Pager {
    /// Once memory has been short, every page goes to disk.
    is_on_disk: bool,
    scratch: Scratch,
    memory: Reservation,
    bytes: usize,
}

impl Pager {
    /// What lists a page, and perhaps its leg, in vectors that may be half empty.
    const LISTED_BYTES: usize = 2 * (size_of::<Page>() + size_of::<Leg>());

    fn store(&mut self, mut pointers: Vec<Packed>) -> Result<Page, Stop> {
        self.bytes += Self::LISTED_BYTES;
        if !self.is_on_disk && self.memory.resize(self.bytes + size_of_val(&pointers[..])).is_ok() {
            self.bytes += size_of_val(&pointers[..]);
            pointers.shrink_to_fit();
            return Ok(Page::Held(pointers));
        }
        self.is_on_disk = true;
        self.scratch.write(&pointers).map(Page::Spilled)
    }

    /// Makes the charge what the pages now take.
    fn settle(&mut self) -> Result<(), Stop> {
        self.memory.resize(self.bytes.saturating_sub(if self.is_on_disk {
            GRANTED_FOR_LISTS
        } else {
            0
        }))
    }

    fn take(&mut self, page: Page) -> Result<Vec<Packed>, Stop> {
        self.bytes -= Self::LISTED_BYTES;
        match page {
            Page::Held(pointers) => {
                self.bytes -= size_of_val(&pointers[..]);
                Ok(pointers)
            }
            Page::Spilled(spilled) => {
                let mut pointers = Vec::new();
                spilled.read(&mut pointers)?;
                Ok(pointers)
            }
        }
    }

    /// Lets `change` work on each page of `leg` in turn, and stores it anew.
    fn rewrite(
        &mut self,
        leg: &mut Leg,
        monitor: &Monitor,
        mut change: impl FnMut(&mut Vec<Packed>),
    ) -> Result<(), Stop> {
        for page in std::mem::take(leg) {
            let mut pointers = self.take(page)?;
            change(&mut pointers);
            if !pointers.is_empty() {
                leg.push(self.store(pointers)?);
            }
            monitor.check_unless_saved()?;
        }
        Ok(())
    }
}

/// Every leg so far. After a failure of any method, they are of no more use. See [`Monitor::check_unless_saved`].
pub(super) struct BackPointers {
    legs: Vec<Leg>,
    /// The leg that is being recorded, and its last page.
    newest: Leg,
    page: Vec<Packed>,
    pager: Pager,
    /// How many of the first legs are wholly on disk.
    spilled_legs: usize,
    monitor: Monitor,
}

impl BackPointers {
    pub(super) fn new(run: &Run) -> Self {
        let monitor = run.monitor().clone();
        let pager = Pager {
            is_on_disk: false,
            scratch: monitor.scratch(),
            memory: monitor.reserve(),
            bytes: 0,
        };
        Self {
            legs: Vec::new(),
            newest: Vec::new(),
            page: Vec::new(),
            pager,
            spilled_legs: 0,
            monitor,
        }
    }

    /// Whether a leg of so many `states` would go to disk only because something else holds the memory.
    pub(super) fn would_spill(&self, states: usize) -> bool {
        !self.pager.is_on_disk
            && !self.pager.memory.has_room_for(states.saturating_mul(size_of::<Packed>()))
    }

    /// Moves all the legs to disk, those to come too.
    pub(super) fn spill(&mut self) -> Result<(), Stop> {
        self.pager.is_on_disk = true;
        for leg in &mut self.legs[self.spilled_legs..] {
            if leg.iter().any(|page| matches!(page, Page::Held(_))) {
                self.pager.rewrite(leg, &self.monitor, |_| {})?;
            }
        }
        self.spilled_legs = self.legs.len();
        self.pager.settle()
    }

    /// Adds the pointer of the next state of the newest leg.
    #[inline]
    pub(super) fn push(&mut self, pointer: Pointer) -> Result<(), Stop> {
        self.page.push(pointer.into());
        if self.page.len() == PAGE { self.end_page() } else { Ok(()) }
    }

    fn end_page(&mut self) -> Result<(), Stop> {
        let page = self.pager.store(self.page.clone())?;
        self.newest.push(page);
        self.page.clear();
        Ok(())
    }

    /// Ends the newest leg.
    pub(super) fn end_leg(&mut self) -> Result<(), Stop> {
        self.end_page()?;
        self.legs.push(std::mem::take(&mut self.newest));
        if self.pager.is_on_disk { self.spill() } else { Ok(()) }
    }

    /// Drops the ways of the last few legs that no later one continues, as far as there is memory to find them.
    pub(super) fn prune(&mut self) -> Result<(), Stop> {
        let Self { legs, pager, monitor, .. } = self;
        let (mut buffer, mut memory) = (Vec::new(), monitor.reserve());
        for index in (1..legs.len()).rev().take(PRUNED_LEGS) {
            let [earlier, later, ..] = &mut legs[index - 1..] else { break };
            let Ok(mut survivors) = Survivors::among(len_of(earlier), &mut memory) else { break };
            for page in &*later {
                page.read(&mut buffer)?.iter().for_each(|&[origin, ..]| survivors.insert(origin));
                monitor.check_unless_saved()?;
            }
            let mut numbers = 0..;
            pager.rewrite(earlier, monitor, |pointers| {
                pointers
                    .retain(|_| numbers.next().is_some_and(|number| survivors.contains(number)));
            })?;
            let new_number = survivors.into_numbering();
            pager.rewrite(later, monitor, |pointers| {
                pointers.iter_mut().for_each(|[origin, ..]| *origin = new_number(*origin));
            })?;
        }
        pager.settle()
    }

    /// The pointers of the last leg.
    pub(super) fn last_leg(&self) -> Result<Vec<Pointer>, Stop> {
        let (mut pointers, mut buffer) = (Vec::new(), Vec::new());
        for page in self.legs.last().into_iter().flatten() {
            pointers.extend(page.read(&mut buffer)?.iter().map(|&packed| Pointer::from(packed)));
        }
        Ok(pointers)
    }

    /// The choices of each leg, from the last to the first, on the way to the state with this `number`.
    pub(super) fn way_to(&self, mut number: u32) -> Result<Vec<u64>, Stop> {
        let (mut way, mut buffer) = (Vec::new(), Vec::new());
        for leg in self.legs.iter().rev() {
            let (mut pages, mut place) = (&leg[..], number as usize);
            while place >= pages[0].len() {
                (place, pages) = (place - pages[0].len(), &pages[1..]);
            }
            let Pointer { origin, choices } = pages[0].read(&mut buffer)?[place].into();
            way.push(choices);
            number = origin;
        }
        Ok(way)
    }

    pub(super) fn save(&self, to: &mut Writer) -> io::Result<()> {
        let mut buffer = Vec::new();
        for leg in &self.legs {
            to.number(len_of(leg) as u64)?;
            for page in leg {
                for &packed in page.read(&mut buffer).map_err(io::Error::other)? {
                    let Pointer { origin, choices } = packed.into();
                    to.number(origin.into()).and_then(|()| to.word(choices))?;
                }
            }
        }
        Ok(())
    }

    /// Reads the ways of `legs` legs, of which the last leads to at least `states` states.
    pub(super) fn load(
        from: &mut Reader,
        legs: usize,
        states: usize,
        run: &Run,
    ) -> Result<Self, Halt> {
        let (mut pointers, mut origins) = (Self::new(run), 1);
        for _ in 0..legs {
            let len = from.below(u32::MAX as usize)?;
            for index in 0..len {
                run.monitor().check_at(index)?;
                pointers
                    .push(Pointer { origin: from.below(origins)? as u32, choices: from.word()? })?;
            }
            pointers.end_leg()?;
            origins = len;
        }
        if origins < states {
            return Err(io::Error::from(ErrorKind::InvalidData).into());
        }
        Ok(pointers)
    }
}
