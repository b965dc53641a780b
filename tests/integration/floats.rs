//! A host that has changed the floating-point environment, through the C library as such hosts do.
#![cfg(all(target_os = "linux", target_env = "gnu", target_arch = "x86_64"))]
#![allow(unsafe_code)]

use std::ffi::c_int;

use crate::subject::{Subject, subjects};

unsafe extern "C" {
    fn fesetround(mode: c_int) -> c_int;
    fn feenableexcept(exceptions: c_int) -> c_int;
    fn fegetenv(environment: &mut [u32; 8]) -> c_int;
    fn fesetenv(environment: &[u32; 8]) -> c_int;
}

const ALL_EXCEPTIONS: c_int = 0x3d;
const FLUSH_SUBNORMALS: u32 = 0x8040;
/// Downward, upward and toward zero, and to nearest but with traps.
const HOSTS: [(c_int, c_int); 4] =
    [(0x400, 0), (0x800, 0), (0xc00, ALL_EXCEPTIONS), (0, ALL_EXCEPTIONS)];

/// Runs `work` in this state, and requires that the state is the same afterwards.
fn as_host<T>((rounding, traps): (c_int, c_int), work: impl FnOnce() -> T) -> T {
    let [mut default, mut set, mut after] = [[0; 8]; 3];
    // SAFETY: the arrays are as large as `fenv_t`, and this function does no float arithmetic.
    let result = unsafe {
        fegetenv(&mut default);
        assert!(fesetround(rounding) == 0 && feenableexcept(traps) != -1);
        fegetenv(&mut set);
        set[7] |= FLUSH_SUBNORMALS;
        fesetenv(&set);
        let result = work();
        fegetenv(&mut after);
        fesetenv(&default);
        result
    };
    assert_eq!(after[7], set[7], "MXCSR was not restored");
    result
}

/// The generator is stuck, so each operation has one right result: that of the default state.
fn results_agree(subject: &Subject, hosts: &[(c_int, c_int)]) {
    let frozen = subject.frozen();
    let results = || (subject.generate(), subject.import_and_sign(&frozen.secret_key));
    let expected = results();
    for &host in hosts {
        assert_eq!(as_host(host, || subject.verify(&frozen.honest)), Ok(()), "{}", subject.name());
        assert!(as_host(host, results) == expected, "{} under {host:x?}", subject.name());
    }
}

#[test]
fn the_floating_point_state_changes_no_result() {
    let names =
        ["sqisign-r3-1", "sqisign2d-west-p248", "sqisign2d-h-p248", "pi-sign-hd254", "apres-p248"];
    for subject in subjects(|name| names.contains(&name)) {
        results_agree(subject, &HOSTS);
    }
}

/// Under `parallel` the actions run on other threads, so this acts on its own.
#[test]
fn the_floating_point_state_changes_no_group_action() {
    use isosign::csi_fish::{Curve, Exponent};
    let act = || Curve::from_bytes(&Curve::BASE.act(&Exponent::from(987_654_321)).to_bytes());
    let expected = act().unwrap();
    for host in HOSTS {
        assert_eq!(as_host(host, act), Ok(expected));
    }
}

/// This signer also multiplies in extension fields, on residues in doubles.
#[test]
#[ignore = "slow"]
fn soak_the_floating_point_state_changes_no_result_of_a_slow_signer() {
    for subject in subjects(|name| name == "apres-p7") {
        results_agree(subject, &HOSTS[2..3]);
    }
}
