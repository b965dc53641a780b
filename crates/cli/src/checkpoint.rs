//! The file from which an interrupted key generation of CSI-FiSh goes on.

use std::fmt::Display;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use isosign::csi_fish::{KeyGeneration, ParameterSet};
use isosign::dynamic::{Scheme, SigningKey};
use isosign::pem::{self, Kind};
use isosign::{DecodeError, SysRng};
use sha3::{Digest, Sha3_256};
use zeroize::Zeroizing;

use crate::encryption::{Protection, decrypt, is_encrypted};
use crate::failure::Failure;
use crate::format::file_contents;
use crate::input::Input;
use crate::output::note;
use crate::staged::{Readers, StagedFile, resolved};
use crate::{autosave, progress, shown};

/// Half of the minute that an interruption may cost. The rest is for the batch under way.
const INTERVAL: Duration = Duration::from_secs(30);

const START_AGAIN: &str = "delete it to start again";

pub struct Checkpoint<'a> {
    path: PathBuf,
    scheme: &'static Scheme,
    protection: Protection<'a>,
}

impl<'a> Checkpoint<'a> {
    pub fn new(path: PathBuf, scheme: &'static Scheme, protection: Protection<'a>) -> Self {
        Self { path, scheme, protection }
    }

    pub fn exists(&self) -> bool {
        self.path.symlink_metadata().is_ok()
    }

    /// Whether this secret key, raw or PEM, came from the checkpoint. Both begin with the seed.
    pub fn has_yielded(&self, key: &Path) -> Result<bool, Failure> {
        if !self.exists() || !key.is_file() {
            return Ok(false);
        }
        let stored = self.read()?;
        let file = self.protection.open(key).unwrap_or_default();
        let key = pem::decode(Kind::SecretKey, &file)
            .map_or(seed_hash(&file), |key| seed_hash(key.payload()));
        Ok(key.is_some() && key == seed_hash(&stored))
    }

    /// Makes a key, from the checkpoint if there is one. A scheme that keeps none refuses it too:
    /// its key would take the name that the unfinished one needs. A seed has its scheme's length.
    pub fn generate(&self, seed: Option<&[u8]>) -> Result<SigningKey, Failure> {
        let (scheme, name) = (self.scheme, self.scheme.info().name);
        let show = &mut progress::observer("making the key");
        let stored = self.exists().then(|| self.read()).transpose()?;
        let generation = match (ParameterSet::from_name(name), stored) {
            (None, None) => {
                return match seed {
                    Some(seed) => {
                        scheme.signing_key_from_seed(seed).map_err(Failure::in_scheme(scheme))
                    }
                    None => scheme
                        .generate_observed(&mut SysRng, show)
                        .map_err(Failure::in_scheme(scheme)),
                };
            }
            (None, Some(_)) => return Err(self.unusable(format_args!("{name} has no checkpoints"))),
            (Some(_), Some(stored))
                if seed.is_some_and(|seed| seed_hash(seed) != seed_hash(&stored)) =>
            {
                return Err(self.unusable("is the checkpoint of another seed"));
            }
            (Some(set), Some(stored)) => {
                let generation = self.resume(set, &stored)?;
                // The interrupted run may have been one without `--encrypt`.
                if self.protection.0.is_some() {
                    self.write(&generation, true)?;
                }
                generation
            }
            (Some(set), None) => {
                let generation = match seed.and_then(<[u8]>::as_array) {
                    Some(seed) => KeyGeneration::from_seed_hazardous(set, seed),
                    None => {
                        KeyGeneration::new(set, &mut SysRng).map_err(Failure::in_scheme(scheme))?
                    }
                };
                // This shows at once whether the key can be written.
                self.write(&generation, false).map(|()| generation)?
            }
        };
        let key = autosave::run(generation, INTERVAL, show, |work| self.write(work, true))?;
        scheme.decode_signing_key(key.expose_secret()).map_err(Failure::in_scheme(scheme))
    }

    /// To be called once the key is on the disk. A symbolic link goes with the file behind it.
    pub fn remove(&self) -> Result<(), Failure> {
        if !self.exists() {
            return Ok(());
        }
        match fs::remove_file(resolved(&self.path)).and_then(|()| fs::remove_file(&self.path)) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(Failure::at(
                &self.path,
                format_args!("the key is written, but this copy of its secret remains: {error}"),
            )),
            _ => Ok(()),
        }
    }

    fn resume(&self, set: ParameterSet, stored: &[u8]) -> Result<KeyGeneration, Failure> {
        let generation = KeyGeneration::resume(set, stored).map_err(|error| match error {
            DecodeError::Checksum => self.unusable("is damaged: its checksum does not match"),
            _ => self.unusable(format_args!("is damaged: {error}")),
        })?;
        let (path, done, all) = (shown::name(&self.path), generation.curves_done(), set.curves());
        note(format_args!("{path}: resuming with {done} of {all} curves made"));
        Ok(generation)
    }

    fn read(&self) -> Result<Zeroizing<Vec<u8>>, Failure> {
        let mut file = Input::open(&self.path)?.read_limited().map_err(Failure::into_trouble)?;
        if is_encrypted(&file) {
            // Without `--encrypt`, the finished key would be written in the clear.
            let passphrase = self
                .protection
                .0
                .ok_or_else(|| Failure::at(&self.path, "is encrypted, and --encrypt resumes it"))?;
            file = decrypt(&shown::name(&self.path), &file, passphrase).map_err(|failure| {
                if failure.is_refusal() {
                    failure.into_trouble().with_hint(START_AGAIN)
                } else {
                    failure
                }
            })?;
        }
        let document = pem::decode(Kind::Checkpoint, &file).map_err(|error| match error {
            pem::Error::NotPem => self.unusable("is not a checkpoint"),
            _ => self.unusable(error),
        })?;
        let (found, asked) = (document.scheme(), self.scheme.info().name);
        if found != asked {
            return Err(self.unusable(format_args!(
                "is the checkpoint of a {found} key, not of {asked}, and --scheme {found} resumes it"
            )));
        }
        Ok(document.payload().to_vec().into())
    }

    fn write(&self, generation: &KeyGeneration, replace: bool) -> Result<(), Failure> {
        let file = file_contents(Kind::Checkpoint, self.scheme, &generation.checkpoint(), false)?;
        let file = self.protection.seal(&self.path, &file)?;
        StagedFile::new(&self.path, Readers::Owner)?.fill(&file)?.commit(replace).map(drop)
    }

    fn unusable(&self, cause: impl Display) -> Failure {
        Failure::at(&self.path, cause).with_hint(START_AGAIN)
    }
}

/// A key and its checkpoint begin with their seed. Comparing hashes takes a time that says nothing of it.
fn seed_hash(bytes: &[u8]) -> Option<[u8; 32]> {
    bytes.first_chunk::<32>().map(|seed| Sha3_256::digest(seed).into())
}
