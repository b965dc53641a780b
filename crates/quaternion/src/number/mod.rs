//! Elementary number theory, as methods of [`Integer`](crate::Integer).

mod euclid;
mod montgomery;
mod primality;
mod residues;
mod roots;
mod sieve;

pub(crate) use euclid::invert_small;
#[cfg(feature = "num-bigint")]
pub(crate) use sieve::small_odd_factors;
