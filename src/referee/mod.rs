//! Judges a student's program by playing it. There is a folder for each exercise.
//!
//! A referee first learns how to play the program, by trying. Then each rule in its `rules.rs`
//! plays a few short games. Only what a game has shown is a fault; all else is unsure.

mod cannon;
mod exp;
mod memory;
mod opening;
mod pig;
mod rule;
mod ruling;
mod scenery;
mod seeding;
mod shuffle;
mod stand_ins;
mod text;
mod window;

use std::sync::Arc;

use self::rule::{AnyRulebook, marks_for_compile_error};
pub(crate) use self::rule::{Kind, Terms};
pub(crate) use self::ruling::COMPILES;
use crate::labs::LabId;
use crate::platform::Progress;
use crate::runner::Recorder;
use crate::sim::{Named, Result, refuse};
use crate::trace::Sources;
use crate::workbench::marks::RuleMark;

fn rulebook_of(lab: LabId) -> Result<&'static dyn AnyRulebook> {
    Ok(match lab {
        LabId::Exp => &exp::RULEBOOK,
        LabId::Pig => &pig::RULEBOOK,
        LabId::Memory => &memory::RULEBOOK,
        LabId::Shuffle => &shuffle::RULEBOOK,
        LabId::Cannon => &cannon::RULEBOOK,
        LabId::Program => refuse!(
            "`{}` is no exercise: choose exp, pig, memory, shuffle or cannon",
            lab.name()
        ),
    })
}

/// In the order of the checklist.
pub(crate) fn terms_of(lab: LabId) -> Result<Vec<Terms>> {
    Ok(rulebook_of(lab)?.terms())
}

/// Words that a program for this exercise is likely to have in its name or its text.
pub(crate) fn telling_words(lab: LabId) -> &'static [&'static str] {
    rulebook_of(lab).map_or(&[], AnyRulebook::telling_words)
}

/// Gives a mark, with no points yet, for each rule that applies.
pub(crate) fn judge(
    lab: LabId,
    sources: &Arc<Sources>,
    recorder: &mut Recorder,
    progress: &Progress,
) -> Result<Vec<RuleMark>> {
    let rulebook = rulebook_of(lab)?;
    match recorder.games(sources, progress)? {
        Ok(mut games) => rulebook.judge(&mut games, progress),
        Err(failure) => marks_for_compile_error(&rulebook.terms(), sources, &failure),
    }
}
