//! Four signed 32-bit lanes, and the SIMD instructions of WebAssembly on them.

use core::arch::wasm32::*;
use core::mem::{MaybeUninit, transmute};

/// One limb of four elements.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Register(pub(super) v128);

/// Methods that are a few instructions.
macro_rules! instructions {
    ($($(#[$doc:meta])* fn $name:ident($($parameters:tt)*) = $body:expr;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub(crate) fn $name($($parameters)*) -> Self {
            Self($body)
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
    pub(crate) fn array<const L: usize>(limb: impl FnMut(usize) -> Self) -> [Self; L] {
        /// The compiler lets a call write straight to the result's final place, but not a loop. Here
        /// that matters, since each copy or clearing of memory is a call into the host.
        #[inline(never)]
        fn fill<const L: usize>(
            out: &mut MaybeUninit<[Register; L]>,
            mut limb: impl FnMut(usize) -> Register,
        ) {
            for k in 0..L {
                // SAFETY: k is below the length.
                unsafe { out.as_mut_ptr().cast::<Register>().add(k).write(limb(k)) };
            }
        }

        let mut registers = MaybeUninit::uninit();
        fill(&mut registers, limb);
        // SAFETY: every limb was written.
        unsafe { registers.assume_init() }
    }

    instructions! {
        fn splat(value: i32) = i32x4_splat(value);
        fn add(self, other: Self) = i32x4_add(self.0, other.0);
        fn sub(self, other: Self) = i32x4_sub(self.0, other.0);
        fn mul(self, other: Self) = i32x4_mul(self.0, other.0);
        fn or(self, other: Self) = v128_or(self.0, other.0);
        fn and(self, other: Self) = v128_and(self.0, other.0);
        /// The remainder modulo 2^`bits`.
        fn low(self, bits: usize) = v128_and(self.0, i32x4_splat((1 << bits) - 1));
        /// The quotient by 2^`bits`, rounded down.
        fn high(self, bits: usize) = i32x4_shr(self.0, bits as u32);
        /// ⌊self·factor/2³¹⌋/2^`bits`, rounded to nearest.
        fn scale(self, factor: i32, bits: u32) = {
            let factor = i32x4_splat(factor);
            let low = i64x2_shl(i64x2_extmul_low_i32x4(self.0, factor), 1);
            let high = i64x2_shl(i64x2_extmul_high_i32x4(self.0, factor), 1);
            i32x4_shr(i32x4_add(Self(low).odds(Self(high)).0, i32x4_splat(1 << bits >> 1)), bits)
        };
        /// The bits of `weights` in the lanes that are zero.
        fn if_zero(self, weights: Self) = v128_and(i32x4_eq(self.0, i32x4_splat(0)), weights.0);
        /// `other` where `mask` has ones.
        fn blend(self, other: Self, mask: Self) = v128_bitselect(other.0, self.0, mask.0);
        /// Lanes 0 and 2 of `self`, then of `other`.
        fn evens(self, other: Self) = i32x4_shuffle::<0, 2, 4, 6>(self.0, other.0);
        /// Lanes 1 and 3 of `self`, then of `other`.
        fn odds(self, other: Self) = i32x4_shuffle::<1, 3, 5, 7>(self.0, other.0);
        /// Lane k is lane `picks[k]` of `self` followed by `other`.
        fn mix(self, other: Self, picks: [usize; 4]) = {
            let picks = u32x4(picks[0] as u32, picks[1] as u32, picks[2] as u32, picks[3] as u32);
            let bytes = i32x4_add(i32x4_mul(picks, i32x4_splat(0x0404_0404)), i32x4_splat(0x0302_0100));
            // A swizzle gives zero for an index outside its register.
            v128_or(i8x16_swizzle(self.0, bytes), i8x16_swizzle(other.0, i8x16_sub(bytes, i8x16_splat(16))))
        };
    }
}
