//! The schemes that have a name, by feature.

use super::Scheme;

#[allow(unused_macros, reason = "no scheme may be enabled")]
macro_rules! schemes {
    ($($scheme:ty),* $(; listed: $($listed:ty),*)?) => {
        &[$(Scheme::of::<$scheme, ()>(),)* $($(Scheme::of::<$listed, Listed>(),)*)?]
    };
}

pub static FAMILIES: &[&[Scheme]] = &[
    #[cfg(feature = "sqisign-r3")]
    {
        use crate::round3::{Compressed, Level1, Level3, Level5};
        schemes!(Level1, Level3, Level5, Compressed<Level1>, Compressed<Level3>, Compressed<Level5>)
    },
    #[cfg(feature = "sqisign2d-west")]
    {
        use crate::west::{Heuristic, P248, P376, P500};
        schemes!(P248, P376, P500, Heuristic<P248>, Heuristic<P376>, Heuristic<P500>)
    },
    #[cfg(feature = "sqisign-hd")]
    {
        use crate::hd::{Compressed, Hd254, Hd326, Hd389, Hd519, PiSign};
        schemes!(
            Hd254, Hd326, Hd389, Hd519, PiSign<Hd254>, PiSign<Hd326>, PiSign<Hd389>, PiSign<Hd519>;
            listed: Compressed<PiSign<Hd254>>, Compressed<PiSign<Hd326>>, Compressed<PiSign<Hd389>>,
                Compressed<PiSign<Hd519>>
        )
    },
    #[cfg(feature = "apres-sqi")]
    {
        use crate::apres::{P4, P7, P248, Seeded, Uncompressed};
        schemes!(
            P7,
            Seeded<P7>,
            Uncompressed<P7>,
            P4,
            Seeded<P4>,
            Uncompressed<P4>,
            P248,
            Seeded<P248>,
            Uncompressed<P248>
        )
    },
    #[cfg(feature = "csi-fish")]
    {
        use crate::csi_fish::{Merkle, Simple};
        schemes!(
            Simple<1>,
            Simple<2>,
            Simple<3>,
            Simple<4>,
            Simple<6>,
            Simple<8>,
            Simple<10>,
            Simple<12>,
            Simple<15>,
            Merkle<8>,
            Merkle<10>,
            Merkle<12>,
            Merkle<15>,
            Merkle<18>
        )
    },
];

#[cfg(feature = "sqisign-hd")]
struct Listed;

#[cfg(feature = "sqisign-hd")]
impl<S: crate::hd::ListedScheme> super::List<S> for Listed {
    fn attach(signature: &mut S::Signature<'_>, list: &[u8]) -> Result<(), crate::VerifyError> {
        S::attach_from_list(signature, list)
    }

    #[cfg(all(feature = "sign", feature = "alloc"))]
    fn entry<'a>(signature: &'a S::Signature<'_>) -> &'a [u8] {
        S::list_entry(signature).unwrap_or_default()
    }
}
