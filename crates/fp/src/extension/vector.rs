//! Lists of elements of Fp², as polynomials and as rows of a matrix.

use core::ops::{Deref, DerefMut};

use super::karatsuba::{product, recombine};
use super::wide::Wide;
use super::wiped::Wiped;
use crate::{Fp, Fp2, Prime};

/// Elements of Fp² on the heap, wiped on drop. As a polynomial, it starts with the constant term.
#[derive(Clone, PartialEq, Eq)]
pub struct Vector<P: Prime>(Wiped<Fp2<P>>);

impl<P: Prime> Vector<P> {
    /// The values at 0, 1, … in turn.
    pub fn from_fn(length: usize, value: impl FnMut(usize) -> Fp2<P>) -> Self {
        Self(Wiped::from_fn(length, value))
    }

    /// The product of polynomials, none of which may be empty.
    pub fn product(factors: &[Self]) -> Self {
        match factors {
            [] => Self::from_fn(1, |_| Fp2::ONE),
            [single] => single.clone(),
            [a, b] => product(a, Some(b), |re, im| {
                Self::from_fn(a.len() + b.len() - 1, |k| Fp2::new(re[k].reduce(), im[k].reduce()))
            }),
            _ => {
                let (left, right) = factors.split_at(factors.len() / 2);
                Self::product(&[Self::product(left), Self::product(right)])
            }
        }
    }

    /// All the inverses for one inversion (Montgomery's trick), and 0 for 0.
    pub fn inverses_vartime(&self) -> Self {
        let mut product = Fp2::ONE;
        let mut inverses = Self::from_fn(self.len(), |k| {
            if self[k] == Fp2::ZERO {
                return Fp2::ZERO;
            }
            let next = product * self[k];
            core::mem::replace(&mut product, next)
        });
        let mut inverse = product.invert();
        for (prefix, value) in inverses.iter_mut().zip(self.iter()).rev() {
            if *value != Fp2::ZERO {
                (*prefix, inverse) = (*prefix * inverse, inverse * *value);
            }
        }
        inverses
    }
}

impl<P: Prime> Deref for Vector<P> {
    type Target = [Fp2<P>];

    fn deref(&self) -> &[Fp2<P>] {
        &self.0
    }
}

impl<P: Prime> DerefMut for Vector<P> {
    fn deref_mut(&mut self) -> &mut [Fp2<P>] {
        &mut self.0
    }
}

/// A vector prepared for many scalar products: its real parts, its imaginary parts and their sums.
pub struct Row<P: Prime>(Wiped<Fp<P>>);

impl<P: Prime> Row<P> {
    /// The values at 0, 1, … in turn.
    pub fn from_fn(length: usize, mut value: impl FnMut(usize) -> Fp2<P>) -> Self {
        let mut parts = Wiped::zeros(3 * length);
        for k in 0..length {
            let Fp2 { re, im } = value(k);
            (parts[k], parts[length + k], parts[2 * length + k]) = (re, im, re + im);
        }
        Self(parts)
    }

    /// Σ `self`\[`start` + k\]·`other`\[k\] as far as both go, with one reduction.
    pub fn dot(&self, start: usize, other: &Self) -> Fp2<P> {
        let lengths = [self.0.len() / 3, other.0.len() / 3];
        let start = start.min(lengths[0]);
        let terms = (lengths[0] - start).min(lengths[1]);
        let part = |k: usize| {
            let a = &self.0[k * lengths[0] + start..][..terms];
            Wide::dot(a, &other.0[k * lengths[1]..][..terms])
        };
        let (mut re, mut im) = (part(0), part(2));
        recombine(&mut re, &mut im, &part(1));
        Fp2::new(re.reduce(), im.reduce())
    }
}
