//! Four Montgomery products at once. `integer::layout` gives the bounds.
//!
//! This is assembly because sums stay in registers only in straight-line code, which the assembler
//! unrolls at no cost to the build and at every optimisation level.

use core::arch::asm;
use core::mem::MaybeUninit;

use crate::backend::integer::Vector;
use crate::prime::Prime;

/// Writes a·b/Bⁿ. Each operand is a sum of at most two carried values.
///
/// Columns are summed six at a time, each in two registers of two lanes: first the rows of a·b,
/// then those of m·p. `out` holds the digits of m until the result replaces them. The limbs of b or
/// p that a row needs slide through v0 to v5, so a row loads only one of them.
#[inline(never)]
pub(crate) fn product<P: Prime>(out: &mut MaybeUninit<Vector<P>>, a: &Vector<P>, b: &Vector<P>) {
    // SAFETY: the target has NEON, and a vector is n limbs of 16 bytes. The code reads those of `a`,
    // `b` and the modulus. It writes each limb of `out` before it reads it, and declares every
    // register that it changes.
    unsafe {
        asm!(
            // Applies an action to each column of the block, from .Lblock to before .Lend. It gets
            // the registers of the column and of the one below.
            ".macro isosign_column action, offset, registers:vararg",
            "  .set .Lcolumn, .Lblock + \\offset",
            "  .if .Lcolumn < .Lend",
            "    \\action \\registers",
            "  .endif",
            ".endm",
            ".macro isosign_columns action, rest:vararg",
            "  isosign_column \\action, 0, v16, v17, v6, v7, \\rest",
            "  isosign_column \\action, 1, v18, v19, v16, v17, \\rest",
            "  isosign_column \\action, 2, v20, v21, v18, v19, \\rest",
            "  isosign_column \\action, 3, v22, v23, v20, v21, \\rest",
            "  isosign_column \\action, 4, v24, v25, v22, v23, \\rest",
            "  isosign_column \\action, 5, v26, v27, v24, v25, \\rest",
            ".endm",
            ".macro isosign_multiply operation, low, high, slot",
            "  \\operation \\low\\().2d, v28.2s, v\\slot\\().2s",
            "  \\operation\\()2 \\high\\().2d, v28.4s, v\\slot\\().4s",
            ".endm",
            // The term of a column in row .Lrow, whose factor is v28, if its limb is in `live`.
            ".macro isosign_term low, high, low_below, high_below, limbs, live, starts",
            "  .set .Llimb, .Lcolumn - .Lrow",
            "  .if .Llimb >= 0 && .Llimb < {n}",
            "    .irp slot, 0, 1, 2, 3, 4, 5",
            "      .if .Llimb % 6 == \\slot && ((\\live >> .Llimb) & 1)",
            "        .if .Lrow == 0 || .Lcolumn == .Lblock",
            "          ldr q\\slot, [\\limbs, #16 * .Llimb]",
            "        .endif",
            "        .if \\starts && (.Lrow == 0 || .Llimb == {n} - 1)",
            "          isosign_multiply smull, \\low, \\high, \\slot",
            "        .else",
            "          isosign_multiply smlal, \\low, \\high, \\slot",
            "        .endif",
            "      .endif",
            "    .endr",
            "  .endif",
            ".endm",
            // If this is column .Lrow, takes in the carry, and leaves its digit of m or of the
            // result in v28 and in `out`.
            ".macro isosign_digit low, high, low_below, high_below, unused",
            "  .if .Lcolumn == .Lrow",
            "    .if .Lrow > 0",
            "      ssra \\low\\().2d, \\low_below\\().2d, #{w}",
            "      ssra \\high\\().2d, \\high_below\\().2d, #{w}",
            "    .endif",
            "    uzp1 v28.4s, \\low\\().4s, \\high\\().4s",
            "    .if .Lrow < {n} && ({live} & 1)",
            "      mul v28.4s, v28.4s, v30.4s",
            "    .endif",
            "    and v28.16b, v28.16b, v29.16b",
            "    str q28, [x0, #16 * (.Lrow % {n})]",
            "    .if .Lrow == 2 * {n} - 2",
            "      shrn v28.2s, \\low\\().2d, #{w}",
            "      shrn2 v28.4s, \\high\\().2d, #{w}",
            "      str q28, [x0, #16 * ({n} - 1)]",
            "    .endif",
            "  .endif",
            ".endm",

            "dup v29.4s, w4",
            "dup v30.4s, w5",
            ".set .Lblock, 0",
            ".rept (2 * {n} + 4) / 6",
            "  .set .Lend, .Lblock + 6",
            "  .if .Lend >= 2 * {n}",
            "    .set .Lend, 2 * {n} - 1",
            "  .endif",
            "  .if .Lblock > 0",
            "    mov v6.16b, v26.16b",
            "    mov v7.16b, v27.16b",
            "  .endif",
            "  .set .Lrow, 0",
            "  .rept {n}",
            "    .if .Lrow < .Lend && .Lblock - .Lrow < {n}",
            "      ldr q28, [x1, #16 * .Lrow]",
            "      isosign_columns isosign_term, x2, 0xffffffff, 1",
            "    .endif",
            "    .set .Lrow, .Lrow + 1",
            "  .endr",
            "  .set .Lrow, 0",
            "  .rept .Lend",
            "    .if .Lrow >= .Lblock",
            "      isosign_columns isosign_digit, 0",
            "    .elseif .Lrow < {n} && (({live} >> (.Lblock - .Lrow)) & 63)",
            "      ldr q28, [x0, #16 * .Lrow]",
            "    .endif",
            "    .if .Lrow < {n}",
            "      isosign_columns isosign_term, x3, {live}, 0",
            "    .endif",
            "    .set .Lrow, .Lrow + 1",
            "  .endr",
            "  .set .Lblock, .Lend",
            ".endr",

            ".irp name, column,columns,multiply,term,digit",
            "  .purgem isosign_\\name",
            ".endr",
            n = const Vector::<P>::LIMBS,
            w = const Vector::<P>::WIDTH,
            live = const Vector::<P>::LAYOUT.live_digits(),
            in("x0") out.as_mut_ptr(),
            in("x1") a,
            in("x2") b,
            in("x3") Vector::<P>::MODULUS,
            in("x4") (1u32 << Vector::<P>::WIDTH) - 1,
            in("x5") const { Vector::<P>::LAYOUT.negated_inverse() },
            // Not `clobber_abi`, which would have v8 to v15 saved at each call.
            out("v0") _, out("v1") _, out("v2") _, out("v3") _, out("v4") _, out("v5") _,
            out("v6") _, out("v7") _, out("v16") _, out("v17") _, out("v18") _, out("v19") _,
            out("v20") _, out("v21") _, out("v22") _, out("v23") _, out("v24") _, out("v25") _,
            out("v26") _, out("v27") _, out("v28") _, out("v29") _, out("v30") _,
            options(nostack, preserves_flags),
        );
    }
}
