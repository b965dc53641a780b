//! The one table of schemes. A line is a parameter set, with all its forms and their conversions.

use super::scheme::{Marks, Scheme};

const PLAIN: Marks = Marks {
    is_representative: false,
    is_parallel: false,
    reports_progress: false,
    seed_bytes: None,
};
const REPRESENTATIVE: Marks = Marks { is_representative: true, ..PLAIN };
const PARALLEL: Marks = Marks { is_parallel: true, ..PLAIN };

/// The sets of a family.
enum Family {
    /// It lists the first form of every set, and then the second. Each has as many.
    ByForm(&'static [&'static [Scheme]]),
    /// It lists every form of the first set, and then of the second.
    BySet(&'static [&'static [Scheme]]),
}

static FAMILIES: &[Family] = &[
    #[cfg(feature = "sqisign-r3")]
    {
        use super::family::round3;
        Family::ByForm(&[
            &round3::<crate::round3::Level1>(REPRESENTATIVE),
            &round3::<crate::round3::Level3>(PLAIN),
            // The npm package's verifier has no room for it.
            #[cfg(not(isosign_without_level5))]
            &round3::<crate::round3::Level5>(PLAIN),
        ])
    },
    #[cfg(feature = "sqisign2d-west")]
    {
        use super::family::west;
        Family::ByForm(&[
            &west::<crate::west::P248>(REPRESENTATIVE),
            &west::<crate::west::P376>(PLAIN),
            &west::<crate::west::P500>(PLAIN),
        ])
    },
    #[cfg(feature = "sqisign-hd")]
    {
        use super::family::hd;
        Family::ByForm(&[
            &hd::<crate::hd::Hd254>(REPRESENTATIVE),
            &hd::<crate::hd::Hd326>(PLAIN),
            &hd::<crate::hd::Hd389>(PLAIN),
            &hd::<crate::hd::Hd519>(PLAIN),
        ])
    },
    #[cfg(feature = "sqisign-rigorous")]
    {
        use super::family::form;
        Family::BySet(&[
            &[form::<crate::rigorous::P248, ()>(Marks { is_parallel: true, ..REPRESENTATIVE })],
            &[form::<crate::rigorous::P324, ()>(PARALLEL)],
        ])
    },
    #[cfg(feature = "apres-sqi")]
    {
        use super::family::{apres, convertible};
        use crate::apres::{P1973, Seeded};
        Family::BySet(&[
            &apres!(crate::apres::P7, PARALLEL),
            &apres!(crate::apres::P4, PARALLEL),
            &apres!(crate::apres::P248, REPRESENTATIVE),
            &convertible::<P1973, Seeded<P1973>>(Marks { reports_progress: true, ..PARALLEL }),
        ])
    },
    #[cfg(feature = "csi-fish")]
    {
        use super::csi_fish::{merkle, simple};
        Family::BySet(&[
            &simple::<1>(REPRESENTATIVE),
            &simple::<2>(PLAIN),
            &simple::<3>(PLAIN),
            &simple::<4>(PLAIN),
            &simple::<6>(PLAIN),
            &simple::<8>(PLAIN),
            &simple::<10>(PLAIN),
            &simple::<12>(PLAIN),
            &simple::<15>(PLAIN),
            &merkle::<8>(REPRESENTATIVE),
            &merkle::<10>(PLAIN),
            &merkle::<12>(PLAIN),
            &merkle::<15>(PLAIN),
            &merkle::<18>(PLAIN),
        ])
    },
];

impl Family {
    fn get(&self, index: usize) -> Option<&'static Scheme> {
        match *self {
            Self::ByForm(sets) => sets[index % sets.len()].get(index / sets.len()),
            Self::BySet(sets) => sets.iter().copied().flatten().nth(index),
        }
    }
}

/// The schemes that name the public keys and the secret keys of the scheme with this name.
///
/// It reads a copy of the names that is made at compile time. Unlike [`Scheme::from_name`], it so
/// links no scheme into a program.
#[cfg(feature = "pem")]
pub(crate) fn key_schemes(name: &str) -> Option<[&'static str; 2]> {
    /// Copies the names of as many schemes as there is room for, and counts all.
    const fn copy_names(names: &mut [[&'static str; 3]]) -> usize {
        let (mut families, mut count) = (FAMILIES, 0);
        while let [Family::ByForm(sets) | Family::BySet(sets), other_families @ ..] = families {
            let mut sets = *sets;
            while let [forms, other_sets @ ..] = sets {
                let mut forms = *forms;
                while let [Scheme { info, secret_key_scheme, .. }, other_forms @ ..] = forms {
                    if count < names.len() {
                        names[count] = [info.name, info.key_scheme, secret_key_scheme];
                    }
                    (forms, count) = (other_forms, count + 1);
                }
                sets = other_sets;
            }
            families = other_families;
        }
        count
    }

    static NAMES: [[&str; 3]; copy_names(&mut [])] = {
        let mut names = [[""; 3]; _];
        copy_names(&mut names);
        names
    };
    NAMES.iter().find(|[own, ..]| *own == name).map(|&[_, public, secret]| [public, secret])
}

impl Scheme {
    /// Every scheme of the enabled features, but the insecure one.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        FAMILIES.iter().flat_map(|family| (0..).map_while(|index| family.get(index)))
    }

    /// The scheme of this name, such as `sqisign-r3-1`, if its feature is on.
    pub fn from_name(name: &str) -> Option<&'static Self> {
        Self::all().find(|scheme| scheme.info.name == name)
    }

    /// The scheme from whose public key this one's is computed, if it has that scheme's secret keys
    /// but public keys of its own. Only `apres-p248-uncompressed` does, and there is no way back.
    pub fn derives_key_from(&self) -> Option<&'static Self> {
        let is_derived = self.secret_key_scheme != self.info.key_scheme;
        is_derived.then_some(self.secret_key_scheme).and_then(Self::from_name)
    }
}
