//! The 100 known answers of each parameter set, in NIST's layout. A tenth are run, unless
//! `ISOSIGN_SOAK=full`.

use isosign_sqisign_family::round3::KnownAnswers;
use isosign_traits::SigningScheme;

use crate::common::*;
use crate::round3::reproduce;
use crate::vectors::check;

fn parse(text: &str) -> Vec<Vector> {
    let entry = |block: &str| {
        let field = |name: &str| {
            block.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(" = ")).unwrap()
        };
        let bytes = |name| hex::decode(field(name)).unwrap();
        let (message, signed) = (bytes("msg"), bytes("sm"));
        Vector {
            id: format!("count {}", field("count")),
            valid: true,
            public_key: bytes("pk"),
            signature: signed.strip_suffix(&message[..]).unwrap().to_vec(),
            message,
            secret_key: Some(bytes("sk")),
            seed: Some(bytes("seed")),
        }
    };
    text.split("\n\n").filter(|block| block.contains("count = ")).map(entry).collect()
}

fn read(file: &str) -> Vec<Vector> {
    let answers = parse(&external(file));
    assert_eq!(answers.len(), 100);
    answers.into_iter().step_by(size(10, 1)).collect()
}

fn round_3_is_reproduced<L: KnownAnswers>(file: &str) {
    let answers = read(file);
    on_each_backend(|backend| {
        for answer in &answers {
            check::<L>(answer, backend);
            reproduce::<L>(answer);
        }
    });
}
for_each!(#[ignore = "reads external vectors"] round_3_is_reproduced:
    r3_1 = Level1("sqisign-r3/official/PQCsignKAT_270_SQIsign_p324_3.rsp"),
    r3_3 = Level3("sqisign-r3/official/PQCsignKAT_417_SQIsign_p500_27.rsp"),
    r3_5 = Level5("sqisign-r3/unconfirmed/PQCsignKAT_549_SQIsign_p664_17.rsp")
);

/// Their seeds drive the reference's own samplers, so they give other bytes here.
fn round_2_verifies_and_its_keys_sign<W: SigningScheme>(file: &str) {
    let answers: Vec<_> =
        read(file).into_iter().map(|answer| Vector { seed: None, ..answer }).collect();
    on_each_backend(|backend| answers.iter().for_each(|answer| check::<W>(answer, backend)));
}
for_each!(#[ignore = "reads external vectors"] round_2_verifies_and_its_keys_sign:
    west_248 = P248("sqisign-2d-west/official/PQCsignKAT_353_SQIsign_lvl1.rsp"),
    west_376 = P376("sqisign-2d-west/official/PQCsignKAT_529_SQIsign_lvl3.rsp"),
    west_500 = P500("sqisign-2d-west/official/PQCsignKAT_701_SQIsign_lvl5.rsp")
);
