//! The 100 known answers of each level, in NIST's layout.

use isosign_sqisign_family::round3::SigningLevel;

use crate::common::*;
use crate::for_each_level;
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

fn known_answers_are_reproduced<L: SigningLevel>() {
    let answers = parse(&external(match nist_level::<L>() {
        1 => "official/PQCsignKAT_270_SQIsign_p324_3.rsp",
        3 => "official/PQCsignKAT_417_SQIsign_p500_27.rsp",
        _ => "unconfirmed/PQCsignKAT_549_SQIsign_p664_17.rsp",
    }));
    assert_eq!(answers.len(), 100);
    on_each_backend(|backend| {
        answers.iter().for_each(|answer| check::<L>(answer, backend));
        println!("{}: {} known answers on {backend}", L::INFO.name, answers.len());
    });
}
for_each_level!(
    #[ignore = "reads external vectors"]
    known_answers_are_reproduced
);
