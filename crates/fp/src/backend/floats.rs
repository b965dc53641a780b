//! The floating-point environment: the rounding mode, the exceptions that trap, and whether
//! subnormal numbers are flushed. A host written in C or Python may have changed it.
//!
//! The lanes of x86-64 are exact only when they round to nearest, and both they and the lattice code
//! raise "inexact" all the time. Other processors than those below have no lanes of doubles and do
//! not trap, and the lattice code is right under any rounding.

/// Runs `work` in the default floating-point environment, and then restores the caller's.
///
/// No floating-point operation may come before or after `work`, so no float should pass into it or
/// out of it. In the default environment this costs a call and one reading of a register.
#[inline(always)]
pub fn with_default_floats<R>(work: impl FnOnce() -> R) -> R {
    /// The compiler takes float arithmetic for pure, and may move it across a change of the
    /// register. It cannot move a call that has a side effect.
    #[inline(never)]
    fn in_order<R>(work: impl FnOnce() -> R) -> R {
        core::hint::black_box(work)()
    }

    if !control::EXISTS {
        return work();
    }
    let _restore = Restore::after_reset();
    in_order(work)
}

/// Puts the host's setting back on drop, if it was not the default.
struct Restore(Option<usize>);

impl Restore {
    #[inline]
    fn after_reset() -> Self {
        let changed = control::changed_setting();
        if changed.is_some() {
            control::write(control::DEFAULT);
        }
        Self(changed)
    }
}

impl Drop for Restore {
    #[inline]
    fn drop(&mut self) {
        if let Some(setting) = self.0 {
            control::write(setting);
        }
    }
}

cfg_select! {
    all(any(target_arch = "x86_64", target_arch = "x86"), target_feature = "sse2", not(miri)) => {
        /// The register MXCSR.
        mod control {
            use core::arch::asm;

            pub const EXISTS: bool = true;
            /// Every exception is masked, and rounding is to nearest.
            pub const DEFAULT: usize = 0x1f80;
            /// These bits only record which exceptions have occurred.
            const FLAGS: usize = 0x3f;

            #[inline]
            pub fn changed_setting() -> Option<usize> {
                let mut setting = 0u32;
                // SAFETY: the target has SSE2, and the instruction writes four bytes.
                unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut setting, options(nostack)) };
                Some(setting as usize).filter(|setting| setting & !FLAGS != DEFAULT)
            }

            #[inline]
            pub fn write(setting: usize) {
                // SAFETY: the setting is the one that Rust assumes, or the one that the caller had.
                unsafe { asm!("ldmxcsr [{}]", in(reg) &(setting as u32), options(nostack)) };
            }
        }
    }
    all(target_arch = "aarch64", target_feature = "neon", not(miri)) => {
        /// The register FPCR.
        mod control {
            use core::arch::asm;

            pub const EXISTS: bool = true;
            pub const DEFAULT: usize = 0;

            #[inline]
            pub fn changed_setting() -> Option<usize> {
                let setting: u64;
                // SAFETY: the target has a floating-point unit, whose register any program may read.
                unsafe { asm!("mrs {}, fpcr", out(reg) setting, options(nostack)) };
                Some(setting as usize).filter(|&setting| setting != DEFAULT)
            }

            #[inline]
            pub fn write(setting: usize) {
                // SAFETY: the setting is the one that Rust assumes, or the one that the caller had.
                unsafe { asm!("msr fpcr, {}", in(reg) setting as u64, options(nostack)) };
            }
        }
    }
    _ => {
        mod control {
            pub const EXISTS: bool = false;
            pub const DEFAULT: usize = 0;

            pub fn changed_setting() -> Option<usize> {
                None
            }

            pub fn write(_: usize) {}
        }
    }
}
