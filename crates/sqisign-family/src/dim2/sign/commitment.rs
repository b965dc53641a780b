//! Commitments, and their encoding in a token.
//!
//! ```text
//! commitment = curve ‖ N ‖ x ‖ y ‖ seed
//! evaluated  = commitment ‖ x(P) ‖ x(Q) ‖ x(P − Q) ‖ t00 ‖ t01 ‖ t10 ‖ t11
//! ```
//!
//! (N, x, y) is an ideal whose isogeny φ leads to the curve, and φ(B₀) = (P, Q)·T. The seed only
//! feeds the samplers of the response, so none of them is part of the format.

use isosign_curves::{Curve, XPoint};
use isosign_fp::Prime;

use super::SecretKeyFormat;
use crate::encoding::{Bytes, Reader, Writer, entries};
use crate::primes::FamilyPrime;
use crate::signing::{
    Deuring, Domain, Failure, Ideal, Isogeny, Seed, matrix, read_ideal, scalars, write_ideal,
};

/// A curve with a known endomorphism ring. Answering two challenges to it gives away the key.
pub struct Commitment<P: FamilyPrime> {
    pub curve: Curve<P>,
    pub ideal: Ideal<P>,
    pub seed: Seed,
}

impl<P: FamilyPrime> Commitment<P> {
    pub const BYTES: usize = P::CURVE_BYTES + 3 * P::BYTES + size_of::<Seed>();

    pub fn write(&self, out: &mut Writer<'_>) -> Result<(), Failure> {
        out.curve(&self.curve);
        write_ideal(&self.ideal, 8 * P::BYTES, out)?;
        out.bytes(&self.seed);
        Ok(())
    }

    pub fn read(deuring: &Deuring<P>, reader: &mut Reader<'_>) -> Result<Self, Failure> {
        let (curve, ideal) = (reader.curve()?, read_ideal(&deuring.algebra, 8 * P::BYTES, reader)?);
        let seed = Bytes::exact(&reader.scalar(8 * size_of::<Seed>()).0[..size_of::<Seed>()])?;
        Ok(Self { curve, ideal, seed })
    }
}

/// A commitment with the image of B₀.
pub struct Evaluated<P: FamilyPrime> {
    pub commitment: Commitment<P>,
    pub isogeny: Isogeny<P>,
}

impl<P: FamilyPrime> Evaluated<P> {
    const ENTRY_BYTES: usize = P::TWO_ADICITY.div_ceil(8);
    pub const BYTES: usize = Commitment::<P>::BYTES + 3 * P::CURVE_BYTES + 4 * Self::ENTRY_BYTES;

    pub fn read(deuring: &Deuring<P>, reader: &mut Reader<'_>) -> Result<Self, Failure> {
        let commitment = Commitment::read(deuring, reader)?;
        let mut point = || reader.element(8 * P::BYTES).map(XPoint::from_x);
        let images = [point()?, point()?, point()?].into();
        let matrix = matrix(entries(&reader.scalars(8 * Self::ENTRY_BYTES)), P::TWO_ADICITY);
        Ok(Self { isogeny: Isogeny { codomain: commitment.curve, images, matrix }, commitment })
    }
}

/// Writes an [`Evaluated`] commitment that is close to uniform, with a prime norm if `prime`.
pub fn commit_uniformly<K: SecretKeyFormat>(
    deuring: &Deuring<K::Prime>,
    seed: &Seed,
    prime: bool,
    out: &mut Writer<'_>,
) -> Result<(), Failure> {
    let ideal = K::random_ideal(deuring, seed, Domain::Commitment, prime)?;
    let Isogeny::<K::Prime> { codomain: curve, images, matrix } = deuring.isogeny(&ideal)?;
    Commitment { curve, ideal, seed: *seed }.write(out)?;
    for x in XPoint::abscissae(&images.points()).ok_or(Failure("evaluating the commitment"))? {
        out.element(&x, 8 * K::Prime::BYTES);
    }
    out.scalars(&scalars(&matrix)?, 8 * Evaluated::<K::Prime>::ENTRY_BYTES);
    Ok(())
}
