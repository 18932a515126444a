//! What a marker can do, and the changes that each action comes to.

use itertools::Itertools;

use super::decided::current_place;
use super::decisions::{Change, Decision, StoredComment, Substitute};
use super::log::Kind;
use super::review::Review;
use crate::grading::comment::{Place, RemarkId};
use crate::grading::marks::{points_text, to_hundredths};
use crate::sim::number::{self, counted, excerpt, grouped};
use crate::sim::{Result, is_name, one_of, refuse};

const MAX_REMARK_CHARS: usize = 5_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Award {
    Full,
    Nothing,
    Points(f64),
    /// Removes the decision, so that steplab's own verdict counts again.
    AsFound,
}

/// Students are given by their indexes.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Edit {
    Decide {
        student: usize,
        rule: String,
        award: Award,
        /// Whether it is for everyone with the same mistake, except those already decided one by one.
        is_for_group: bool,
        /// Replaces the remarks on the rule.
        remark: Option<String>,
    },
    /// Reuses the remark that has this text, if there is one.
    Comment {
        student: usize,
        place: Place,
        text: String,
    },
    RemoveComment {
        student: usize,
        place: Place,
        remark: RemarkId,
    },
    /// Changes a remark for everyone who has it.
    Reword(RemarkId, String),
    /// The substitute must have been marked. `None` goes back to the program that steplab took.
    Substitute(usize, Option<Substitute>),
    /// Says that a student's decisions also hold for their changed program.
    Confirm(usize),
    Undo,
    Redo,
}

pub(crate) struct Edited {
    pub kind: Kind,
    /// As in `2 of 2 for style`.
    pub title: String,
    pub students: Vec<usize>,
}

impl Award {
    pub(crate) fn parse(text: &str) -> Result<Self> {
        Ok(match text.trim().to_lowercase().as_str() {
            "pass" => Self::Full,
            "fault" => Self::Nothing,
            "auto" => Self::AsFound,
            text => Self::Points(number::parse(text)?),
        })
    }
}

fn checked_remark(text: &str) -> Result<String> {
    let text = text.trim().replace("\r\n", "\n");
    if text.is_empty() || text.chars().count() > MAX_REMARK_CHARS {
        refuse!(
            "a remark must have 1 to {} characters",
            grouped(MAX_REMARK_CHARS)
        );
    }
    Ok(text)
}

impl Review {
    /// Saves the edit before it takes effect, so an edit that cannot be saved changes nothing.
    pub(crate) fn edit(&mut self, edit: Edit) -> Result<Edited> {
        self.catch_up()?;
        let kind = match edit {
            Edit::Undo => Kind::Undo,
            Edit::Redo => Kind::Redo,
            _ => Kind::Do,
        };
        let mut changes = Vec::new();
        let title = self.plan(edit, &mut changes)?;
        self.log.add(kind, &title, changes)?;
        Ok(Edited {
            kind,
            title,
            students: self.catch_up()?,
        })
    }

    pub(crate) fn next_undo(&self) -> Option<&str> {
        self.log.next(Kind::Undo).map(|(title, _)| title)
    }

    pub(crate) fn next_redo(&self) -> Option<&str> {
        self.log.next(Kind::Redo).map(|(title, _)| title)
    }

    /// The student's folder, by which their decisions are kept.
    fn key_of(&self, student: usize) -> Result<String> {
        match self.students.get(student) {
            Some(student) if !student.is_damaged => Ok(student.folder().to_owned()),
            _ => refuse!("this student's record cannot be read: mark the class again"),
        }
    }

    /// Returns the edit's title.
    fn plan(&self, edit: Edit, changes: &mut Vec<Change>) -> Result<String> {
        Ok(match edit {
            Edit::Decide {
                student,
                rule,
                award,
                is_for_group,
                remark,
            } => {
                self.key_of(student)?;
                let rules = self.rules_of(student);
                let Some(rule) = rules.iter().find(|it| is_name(&rule, &it.id)) else {
                    refuse!(
                        "there is no rule `{}`: choose {}",
                        excerpt(&rule),
                        one_of(rules.iter().map(|it| it.id.as_str()))
                    );
                };
                let remark = remark
                    .map(|text| self.remark_for(&text, changes))
                    .transpose()?;
                self.plan_decisions(student, &rule.id, award, is_for_group, remark, changes)?
            }
            Edit::Comment {
                student,
                place,
                text,
            } => {
                let remark = self.remark_for(&text, changes)?;
                let is_same = |it: &Place, id| *it == place && id == remark;
                changes.push(self.change_comments(
                    student,
                    is_same,
                    Some((place.clone(), remark)),
                )?);
                format!("the comment “{}”", excerpt(text.trim()))
            }
            Edit::RemoveComment {
                student,
                place,
                remark,
            } => {
                changes.push(self.change_comments(
                    student,
                    |it, id| *it == place && id == remark,
                    None,
                )?);
                "removing a comment".to_owned()
            }
            Edit::Reword(id, text) => {
                changes.push(Change::Remark {
                    id,
                    text: Some(checked_remark(&text)?),
                });
                "rewording a remark".to_owned()
            }
            Edit::Substitute(student, substitute) => {
                changes.push(Change::Program {
                    student: self.key_of(student)?,
                    substitute,
                });
                "marking another program".to_owned()
            }
            Edit::Confirm(student) => {
                self.plan_confirmation(student, changes)?;
                "keeping the decisions on a changed program".to_owned()
            }
            Edit::Undo | Edit::Redo => {
                let (kind, verb) = if edit == Edit::Undo {
                    (Kind::Undo, "undo")
                } else {
                    (Kind::Redo, "redo")
                };
                let Some((title, stored)) = self.log.next(kind) else {
                    refuse!("there is nothing to {verb}");
                };
                changes.extend_from_slice(stored);
                title.to_owned()
            }
        })
    }

    fn plan_decisions(
        &self,
        student: usize,
        rule: &str,
        award: Award,
        is_for_group: bool,
        remark: Option<RemarkId>,
        changes: &mut Vec<Change>,
    ) -> Result<String> {
        let group = self.group_of(student, rule).filter(|_| is_for_group);
        let others = group.iter().flat_map(|it| it.members.iter().copied());
        let rules = match (group, award) {
            (Some(group), Award::Full | Award::Nothing | Award::AsFound) if group.is_of_wording => {
                group.rules.clone()
            }
            _ => vec![rule.to_owned()],
        };
        let mut count = 0;
        for member in [student].into_iter().chain(others).unique() {
            let key = self.key_of(member)?;
            let earlier = &self.log.decisions.of(&key).rules;
            let may_replace = |id: &&String| {
                member == student || earlier.get(*id).is_none_or(|it| it.is_for_group)
            };
            let ids = rules.iter().filter(may_replace).collect_vec();
            count += usize::from(!ids.is_empty());
            for &id in &ids {
                let decision = self.decision(member, id, award, group.is_some())?;
                changes.push(Change::Rule {
                    student: key.clone(),
                    rule: id.clone(),
                    decision,
                });
            }
            if let Some(remark) = remark.filter(|_| !ids.is_empty()) {
                let place = Place::Rule(rule.to_owned());
                changes.push(self.change_comments(
                    member,
                    |it, _| *it == place,
                    Some((place.clone(), remark)),
                )?);
            }
        }
        let points = match award {
            Award::Full => "full points".to_owned(),
            Award::Nothing => "no points".to_owned(),
            Award::Points(points) => format!(
                "{} point{}",
                points_text(points),
                if points == 1.0 { "" } else { "s" }
            ),
            Award::AsFound => "steplab's own verdict".to_owned(),
        };
        let whom = group.map(|_| format!(", to {}", counted(count, "student")));
        Ok(format!(
            "{points} for {}{}",
            rules.join(", "),
            whom.unwrap_or_default()
        ))
    }

    fn decision(
        &self,
        student: usize,
        id: &str,
        award: Award,
        is_for_group: bool,
    ) -> Result<Option<Decision>> {
        let rules = self.rules_of(student);
        let rule = rules.iter().find(|it| it.id == id);
        let out_of = rule.map_or(0.0, |it| self.exercise.most_points(it, &rules));
        let is_by_person = self.exercise.rule(id).is_some_and(|it| it.by_person);
        let (points, holds) = match award {
            Award::AsFound => return Ok(None),
            Award::Full => (out_of, true),
            Award::Nothing => (0.0, false),
            Award::Points(_) if out_of == 0.0 => {
                refuse!("{id} is worth no points, so it can only pass or be a fault")
            }
            Award::Points(points) if !(0.0..=out_of).contains(&points) => {
                refuse!(
                    "{id} takes 0 to {} points, not {}",
                    points_text(out_of),
                    number::exact(points)
                )
            }
            Award::Points(points) => {
                let points = to_hundredths(points);
                (points, points == out_of || (is_by_person && points > 0.0))
            }
        };
        let program = self.students[student]
            .record
            .program_hash(&self.log.decisions);
        Ok(Some(Decision {
            points,
            out_of,
            holds,
            program,
            is_for_group,
        }))
    }

    fn remark_for(&self, text: &str, changes: &mut Vec<Change>) -> Result<RemarkId> {
        let (text, remarks) = (checked_remark(text)?, &self.log.decisions.remarks);
        if let Some((&id, _)) = remarks.iter().find(|(_, it)| **it == text) {
            return Ok(id);
        }
        // The length of the file is an id that no remark has had, even one that was undone.
        let id = RemarkId(self.log.bytes_read as u64);
        changes.push(Change::Remark {
            id,
            text: Some(text),
        });
        Ok(id)
    }

    /// `is_removed` is given each comment's place as the marker sees it.
    fn change_comments(
        &self,
        index: usize,
        is_removed: impl Fn(&Place, RemarkId) -> bool,
        added: Option<(Place, RemarkId)>,
    ) -> Result<Change> {
        let (key, student) = (self.key_of(index)?, &self.students[index]);
        let mut comments = self.log.decisions.of(&key).comments.clone();
        comments.retain(|it| !is_removed(&current_place(&it.place, &student.marks), it.remark));
        let program = student.record.program_hash(&self.log.decisions);
        comments.extend(added.map(|(place, remark)| StoredComment {
            place,
            remark,
            program,
        }));
        Ok(Change::Comments {
            student: key,
            comments,
        })
    }

    fn plan_confirmation(&self, index: usize, changes: &mut Vec<Change>) -> Result {
        let student = self.key_of(index)?;
        let mut own = self.log.decisions.of(&student).clone();
        let program = self.students[index]
            .record
            .program_hash(&self.log.decisions);
        changes.extend(own.rules.into_iter().map(|(rule, decision)| Change::Rule {
            student: student.clone(),
            rule,
            decision: Some(Decision {
                program,
                ..decision
            }),
        }));
        own.comments.iter_mut().for_each(|it| it.program = program);
        changes.push(Change::Comments {
            student: student.clone(),
            comments: own.comments,
        });
        let substitute = self.substitute_of(index).cloned();
        changes.push(Change::Program {
            student,
            substitute,
        });
        Ok(())
    }
}
