//! What the tokens of all signers share: a body of secret bytes, bound to a key and stored under its
//! seal.

/// Defines `Token<S>`, for the schemes `S` with this bound.
macro_rules! token_type {
    (S: $bound:ident, $signing_key:ty, $verifying_key:ty, $body:ty) => {
        /// The commitment of one signature in the scheme `S`. It is as secret as the key, cannot be
        /// cloned, and is wiped on drop.
        pub struct Token<S: $bound> {
            key: $verifying_key,
            body: $body,
        }

        impl<S: $bound> Token<S> {
            fn blank(key: &$signing_key) -> Self {
                Self { key: key.public, body: $crate::encoding::Bytes::ZERO }
            }

            /// Moves the token out and wipes where it was, which a plain move would not.
            pub(crate) fn take(&mut self) -> Self {
                let taken = Self { ..*self };
                zeroize::Zeroize::zeroize(self.body.as_mut());
                taken
            }

            pub(crate) fn check_key(
                &self,
                key: &$signing_key,
            ) -> Result<(), isosign_traits::SignError> {
                (self.key == key.public)
                    .then_some(())
                    .ok_or(isosign_traits::SignError::ForeignToken)
            }

            fn seal(key: &$signing_key) -> isosign_traits::TokenSeal<'_> {
                isosign_traits::TokenSeal { scheme: S::INFO.name, secret_key: key.bytes() }
            }

            pub(crate) fn store(
                &self,
                key: &$signing_key,
                out: &mut [u8],
            ) -> Result<(), isosign_traits::SignError> {
                self.check_key(key).map(|()| Self::seal(key).store(self.body.as_ref(), out))
            }

            pub(crate) fn load(
                key: &$signing_key,
                stored: &mut [u8],
            ) -> Result<Self, isosign_traits::DecodeError> {
                let mut token = Self::blank(key);
                Self::seal(key).load(stored, token.body.as_mut()).map(|()| token)
            }
        }

        impl<S: $bound> Drop for Token<S> {
            fn drop(&mut self) {
                zeroize::Zeroize::zeroize(self.body.as_mut());
            }
        }

        impl<S: $bound> zeroize::ZeroizeOnDrop for Token<S> {}

        impl<S: $bound> core::fmt::Debug for Token<S> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct("Token").field("key", &self.key).finish_non_exhaustive()
            }
        }
    };
}

/// The items of `OfflineSigningScheme` that differ only in the `Token`, `Signer` and `wiped` in scope.
macro_rules! token_methods {
    () => {
        type Token = Token<Self>;

        #[inline(never)]
        fn begin_sign_with_token<'a>(
            key: &'a Self::SigningKey,
            mut token: Token<Self>,
            context: Context<'_>,
        ) -> Result<Signer<'a, Self>, SignError> {
            wiped(|| Signer::with_token(key, token.take(), context))
        }

        #[inline(never)]
        fn sign_with_token(
            key: &Self::SigningKey,
            mut token: Token<Self>,
            message: &[u8],
            context: Context<'_>,
        ) -> Result<Signature<Self>, SignError> {
            wiped(|| {
                let mut signer = Signer::with_token(key, token.take(), context)?;
                signer.update(message);
                signer.respond()
            })
        }

        #[inline(never)]
        fn store_token(
            key: &Self::SigningKey,
            token: Token<Self>,
            out: &mut [u8],
        ) -> Result<(), SignError> {
            wiped(|| token.store(key, out))
        }

        #[inline(never)]
        fn load_token(
            key: &Self::SigningKey,
            stored: &mut [u8],
        ) -> Result<Token<Self>, DecodeError> {
            wiped(|| Token::load(key, stored))
        }
    };
}
