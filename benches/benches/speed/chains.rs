//! The long computations on curves and surfaces, on the inputs that verifying a signature gives.
//!
//! Made-up points would be easier to come by, but a chain may give up early on them. So the kernels
//! are those of a real signature, and before a stage is timed both libraries must agree on its
//! result. The bases come from the peer, since ours keeps its hints private.

use std::hint::black_box;

use criterion::Criterion;
use isosign_benches::{Ours, SharedLevel, Signed};
use isosign_curves::{Basis, XPoint};
use isosign_fp::Prime;
use isosign_theta::{Kernel, KummerLine};
use sqisign_verify::ec::basis::ec_curve_to_basis_2f_from_hint;
use sqisign_verify::ec::isogeny::iso_isogeny_2chain_from;
use sqisign_verify::ec::pairing::ec_dlog_2_tate;
use sqisign_verify::ec::point::{ec_biscalar_mul, ec_biscalar_mul_verif};
use sqisign_verify::ec::{EcBasis, EcCurve};
use sqisign_verify::sqisign::{PublicKey, Signature};
use sqisign_verify::theta::chain::theta_chain_compute_and_eval;
use sqisign_verify::theta::{
    ChainMode, ThetaCoupleCurve, ThetaCouplePoint, ThetaKernelCouplePoints,
};

use crate::convert::{our_basis, our_curve, our_point, our_scalar, peer_point};
use crate::group::Group;

/// Enough for a matrix entry at any level.
const ENTRY_BYTES: usize = 64;

pub fn bench<L: SharedLevel>(criterion: &mut Criterion) {
    let signed = Signed::by::<Ours<L>>(0);
    let key = sqisign_verify::PublicKey::from_bytes(&signed.key).expect("our key decodes");
    let signature =
        sqisign_verify::Signature::from_bytes(&signed.signature).expect("our signature decodes");
    let signature = signature.inner();

    let challenge_curve = four_isogenies::<L>(criterion, key.inner(), signature);
    let images = ladder::<L>(criterion, &challenge_curve, signature);
    change_of_basis::<L>(criterion, &challenge_curve, signature.hint_chall, &images);
    two_two_chain::<L>(criterion, challenge_curve, signature, &images);
}

/// The basis of E\[2^`bits`\] that a hint names. The peer also normalises the curve here, which its
/// other functions then need not do.
fn hinted<L: SharedLevel>(
    curve: &mut EcCurve<L::Theirs>,
    hint: u8,
    bits: usize,
) -> EcBasis<L::Theirs> {
    ec_curve_to_basis_2f_from_hint(curve, bits as u32, hint).expect("the hint is honest")
}

fn assert_same_points<P: Prime>(left: &[XPoint<P>; 2], right: &[XPoint<P>; 2]) {
    let abscissae = |points| XPoint::abscissae(points).expect("the points have large order");
    assert_eq!(abscissae(left), abscissae(right));
}

/// The challenge isogeny, up to the canonical model of its codomain, which is returned.
fn four_isogenies<L: SharedLevel>(
    criterion: &mut Criterion,
    key: &PublicKey<L::Theirs>,
    signature: &Signature<L::Theirs>,
) -> EcCurve<L::Theirs> {
    let mut peer_curve = key.curve.clone();
    let basis = our_basis::<L>(&hinted::<L>(&mut peer_curve, key.hint_pk, L::KEY_BASIS_BITS));
    let curve = our_curve::<L>(&peer_curve);
    let kernel = curve.add_multiple(&basis, &our_scalar(&signature.chall_coeff, L::CHALLENGE_BITS));
    let peer_kernel = peer_point::<L>(&kernel);

    let ours = || {
        let image = curve.four_isogenies(black_box(&kernel), L::CHALLENGE_BITS / 2).unwrap();
        KummerLine::new(image.x, image.z).unwrap().canonical_model().curve()
    };
    let length = L::KEY_BASIS_BITS as u32;
    let peer = || iso_isogeny_2chain_from(&peer_curve, black_box(&peer_kernel), length).unwrap();
    assert_eq!(ours(), our_curve::<L>(&peer()));
    Group::new::<L>(criterion, "chain/4-isogenies").ours(ours).peer(peer);
    peer()
}

/// Both columns of the signature's matrix, applied to a basis. Returns the two images.
fn ladder<L: SharedLevel>(
    criterion: &mut Criterion,
    peer_curve: &EcCurve<L::Theirs>,
    signature: &Signature<L::Theirs>,
) -> [XPoint<L::Prime>; 2] {
    let bits = L::MATRIX_BITS;
    let mut peer_curve = peer_curve.clone();
    let peer_basis = hinted::<L>(&mut peer_curve, signature.hint_chall, bits);
    let (curve, basis) = (our_curve::<L>(&peer_curve), our_basis::<L>(&peer_basis));
    let [[m00, m01], [m10, m11]] = &signature.mat_bchall_can_to_bchall;
    let matrix = [m00, m01, m10, m11].map(|entry| our_scalar(entry, bits));
    let matrix = matrix.each_ref().map(Vec::as_slice);
    let columns = [(m00, m10), (m01, m11)];

    let ours = || curve.apply_matrix(&basis, black_box(matrix), bits).unwrap();
    let peer = || {
        black_box(columns)
            .map(|(k, l)| ec_biscalar_mul(k, l, bits, &peer_basis, &peer_curve).unwrap())
    };
    // Ours is constant-time, but the peer's verifier has a ladder of its own that is not.
    let peer_vartime = || {
        let curve = &mut peer_curve.clone();
        black_box(columns)
            .map(|(k, l)| ec_biscalar_mul_verif(k, l, bits, &peer_basis, curve).unwrap())
    };
    for images in [peer(), peer_vartime()] {
        assert_same_points(&ours(), &images.each_ref().map(our_point::<L>));
    }
    Group::new::<L>(criterion, "chain/2d-ladder")
        .ours(ours)
        .peer(peer)
        .peer_as("sqisign-rs-vartime", |bencher| bencher.iter(peer_vartime));
    ours()
}

/// The matrix from one basis to another. The peer's Tate pairings start from a basis of the whole
/// 2-power torsion, and our Weil pairings from its multiple of the right order.
fn change_of_basis<L: SharedLevel>(
    criterion: &mut Criterion,
    peer_curve: &EcCurve<L::Theirs>,
    hint: u8,
    targets @ [r, s]: &[XPoint<L::Prime>; 2],
) {
    let bits = L::MATRIX_BITS;
    let mut peer_curve = peer_curve.clone();
    let whole = hinted::<L>(&mut peer_curve, hint, L::Prime::TWO_ADICITY);
    let curve = our_curve::<L>(&peer_curve);
    let lower = |point| (bits..L::Prime::TWO_ADICITY).fold(point, |point, _| curve.double(&point));
    let basis = Basis::from(our_basis::<L>(&whole).points().map(lower));
    let other = Basis::from([*r, *s, curve.sum_or_difference(r, s).unwrap()]);
    let [p, q, pmq] = other.points().each_ref().map(peer_point::<L>);
    let peer_other = EcBasis { p, q, pmq };

    let ours = || curve.change_of_basis::<ENTRY_BYTES>(&basis, black_box(&other), bits).unwrap();
    let peer = || {
        ec_dlog_2_tate(&whole, black_box(&peer_other), &mut peer_curve.clone(), bits as u32)
            .unwrap()
    };
    let [m00, m10, m01, m11] = peer().map(|entry| our_scalar(&entry, bits));
    for matrix in [ours().map(Vec::from), [m00, m01, m10, m11]] {
        let images = curve.apply_matrix(&basis, matrix.each_ref().map(Vec::as_slice), bits);
        assert_same_points(&images.unwrap(), targets);
    }
    Group::new::<L>(criterion, "chain/change-of-basis").ours(ours).peer(peer);
}

/// The response's chain with the verifier's checks, up to the canonical model of the commitment.
fn two_two_chain<L: SharedLevel>(
    criterion: &mut Criterion,
    challenge_curve: EcCurve<L::Theirs>,
    signature: &Signature<L::Theirs>,
    images: &[XPoint<L::Prime>; 2],
) {
    let mut curves =
        ThetaCoupleCurve { e1: challenge_curve, e2: EcCurve::from_a(&signature.e_aux_a).unwrap() };
    curves.e1.normalize_curve_and_a24();
    let auxiliary = hinted::<L>(&mut curves.e2, signature.hint_aux, L::MATRIX_BITS);
    let generators = [(images[0], &auxiliary.p), (images[1], &auxiliary.q)];
    let kernel = Kernel {
        curves: [&curves.e1, &curves.e2].map(our_curve::<L>),
        generators: generators.map(|(first, second)| [first, our_point::<L>(second)]),
        length: L::RESPONSE_BITS,
    };
    let [t1, t2] = generators
        .map(|(first, second)| ThetaCouplePoint::new(peer_point::<L>(&first), second.clone()));
    let peer_kernel = ThetaKernelCouplePoints { t1, t2 };

    let ours = || black_box(&kernel).split(&[]).unwrap()[0].line.canonical_model().curve();
    let peer = || {
        let (length, kernel) = (L::RESPONSE_BITS as u16, black_box(&peer_kernel));
        theta_chain_compute_and_eval(length, &mut curves.clone(), kernel, &[], ChainMode::Verify)
            .unwrap()
            .codomain
            .e1
    };
    assert_eq!(ours(), our_curve::<L>(&peer()));
    Group::new::<L>(criterion, "chain/2-2-isogenies").ours(ours).peer(peer);
}
