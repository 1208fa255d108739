//! The choice of instruction set, made at run time.

use std::fmt;

#[cfg(target_arch = "x86_64")]
use fearless_simd::Simd;
use fearless_simd::{Level, SimdBase, dispatch, u64x8};

use crate::Lanes;
use crate::lanes::Vector;

/// Work that is written once for any number of lanes.
///
/// Mark `run`, and all that it calls, `#[inline(always)]`: a function that is not inlined is
/// compiled without the instruction set, and is many times slower.
///
/// ```
/// use frogbit_board::{Cpu, Kernel, Lanes};
///
/// struct Width;
///
/// impl Kernel for Width {
///     type Output = usize;
///
///     #[inline(always)]
///     fn run<L: Lanes>(self, _: L) -> usize {
///         L::COUNT
///     }
/// }
/// assert_eq!(Cpu::Portable.run(Width), 1);
/// ```
pub trait Kernel {
    /// What the work returns.
    type Output;

    /// Does the work. `zero` is zero in every lane.
    fn run<L: Lanes>(self, zero: L) -> Self::Output;
}

/// An instruction set. All of them give the same answers and the same node counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cpu {
    /// One lane of plain 64-bit words, on any processor.
    Portable,
    /// Four lanes, on x86-64-v3.
    Avx2,
    /// Eight lanes, with the AVX-512 of Ice Lake, Zen 4 and later.
    Avx512,
    /// Two lanes, on 64-bit ARM.
    Neon,
    /// Two lanes, in WebAssembly that was compiled with the target feature `simd128`.
    Simd128,
}

/// An instruction set that this processor lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this CPU lacks {0}; the best that it has is {best}", best = Cpu::best())]
pub struct MissingCpu(pub Cpu);

impl Cpu {
    /// The instruction sets that this processor has, slowest first.
    pub fn present() -> impl Iterator<Item = Self> {
        [Self::Portable, Self::Avx2, Self::Avx512, Self::Neon, Self::Simd128]
            .into_iter()
            .filter(|cpu| cpu.check().is_ok())
    }

    /// The fastest instruction set that this processor has.
    pub fn best() -> Self {
        Self::present().last().unwrap_or(Self::Portable)
    }

    /// This instruction set, or an error if the processor lacks it.
    pub fn check(self) -> Result<Self, MissingCpu> {
        let present = match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => Level::new().as_avx2().is_some(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => Level::new().as_avx512().is_some(),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => Level::new().as_neon().is_some(),
            Self::Simd128 => cfg!(target_feature = "simd128"),
            _ => self == Self::Portable,
        };
        if present { Ok(self) } else { Err(MissingCpu(self)) }
    }

    /// Runs `kernel` on this instruction set, or on the portable one if the processor lacks it.
    #[inline]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        // `dispatch!` would also compile each kernel for SSE2 and SSE4.2, where two lanes lose to one.
        #[cfg(target_arch = "x86_64")]
        if let (Self::Avx512, Some(simd)) = (self, Level::new().as_avx512()) {
            return simd.vectorize(
                #[inline(always)]
                || kernel.run(Vector(<u64x8<_> as SimdBase<_>>::splat(simd, 0))),
            );
        } else if let (Self::Avx2, Some(simd)) = (self, Level::new().as_avx2()) {
            return simd.vectorize(
                #[inline(always)]
                || kernel.run(Vector(<fearless_simd::u64x4<_> as SimdBase<_>>::splat(simd, 0))),
            );
        }
        // These are part of the target. In the real search, wider lanes spill too many registers.
        #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
        if matches!(self, Self::Neon | Self::Simd128) {
            return dispatch!(Level::baseline(), simd => {
                kernel.run(Vector(<fearless_simd::u64x2<_> as SimdBase<_>>::splat(simd, 0)))
            });
        }
        kernel.run(0u64)
    }
}

/// Runs `kernel` on eight lanes, emulated where need be, so that tests reach the AVX-512 logic on
/// every processor.
pub fn run_on_eight_lanes<K: Kernel>(kernel: K) -> K::Output {
    dispatch!(Level::baseline(), simd => kernel.run(Vector(<u64x8<_> as SimdBase<_>>::splat(simd, 0))))
}

impl fmt::Display for Cpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
            Self::Neon => "neon",
            Self::Simd128 => "simd128",
        })
    }
}
