//! The keys of a graphical program and the tolerance on its look, which an exercise may state.

use std::fmt::{self, Display};

use serde::Deserialize;

use crate::sim::number::excerpt;
use crate::sim::refuse;
use crate::trace::Key;

const MAX_TOLERANCE: f64 = 100.0;
/// A program's coordinates are reported to a tenth of a pixel.
const REPORTING_ERROR: f32 = 0.11;

#[derive(Clone)]
pub(in crate::grading) struct Controls {
    /// The key that fires or swaps.
    pub action: NamedKey,
    pub quit: NamedKey,
    tolerance: Option<Tolerance>,
}

/// A key that is displayed as it is on a keyboard, such as "Space" or "F".
#[derive(Clone, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub(in crate::grading) struct NamedKey(pub(super) Key);

/// How many pixels a size or a position may differ from the right one.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
pub(in crate::grading) struct Tolerance(f32);

impl Controls {
    /// A key that is not stated is the usual one.
    pub(in crate::grading) fn new(
        action: Option<&NamedKey>,
        quit: Option<&NamedKey>,
        tolerance: Option<Tolerance>,
    ) -> crate::sim::Result<Self> {
        let action = action.cloned().unwrap_or(NamedKey(Key::space()));
        let quit = quit.cloned().unwrap_or(NamedKey(Key::esc()));
        if action == quit {
            refuse!(
                "`[interface]` uses {quit} both to play and to quit: choose two different keys"
            );
        }
        Ok(Self {
            action,
            quit,
            tolerance,
        })
    }

    /// The stated tolerance, or else the usual one for this measurement.
    pub(in crate::grading) fn tolerance_or(&self, usual_pixels: f32) -> Tolerance {
        self.tolerance.unwrap_or(Tolerance(usual_pixels))
    }

    /// A key that should do nothing.
    pub(in crate::grading) fn unused_key(&self) -> Option<NamedKey> {
        let keys = ["j", "k", "l"].map(|name| NamedKey::try_from(name.to_owned()));
        let mut keys = keys.into_iter().flatten();
        keys.find(|key| *key != self.action && *key != self.quit)
    }
}

impl TryFrom<String> for NamedKey {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        Key::try_from(name.clone()).map(Self).map_err(|_| {
            format!(
                "unknown key `{}`: choose a letter, a digit, space, esc, enter, tab, up, down, left or right",
                excerpt(name)
            )
        })
    }
}

impl Display for NamedKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut name = self.0.to_string();
        if let Some(first) = name.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        f.write_str(&name)
    }
}

impl Tolerance {
    pub(in crate::grading) fn allows(self, error: f32) -> bool {
        error.abs() <= self.pixels()
    }

    pub(in crate::grading) fn pixels(self) -> f32 {
        self.0 + REPORTING_ERROR
    }
}

impl TryFrom<f64> for Tolerance {
    type Error = String;

    fn try_from(pixels: f64) -> Result<Self, String> {
        if (0.0..=MAX_TOLERANCE).contains(&pixels) {
            Ok(Self(pixels as f32))
        } else {
            Err(format!(
                "the tolerance must be from 0 to {MAX_TOLERANCE} pixels"
            ))
        }
    }
}

impl Display for Tolerance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} px", self.0)
    }
}
