//! A field and an isogeny over a prime of your own, from the crates `isosign-fp` and `isosign-curves`.
//!
//! ```text
//! cargo run --release --example own_prime
//! ```

use std::error::Error;

use isosign_curves::{Curve, XPoint};
use isosign_fp::{Backend, Fp2, Prime, prime};

// Every constant and the vector layout follow from this line, at compile time.
prime!(P434 = "2^216 * 3^137 - 1");

fn main() -> Result<(), Box<dyn Error>> {
    println!("p has {} bits, on the {} back end", P434::BITS, Backend::active());
    let x = Fp2::<P434>::new(3.into(), 4.into());
    assert_eq!(x * x.invert(), Fp2::ONE);

    // This curve has (p + 1)² points. Clearing the twos leaves a point of order 3¹³⁷ more often than not.
    let start = Curve::<P434>::new(6.into()).ok_or("the curve is singular")?;
    let points =
        (1..100).map(|k| Fp2::from(k) + Fp2::I).filter(|x| start.y_squared(x).is_square().into());
    let mut kernels = points.map(|x| start.multiply_smooth(&XPoint::from_x(x), 216, 0));
    let (end, [image]) = (kernels
        .find_map(|kernel| start.three_isogenies(&kernel, 137, &[kernel]).ok()))
    .ok_or("no point has the full order")?;

    assert!(bool::from(image.is_identity()));
    println!("the isogeny of degree 3^137 leads to j = {:?}", end.j_invariant());
    Ok(())
}
