//! The linear operations on eight lanes, each with its carry.

use super::super::register::Cpu;
use super::super::vector::Vector;
use super::super::zmm::EightLanes;
use super::{SWAP_HALVES, SWAP_NEIGHBOURS, SWAP_PARTS};
use crate::Prime;

/// Carries `$value` in a function with the processor's features. The compiler ignores `inline(never)`
/// on such a function, so each operation is a plain one around it.
macro_rules! carried {
    ($cpu:expr, $value:expr) => {
        $cpu.run(
            #[inline(always)]
            move || $value.carry(),
        )
    };
}

#[inline(never)]
pub fn carry<P: Prime, R: EightLanes>(x: &Vector<P, R>) -> Vector<P, R> {
    carried!(x.cpu, x)
}

#[inline(never)]
pub fn sum<P: Prime, R: EightLanes>((x, y): (&Vector<P, R>, &Vector<P, R>)) -> Vector<P, R> {
    carried!(x.cpu, x.add(y))
}

#[inline(never)]
pub fn difference<P: Prime, R: EightLanes>((x, y): (&Vector<P, R>, &Vector<P, R>)) -> Vector<P, R> {
    carried!(x.cpu, x.sub(y))
}

/// The Hadamard transform of `N` elements of Fp².
#[inline(never)]
pub fn hadamard<P: Prime, R: EightLanes, const N: usize>(x: &Vector<P, R>) -> Vector<P, R> {
    carried!(x.cpu, {
        let x = x.signed_add([1.0, 1.0, -1.0, -1.0, 1.0, 1.0, -1.0, -1.0], &x.shuffle(SWAP_NEIGHBOURS));
        if N == 2 { x } else { x.signed_add([1.0, 1.0, 1.0, 1.0, -1.0, -1.0, -1.0, -1.0], &x.shuffle(SWAP_HALVES)) }
    })
}

/// Adds to each element of Fp its neighbour, times its sign.
#[inline(never)]
pub fn add_neighbours<P: Prime, R: EightLanes>((x, signs): (&Vector<P, R>, &[f64; 8])) -> Vector<P, R> {
    carried!(x.cpu, x.shuffle(SWAP_PARTS).signed_add(*signs, x))
}
