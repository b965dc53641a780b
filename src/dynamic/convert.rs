//! From one form of a signature or a public key to another.

use alloc::boxed::Box;
use core::fmt;

use super::erased::{self, Step};
use super::scheme::Scheme;
use super::signature::Signature;
use super::verifying::PreparedKey;
use crate::{Context, VerifyError};

/// Why a signature or a public key was not converted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum ConvertError {
    /// No conversion leads to the scheme that was asked for, or the signature is in it already.
    #[error("the signature has no such other form")]
    NoSuchForm,
    /// The key belongs to a scheme that shares no keys with the one asked for.
    #[error("the key belongs to a scheme that does not share its keys")]
    ForeignKey,
    /// The key was [derived](Scheme::derives_key_from) from another, and that one is needed.
    #[error("the public key only verifies its own form: the key that it derives from is needed")]
    DerivedKey,
    /// Only [`PreparedKey::begin_convert`] can do this.
    #[error("this conversion needs the signed message")]
    NeedsMessage,
    /// The conversion shows that the signature is not valid, or the signature lacks its list entry.
    #[error(transparent)]
    Invalid(#[from] VerifyError),
}

/// A conversion that awaits the signed message.
#[must_use = "only `finish` gives a signature"]
pub struct Converter<'a> {
    key: &'a PreparedKey,
    to: Scheme,
    state: State,
}

enum State {
    /// This conversion had no use for the message.
    Done(Signature),
    /// The first step awaits the message, and leads to this scheme.
    Awaiting(Box<dyn erased::Converter>, &'static Scheme),
}

impl Scheme {
    /// Whether its signatures can be converted to those of another scheme.
    pub fn converts_to(&self, to: &Self) -> bool {
        self.first_step(to).is_some()
    }

    /// The first of the one or two steps that lead to `to`, and the scheme that it reaches.
    fn first_step(&self, to: &Self) -> Option<(Step, &'static Self)> {
        let leads_there = |&&(name, _): &&(&str, Step)| name == to.info.name;
        let is_on_the_way = |(name, _): &&(&str, Step)| {
            Self::from_name(name).is_some_and(|via| via.steps.iter().any(|step| leads_there(&step)))
        };
        let direct = self.steps.iter().find(leads_there);
        let &(name, step) = direct.or_else(|| self.steps.iter().find(is_on_the_way))?;
        Some((step, Self::from_name(name)?)).filter(|_| self != to)
    }
}

impl PreparedKey {
    /// The key that verifies the same signer in a scheme that [shares its
    /// keys](Scheme::shares_keys_with).
    ///
    /// # Errors
    /// If the schemes share no keys, or this key is a derived one and the other is not.
    pub fn for_scheme(&self, scheme: &Scheme) -> Result<Self, ConvertError> {
        if self.scheme.info.key_scheme == scheme.info.key_scheme {
            return Ok(scheme.prepare(self.as_ref())?);
        }
        self.check_serves(scheme)?;
        let derive = scheme.derivation.ok_or(ConvertError::ForeignKey)?;
        Ok(Self { scheme: *scheme, inner: derive(&*self.inner)? })
    }

    /// Converts a signature under this key to another of its forms. The result is valid wherever the
    /// original is, so success is no verdict. The key may be prepared in any scheme that shares its
    /// keys with both forms, unless it is a derived one.
    ///
    /// ```
    /// # #[cfg(all(feature = "sqisign-r3", feature = "sign", feature = "getrandom"))] {
    /// use isosign::dynamic::Scheme;
    /// use isosign::{Context, SysRng};
    ///
    /// let long = Scheme::from_name("sqisign-r3-1").ok_or("no such scheme")?;
    /// let short = Scheme::from_name("sqisign-r3-1-compressed").ok_or("no such scheme")?;
    /// let secret = long.generate(&mut SysRng)?;
    /// let signature = secret.sign(b"release 1.0", Context::EMPTY, &mut SysRng)?;
    ///
    /// let key = long.prepare(&secret.verifying_key())?;
    /// let compressed = key.convert(&signature, short)?;
    /// key.for_scheme(short)?.verify(b"release 1.0", &compressed, Context::EMPTY)?;
    /// # }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such conversion under this key, or it shows that the signature is valid for no
    /// message. An uncompressed signature of AprèsSQI gives [`ConvertError::NeedsMessage`].
    pub fn convert(&self, signature: &Signature, to: &Scheme) -> Result<Signature, ConvertError> {
        let (Step::Direct(step), via) = self.first_step(signature, to)? else {
            return Err(ConvertError::NeedsMessage);
        };
        self.go_on(Signature { scheme: *via, inner: step(&*self.inner, &*signature.inner)? }, to)
    }

    /// Starts any conversion, with the signed message to follow in pieces. A conversion that does not
    /// need the message and its context ignores them.
    ///
    /// # Errors
    /// As [`Self::convert`], but never for want of the message.
    pub fn begin_convert(
        &self,
        signature: &Signature,
        to: &Scheme,
        context: Context<'_>,
    ) -> Result<Converter<'_>, ConvertError> {
        let state = match self.first_step(signature, to)? {
            (Step::Direct(_), _) => State::Done(self.convert(signature, to)?),
            (Step::WithMessage(begin), via) => {
                State::Awaiting(begin(&*self.inner, &*signature.inner, context)?, via)
            }
        };
        Ok(Converter { key: self, to: *to, state })
    }

    fn first_step(
        &self,
        signature: &Signature,
        to: &Scheme,
    ) -> Result<(Step, &'static Scheme), ConvertError> {
        let step = signature.scheme.first_step(to).ok_or(ConvertError::NoSuchForm)?;
        self.check_serves(to).map(|()| step)
    }

    /// Takes the second step, if there is one.
    fn go_on(&self, signature: Signature, to: &Scheme) -> Result<Signature, ConvertError> {
        if signature.scheme == *to { Ok(signature) } else { self.convert(&signature, to) }
    }

    /// Fails unless this is the public key that serves every form of `scheme`.
    fn check_serves(&self, scheme: &Scheme) -> Result<(), ConvertError> {
        if !self.scheme.shares_keys_with(scheme) {
            return Err(ConvertError::ForeignKey);
        }
        self.scheme.derives_key_from().map_or(Ok(()), |_| Err(ConvertError::DerivedKey))
    }
}

impl Converter<'_> {
    /// Takes the next piece of the message, of any size.
    pub fn update(&mut self, piece: &[u8]) {
        if let State::Awaiting(converter, _) = &mut self.state {
            converter.update(piece);
        }
    }

    /// The converted signature. Success is no verdict.
    ///
    /// # Errors
    /// If the conversion shows that the signature is not valid for the pieces given.
    pub fn finish(self) -> Result<Signature, ConvertError> {
        match self.state {
            State::Done(signature) => Ok(signature),
            State::Awaiting(converter, via) => {
                self.key.go_on(Signature { scheme: *via, inner: converter.finish()? }, &self.to)
            }
        }
    }
}

impl fmt::Debug for Converter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Converter").field("to", &self.to.info.name).finish_non_exhaustive()
    }
}
