//! Calls whose result goes straight into a wrapper around a vector.
//!
//! To wrap the result of a call, the compiler copies it, and those copies took a fifth of the time.

use super::super::Uncarried;
use super::super::vector::Vector;
use super::super::zmm::EightLanes;
use super::Complex;
use super::base::Base;
use crate::Prime;

/// A type that holds a `V`.
///
/// # Safety
/// It must be `repr(transparent)` around that, and valid for every value of it.
pub unsafe trait Wrapper<V>: Sized {
    /// The result of `operation`, wrapped.
    #[inline(always)]
    fn of<A>(operation: fn(A) -> V, operands: A) -> Self {
        // SAFETY: a transparent wrapper is returned in the same way as its field.
        let operation = unsafe { core::mem::transmute::<fn(A) -> V, fn(A) -> Self>(operation) };
        operation(operands)
    }
}

// SAFETY: it is the vector itself.
unsafe impl<P: Prime, R: EightLanes> Wrapper<Self> for Vector<P, R> {}
// SAFETY: it is transparent, and has no other invariant than its bounds.
unsafe impl<P: Prime, R: EightLanes, const N: usize, const FULL: bool> Wrapper<Vector<P, R>> for Complex<P, R, N, FULL> {}
// SAFETY: as above.
unsafe impl<P: Prime, R: EightLanes> Wrapper<Vector<P, R>> for Base<P, R> {}
// SAFETY: as above.
unsafe impl<V, W: Wrapper<V>> Wrapper<V> for Uncarried<W> {}
