//! What the fuzz targets share.

use frogbit::Settings;
use frogbit_reference::Plain;

/// The position that `bytes` describe: a size of at most `sides`, a start, and then moves and
/// painted cells.
pub fn position(bytes: &[u8], sides: (usize, usize)) -> Option<Plain> {
    let (&[rows, cols, row, col], rest) = bytes.split_first_chunk()?;
    let (rows, cols) = (usize::from(rows) % sides.0 + 1, usize::from(cols) % sides.1 + 1);
    let mut plain = Plain::new(rows, cols, usize::from(row) % rows, usize::from(col) % cols);
    for (place, byte) in rest.iter().map(|&byte| usize::from(byte)).enumerate() {
        match byte {
            ..128 => drop(plain.play(byte % 8)),
            _ => plain.paint(place % rows, byte / 2 % cols, byte % 2 == 0),
        }
    }
    Some(plain)
}

/// One thread, so that a finding repeats.
pub fn alone() -> Settings {
    Settings { threads: Some(1), ..Settings::default() }
}
