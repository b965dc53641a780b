//! Times signing KLPT at p = 5·2²⁴⁸ − 1 on `num-bigint` and on GMP, in five alternating rounds.
//! Both draw from one seed, so they do the same work.

use std::time::Instant;

use isosign_quaternion::klpt::response_path;
use isosign_quaternion::{Algebra, Backend, ByteStream, Error, InertIdeal, Integer};
use shake::{ExtendableOutput, Shake256, Shake256Reader, Update, XofReader};

const WALKS: u32 = 40;

struct Stream(Shake256Reader);

impl ByteStream for Stream {
    fn fill(&mut self, bytes: &mut [u8]) {
        self.0.read(bytes);
    }
}

fn milliseconds_per_walk<B: Backend>() -> Result<f64, Error> {
    let [mut stream, mut spare] =
        [b"main", b"more"].map(|seed| Stream(Shake256::default().chain(seed).finalize_xof()));
    let algebra = Algebra::new(Integer::<B>::power_of_two(248) * 5 - 1)?;
    let primes = [Integer::power_of_two(64) - 189, Integer::power_of_two(255) - 19];
    let start = Instant::now();
    for _ in 0..WALKS {
        let [secret, target] = primes
            .each_ref()
            .map(|norm| InertIdeal::random(&algebra, norm, &mut stream, &mut spare));
        response_path(&algebra, &secret?, &target?.into(), 988, &mut stream)?;
    }
    Ok(start.elapsed().as_secs_f64() * 1e3 / f64::from(WALKS))
}

fn main() -> Result<(), Error> {
    let mut ratios = [0.0; 5];
    for ratio in &mut ratios {
        let bigint = milliseconds_per_walk::<num_bigint::BigInt>()?;
        let gmp = milliseconds_per_walk::<rug::Integer>()?;
        println!("num-bigint {bigint:.2} ms, GMP {gmp:.2} ms");
        *ratio = bigint / gmp;
    }
    ratios.sort_by(f64::total_cmp);
    println!("median ratio {:.2}", ratios[2]);
    Ok(())
}
