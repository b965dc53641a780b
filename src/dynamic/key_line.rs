//! Public keys on one line of text, and their fingerprints.

use core::str::FromStr;

use isosign_traits::key_line::KeyLine;
use isosign_traits::public_key_as_text;

use super::scheme::Scheme;
use super::verifying::PreparedKey;
use crate::{KeyLineError, VerifyError};

// All the forms that a key serves give one line.
public_key_as_text!([] PreparedKey, |key| key.scheme.info.key_scheme);

/// From the line that `Display` writes. The key is prepared in the scheme that the line names, and
/// [`PreparedKey::for_scheme`] gives it for another form.
impl FromStr for PreparedKey {
    type Err = KeyLineError;

    fn from_str(line: &str) -> Result<Self, KeyLineError> {
        let line = KeyLine::split(line)?;
        let scheme = Scheme::from_name(line.scheme).ok_or(KeyLineError::UnknownScheme)?;
        let mut bytes = alloc::vec![0; scheme.info.verifying_key_bytes];
        line.decode(scheme.info.name, &mut bytes)?;
        scheme.prepare(&bytes).map_err(|error| match error {
            VerifyError::MalformedKey(cause) => cause.into(),
            _ => KeyLineError::Unusable(error),
        })
    }
}
