//! Four Montgomery products at once. The `layout` module gives the method and its bounds.
//!
//! This is assembly because the compiler, given intrinsics, spills the accumulators.

use core::arch::asm;
use core::mem::MaybeUninit;

use super::super::layout::MAX_LIMBS;
use super::{Limbs, Vector};
use crate::prime::Prime;

/// Writes a·b/Bⁿ, uncarried. Each operand is a sum of at most two carried values.
///
/// Columns are summed a block at a time, each in two registers: `high` for the rounded sum and
/// `low` for the errors. The columns that the reduction adds to a block must be finished. So in
/// folding a block has at most n − 1 columns, and with the table one starts at column n − 1.
///
/// It has no `target_feature`, with which the compiler ignores `inline(never)` and makes a copy for
/// each call. The System V convention spares Windows from saving ten vector registers here.
#[inline(never)]
pub(super) extern "sysv64" fn product<P: Prime>(
    out: &mut MaybeUninit<Vector<P>>,
    a: &Vector<P>,
    b: &Vector<P>,
) {
    let constants = const {
        &[Limbs::<P>::COLUMN_START, 1.0 / Limbs::<P>::BASE, Limbs::<P>::MULTIPLIER]
    };
    let table = Limbs::<P>::TABLE;
    let mut factors = MaybeUninit::<Vector<P>>::uninit();
    // SAFETY: a vector proves the CPU features, and is n aligned limbs of 32 bytes. The code reads
    // those of `a` and `b`, the three constants and n rows of the table. It writes each limb of
    // `out` and `factors` before it reads it. It changes only vector registers, which the
    // convention leaves to the caller.
    unsafe {
        asm!(
            // ymm12 is the row's factor, ymm13 the other, and ymm15 the start.
            ".macro isosign_term load, factor, is_first, high, low",
            "  \\load \\factor, %ymm13",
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
            "    isosign_term vmovapd, 32*.Llimb(%rdx), (.Lrow==0||.Llimb=={n}-1), \\high, \\low",
            "  .endif",
            ".endm",
            // Completes the value of a column. ymm11 hands its rounded sum to the next.
            ".macro isosign_value column, high, low, reciprocal",
            "  .if \\column > 0",
            "    vfmadd231pd \\reciprocal, %ymm11, \\low",
            "  .endif",
            "  vsubpd %ymm15, \\high, %ymm11",
            ".endm",
            // Applies an action to each column of the block, from .Lblock to before .Lend.
            ".macro isosign_column action, offset, high, low",
            "  .if .Lblock + \\offset < .Lend",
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
            // Sums the products of some columns, `size` at a time, and lets `finish` do the rest.
            ".macro isosign_blocks from, to, size, finish",
            "  .set .Lblock, \\from",
            "  .rept ((\\to) - (\\from) + (\\size) - 1) / (\\size)",
            "    .set .Lend, .Lblock + (\\size)",
            "    .if .Lend > (\\to)",
            "      .set .Lend, \\to",
            "    .endif",
            "    .set .Lrow, 0",
            "    .rept {n}",
            "      .if .Lrow < .Lend && .Lblock - .Lrow < {n}",
            "        vmovapd 32*.Lrow(%rsi), %ymm12",
            "        isosign_columns isosign_multiply",
            "      .endif",
            "      .set .Lrow, .Lrow + 1",
            "    .endr",
            "    \\finish",
            "    .set .Lblock, .Lend",
            "  .endr",
            ".endm",

            // Folding. ymm14 is 1/B, and `out` holds the lower columns until the upper replace them.
            ".macro isosign_fold column, high, low",
            "  .set .Llimb, \\column - ({n} - 1)",
            "  .if .Llimb >= 0",
            "    isosign_term vmovapd, 32*.Llimb(%rdi), 0, \\high, \\low",
            "  .endif",
            ".endm",
            ".macro isosign_store column, high, low",
            "  isosign_value \\column, \\high, \\low, %ymm14",
            "  vmovapd \\low, 32*((\\column) % {n})(%rdi)",
            ".endm",
            ".macro isosign_fold_block",
            "  .if .Lend >= {n}",
            "    vbroadcastsd 16(%rcx), %ymm12",
            "    isosign_columns isosign_fold",
            "  .endif",
            "  isosign_columns isosign_store",
            ".endm",

            // The table. ymm14 hands on the carry of a column, and r8 has the factors of the rows.
            ".macro isosign_carry column, high, low",
            "  vbroadcastsd 8(%rcx), %ymm13",
            "  isosign_value \\column, \\high, \\low, %ymm13",
            "  vaddpd %ymm15, \\low, \\high",
            "  vsubpd %ymm15, \\high, \\high",
            "  vsubpd \\high, \\low, \\low",
            "  .if \\column > 0",
            "    vfmadd231pd %ymm13, %ymm14, \\low",
            "  .endif",
            "  vmovapd \\high, %ymm14",
            ".endm",
            ".macro isosign_carry_and_store column, high, low",
            "  .if \\column < {n} - 1",
            "    isosign_carry \\column, \\high, \\low",
            "    vmovapd \\low, 32*(\\column)(%r8)",
            "  .elseif \\column >= {n}",
            "    isosign_carry \\column, \\high, \\low",
            "    vmovapd \\low, 32*(\\column - {n})(%rdi)",
            "  .endif",
            ".endm",
            // The term of a column in row .Lrow of the table, within `table::span`.
            ".macro isosign_look_up column, high, low",
            "  .set .Llimb, \\column - ({n} - 1)",
            "  .set .Lshifted, \\column - .Lrow",
            "  .if .Lrow + {zeros} < {n} - 1 || (.Lshifted >= {zeros} && .Lshifted > 0 && .Lshifted < {n})",
            "    isosign_term vbroadcastsd, 8*({stride}*.Lrow+.Llimb)(%r9), 0, \\high, \\low",
            "  .endif",
            ".endm",
            ".macro isosign_table_block",
            "  .set .Lrow, 0",
            "  .rept {n} * (.Lend / {n})",
            // Montgomery's step: the last factor m makes column n − 1 a multiple of B.
            "    .if .Lrow == {n} - 1 && .Lblock == {n} - 1",
            "      isosign_carry .Lblock, %ymm0, %ymm1",
            "      vmovapd %ymm1, %ymm12",
            "      isosign_term vbroadcastsd, 16(%rcx), 1, %ymm0, %ymm10",
            "      vmovapd %ymm10, 32*.Lrow(%r8)",
            "      vbroadcastsd 8*{stride}*.Lrow(%r9), %ymm13",
            "      vfmadd231pd %ymm13, %ymm10, %ymm1",
            "      vaddpd %ymm1, %ymm11, %ymm11",
            "    .endif",
            "    vmovapd 32*.Lrow(%r8), %ymm12",
            "    isosign_columns isosign_look_up",
            "    .set .Lrow, .Lrow + 1",
            "  .endr",
            "  isosign_columns isosign_carry_and_store",
            ".endm",

            ".if {n} > 0",
            "  vbroadcastsd (%rcx), %ymm15",
            "  .if {folds}",
            "    vbroadcastsd 8(%rcx), %ymm14",
            "    isosign_blocks 0, (2*{n}-1), {block}, isosign_fold_block",
            "  .else",
            "    isosign_blocks 0, ({n}-1), {block}, isosign_table_block",
            "    isosign_blocks ({n}-1), (2*{n}-1), {upper_block}, isosign_table_block",
            "    vaddpd %ymm14, %ymm11, %ymm11",
            "    vbroadcastsd 8(%rcx), %ymm14",
            "  .endif",
            "  vmulpd %ymm14, %ymm11, %ymm11",
            "  vmovapd %ymm11, 32*({n} - 1)(%rdi)",
            ".endif",

            ".irp name, term,multiply,value,column,columns,blocks,fold,store,fold_block,carry,carry_and_store,look_up,table_block",
            "  .purgem isosign_\\name",
            ".endr",
            n = const Limbs::<P>::LIMBS,
            folds = const Limbs::<P>::FOLDS as u8,
            zeros = const Limbs::<P>::LAYOUT.zero_limbs(),
            stride = const MAX_LIMBS,
            block = const match (Limbs::<P>::FOLDS, Limbs::<P>::LIMBS) {
                (true, ..=5) => 3,
                (true, _) => 5,
                (false, limbs) => even_block(limbs - 1),
            },
            upper_block = const even_block(Limbs::<P>::LIMBS),
            in("r8") factors.as_mut_ptr(),
            in("r9") table,
            in("rsi") a,
            in("rdx") b,
            in("rdi") out.as_mut_ptr(),
            in("rcx") constants,
            clobber_abi("sysv64"),
            options(att_syntax, nostack),
        );
    }
}

/// The size of the fewest equal blocks, of at most five columns, that cover `columns`.
const fn even_block(columns: usize) -> usize {
    if columns == 0 { 1 } else { columns.div_ceil(columns.div_ceil(5)) }
}
