//! Isogenies of odd degree, from generators over extensions of Fp².
//!
//! On a supersingular curve with (p + 1)² points, the abscissae of E\[m\] lie in the extension of
//! degree k of Fp² once m divides pᵏ ± 1. Frobenius acts as \[−p\] and so fixes every subgroup:
//! isogenies stay over Fp², whatever field their generators need.
//!
//! An [`OddTorsion`] is a curve with a basis of E\[T\], held as one [`Component`] for each field and
//! sign. It follows isogenies of degree 2ⁿ and isomorphisms, and computes the isogeny of any cyclic
//! subgroup. Under the feature `parallel`, the components are handled on all cores.
//!
//! **All of this takes variable time.** Points are wiped from the heap when dropped. What they
//! leave on the stack, that of worker threads included, is the caller's to wipe.

mod point;
mod polynomial;
mod sqrt_velu;
mod torsion;
mod two_power;
mod walk;

use alloc::vec::Vec;

use isosign_fp::{Fp2, Prime};
pub use point::ExtensionPoint;
pub use torsion::{Component, OddTorsion, PrimePower};
pub use walk::{Cyclic, OddIsogenyError};

use crate::Curve;

/// The results in order, from all cores under `parallel`.
fn map_each<T: Sync, U: Send>(items: &[T], work: impl Fn(usize, &T) -> U + Sync) -> Vec<U> {
    #[cfg(feature = "parallel")]
    use rayon::prelude::*;
    let items = cfg_select! {
        feature = "parallel" => { items.par_iter() }
        _ => { items.iter() }
    };
    items.enumerate().map(|(index, item)| work(index, item)).collect()
}

/// The codomain of an isogeny of odd degree, given the product of the kernel's Edwards coordinates
/// η = (x − 1)/(x + 1) as a fraction (Moody and Shumow; Meyer and Reith). Its map is
/// x ↦ x·∏((y + η)/(y − η))² with y = (x − 1)/(x + 1), over one point of each pair ±K.
fn codomain<P: Prime>(
    curve: &Curve<P>,
    degree: u32,
    [numerator, denominator]: [Fp2<P>; 2],
) -> Option<Curve<P>> {
    let term = |base: Fp2<P>, product: Fp2<P>| {
        let power = (0..degree.ilog2()).rev().fold(base, |power, bit| {
            if degree >> bit & 1 == 1 { power.square() * base } else { power.square() }
        });
        power * product.square().square().square()
    };
    let (a, two) = (curve.coefficient(), Fp2::from(2));
    let (a, d) = (term(a + two, denominator), term(a - two, numerator));
    Curve::new((a + d).double() * (a - d).invert()).filter(|_| a != d)
}
