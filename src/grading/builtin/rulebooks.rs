//! Finds the referee of each lab.

use std::sync::Arc;

use crate::grading::marks::RuleMark;
use crate::grading::referee::rule::{AnyRulebook, RuleInfo, marks_for_compile_error};
use crate::labs::LabId;
use crate::platform::Progress;
use crate::runner::Recorder;
use crate::sim::{Named, Result, refuse};
use crate::trace::Sources;

fn rulebook_of(lab: LabId) -> Result<&'static dyn AnyRulebook> {
    Ok(match lab {
        LabId::Exp => &super::exp::referee::RULEBOOK,
        LabId::Pig => &super::pig::referee::RULEBOOK,
        LabId::Memory => &super::memory::referee::RULEBOOK,
        LabId::Shuffle => &super::shuffle::referee::RULEBOOK,
        LabId::Cannon => &super::cannon::referee::RULEBOOK,
        LabId::Program => refuse!(
            "`{}` is no exercise: choose exp, pig, memory, shuffle or cannon",
            lab.name()
        ),
    })
}

/// In the order of the checklist.
pub(crate) fn rules_of(lab: LabId) -> Result<Vec<RuleInfo>> {
    Ok(rulebook_of(lab)?.terms())
}

/// Words that a program for this exercise is likely to have in its name or its text.
pub(crate) fn keywords(lab: LabId) -> &'static [&'static str] {
    rulebook_of(lab).map_or(&[], AnyRulebook::keywords)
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
