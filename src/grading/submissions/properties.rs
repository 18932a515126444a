//! Builds classes from random names, layouts and orders. No student may be lost, merged or split.

use std::collections::BTreeSet;

use super::tests::{class_of, zip_of};
use super::*;
use crate::sim::Rng;

const CLASSES: u64 = 400;
#[rustfmt::skip]
const NAMES: [&str; 24] = [
    "ada", "Ada", "ada2", "bob", "Zoë Ng", "李明", "Ольга", "محمد", "o'neil", "Smith, J", "j.smith",
    "van der Berg", "anne-marie", "cs_kim", "s1234567", "1234567", "build", "target", "late", "anon",
    "Diego", "Sumit", "Jean - Luc", "attempt",
];
const PROGRAMS: [&str; 5] = ["pig", "main", "lab3-1", "lab_2026_101_x", "my game (2)"];
const WRAPPERS: [&str; 4] = ["", "submissions/", "course/week 1/", "Pig 2026/"];
const JUNK: [&str; 4] = ["README.txt", ".DS_Store", "__MACOSX/a/._b.py", "index.html"];

type Files = Vec<(String, Vec<u8>)>;

struct Random(Rng);

impl Random {
    fn below(&mut self, count: usize) -> usize {
        self.0.index(0, count)
    }

    fn pick<'a>(&mut self, options: &[&'a str]) -> &'a str {
        options[self.below(options.len())]
    }

    fn shuffle<T>(&mut self, items: &mut [T]) {
        for index in 1..items.len() {
            items.swap(index, self.below(index + 1));
        }
    }
}

fn zipped(files: &Files) -> Vec<u8> {
    let files: Vec<_> = files
        .iter()
        .map(|(name, bytes)| (&**name, &bytes[..]))
        .collect();
    zip_of(&files)
}

/// One student's files. The program that should be marked prints the student's number.
fn work_of(number: usize, random: &mut Random) -> Files {
    let main = format!("{}.py", random.pick(&PROGRAMS));
    let text = format!("print({number})");
    let mut files = match random.below(3) {
        0 => vec![
            (main, format!("import helper\n{text}").into_bytes()),
            ("helper.py".to_owned(), Vec::new()),
        ],
        _ => vec![(main, text.into_bytes())],
    };
    files.extend((random.below(4) == 0).then(|| ("report.pdf".to_owned(), Vec::new())));
    match random.below(4) {
        0 => vec![("work.zip".to_owned(), zipped(&files))],
        _ => files,
    }
}

/// The paths that one of the layouts gives to a student's files.
fn hand_in(layout: usize, name: &str, number: usize, random: &mut Random) -> Files {
    let mut work = work_of(number, random);
    let id = [10, 340_900][random.below(2)] + number;
    let old = |prefix: String| (format!("{prefix}old.py"), b"print('old')".to_vec());
    let mut earlier = Vec::new();
    let prefix = match layout {
        0 => match random.below(3) {
            0 => {
                return vec![(
                    format!("{name}.py"),
                    format!("print({number})").into_bytes(),
                )];
            }
            1 => return vec![(format!("{name}.zip"), zipped(&work))],
            _ => format!("{name}/{}", random.pick(&["", "src/"])),
        },
        1 => {
            let late = random.pick(&["", "LATE_"]);
            for ((file, _), attachment) in work.iter_mut().zip(50_000 + 10 * number..) {
                *file = format!("{attachment}_{file}");
            }
            format!("{}_{late}{id}_", name.to_lowercase().replace(' ', ""))
        }
        2 => format!(
            "{name}_{id}_assignsubmission_file{}",
            random.pick(&["/", "_/", "_"])
        ),
        3 => {
            let start = format!(
                "Lab 1_{name}_{}_2026-03-0",
                random.pick(&["attempt", "poging"])
            );
            earlier.push(old(format!("{start}1-23-59-00_")));
            earlier.push((format!("{start}2-09-30-00.txt"), Vec::new()));
            format!("{start}2-09-30-00_")
        }
        4 => {
            let start = format!("{id}-2557369 - {name} - ");
            earlier.push(old(format!("{start}Sep 30, 2024 926 AM/")));
            format!("{start}Oct 1, 2024 1001 AM{}", random.pick(&["/", " - "]))
        }
        _ => format!("submission_{number}/"),
    };
    earlier.truncate(random.below(3));
    earlier.extend(
        work.into_iter()
            .map(|(file, bytes)| (format!("{prefix}{file}"), bytes)),
    );
    earlier
}

/// The files of a class, and the number of its students.
fn random_class(random: &mut Random) -> (Files, usize) {
    let layout = random.below(6);
    let mut names = NAMES.to_vec();
    random.shuffle(&mut names);
    names.truncate(2 + random.below(8));
    // Only these systems have ids that tell namesakes apart.
    if [1, 2, 4, 5].contains(&layout) && random.below(3) == 0 {
        names.push(names[0]);
    }
    let mut files = Files::new();
    let mut metadata = Vec::new();
    for (number, name) in names.iter().enumerate() {
        files.extend(hand_in(layout, name, number, random));
        metadata.push(format!(
            "submission_{number}:\n  :submitters:\n  - :name: \"{name}\"\n    :sid: '{number}'\n"
        ));
    }
    if layout == 5 {
        files.push((
            "submission_metadata.yml".to_owned(),
            metadata.concat().into_bytes(),
        ));
    }
    let wrapper = random.pick(&WRAPPERS);
    for (path, _) in &mut files {
        path.insert_str(0, wrapper);
    }
    for junk in JUNK {
        let folder = random.pick(&["", wrapper]);
        files.extend((random.below(3) == 0).then(|| (format!("{folder}{junk}"), Vec::new())));
    }
    random.shuffle(&mut files);
    (files, names.len())
}

#[test]
fn no_student_is_lost_merged_or_split_and_every_file_is_counted() {
    let pig = Exercise::named("pig").expect("an exercise");
    for seed in 0..CLASSES {
        let mut random = Random(Rng::new(seed, "classes"));
        let (files, size) = random_class(&mut random);
        let paths: Vec<_> = files.iter().map(|(path, _)| path).collect();
        let download = match random.below(4) {
            0 => vec![("download.zip".to_owned(), zipped(&files))],
            _ => files.clone(),
        };
        let download: Vec<_> = download
            .iter()
            .map(|(name, it)| (&**name, &it[..]))
            .collect();
        let class = class_of(&download, None);
        assert_eq!(class.question, None, "{paths:#?}");

        let mut owners = BTreeSet::new();
        for student in &class.students {
            let candidates = unpack::find_candidates(&student.entries, &pig);
            let programs = candidates.map(|it| it.programs).unwrap_or_default();
            assert_eq!(programs.len(), 1, "{} in {paths:#?}", student.name);
            let text = &programs[0].sources.files[0].text;
            owners.insert(text.lines().last().map(str::to_owned));
        }
        let expected = (0..size).map(|number| Some(format!("print({number})")));
        assert_eq!(owners, expected.collect(), "{paths:#?}");
        let names: BTreeSet<_> = class.students().map(|(name, _)| name).collect();
        assert_eq!([names.len(), class.students.len()], [size; 2], "{paths:#?}");

        let passed_over: usize = class.info.passed_over.iter().map(|it| it.files).sum();
        let in_rows: usize = class.students().map(|(_, it)| it.files.len()).sum();
        assert_eq!(in_rows, class.info.students_files, "{paths:#?}");
        assert_eq!(in_rows + passed_over, files.len(), "{paths:#?}");
    }
}
