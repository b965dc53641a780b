//! The standard traits that Fp and Fp² derive alike from their own methods.

/// Implements operators and comparison over `sum`, `difference`, `product` and `ct_eq`. Those take
/// references and stay out of line, so that formulas compile quickly and copy little.
macro_rules! field_operators {
    ($field:ident) => {
        field_operators!($field, Add::add, AddAssign::add_assign, sum);
        field_operators!($field, Sub::sub, SubAssign::sub_assign, difference);
        field_operators!($field, Mul::mul, MulAssign::mul_assign, product);

        impl<P: Prime> core::ops::Neg for $field<P> {
            type Output = Self;
            #[inline]
            fn neg(self) -> Self {
                Self::ZERO.difference(&self)
            }
        }

        impl<P: Prime> PartialEq for $field<P> {
            fn eq(&self, other: &Self) -> bool {
                self.ct_eq(other).into()
            }
        }

        impl<P: Prime> Eq for $field<P> {}

        impl<P: Prime> Default for $field<P> {
            fn default() -> Self {
                Self::ZERO
            }
        }

        impl<P: Prime> zeroize::DefaultIsZeroes for $field<P> {}
    };
    ($field:ident, $op:ident::$method:ident, $assign:ident::$assign_method:ident, $by:ident) => {
        impl<P: Prime> core::ops::$op for $field<P> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                /// A caller must copy each operand that the callee may borrow, and those copies
                /// would be most of a formula's code. The arrays make them here, once.
                #[inline(never)]
                fn by_value<P: Prime>(a: $field<P>, b: $field<P>) -> $field<P> {
                    let (a, b) = ([a], [b]);
                    a[0].$by(&b[0])
                }

                if const { $crate::FRUGAL || size_of::<Self>() == size_of::<P::Words>() } {
                    self.$by(&other)
                } else {
                    by_value(self, other)
                }
            }
        }

        impl<P: Prime> core::ops::$assign for $field<P> {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                *self = self.$by(&other);
            }
        }
    };
}

pub(crate) use field_operators;
