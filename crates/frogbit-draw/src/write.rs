//! Writing a picture to a file.

use std::io::{self, Write};

use crate::{Format, Picture, gif_file, svg_file};

impl Picture {
    /// Writes it in the format that it was made for.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        match self.format {
            Format::Svg => svg_file::write(self, out),
            Format::Gif => gif_file::write(self, out).map_err(|error| match error {
                gif::EncodingError::Io(error) => error,
                other => io::Error::other(other),
            }),
        }
    }
}
