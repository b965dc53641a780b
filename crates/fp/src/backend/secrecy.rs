//! Marks for the constant-time check, which builds with `--cfg isosign_valgrind`. Memcheck takes a
//! secret for uninitialised memory, and reports each branch and address that depends on one.

/// The same value, which may be branched on. It says whether an input is valid, unless the caller is
/// named `_vartime`.
#[inline(always)]
pub fn public<T: Copy>(value: T) -> T {
    cfg_select! {
        isosign_valgrind => { mark(MAKE_DEFINED, value) }
        _ => { value }
    }
}

/// The same value, as a secret.
#[cfg(isosign_valgrind)]
pub fn secret<T: Copy>(value: T) -> T {
    mark(MAKE_UNDEFINED, value)
}

#[cfg(isosign_valgrind)]
const MAKE_UNDEFINED: usize = 0x4d43_0001;
#[cfg(isosign_valgrind)]
const MAKE_DEFINED: usize = 0x4d43_0002;

/// A client request, in the form that Valgrind defines for x86-64.
#[cfg(isosign_valgrind)]
fn mark<T>(request: usize, mut value: T) -> T {
    let arguments = [request, (&raw mut value).expose_provenance(), size_of::<T>(), 0, 0, 0];
    // SAFETY: the rotations add up to none. Valgrind reads the six arguments and writes rdx.
    unsafe {
        core::arch::asm!(
            "rol rdi, 3; rol rdi, 13; rol rdi, 61; rol rdi, 51; xchg rbx, rbx",
            in("rax") &arguments,
            inout("rdx") 0usize => _,
            options(nostack),
        );
    }
    value
}
