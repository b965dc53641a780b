//! Fp, Fp² and the lanes. Successive operations are independent, so these are throughputs.

use std::array::from_fn;
use std::hint::black_box;

use criterion::{Bencher, Criterion, Throughput};
use isosign_benches::SharedLevel;
use isosign_fp::lanes::{Engine, Lanes, Raw};
use isosign_fp::{Fp, Fp2, Prime, fused, with_engine};

use crate::convert::peer_element;
use crate::group::Group;

/// An operand of full size. It and its real part are squares.
fn operand<P: Prime>(index: usize) -> Fp2<P> {
    (1..256)
        .map(|n| Fp2::new(Fp::from(n), Fp::from(1000 + index as u32)).invert().square())
        .find(|square| square.re.is_square().into())
        .expect("about half of the real parts are squares")
}

/// Fp and Fp² share these methods in either library, but no trait.
macro_rules! scalars {
    ($criterion:ident, $field:literal, $ours:expr, $peer:expr) => {{
        let ([x, y], [u, v]) = ($ours, $peer);
        Group::new::<L>($criterion, concat!($field, "/product"))
            .ours(|| *black_box(x) * *black_box(y))
            .peer(|| black_box(u).mul(black_box(v)));
        Group::new::<L>($criterion, concat!($field, "/square"))
            .ours(|| black_box(x).square())
            .peer(|| black_box(u).sqr());
        Group::new::<L>($criterion, concat!($field, "/inverse"))
            .ours(|| black_box(x).invert())
            .peer(|| black_box(u).inv());
        Group::new::<L>($criterion, concat!($field, "/legendre"))
            .ours(|| black_box(x).is_square())
            .peer(|| black_box(u).is_square());
        Group::new::<L>($criterion, concat!($field, "/square-root"))
            .ours(|| black_box(x).sqrt())
            .peer(|| black_box(u).sqrt());
    }};
}

pub fn bench<L: SharedLevel>(criterion: &mut Criterion) {
    let ours: [Fp2<L::Prime>; 2] = from_fn(operand);
    let peer = ours.each_ref().map(peer_element::<L>);
    scalars!(criterion, "fp", ours.each_ref().map(|x| &x.re), peer.each_ref().map(|x| &x.re));
    scalars!(criterion, "fp2", ours.each_ref(), peer.each_ref());

    for (name, lanes, operation) in [
        ("pair/product", 2, Operation::Product),
        ("pair/square", 2, Operation::Square),
        ("quad/product", 4, Operation::Product),
        ("quad/square", 4, Operation::Square),
    ] {
        let mut group = Group::new::<L>(criterion, name);
        group.0.throughput(Throughput::Elements(lanes));
        group.each_backend(|bencher| {
            with_engine!(L::Prime, |engine| operation.on_engine(bencher, engine, lanes));
        });
    }
}

#[derive(Clone, Copy)]
enum Operation {
    Product,
    Square,
}

impl Operation {
    fn on_engine<E: Engine>(self, bencher: &mut Bencher<'_>, engine: E, lanes: u64) {
        match lanes {
            2 => self.on_lanes::<E::Pair, 2>(bencher, engine),
            _ => self.on_lanes::<E::Quad, 4>(bencher, engine),
        }
    }

    /// The carry is timed too: no further product can be taken without it.
    fn on_lanes<V: Lanes<N>, const N: usize>(self, bencher: &mut Bencher<'_>, engine: V::Engine) {
        let [x, y] = &[0, N].map(|first| V::load(engine, &from_fn(|k| operand(first + k))));
        match self {
            Self::Product => {
                bencher.iter(|| fused!(engine, black_box(x).mul(black_box(y)).carry()))
            }
            Self::Square => bencher.iter(|| fused!(engine, black_box(x).square().carry())),
        }
    }
}
