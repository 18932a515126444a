//! What a program's x and y are measured in.

use crate::labs::cannon::{CANNON, FIELD, Vector};

pub(super) const PIXELS_PER_METRE: f64 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Units {
    Metres,
    WindowPixels,
    UpwardPixels,
    DownwardMetres,
}

impl Units {
    pub(super) const ALL: [Self; 4] = [
        Self::Metres,
        Self::WindowPixels,
        Self::UpwardPixels,
        Self::DownwardMetres,
    ];

    /// The units that put this point closest to the cannon.
    pub(super) fn likeliest(first_point: Vector) -> Self {
        let distance = |units: &Self| units.distance_from_cannon(first_point);
        let nearest = Self::ALL
            .into_iter()
            .min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.unwrap_or(Self::Metres)
    }

    /// In metres.
    pub(super) fn distance_from_cannon(self, printed: Vector) -> f64 {
        (self.to_metres(printed) - CANNON).length()
    }

    pub(super) fn metres_per_unit(self) -> f64 {
        match self {
            Self::Metres | Self::DownwardMetres => 1.0,
            Self::WindowPixels | Self::UpwardPixels => 1.0 / PIXELS_PER_METRE,
        }
    }

    /// 1 if y grows upwards, and −1 if downwards.
    pub(super) fn y_sign(self) -> f64 {
        match self {
            Self::Metres | Self::UpwardPixels => 1.0,
            Self::WindowPixels | Self::DownwardMetres => -1.0,
        }
    }

    pub(super) fn to_metres(self, printed: Vector) -> Vector {
        let mut point = printed * self.metres_per_unit();
        if self.y_sign() < 0.0 {
            point.y = FIELD.height - point.y;
        }
        point
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Metres => "metres",
            Self::WindowPixels => "window pixels",
            Self::UpwardPixels => "pixels with y upwards",
            Self::DownwardMetres => "metres with y downwards",
        }
    }
}
