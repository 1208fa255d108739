//! Room on disk for what does not fit in memory.
//!
//! A search has one scratch file, which it makes when it first spills. The file is lent out in *regions*. Each writer fills
//! one region after another, and a region is lent again once all that was written there has been dropped. So the file
//! grows no larger than it must, and the system can often keep it in its cache.

use std::marker::PhantomData;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use bytemuck::Pod;

use super::scratch_file::ScratchFile;
use crate::Stop;

/// The bytes of a region, unless one write needs more.
const REGION: u64 = 1 << 20;

/// The scratch file of a search, if it has one yet, and where it is to be.
#[derive(Debug)]
pub(super) struct LazyDisk {
    folder: OnceLock<PathBuf>,
    disk: OnceLock<Result<Arc<Disk>, Stop>>,
}

impl LazyDisk {
    pub(super) fn new(folder: Option<PathBuf>) -> Self {
        Self { folder: folder.map_or_else(OnceLock::new, OnceLock::from), disk: OnceLock::new() }
    }

    /// Chooses `folder`, unless another was chosen before.
    pub(super) fn prefer(&self, folder: &Path) {
        self.folder.get_or_init(|| folder.into());
    }

    pub(super) fn is_open(&self) -> bool {
        self.disk.get().is_some_and(Result::is_ok)
    }

    fn open(&self) -> Result<Arc<Disk>, Stop> {
        let create = || {
            let file = ScratchFile::create(self.folder.get().map(PathBuf::as_path))?;
            Ok(Arc::new(Disk { file, space: Mutex::default() }))
        };
        self.disk.get_or_init(create).clone()
    }
}

#[derive(Debug)]
struct Disk {
    file: ScratchFile,
    space: Mutex<Space>,
}

#[derive(Debug, Default)]
struct Space {
    /// The regions that were given back.
    free: Vec<Range<u64>>,
    end: u64,
}

/// A part of the file, which is given back when it is dropped.
#[derive(Debug)]
struct Region {
    disk: Arc<Disk>,
    range: Range<u64>,
}

impl Region {
    /// A region of at least `len` bytes.
    fn take(disk: Arc<Disk>, len: u64) -> Result<Self, Stop> {
        let mut space = disk.space.lock().unwrap_or_else(PoisonError::into_inner);
        let range = match space.free.iter().rposition(|free| free.end - free.start >= len) {
            Some(place) => space.free.swap_remove(place),
            None => {
                let end = space.end + len.next_power_of_two().max(REGION);
                if end > disk.file.longest(space.end)? {
                    return Err(Stop::DiskSpace);
                }
                std::mem::replace(&mut space.end, end)..end
            }
        };
        drop(space);
        Ok(Self { disk, range })
    }
}

impl Drop for Region {
    fn drop(&mut self) {
        self.disk
            .space
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .free
            .push(self.range.clone());
    }
}

/// A writer to the scratch file of a search. Data that lives equally long should share one.
///
/// ```
/// use frogbit_search::{Limits, Monitor};
///
/// let limits = Limits { scratch: Some(std::env::temp_dir()), ..Limits::default() };
/// let spilled = Monitor::start(&limits, None).scratch().write(&[2u64, 3, 5])?;
/// assert_eq!(spilled.read(&mut Vec::new())?, [2, 3, 5]);
/// # Ok::<(), frogbit_search::Stop>(())
/// ```
#[derive(Debug)]
pub struct Scratch {
    disk: Arc<LazyDisk>,
    /// The region that is being filled, and where its unused part begins.
    filling: Mutex<Option<(Arc<Region>, u64)>>,
}

impl Scratch {
    pub(super) fn new(disk: Arc<LazyDisk>) -> Self {
        Self { disk, filling: Mutex::default() }
    }

    /// Copies `items` to the disk.
    pub fn write<T: Pod>(&self, items: &[T]) -> Result<Spilled<T>, Stop> {
        let (region, offset) = self.place(size_of_val(items) as u64)?;
        region.disk.file.write(offset, bytemuck::cast_slice(items))?;
        Ok(Spilled { region, offset, len: items.len(), item: PhantomData })
    }

    fn place(&self, bytes: u64) -> Result<(Arc<Region>, u64), Stop> {
        let filling = &mut *self.filling.lock().unwrap_or_else(PoisonError::into_inner);
        let (region, offset) = match filling.take() {
            Some((region, offset)) if offset + bytes <= region.range.end => (region, offset),
            _ => {
                let region = Region::take(self.disk.open()?, bytes)?;
                let start = region.range.start;
                (Arc::new(region), start)
            }
        };
        *filling = Some((region.clone(), offset + bytes));
        Ok((region, offset))
    }
}

/// Some items on disk. See [`Scratch`].
#[derive(Debug)]
pub struct Spilled<T> {
    region: Arc<Region>,
    offset: u64,
    len: usize,
    item: PhantomData<T>,
}

impl<T: Pod> Spilled<T> {
    /// Their number.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Reads them into the start of `buffer`, which grows if it must.
    pub fn read<'a>(&self, buffer: &'a mut Vec<T>) -> Result<&'a mut [T], Stop> {
        buffer.resize(self.len.max(buffer.len()), T::zeroed());
        let items = &mut buffer[..self.len];
        self.region.disk.file.read(self.offset, bytemuck::cast_slice_mut(items))?;
        Ok(items)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn regions_are_used_again_and_the_file_has_no_name() {
        let folder = tempfile::tempdir().unwrap();
        let disk = Arc::new(LazyDisk::new(Some(folder.path().into())));
        let (brief, lasting) = (Scratch::new(disk.clone()), Scratch::new(disk.clone()));
        let mut kept = Vec::new();
        for round in 0..40u64 {
            kept.push(lasting.write(&[round]).unwrap());
            // Every fourth write is longer than a region.
            let words = vec![round; if round % 4 == 0 { 200_000 } else { 30_000 }];
            assert_eq!(brief.write(&words).unwrap().read(&mut vec![7; 50_000]).unwrap(), words);
        }
        assert!(kept.iter().map(|round| round.read(&mut Vec::new()).unwrap()[0]).eq(0..40));
        assert!(disk.open().unwrap().space.lock().unwrap().end <= 6 * REGION);
        assert!(cfg!(windows) || folder.path().read_dir().unwrap().count() == 0);
    }

    #[test]
    fn half_of_the_free_space_stays_free() {
        let folder = tempfile::tempdir().unwrap();
        let disk = LazyDisk::new(Some(folder.path().into())).open().unwrap();
        let free = fs4::available_space(folder.path()).unwrap();
        // To take a region writes nothing.
        assert!(Region::take(disk.clone(), free / 8).is_ok());
        assert_eq!(Region::take(disk, free / 4 * 3).map(drop), Err(Stop::DiskSpace));
    }
}
