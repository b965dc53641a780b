//! `schemes` and `bench`.

use serde_json::Value;

use crate::support::{SCHEMES, Scratch};

fn json_lines(arguments: &str) -> Vec<Value> {
    let output = Scratch::empty().run(arguments).succeeds();
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn schemes_gives_the_specified_sizes_and_levels() {
    let expected = [(1, [83, 270, 200]), (3, [129, 417, 306]), (5, [169, 549, 406])];
    let rows = json_lines("schemes --json");
    assert_eq!(rows.iter().map(|row| &row["scheme"]).collect::<Vec<_>>(), SCHEMES);
    for (row, (level, sizes)) in rows.iter().zip(expected) {
        let fields = ["public_key_bytes", "secret_key_bytes", "signature_bytes"];
        assert_eq!(fields.map(|field| row[field].as_u64().unwrap()), sizes);
        assert_eq!(row["security"], format!("claims NIST level {level}"));
        assert_eq!(row["default"], level == 1);
    }
}

#[test]
fn schemes_states_the_limits() {
    let table = Scratch::empty().run("schemes").succeeds();
    for words in ["Nothing here is audited", "signing are variable-time", "claims NIST level 5"] {
        assert!(table.contains(words), "{table}");
    }
}

#[test]
fn bench_reports_what_was_asked_and_plausible_times() {
    let rows = json_lines("--backend portable bench --json --threads 2 --scheme sqisign-r3-1");
    let [row] = rows.as_slice() else { panic!("{rows:?}") };
    assert_eq!(row["scheme"], "sqisign-r3-1");
    assert_eq!(row["backend"], "portable");
    assert_eq!(row["threads"], 2);
    let [keygen, sign, verify] =
        ["keygen_ms", "sign_ms", "verify_ms"].map(|field| row[field].as_f64().unwrap());
    // Signing computes several isogeny chains, and the others one each.
    assert!(0.0 < keygen && keygen < sign && 0.0 < verify && verify < sign, "{row}");
}
