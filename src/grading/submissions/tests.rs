use std::io::{Cursor, Write};

use itertools::Itertools;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::*;

const PIG: &str =
    "class Pig { public static void main(String[] a) { Die.roll(); /* hold, turn */ } }";
const DIE: &str = "class Die { static void roll() {} }";
const MEMORY: &str =
    "class Memory { public static void main(String[] a) { /* flip a card, match a pair */ } }";

pub(super) fn zip_of(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default())
            .expect("a name");
        zip.write_all(bytes).expect("it is written");
    }
    zip.finish().expect("a zip").into_inner()
}

pub(super) fn class_of(files: &[(&str, &[u8])], folders: Option<Folders>) -> Class {
    let zip = tempfile::NamedTempFile::new().expect("a file");
    std::fs::write(&zip, zip_of(files)).expect("it is written");
    Class::open(&File::new(zip.path()), folders).expect("a class")
}

/// For each student, the files of each program that may be their Pig, or why they have none.
fn choices_in(files: &[(&str, &[u8])]) -> Vec<String> {
    let pig = Exercise::named("pig").expect("an exercise");
    let describe = |student: &Student| match unpack::find_candidates(&student.entries, &pig) {
        Ok(candidates) => {
            let files_of = |program: &candidates::Candidate| {
                program.sources.files.iter().map(|it| &it.name).join(" ")
            };
            let likely = candidates.programs.iter();
            let likely = likely.filter(|it| !it.looks_like_another_exercise(&pig));
            let programs = likely.map(files_of).join(" or ");
            format!("{}: {programs}.", student.name)
        }
        Err(error) => format!("{}: {error}", student.name),
    };
    class_of(files, None)
        .students
        .iter()
        .map(describe)
        .collect()
}

/// Builds a class of empty files, and lists each student with the files that would be marked.
fn rows_of(paths: &[&str], folders: Option<Folders>) -> Vec<String> {
    fn names_in(entry: &download::Entry) -> Vec<String> {
        match &entry.kind {
            download::Kind::Folder(entries) => entries.iter().flat_map(names_in).collect(),
            _ => Vec::from_iter((!entry.name.is_empty()).then(|| entry.name.clone())),
        }
    }
    let files: Vec<_> = paths.iter().map(|&path| (path, &b""[..])).collect();
    let class = class_of(&files, folders);
    assert_eq!(class.question, None);
    let describe = |student: &Student| {
        let names = student.entries.iter().flat_map(names_in).join(" ");
        format!("{}: {names}", student.name)
    };
    class.students.iter().map(describe).collect()
}

#[test]
fn blackboard_gives_each_user_their_latest_attempt() {
    let paths = [
        "Lab_3_s_01_attempt_2026-03-01-09-30-00.txt",
        "Lab_3_s_01_attempt_2026-03-01-09-30-00_Old.java",
        "Lab_3_s_01_attempt_2026-03-02-09-30-00_My_Pig.java",
        "Lab_3_t02_尝试_2026-03-01-10-00-00.txt",
    ];
    assert_eq!(rows_of(&paths, None), ["s_01: My_Pig.java", "t02: "]);
}

#[test]
fn blackboards_receipt_says_where_the_title_ends() {
    let class = class_of(
        &[
            (
                "pig_game_ada_attempt_2026-03-01-09-30-00.txt",
                b"Name: Ada L (ada)\r\n",
            ),
            ("pig_game_ada_attempt_2026-03-01-09-30-00_Pig.java", b""),
        ],
        None,
    );
    assert_eq!(class.students[0].submission.id.as_deref(), Some("ada"));
}

#[test]
fn canvas_gives_back_the_students_own_names_and_keeps_ids_and_lateness() {
    let paths = [
        "one_LATE_340934_208490284_Pig-2.java",
        "one_LATE_340934_208490285_Die_6.java",
        "two_b_334244_394803489_work.zip",
    ];
    assert_eq!(
        rows_of(&paths, None),
        ["one: Die_6.java Pig.java", "two_b: work.zip"]
    );
    let class = class_of(&paths.map(|path| (path, &b""[..])), None);
    let facts: Vec<_> = (class.students())
        .map(|(_, it)| {
            (
                it.id.as_deref(),
                it.is_late,
                it.other_ids["attachment"].as_str(),
            )
        })
        .collect();
    assert_eq!(
        facts,
        [
            (Some("340934"), true, "208490285"),
            (Some("334244"), false, "394803489")
        ]
    );
}

#[test]
fn numbers_in_a_name_are_not_mistaken_for_a_canvas_label() {
    for paths in [
        ["hw_1_101_ada.py", "hw_1_102_bob.py"],
        ["ada_2026_1_pig.py", "bob_2026_1_pig.py"],
        ["ada/ex_1_2_a.py", "bob/ex_1_2_a.py"],
    ] {
        assert_eq!(rows_of(&paths, None).len(), 2, "{paths:?}");
    }
}

#[test]
fn moodle_tells_namesakes_apart() {
    let paths = [
        "A B_17_assignsubmission_file_/src/Pig.java",
        "A B_18_assignsubmission_file/Pig.java",
        "C_19_assignsubmission_file_pig.py",
        "C_19_assignsubmission_onlinetext/onlinetext.html",
    ];
    assert_eq!(
        rows_of(&paths, None),
        [
            "A B (17): Pig.java",
            "A B (18): Pig.java",
            "C: pig.py onlinetext.html"
        ]
    );
}

#[test]
fn attempts_whose_dates_cannot_be_read_are_all_candidates() {
    let choices = choices_in(&[
        ("1-2 - Ada - 03_04_2024 926/Pig.java", PIG.as_bytes()),
        (
            "1-2 - Ada - 04_03_2024 926/Pig.java",
            PIG.replace("hold", "keep").as_bytes(),
        ),
    ]);
    assert_eq!(choices, ["Ada: Pig.java or Pig.java."]);
}

#[test]
fn gradescope_gives_a_row_to_each_member_of_a_group() {
    let metadata = "---
submission_111:
  :submitters:
  - :name: Ada Lovelace
    :sid: '0042'
    :email: ada@example.edu
  - :name: 李明
    :sid:
    :email: ming@example.edu
  :created_at: &1 2026-03-01 09:30:00.000000000 Z
  :history:
  - :submitters:
    - :name: Somebody Else
    :created_at: *1
";
    let class = class_of(
        &[
            ("a_1_export/submission_metadata.yml", metadata.as_bytes()),
            ("a_1_export/submission_111/Pig.java", b""),
            ("a_1_export/submission_112/Pig.java", b""),
        ],
        None,
    );
    let rows: Vec<_> = class
        .students()
        .map(|(name, it)| (name, it.id.as_deref()))
        .collect();
    assert_eq!(
        rows,
        [
            ("Ada Lovelace", Some("0042")),
            ("submission_112", None),
            ("李明", Some("ming@example.edu"))
        ]
    );
    assert_eq!(
        class.info.file_count_sentence(),
        "3 files: 2 from 3 students, and 1 passed over."
    );
}

#[test]
fn otherwise_a_folder_or_a_file_is_a_student() {
    let paths = [
        "week/b.py",
        "week/b.pdf",
        "week/README.md",
        "week/A/x/Pig.java",
        "week/c.zip",
    ];
    assert_eq!(
        rows_of(&paths, None),
        ["A: Pig.java", "b: b.py b.pdf", "c: c.zip"]
    );
    assert_eq!(rows_of(&["only/Pig.java"], None), ["only: Pig.java"]);
    assert_eq!(
        rows_of(&["late/zoe.py", "sheet.pdf"], None),
        ["zoe: zoe.py"]
    );
    assert_eq!(
        rows_of(&["all/ada.py", "all/bob.pdf"], None),
        ["ada: ada.py", "bob: bob.pdf"]
    );
    let one_program = [
        ("ada/Game.java", PIG.as_bytes()),
        ("ada/Die.java", DIE.as_bytes()),
    ];
    assert_eq!(choices_in(&one_program), ["ada: Game.java Die.java."]);
}

#[test]
fn folders_that_may_be_sections_are_asked_about() {
    let paths = [
        "friday/cy/pig.py",
        "friday/kim/pig.py",
        "kay.py",
        "tuesday/ada.py",
        "tuesday/bob.py",
    ];
    let question = class_of(&paths.map(|path| (path, &b""[..])), None).question;
    assert!(
        question
            .expect("a question")
            .contains("friday may be one student")
    );
    assert_eq!(rows_of(&paths, Some(Folders::Students)).len(), 3);
    assert_eq!(rows_of(&paths, Some(Folders::Sections)).len(), 5);

    let repeated = ["ada/one.py", "ada/two.py", "bob/one.py", "bob/two.py"];
    assert_eq!(
        rows_of(&repeated, None),
        ["ada: one.py two.py", "bob: one.py two.py"]
    );
}

#[test]
fn the_program_for_the_lab_is_found_inside_a_students_zip() {
    let inner = zip_of(&[
        ("work/src/Memory.java", MEMORY.as_bytes()),
        ("work/src/Pig.java", PIG.as_bytes()),
        ("work/src/Die.java", DIE.as_bytes()),
        ("work/build/Pig.java", b"old"),
        ("__MACOSX/work/src/._Pig.java", b"\0\x05"),
    ]);
    let choices = choices_in(&[
        ("a_1001_2001_work.zip", &inner),
        ("b_1002_2002_Memory.java", MEMORY.as_bytes()),
    ]);
    assert_eq!(choices[0], "a: Pig.java Die.java.");
    assert_eq!(choices[1], "b: .");
}

#[test]
fn a_shuffle_of_cards_is_not_taken_for_memory() {
    let source = b"// Prints each card.\nint main() { std::shuffle(deck, deck + 52, random); }";
    let class = class_of(&[("a/card_game.cpp", source)], None);
    let candidates = unpack::find_candidates(
        &class.students[0].entries,
        &Exercise::named("shuffle").expect("an exercise"),
    );
    assert_eq!(
        candidates.expect("a shuffle").programs[0].name,
        "card_game.cpp"
    );
}

#[test]
fn each_bad_submission_says_what_is_wrong_with_it() {
    let mut nested = zip_of(&[("Pig.java", PIG.as_bytes())]);
    for _ in 0..3 {
        nested = zip_of(&[("again.zip", &nested)]);
    }
    let huge = vec![b' '; 2 << 20];
    let choices = choices_in(&[
        ("a/notes.pdf", b"%PDF"),
        ("b.zip", b"PK cut off"),
        ("c.rar", b""),
        ("d.zip", &nested),
        ("e/Pig.java", &huge),
    ]);
    let reasons = [
        "no Java, C++, C or Python source",
        "not a whole zip",
        "unpack it first",
        "unpack it first",
        "limit of 1 MB",
    ];
    assert_eq!(choices.len(), reasons.len());
    for (choice, reason) in choices.iter().zip(reasons) {
        assert!(choice.contains(reason), "{choice}");
    }
}

#[test]
fn a_student_whose_folder_is_empty_is_still_in_the_class() {
    let home = tempfile::tempdir().expect("a folder");
    for name in ["week/a/src", "week/b", "week/c.java"] {
        std::fs::create_dir_all(home.path().join(name)).expect(name);
    }
    let class = Class::open(&File::new(home.path()), None).expect("a class");
    let names: Vec<_> = class.students().map(|(name, _)| name).collect();
    assert_eq!(names, ["a", "b", "c.java"]);
    assert_eq!(
        choices_in(&[("a/", b""), ("b/", b""), ("b/Pig.java", PIG.as_bytes())]),
        [
            "a: there is no Java, C++, C or Python source",
            "b: Pig.java."
        ]
    );
}

#[test]
fn a_zip_with_too_many_sources_is_refused() {
    let names: Vec<_> = (0..400).map(|number| format!("a/P{number}.java")).collect();
    let mut files: Vec<_> = names.iter().map(|name| (name.as_str(), &b""[..])).collect();
    files.push(("b/Pig.java", PIG.as_bytes()));
    let choices = choices_in(&files);
    assert!(
        choices[0].contains("more than 300 sources"),
        "{}",
        choices[0]
    );
    assert_eq!(choices[1], "b: Pig.java.");
}

#[test]
fn nothing_outside_the_scratch_folder_is_written_or_read() {
    let home = tempfile::TempDir::with_prefix("home").expect("a folder");
    let (secret, planted) = (home.path().join("secret.h"), home.path().join("pig.cpp"));
    std::fs::write(&secret, "// the model answer").expect("it is written");
    let source = format!("#include \"{}\"\nint main() {{}}", secret.display());
    let climbing = format!("a/{}{}", "../".repeat(12), planted.display());
    let after_label = format!(
        "b_7_assignsubmission_file_../{}/pig.cpp",
        home.path().file_name().expect("a name").display()
    );
    let choices = choices_in(&[
        (&climbing, source.as_bytes()),
        (&after_label, source.as_bytes()),
    ]);
    assert_eq!(choices, ["a: pig.cpp.", "b: pig.cpp."]);
    assert!(!planted.exists());
}
