//! A scratch directory to run the program in.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use base64ct::{Base64, Encoding};
use tempfile::TempDir;

pub const LEVELS: [&str; 3] = ["sqisign-r3-1", "sqisign-r3-3", "sqisign-r3-5"];

/// Every scheme, with the lengths of its public key, secret key and longest signature.
pub const SIZES: [(&str, [usize; 3]); 51] = [
    ("sqisign-r3-1", [83, 270, 200]),
    ("sqisign-r3-3", [129, 417, 306]),
    ("sqisign-r3-5", [169, 549, 406]),
    ("sqisign-r3-1-compressed", [83, 270, 174]),
    ("sqisign-r3-3-compressed", [129, 417, 266]),
    ("sqisign-r3-5-compressed", [169, 549, 352]),
    ("sqisign2d-west-p248", [65, 353, 148]),
    ("sqisign2d-west-p376", [97, 529, 224]),
    ("sqisign2d-west-p500", [129, 701, 292]),
    ("sqisign2d-h-p248", [65, 353, 145]),
    ("sqisign2d-h-p376", [97, 529, 217]),
    ("sqisign2d-h-p500", [129, 701, 288]),
    ("sqisign-hd254", [64, 192, 109]),
    ("sqisign-hd326", [82, 246, 138]),
    ("sqisign-hd389", [98, 294, 164]),
    ("sqisign-hd519", [130, 390, 217]),
    ("pi-sign-hd254", [64, 192, 109]),
    ("pi-sign-hd326", [82, 246, 138]),
    ("pi-sign-hd389", [98, 294, 164]),
    ("pi-sign-hd519", [130, 390, 217]),
    ("pi-sign-hd254-compressed", [64, 192, 65]),
    ("pi-sign-hd326-compressed", [82, 246, 80]),
    ("pi-sign-hd389-compressed", [98, 294, 95]),
    ("pi-sign-hd519-compressed", [130, 390, 124]),
    ("sqisign-rigorous-p248", [64, 160, 220]),
    ("sqisign-rigorous-p324", [82, 205, 287]),
    ("apres-p7", [64, 120, 159]),
    ("apres-p7-seeded", [64, 120, 175]),
    ("apres-p7-uncompressed", [64, 120, 512]),
    ("apres-p4", [64, 120, 157]),
    ("apres-p4-seeded", [64, 120, 167]),
    ("apres-p4-uncompressed", [64, 120, 320]),
    ("apres-p248", [64, 120, 157]),
    ("apres-p248-seeded", [64, 120, 167]),
    ("apres-p248-uncompressed", [64, 120, 320]),
    ("apres-p1973", [64, 120, 177]),
    ("apres-p1973-seeded", [64, 120, 194]),
    ("csi-fish-simple-1", [64 << 1, (64 << 1) + 64, 1838]),
    ("csi-fish-simple-2", [64 << 2, (64 << 2) + 64, 1258]),
    ("csi-fish-simple-3", [64 << 3, (64 << 3) + 64, 935]),
    ("csi-fish-simple-4", [64 << 4, (64 << 4) + 64, 774]),
    ("csi-fish-simple-6", [64 << 6, (64 << 6) + 64, 548]),
    ("csi-fish-simple-8", [64 << 8, (64 << 8) + 64, 452]),
    ("csi-fish-simple-10", [64 << 10, (64 << 10) + 64, 387]),
    ("csi-fish-simple-12", [64 << 12, (64 << 12) + 64, 323]),
    ("csi-fish-simple-15", [64 << 15, (64 << 15) + 64, 258]),
    ("csi-fish-merkle-8", [32, (32 << 8) + 64, 2132]),
    ("csi-fish-merkle-10", [32, (32 << 10) + 64, 2195]),
    ("csi-fish-merkle-12", [32, (32 << 12) + 64, 2131]),
    ("csi-fish-merkle-15", [32, (32 << 15) + 64, 2034]),
    ("csi-fish-merkle-18", [32, (32 << 18) + 64, 2050]),
];

/// That of `k.pub`, by Python's `hashlib`.
pub const FINGERPRINT: &str = "6b6e64b83b7c206c35f66e8df65d54b9e88a7d54be448487afca4ca020b558bd";
pub const PASSPHRASE: &str = "correct horse";

pub struct Scratch(TempDir);

impl Scratch {
    pub fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// Has copies of the frozen files, and those of level 1 again as `k.key`, `k.pub`, `m` and `m.sig`.
    pub fn new() -> Self {
        let scratch = Self::empty();
        let frozen = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen");
        for entry in fs::read_dir(frozen).unwrap().map(Result::unwrap) {
            scratch.write(entry.file_name().to_str().unwrap(), fs::read(entry.path()).unwrap());
        }
        for (short, suffix) in [("k.key", "key"), ("k.pub", "pub"), ("m.sig", "sig")] {
            scratch.write(short, scratch.read(&format!("sqisign-r3-1.{suffix}")));
        }
        scratch.write("m", scratch.read("message.txt"));
        scratch
    }

    /// As [`Self::new`], with `k.key` encrypted as `e.key`, and its passphrase in `pass`.
    pub fn with_encrypted_key() -> Self {
        let scratch = Self::new();
        scratch.write("pass", format!("{PASSPHRASE}\n"));
        scratch.encrypt("k.key", "e.key");
        scratch
    }

    /// The work factor is 2, so that the result opens at once.
    pub fn encrypt(&self, clear: &str, encrypted: &str) {
        let mut recipient = age::scrypt::Recipient::new(PASSPHRASE.into());
        recipient.set_work_factor(2);
        self.write(encrypted, age::encrypt_and_armor(&recipient, &self.read(clear)).unwrap());
    }

    /// The name and contents of every file.
    pub fn snapshot(&self) -> Vec<(Vec<u8>, String)> {
        self.names().into_iter().map(|name| (self.read(&name), name)).collect()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// Only its owner can read the file, so a secret key in it draws no warning.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
        #[cfg(unix)]
        fs::set_permissions(self.path(name), std::os::unix::fs::PermissionsExt::from_mode(0o600))
            .unwrap();
    }

    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Arguments are separated by spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_isosign"));
        command.current_dir(self.0.path()).args(arguments.split_whitespace());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        self.pipe(b"", arguments)
    }

    /// Runs a script of `sh`, in which `isosign` and `"$0"` are the program.
    #[cfg(target_os = "linux")]
    pub fn shell(&self, script: &str) -> Outcome {
        let script = format!("isosign() {{ \"$0\" \"$@\"; }}; {script}");
        let mut shell = Command::new("sh");
        shell.current_dir(self.0.path()).args(["-c", &script, env!("CARGO_BIN_EXE_isosign")]);
        Outcome(shell.output().unwrap())
    }

    #[track_caller]
    pub fn fingerprint(&self, name: &str) -> String {
        self.run(&format!("inspect {name}")).succeeds().lines().nth(3).unwrap().to_owned()
    }

    pub fn pipe(&self, input: &[u8], arguments: &str) -> Outcome {
        let mut child = self.command(arguments).spawn().unwrap();
        // The program may refuse before it reads; its status tells.
        let _ = child.stdin.take().unwrap().write_all(input);
        Outcome(child.wait_with_output().unwrap())
    }
}

#[must_use]
pub struct Outcome(pub Output);

impl Outcome {
    /// Returns standard output.
    #[track_caller]
    pub fn succeeds(self) -> String {
        assert!(self.0.status.success() && self.0.stderr.is_empty(), "{:?}", self.0);
        String::from_utf8(self.0.stdout).unwrap()
    }

    /// It succeeded, and said `message` on standard error.
    #[track_caller]
    pub fn notes(self, message: &str) {
        self.fails(0, message);
    }

    /// Returns the number that a successful `sign --tokens` reports.
    #[track_caller]
    pub fn tokens_left(self) -> usize {
        let stderr = String::from_utf8(self.0.stderr).unwrap();
        assert!(self.0.status.success(), "{stderr}");
        stderr.split_once(": tokens left: ").unwrap().1.trim_end().parse().unwrap()
    }

    /// Returns standard error, which must contain `message`.
    #[track_caller]
    pub fn fails(self, status: i32, message: &str) -> String {
        let stderr = String::from_utf8(self.0.stderr).unwrap();
        assert_eq!(self.0.status.code(), Some(status), "{stderr}");
        assert!(stderr.contains(message), "{message:?} is not in {stderr:?}");
        assert_eq!(self.0.stdout, b"");
        stderr
    }
}

/// The body of a version-1 file, as the manual defines it.
pub fn body(scheme: &str, payload: &[u8]) -> Vec<u8> {
    let length = (payload.len() as u32).to_le_bytes();
    [&[1, scheme.len() as u8], scheme.as_bytes(), &length, payload].concat()
}

pub fn pem(label: &str, body: &[u8]) -> String {
    let lines: String = body.chunks(48).map(|line| Base64::encode_string(line) + "\n").collect();
    format!("-----BEGIN {label}-----\n{lines}-----END {label}-----\n")
}

pub fn unwrap_pem(text: &str) -> Vec<u8> {
    let block = text.lines().skip_while(|line| !line.starts_with('-'));
    let base64: String = block.filter(|line| !line.starts_with('-')).collect();
    Base64::decode_vec(&base64).unwrap()
}
