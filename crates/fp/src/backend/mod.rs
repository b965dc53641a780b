//! The back ends, and the choice among them. All `unsafe` code of the workspace is below here.
#![allow(unsafe_code)]

use core::fmt;
use core::sync::atomic::{AtomicU8, Ordering};

use crate::word::Word;

pub mod array;
#[cfg(all(target_arch = "arm", feature = "cortex-m4", not(miri)))]
pub(crate) mod cortex_m;
pub(crate) mod floats;
mod portable;
pub(crate) mod scalar;
pub(crate) mod scalar_lanes;
pub mod secrecy;

cfg_select! {
    // Kernel and UEFI targets turn SSE2 off, and must not touch vector registers.
    all(
        target_arch = "x86_64",
        target_pointer_width = "64",
        target_feature = "sse2",
        not(miri),
        not(isosign_word32)
    ) => {
        pub(crate) mod x86;
        pub(crate) use x86 as arch;
    }
    all(
        target_arch = "aarch64",
        target_endian = "little",
        target_pointer_width = "64",
        target_feature = "neon",
        not(miri),
        not(isosign_word32)
    ) => {
        pub(crate) mod aarch64;
        mod integer;
        pub(crate) use aarch64 as arch;
    }
    all(target_arch = "wasm32", target_feature = "simd128", not(miri)) => {
        mod integer;
        pub(crate) mod wasm32;
        pub(crate) use wasm32 as arch;
    }
    _ => {
        pub(crate) mod generic;
        pub(crate) use generic as arch;
    }
}

/// An implementation of the field arithmetic. All give the same results.
///
/// ```
/// use isosign_fp::Backend;
///
/// Backend::Portable.activate()?;
/// assert_eq!(Backend::active().name(), "portable");
/// # Ok::<(), isosign_fp::UnavailableBackend>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// Plain Rust, on 64-bit or 32-bit words.
    Portable,
    /// x86-64 with BMI2 and ADX: products in assembly, for primes of up to 703 bits.
    Adx,
    /// As [`Self::Adx`], and with AVX2 and FMA four products at once, for primes of about
    /// 200 to 700 bits.
    Avx2,
    /// AArch64 with NEON: four products at once, for primes of 192 to 700 bits.
    Neon,
    /// As [`Self::Avx2`], and with AVX-512 F, DQ and VL eight products at once, for the same primes.
    Avx512,
    /// As [`Self::Avx512`], with the integer products of AVX-512 IFMA.
    Avx512Ifma,
    /// WebAssembly, built with the target feature `simd128`: four products at once, for primes of
    /// 192 to 700 bits.
    Simd128,
}

/// The processor, or this build, cannot run the back end.
///
/// ```
/// use isosign_fp::Backend;
///
/// // No processor is both an x86-64 and an Arm.
/// assert!(Backend::Adx.activate().is_err() || Backend::Neon.activate().is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the {0} back end cannot run on this processor")]
pub struct UnavailableBackend(Backend);

/// The index in [`Backend::ALL`] of the active back end, once known. It is always available:
/// the kernels' safety rests on that.
static ACTIVE: AtomicU8 = AtomicU8::new(u8::MAX);

impl Backend {
    /// Every back end, slowest first within an architecture.
    pub const ALL: &[Self] = &[
        Self::Portable,
        Self::Adx,
        Self::Avx2,
        Self::Neon,
        Self::Avx512,
        Self::Avx512Ifma,
        Self::Simd128,
    ];

    /// The back end in use: the fastest available, unless another was [activated](Self::activate).
    #[inline]
    pub fn active() -> Self {
        Self::chosen().unwrap_or_else(Self::detect)
    }

    /// The active back end, unless none was detected or activated yet.
    #[inline(always)]
    pub(crate) fn chosen() -> Option<Self> {
        // A table would cost a load, where the compiler turns this into a comparison.
        let index = ACTIVE.load(Ordering::Relaxed);
        Self::ALL.iter().copied().find(|&backend| backend as u8 == index)
    }

    #[cold]
    fn detect() -> Self {
        let fastest = Self::available().last().unwrap_or(Self::Portable);
        arch::initialise(&ACTIVE, fastest as u8);
        fastest
    }

    /// The back ends that can run here, slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|&backend| arch::supports(backend))
    }

    /// Makes the whole process use this back end. Values and running operations stay valid.
    ///
    /// # Errors
    /// If it cannot run here. [`Self::Portable`] always can.
    pub fn activate(self) -> Result<(), UnavailableBackend> {
        if !arch::supports(self) {
            return Err(UnavailableBackend(self));
        }
        ACTIVE.store(self as u8, Ordering::Relaxed);
        Ok(())
    }

    /// Whether this back end runs all the code of `other`: it is `other`, or builds on it. Code asks
    /// this instead of comparing, so that a new back end keeps all that it does not replace.
    #[allow(dead_code, reason = "some targets have no vector lanes")]
    #[inline(always)]
    pub(crate) fn includes(self, other: Self) -> bool {
        match other {
            Self::Portable => true,
            Self::Adx => matches!(self, Self::Adx | Self::Avx2 | Self::Avx512 | Self::Avx512Ifma),
            Self::Avx2 => matches!(self, Self::Avx2 | Self::Avx512 | Self::Avx512Ifma),
            Self::Avx512 => matches!(self, Self::Avx512 | Self::Avx512Ifma),
            Self::Neon | Self::Avx512Ifma | Self::Simd128 => self == other,
        }
    }

    /// `portable`, `adx`, `avx2`, `neon`, `avx512`, `avx512-ifma` or `simd128`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Adx => "adx",
            Self::Avx2 => "avx2",
            Self::Neon => "neon",
            Self::Avx512 => "avx512",
            Self::Avx512Ifma => "avx512-ifma",
            Self::Simd128 => "simd128",
        }
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Hides a mask from the optimiser, which would otherwise turn selections back into branches.
#[inline(always)]
pub(crate) fn opaque(word: Word) -> Word {
    cfg_select! {
        all(
            any(target_arch = "x86_64", target_arch = "x86", target_arch = "aarch64", target_arch = "arm", target_arch = "riscv32", target_arch = "riscv64"),
            not(miri)
        ) => {
            let mut register = word as usize;
            // SAFETY: the assembly is empty.
            unsafe {
                core::arch::asm!("/* {0} */", inout(reg) register, options(pure, nomem, nostack, preserves_flags));
            }
            register as Word
        }
        _ => { core::hint::black_box(word) }
    }
}
