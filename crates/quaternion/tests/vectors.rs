//! Step-by-step comparison with a trace of the first level-I known answer, read in place.

use std::{env, fs, path::PathBuf};

use isosign_quaternion::{
    Backend, Fixed, Gaussian, HomLattice, InertIdeal, Integer, Matrix, Quaternion, TorsionAction,
};
use num_bigint::BigInt;
use serde_json::Value;

use crate::{
    common::{Level, Stream, big, int, quaternion, sample_odd},
    norm_equation::assert_solves,
    sqisign::{secret_ideal, sign},
};

type B = Fixed<19>;

fn read(name: &str) -> Value {
    let default = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../../shared/vectors");
    let directory = env::var_os("ISOSIGN_VECTORS").map_or(default, PathBuf::from);
    let text = fs::read_to_string(directory.join("sqisign-r3").join(name)).expect("the vectors");
    serde_json::from_str(&text).unwrap()
}

fn number<B: Backend>(value: &Value) -> Integer<B> {
    if let Some(small) = value.as_i64() {
        return small.into();
    }
    int(&BigInt::parse_bytes(value.as_str().unwrap().replace("0x", "").as_bytes(), 16).unwrap())
}

fn numbers<B: Backend, const N: usize>(value: &Value) -> [Integer<B>; N] {
    std::array::from_fn(|index| number(&value[index]))
}

fn gaussian(value: &Value) -> Gaussian<B> {
    Gaussian::new(number(&value[0]), number(&value[1]))
}

fn matrix<B: Backend>(value: &Value, bits: u32) -> Matrix<B> {
    let [a, b, c, d] = numbers(value);
    Matrix::new([[a, b], [c, d]], bits)
}

fn action<B: Backend>(e0: &Value, f: u32) -> TorsionAction<B> {
    TorsionAction::new(matrix(&e0["mat_i"], f), matrix(&e0["mat_half_i_plus_j"], f))
}

fn ideal(level: &Level<B>, value: &Value) -> InertIdeal<B> {
    let [norm, x, y] = ["N", "x", "y"].map(|key| number(&value[key]));
    InertIdeal::new(&level.algebra, norm, &x, &y).unwrap()
}

fn root_seed(stage: &Value) -> Vec<u8> {
    hex::decode(stage["root_seed"].as_str().unwrap()).unwrap()
}

#[test]
#[ignore = "reads the shared vectors"]
fn the_third_matrix_follows_from_the_other_two() {
    for number in [1, 3, 5] {
        let (e0, f) = (&read("e0.json")[number.to_string()], Level::<Fixed<37>>::new(number).f);
        let element: Quaternion<Fixed<37>> = quaternion([1, 0, 0, 1].map(Integer::from));
        assert_eq!(action(e0, f).matrix(&element), matrix(&e0["mat_half_1_plus_k"], f));
    }
}

#[test]
#[ignore = "reads the shared vectors"]
fn key_generation_follows_the_trace() {
    let (level, trace) = (Level::<B>::new(1), &read("trace-1.json")["keygen"]);
    let (algebra, seed) = (&level.algebra, root_seed(trace));
    let random = level.random_ideal(&seed, &mut Stream::new(&seed, "key"));
    assert_eq!(random, ideal(&level, &trace["random_ideal"]));
    let basis = [0, 1].map(|k| quaternion(numbers(&trace["reduced_basis"][k])));
    assert_eq!(random.reduced_basis(algebra).unwrap(), basis);

    let key = &mut Stream::new(&seed, "key");
    let secret = secret_ideal(&level, &seed, key);
    assert_eq!(secret, ideal(&level, &trace["secret_ideal"]));
    assert_eq!(trace["key_stream_bytes_used"], key.used);
    let [n0, n1, n2, n3] = numbers(&trace["accepted_coefficients"]);
    let coefficients = [Gaussian::new(n0, n1), Gaussian::new(n2, n3)];
    assert_eq!(random.equivalent(algebra, &coefficients).unwrap().0, secret);

    let (smallest, _) = secret.smallest_equivalent(algebra).unwrap();
    assert_eq!(*smallest.norm(), number(&trace["free"]["shortest_ideal"]["N"]));
    assert_solves(&level, &secret, &secret.split_norm(algebra, level.f - 2).unwrap());
}

#[test]
#[ignore = "reads the shared vectors"]
fn signing_follows_the_trace() {
    let (level, whole) = (Level::<B>::new(1), read("trace-1.json"));
    let (algebra, trace, free) = (&level.algebra, &whole["sign"], &whole["sign"]["free"]);
    let (seed, action) = (root_seed(trace), action(&read("e0.json")["1"], level.f));
    let random = level.random_ideal(&seed, &mut Stream::new(&seed, "com"));
    assert_eq!(random, ideal(&level, &trace["commitment_random_ideal"]));

    let secret = ideal(&level, &whole["keygen"]["secret_ideal"]);
    let secret_matrix = matrix(&whole["keygen"]["M_sk"], level.lambda);
    let kernel = secret_matrix.apply(&[1.into(), number(&trace["challenge"])]);
    assert_eq!(kernel, numbers(&trace["kernel_vector"]));
    let (challenge, theta) = action.kernel_to_ideal(algebra, &kernel, level.lambda).unwrap();
    assert_eq!(challenge, ideal(&level, &trace["challenge_ideal"]));
    assert_eq!(theta, gaussian(&trace["challenge_split"]));
    assert_eq!(challenge.meet(&theta, &secret).unwrap(), ideal(&level, &trace["sk_chl_ideal"]));

    // From here on, take the trace's free choices.
    let [small, commitment] =
        ["small_ideal", "commitment_ideal"].map(|key| ideal(&level, &free[key]));
    let lattice = HomLattice::new(algebra, &small, &commitment).unwrap();
    assert_eq!(*lattice.dual_minima(), numbers(&trace["dual_minima"]));
    let (res, used) = (&mut Stream::new(&seed, "res"), &trace["res_stream_bytes_after"]);
    let (alpha, degree) = sample_odd(&lattice, level.e - 1, res).unwrap();
    let expected_alpha = quaternion(numbers(&free["alpha"]));
    assert!(alpha == expected_alpha || alpha == -expected_alpha);
    assert_eq!(degree, number(&trace["q"]));
    assert_eq!(used["response"], res.used);

    let auxiliary_norm = number(&trace["N_aux"]);
    let gamma = algebra.element_of_norm(&(&auxiliary_norm * &level.cofactor), res).unwrap();
    assert_eq!(gamma, quaternion(numbers(&trace["gamma"])));
    assert_eq!(used["gamma"], res.used);
    let epsilon = algebra.random_unit(&auxiliary_norm, level.e + 1, res).unwrap();
    assert_eq!(epsilon, quaternion(numbers(&trace["epsilon"])));
    assert_eq!(used["epsilon"], res.used);

    let eta: Quaternion<B> = quaternion(numbers(&free["eta"]));
    let generator = algebra.mul(&algebra.mul(&gamma, &epsilon), &eta.conjugate());
    let (auxiliary, split) =
        InertIdeal::from_generator(algebra, &generator, &auxiliary_norm).unwrap();
    assert_eq!(auxiliary, ideal(&level, &free["aux_ideal"]));
    assert_eq!(split, gaussian(&free["aux_split"]));
    let middle = auxiliary.meet(&split, &small).unwrap();
    assert_eq!(middle, ideal(&level, &free["mid_ideal"]));

    // Our own free choices must lead to the same degree and the same middle curve.
    let ours = sign(&level, &action, &secret, &kernel, &seed).unwrap();
    let least_norm =
        |ideal: &InertIdeal<B>| big(ideal.smallest_equivalent(algebra).unwrap().0.norm());
    assert_eq!(ours.degree, degree);
    assert_eq!(least_norm(&ours.middle), least_norm(&middle));
}
