//! How programs are to be marked.

use super::exercise::rubric::Rubric;
use crate::labs::LabId;
use crate::sim::Result;

#[derive(Clone)]
pub(crate) struct Marker {
    pub lab: LabId,
    pub rubric: Rubric,
}

impl Marker {
    /// With no rubric, the rules have their usual points.
    pub(crate) fn new(lab: LabId, rubric: Option<Rubric>) -> Result<Self> {
        let rubric = rubric.map_or_else(|| Rubric::usual(lab), Ok)?;
        Ok(Self { lab, rubric })
    }
}
