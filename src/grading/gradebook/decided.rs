//! Applies a marker's decisions to one student's record.

use super::decisions::{Decision, Decisions, StoredComment, Substitute, hash_of};
use super::format::Record;
use crate::grading::comment::{Comment, Place};
use crate::grading::exercise::Exercise;
use crate::grading::marks::{Marks, NamedProgram, RuleMark, Ruling, to_hundredths};
use crate::grading::verdict::Verdict;
use crate::platform::ContentHash;

impl Record {
    /// The programs that the student handed in, the one that steplab marked first.
    pub(super) fn own_programs(&self) -> Vec<NamedProgram> {
        let mut programs = self.marks.programs.clone();
        if let Some(sources) = self.marks.sources.clone() {
            // The marked program may have been given more files than it had as a candidate.
            let index = programs
                .iter()
                .position(|it| it.sources.files.first() == sources.files.first());
            let name =
                index.map_or_else(|| sources.title().to_owned(), |it| programs.remove(it).name);
            programs.insert(0, NamedProgram { name, sources });
        }
        programs
    }

    /// The substitute and its marks, unless the student no longer has the program that it came from.
    pub(super) fn substitute<'a>(
        &'a self,
        decisions: &'a Decisions,
    ) -> Option<(&'a Substitute, &'a Marks)> {
        let substitute = decisions.of(&self.folder).substitute.as_ref()?;
        let programs = self.own_programs();
        programs.iter().find(|it| substitute.is_from(it))?;
        let mut marks = self.substitutes.iter();
        let marks = marks.find(|it| it.sources.as_ref() == Some(&substitute.program.sources))?;
        Some((substitute, marks))
    }

    /// The referee's marks for the program that counts.
    pub(super) fn found<'a>(&'a self, decisions: &'a Decisions) -> &'a Marks {
        self.substitute(decisions)
            .map_or(&self.marks, |(_, marks)| marks)
    }

    /// Identifies the work that a decision is about. A marker's own fix does not change it.
    pub(super) fn program_hash(&self, decisions: &Decisions) -> ContentHash {
        match (self.substitute(decisions), &self.marks.sources) {
            (Some((substitute, _)), _) => substitute.original,
            (None, Some(sources)) => hash_of(sources),
            (None, None) => {
                let hashes = self
                    .marks
                    .programs
                    .iter()
                    .map(|it| hash_of(&it.sources).to_string());
                let parts: Vec<_> = hashes.chain(self.marks.submission.files.clone()).collect();
                ContentHash::of_bytes(parts.join("\n").as_bytes())
            }
        }
    }

    /// The replays are of the program that steplab took, so they do not go with a substitute.
    pub(super) fn current_replay_lines(&self, decisions: &Decisions) -> &[String] {
        self.substitute(decisions)
            .map_or(&self.replay_lines, |_| &[])
    }

    /// The marks as they count.
    pub(super) fn decided(&self, exercise: &Exercise, decisions: &Decisions) -> Marks {
        let own = decisions.of(&self.folder);
        let mut marks = self.marks.clone();
        if own.rules.is_empty() && own.comments.is_empty() && own.substitute.is_none() {
            return marks;
        }
        if let Some((substitute, found)) = self.substitute(decisions) {
            let name = &substitute.program.name;
            marks.note = if substitute.is_fixed_copy() {
                format!("The marker changed a copy of {name}, and these marks are for that copy.")
            } else {
                format!("The marker chose {name}.")
            };
            marks.sources.clone_from(&found.sources);
            marks.rules.clone_from(&found.rules);
            marks.out_of = found.out_of;
        } else {
            marks.has_outdated_decision = own.substitute.is_some();
        }
        let program = self.program_hash(decisions);
        if !own.rules.is_empty() {
            exercise.score_with(&mut marks, |mark| {
                if let Some(decision) = own.rules.get(&mark.id) {
                    let is_bonus = exercise.rule(&mark.id).is_some_and(|it| it.bonus);
                    decision.apply_to(mark, is_bonus, program);
                }
            });
        }
        let comment = |stored: &StoredComment| {
            Some(Comment {
                place: current_place(&stored.place, &marks),
                remark: stored.remark,
                text: decisions.remarks.get(&stored.remark)?.clone(),
                is_outdated: stored.program != program,
            })
        };
        marks.comments = own.comments.iter().filter_map(comment).collect();
        let mut rulings = marks.rules.iter().filter_map(|it| it.ruling);
        marks.has_outdated_decision |=
            rulings.any(|it| it.is_outdated) || marks.comments.iter().any(|it| it.is_outdated);
        marks
    }
}

impl Decision {
    fn apply_to(&self, mark: &mut RuleMark, is_bonus: bool, program: ContentHash) {
        let share = if self.out_of > 0.0 {
            self.points / self.out_of
        } else {
            f64::from(u8::from(self.holds))
        };
        let share = share.clamp(0.0, 1.0);
        mark.ruling = Some(Ruling {
            points: if share < 1.0 {
                to_hundredths(share * mark.points)
            } else {
                mark.points
            },
            found: mark.verdict,
            is_outdated: self.program != program,
        });
        mark.verdict = if self.holds || is_bonus {
            Verdict::Pass
        } else {
            Verdict::Fault
        };
        mark.earned = share == 1.0;
    }
}

/// A comment follows its line to the nearest one with the same text. If its line or its rule is
/// gone, it is about the whole.
pub(super) fn current_place(place: &Place, marks: &Marks) -> Place {
    match place {
        Place::Line { file, line, text } => {
            let files = marks.sources.iter().flat_map(|it| &it.files);
            let lines =
                files.flat_map(|it| (1_usize..).zip(it.text.lines()).map(move |line| (it, line)));
            let same = lines.filter(|(_, (_, it))| it.trim() == text.trim());
            let nearest =
                same.min_by_key(|(it, (number, _))| (it.name != *file, number.abs_diff(*line)));
            nearest.map_or(Place::Whole, |(file, (line, _))| Place::Line {
                file: file.name.clone(),
                line,
                text: text.clone(),
            })
        }
        Place::Rule(id) if marks.rules.iter().any(|it| it.id == *id) => place.clone(),
        Place::Rule(_) | Place::Whole => Place::Whole,
    }
}
