//! Values from one library's types to the other's, so that both get the same inputs.

use isosign_benches::SharedLevel;
use isosign_curves::{Basis, Curve, XPoint};
use isosign_fp::Fp2;
use sqisign_verify::ec::{EcBasis, EcCurve, EcPoint};

pub fn peer_element<L: SharedLevel>(value: &Fp2<L::Prime>) -> sqisign_verify::Fp2<L::Theirs> {
    let mut bytes = vec![0; Fp2::<L::Prime>::BYTES];
    value.write_bytes(&mut bytes);
    sqisign_verify::Fp2::decode(&bytes).expect("the fields are the same")
}

pub fn peer_point<L: SharedLevel>(point: &XPoint<L::Prime>) -> EcPoint<L::Theirs> {
    EcPoint::new(peer_element::<L>(&point.x), peer_element::<L>(&point.z))
}

fn our_element<L: SharedLevel>(value: &sqisign_verify::Fp2<L::Theirs>) -> Fp2<L::Prime> {
    Fp2::from_bytes(&value.encode()).expect("the fields are the same")
}

pub fn our_point<L: SharedLevel>(point: &EcPoint<L::Theirs>) -> XPoint<L::Prime> {
    XPoint { x: our_element::<L>(&point.x), z: our_element::<L>(&point.z) }
}

pub fn our_basis<L: SharedLevel>(basis: &EcBasis<L::Theirs>) -> Basis<L::Prime> {
    [&basis.p, &basis.q, &basis.pmq].map(our_point::<L>).into()
}

pub fn our_curve<L: SharedLevel>(curve: &EcCurve<L::Theirs>) -> Curve<L::Prime> {
    Curve::new(our_element::<L>(&curve.a) * our_element::<L>(&curve.c).invert())
        .expect("the curve is not singular")
}

/// The little-endian bytes of one of the peer's integers, which is below 2^`bits`.
pub fn our_scalar(words: &[u64], bits: usize) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).take(bits.div_ceil(8)).collect()
}
