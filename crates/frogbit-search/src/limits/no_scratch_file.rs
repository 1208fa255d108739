//! On a platform without files, such as the browser, the memory limit is final.

use std::path::Path;

use crate::Stop;

#[derive(Debug)]
pub(super) enum ScratchFile {}

impl ScratchFile {
    pub(super) fn create(_: Option<&Path>) -> Result<Self, Stop> {
        Err(Stop::Memory)
    }

    pub(super) fn longest(&self, _: u64) -> Result<u64, Stop> {
        match *self {}
    }

    pub(super) fn write(&self, _: u64, _: &[u8]) -> Result<(), Stop> {
        match *self {}
    }

    pub(super) fn read(&self, _: u64, _: &mut [u8]) -> Result<(), Stop> {
        match *self {}
    }
}
