//! Files that a command writes: checked before the search, and never left half written.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Args;
use frogbit_draw::{Format, Picture, TooLarge};
use frogbit_parallel::file::{Draft, resolve};

use crate::answer::Answer;
use crate::claims::{Role, claim};
use crate::note;
use crate::signals::Signals;

/// A path that could be written to when it was checked, and the kind of file that it names.
pub(crate) struct OutFile<K> {
    path: PathBuf,
    pub(crate) kind: K,
}

impl<K: Copy> OutFile<K> {
    /// `kinds` lists the extensions that are known.
    pub(crate) fn new(path: &Path, kinds: &[(&str, K)]) -> Result<Self> {
        let extension = path.extension().unwrap_or_default();
        let Some(&(_, kind)) =
            kinds.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known))
        else {
            let known: Vec<_> = kinds.iter().map(|(known, _)| format!(".{known}")).collect();
            bail!("cannot write {}: the extension must be {}", path.display(), known.join(" or "));
        };
        claim(path, Role::Output)?;
        let file = Self { path: path.to_owned(), kind };

        file.draft().with_context(|| file.failure())?;
        Ok(file)
    }

    /// This file if it does not exist yet, and else a free name beside it: `run.partial.json` for
    /// `run.json`, and then `run.partial-2.json`.
    pub(crate) fn for_partial_result(self) -> Self {
        let extension = self.path.extension().unwrap_or_default();
        let mut path = self.path.clone();
        for number in 1.. {
            if !path.exists() {
                break;
            }
            let mark = if number == 1 { "partial".into() } else { format!("partial-{number}") };
            path = self.path.with_extension(mark).with_added_extension(extension);
        }
        if path != self.path {
            note(format_args!(
                "{} is left as it was; the partial result goes to {}",
                self.path.display(),
                path.display()
            ));
        }
        Self { path, ..self }
    }

    fn failure(&self) -> String {
        format!("cannot write {}", self.path.display())
    }

    fn draft(&self) -> io::Result<Draft> {
        let target = resolve(&self.path)?;
        Draft::create(&target.with_file_name(".frogbit-"), &target)
    }

    pub(crate) fn write(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        // A signal waits, so that it leaves no draft behind.
        let _signals = Signals::catch();
        let written = self.draft().and_then(|draft| {
            let mut out = BufWriter::new(draft.file());
            write(&mut out).and_then(|()| out.flush())?;
            drop(out);
            draft.commit()
        });
        written.with_context(|| self.failure())
    }
}

#[derive(Args)]
pub(crate) struct PictureArgs {
    /// Also draw it: FILE.svg for a picture, FILE.gif for an animation
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

/// Where a picture is to go, if anywhere.
pub(crate) struct PictureFile(Option<OutFile<Format>>);

impl PictureArgs {
    /// Checks the path, and with `fits` that the picture will be within its limits.
    pub(crate) fn prepare(
        &self,
        fits: impl FnOnce(Format) -> Result<(), TooLarge>,
    ) -> Result<PictureFile> {
        let Some(path) = &self.out else { return Ok(PictureFile(None)) };
        let file = OutFile::new(path, &[("svg", Format::Svg), ("gif", Format::Gif)])?;
        fits(file.kind)?;
        Ok(PictureFile(Some(file)))
    }
}

impl PictureFile {
    pub(crate) fn is_wanted(&self) -> bool {
        self.0.is_some()
    }

    /// Adds the picture that `draw` makes to `answer`.
    pub(crate) fn add(
        self,
        answer: Answer,
        draw: impl FnOnce(Format) -> Result<Picture, TooLarge> + 'static,
    ) -> Answer {
        let Some(file) = self.0 else { return answer };
        answer.file(move || {
            let picture = draw(file.kind)?;
            file.write(|out| picture.write(out))
        })
    }
}
