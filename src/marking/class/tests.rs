use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::*;

const PIG: &str =
    "class Pig { public static void main(String[] a) { Die.roll(); /* hold, turn */ } }";
const DIE: &str = "class Die { static void roll() {} }";
const MEMORY: &str =
    "class Memory { public static void main(String[] a) { /* flip a card, match a pair */ } }";

fn zip_of(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default())
            .expect("a name");
        zip.write_all(bytes).expect("it is written");
    }
    zip.finish().expect("a zip").into_inner()
}

/// For each student, the names of the files of their Pig, or why they have none.
fn choices_in(files: &[(&str, &[u8])]) -> Vec<String> {
    let bundle = Bundle::of_bytes(zip_of(files)).expect("a zip");
    let describe =
        |submission: Submission| match unpack::choose(&bundle, &submission.files, LabId::Pig) {
            Ok(choice) => {
                let names: Vec<_> = choice
                    .sources
                    .files
                    .iter()
                    .map(|file| file.name.as_str())
                    .collect();
                format!(
                    "{}: {}. {}",
                    submission.student,
                    names.join(" "),
                    choice.notes.join(" ")
                )
                .trim()
                .to_owned()
            }
            Err(error) => format!("{}: {error}", submission.student),
        };
    submissions_in(&bundle.paths)
        .into_iter()
        .map(describe)
        .collect()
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
    assert_eq!(
        choices[0],
        "a: Pig.java Die.java. Of 2 programs, Pig.java was taken for pig."
    );
    assert_eq!(
        choices[1],
        "b: there is no program for pig: Memory.java looks like another exercise"
    );
}

#[test]
fn a_shuffle_of_cards_is_not_taken_for_memory() {
    let source = b"// Prints each card.\nint main() { std::shuffle(deck, deck + 52, random); }";
    let bundle = Bundle::of_bytes(zip_of(&[("a/card_game.cpp", source)])).expect("a zip");
    let submission = &submissions_in(&bundle.paths)[0];
    let choice = unpack::choose(&bundle, &submission.files, LabId::Shuffle).expect("a shuffle");
    assert_eq!(choice.sources.files[0].name, "card_game.cpp");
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
    let class = Class::open(&File::new(home.path())).expect("a class");
    assert_eq!(class.students().collect::<Vec<_>>(), ["a", "b", "c.java"]);
    assert_eq!(
        choices_in(&[("a/", b""), ("b/", b""), ("b/Pig.java", PIG.as_bytes())]),
        [
            "a: there is no Java, C++, C or Python source",
            "b: Pig.java."
        ]
    );
}

#[test]
fn a_zip_of_endless_sources_is_refused() {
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
