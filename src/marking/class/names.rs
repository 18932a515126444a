//! Sorts the files of a class by student, from the names that Blackboard, Canvas and Moodle give them.

use std::collections::BTreeMap;

use crate::labs::program::Sources;

const BLACKBOARD: &str = "_attempt_";
const MOODLE: &str = "_assignsubmission_";

/// One student's files: each with the name that they gave it, and its index among those of the class.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Submission {
    pub student: String,
    pub files: Vec<(String, usize)>,
}

/// What the first part of a path says.
#[derive(Default)]
struct Label<'a> {
    student: &'a str,
    /// Tells two students of one name apart.
    id: &'a str,
    /// Only the latest counts.
    attempt: &'a str,
    /// The student's own name for the file.
    name: String,
    /// Whether `student` still has the assignment's name in front of it.
    is_blackboards: bool,
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|digit| digit.is_ascii_digit())
}

pub(super) fn has_extension(name: &str, wanted: impl Fn(&str) -> bool) -> bool {
    name.rsplit_once('.')
        .is_some_and(|(_, extension)| wanted(&extension.to_ascii_lowercase()))
}

pub(super) fn is_source(name: &str) -> bool {
    has_extension(name, |extension| Sources::language_of(extension).is_some())
}

pub(super) fn is_zip(name: &str) -> bool {
    has_extension(name, |extension| extension == "zip")
}

pub(super) fn is_other_archive(name: &str) -> bool {
    has_extension(name, |extension| {
        ["rar", "7z", "gz", "tgz", "tar"].contains(&extension)
    })
}

/// `ASSIGNMENT_USER_attempt_2026-03-01-09-30-00_NAME`, and a receipt with no NAME.
fn blackboard(top: &str) -> Option<Label<'_>> {
    let (student, rest) = top.split_once(BLACKBOARD)?;
    let (attempt, name) = rest.split_at(
        rest.find(|letter: char| !letter.is_ascii_digit() && letter != '-')
            .unwrap_or(rest.len()),
    );
    let name = name.strip_prefix('_').unwrap_or(name).to_owned();
    attempt.contains('-').then_some(Label {
        student,
        attempt,
        name,
        is_blackboards: true,
        ..Label::default()
    })
}

/// `NAME_ID_assignsubmission_file_`, as a folder or with the file's name after it.
fn moodle(top: &str) -> Option<Label<'_>> {
    let (who, rest) = top.split_once(MOODLE)?;
    let (student, id) = who.rsplit_once('_').filter(|(_, id)| is_number(id))?;
    let name = rest.split_once('_').map_or("", |(_, name)| name).to_owned();
    Some(Label {
        student,
        id,
        name,
        ..Label::default()
    })
}

/// `NAME_USERID_FILEID_NAME`, perhaps with `LATE` in second place, and `-1` on a file handed in again.
fn canvas(top: &str) -> Option<Label<'_>> {
    let parts: Vec<_> = top.split('_').collect();
    let at = (1..parts.len().saturating_sub(2)).find(|&at| {
        parts[at..at + 2]
            .iter()
            .all(|part| is_number(part) && part.len() >= 3)
    })?;
    let named = parts[..at]
        .strip_suffix(&["LATE"])
        .or(parts[..at].strip_suffix(&["late"]))
        .unwrap_or(&parts[..at]);
    let name = parts[at + 2..].join("_");
    let (stem, extension) = name.rsplit_once('.')?;
    let stem = stem
        .rsplit_once('-')
        .filter(|(_, copy)| is_number(copy))
        .map_or(stem, |(stem, _)| stem);
    Some(Label {
        student: &top[..named.join("_").len()],
        id: parts[at],
        name: format!("{stem}.{extension}"),
        ..Label::default()
    })
}

fn labelled_by_a_system(top: &str) -> Option<Label<'_>> {
    blackboard(top)
        .or_else(|| moodle(top))
        .or_else(|| canvas(top))
}

/// With no system's name, a folder, a source or a zip is one student's.
fn label_of(path: &str) -> Option<Label<'_>> {
    let (top, within) = path.split_once('/').unwrap_or((path, ""));
    let mut label = match labelled_by_a_system(top) {
        Some(label) => label,
        None if path.contains('/') => Label {
            student: top,
            ..Label::default()
        },
        None if is_source(top) || is_zip(top) || is_other_archive(top) => Label {
            student: top.rsplit_once('.')?.0,
            name: top.to_owned(),
            ..Label::default()
        },
        None => return None,
    };
    if !label.name.is_empty() && path.contains('/') {
        label.name.push('/');
    }
    label.name.push_str(within);
    Some(label)
}

/// The length of a folder that holds the whole class, as when a folder is zipped.
fn wrapper_of(paths: &[String]) -> usize {
    let Some((top, _)) = paths.first().and_then(|path| path.split_once('/')) else {
        return 0;
    };
    let wrapper = format!("{top}/");
    let inner: Option<Vec<_>> = paths
        .iter()
        .map(|path| path.strip_prefix(&wrapper))
        .collect();
    let labels: Vec<_> = inner
        .iter()
        .flatten()
        .filter_map(|path| label_of(path))
        .collect();
    let has_several = labels
        .iter()
        .any(|label| label.student != labels[0].student);
    if has_several && labelled_by_a_system(top).is_none() {
        wrapper.len()
    } else {
        0
    }
}

/// Paths have `/` between folders. The students come in the order of their names.
pub(super) fn submissions_in(paths: &[String]) -> Vec<Submission> {
    let wrapper = wrapper_of(paths);
    let mut labels: Vec<_> = paths
        .iter()
        .enumerate()
        .filter_map(|(index, path)| Some((index, label_of(&path[wrapper..])?)))
        .collect();
    drop_assignment(
        labels
            .iter_mut()
            .map(|(_, label)| label)
            .filter(|label| label.is_blackboards)
            .collect(),
    );
    let mut by_student: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (index, label) in &labels {
        by_student
            .entry((label.student.to_lowercase(), label.student, label.id))
            .or_default()
            .push((*index, label));
    }
    let mut namesakes: BTreeMap<&str, usize> = BTreeMap::new();
    for &(_, student, _) in by_student.keys() {
        *namesakes.entry(student).or_default() += 1;
    }
    let mut submissions = Vec::new();
    for ((_, student, id), labels) in by_student {
        let latest = labels.iter().map(|(_, label)| label.attempt).max();
        let labels = labels
            .iter()
            .filter(|(_, label)| Some(label.attempt) == latest);
        submissions.push(Submission {
            student: if namesakes[student] > 1 {
                format!("{student} ({id})")
            } else {
                student.to_owned()
            },
            files: labels
                .map(|(index, label)| (label.name.clone(), *index))
                .collect(),
        });
    }
    submissions
}

/// Both names may hold underscores, so the assignment's is what all have in common.
fn drop_assignment(mut labels: Vec<&mut Label<'_>>) {
    let Some(first) = labels.first().map(|label| label.student) else {
        return;
    };
    let is_shared = |&end: &usize| {
        labels
            .iter()
            .all(|label| label.student.starts_with(&first[..end]))
    };
    let shared = first
        .rmatch_indices('_')
        .map(|(at, _)| at + 1)
        .find(is_shared);
    for label in &mut labels {
        label.student = &label.student[shared
            .or(label.student.rfind('_').map(|at| at + 1))
            .unwrap_or(0)..];
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sorted(paths: &[&str]) -> Vec<String> {
        let paths: Vec<_> = paths.iter().map(ToString::to_string).collect();
        let text = |submission: Submission| {
            let names: Vec<_> = submission.files.into_iter().map(|(name, _)| name).collect();
            format!("{}: {}", submission.student, names.join(" "))
        };
        submissions_in(&paths).into_iter().map(text).collect()
    }

    #[test]
    fn blackboard_gives_each_user_their_latest_attempt() {
        let paths = [
            "Lab_3_s_01_attempt_2026-03-01-09-30-00.txt",
            "Lab_3_s_01_attempt_2026-03-01-09-30-00_Old.java",
            "Lab_3_s_01_attempt_2026-03-02-09-30-00_My_Pig.java",
            "Lab_3_t02_attempt_2026-03-01-10-00-00.txt",
        ];
        assert_eq!(sorted(&paths), ["s_01: My_Pig.java", "t02: .txt"]);
    }

    #[test]
    fn canvas_gives_back_the_students_own_names_for_their_files() {
        let paths = [
            "one_LATE_340934_208490284_Pig-2.java",
            "one_LATE_340934_208490285_Die_6.java",
            "two_b_334244_394803489_work.zip",
        ];
        assert_eq!(
            sorted(&paths),
            ["one: Pig.java Die_6.java", "two_b: work.zip"]
        );
    }

    #[test]
    fn moodle_tells_namesakes_apart() {
        let paths = [
            "A B_17_assignsubmission_file_/src/Pig.java",
            "A B_18_assignsubmission_file/Pig.java",
            "C_19_assignsubmission_file_pig.py",
        ];
        assert_eq!(
            sorted(&paths),
            ["A B (17): src/Pig.java", "A B (18): Pig.java", "C: pig.py"]
        );
    }

    #[test]
    fn otherwise_a_folder_or_a_file_is_a_student() {
        assert_eq!(
            sorted(&[
                "week/b.py",
                "week/README.md",
                "week/A/x/Pig.java",
                "week/c.zip"
            ]),
            ["A: x/Pig.java", "b: b.py", "c: c.zip"]
        );
        assert_eq!(sorted(&["only/Pig.java"]), ["only: Pig.java"]);
    }
}
