//! Prepared scenes. Each is an ordinary replay file, with its questions and answers as bookmarks.

#[cfg(test)]
mod tests;

use super::{Opened, Replay};
use crate::labs::LabId;
use crate::platform::Progress;
use crate::sim::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lesson {
    pub lab: LabId,
    pub title: &'static str,
    replay: &'static str,
}

pub(crate) const LESSONS: &[Lesson] = &[
    Lesson {
        lab: LabId::Exp,
        title: "The sum that never gets there",
        replay: include_str!("lessons/cancellation.steplab"),
    },
    Lesson {
        lab: LabId::Exp,
        title: "The factorial that wraps round",
        replay: include_str!("lessons/factorial.steplab"),
    },
    Lesson {
        lab: LabId::Pig,
        title: "The hold that lost the game",
        replay: include_str!("lessons/hold.steplab"),
    },
    Lesson {
        lab: LabId::Memory,
        title: "The card you had already seen",
        replay: include_str!("lessons/forgotten.steplab"),
    },
    Lesson {
        lab: LabId::Shuffle,
        title: "The shuffle that looks fair",
        replay: include_str!("lessons/naive.steplab"),
    },
    Lesson {
        lab: LabId::Shuffle,
        title: "Off by one, and nothing stays put",
        replay: include_str!("lessons/sattolo.steplab"),
    },
    Lesson {
        lab: LabId::Cannon,
        title: "The ball that flies too high",
        replay: include_str!("lessons/euler.steplab"),
    },
];

impl Lesson {
    pub(crate) async fn open(&self, progress: &Progress) -> Result<Opened> {
        Replay::parse(self.replay)?.open(self.title, progress).await
    }
}
