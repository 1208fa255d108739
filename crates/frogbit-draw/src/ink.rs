//! The palette. It is small, so that a GIF needs no quantising.

/// A colour, by its place in [`PALETTE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ink(pub(crate) u8);

pub(crate) const PALETTE: [u32; 32] = [
    0xffffff, 0x1b1f24, 0xc9ced6, 0xe9ecf0, 0x8fc1f0, 0xf2a099, 0x1d5fae, 0xb3261e, 0x2e9e4f,
    0xffc93c, 0xe3f2fb, 0xcdb98a, 0xbfe3c4, 0x9ed1a6, 0x6b7480, 0xffffff,
    // The series: first the colour-blind-safe set of Okabe and Ito.
    0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0xd55e00, 0x56b4e9, 0xb5a900, 0x7b4fb3, 0x8c564b,
    0x17a2a8, 0x555555, 0x9a1750, 0x6b8e23, 0x3b3b98, 0xc08552, 0x2f6f5e,
];

impl Ink {
    pub(crate) const PAPER: Self = Self(0);
    pub(crate) const BLACK: Self = Self(1);
    pub(crate) const RULE: Self = Self(2);
    pub(crate) const SHADE: Self = Self(3);
    pub(crate) const PALE_BLUE: Self = Self(4);
    pub(crate) const PALE_RED: Self = Self(5);
    pub(crate) const BLUE: Self = Self(6);
    pub(crate) const RED: Self = Self(7);
    pub(crate) const FROG: Self = Self(8);
    pub(crate) const MARK: Self = Self(9);
    pub(crate) const WATER: Self = Self(10);
    pub(crate) const BANK: Self = Self(11);
    pub(crate) const VISITED: Self = Self(12);
    pub(crate) const VISITED_SHADE: Self = Self(13);
    pub(crate) const GREY: Self = Self(14);
    /// In a frame of a GIF: as in the frame before.
    pub(crate) const UNCHANGED: Self = Self(15);

    /// One of sixteen distinct colours, round and round.
    pub(crate) const fn series(index: usize) -> Self {
        Self(16 + (index % 16) as u8)
    }

    pub(crate) fn hex(self) -> String {
        format!("#{:06x}", PALETTE[usize::from(self.0)])
    }
}
