//! Discrete logarithms among the 2-power roots of unity.

use isosign_fp::lanes::{Engine, Lanes, Mask, Raw};
use isosign_fp::{Fp2, fused};

use crate::strategy::{Costs, Step, Walk};

/// Going down squares the targets and the base. Removing a digit multiplies the first, and squares
/// the second.
const COSTS: Costs = Costs { multiplication: 3, evaluation: 4 };
const SLOTS: usize = 10;

/// Powers of the targets, less the digits found, and the power of 1/g that the next digit removes.
#[derive(Clone, Copy)]
struct Powers<V: Lanes<N>, const N: usize> {
    targets: V,
    unit: <V::Engine as Engine>::Pair,
}

/// Pohlig–Hellman on `N` targets at once, to a base g of order 2^`bits` and norm 1. It ORs the
/// logarithms into `out`, and tells whether g has that order and each target is a power of it.
pub(crate) fn logarithms<V: Lanes<N>, const N: usize>(
    engine: V::Engine,
    base: &Fp2<V::Prime>,
    targets: &[Fp2<V::Prime>; N],
    bits: usize,
    mut out: [&mut [u8]; N],
) -> bool {
    let one = V::load(engine, &[Fp2::ONE; N]);
    let start = Powers {
        targets: V::load(engine, targets),
        unit: Lanes::load(engine, &[base.conjugate(); 2]),
    };
    let mut stack = [start; SLOTS];
    let every_lane = (1 << N) - 1;
    let (mut position, mut sound) = (0, every_lane);
    for step in Walk::<SLOTS>::new(bits, COSTS) {
        match step {
            Step::Descend { to, times } => {
                stack[to] = stack[to - 1];
                let Powers { targets, unit } = &mut stack[to];
                fused!(engine, {
                    for _ in 0..times {
                        (*targets, *unit) = (targets.square().carry(), unit.square().carry());
                    }
                });
            }
            Step::Leaf { at } => {
                let (below, leaf) = stack.split_at_mut(at);
                let Powers { targets: signs, unit: minus_one } = &leaf[0];
                let Mask(digits) = fused!(engine, {
                    let digits = signs.raw().add(&one.raw()).zeros();
                    sound &= digits.0 | signs.raw().sub(&one.raw()).zeros().0;
                    sound &= V::repeat(minus_one).raw().add(&one.raw()).zeros().0;
                    for Powers { targets, unit } in below {
                        let factors = one.select(&V::repeat(unit), digits);
                        (*targets, *unit) = (targets.mul(&factors).carry(), unit.square().carry());
                    }
                    digits
                });
                for (lane, logarithm) in out.iter_mut().enumerate() {
                    logarithm[position / 8] |= (digits >> lane & 1) << (position % 8);
                }
                position += 1;
            }
        }
    }
    sound == every_lane
}
