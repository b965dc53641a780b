//! Four signed 32-bit lanes, and the NEON instructions on them.

use core::arch::aarch64::*;
use core::mem::transmute;

/// One limb of four elements.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Register(int32x4_t);

/// Methods that are a few intrinsics, none of which touches memory.
macro_rules! instructions {
    ($($(#[$doc:meta])* fn $name:ident($($parameters:tt)*) = $body:expr;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub(crate) fn $name($($parameters)*) -> Self {
            // SAFETY: this module is compiled only for targets that have NEON.
            Self(unsafe { $body })
        }
    )*};
}

impl Register {
    #[inline(always)]
    pub(crate) fn new(lanes: [i32; 4]) -> Self {
        // SAFETY: both types are any 16 bytes.
        unsafe { transmute(lanes) }
    }

    #[inline(always)]
    pub(crate) fn lanes(self) -> [i32; 4] {
        // SAFETY: both types are any 16 bytes.
        unsafe { transmute(self) }
    }

    /// The array of these limbs, made in ascending order.
    #[inline(always)]
    pub(crate) fn array<const L: usize>(mut limb: impl FnMut(usize) -> Self) -> [Self; L] {
        let mut registers = [Self::splat(0); L];
        for (k, register) in registers.iter_mut().enumerate() {
            *register = limb(k);
        }
        registers
    }

    instructions! {
        fn splat(value: i32) = vdupq_n_s32(value);
        fn add(self, other: Self) = vaddq_s32(self.0, other.0);
        fn sub(self, other: Self) = vsubq_s32(self.0, other.0);
        fn mul(self, other: Self) = vmulq_s32(self.0, other.0);
        fn or(self, other: Self) = vorrq_s32(self.0, other.0);
        /// The remainder modulo 2^`bits`.
        fn low(self, bits: usize) = vandq_s32(self.0, vdupq_n_s32((1 << bits) - 1));
        /// The quotient by 2^`bits`, rounded down.
        fn high(self, bits: usize) = vshlq_s32(self.0, vdupq_n_s32(-(bits as i32)));
        /// ⌊self·factor/2³¹⌋/2^`bits`, rounded to nearest.
        fn scale(self, factor: i32, bits: u32) =
            vrshlq_s32(vqdmulhq_n_s32(self.0, factor), vdupq_n_s32(-(bits as i32)));
        /// The bits of `weights` in the lanes that are zero.
        fn if_zero(self, weights: Self) = vandq_s32(vreinterpretq_s32_u32(vceqzq_s32(self.0)), weights.0);
        /// `other` where `mask` has ones.
        fn blend(self, other: Self, mask: Self) = vbslq_s32(vreinterpretq_u32_s32(mask.0), other.0, self.0);
        /// Lanes 0 and 2 of `self`, then of `other`.
        fn evens(self, other: Self) = vuzp1q_s32(self.0, other.0);
        /// Lanes 1 and 3 of `self`, then of `other`.
        fn odds(self, other: Self) = vuzp2q_s32(self.0, other.0);
        /// Lane k is lane `picks[k]` of `self` followed by `other`.
        fn mix(self, other: Self, picks: [usize; 4]) = {
            let bytes = Self::new(picks.map(|pick| 0x0302_0100 + 0x0404_0404 * pick as i32));
            let table = int8x16x2_t(vreinterpretq_s8_s32(self.0), vreinterpretq_s8_s32(other.0));
            vreinterpretq_s32_s8(vqtbl2q_s8(table, vreinterpretq_u8_s32(bytes.0)))
        };
    }
}
