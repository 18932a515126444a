//! Chooses which files to mark when a student has handed in more than once.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::download::{Entry, Kind};
use crate::sim::number::counted;

/// The prefixes of each month's name, in the languages that Brightspace is mostly used in.
const MONTHS: [&str; 12] = [
    "jan ene",
    "feb fév fev",
    "mar mär mrt maa",
    "apr avr abr",
    "may mai mei",
    "jun juin",
    "jul juil",
    "aug aoû ago",
    "sep set",
    "oct okt out",
    "nov",
    "dec déc dez dic",
];

/// Canvas adds `-1` to `-7`, and after that a UUID, to the name of a file that is sent again.
static RESENT: LazyLock<Regex> = LazyLock::new(|| {
    let pattern =
        r"^(.+?)-([1-7]|[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12})(?<extension>\.\w+)$";
    Regex::new(pattern).expect("a valid pattern")
});

#[derive(Clone)]
pub(super) struct Upload {
    pub entry: Entry,
    /// The time of the attempt, in the course system's own format.
    pub time: Option<String>,
    /// A later upload to Canvas has a higher number.
    pub attachment: Option<u64>,
}

#[derive(Default)]
pub(super) struct LatestAttempt {
    pub entries: Vec<Entry>,
    pub time: Option<String>,
    /// Sentences that say what was left out, and why.
    pub notes: Vec<String>,
}

pub(super) fn latest_uploads(uploads: Vec<Upload>) -> LatestAttempt {
    if uploads.iter().any(|upload| upload.attachment.is_some()) {
        return latest_copies(uploads);
    }
    let mut attempts: BTreeMap<_, Vec<Entry>> = BTreeMap::new();
    for Upload { entry, time, .. } in uploads {
        let moment = time.as_deref().and_then(parse_time);
        attempts.entry((moment, time)).or_default().push(entry);
    }
    if attempts.len() > 1 && attempts.keys().any(|(moment, _)| moment.is_none()) {
        return all_attempts(attempts.into_iter().map(|((_, time), it)| (time, it)));
    }

    let count = attempts.len();
    let mut attempts: Vec<_> = attempts.into_iter().collect();
    let has_program = |(_, entries): &(_, Vec<Entry>)| entries.iter().any(Entry::may_hold_program);
    let marked = attempts.iter().rposition(has_program);
    let later = marked.map_or(Vec::new(), |marked| attempts.split_off(marked + 1));
    let ((_, time), entries) = attempts.pop().unwrap_or_default();
    let when = time.as_deref().unwrap_or_default();
    let note = match later.last() {
        Some(((_, Some(last)), _)) => Some(format!(
            "The attempt of {when} is marked, because the later attempt of {last} has no program."
        )),
        _ => (count > 1).then(|| format!("The latest of {count} attempts is marked, of {when}.")),
    };
    LatestAttempt {
        entries,
        time,
        notes: note.into_iter().collect(),
    }
}

/// Makes each attempt a folder, so that all are candidates. Used when the dates cannot be parsed.
fn all_attempts(attempts: impl Iterator<Item = (Option<String>, Vec<Entry>)>) -> LatestAttempt {
    let folders = attempts.map(|(time, entries)| Entry {
        name: time.unwrap_or_default(),
        path: String::new(),
        kind: Kind::Folder(entries),
    });
    let entries: Vec<_> = folders.collect();
    let attempts = counted(entries.len(), "attempt");
    LatestAttempt {
        entries,
        time: None,
        notes: vec![format!("The dates of these {attempts} could not be read.")],
    }
}

/// Returns the year, month, day and time of day, for sorting. Accepts formats such as
/// `2026-03-01-09-30-00`, `Sep 24, 2024 926 PM` and `24 sept. 2024 21_26`.
fn parse_time(text: &str) -> Option<[u32; 4]> {
    let text = text.to_lowercase();
    let numbers = text.split(|letter: char| !letter.is_ascii_digit());
    let numbers: Vec<_> = numbers.filter(|digits| !digits.is_empty()).collect();
    let words: Vec<_> = text.split(|letter: char| !letter.is_alphabetic()).collect();
    let is_named = |starts: &str| {
        let mut starts = starts.split(' ');
        starts.any(|start| words.iter().any(|word| word.starts_with(start)))
    };
    let months: Vec<_> = (1..).zip(MONTHS).filter(|(_, it)| is_named(it)).collect();
    let (year, month, day, clock) = match (numbers.as_slice(), months.as_slice()) {
        ([year, month, day, clock @ ..], []) if year.len() == 4 => {
            (year, month.parse().ok()?, day, clock)
        }
        ([day, year, clock @ ..], [(month, _)]) if year.len() == 4 => (year, *month, day, clock),
        _ => return None,
    };
    let mut clock: u32 = clock.concat().parse().ok()?;
    let says = |half: &str| text.replace(['.', ' '], "").ends_with(half);
    if says("am") || says("pm") {
        clock = clock % 1200 + if says("pm") { 1200 } else { 0 };
    }
    Some([year.parse().ok()?, month, day.parse().ok()?, clock])
}

/// Restores the original names of Canvas's files, and keeps only the latest upload of each file.
fn latest_copies(mut uploads: Vec<Upload>) -> LatestAttempt {
    uploads.sort_by_key(|upload| upload.attachment);
    let mut by_original_name: BTreeMap<String, Vec<Entry>> = BTreeMap::new();
    for Upload { entry, .. } in uploads {
        let original_name = RESENT.replace(&entry.name, "${1}${extension}").into_owned();
        by_original_name
            .entry(original_name)
            .or_default()
            .push(entry);
    }
    let mut latest = LatestAttempt::default();
    for (original_name, copies) in by_original_name {
        let Some((last, earlier)) = copies.split_last() else {
            continue;
        };
        // If there is no `lab3.py`, then `lab3-1.py` and `lab3-2.py` may be separate parts.
        if earlier
            .first()
            .is_some_and(|first| first.name != original_name)
        {
            latest.entries.extend(copies.iter().cloned());
        } else if !earlier.is_empty() && !original_name.is_empty() {
            let count = copies.len();
            let note = format!("{original_name} was sent {count} times, and the latest is marked.");
            latest.notes.push(note);
        }
        // The program's other files refer to this file by its original name.
        if !latest
            .entries
            .iter()
            .any(|entry| entry.name == original_name)
        {
            latest.entries.push(Entry {
                name: original_name,
                ..last.clone()
            });
        }
    }
    latest
}

#[cfg(test)]
mod tests {
    use super::parse_time;

    #[test]
    fn times_are_put_in_order_however_they_are_written() {
        let moments = [
            "Dec 31, 2023 1159 PM",
            "Sep 9, 2024 1205 AM",
            "Sep 9, 2024 926 AM",
            "Sep 9, 2024 1001 AM",
            "Sep 9, 2024 1230 p.m.",
            "September 9, 2024 105 PM",
            "24 sept. 2024 21_26",
            "1 okt 2024 0800",
        ]
        .map(|text| parse_time(text).expect(text));
        assert!(moments.is_sorted_by(|a, b| a < b), "{moments:?}");
        assert_eq!(
            parse_time("2026-03-01-09-30-00"),
            Some([2026, 3, 1, 93_000])
        );
        assert_eq!(parse_time("03_04_2024 926"), None);
    }
}
