//! Reduction in rank 2, on a fixed schedule: the algorithm of Lagrange and Gauss on an exact Gram
//! matrix, over Z or over Z\[i\].
//!
//! A reduced form does not move, so spare steps are harmless. Whether the schedule was long enough is
//! checked exactly at the end.

use super::int::Reciprocal;
use super::{Cause, Flag, Gaussian, Int, Mask};

/// The positive form |c₁|²·A + |c₂|²·C + Re(c̄₁·c₂·M), which measures c₁·v + c₂·w on a basis (v, w).
///
/// Each step has determinant 1, and is applied to `PARTS` Gaussian components of v and w too. Those
/// need only be wide enough for their final values.
#[derive(Clone)]
pub struct Form<const PARTS: usize> {
    pub a: Int,
    pub m: Gaussian,
    pub c: Int,
    /// Each component of v, with the same of w.
    pub basis: [[Gaussian; 2]; PARTS],
    /// Whether the coefficients are rational integers, so that Im M is ignored.
    is_real: bool,
}

impl<const PARTS: usize> Form<PARTS> {
    /// A form over Z\[i\]. `width` must hold the sum of A and C, and any value that they are to take.
    pub fn hermitian(
        (a, m, c): (&Int, &Gaussian, &Int),
        width: u32,
        basis: [[Gaussian; 2]; PARTS],
    ) -> Self {
        Self {
            a: a.wrapped(width),
            m: m.wrapped(width),
            c: c.wrapped(width),
            basis,
            is_real: false,
        }
    }

    /// A form over Z. `width` must hold the sum of A and C.
    pub fn real([a, m, c]: [&Int; 3], width: u32, basis: [[Gaussian; 2]; PARTS]) -> Self {
        Self { is_real: true, ..Self::hermitian((a, &Gaussian::real(m.clone()), c), width, basis) }
    }

    fn steps(&mut self) -> Steps<'_> {
        let Self { a, m, c, basis, is_real } = self;
        Steps { a, m, c, basis, is_real: *is_real }
    }

    /// Makes A ≤ C and both parts of M at most A in size, so that v is a shortest vector. It raises
    /// the flag if `steps` are too few, and returns how many were needed.
    pub fn reduce(&mut self, steps: u32, flag: &Flag) -> u64 {
        self.steps().reduce(steps, flag)
    }

    /// Replaces (v, w) by (w, −v) if `condition`.
    pub fn swap_if(&mut self, condition: Mask) {
        self.steps().swap_if(condition);
    }

    /// Replaces w by w − r·v.
    pub fn translate(&mut self, r: [i64; 2]) {
        self.steps().translate(r);
    }

    /// Makes A odd, by taking for v the first of v, w and w + i·v that has an odd value. In the form of
    /// an ideal Im M is odd, so that one of them has.
    pub fn make_odd(&mut self) {
        let is_even = !self.a.is_odd();
        self.translate([0, (is_even & !self.c.is_odd()).word() as i64]);
        self.swap_if(is_even);
    }

    /// The value at c₁ = n₀ + n₁·i and c₂ = n₂ + n₃·i, modulo the limbs of the width.
    pub fn value(&self, coefficients: [[i64; 2]; 2]) -> Int {
        let [c1, c2] = coefficients;
        let [re, im] = small_product(small_conjugate(c1), c2);
        let mut value = Int::zero(self.a.width());
        value.add_scaled(&self.a, small_norm(c1));
        value.add_scaled(&self.c, small_norm(c2));
        value.add_scaled(&self.m.re, re);
        value.add_scaled(&self.m.im, im.wrapping_neg());
        value
    }
}

/// A form with any number of components, so that the steps are compiled once.
struct Steps<'a> {
    a: &'a mut Int,
    m: &'a mut Gaussian,
    c: &'a mut Int,
    basis: &'a mut [[Gaussian; 2]],
    is_real: bool,
}

impl Steps<'_> {
    fn reduce(&mut self, steps: u32, flag: &Flag) -> u64 {
        let mut needed = 0;
        for step in 1..=steps {
            let is_unsorted = self.c.is_below(self.a);
            self.swap_if(is_unsorted);
            // The approximate quotient leaves near-ties alone, so the last step compares exactly.
            let r =
                if step < steps { self.approximate_quotient() } else { self.exact_unit_quotient() };
            self.translate(r);
            needed =
                (is_unsorted | Mask::nonzero((r[0] | r[1]) as u64)).select(step.into(), needed);
        }
        let [re, im] = self.exact_unit_quotient();
        flag.require(!self.c.is_below(self.a) & !Mask::nonzero((re | im) as u64), Cause::Unreduced);
        needed
    }

    /// M/2A, rounded. A quotient above 2⁶⁰ takes several steps, and one above 2⁶⁴ is as unlikely as
    /// a failure may be.
    fn approximate_quotient(&self) -> [i64; 2] {
        let reciprocal = Reciprocal::of(self.a);
        let im = if self.is_real { 0 } else { reciprocal.nearest(&self.m.im, -1) };
        [reciprocal.nearest(&self.m.re, -1), im]
    }

    /// The sign of each part of M that exceeds A in size, and else 0.
    fn exact_unit_quotient(&self) -> [i64; 2] {
        self.m
            .pair()
            .map(|part| self.a.is_below(part).bit() | self.a.is_below(&-part).word() as i64)
    }

    fn swap_if(&mut self, condition: Mask) {
        self.a.swap_if(self.c, condition);
        self.m.re.negate_if(condition);
        for [v, w] in &mut *self.basis {
            v.swap_if(w, condition);
            w.negate_if(condition);
        }
    }

    /// M becomes M − 2r·A. With T = M − r·A halfway there, C becomes C − Re(r̄·T).
    fn translate(&mut self, [re, im]: [i64; 2]) {
        let parts = [(&mut self.m.re, re), (&mut self.m.im, im)];
        for (part, r) in parts.into_iter().take(if self.is_real { 1 } else { 2 }) {
            part.add_scaled(self.a, r.wrapping_neg());
            self.c.add_scaled(part, r.wrapping_neg());
            part.add_scaled(self.a, r.wrapping_neg());
        }
        for [v, w] in &mut *self.basis {
            w.add_scaled(v, re.wrapping_neg());
            if !self.is_real {
                w.re.add_scaled(&v.im, im);
                w.im.add_scaled(&v.re, im.wrapping_neg());
            }
        }
    }
}

/// A Gaussian integer of norm m that divides `root` + i, for a root of −1 in [0, m), and the steps that
/// were needed. It is a shortest vector of the lattice that m and `root` + i span.
pub fn two_squares(m: &Int, root: &Int, flag: &Flag) -> (Gaussian, u64) {
    let (generator, half) = (Gaussian { re: root.clone(), im: Int::one() }, m.width().div_ceil(2));
    let basis = [[Gaussian::real(m.clone()).wrapped(half), generator.wrapped(half)]];
    let c = generator.norm().div_exact(m, flag);
    let mut form = Form::real([m, &root.shl(1), &c], m.width() + 1, basis);
    // At worst, a step divides A by (1 + √2)², and so takes 2.54 bits from it.
    let needed = form.reduce(m.width() * 2 / 5 + 4, flag);
    let [[shortest, _]] = form.basis;
    flag.require(shortest.norm().equals(m), Cause::Inexact);
    (shortest, needed)
}

/// The product of two Gaussian integers whose parts are small enough for words.
pub(super) fn small_product([a, b]: [i64; 2], [c, d]: [i64; 2]) -> [i64; 2] {
    let times = i64::wrapping_mul;
    [times(a, c).wrapping_sub(times(b, d)), times(a, d).wrapping_add(times(b, c))]
}

pub(super) fn small_conjugate([re, im]: [i64; 2]) -> [i64; 2] {
    [re, im.wrapping_neg()]
}

pub(super) fn small_norm(x: [i64; 2]) -> i64 {
    small_product(small_conjugate(x), x)[0]
}
