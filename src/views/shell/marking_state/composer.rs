//! A comment that is being written.

use egui::Id;

use crate::grading::comment::RemarkId;
use crate::grading::gradebook::Remark;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    Whole,
    /// The selected rule.
    Rule,
    /// The index of a file, and a line's number.
    Line(usize, usize),
    /// A line of the main file, whose number is asked for first.
    TypedLine,
    /// No new comment, but other words for a remark.
    Remark(RemarkId),
}

pub(in crate::views::shell) struct Composer {
    pub subject: Subject,
    pub line: String,
    pub text: String,
    /// The remark that is highlighted among the suggestions.
    pub chosen: Option<RemarkId>,
    /// The field that must get the keyboard.
    pub focus: Option<Id>,
    /// Set until the line has been scrolled into view.
    pub has_new_line: bool,
}

pub(in crate::views::shell) fn text_field() -> Id {
    Id::unique("remark")
}

pub(in crate::views::shell) fn line_number_field() -> Id {
    Id::unique("line of remark")
}

impl Composer {
    pub(in crate::views::shell) fn new(subject: Subject) -> Self {
        Self {
            subject,
            line: String::new(),
            text: String::new(),
            chosen: None,
            focus: Some(if subject == Subject::TypedLine {
                line_number_field()
            } else {
                text_field()
            }),
            has_new_line: true,
        }
    }

    pub(in crate::views::shell) fn rewording(remark: &Remark) -> Self {
        Self {
            text: remark.text.clone(),
            ..Self::new(Subject::Remark(remark.id))
        }
    }

    /// Keeps what has been typed, since the marker may have clicked the wrong line first.
    pub(in crate::views::shell) fn moved_to(self, subject: Subject) -> Self {
        match self.subject {
            Subject::Remark(_) => Self::new(subject),
            _ => Self {
                text: self.text,
                ..Self::new(subject)
            },
        }
    }

    /// The index of the file and the number of the line that the comment is on.
    pub(in crate::views::shell) fn line(&self) -> Option<(usize, usize)> {
        match self.subject {
            Subject::Line(file, line) => Some((file, line)),
            Subject::TypedLine => Some((0, self.line.trim().parse().ok()?)),
            _ => None,
        }
    }
}
