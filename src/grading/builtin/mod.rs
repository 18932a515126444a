//! The five classic exercises. Each is an ordinary exercise file, whose rules are checked by Rust code.

pub(crate) mod cannon;
pub(crate) mod exp;
mod memory;
mod pig;
pub(crate) mod shuffle;

use crate::labs::LabId;
use crate::sim::Named;

/// Each exercise's name, and the text of its file.
pub(crate) const EXERCISE_FILES: [(&str, &str); 5] = [
    ("exp", include_str!("exp/exercise.toml")),
    ("pig", include_str!("pig/exercise.toml")),
    ("memory", include_str!("memory/exercise.toml")),
    ("shuffle", include_str!("shuffle/exercise.toml")),
    ("cannon", include_str!("cannon/exercise.toml")),
];

/// A lab's exercise has the same name as the lab, so the browser can tell without parsing the files.
pub(crate) fn has_exercise(lab: LabId) -> bool {
    EXERCISE_FILES.iter().any(|&(name, _)| name == lab.name())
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
