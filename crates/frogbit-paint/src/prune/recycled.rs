//! Planes on the heap that are used again. Pruning a position makes some two hundred, and without
//! this the allocator takes longer than the rules.

use std::any::Any;
use std::cell::RefCell;
use std::sync::{Mutex, PoisonError};

use frogbit_engine::board::Storage;

/// A `Vec<Vec<L>>`, for one kind of lanes `L`.
type FreeList = Box<dyn Any + Send>;

thread_local! {
    static FREE: RefCell<Option<FreeList>> = const { RefCell::new(None) };
}

/// As many words as a board needs.
#[derive(Clone, Copy, Default)]
pub(crate) struct Recycled;

#[derive(Clone)]
pub(crate) struct Buffer<T: 'static>(Vec<T>);

/// The free lists of one search, while no thread is using them.
#[derive(Default)]
pub(crate) struct FreeLists(Mutex<Vec<FreeList>>);

/// While this lives, the thread's planes come from a free list and go back to it.
pub(crate) struct Recycling<'a>(&'a FreeLists);

impl FreeLists {
    pub(crate) fn recycle<L: Send + 'static>(&self) -> Recycling<'_> {
        let mut lists = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let own = lists.iter().position(|list| list.is::<Vec<Vec<L>>>());
        FREE.set(Some(
            own.map_or_else(|| Box::new(Vec::<Vec<L>>::new()) as _, |own| lists.swap_remove(own)),
        ));
        Recycling(self)
    }
}

impl Drop for Recycling<'_> {
    fn drop(&mut self) {
        self.0.0.lock().unwrap_or_else(PoisonError::into_inner).extend(FREE.take());
    }
}

#[inline]
fn with_free_list<T: 'static, R>(work: impl FnOnce(&mut Vec<Vec<T>>) -> R) -> Option<R> {
    FREE.try_with(|free| free.borrow_mut().as_mut()?.downcast_mut().map(work)).ok()?
}

impl Storage for Recycled {
    const WORDS: Option<usize> = None;
    type Array<T: Copy + Send + Sync + 'static> = Buffer<T>;

    #[inline(never)]
    fn array<T: Copy + Send + Sync + 'static>(value: T, len: usize) -> Buffer<T> {
        let Some(mut words) = with_free_list(Vec::pop).flatten() else {
            return Buffer(vec![value; len]);
        };
        words.clear();
        words.resize(len, value);
        Buffer(words)
    }

    #[inline(never)]
    fn scratch<T: Copy + Send + Sync + 'static>(value: T, len: usize) -> Buffer<T> {
        let used = with_free_list(Vec::pop).flatten().filter(|words| words.len() == len);
        Buffer(used.unwrap_or_else(|| vec![value; len]))
    }
}

impl<T> Drop for Buffer<T> {
    #[inline(never)]
    fn drop(&mut self) {
        with_free_list(|free| free.push(std::mem::take(&mut self.0)));
    }
}

impl<T> AsRef<[T]> for Buffer<T> {
    #[inline(always)]
    fn as_ref(&self) -> &[T] {
        &self.0
    }
}

impl<T> AsMut<[T]> for Buffer<T> {
    #[inline(always)]
    fn as_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}
