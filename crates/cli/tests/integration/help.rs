//! Help and completions.

use crate::support::Scratch;

/// The examples build on each other, in this order.
#[test]
fn the_examples_in_the_help_work() {
    let dir = Scratch::empty();
    ["app.tar", "app.zip", "pass.txt"].iter().for_each(|name| dir.write(name, "contents"));
    for command in [
        "schemes",
        "keygen",
        "sign",
        "verify",
        "presign",
        "convert",
        "export",
        "import",
        "inspect",
        "passphrase",
    ] {
        let help = dir.run(&format!("{command} --help")).succeeds();
        for example in help.split_once("Examples:\n").unwrap().1.lines() {
            let outcome = dir.run(example.strip_prefix("  isosign ").unwrap());
            assert!(outcome.0.status.success(), "{example}: {:?}", outcome.0);
        }
    }
}

#[test]
fn completions_know_the_commands_and_the_schemes() {
    for shell in ["bash", "zsh", "fish"] {
        let script = Scratch::empty().run(&format!("completions {shell}")).succeeds();
        assert!(script.contains("presign") && script.contains("csi-fish-merkle-18"), "{shell}");
    }
}
