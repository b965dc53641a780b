//! Operators on every mix of values and references, so that formulas need no clones. They stay out of
//! line: each moves whole arrays, and formulas would otherwise be slow to compile.

/// Derives `op` for owned operands from its definition on two references.
macro_rules! forward_to_references {
    ($op:ident, $method:ident, $left:ident, $right:ident) => {
        forward_to_references!(@ $op, $method, $left, $left<B>, $right<B>, &$left<B>, &$right<B>);
        forward_to_references!(@ $op, $method, $left, $left<B>, &$right<B>, &$left<B>, &$right<B>);
        forward_to_references!(@ $op, $method, $left, &$left<B>, $right<B>, &$left<B>, &$right<B>);
    };
    (@ $op:ident, $method:ident, $out:ident, $lhs:ty, $rhs:ty, $lhs_ref:ty, $rhs_ref:ty) => {
        impl<B: Backend> $op<$rhs> for $lhs {
            type Output = $out<B>;
            #[inline(never)]
            fn $method(self, rhs: $rhs) -> $out<B> {
                <$lhs_ref as $op<$rhs_ref>>::$method(&self, &rhs)
            }
        }
    };
}

/// Derives sums, differences and negatives from the method `add_scaled` and the constructor `zero`.
/// An owned left operand is updated in place.
macro_rules! additive_operators {
    ($name:ident) => {
        additive_operators!(@ Add, add, 1, $name, $name<B>, $name<B>, core::convert::identity);
        additive_operators!(@ Add, add, 1, $name, $name<B>, &$name<B>, core::convert::identity);
        additive_operators!(@ Add, add, 1, $name, &$name<B>, $name<B>, Clone::clone);
        additive_operators!(@ Add, add, 1, $name, &$name<B>, &$name<B>, Clone::clone);
        additive_operators!(@ Sub, sub, -1, $name, $name<B>, $name<B>, core::convert::identity);
        additive_operators!(@ Sub, sub, -1, $name, $name<B>, &$name<B>, core::convert::identity);
        additive_operators!(@ Sub, sub, -1, $name, &$name<B>, $name<B>, Clone::clone);
        additive_operators!(@ Sub, sub, -1, $name, &$name<B>, &$name<B>, Clone::clone);
        additive_operators!(@ scale $name, $name<B>);
        additive_operators!(@ scale $name, &$name<B>);
    };
    (@ $op:ident, $method:ident, $sign:literal, $out:ident, $lhs:ty, $rhs:ty, $own:path) => {
        impl<B: Backend> core::ops::$op<$rhs> for $lhs {
            type Output = $out<B>;
            #[inline(never)]
            fn $method(self, rhs: $rhs) -> $out<B> {
                let mut sum: $out<B> = $own(self);
                sum.add_scaled(&rhs, $sign);
                sum
            }
        }
    };
    (@ scale $out:ident, $lhs:ty) => {
        impl<B: Backend> core::ops::Mul<i64> for $lhs {
            type Output = $out<B>;
            #[inline(never)]
            fn mul(self, factor: i64) -> $out<B> {
                let mut multiple = $out::zero();
                multiple.add_scaled(&self, factor);
                multiple
            }
        }

        impl<B: Backend> core::ops::Neg for $lhs {
            type Output = $out<B>;
            #[inline(never)]
            fn neg(self) -> $out<B> {
                core::ops::Mul::mul(self, -1)
            }
        }
    };
}
