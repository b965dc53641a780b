//! isosign against sqisign-rs, an independent implementation of round-3 SQIsign.

mod exchange;
mod mutations;

macro_rules! at_each_level {
    ($($module:ident: $level:ident),*) => {$(
        mod $module {
            use isosign::round3::$level;
            use isosign_benches::{Ours, Peer};

            use crate::{exchange, mutations};

            #[test]
            fn the_peer_accepts_our_signatures_on_their_messages_only() {
                exchange::signatures::<Ours<$level>, Peer<$level>>();
            }

            #[test]
            fn we_accept_the_peers_signatures_on_their_messages_only() {
                exchange::signatures::<Peer<$level>, Ours<$level>>();
            }

            #[test]
            fn the_peer_signs_with_our_secret_keys() {
                exchange::secret_keys::<Ours<$level>, Peer<$level>>();
            }

            #[test]
            fn we_sign_with_the_peers_secret_keys() {
                exchange::secret_keys::<Peer<$level>, Ours<$level>>();
            }

            #[test]
            fn verdicts_on_mutations_agree() {
                mutations::verdicts_agree::<$level>();
            }
        }
    )*};
}

at_each_level!(level1: Level1, level3: Level3, level5: Level5);
