//! Starting the threads of a search. They take memory that the search does not count, so their number follows the
//! memory limit.

use std::num::NonZero;

use anyhow::{Context, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};

/// A stop must wait for every thread to run once, so more than this for each core would delay it.
const THREADS_A_CORE: usize = 8;
/// What a thread may touch of its stack and hold between two checks of the memory limit.
const THREAD_BYTES: usize = 1 << 20;
/// So many threads fit in what the program may take beyond the memory limit.
const FREE_THREADS: usize = 8;
/// The address space of a thread's stack, which is Rust's default.
const STACK_BYTES: usize = 2 << 20;

/// A pool of the threads that are `wanted`, or of fewer if they would take too much, and what they
/// leave of `memory` to the search.
pub(crate) fn start(
    wanted: Option<usize>,
    memory: Option<usize>,
) -> Result<(ThreadPool, Option<usize>)> {
    let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
    // Threads take at most a quarter of the memory limit, and an eighth of the address space.
    let within_memory = memory.map(|bytes| FREE_THREADS + bytes / 4 / THREAD_BYTES);
    let space = limited_address_space();
    if memory.or(space).is_some() {
        share_one_heap();
    }
    let within_space = space.map(|bytes| (bytes / 8 / STACK_BYTES).max(1));
    let most =
        within_memory.into_iter().chain(within_space).fold(THREADS_A_CORE * cores, usize::min);
    // With 0, rayon takes all the cores, or its own variable RAYON_NUM_THREADS.
    let threads = wanted.map_or(if cores > most { most } else { 0 }, |wanted| wanted.min(most));
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    let pool = pool.context("cannot start the threads; try fewer --threads")?;
    let taken = pool.current_num_threads().min(most).saturating_sub(FREE_THREADS) * THREAD_BYTES;
    Ok((pool, memory.map(|bytes| bytes - taken)))
}

/// Left to itself, glibc gives each thread a heap. Each reserves 64 MiB of address space, and keeps
/// from the others what is freed in it.
fn share_one_heap() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[allow(unsafe_code)]
    // SAFETY: this only sets a number in the allocator, and the pool's threads do not exist yet.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
}

/// The limit of `ulimit -v`, if there is one.
#[cfg(unix)]
fn limited_address_space() -> Option<usize> {
    rustix::process::getrlimit(rustix::process::Resource::As).current?.try_into().ok()
}

#[cfg(not(unix))]
fn limited_address_space() -> Option<usize> {
    None
}
