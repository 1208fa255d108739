//! Checkpoint files: saved atomically, and refused unless they are whole and of the same job.
//!
//! ```text
//! "frogbit checkpoint\n" | format | the job, as text | what the search saved | CRC-32 of all that
//! ```
//!
//! A *number* is LEB128, a *word* is 8 bytes little-endian, and text or a big number is its length
//! and then its bytes.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use web_time::Instant;

use frogbit_search::{BigUint, Monitor, RulesName};

use crate::file::{Draft, resolve};
use crate::lock::Lock;

const MAGIC: &[u8] = b"frogbit checkpoint\n";
/// Each crate that reads checkpoints keeps what differs in the earlier ones in its `older_formats`.
const FORMAT: u64 = 2;

/// Ends the job of a file that holds work under rules that nobody named.
const UNRECORDED: &str = ", under rules that were not recorded";

/// Saves are at least this far apart, and take at most about a tenth of the time.
const INTERVAL: Duration = Duration::from_secs(1);
const WORK_FOR_A_SAVE: u32 = 10;

/// Why a checkpoint cannot be used. The file is left as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CheckpointError {
    /// It is no checkpoint, or its checksum or contents are wrong.
    #[error("the checkpoint is damaged, or is not a checkpoint")]
    Damaged,
    /// A later release wrote it.
    #[error("the checkpoint has format {0}, and this release reads formats 1 to {FORMAT}")]
    Format(u64),
    /// It belongs to this other job.
    #[error("the checkpoint belongs to another job: {0}")]
    Foreign(String),
    /// The problem has rules of your own, which the file could not tell from others.
    #[error("a checkpoint needs a name for your own rules: give them one with `rules_named`")]
    UnnamedRules,
    /// The positions of the puzzle cannot be written to a file.
    #[error("to take a checkpoint, a puzzle needs `ranks` or `unpack`")]
    Unpackable,
    /// Another run has it open.
    #[error("the checkpoint is in use by another run")]
    InUse,
    /// It cannot be read.
    #[error("cannot read the checkpoint: {0}")]
    Read(io::Error),
    /// It cannot be written. The last save is still whole.
    #[error("cannot save the checkpoint: {0}")]
    Save(io::Error),
}

impl From<io::Error> for CheckpointError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::InvalidData | ErrorKind::UnexpectedEof => Self::Damaged,
            _ => Self::Read(error),
        }
    }
}

/// The checkpoint of one job.
#[derive(Debug)]
pub struct Checkpoint {
    path: PathBuf,
    job: String,
    /// What the job was called before rules had names.
    earlier_job: Option<String>,
    due: Instant,
    _lock: Lock,
}

impl Checkpoint {
    /// Locks the checkpoint at `path`. `job` must name all that the saved work depends on.
    pub fn new(path: &Path, job: String) -> Result<Self, CheckpointError> {
        let path = resolve(path).map_err(CheckpointError::Save)?;
        let lock = Lock::take(path.with_added_extension("lock")).map_err(CheckpointError::Save)?;
        let lock = lock.ok_or(CheckpointError::InUse)?;
        if lock.is_exclusive {
            Draft::remove_stale(&draft_stem(&path));
        }
        Ok(Self { path, job, earlier_job: None, due: Instant::now(), _lock: lock })
    }

    /// The same checkpoint for a search under a user's `rules`, whose name becomes part of the job.
    ///
    /// A file that was written before rules had names goes on under any rules. The report of `monitor`
    /// then says so, in this run and in every later one.
    pub fn under(mut self, rules: RulesName, monitor: &Monitor) -> Result<Self, CheckpointError> {
        if rules == RulesName::NoRules {
            return Ok(self);
        }
        let saved = self.read()?.map(|(job, _)| job);
        let unrecorded = format!("{}{UNRECORDED}", self.job);
        if saved.is_some_and(|saved| saved == self.job || saved == unrecorded) {
            monitor.note_unrecorded_rules();
            self.earlier_job = Some(std::mem::replace(&mut self.job, unrecorded));
        } else if let RulesName::Named(name) = rules {
            self.job += &format!(", under the rules \"{name}\"");
        } else {
            return Err(CheckpointError::UnnamedRules);
        }
        Ok(self)
    }

    /// What was last saved, or `None` if there is no file yet. It fails if none could be made.
    pub fn open(&self) -> Result<Option<Reader>, CheckpointError> {
        match self.read()? {
            None => self.draft().map(|_| None).map_err(CheckpointError::Save),
            Some((job, reader)) if job == self.job || Some(&job) == self.earlier_job.as_ref() => {
                Ok(Some(reader))
            }
            Some((job, _)) => Err(CheckpointError::Foreign(job.chars().take(300).collect())),
        }
    }

    /// The job of the file and the rest of it, if there is a file.
    fn read(&self) -> Result<Option<(String, Reader)>, CheckpointError> {
        let mut file = match File::open(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            file => file?,
        };
        let len = file.metadata()?.len().checked_sub(4).ok_or(CheckpointError::Damaged)?;
        let (mut summed, mut stored) =
            (Summed { inner: io::sink(), sum: crc32fast::Hasher::new() }, [0; 4]);
        let mut magic = [0; MAGIC.len()];
        file.read_exact(&mut magic)?;
        if magic != MAGIC {
            return Err(CheckpointError::Damaged);
        }
        file.rewind()?;
        io::copy(&mut BufReader::with_capacity(1 << 20, (&mut file).take(len)), &mut summed)?;
        file.read_exact(&mut stored)?;
        if summed.sum.finalize() != u32::from_le_bytes(stored) {
            return Err(CheckpointError::Damaged);
        }
        file.rewind()?;
        let mut reader =
            Reader { bytes: BufReader::with_capacity(1 << 20, file.take(len)), format: 0 };
        reader.bytes.read_exact(&mut magic)?;
        reader.format = reader.number()?;
        if !(1..=FORMAT).contains(&reader.format) {
            return Err(CheckpointError::Format(reader.format));
        }
        let job = String::from_utf8(reader.counted_bytes()?).or(Err(CheckpointError::Damaged))?;
        Ok(Some((job, reader)))
    }

    pub(crate) fn folder(&self) -> Option<&Path> {
        self.path.parent()
    }

    /// When the next save should be made. The first is due at once.
    pub fn due(&self) -> Instant {
        self.due
    }

    /// Whether it is time to save.
    pub fn is_due(&self) -> bool {
        Instant::now() >= self.due
    }

    /// Replaces the file with what `write` writes. If that fails or is killed, the old one stays.
    pub fn save(
        &mut self,
        write: impl FnOnce(&mut Writer) -> io::Result<()>,
    ) -> Result<(), CheckpointError> {
        let started = Instant::now();
        let saved = self.replace(write);
        self.due = Instant::now() + INTERVAL.max(WORK_FOR_A_SAVE * started.elapsed());
        saved.map_err(CheckpointError::Save)
    }

    fn draft(&self) -> io::Result<Draft> {
        Draft::create(&draft_stem(&self.path), &self.path)
    }

    fn replace(&self, write: impl FnOnce(&mut Writer) -> io::Result<()>) -> io::Result<()> {
        let draft = self.draft()?;
        let file = Summed { inner: draft.file().try_clone()?, sum: crc32fast::Hasher::new() };
        let mut writer = Writer(BufWriter::with_capacity(1 << 20, file));
        writer.0.write_all(MAGIC)?;
        writer.number(FORMAT)?;
        writer.counted_bytes(self.job.as_bytes())?;
        write(&mut writer)?;
        let Summed { inner: mut file, sum } =
            writer.0.into_inner().map_err(io::IntoInnerError::into_error)?;
        file.write_all(&sum.finalize().to_le_bytes())?;
        draft.commit()
    }
}

fn draft_stem(checkpoint: &Path) -> PathBuf {
    checkpoint.with_added_extension("saving-")
}

struct Summed<W> {
    inner: W,
    sum: crc32fast::Hasher,
}

impl<W: Write> Write for Summed<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.inner.write(bytes).inspect(|&written| self.sum.update(&bytes[..written]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}

/// Writes what a search saves.
pub struct Writer(BufWriter<Summed<File>>);

impl Writer {
    /// Writes a number that is often small.
    #[inline]
    pub fn number(&mut self, number: u64) -> io::Result<()> {
        leb128::write::unsigned(&mut self.0, number).map(drop)
    }

    /// Writes 64 bits.
    #[inline]
    pub fn word(&mut self, word: u64) -> io::Result<()> {
        self.0.write_all(&word.to_le_bytes())
    }

    /// Writes a number of any size.
    pub fn big(&mut self, number: &BigUint) -> io::Result<()> {
        self.counted_bytes(&number.to_bytes_le())
    }

    /// Writes a number of any size as [`Writer::big`] does, but with all of its `words`, the lowest first.
    pub fn words(&mut self, words: &[u64]) -> io::Result<()> {
        self.number(size_of_val(words) as u64)?;
        words.iter().try_for_each(|&word| self.word(word))
    }

    fn counted_bytes(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.number(bytes.len() as u64)?;
        self.0.write_all(bytes)
    }
}

impl Write for Writer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Reads what a [`Writer`] wrote.
pub struct Reader {
    bytes: BufReader<io::Take<File>>,
    format: u64,
}

impl Reader {
    /// The format version of the file.
    pub fn format(&self) -> u64 {
        self.format
    }

    /// Reads a number.
    #[inline]
    pub fn number(&mut self) -> io::Result<u64> {
        leb128::read::unsigned(&mut self.bytes).map_err(|error| match error {
            leb128::read::Error::IoError(error) => error,
            leb128::read::Error::Overflow => ErrorKind::InvalidData.into(),
        })
    }

    /// Reads a number that must be below `end`.
    #[inline]
    pub fn below(&mut self, end: usize) -> io::Result<usize> {
        usize::try_from(self.number()?)
            .ok()
            .filter(|&number| number < end)
            .ok_or(ErrorKind::InvalidData.into())
    }

    /// Reads 64 bits.
    #[inline]
    pub fn word(&mut self) -> io::Result<u64> {
        let mut bytes = [0; 8];
        self.bytes.read_exact(&mut bytes).map(|()| u64::from_le_bytes(bytes))
    }

    /// Reads a number of any size.
    pub fn big(&mut self) -> io::Result<BigUint> {
        Ok(BigUint::from_bytes_le(&self.counted_bytes()?))
    }

    /// Appends the words of a number of any size, with any zeros that were written above it.
    pub fn words(&mut self, words: &mut Vec<u64>) -> io::Result<()> {
        let word = |bytes: &[u8]| bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
        words.extend(self.counted_bytes()?.chunks(8).map(word));
        Ok(())
    }

    fn counted_bytes(&mut self) -> io::Result<Vec<u8>> {
        let (len, mut bytes) = (self.number()?, Vec::new());
        self.bytes.by_ref().take(len).read_to_end(&mut bytes)?;
        if bytes.len() as u64 == len { Ok(bytes) } else { Err(ErrorKind::UnexpectedEof.into()) }
    }
}

impl Read for Reader {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.bytes.read(bytes)
    }
}
