//! The quaternion side of a key or a commitment. The rounds of the norm equation vary, so ideals take turns.

use criterion::{Bencher, Criterion};
use isosign::round3::{Level1, Level3, Level5, Stages};

use crate::group::Group;

const IDEALS: u8 = 16;

fn in_turn<T, O>(inputs: &[T], stage: impl Fn(&T) -> O) -> impl FnMut(&mut Bencher<'_>) {
    let mut turns = inputs.iter().cycle();
    move |bencher| bencher.iter(|| turns.next().map(&stage))
}

/// The bound on a level is not public, so this cannot be a generic function.
macro_rules! levels {
    ($criterion:ident: $($level:ty),*) => {$(
        let ideals = Vec::from_iter((0..IDEALS).map(|seed| Stages::<$level>::new(seed).unwrap()));
        Group::new::<$level>($criterion, "ideals/lattice-reduction")
            .0
            .bench_function("integers", in_turn(&ideals, |ideal| ideal.reduce_lattice().unwrap()));
        Group::new::<$level>($criterion, "ideals/kernel")
            .each_backend(in_turn(&ideals, |ideal| ideal.kernel().unwrap()));
        Group::new::<$level>($criterion, "ideals/ideal-to-isogeny")
            .each_backend(in_turn(&ideals, |ideal| ideal.ideal_to_isogeny().unwrap()));
    )*};
}

pub fn bench(criterion: &mut Criterion) {
    levels!(criterion: Level1, Level3, Level5);
}
