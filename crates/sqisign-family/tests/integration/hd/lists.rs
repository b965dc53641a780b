//! Compressed Π-signHD and its list.

use isosign_sqisign_family::hd::*;
use isosign_traits::{
    Context, DecodeError, OfflineSigningScheme, SignatureScheme, SigningScheme, VerifyError,
};
use num_bigint::BigUint;

use crate::common::{MESSAGE, key_and_rng};

type Scheme = super::Listed<Hd254>;

#[test]
fn stored_tokens_sign_against_their_published_entries() {
    let (key, mut rng) = key_and_rng::<Scheme>();
    let (public, mut list) = (Scheme::verifying_key(&key), Vec::new());
    let tokens = [0, 1, 2].map(|index| {
        let mut token = Scheme::presign(&key, &mut rng).unwrap();
        list.extend_from_slice(Scheme::publish(&mut token, index));
        let mut stored = vec![0; Scheme::TOKEN_BYTES];
        Scheme::store_token(&key, token, &mut stored).unwrap();
        stored
    });
    assert_eq!((list.len(), Scheme::INFO.list_entry_bytes), (3 * 64, 64));

    for (index, mut stored) in tokens.into_iter().enumerate() {
        let token = Scheme::load_token(&key, &mut stored).unwrap();
        let fresh = Scheme::sign_with_token(&key, token, MESSAGE, Context::EMPTY).unwrap();
        assert_eq!(Scheme::list_entry(&fresh), Some(&list[64 * index..][..64]));
        let verdict = |list: Option<&[u8]>| {
            let mut signature = Scheme::decode_signature(fresh.as_ref()).unwrap();
            assert_eq!(Scheme::list_index(&signature) as usize, index);
            list.map_or(Ok(()), |list| Scheme::attach_from_list(&mut signature, list))?;
            Scheme::verify(&public, MESSAGE, &signature, Context::EMPTY)
        };
        assert_eq!(verdict(Some(&list)), Ok(()));
        let rotated = [&list[64..], &list[..64]].concat();
        for wrong in [
            None,
            Some(&list[..64 * index + 63]),
            Some(&rotated),
            Some(&[0xff; 192]),
            Some(&[0; 192]),
        ] {
            assert_eq!(verdict(wrong), Err(VerifyError::ListEntry));
        }
    }
}

#[test]
fn a_kernel_has_one_name() {
    let t = BigUint::from(3u8).pow(78);
    let decode = |swapped: u8, k: &BigUint| {
        // The index, the label, k, q and a pivot of 1.
        let number: BigUint = (((BigUint::from(1u8) << (124 + 142)) + k) * 2u8 + swapped) << 32u8;
        let mut bytes = number.to_bytes_le();
        bytes.resize(65, 0);
        Scheme::decode_signature(&bytes).err()
    };
    let out_of_range = Some(DecodeError::FieldOutOfRange);
    assert_eq!([decode(0, &(&t - 1u8)), decode(0, &t)], [None, out_of_range]);
    assert_eq!([3u8, 2, 1].map(|less| decode(1, &(&t - less))), [None, out_of_range, out_of_range]);
}
