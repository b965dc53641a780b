//! What one library makes, the other can use.

use isosign_benches::{Contender, Exchange, Signed};

const KEYS: u64 = 4;

fn verdicts<A: Contender, B: Contender>(signed: &Signed) -> [bool; 2] {
    [A::accepts(signed), B::accepts(signed)]
}

pub fn signatures<Maker: Contender, User: Contender>() {
    for seed in 0..KEYS {
        let mut signed = Signed::by::<Maker>(seed);
        assert_eq!(verdicts::<Maker, User>(&signed), [true; 2], "seed {seed}");
        signed.message[seed as usize] ^= 1;
        assert_eq!(verdicts::<Maker, User>(&signed), [false; 2], "seed {seed}, altered message");
    }
}

pub fn secret_keys<Maker: Exchange, User: Exchange>() {
    for seed in KEYS..2 * KEYS {
        let original = Maker::generate(seed);
        let secret = Maker::export(&original);
        let imported = User::import(&secret);
        assert_eq!(User::export(&imported), secret, "seed {seed}");

        let signed = Signed::with_key::<User>(&imported, seed);
        assert_eq!(signed.key, Maker::public_key(&original), "seed {seed}");
        assert_eq!(verdicts::<Maker, User>(&signed), [true; 2], "seed {seed}");
    }
}
