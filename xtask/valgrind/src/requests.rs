//! What a program asks of the Valgrind tool that runs it.

use isosign_fp::secrecy::{client_request, secret};

const COUNT_ERRORS: usize = 0x1201;
const GET_VALIDITY_BITS: usize = 0x4d43_0008;
/// The request of `trace.c`.
const TAKE_TRACE: usize = 0x5452_0000;

/// Makes the bytes undefined for Memcheck.
pub fn conceal(bytes: &mut [u8]) {
    bytes.iter_mut().for_each(|byte| *byte = secret(*byte));
}

/// Whether Memcheck is running, and takes some bit of the byte for undefined.
pub fn is_secret(byte: &u8) -> bool {
    let mut undefined = 0u8;
    let [source, target] = [&raw const *byte, &raw mut undefined].map(|at| at.expose_provenance());
    // SAFETY: Memcheck writes one byte, to `undefined`.
    unsafe { client_request(GET_VALIDITY_BITS, [source, target, 1]) };
    undefined != 0
}

/// How many errors Memcheck has found so far.
pub fn errors() -> usize {
    // SAFETY: this request writes no memory.
    unsafe { client_request(COUNT_ERRORS, [0; 3]) }
}

/// A sequence of addresses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct Addresses {
    pub hash: u64,
    pub count: u64,
}

/// The addresses of the instructions that ran, and of their loads and stores. It is laid out as in
/// `trace.c`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct Trace {
    pub instructions: Addresses,
    pub data: Addresses,
}

impl Trace {
    /// The trace of `work`, which is empty unless `trace.c` is running. Two traces can be equal only if
    /// they start from the same depth of the stack.
    #[inline(never)]
    pub fn of(work: &mut dyn FnMut()) -> Self {
        let mut trace = Self::default();
        trace.take();
        work();
        trace.take();
        trace
    }

    /// Becomes the trace since the last such request.
    fn take(&mut self) {
        // SAFETY: the tool writes one `Trace`, to `self`.
        unsafe { client_request(TAKE_TRACE, [(&raw mut *self).expose_provenance(), 0, 0]) };
    }
}
