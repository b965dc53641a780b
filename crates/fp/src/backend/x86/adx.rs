//! The Montgomery product with `mulx` and the two carry chains of ADX.
//!
//! The algorithm is that of the portable twin. The n words of the running value and one more live
//! in a ring of n + 1 registers: dropping the low word turns the ring instead of moving data. The
//! one register that is free at any time receives the high halves of the products.
//!
//! Immediates are in parentheses, since Apple's assembler reads `$0` in a loop as an argument.

use core::arch::asm;
use core::mem::MaybeUninit;

use crate::prime::Prime;
use crate::word::Words;

/// The ring can have twelve registers, beside two for operands and one for a pointer.
pub(super) const MAX_WORDS: usize = 11;

/// A second product in the same pass takes one more register for its high halves.
pub(super) const MAX_WORDS_IN_A_SUM: usize = 8;

/// An odd modulus p, and what a step of the reduction needs. [`crate::prime::Montgomery`] explains them.
pub(super) trait Modulus<W>: Copy {
    const ZERO_WORDS: usize;

    /// p, and the reducer.
    fn words(&self) -> [&W; 2];

    /// −1/p mod 2⁶⁴, which is read only if there are no zero words.
    fn negated_inverse(self) -> MaybeUninit<u64>;
}

impl<P: Prime> Modulus<P::Words> for P {
    const ZERO_WORDS: usize = P::MONTGOMERY.zero_words;

    #[inline(always)]
    fn words(&self) -> [&P::Words; 2] {
        [&P::MONTGOMERY.p, &P::MONTGOMERY.reducer]
    }

    #[inline(always)]
    fn negated_inverse(self) -> MaybeUninit<u64> {
        if Self::ZERO_WORDS == 0 { MaybeUninit::new(P::MONTGOMERY.negated_inverse) } else { MaybeUninit::uninit() }
    }
}

/// A modulus that is known only at run time, and its negated inverse.
impl<W: Words> Modulus<W> for (&W, u64) {
    const ZERO_WORDS: usize = 0;

    #[inline(always)]
    fn words(&self) -> [&W; 2] {
        [self.0; 2]
    }

    #[inline(always)]
    fn negated_inverse(self) -> MaybeUninit<u64> {
        MaybeUninit::new(self.1)
    }
}

/// Σ a·b/R mod p over one or two terms, for Σ a·b < R·p and Σ b + p ≤ R.
///
/// # Safety
/// The processor must have BMI2 and ADX, and the modulus at most [`MAX_WORDS`] words, or
/// [`MAX_WORDS_IN_A_SUM`] for two terms.
#[inline(always)]
pub(super) unsafe fn sum_of_products<W: Words, M: Modulus<W>, const TERMS: usize>(modulus: M, terms: [[&W; 2]; TERMS]) -> W {
    let ([a, b], [c, d], [p, reducer]) = (terms[0], terms[TERMS - 1], modulus.words());
    let mut out = MaybeUninit::<W>::uninit();
    // SAFETY: the caller vouches for the instructions and for the size of the ring. The code
    // reads n words behind each of six references and writes all n words of `out`. It restores
    // rbx, rbp and rsp, and declares every other register that it changes.
    unsafe {
        asm!(
            // Emits `op before, R, after`, where R holds word `index` of the ring.
            ".macro isosign_ring index, op, before, after",
            "  .set .Lslot, 0",
            "  .irp register, %r8,%r9,%r10,%r11,%rcx,%rdi,%r12,%r13,%r14,%r15,%rbx,%rbp",
            "    .if .Lslot == (\\index) % ({n} + 1)",
            "      \\op \\before \\register \\after",
            "    .endif",
            "    .set .Lslot, .Lslot + 1",
            "  .endr",
            ".endm",
            // Adds ring word `source` to ring word `target`, on the chain of the carry flag.
            ".macro isosign_add_high source, target",
            "  .set .Lsource, 0",
            "  .irp high, %r8,%r9,%r10,%r11,%rcx,%rdi,%r12,%r13,%r14,%r15,%rbx,%rbp",
            "    .if .Lsource == (\\source) % ({n} + 1)",
            "      isosign_ring \\target, adcx, \"\\high,\"",
            "    .endif",
            "    .set .Lsource, .Lsource + 1",
            "  .endr",
            ".endm",
            // Adds rdx times words `from..to` at rsi to the ring, whose word `spare` is free.
            ".macro isosign_add_products from, to, spare",
            "  .set .Lword, \\from",
            "  .rept (\\to) - (\\from)",
            "    isosign_ring \\spare, mulx, \"8*.Lword(%rsi), %rax,\"",
            "    isosign_ring .Lrow+.Lword, adox, \"%rax,\"",
            "    isosign_add_high \\spare, .Lrow+.Lword+1",
            "    .set .Lword, .Lword + 1",
            "  .endr",
            ".endm",

            ".if {n} > 9", "push %rbx", "push %rbp", ".endif",
            ".if {zero_words} == 0", "push %rdi", ".endif", // after the others: the negated inverse
            ".if {terms} == 2",
            "push %r11", // 48(%rsp): d
            "push %r10", // 40(%rsp): c
            ".endif",
            "push %r9",  // 32(%rsp): out
            "push %r8",  // 24(%rsp): p
            "push %rcx", // 16(%rsp): the reducer
            "push %rsi", //  8(%rsp): b
            "push %rdx", //  0(%rsp): a

            ".set .Lrow, 0",
            ".rept {n}",
            "  .set .Ltop, .Lrow + {n}",
            // The running value gains a word of a, times b.
            "  .if .Lrow == 0",
            "    mov (%rdx), %rdx",
            "    xor %eax, %eax",
            "    isosign_ring 1, mulx, \"(%rsi), %r8,\"",
            "    .set .Lword, 1",
            "    .rept {n} - 1",
            "      isosign_ring .Lword+1, mulx, \"8*.Lword(%rsi), %rax,\"",
            "      isosign_ring .Lword, adc, \"%rax,\"",
            "      .set .Lword, .Lword + 1",
            "    .endr",
            "    isosign_ring .Ltop, adc, \"$(0),\"",
            "  .else",
            "    mov (%rsp), %rdx",
            "    mov 8*.Lrow(%rdx), %rdx",
            "    mov 8(%rsp), %rsi",
            "    xor %eax, %eax",
            "    isosign_add_products 0, {n}-1, .Ltop",
            "    isosign_ring .Ltop, mulx, \"8*({n}-1)(%rsi), %rax,\"",
            "    isosign_ring .Ltop-1, adox, \"%rax,\"",
            "    mov $(0), %eax",
            "    isosign_ring .Ltop, adcx, \"%rax,\"",
            "    isosign_ring .Ltop, adox, \"%rax,\"",
            "  .endif",
            // And a word of c, times d.
            "  .if {terms} == 2",
            "    mov 40(%rsp), %rdx",
            "    mov 8*.Lrow(%rdx), %rdx",
            "    mov 48(%rsp), %rsi",
            "    xor %eax, %eax",
            "    .set .Lword, 0",
            "    .rept {n}",
            "      mulx 8*.Lword(%rsi), %rax, %r15",
            "      isosign_ring .Lrow+.Lword, adox, \"%rax,\"",
            "      isosign_ring .Lrow+.Lword+1, adcx, \"%r15,\"",
            "      .set .Lword, .Lword + 1",
            "    .endr",
            "    mov $(0), %eax",
            "    isosign_ring .Ltop, adox, \"%rax,\"",
            "  .endif",
            // Then the multiple of the reducer that accounts for its low word.
            "  mov 16(%rsp), %rsi",
            "  isosign_ring .Lrow, mov, , \", %rdx\"",
            "  .if {zero_words} > 0",
            "    xor %eax, %eax",
            "    isosign_add_products {zero_words}, {n}, .Lrow",
            "  .else",
            "    imul 24+16*{terms}(%rsp), %rdx",
            // The low word becomes zero, with a carry unless it was zero already.
            "    or $-1, %rax",
            "    isosign_ring .Lrow, adox, \"%rax,\"",
            "    isosign_ring .Lrow, mulx, \"(%rsi), %rax,\"",
            "    isosign_add_high .Lrow, .Lrow+1",
            "    isosign_add_products 1, {n}, .Lrow",
            "  .endif",
            "  mov $(0), %eax",
            "  isosign_ring .Ltop, adox, \"%rax,\"",
            "  .set .Lrow, .Lrow + 1",
            ".endr",

            // Store the value, subtract p, and take the stored words back on a borrow.
            "mov 24(%rsp), %rsi",
            "mov 32(%rsp), %rdx",
            "xor %eax, %eax",
            ".set .Lword, 0",
            ".rept {n}",
            "  isosign_ring {n}+.Lword, mov, , \", 8*.Lword(%rdx)\"",
            "  isosign_ring {n}+.Lword, sbb, \"8*.Lword(%rsi),\"",
            "  .set .Lword, .Lword + 1",
            ".endr",
            ".set .Lword, 0",
            ".rept {n}",
            "  isosign_ring {n}+.Lword, cmovc, \"8*.Lword(%rdx),\"",
            "  isosign_ring {n}+.Lword, mov, , \", 8*.Lword(%rdx)\"",
            "  .set .Lword, .Lword + 1",
            ".endr",

            "add $({pushed}), %rsp",
            ".if {n} > 9", "pop %rbp", "pop %rbx", ".endif",
            ".purgem isosign_ring",
            ".purgem isosign_add_high",
            ".purgem isosign_add_products",
            terms = const TERMS,
            n = const W::LEN,
            zero_words = const M::ZERO_WORDS,
            pushed = const 24 + 16 * TERMS + if M::ZERO_WORDS == 0 { 8 } else { 0 },
            inout("rdx") a.as_ref().as_ptr() => _,
            inout("rsi") b.as_ref().as_ptr() => _,
            inout("rcx") reducer.as_ref().as_ptr() => _,
            inout("r8") p.as_ref().as_ptr() => _,
            inout("r9") out.as_mut_ptr() => _,
            inout("r10") c.as_ref().as_ptr() => _,
            inout("r11") d.as_ref().as_ptr() => _,
            inout("rdi") modulus.negated_inverse() => _,
            out("rax") _,
            out("r12") _, out("r13") _, out("r14") _, out("r15") _,
            options(att_syntax),
        );
        out.assume_init()
    }
}
