//! What markers have decided. It is kept apart from the marks, so that it survives marking again.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::grading::comment::{Place, RemarkId};
use crate::grading::marks::NamedProgram;
use crate::platform::ContentHash;
use crate::trace::Sources;

/// The points that a marker gave for one rule.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Decision {
    pub points: f64,
    /// What the rule was worth then. If that changes, the points change in proportion.
    pub out_of: f64,
    /// Whether the rules that need this one may count.
    pub holds: bool,
    pub program: ContentHash,
    /// Whether it was made for a whole group, so that another such decision may replace it.
    pub is_for_group: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct StoredComment {
    pub place: Place,
    pub remark: RemarkId,
    pub program: ContentHash,
}

/// A program that is marked in place of the one that steplab took.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Substitute {
    #[serde(flatten)]
    pub program: NamedProgram,
    /// The student's own program. It differs if the marker has fixed a copy.
    pub(super) original: ContentHash,
}

#[derive(Clone, Debug, Default)]
pub(super) struct StudentDecisions {
    pub rules: BTreeMap<String, Decision>,
    pub comments: Vec<StoredComment>,
    pub substitute: Option<Substitute>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Decisions {
    /// By the name of the student's folder.
    students: BTreeMap<String, StudentDecisions>,
    pub remarks: BTreeMap<RemarkId, String>,
}

/// Sets one value. `None` removes it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "set", rename_all = "lowercase")]
pub(super) enum Change {
    Rule {
        student: String,
        rule: String,
        decision: Option<Decision>,
    },
    Comments {
        student: String,
        comments: Vec<StoredComment>,
    },
    Program {
        student: String,
        substitute: Option<Substitute>,
    },
    Remark {
        id: RemarkId,
        text: Option<String>,
    },
}

/// Depends on neither the files' names nor their line ends, which a course system may change.
pub(super) fn hash_of(sources: &Sources) -> ContentHash {
    let texts = sources
        .files
        .iter()
        .map(|file| file.text.replace('\r', "") + "\0");
    ContentHash::of_bytes(texts.collect::<String>().as_bytes())
}

impl Substitute {
    pub(crate) fn new(original: &NamedProgram, sources: Arc<Sources>) -> Self {
        let name = original.name.clone();
        Self {
            program: NamedProgram { name, sources },
            original: hash_of(&original.sources),
        }
    }

    pub(crate) fn is_from(&self, program: &NamedProgram) -> bool {
        hash_of(&program.sources) == self.original
    }

    pub(crate) fn is_fixed_copy(&self) -> bool {
        hash_of(&self.program.sources) != self.original
    }
}

fn set<K: Ord, V>(map: &mut BTreeMap<K, V>, key: K, value: Option<V>) -> Option<V> {
    match value {
        Some(value) => map.insert(key, value),
        None => map.remove(&key),
    }
}

impl Decisions {
    pub(super) fn of(&self, student: &str) -> &StudentDecisions {
        static NONE: StudentDecisions = StudentDecisions {
            rules: BTreeMap::new(),
            comments: Vec::new(),
            substitute: None,
        };
        self.students.get(student).unwrap_or(&NONE)
    }

    /// Returns the change that undoes it.
    pub(super) fn apply(&mut self, mut change: Change) -> Change {
        let students = &mut self.students;
        match &mut change {
            Change::Rule {
                student,
                rule,
                decision,
            } => {
                let rules = &mut students.entry(student.clone()).or_default().rules;
                *decision = set(rules, rule.clone(), *decision);
            }
            Change::Comments { student, comments } => {
                std::mem::swap(
                    &mut students.entry(student.clone()).or_default().comments,
                    comments,
                );
            }
            Change::Program {
                student,
                substitute,
            } => {
                std::mem::swap(
                    &mut students.entry(student.clone()).or_default().substitute,
                    substitute,
                );
            }
            Change::Remark { id, text } => *text = set(&mut self.remarks, *id, text.take()),
        }
        change
    }

    pub(super) fn students_with(&self, remark: RemarkId) -> impl Iterator<Item = &String> {
        let students = self.students.iter();
        students.filter_map(move |(student, it)| {
            it.comments
                .iter()
                .any(|it| it.remark == remark)
                .then_some(student)
        })
    }

    pub(super) fn students_affected_by(&self, change: &Change) -> Vec<String> {
        match change {
            Change::Remark { id, .. } => self.students_with(*id).cloned().collect(),
            Change::Rule { student, .. }
            | Change::Comments { student, .. }
            | Change::Program { student, .. } => vec![student.clone()],
        }
    }

    /// How many comments use each remark.
    pub(super) fn uses(&self) -> BTreeMap<RemarkId, usize> {
        let mut uses = BTreeMap::new();
        for comment in self.students.values().flat_map(|it| &it.comments) {
            *uses.entry(comment.remark).or_default() += 1;
        }
        uses
    }
}
