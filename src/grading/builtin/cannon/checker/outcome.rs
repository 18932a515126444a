//! What comes of judging printed shots.

use super::units::Units;
use crate::grading::verdict::Finding;
use crate::labs::cannon::Vector;

pub(super) struct Outcome {
    pub finding: Finding,
    pub units: Units,
    pub overlay: Overlay,
}

/// The printed flight beside the nearest sound one, in metres.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Overlay {
    pub printed: Vec<Vector>,
    pub expected: Vec<Vector>,
    pub first_stray: Option<Vector>,
}
