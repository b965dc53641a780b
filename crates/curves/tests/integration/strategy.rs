//! Strategies, played on the orders of the points alone.

use isosign_curves::strategy::{Costs, Step, Walk};

/// The cost of a walk, after checking that it is a chain of this length.
fn play<const SLOTS: usize>(length: usize, costs: Costs) -> usize {
    let (mut orders, mut leaves, mut cost) = ([length; SLOTS], 0, 0);
    for step in Walk::<SLOTS>::new(length, costs) {
        match step {
            Step::Descend { to, times } => {
                orders[to] = orders[to - 1] - times;
                cost += times * costs.multiplication;
            }
            Step::Leaf { at } => {
                assert_eq!(orders[at], 1);
                orders[..at].iter_mut().for_each(|order| *order -= 1);
                leaves += 1;
                cost += at * costs.evaluation;
            }
        }
    }
    assert_eq!(leaves, length);
    cost
}

fn check_optimal<const SLOTS: usize>(longest: usize, multiplication: usize, evaluation: usize) {
    let mut best = vec![0, 0];
    for n in 2..=longest {
        let split = |d: usize| best[n - d] + best[d] + d * multiplication + (n - d) * evaluation;
        best.push((1..n).map(split).min().unwrap());
    }
    for (length, best) in best.into_iter().enumerate() {
        assert_eq!(
            play::<SLOTS>(length, Costs { multiplication, evaluation }),
            best,
            "{length} steps"
        );
    }
}

#[test]
fn walks_cost_what_dynamic_programming_finds() {
    // The costs, stacks and lengths of the theta chain, of the 4-isogenies and of the logarithms.
    check_optimal::<14>(900, 2, 1);
    check_optimal::<12>(300, 3, 2);
    check_optimal::<10>(450, 3, 4);
    check_optimal::<9>(256, 1, 1);
}

#[test]
fn a_short_stack_or_a_long_chain_still_gives_a_chain() {
    let costs = Costs { multiplication: 2, evaluation: 1 };
    assert_eq!(play::<2>(100, costs), 2 * 4950 + 99);
    assert!(play::<5>(100, costs) > play::<14>(100, costs));
    play::<30>(70_000, costs);
}
