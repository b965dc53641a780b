//! The failure flag. A step that fails raises it and runs on, so that no branch shows where.

use core::cell::Cell;

use isosign_fp::secrecy::public;

use super::Mask;
use crate::Error;

/// Why a step failed. On honest input, each has a probability of about 2⁻⁶⁴ or less.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// A value passed the width that is allowed for it.
    Overflow = 1,
    /// A reduction was not finished at the end of its schedule.
    Unreduced,
    /// Two values that had to be coprime are not.
    NotInvertible,
    /// A division that had to be exact is not, or an equation does not hold.
    Inexact,
    /// None of the tries for a response succeeded.
    NoResponse,
}

/// The first cause of failure so far, which is secret until it is checked.
#[derive(Default)]
pub struct Flag(Cell<u64>);

impl Flag {
    /// Raises the flag unless `condition` holds.
    pub fn require(&self, condition: Mask, cause: Cause) {
        self.0.set((self.is_clear() & !condition).select(cause as u64, self.0.get()));
    }

    pub fn is_clear(&self) -> Mask {
        !Mask::nonzero(self.0.get())
    }

    /// Declassifies the flag. This comes before any other declassification that a failure could
    /// have turned into garbage, since the arguments for those hold for true values only.
    ///
    /// # Errors
    /// The first cause, if there is one.
    pub fn check(&self) -> Result<(), Error> {
        const ERRORS: [(Cause, Error); 5] = [
            (Cause::Overflow, Error::InvalidInteger),
            (Cause::Unreduced, Error::ReductionFailed),
            (Cause::NotInvertible, Error::NotInvertible),
            (Cause::Inexact, Error::NotAnIdeal),
            (Cause::NoResponse, Error::ResponseSearchExhausted),
        ];
        let raised = public(self.0.get() as u8);
        ERRORS.iter().find(|(cause, _)| *cause as u8 == raised).map_or(Ok(()), |row| Err(row.1))
    }
}
