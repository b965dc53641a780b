//! A key, a message and its signature under `sqisign-r3-1`, made with sqisign-rs 0.6.1.

use hex_literal::hex;

pub const KEY: &[u8] = &hex!(
    "b2576dbd4752dd7c746dc8205f61496d00846b0b5b16715bd105627d03e487b94238a04944ef9fa424d9"
    "3038c0820817aef4dafcbeb3380112671575ff0a08accbcf15fcdf1c696735b9d01d374a3c26fa2d05"
);

pub const MESSAGE: &[u8] = &hex!("ab");

pub const SIGNATURE: &[u8] = &hex!(
    "f50b8c895fa8d5fc0a63641d4393dad3790a391e0f538affcbd78b87845a38b0faaaea33db2fce602966"
    "43996f51ac83030dddc0f9ba031079fba5e3ad0e827cef1db9a19a99d57a77dce158fe64a211eb2f630b"
    "efa15279285e94121336ac4ee9169afccd3e904a149707f035356106bc5170d4fc552626467a0a8d70e5"
    "316bdb59c2047897bc126c36dd39cea120599ac40a223cc4d78cfc4da9a52831d8c1b9d345b4813c3ab4"
    "22505335923a1e8dc619bf06b83029f0d32996b061b497a10c550bd5374e0206"
);
