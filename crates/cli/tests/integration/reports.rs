//! `schemes` and `bench`.

use serde_json::Value;

use crate::support::{SIZES, Scratch};

fn json_lines(arguments: &str) -> Vec<Value> {
    let output = Scratch::empty().run(arguments).succeeds();
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn schemes_gives_the_specified_sizes_and_levels() {
    let rows = json_lines("schemes --json");
    assert_eq!(rows.len(), SIZES.len());
    for (row, (scheme, sizes)) in rows.iter().zip(SIZES) {
        assert_eq!(row["scheme"], scheme);
        let fields = ["public_key_bytes", "secret_key_bytes", "signature_bytes"];
        assert_eq!(fields.map(|field| row[field].as_u64().unwrap() as usize), sizes);
        let forms = ["-compressed", "-seeded", "-uncompressed"];
        let key_scheme = (forms.iter().find_map(|form| scheme.strip_suffix(form)))
            .filter(|_| scheme != "apres-p248-uncompressed")
            .unwrap_or(scheme)
            .replace("pi-sign", "sqisign");
        let is_listed = scheme.starts_with("pi-sign") && scheme.ends_with("-compressed");
        assert_eq!(row["list_entry_bytes"], if is_listed { sizes[0] } else { 0 });
        assert_eq!(row["key_scheme"], key_scheme);
        match key_scheme.strip_prefix("sqisign-r3-") {
            Some(level) => assert_eq!(row["security"], format!("claims NIST level {level}")),
            None if scheme.starts_with("csi-fish") => {
                assert_eq!(row["security"], "CSIDH-512, quantum security disputed")
            }
            None => {
                assert!(row["security"].as_str().unwrap().contains("no level claimed"), "{row}")
            }
        }
        assert_eq!(row["constant_time_signing"], scheme.starts_with("sqisign-r3-"));
        assert_eq!(row["default"], scheme == "sqisign-r3-1");
    }
}

#[test]
fn schemes_states_the_limits() {
    let table = Scratch::empty().run("schemes").succeeds();
    for words in [
        "Nothing here is audited",
        "signing are variable-time",
        "200  independent of key  claims NIST level 1",
        "148  variable            paper's prime",
        "claims NIST level 5",
        "Only the round-3 sets",
        "65+64",
        "<=2132",
        "Merkle signatures vary in length",
        "security is disputed",
        "no written proof",
        "before the p^(1/3) attack of 2026",
        "formats are our own, and have had no outside review",
    ] {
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
