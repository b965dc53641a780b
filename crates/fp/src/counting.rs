//! A field that counts its operations. Other primes pay nothing for it.

use core::fmt::Debug;
use core::hash::Hash;
use core::marker::PhantomData;

use crate::natural::Natural;
use crate::prime::{Montgomery, Prime};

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
