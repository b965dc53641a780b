//! Elementary number theory, as methods of [`Integer`](crate::Integer).

mod euclid;
mod montgomery;
mod primality;
mod residues;
mod roots;
mod sieve;

pub(crate) use euclid::invert_small;
