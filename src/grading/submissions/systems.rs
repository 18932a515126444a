//! Parses the labels that Canvas, Moodle, Blackboard, Brightspace and Gradescope put on files.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::LazyLock;

use regex_lite::Regex;

use super::attempts::{Upload, latest_uploads};
use super::download::Entry;
use super::gradescope;
use super::names::{independent_entries, people_among};
use super::student::Student;
use crate::grading::marks::Submission;

const BLACKBOARD: &str = "blackboard";
const CANVAS: &str = "canvas";

/// The first pattern that matches a file name is used. Each has some of these capture groups: the
/// student's `name` and `id`, `late`, the `time` or the `attachment` number of the upload, the
/// `assignment`'s id, and the name that the student gave the `file`.
const PATTERNS: [(&str, &str); 5] = [
    // Ada Lovelace_17_assignsubmission_file_exp.py. A group may have no id.
    (
        "moodle",
        r"^(?<name>.+?)(_(?<id>\d+))?_assignsubmission_[a-z]+_?(?<file>.*)$",
    ),
    // Lab 1_ada_attempt_2026-03-01-09-30-00_exp.py. The word before the time is translated.
    (
        BLACKBOARD,
        r"^(?<name>.+?_.+?)_[^_]+_(?<time>\d{4}(-\d\d){5})(_|\.txt$|$)(?<file>.*)$",
    ),
    // 397063-2557369 - Ada Lovelace - Sep 24, 2024 926 PM - exp.py
    (
        "brightspace",
        r"^(?<id>\d+) ?- ?(?<assignment>\d+) - (?<name>.+?) - (?<time>[^-]*\d{4}.*?)( - (?<file>.+))?$",
    ),
    // LATE_anon_aB3dE_56789_exp.py
    (
        CANVAS,
        r"^(?<late>LATE_)?(?<name>anon_(?<id>[[:alnum:]]{5,}))_((?<attachment>\d+)_(?<file>.+)|(text|link)\.html)$",
    ),
    // lovelaceada_LATE_1234_56789_exp.py
    (
        CANVAS,
        r"^(?<name>.*?)_(?<late>(?i:late)_)?(?<id>[1-9]\d*)_((?<attachment>[1-9]\d*)_(?<file>.+)|(text|link)\.html)$",
    ),
];

static REGEXES: LazyLock<Vec<(&str, Regex)>> = LazyLock::new(|| {
    let compile = |(system, pattern)| (system, Regex::new(pattern).expect("a valid pattern"));
    PATTERNS.into_iter().map(compile).collect()
});

struct Label {
    system: &'static str,
    name: String,
    id: Option<String>,
    is_late: bool,
    assignment: Option<String>,
    upload: Upload,
}

fn parse_label(entry: &Entry) -> Option<Label> {
    let (system, captures) = REGEXES
        .iter()
        .find_map(|(system, regex)| Some((*system, regex.captures(&entry.name)?)))?;
    let group = |name| captures.name(name).map(|found| found.as_str().to_owned());
    Some(Label {
        system,
        name: group("name")?,
        id: group("id"),
        is_late: group("late").is_some(),
        assignment: group("assignment"),
        upload: Upload {
            time: group("time"),
            attachment: group("attachment").and_then(|number| number.parse().ok()),
            entry: Entry {
                name: group("file").unwrap_or_default(),
                ..entry.clone()
            },
        },
    })
}

/// Canvas's pattern is just two numbers between underscores, so `lab_2026_101_ada.py` also matches.
fn is_really_canvas(labels: &[&Label]) -> bool {
    let mut names_by_id = HashMap::new();
    let has_one_name_for_each_id = labels
        .iter()
        .all(|label| *names_by_id.entry(&label.id).or_insert(&label.name) == &label.name);
    let names: HashSet<_> = names_by_id.into_values().collect();
    let has_peoples_names_as_files = || {
        let uploads = labels.iter().map(|label| label.upload.clone()).collect();
        people_among(&independent_entries(&latest_uploads(uploads).entries)).len() > 1
    };
    has_one_name_for_each_id && (names.len() > 1 || !has_peoples_names_as_files())
}

/// A label, or `None`, for each entry of one folder.
fn parse_labels(entries: &[Entry]) -> Vec<Option<Label>> {
    let mut labels: Vec<_> = entries.iter().map(parse_label).collect();
    let is_canvas = |label: &Label| label.system == CANVAS;
    let of_canvas: Vec<_> = labels.iter().flatten().filter(|it| is_canvas(it)).collect();
    if !is_really_canvas(&of_canvas) {
        for label in &mut labels {
            label.take_if(|label| is_canvas(label));
        }
    }
    labels
}

/// Whether these entries are certainly a course system's download, and not one student's files.
pub(super) fn is_download(entries: &[Entry]) -> bool {
    // A student's `ex_1_2_a.py` matches too, but real attachment numbers are much larger.
    let is_sure = |label: &Label| {
        label.system != CANVAS || label.upload.attachment.is_none_or(|number| number > 9_999)
    };
    entries.iter().any(gradescope::is_metadata)
        || parse_labels(entries).iter().flatten().any(is_sure)
}

/// Removes the entries that a course system has labelled, and returns their students.
pub(super) fn take_students(entries: &mut Vec<Entry>) -> Vec<Student> {
    let mut students = gradescope::take_students(entries);
    let mut by_student: BTreeMap<_, Vec<Label>> = BTreeMap::new();
    let labels = parse_labels(entries);
    for (label, entry) in labels.into_iter().zip(std::mem::take(entries)) {
        match label {
            Some(label) => {
                let who = label.id.clone().unwrap_or_else(|| label.name.clone());
                by_student
                    .entry((label.system, who))
                    .or_default()
                    .push(label);
            }
            None => entries.push(entry),
        }
    }
    let of_blackboard = by_student
        .keys()
        .filter(|(system, _)| *system == BLACKBOARD);
    let title = shared_title(&of_blackboard.map(|(_, who)| who).collect::<Vec<_>>());
    students.extend(
        by_student
            .into_values()
            .map(|labels| to_student(labels, &title)),
    );
    students
}

/// `labels` must not be empty.
fn to_student(labels: Vec<Label>, blackboard_title: &str) -> Student {
    let first = &labels[0];
    let (system, mut name, mut id) = (first.system, first.name.clone(), first.id.clone());
    if system == BLACKBOARD {
        blackboard_user(&labels, blackboard_title).clone_into(&mut name);
        id = Some(name.clone());
    } else if name.is_empty() {
        name = id.clone().unwrap_or_default();
    }
    let attachment = labels.iter().filter_map(|it| it.upload.attachment).max();
    let other_ids = [
        ("assignment", first.assignment.clone()),
        ("attachment", attachment.map(|number| number.to_string())),
    ];
    let mut submission = Submission {
        key: format!("{system}:{}", id.as_ref().unwrap_or(&name)),
        system: Some(system.to_owned()),
        id,
        other_ids: (other_ids.into_iter())
            .filter_map(|(kind, id)| Some((kind.to_owned(), id?)))
            .collect(),
        is_late: labels.iter().any(|label| label.is_late),
        files: (labels.iter())
            .flat_map(|label| label.upload.entry.file_paths())
            .collect(),
        ..Submission::default()
    };
    let latest = latest_uploads(labels.into_iter().map(|label| label.upload).collect());
    submission.time = latest.time;
    Student {
        name,
        submission,
        entries: latest.entries,
        notes: latest.notes,
    }
}

/// Blackboard writes `TITLE_USER`, and both may contain underscores. The title is the first part,
/// plus each further part that all names share, up to one in lower case like a user name.
fn shared_title(names: &[&String]) -> String {
    let mut title = String::new();
    for part in names
        .first()
        .into_iter()
        .flat_map(|it| it.split_inclusive('_'))
    {
        let longer = format!("{title}{part}");
        let is_like_a_user = part.chars().all(|it| it == '_' || it.is_lowercase());
        if !part.ends_with('_')
            || (is_like_a_user && !title.is_empty())
            || !names.iter().all(|name| name.starts_with(&longer))
        {
            break;
        }
        title = longer;
    }
    title
}

/// Prefers the user name in an attempt's receipt, whose first line is like `Name: Ada (ada)`.
fn blackboard_user<'a>(labels: &'a [Label], title: &str) -> &'a str {
    const MAX_RECEIPT_BYTES: usize = 1 << 20;
    let name = labels[0].name.as_str();
    let in_receipt = |label: &Label| {
        let receipt = Some(&label.upload.entry).filter(|entry| entry.name.is_empty())?;
        let bytes = receipt.read(MAX_RECEIPT_BYTES).ok()?;
        let text = String::from_utf8_lossy(&bytes);
        let (_, user) = text
            .lines()
            .next()?
            .trim()
            .strip_suffix(')')?
            .rsplit_once('(')?;
        let before = name.strip_suffix(user).filter(|it| it.ends_with('_'))?;
        Some(&name[before.len()..])
    };
    (labels.iter().find_map(in_receipt)).unwrap_or_else(|| &name[title.len()..])
}
