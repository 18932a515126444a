//! The five classic exercises. Each is an ordinary exercise file, whose rules are checked by Rust code.

pub(crate) mod cannon;
pub(crate) mod exp;
mod memory;
mod pig;
pub(crate) mod shuffle;

use crate::labs::LabId;

/// The lab that each is named after, and the text of its file.
pub(crate) const EXERCISE_FILES: [(LabId, &str); 5] = [
    (LabId::Exp, include_str!("exp/exercise.toml")),
    (LabId::Pig, include_str!("pig/exercise.toml")),
    (LabId::Memory, include_str!("memory/exercise.toml")),
    (LabId::Shuffle, include_str!("shuffle/exercise.toml")),
    (LabId::Cannon, include_str!("cannon/exercise.toml")),
];

pub(crate) fn has_exercise(lab: LabId) -> bool {
    EXERCISE_FILES.iter().any(|&(other, _)| other == lab)
}

/// The code that an exercise file's `builtin` names.
#[cfg(not(target_arch = "wasm32"))]
pub(super) fn rulebook(name: &str) -> Option<&'static dyn super::referee::rule::AnyRulebook> {
    Some(match name {
        "exp" => &exp::referee::RULEBOOK,
        "pig" => &pig::referee::RULEBOOK,
        "memory" => &memory::referee::RULEBOOK,
        "shuffle" => &shuffle::referee::RULEBOOK,
        "cannon" => &cannon::referee::RULEBOOK,
        _ => return None,
    })
}
