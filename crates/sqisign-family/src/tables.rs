//! The basis of E0\[2ᶠ\] and the action of O0 on it. Written by `cargo xtask tables`.

use hex_literal::hex;

/// x(P0), x(Q0) and x(P0 − Q0).
pub(crate) const BASIS_248: [&[u8]; 3] = [
    &hex!(
        "7800b4ae5ed919218ba7bf591a99be44c41662a6c304cc8324b182ca7f879b0175d2f9c33d13048e7492"
        "4251aeddcfb22fe96798aa0a155242e0ea49db2a4404"
    ),
    &hex!(
        "1feb93552a25167cf3e14ba5f77886871d040d051727df9f710b5c7d47fd5f04eeaacda0b728e2fdaea5"
        "8e6f4b05ff399ab37636fba86544dc7318dfe9d48704"
    ),
    &hex!(
        "27dd28019cb9b7e5fa32f94c109e26adabdedae1ea1d83563cce6ded1ded17004e23d740462e7cb17097"
        "ca8c0782c80efb25644c15abec5576724f7c00d6cd03"
    ),
];

/// The matrices of i and (i + j)/2, by rows, little-endian.
#[cfg(feature = "sign")]
pub(crate) const ACTION_248: [[&[u8]; 4]; 2] = [
    [
        &hex!(
            "db56541ba2bdd3c506dd1d8680977574d133af41b2349d7f8c7f8caa71b4ca"
        ),
        &hex!(
            "7a7d8b04327dfb7bd39bd863829155a9e10344036168bf76d05cb4eee34a57"
        ),
        &hex!(
            "4f44983649d66f85db418f49dfaf9c185bcb0be5ff0be0f7f9478ba8da3515"
        ),
        &hex!(
            "25a9abe45d422c3af922e2797f688a8b2ecc50be4dcb6280738073558e4b35"
        ),
    ],
    [
        &hex!(
            "cd30f2b7cf4947fe8adb3b683573a3bae0ebae74d49d7188c867393ca22b24"
        ),
        &hex!(
            "fd8109de8a9d8c6e99a2a077b7adb758a113417d49631d1a0bc4c51772b7df"
        ),
        &hex!(
            "6343dcd12d3a3e52adecf1207e266e371b66fc53aadd04f07a26075be1d86f"
        ),
        &hex!(
            "33cf0d4830b6b8017524c497ca8c5c451f14518b2b628e773798c6c35dd4db"
        ),
    ],
];

/// x(P0), x(Q0) and x(P0 − Q0).
pub(crate) const BASIS_324: [&[u8]; 3] = [
    &hex!(
        "d3c47bf17a9dd732f5747cb7ad4b14d1d912fe3bd8b1ef44e645c859efe1cceea90afd128cac94572f2e"
        "60ba538789697239958fd1ca9c11004738ded20fca8fa673378a2fa5e7d12db6681e962aad13521f"
    ),
    &hex!(
        "5b38a6b15722517912f14b9f0108a084348a48ca72069e84b0288cefb5ed6a9648aaa7aa70f726ff17bb"
        "365b94956deecb6f922822a616d290ac5f0c03d54e02ef2ba4c8a4a49fe217bfd27f56dec60da21d"
    ),
    &hex!(
        "e6e0cb9f4c977bed89aa1bc70c6c6b5670a9434ceaf1df808359c13cd192c5ff86e74b3d68d2775c2727"
        "a4f7bec5fb1465bbed9aad02bc78461366f48f84026aadd4f1508f94c76682d4295a0df06e9fbb08"
    ),
];

/// The matrices of i and (i + j)/2, by rows, little-endian.
#[cfg(feature = "sign")]
pub(crate) const ACTION_324: [[&[u8]; 4]; 2] = [
    [
        &hex!(
            "6d9e46605eeb2b325490504fd224605233b12c45dc654d359b5dbf6a9d53b168fd94d18d63933ba10a"
        ),
        &hex!(
            "bac162f20d6869ec333c11917c3fa570eeaa5fad373732468cf9f58e02a95ceafd83ea20efb5802807"
        ),
        &hex!(
            "c7c3ea3513262b8280e914d9166a1072781a60d9a5735b890d60fe7da65bcb9c95a7b4c2beca8bf206"
        ),
        &hex!(
            "9361b99fa114d4cdab6fafb02ddb9fadcc4ed3ba239ab2ca64a2409562ac4e97026b2e729c6cc45e05"
        ),
    ],
    [
        &hex!(
            "6d9e46605eeb2b325490504fd224605233b12c45dc654d359b5dbf6a9d53b168fd94d18d63933ba106"
        ),
        &hex!(
            "b1cf76173f5cf7ee932993e5025426cb1037359fe7c33baca884dafb98c2a054235d159a2e61c1b206"
        ),
        &hex!(
            "c7c3ea3513262b8280e914d9166a1072781a60d9a5735b890d60fe7da65bcb9c95a7b4c2beca8bf202"
        ),
        &hex!(
            "9361b99fa114d4cdab6fafb02ddb9fadcc4ed3ba239ab2ca64a2409562ac4e97026b2e729c6cc45e09"
        ),
    ],
];

/// x(P0), x(Q0) and x(P0 − Q0).
pub(crate) const BASIS_376: [&[u8]; 3] = [
    &hex!(
        "1743d2d169eda23ec4db760cc211d3dbc5c27bd7873ab73f852c5d5b3aa759d056c46ed271f7e248ffdb"
        "b67fc2a19817f011dd9d1b46fcaa1f5223561c20b5f4dd2f51d73a77a3afa1f1cd1f6ccfd0aec265462c"
        "000ecd698a347d825d9cb12c"
    ),
    &hex!(
        "23a710c11760c55b68b87de566db7ad66cff7095bcd0d8244a1612f4ecb9e54bf3af196806ad244ac9d1"
        "316ead13921235937b977ecb5f99cd7726fb1b4bf2225ee3588d069ab74ca782f797ba7a813104dc57ea"
        "054ff4352ad40fb15c592a03"
    ),
    &hex!(
        "aabe8510a8eb9d1750260d63b205f9559c8f66f61a382729be632a1d1292404032f1496cb6228dfc3aa4"
        "269b5fa6772c80151e01d2d3fb634243777172020efc92c34b0eeb710827e9a4c1d29c78cd0609b870d4"
        "e943d9d78dff9145e855d739"
    ),
];

/// The matrices of i and (i + j)/2, by rows, little-endian.
#[cfg(feature = "sign")]
pub(crate) const ACTION_376: [[&[u8]; 4]; 2] = [
    [
        &hex!(
            "d1979c8f77843a00d239ae66d6abda1353f1e7b9dbf89f5ff736b2fcf0a4b962075c94369d53c5e83176"
            "6cf191c69a"
        ),
        &hex!(
            "c21ac6ba434adf7625e92d4af81c2dd36778c01d2fc08bdf22f10c4f7de09e4a970ae27c918770354917"
            "9b51cc3466"
        ),
        &hex!(
            "0ffb340281a4619cd14b58cd723a8ce37bbea30e02f199dc80f129b2865d91efc4463188d5a96ff651a4"
            "026cbd9efc"
        ),
        &hex!(
            "2f686370887bc5ff2dc65199295425ecac0e1846240760a008c94d030f5b469df8a36bc962ac3a17ce89"
            "930e6e3965"
        ),
    ],
    [
        &hex!(
            "a3836fab994ff6e1e8c2612b21d97aec144f55758ef7fde0bfb24b0409fb7c1065f3f7553306be9b9c40"
            "119cb025f1"
        ),
        &hex!(
            "3ddc3001ca167f125c1cd057ce3e8d2eaec526eb7212ab6cc779c9071b32b3fe9fc93eb3a2efc362be7b"
            "7c7759c94e"
        ),
        &hex!(
            "838f9b0f59ecd76801837e789b90142764e2a58e5099f4601d972b391b4d9aebfbb902ddaacb241f6c62"
            "fb6ac80f91"
        ),
        &hex!(
            "5d7c905466b0091e173d9ed4de268513ebb0aa8a7108021f404db4fbf60483ef9a0c08aaccf9416463bf"
            "ee634fda0e"
        ),
    ],
];

/// x(P0), x(Q0) and x(P0 − Q0).
pub(crate) const BASIS_500: [&[u8]; 3] = [
    &hex!(
        "c0b487b1de5c028081df6f2b612a84e7043608c4c449f1c89e452d2e9209a06b68bcf93767f087354a1f"
        "b0713823be6a02c810f087e4d5131fcb5f08e5af9f003d0667e8fffbdd8cf497d1cd82578f128192ed48"
        "8e19b728acaaa9ebb24019d0d87ad4434a204dff50f114cedd8567e4a1ab8fd8a2e7e2d380cff36e512a"
        "c400"
    ),
    &hex!(
        "09aac8bf9940656e5eef702c57a38af6198260b4ebfc2a871ea9098bb599cbf025b7c44be77163e9667e"
        "4364276f3cd4d1578640f8d3dc3dcd5918e61be9bc00e8fbff86708be52bf5c82ed74551d73b99493052"
        "a74394fd39bd0ed7580eed1bb84eb4c6d71de2905f876644d6314f131e565a501308bfad1038de87998c"
        "a400"
    ),
    &hex!(
        "342d5ed7c3ff98af7a7c27a5910acc72c8dda35d12ebe62da2a5e0c088ee36d3a439f5a971a28f4b35a2"
        "96fc648ffbe6336631b4a806cabe481306c565312a004f3b3b2dcada501976346793b3041ce487823ad7"
        "05796f805934bfb2f212bd1efb2933ef363bf26fdfe5c7fe2f667a902e157f703b5a99e84cf3efc1867e"
        "b200"
    ),
];

/// The matrices of i and (i + j)/2, by rows, little-endian.
#[cfg(feature = "sign")]
pub(crate) const ACTION_500: [[&[u8]; 4]; 2] = [
    [
        &hex!(
            "3733b986a8962f89389f8e4c97c475dfd74fb3d5ec5d43d5dcf3c3d5e38d1ea739d924137370f35a6bbb"
            "2241d009d781de747738a05e856d317c2d8ff29d01"
        ),
        &hex!(
            "8e02fd0cc2e1612012e4183bdf406c7125d080d941c0b9eb45bb8249de17fea879b0e5ffd934a62a0b2b"
            "8767ab9bc36b6573033c12f57bb59708b5f09c9c08"
        ),
        &hex!(
            "b1459e42b23756d8812fcd86cb39ba811e777eee5800e4fb4b0afb287d7ab85b13a45716542d9d3aadbb"
            "a37589066930adb0dd2f812e39adcdd3ff2bcbb507"
        ),
        &hex!(
            "c9cc46795769d076c76071b3683b8a2028b04c2a13a2bc2a230c3c2a1c72e158c626dbec8c8f0ca59444"
            "ddbe2ff6287e218b88c75fa17a92ce83d2700d620e"
        ),
    ],
    [
        &hex!(
            "15aa4c7f27b03fba36a9fb25a6d82cc3f64fba0c3a7e1765628b7d1abb90df13ed3b1a3d2b46266810f4"
            "97e82982784b4beef942ed06a56d8947bf56bb950b"
        ),
        &hex!(
            "93c896f8712704a8301bf49565932cd13e0349a8b89ebc9985bbc75dc27ff963ec7105965f47e1b888c4"
            "5fe2407f3587acec7f0d9429fb17aef1fbda2a0c03"
        ),
        &hex!(
            "fd3bce130a921b917045b12561d4e5c47e633d24e15e392e175d5209c268327a9d2b392fd1e4a413d46a"
            "d26c9b0087a2c35fc9379bd650a2b21c08bcf9c801"
        ),
        &hex!(
            "eb55b380d84fc045c95604da5927d33c09b045f3c581e89a9d7482e5446f20ec12c4e5c2d4b9d997ef0b"
            "6817d67d87b4b41106bd12f95a9276b840a9446a04"
        ),
    ],
];

/// x(P0), x(Q0) and x(P0 − Q0).
pub(crate) const BASIS_664: [&[u8]; 3] = [
    &hex!(
        "ce628d4b7b67851c8903d4788c8b34aa5f34570fe025dbf262a6e3a11a30f903f06eda872acacbf703cd"
        "dfe01605d7e4c1ab4563165c65a858540e409c41545090bb1b6c986b3bc54033e3d7a07306893ab9660b"
        "c9b8fdc33b9704cbe3f45b5a2f4f6bc99697446bbe1d6e5d0eb0ba7ddaf9bf1aa1eedc717b7ceba7cc8f"
        "0b156edd9fca9be1e96fbf14b18cfbfc869fcdb1231ca3b2efcad4b718c68bfc86bef31114254cd00009"
    ),
    &hex!(
        "2c45999e7ef18277c80d7cf98d5ad588817bad0257d453848ca1ad00df584de1e498cd25fa55d3f050a9"
        "fcd8b5f8dbe21a1d0e4aa12a413b6db0f8a9dee7f95c10c2801d7f673f0f58ecf212d185dfa411334f0f"
        "02b5d215142c4f30407429df4e3b67d5e05c36fe12c9a43ac27803761b6a3df10803aa5d17bc64407685"
        "a081e821fe24d9f5edece25a7ed7e9502d074ff0c3b1647361f4b751f54eede2418ee583196b12e8b302"
    ),
    &hex!(
        "df84a8cafb560c4f09df5f84015413f77508c39c148d14ccd967283c2491bad57baaf309c360cc4f54e4"
        "fa366c33c114515a7a1a628d36c1a338a0d29905c1588a57262b1bb0fb7dfddf922b567a7345f2637a0b"
        "6875024f1d7bb772d607f0703517155ece21e450957049ea97ad070071ce6accf06e03fae2795b8cc8b8"
        "c8b441bfdf89b8bd9fde298f42dfc816e1d1d2ac3e475fb1560296cb314483047d60a63c42b9355aea08"
    ),
];

/// The matrices of i and (i + j)/2, by rows, little-endian.
#[cfg(feature = "sign")]
pub(crate) const ACTION_664: [[&[u8]; 4]; 2] = [
    [
        &hex!(
            "ed67489f5974fe73417c207bf2581d2831390ed77a00b61ba6d07c44dbd0190f189b7a8c1817cf28a0b4"
            "7fa3d37a344a72fa7eebc68f30ef79cac37bad57395d335a1ac3359a10add6b9039498e34139e06957"
        ),
        &hex!(
            "0ad49953c0fac2a401f50949996cd81390af3cd369fa3246e60ff53ca377967f7b85bfb2318f58d612f6"
            "592697a465797423d3f5c52d694f86eb191b862b4788a31a5e07f96f406511cc2d6b432013795c6992"
        ),
        &hex!(
            "0fcdf8a6e4f7464892c0c813503e886839281cd28db441157229174eb2739cfae3d7dd783949281ca60e"
            "e50bd30eda7a3a30bbe174fcc834d6e3848875e3280c2b1f9f70e28125fda4b5fb9640c13c88f56726"
        ),
        &hex!(
            "1398b760a68b018cbe83df840da7e2d7cec6f12885ff49e4592f83bb242fe6f0e7648573e7e830d75f4b"
            "805c2c85cbb58d0581143970cf1086353c8452a8c6a2cca5e53cca65ef522946fc6b671cbec61f96a8"
        ),
    ],
    [
        &hex!(
            "fb96d79a89c886fe13c599ceac4b5b73836c6cec6bee17245c0604e9e63828d66d0f590ee0a7cbdaf7ff"
            "fa05357750613c9b9ac77ddd188c2320aed5cf66ad41c25426c772a371b46e0e926f5c1db4b8289975"
        ),
        &hex!(
            "ed02886b15cad6871bbd532210b39f09d8a7c5f97173594208fdc96a04f2d2fa61b350009fbeb0bd8aee"
            "e0b848a69dd0e2a8dd6bb8b9f7d806a71761a95038a53c6a4a3cc4dc64afbb4457713eb77800bb8adf"
        ),
        &hex!(
            "a30da7cda2c44a65f5893c00c83f266e2254d416e11a29811b022d606436c5278b936f64d82c081ba477"
            "eccccfbbce3cd50d32b04aa53e2b5ebb9b4b5cc391dae6fc23e4bd523c57dfd7e29c37c45a24950a63"
        ),
        &hex!(
            "0569286576377901ec3a663153b4a48c7c9393139411e8dba3f9fb1619c7d72992f0a6f11f5834250800"
            "05faca88af9ec36465388222e773dcdf512a309952be3dabd9388d5c8e4b91f16d90a3e24b47d7668a"
        ),
    ],
];
