//! The quaternion steps of a signature, from the challenge to the ideal of the middle curve.
//!
//! ```text
//!          secret             challenge
//!     E0 ─────────► E_pk ───────────────► E_chl ─────────► E_mid
//!      │                                    ▲   auxiliary
//!      └──────────────► E_com ──────────────┘
//!         commitment           response σ
//! ```
//!
//! The submission first replaces the ideal of E_chl by an equivalent one of prime norm. The length of
//! that search would depend on the key, so this signer keeps the ideal, whose norm is even. The
//! signature is the same, since it depends on the curves alone.

use isosign_fp::array::{Map, from_fn};
use isosign_fp::secrecy::{Reason, declassify_bytes};

use super::{Cursor, Ideal, Int, Matrix, Order, Quaternion, Reduction};
use crate::{Algebra, ByteStream, Error};

/// Modulo an odd number below 2¹⁰²⁴, over one element in 8 is a unit: failure is below 2⁻¹⁹⁰.
const UNIT_TRIES: u32 = 1024;

/// It holds the square of the norm that is searched for, at every level.
type PublicInt = crate::Int<22>;

/// A response σ and its auxiliary isogeny ψ, as the curves need them.
pub struct Response {
    /// An ideal of small odd norm whose isogeny φ leads to E_mid.
    pub middle: Ideal,
    /// With q the degree of σ, ψσ/q takes φ_com(B₀) to φ(B₀)·`twist`, modulo 2ᵗ.
    pub twist: Matrix,
}

impl Order<'_> {
    /// Answers a challenge. `key_matrix` pulls the public basis back to E0.
    ///
    /// # Errors
    /// If the flag is raised, or a search fails.
    pub fn respond(
        &self,
        (key, key_matrix): (&Ideal, &Matrix),
        commitment: &Ideal,
        challenge: Int,
        mut cursor: Cursor,
    ) -> Result<Response, Error> {
        let kernel = key_matrix.apply(&[Int::one(), challenge]);
        let (target, _) = self.meet_kernel(&kernel, self.level.challenge_bits, key);
        let (alpha, degree) =
            self.sample_response(&self.hom_lattice(&target, commitment), &mut cursor);
        self.flag.check()?;

        let codegree = (Int::power_of_two(self.level.response_bits()) - &degree)
            .wrapped(self.level.response_bits());
        let generator = self.auxiliary_generator(&codegree, &mut cursor.into_stream())?;
        let (middle, way) = self.middle_ideal(&target, &generator, &codegree);

        // σ∘φ_com = φ_I∘α/N for the target I of norm N. The way through the middle ideal adds β/nrd.
        let bits = self.level.torsion_bits();
        let scale = (&middle.norm * degree).inverse_mod_power_of_two(bits, &self.flag);
        let twist = self.matrix(&self.mul(&way, &alpha).div_exact(&target.norm, &self.flag), bits);
        self.flag.check().map(|()| Response { middle, twist: twist.scaled(&scale) })
    }

    /// A generator of a uniform cyclic ideal of the odd `norm`: a primitive element γ whose norm is a
    /// multiple of that, times a uniform unit ε.
    ///
    /// # Errors
    /// If a search fails.
    pub fn auxiliary_generator(
        &self,
        norm: &Int,
        stream: &mut dyn ByteStream,
    ) -> Result<Quaternion, Error> {
        // The norm is 2ᵉ less the degree of the response, which anyone can read from the signature.
        let mut bytes: [u8; 56] = norm.to_le_bytes();
        declassify_bytes(Reason::ResponseDegree, &mut bytes);
        let element = self.element_vartime(&bytes, &mut Declassified(stream))?;
        Ok(self.mul(&element, &self.random_unit(norm, stream)?))
    }

    /// γ, from public inputs. Whatever it is, ε makes the ideal uniform, so it tells nothing.
    #[inline(never)]
    fn element_vartime(
        &self,
        norm: &[u8],
        stream: &mut dyn ByteStream,
    ) -> Result<Quaternion, Error> {
        let (level, (exponent, offset)) = (self.level, self.level.auxiliary_cofactor);
        let p = PublicInt::power_of_two(level.two_adicity) * i64::from(level.cofactor) - 1;
        let multiple =
            PublicInt::from_le_bytes(norm) * (PublicInt::power_of_two(exponent) + offset);
        let crate::Quaternion { a, b } = Algebra::new(p)?.element_of_norm(&multiple, stream)?;
        // All its parts are positive.
        let [a, b] = [a, b].mapped_ref(|part| {
            part.pair().mapped(|x| Int::from_public(x, level.prime_bits())).into()
        });
        Ok(self.element(&a, &b, level.response_bits() + exponent + 1))
    }

    /// A uniform unit of O₀ modulo an odd `modulus`, with its coefficients in [1, `modulus`].
    fn random_unit(&self, modulus: &Int, stream: &mut dyn ByteStream) -> Result<Quaternion, Error> {
        for _ in 0..UNIT_TRIES {
            let drawn = from_fn(|_| Int::draw(modulus, modulus.width() + 1, stream) + Int::one());
            let element = Quaternion::from_coefficients(&drawn);
            if self
                .norm(&element)
                .gcd_with_odd(modulus)
                .equals(&Int::one())
                .declassify(Reason::UnitDraw)
            {
                return Ok(element);
            }
        }
        Err(Error::UnitSearchExhausted)
    }

    /// The auxiliary ideal and the target meet in J·θ, with J inert. This returns an ideal J·β̄/nrd(J) of
    /// small odd norm, and β·θ.
    #[inline(never)]
    fn middle_ideal(
        &self,
        target: &Ideal,
        generator: &Quaternion,
        norm: &Int,
    ) -> (Ideal, Quaternion) {
        let (inert_norm, z, theta) = self.split_generator(generator, norm);
        // [z, 1]·θ = [z·θ, θ̄], so z must be the target's times θ̄/θ.
        let even = &target.norm.shl(1);
        let rotation =
            theta.conjugate() * theta.conjugate() * theta.norm().inverse_mod_even(even, &self.flag);
        let meet = self.meet((&target.norm, &(&target.z * (rotation % even))), (&inert_norm, &z));

        let form = &mut self.reduced(&meet, Reduction::Middle);
        let middle = self.odd_equivalent(form);
        let Quaternion { a, b } = form.first_vector();
        (middle, Quaternion { a: a * &theta, b: b * theta.conjugate() })
    }
}

/// A stream whose bytes are public, one by one as they are consumed. The secret ε comes right after.
struct Declassified<'a>(&'a mut dyn ByteStream);

impl ByteStream for Declassified<'_> {
    fn fill(&mut self, bytes: &mut [u8]) {
        self.0.fill(bytes);
        declassify_bytes(Reason::ElementDraw, bytes);
    }
}
