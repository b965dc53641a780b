//! The 100 known answers of each parameter set, in NIST's layout. A tenth are run, unless
//! `ISOSIGN_SOAK=full`.
//!
//! The files are other people's, and are not in the repository. Those of round 3 follow from NIST's
//! seeds, so that their digests suffice to check them.

use isosign_sqisign_family::round3::KnownAnswers;
use isosign_traits::{Context, SigningScheme};
use rand_core::TryRng;
use shake::Shake256;
use shake::digest::{ExtendableOutput, Update};

use crate::common::*;
use crate::round3::reproduce;
use crate::vectors::check;

/// A round-3 file. Its digests were taken from the file with Python's `hashlib`.
struct Pinned {
    file: &'static str,
    title: &'static str,
    /// 32 bytes of SHAKE256, over the text up to the end of each of the [`PREFIXES`].
    digests: [&'static str; 3],
}

/// Numbers of entries. The last is the whole file.
const PREFIXES: [usize; 3] = [2, 10, 100];

/// The file's SHA-256 equals the one that others have recorded for the official file.
const LEVEL_1: Pinned = Pinned {
    file: "sqisign-r3/official/PQCsignKAT_270_SQIsign_p324_3.rsp",
    title: "SQIsign_p324_3",
    digests: [
        "d0dfeb495c57fdf155d41903f334d8584ccc3e0cc851ca5fca4e8bc227682cc6",
        "8c00f701aaa1d62cfd90a036b61251210ed4b4bcf3016c810d9806e3a3c6658c",
        "6c4730a00fa9f064bd8ea6ed5cd171643eff6e1d92251736c56280f190377508",
    ],
};

/// The file's SHA-256 equals the one that others have recorded for the official file.
const LEVEL_3: Pinned = Pinned {
    file: "sqisign-r3/official/PQCsignKAT_417_SQIsign_p500_27.rsp",
    title: "SQIsign_p500_27",
    digests: [
        "a210bbc14459c6e2964ab7693445bade19923a145aa11a592b3fe0d15bbcc224",
        "ac688e954c2fe87e98750fefbc77398cc5ad9390441e8b43f545115721b31bd9",
        "e874c8e028c9f170e61f81fe4995c0c4c531f5e66dbddbe19a4fb74ae7cf6302",
    ],
};

/// Unconfirmed: the file comes from `sqisign-rs` 0.6.1, and no hash of the official one was found.
const LEVEL_5: Pinned = Pinned {
    file: "sqisign-r3/unconfirmed/PQCsignKAT_549_SQIsign_p664_17.rsp",
    title: "SQIsign_p664_17",
    digests: [
        "4f7bace26cdfed6e37ebb628215f3f4c09ad29364fa9724492098cc0eda57d47",
        "ff24a6a29c745d2cb225d9f7e3f5870cbd67c9e11591f568bdc35a090ce30f8e",
        "d8a18ed47913fbc2a6c8637bf367d844681b8e2b17c7a49fdbd66f2b0f5c7f16",
    ],
};

fn digest(text: &str) -> String {
    let mut digest = [0; 32];
    Shake256::default().chain(text).finalize_xof_into(&mut digest);
    hex::encode(digest)
}

/// Writes the start of the file as NIST's `PQCgenKAT_sign` does, and compares the digests.
fn regenerated_file_has_its_digest<L: KnownAnswers>(pinned: &Pinned, prefix: usize) {
    let mut requests = NistDrbg::new(&Vec::from_iter(0..48));
    let mut text = format!("# {}\n\n", pinned.title);
    for count in 0..PREFIXES[prefix] {
        let (seed, mut message) = (requests.bytes::<48>(), vec![0; 33 * (count + 1)]);
        let Ok(()) = requests.try_fill_bytes(&mut message);
        let mut drbg = NistDrbg::new(&seed);
        let key = L::generate(&mut drbg).unwrap();
        let signature =
            L::hazardous_sign_from_seed(&key, &message, Context::EMPTY, &drbg.bytes()).unwrap();
        let verdict = verdict::<L>(&key, &message, &signature);
        assert_eq!(verdict, Ok(()), "count {count}");
        let signed = [signature.as_ref(), &message].concat();
        for (name, value) in [
            ("count", count.to_string()),
            ("seed", hex::encode_upper(seed)),
            ("mlen", message.len().to_string()),
            ("msg", hex::encode_upper(&message)),
            ("pk", hex::encode_upper(L::verifying_key(&key))),
            ("sk", hex::encode_upper(L::expose_secret(&key))),
            ("smlen", signed.len().to_string()),
            ("sm", hex::encode_upper(&signed)),
        ] {
            text += &format!("{name} = {value}\n");
        }
        text += "\n";
    }
    assert_eq!(digest(&text), pinned.digests[prefix], "{} entries", PREFIXES[prefix]);
}
for_each!(regenerated_file_has_its_digest:
    r3_1 = Level1(&LEVEL_1, 0), r3_3 = Level3(&LEVEL_3, 0), r3_5 = Level5(&LEVEL_5, 0)
);

fn soak_of_regenerated_files<L: KnownAnswers>(pinned: &Pinned) {
    on_each_backend(|_| regenerated_file_has_its_digest::<L>(pinned, size(1, 2)));
}
for_each!(#[ignore = "slow"] soak_of_regenerated_files:
    r3_1 = Level1(&LEVEL_1), r3_3 = Level3(&LEVEL_3), r3_5 = Level5(&LEVEL_5)
);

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

fn round_3_is_reproduced<L: KnownAnswers>(pinned: &Pinned) {
    let text = external(pinned.file);
    let ends = PREFIXES.map(|count| text.find(&format!("count = {count}\n")).unwrap_or(text.len()));
    assert_eq!(ends.map(|end| digest(&text[..end])), pinned.digests);
    let answers = read(pinned.file);
    on_each_backend(|backend| {
        for answer in &answers {
            check::<L>(answer, backend);
            reproduce::<L>(answer);
        }
    });
}
for_each!(#[ignore = "reads external vectors"] round_3_is_reproduced:
    r3_1 = Level1(&LEVEL_1), r3_3 = Level3(&LEVEL_3), r3_5 = Level5(&LEVEL_5)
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
