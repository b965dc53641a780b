//! Counts of operations: by a prime of its own, or under cargo-fuzz for all. Ordinary builds pay
//! nothing for them.

use core::fmt::Debug;
use core::hash::Hash;
use core::marker::PhantomData;

use crate::natural::Natural;
use crate::prime::{Montgomery, Prime};

/// The products in Fp so far, on any back end. It is exact only while one thread computes.
#[cfg(fuzzing)]
pub static PRODUCTS: core::sync::atomic::AtomicUsize = core::sync::atomic::AtomicUsize::new(0);

#[inline(always)]
pub(crate) fn charge(_products: usize) {
    #[cfg(fuzzing)]
    {
        use core::sync::atomic::Ordering::Relaxed;
        PRODUCTS.store(PRODUCTS.load(Relaxed).wrapping_add(_products), Relaxed);
    }
}

/// An operation in Fp. Sums are not counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Product,
    Square,
    Inversion,
    /// The exponentiation behind a square root.
    Root,
    Legendre,
}

/// Keeps the counts.
pub trait Tally: Copy + Debug + Default + Eq + Hash + Send + Sync + 'static {
    /// Does `work`, which is one operation. It may be made of others, which come here too.
    fn tally<R>(operation: Operation, work: impl FnOnce() -> R) -> R;
}

/// The prime `P`, with its scalar operations reported to `T`. Vector lanes report nothing, so count
/// on the portable back end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Counted<P, T>(PhantomData<(P, T)>);

impl<P: Prime, T: Tally> Prime for Counted<P, T> {
    type Words = P::Words;
    type LaneLimbs = P::LaneLimbs;
    const NUMBER: Natural = P::NUMBER;
    const MONTGOMERY: &'static Montgomery<P::Words> = P::MONTGOMERY;

    fn tally<R>(operation: Operation, work: impl FnOnce() -> R) -> R {
        T::tally(operation, work)
    }
}
