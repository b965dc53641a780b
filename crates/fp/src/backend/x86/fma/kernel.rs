//! Four Montgomery products at once. The `layout` module gives the method and its bounds.
//!
//! This is assembly because the compiler, given intrinsics, spills the accumulators.

use core::arch::asm;
use core::mem::MaybeUninit;

use super::vector::Vector;
use crate::prime::Prime;

/// Writes a·b/Bⁿ, uncarried. Each operand is a sum of at most two carried values.
///
/// Columns are summed a block at a time, each in two registers: `high` for the rounded sum and
/// `low` for the errors. A block has at most n − 1 columns, so that the column which the reduction
/// adds to it is finished. `out` holds the lower n columns until the upper ones replace them.
#[inline(never)]
#[target_feature(enable = "avx2,fma")]
pub(super) fn product<P: Prime>(out: &mut MaybeUninit<Vector<P>>, a: &Vector<P>, b: &Vector<P>) {
    let constants = const { &[Vector::<P>::COLUMN_START, 1.0 / Vector::<P>::BASE, Vector::<P>::TOP] };
    // SAFETY: a vector is n aligned limbs of 32 bytes. The code reads those of `a` and `b` and the
    // three constants, and writes each limb of `out` before it reads it. It changes only the
    // declared vector registers.
    unsafe {
        asm!(
            // ymm12 is the row's factor, ymm13 the other, ymm14 is 1/B and ymm15 the start.
            ".macro isosign_term factor, is_first, high, low",
            "  vmovapd \\factor, %ymm13",
            "  .if \\is_first",
            "    vmovapd %ymm15, \\high",
            "    vfmadd231pd %ymm13, %ymm12, \\high",
            "    vsubpd \\high, %ymm15, \\low",
            "    vfmadd231pd %ymm13, %ymm12, \\low",
            "  .else",
            "    vmovapd \\high, %ymm10",
            "    vfmadd231pd %ymm13, %ymm12, \\high",
            "    vsubpd \\high, %ymm10, %ymm10",
            "    vfmadd231pd %ymm13, %ymm12, %ymm10",
            "    vaddpd %ymm10, \\low, \\low",
            "  .endif",
            ".endm",
            // The term of a column in row .Lrow of the product.
            ".macro isosign_multiply column, high, low",
            "  .set .Llimb, \\column - .Lrow",
            "  .if .Llimb >= 0 && .Llimb < {n}",
            "    isosign_term 32*.Llimb({b}), (.Lrow==0||.Llimb=={n}-1), \\high, \\low",
            "  .endif",
            ".endm",
            // The term of a column in the reduction.
            ".macro isosign_reduce column, high, low",
            "  .set .Llimb, \\column - ({n} - 1)",
            "  .if .Llimb >= 0",
            "    isosign_term 32*.Llimb({out}), 0, \\high, \\low",
            "  .endif",
            ".endm",
            // Stores a column. ymm11 hands its rounded sum to the next.
            ".macro isosign_finish column, high, low",
            "  .if \\column > 0",
            "    vfmadd231pd %ymm14, %ymm11, \\low",
            "  .endif",
            "  vmovapd \\low, 32*((\\column) % {n})({out})",
            "  vsubpd %ymm15, \\high, %ymm11",
            ".endm",
            ".macro isosign_column action, offset, high, low",
            "  .if \\offset < {block} && .Lblock + \\offset < 2*{n} - 1",
            "    \\action (.Lblock+\\offset), \\high, \\low",
            "  .endif",
            ".endm",
            ".macro isosign_columns action",
            "  isosign_column \\action, 0, %ymm0, %ymm1",
            "  isosign_column \\action, 1, %ymm2, %ymm3",
            "  isosign_column \\action, 2, %ymm4, %ymm5",
            "  isosign_column \\action, 3, %ymm6, %ymm7",
            "  isosign_column \\action, 4, %ymm8, %ymm9",
            ".endm",

            ".if {n} > 0",
            "  vbroadcastsd ({constants}), %ymm15",
            "  vbroadcastsd 8({constants}), %ymm14",
            "  .set .Lblock, 0",
            "  .rept (2*{n} - 2 + {block}) / {block}",
            "    .set .Lrow, 0",
            "    .rept {n}",
            "      .if .Lrow < .Lblock + {block} && .Lblock - .Lrow < {n}",
            "        vmovapd 32*.Lrow({a}), %ymm12",
            "        isosign_columns isosign_multiply",
            "      .endif",
            "      .set .Lrow, .Lrow + 1",
            "    .endr",
            "    .if .Lblock + {block} >= {n}",
            "      vbroadcastsd 16({constants}), %ymm12",
            "      isosign_columns isosign_reduce",
            "    .endif",
            "    isosign_columns isosign_finish",
            "    .set .Lblock, .Lblock + {block}",
            "  .endr",
            "  vmulpd %ymm14, %ymm11, %ymm11",
            "  vmovapd %ymm11, 32*({n} - 1)({out})",
            ".endif",

            ".purgem isosign_term",
            ".purgem isosign_multiply",
            ".purgem isosign_reduce",
            ".purgem isosign_finish",
            ".purgem isosign_column",
            ".purgem isosign_columns",
            n = const Vector::<P>::LIMBS,
            block = const if Vector::<P>::LIMBS > 5 { 5 } else { 3 },
            a = in(reg) a,
            b = in(reg) b,
            out = in(reg) out.as_mut_ptr(),
            constants = in(reg) constants,
            out("ymm0") _, out("ymm1") _, out("ymm2") _, out("ymm3") _,
            out("ymm4") _, out("ymm5") _, out("ymm6") _, out("ymm7") _,
            out("ymm8") _, out("ymm9") _, out("ymm10") _, out("ymm11") _,
            out("ymm12") _, out("ymm13") _, out("ymm14") _, out("ymm15") _,
            options(att_syntax, nostack, preserves_flags),
        );
    }
}
