//! What a student is sent: their points by rule, the examples, and their code with the comments in it.

mod page;
mod text;

use super::comment::{Comment, Place};
use super::exercise::Exercise;
use super::failed_case::FailedCase;
use super::marks::{Marks, RuleMark};
use super::verdict::Verdict;
use crate::trace::SourceFile;

/// It holds nothing of the solution or of a hidden case.
pub(super) struct Feedback<'a> {
    pub exercise: &'a Exercise,
    pub marks: &'a Marks,
    pub replay_lines: &'a [String],
}

/// What is said under a rule's title.
struct RuleDetails<'a> {
    explanation: String,
    case: Option<&'a FailedCase>,
    remarks: Vec<&'a str>,
}

impl<'a> Feedback<'a> {
    /// The sentences under the score.
    fn notes(&self) -> impl Iterator<Item = &'a str> {
        let is_final = self.marks.why_not_final().is_none();
        let notes = [
            if is_final {
                ""
            } else {
                "This is not a final grade."
            },
            &self.marks.note,
        ];
        notes.into_iter().filter(|it| !it.is_empty())
    }

    fn remarks(&self, is_wanted: impl Fn(&Comment) -> bool) -> Vec<&'a str> {
        let comments = self.marks.comments.iter().filter(|it| is_wanted(it));
        comments.map(|it| it.text.as_str()).collect()
    }

    fn remarks_on_whole(&self) -> Vec<&'a str> {
        self.remarks(|it| it.place == Place::Whole)
    }

    fn details(&self, rule: &'a RuleMark) -> RuleDetails<'a> {
        let is_by_person = self.exercise.rule(&rule.id).is_some_and(|it| it.by_person);
        // A doubt that the marker has dismissed would only worry the student.
        let is_dismissed = |found| found == Verdict::Unsure && rule.earned;
        let (explanation, case) = match rule.ruling {
            Some(ruling) if is_by_person || is_dismissed(ruling.found) => {
                ("The marker gave these points.".to_owned(), None)
            }
            Some(_) => (
                format!(
                    "The marker gave these points. steplab had found: {}",
                    rule.explanation
                ),
                rule.visible_case(),
            ),
            None => (rule.explanation.clone(), rule.visible_case()),
        };
        RuleDetails {
            explanation,
            case,
            remarks: self.remarks(|it| it.is_on_rule(&rule.id)),
        }
    }

    fn files(&self) -> impl Iterator<Item = &'a SourceFile> {
        self.marks.sources.iter().flat_map(|it| &it.files)
    }

    /// Each line's number and text, with the remarks on it.
    fn lines_of(
        &self,
        file: &'a SourceFile,
    ) -> impl Iterator<Item = (usize, &'a str, Vec<&'a str>)> {
        let lines = (1..).zip(file.text.lines());
        lines.map(|(number, text)| {
            (
                number,
                text,
                self.remarks(|it| it.line_in(&file.name) == Some(number)),
            )
        })
    }
}
