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
///
/// It has no `target_feature`, with which the compiler ignores `inline(never)` and makes a copy for
/// each call. The System V convention spares Windows from saving ten vector registers here.
#[inline(never)]
pub(super) extern "sysv64" fn product<P: Prime>(
    out: &mut MaybeUninit<Vector<P>>,
    a: &Vector<P>,
    b: &Vector<P>,
) {
    let constants = const { &[Vector::<P>::COLUMN_START, 1.0 / Vector::<P>::BASE, Vector::<P>::TOP] };
    // SAFETY: a vector proves the CPU features, and is n aligned limbs of 32 bytes. The code reads those of `a` and `b` and the
    // three constants, and writes each limb of `out` before it reads it. It changes only
    // vector registers, which the convention leaves to the caller.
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
            "    isosign_term 32*.Llimb(%rdx), (.Lrow==0||.Llimb=={n}-1), \\high, \\low",
            "  .endif",
            ".endm",
            // The term of a column in the reduction.
            ".macro isosign_reduce column, high, low",
            "  .set .Llimb, \\column - ({n} - 1)",
            "  .if .Llimb >= 0",
            "    isosign_term 32*.Llimb(%rdi), 0, \\high, \\low",
            "  .endif",
            ".endm",
            // Stores a column. ymm11 hands its rounded sum to the next.
            ".macro isosign_finish column, high, low",
            "  .if \\column > 0",
            "    vfmadd231pd %ymm14, %ymm11, \\low",
            "  .endif",
            "  vmovapd \\low, 32*((\\column) % {n})(%rdi)",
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
            "  vbroadcastsd (%rcx), %ymm15",
            "  vbroadcastsd 8(%rcx), %ymm14",
            "  .set .Lblock, 0",
            "  .rept (2*{n} - 2 + {block}) / {block}",
            "    .set .Lrow, 0",
            "    .rept {n}",
            "      .if .Lrow < .Lblock + {block} && .Lblock - .Lrow < {n}",
            "        vmovapd 32*.Lrow(%rsi), %ymm12",
            "        isosign_columns isosign_multiply",
            "      .endif",
            "      .set .Lrow, .Lrow + 1",
            "    .endr",
            "    .if .Lblock + {block} >= {n}",
            "      vbroadcastsd 16(%rcx), %ymm12",
            "      isosign_columns isosign_reduce",
            "    .endif",
            "    isosign_columns isosign_finish",
            "    .set .Lblock, .Lblock + {block}",
            "  .endr",
            "  vmulpd %ymm14, %ymm11, %ymm11",
            "  vmovapd %ymm11, 32*({n} - 1)(%rdi)",
            ".endif",

            ".purgem isosign_term",
            ".purgem isosign_multiply",
            ".purgem isosign_reduce",
            ".purgem isosign_finish",
            ".purgem isosign_column",
            ".purgem isosign_columns",
            n = const Vector::<P>::LIMBS,
            block = const if Vector::<P>::LIMBS > 5 { 5 } else { 3 },
            in("rsi") a,
            in("rdx") b,
            in("rdi") out.as_mut_ptr(),
            in("rcx") constants,
            clobber_abi("sysv64"),
            options(att_syntax, nostack),
        );
    }
}
