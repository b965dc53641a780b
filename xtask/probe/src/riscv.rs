//! A bare RISC-V executable under QEMU's user mode, which reads the cases from standard input.

use core::arch::asm;
use core::panic::PanicInfo;

const READ: usize = 63;
const WRITE: usize = 64;
const EXIT: usize = 93;

/// # Safety
/// The arguments must suit the call.
unsafe fn system_call(number: usize, [mut first, second, third]: [usize; 3]) -> usize {
    // SAFETY: the caller vouches for it.
    unsafe { asm!("ecall", in("a7") number, inout("a0") first, in("a1") second, in("a2") third) };
    first
}

#[unsafe(no_mangle)]
extern "C" fn _start() -> ! {
    let mut cases = [0u8; 1 << 20];
    // SAFETY: the buffer has this length. The input is a file, so one call reads it.
    unsafe { system_call(READ, [0, cases.as_mut_ptr() as usize, cases.len()]) };
    for case in crate::cases(&cases) {
        let report = crate::report([crate::is_valid(&case).into(), 0, 0]);
        // SAFETY: the report has this length.
        unsafe { system_call(WRITE, [1, report.as_ptr() as usize, size_of_val(&report)]) };
    }
    exit(0)
}

#[panic_handler]
fn panic(_: &PanicInfo<'_>) -> ! {
    exit(1)
}

fn exit(status: usize) -> ! {
    loop {
        // SAFETY: this takes any status.
        unsafe { system_call(EXIT, [status, 0, 0]) };
    }
}
