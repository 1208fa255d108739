//! Zeroed memory for the table.

use std::sync::atomic::AtomicU64;

/// Fresh pages are zero and cost nothing until touched, so the table is never cleared.
#[cfg(any(unix, windows))]
pub(super) struct Pages(memmap2::MmapRaw);

#[cfg(any(unix, windows))]
impl Pages {
    pub(super) fn new(bytes: usize) -> Option<Self> {
        let map = memmap2::MmapMut::map_anon(bytes).ok()?;
        // Huge pages save a TLB miss on every probe. The table works without them.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Some(Self(map.into()))
    }

    #[inline(always)]
    pub(super) fn words(&self) -> &[AtomicU64] {
        // SAFETY: the mapping is page-aligned, writable, zeroed when made and alive as long as
        // `self`. It is anonymous, and reached only through these atomics.
        unsafe { std::slice::from_raw_parts(self.0.as_ptr().cast(), self.0.len() / 8) }
    }
}

/// WebAssembly has no pages to map.
#[cfg(not(any(unix, windows)))]
pub(super) struct Pages(Vec<AtomicU64>);

#[cfg(not(any(unix, windows)))]
impl Pages {
    pub(super) fn new(bytes: usize) -> Option<Self> {
        let mut words = Vec::new();
        words.try_reserve_exact(bytes / 8).ok()?;
        words.resize_with(bytes / 8, AtomicU64::default);
        Some(Self(words))
    }

    #[inline(always)]
    pub(super) fn words(&self) -> &[AtomicU64] {
        &self.0
    }
}
