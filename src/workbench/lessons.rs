//! The built-in lectures. Each is an ordinary replay file, which opens on its first slide.

#[cfg(test)]
mod tests;

use strum::{IntoStaticStr, VariantArray};

use super::{Opened, Replay};
use crate::labs::LabId;
use crate::platform::Progress;
use crate::sim::{Named, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Lesson {
    Cancellation,
    Factorial,
    Hold,
    Forgotten,
    Naive,
    Sattolo,
    Euler,
}

impl Named for Lesson {
    const KIND: &'static str = "lesson";
}

impl Lesson {
    pub(crate) fn lab(self) -> LabId {
        match self {
            Self::Cancellation | Self::Factorial => LabId::Exp,
            Self::Hold => LabId::Pig,
            Self::Forgotten => LabId::Memory,
            Self::Naive | Self::Sattolo => LabId::Shuffle,
            Self::Euler => LabId::Cannon,
        }
    }

    /// A title must not give away the answer to any of the lesson's questions.
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Cancellation => "How many terms does it take?",
            Self::Factorial => "A factorial in an int",
            Self::Hold => "Hold, or roll on?",
            Self::Forgotten => "The card you had already seen",
            Self::Naive => "Is this shuffle fair?",
            Self::Sattolo => "A shuffle that is off by one",
            Self::Euler => "How high does the ball fly?",
        }
    }

    fn replay(self) -> &'static str {
        match self {
            Self::Cancellation => include_str!("lessons/cancellation.steplab"),
            Self::Factorial => include_str!("lessons/factorial.steplab"),
            Self::Hold => include_str!("lessons/hold.steplab"),
            Self::Forgotten => include_str!("lessons/forgotten.steplab"),
            Self::Naive => include_str!("lessons/naive.steplab"),
            Self::Sattolo => include_str!("lessons/sattolo.steplab"),
            Self::Euler => include_str!("lessons/euler.steplab"),
        }
    }

    pub(crate) async fn open(self, progress: &Progress) -> Result<Opened> {
        Replay::parse(self.replay())?
            .open(self.title(), progress)
            .await
    }
}
