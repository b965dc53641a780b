//! Pairs, quads and lanes of Fp. Arithmetic is out of line, once for each prime.

use core::array::from_fn;
use core::marker::PhantomData;

use super::vector::Vector;
use crate::backend::arch::{LANES_BACKEND, Register};
use crate::lanes::{BaseLanes, BaseRaw, Engine, Lanes, Mask, Raw, VectorEngine, sealed::Sealed};
use crate::{Backend, Fp, Fp2, Prime};

/// The engine of the back ends `neon` and `simd128`.
#[derive(Clone, Copy, Debug)]
pub struct IntegerEngine<P>(PhantomData<P>);

impl<P: Prime> VectorEngine for IntegerEngine<P> {
    #[inline(always)]
    fn active() -> Option<Self> {
        (Vector::<P>::LIMBS > 0 && Backend::active().includes(LANES_BACKEND))
            .then_some(Self(PhantomData))
    }
}

/// (re₀, re₁, im₀, im₁).
#[derive(Clone, Copy)]
pub struct Pair<P: Prime>(pub(super) Vector<P>);

/// Four real parts, and four imaginary parts.
#[derive(Clone, Copy)]
pub struct Quad<P: Prime>(pub(super) Vector<P>, pub(super) Vector<P>);

/// Lanes whose limbs and values may be as large as a product leaves them.
#[derive(Clone, Copy)]
pub struct Uncarried<V>(pub(super) V);

impl<P> Sealed for IntegerEngine<P> {}
impl<P: Prime> Sealed for Pair<P> {}
impl<P: Prime> Sealed for Quad<P> {}
impl<P: Prime> Sealed for Vector<P> {}

impl<P: Prime> Engine for IntegerEngine<P> {
    type Prime = P;
    type Pair = Pair<P>;
    type TwoPairs = Pair<P>;
    type Quad = Quad<P>;
    type Base = Vector<P>;
    type Octet = [Fp<P>; 8];

    #[inline(never)]
    fn run<R>(self, step: impl FnOnce() -> R) -> R {
        step()
    }

    #[inline]
    fn extract(Quad(re, im): &Quad<P>, [x, y]: [usize; 2]) -> Pair<P> {
        Pair(re.pick(im, [x, y, x + 4, y + 4]))
    }
}

impl<P: Prime> Lanes<2> for Pair<P> {
    type Prime = P;
    type Engine = IntegerEngine<P>;
    type Raw = Uncarried<Self>;

    fn load(_: Self::Engine, [x, y]: &[Fp2<P>; 2]) -> Self {
        Self(Vector::from_scalars([&x.re, &y.re, &x.im, &y.im]))
    }

    fn store(&self) -> [Fp2<P>; 2] {
        from_fn(|k| Fp2::new(self.0.scalar(k), self.0.scalar(k + 2)))
    }

    fn repeat(pair: &Self) -> Self {
        *pair
    }

    fn engine(&self) -> Self::Engine {
        IntegerEngine(PhantomData)
    }

    /// (a, a)·(c, d) + (−b, b)·(d, c).
    #[inline(never)]
    fn mul(&self, Self(y): &Self) -> Self::Raw {
        let x = &self.0;
        let (by_re, by_im) = (x.pick(x, [0, 1, 0, 1]), x.pick(x, [2, 3, 2, 3]));
        let times_i = |x: Register| Register::splat(0).sub(x).mix(x, [2, 3, 4, 5]);
        Uncarried(Self(by_re.product(y).zip(&by_im.product(y), |u, v| u.add(times_i(v)))))
    }

    /// (a + b, 2a)·(a − b, b).
    #[inline(never)]
    fn square(&self) -> Self::Raw {
        let x = &self.0;
        let left = x.zip(x, |x, _| x.mix(x, [0, 1, 0, 1]).add(x.mix(x, [2, 3, 0, 1])));
        let right = x.zip(x, |x, _| x.sub(x.mix(Register::splat(0), [2, 3, 4, 5])));
        Uncarried(Self(left.product(&right)))
    }

    fn raw(&self) -> Self::Raw {
        Uncarried(*self)
    }

    #[inline]
    fn mix(&self, other: &Self, picks: [usize; 2]) -> Self {
        let [x, y] = picks.map(|pick| pick + (pick & 2));
        Self(self.0.pick(&other.0, [x, y, x + 2, y + 2]))
    }

    fn select(&self, other: &Self, mask: Mask) -> Self {
        Self(self.0.blend(&other.0, mask.0, [0, 1, 0, 1]))
    }

    fn zeros(&self) -> Mask {
        let parts = self.0.zero_lanes();
        Mask(parts & parts >> 2)
    }
}

impl<P: Prime> Raw<Pair<P>> for Uncarried<Pair<P>> {
    fn carry(&self) -> Pair<P> {
        Pair(self.0.0.carried())
    }

    fn add(&self, other: &Self) -> Pair<P> {
        Pair(self.0.0.carried_sum(&other.0.0))
    }

    fn sub(&self, other: &Self) -> Pair<P> {
        Pair(self.0.0.carried_difference(&other.0.0))
    }

    #[inline(never)]
    fn hadamard(&self) -> Pair<P> {
        Pair(Vector::carrying(|k| {
            let x = self.0.0.limb(k);
            let swapped = x.mix(x, [1, 0, 3, 2]);
            x.add(swapped).mix(x.sub(swapped), [0, 4, 2, 6])
        }))
    }
}

impl<P: Prime> Lanes<4> for Quad<P> {
    type Prime = P;
    type Engine = IntegerEngine<P>;
    type Raw = Uncarried<Self>;

    fn load(_: Self::Engine, values: &[Fp2<P>; 4]) -> Self {
        let re = Vector::from_scalars(from_fn(|k| &values[k].re));
        Self(re, Vector::from_scalars(from_fn(|k| &values[k].im)))
    }

    fn store(&self) -> [Fp2<P>; 4] {
        from_fn(|k| Fp2::new(self.0.scalar(k), self.1.scalar(k)))
    }

    fn repeat(Pair(x): &Pair<P>) -> Self {
        Self(x.pick(x, [0, 1, 0, 1]), x.pick(x, [2, 3, 2, 3]))
    }

    fn engine(&self) -> Self::Engine {
        IntegerEngine(PhantomData)
    }

    /// Karatsuba. Four imaginary parts of three products each would overflow, so they are carried.
    #[inline(never)]
    fn mul(&self, Self(c, d): &Self) -> Self::Raw {
        let Self(a, b) = self;
        let (ac, bd) = (a.product(c), b.product(d));
        let sums = a.zip(b, Register::add).product(&c.zip(d, Register::add));
        let im = Vector::carrying(|k| sums.limb(k).sub(ac.limb(k)).sub(bd.limb(k)));
        Uncarried(Self(ac.zip(&bd, Register::sub), im))
    }

    #[inline(never)]
    fn square(&self) -> Self::Raw {
        let Self(a, b) = self;
        let re = a.zip(b, Register::add).product(&a.zip(b, Register::sub));
        Uncarried(Self(re, a.zip(a, Register::add).product(b)))
    }

    fn raw(&self) -> Self::Raw {
        Uncarried(*self)
    }

    #[inline]
    fn mix(&self, other: &Self, picks: [usize; 4]) -> Self {
        Self(self.0.pick(&other.0, picks), self.1.pick(&other.1, picks))
    }

    fn select(&self, Self(re, im): &Self, Mask(mask): Mask) -> Self {
        Self(self.0.blend(re, mask, [0, 1, 2, 3]), self.1.blend(im, mask, [0, 1, 2, 3]))
    }

    fn zeros(&self) -> Mask {
        Mask(self.0.zero_lanes() & self.1.zero_lanes())
    }
}

impl<P: Prime> Raw<Quad<P>> for Uncarried<Quad<P>> {
    fn carry(&self) -> Quad<P> {
        Quad(self.0.0.carried(), self.0.1.carried())
    }

    fn add(&self, Self(Quad(re, im)): &Self) -> Quad<P> {
        Quad(self.0.0.carried_sum(re), self.0.1.carried_sum(im))
    }

    fn sub(&self, Self(Quad(re, im)): &Self) -> Quad<P> {
        Quad(self.0.0.carried_difference(re), self.0.1.carried_difference(im))
    }

    /// Both parts go through two butterflies together. A third unzipping parts them again.
    #[inline(never)]
    fn hadamard(&self) -> Quad<P> {
        let butterfly =
            |(x, y): (Register, Register)| (x.evens(y).add(x.odds(y)), x.evens(y).sub(x.odds(y)));
        let both = |k| butterfly(butterfly((self.0.0.limb(k), self.0.1.limb(k))));
        let re = Vector::carrying(|k| both(k).0.evens(both(k).1));
        Quad(re, Vector::carrying(|k| both(k).0.odds(both(k).1)))
    }
}

impl<P: Prime> BaseLanes<IntegerEngine<P>> for Vector<P> {
    type Raw = Uncarried<Self>;

    fn load(_: IntegerEngine<P>, values: [&Fp<P>; 4]) -> Self {
        Self::from_scalars(values)
    }

    fn store<const N: usize>(&self) -> [Fp<P>; N] {
        from_fn(|k| self.scalar(k))
    }

    fn mul(&self, other: &Self) -> Self::Raw {
        Uncarried(self.product(other))
    }

    fn raw(&self) -> Self::Raw {
        Uncarried(*self)
    }

    #[inline]
    fn mix(&self, other: &Self, picks: [usize; 4]) -> Self {
        self.pick(other, picks)
    }
}

impl<P: Prime> BaseRaw<Vector<P>> for Uncarried<Vector<P>> {
    fn carry(&self) -> Vector<P> {
        self.0.carried()
    }

    #[inline(never)]
    fn add_neighbours(&self, signs: [i8; 4]) -> Vector<P> {
        let signs = Register::new(signs.map(|sign| sign.signum().into()));
        Vector::carrying(|k| {
            let x = self.0.limb(k);
            x.add(x.mix(x, [1, 0, 3, 2]).mul(signs))
        })
    }
}
