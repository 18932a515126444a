//! Reads the metadata file in which Gradescope says who made each numbered submission.

use std::collections::{BTreeMap, HashMap};

use yaml_rust2::parser::{Event, Parser};

use super::download::Entry;
use super::student::Student;
use crate::grading::marks::Submission;

const METADATA: &str = "submission_metadata.yml";
const MAX_METADATA_BYTES: usize = 256 << 20;

#[derive(Default)]
struct Metadata {
    /// The `name`, `sid` and `email` of each student who is named on it.
    submitters: Vec<BTreeMap<String, String>>,
    time: Option<String>,
}

pub(super) fn is_metadata(entry: &Entry) -> bool {
    entry.is_file() && entry.name == METADATA
}

/// Removes the submissions listed in the metadata, and returns a student for each submitter.
pub(super) fn take_students(entries: &mut Vec<Entry>) -> Vec<Student> {
    let file = entries.iter().find(|entry| is_metadata(entry));
    let bytes = file.and_then(|file| file.read(MAX_METADATA_BYTES).ok());
    let by_folder = parse(&String::from_utf8_lossy(&bytes.unwrap_or_default()));
    let mut students = Vec::new();
    entries.retain(|entry| {
        let metadata = by_folder.get(&entry.name);
        let Some(metadata) = metadata.filter(|it| !it.submitters.is_empty()) else {
            return true;
        };
        let submitters = metadata.submitters.iter().cloned();
        students.extend(submitters.map(|fields| to_student(fields, metadata, entry)));
        false
    });
    students
}

fn to_student(mut fields: BTreeMap<String, String>, metadata: &Metadata, entry: &Entry) -> Student {
    fields.retain(|kind, value| {
        ["name", "sid", "email"].contains(&kind.as_str()) && !value.is_empty()
    });
    let name = fields.remove("name").unwrap_or_else(|| entry.name.clone());
    let id = fields
        .remove("sid")
        .or_else(|| fields.get("email").cloned());
    fields.insert("submission".to_owned(), entry.name.clone());
    let group = metadata.submitters.len();
    Student {
        submission: Submission {
            key: format!("gradescope:{}", id.as_ref().unwrap_or(&name)),
            system: Some("gradescope".to_owned()),
            id,
            other_ids: fields,
            time: metadata.time.clone(),
            files: entry.file_paths(),
            ..Submission::default()
        },
        name,
        entries: vec![entry.clone()],
        notes: Vec::from_iter(
            (group > 1).then(|| format!("It is the work of a group of {group}.")),
        ),
    }
}

/// Where the parser is in one mapping or list.
enum Level {
    /// Holds the key once it has been read, until its value has been read too.
    Mapping(Option<String>),
    List,
}

/// Parses the YAML as a stream. Aliases are not expanded, since a few of them can exhaust memory.
/// After a syntax error, returns what was parsed so far.
fn parse(text: &str) -> HashMap<String, Metadata> {
    let mut by_folder: HashMap<String, Metadata> = HashMap::new();
    let mut parser = Parser::new_from_str(text.trim_start_matches('\u{feff}'));
    let mut levels = Vec::new();
    while let Ok((event, _)) = parser.next_token() {
        let value = match event {
            Event::StreamEnd => break,
            Event::MappingStart(..) => {
                if let [folder, "submitters", "-"] = key_path(&levels)[..] {
                    let metadata = by_folder.entry(folder.to_owned()).or_default();
                    metadata.submitters.push(BTreeMap::new());
                }
                levels.push(Level::Mapping(None));
                continue;
            }
            Event::SequenceStart(..) => {
                levels.push(Level::List);
                continue;
            }
            Event::MappingEnd | Event::SequenceEnd => levels.pop().map(|_| String::new()),
            Event::Alias(_) => Some(String::new()),
            Event::Scalar(value, ..) => Some(value),
            _ => None,
        };
        let Some(value) = value else { continue };
        if let Some(Level::Mapping(key @ None)) = levels.last_mut() {
            *key = Some(value);
            continue;
        }
        match key_path(&levels)[..] {
            [folder, "created_at"] if !value.is_empty() => {
                by_folder.entry(folder.to_owned()).or_default().time = Some(value);
            }
            [folder, "submitters", "-", field] => {
                let metadata = by_folder.entry(folder.to_owned()).or_default();
                if let Some(submitter) = metadata.submitters.last_mut() {
                    submitter.insert(field.to_owned(), value);
                }
            }
            _ => {}
        }
        if let Some(Level::Mapping(key)) = levels.last_mut() {
            *key = None;
        }
    }
    by_folder
}

/// The first few keys on the path to the next value, without the colon that Ruby puts in `:name`.
fn key_path(levels: &[Level]) -> Vec<&str> {
    const DEEPEST: usize = 5;
    let keys = levels.iter().take(DEEPEST).map(|level| match level {
        Level::Mapping(key) => key.as_deref().unwrap_or_default().trim_start_matches(':'),
        Level::List => "-",
    });
    keys.collect()
}
