//! Models the variables in which a student's loop keeps the power and the factorial.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Type {
    #[default]
    Real,
    Int,
    UnsignedInt,
    Long,
    UnsignedLong,
}

/// How the power or the factorial is updated from one term to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Update {
    #[default]
    Right,
    /// Term k uses the value that belongs to term k − 1.
    Behind,
    /// Term k uses the value that belongs to term k + 1.
    Ahead,
    /// An inner loop recomputes the value, but starts from the previous value instead of 1.
    NotReset,
    /// The value is replaced by the latest factor (x or k) instead of being multiplied by it.
    Replaced,
    Zero,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Precision {
    #[default]
    Double,
    Single,
}

impl Precision {
    pub(super) fn epsilon(self) -> f64 {
        match self {
            Self::Double => f64::EPSILON,
            Self::Single => f32::EPSILON.into(),
        }
    }

    pub(super) fn round(self, value: f64) -> f64 {
        match self {
            Self::Double => value,
            Self::Single => f64::from(value as f32),
        }
    }
}

/// A product, tracked both as a floating-point number and as an integer that wraps on overflow.
#[derive(Clone, Copy)]
struct Product {
    real: f64,
    wrapped: i64,
}

impl Product {
    fn of(real: f64) -> Self {
        let wrapped = real as i64;
        Self { real, wrapped }
    }

    fn times(self, other: Self, precision: Precision) -> Self {
        Self {
            real: precision.round(self.real * other.real),
            wrapped: self.wrapped.wrapping_mul(other.wrapped),
        }
    }

    fn held_in(self, kind: Type) -> f64 {
        match kind {
            Type::Real => self.real,
            Type::Int => f64::from(self.wrapped as i32),
            Type::UnsignedInt => f64::from(self.wrapped as u32),
            Type::Long => self.wrapped as f64,
            Type::UnsignedLong => self.wrapped as u64 as f64,
        }
    }
}

pub(super) struct Variable {
    kind: Type,
    update: Update,
    precision: Precision,
    value: Product,
    /// The number by which `value` was last multiplied.
    factor: Product,
}

impl Variable {
    pub(super) fn new(kind: Type, update: Update, precision: Precision) -> Self {
        Self {
            kind,
            update,
            precision,
            value: Product::of(1.0),
            factor: Product::of(1.0),
        }
    }

    /// Advances to term `k`. `right_factor(k)` is what a correct program multiplies by for term k.
    pub(super) fn advance(&mut self, k: usize, right_factor: impl Fn(usize) -> f64) {
        let right = |k| Product::of(right_factor(k));
        self.factor = match self.update {
            Update::Right | Update::Replaced => right(k),
            Update::Behind if k == 1 => Product::of(1.0),
            Update::Behind => right(k - 1),
            Update::Ahead if k == 1 => right(1).times(right(2), self.precision),
            Update::Ahead => right(k + 1),
            Update::NotReset => self.factor.times(right(k), self.precision),
            Update::Zero => Product::of(0.0),
        };
        self.value = if self.update == Update::Replaced {
            self.factor
        } else {
            self.value.times(self.factor, self.precision)
        };
    }

    pub(super) fn set(&mut self, value: f64) {
        self.value = Product::of(value);
    }

    pub(super) fn value(&self) -> f64 {
        self.value.held_in(self.kind)
    }

    pub(super) fn last_factor(&self) -> f64 {
        self.factor.real
    }
}
