//! Small, ordinary classes in every layout. Each student must get one row, with the right file's mark.

use serde_json::Value;

use super::{BAD, GOOD, text, zip_of};
use crate::Folder;

const MAIN: &str = "from series import show\nshow()\n";
const UUID: &str = "3f2a9c1e-7b44-4d0e-9a61-5c2d8e7f1b30";

fn series() -> String {
    format!("def show():\n    {}", GOOD.replace('\n', "\n    "))
}

fn rows_of(students: &[Value]) -> String {
    let row = |marks| format!("{} {}", text(marks, "student"), text(marks, "verdict"));
    students.iter().map(row).collect::<Vec<_>>().join(", ")
}

/// Marks the files as a folder and as a zip. Gives each student's line.
#[track_caller]
fn assert_rows(files: &[(&str, &str)], rows: &str) -> Vec<Value> {
    let folder = Folder::new();
    for (name, source) in files {
        folder.hand_in(&format!("class/{name}"), source);
    }
    let reversed: Vec<_> = files.iter().rev().copied().collect();
    folder.write_zip("class.zip", &reversed);
    let (_, students) = folder.mark("exp --class class");
    assert_eq!(rows_of(&students), rows);
    assert_eq!(folder.mark("exp --class class.zip").1, students);
    students
}

#[test]
#[ignore = "needs Python and a sandbox"]
fn plain_files_and_folders_give_a_row_for_each_student() {
    let others = [
        ("ada.py", GOOD),
        ("bob.py.txt", GOOD),
        ("cy.pdf", "%PDF"),
        ("di.docx", "x"),
        ("ed.js", "1"),
    ];
    let students = assert_rows(&others, "ada pass, bob pass, cy error, di error, ed error");
    assert!(text(&students[2], "note").contains("cy.pdf"));

    let tools = [
        ("ada/exp.py", GOOD),
        ("build/exp.py", GOOD),
        ("target/exp.py", GOOD),
    ];
    assert_rows(&tools, "ada pass, build pass, target pass");
    assert_rows(
        &[("lee.py", GOOD), ("lee/exp.py", BAD), ("kim.py", GOOD)],
        "kim pass, lee (lee) fault, lee (lee.py) pass",
    );
    let dates = [
        ("lab_2026_001_ada.py", GOOD),
        ("lab_2026_002_bob.py", BAD),
        ("lab_2026_003_cy.py", GOOD),
    ];
    assert_rows(
        &dates,
        "lab_2026_001_ada pass, lab_2026_002_bob fault, lab_2026_003_cy pass",
    );
}

#[test]
#[ignore = "needs Python and a sandbox"]
#[cfg(target_os = "linux")]
fn names_that_are_not_utf_8_are_marked() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    let folder = Folder::new();
    std::fs::create_dir_all(folder.path("class/cy")).expect("a folder");
    for name in [
        &b"ada.py"[..],
        b"J\xfcrgen.py",
        b"J\xf6rgen.py",
        b"cy/\xdcbung.py",
    ] {
        std::fs::write(folder.path("class").join(OsStr::from_bytes(name)), GOOD).expect("a file");
    }
    for _ in 0..2 {
        let (code, students) = folder.mark("exp --class class --out out");
        assert_eq!((code, students.len()), (0, 4));
        assert_eq!(folder.text("out/marks.csv").lines().count(), 5);
    }
}

#[test]
#[ignore = "needs Python and a sandbox"]
fn folders_and_zips_round_a_class_are_looked_into_and_every_file_is_counted() {
    let rows = "ada pass, bob fault, cy pass";
    let wrapped = [
        ("course/week1/ada.py", GOOD),
        ("course/week1/bob.py", BAD),
        ("course/week1/cy.py", GOOD),
    ];
    assert_rows(&wrapped, rows);
    let beside = [
        ("README.txt", "hi"),
        ("submissions/ada.py", GOOD),
        ("submissions/bob.py", BAD),
        ("submissions/cy.py", GOOD),
    ];
    assert_rows(&beside, rows);

    let folder = Folder::new();
    let inner = zip_of(&[("ada.py", GOOD.as_bytes()), ("bob.py", BAD.as_bytes())]);
    folder.write(
        "outer.zip",
        zip_of(&[("submissions.zip", &inner), ("README.txt", b"hi")]),
    );
    assert_eq!(
        rows_of(&folder.mark("exp --class outer.zip").1),
        "ada pass, bob fault"
    );
    let said = folder.run("mark exp --class outer.zip").err;
    assert!(
        said.contains("3 files: 2 from 2 students, and 1 passed over."),
        "{said}"
    );
    assert!(said.contains("Passed over README.txt"), "{said}");
}

#[test]
#[ignore = "needs Python and a sandbox"]
fn nothing_is_picked_in_silence() {
    let folder = Folder::new();
    for (name, source) in [
        ("tuesday/ada", GOOD),
        ("tuesday/bob", BAD),
        ("friday/cy", GOOD),
        ("friday/di", BAD),
    ] {
        folder.hand_in(&format!("class/{name}.py"), source);
    }
    folder.refuses(
        "mark exp --class class",
        "--folders students or --folders sections",
    );
    let (_, students) = folder.mark("exp --class class --folders sections");
    assert_eq!(rows_of(&students), "ada pass, bob fault, cy pass, di fault");
    let (_, students) = folder.mark("exp --class class --folders students");
    assert_eq!(rows_of(&students), "friday unsure, tuesday unsure");

    let late = [
        ("ada/exp.py", GOOD),
        ("bob/exp.py", GOOD),
        ("eve/exp.py", GOOD),
        ("more/cy/exp.py", GOOD),
        ("more/di/exp.py", GOOD),
        ("late/zoe.py", BAD),
    ];
    assert_rows(
        &late,
        "ada pass, bob pass, eve pass, more unsure, zoe fault",
    );
    let copies = [("ada.py", BAD), ("ada (1).py", GOOD)];
    let students = assert_rows(&copies, "ada fault, ada (1) pass");
    assert!(
        students
            .iter()
            .all(|it| text(it, "note").contains("nearly the same name"))
    );
    let tested = [
        ("ada/exp.py", GOOD),
        ("ada/test_exp.py", "import exp\nassert False"),
        ("bob/series.py", &series()),
        ("bob/test_series.py", MAIN),
        ("cy/exp.py", GOOD),
        ("cy/test_exp.py", "import exp"),
    ];
    assert_rows(&tested, "ada pass, bob pass, cy pass");

    let versions = [
        ("ada/exp.py", GOOD),
        ("ada/exp copy.py", GOOD),
        ("zoe/exp_old.py", BAD),
        ("zoe/exp_new.py", GOOD),
    ];
    let zoe = &assert_rows(&versions, "ada pass, zoe unsure")[1];
    assert_eq!(
        (&zoe["score"], &zoe["undecided"]),
        (&0.0.into(), &10.0.into())
    );
    assert!(text(zoe, "note").contains("exp_new.py (10 points), exp_old.py (5 points)"));
}

#[test]
#[ignore = "needs Python and a sandbox"]
fn canvas_is_read() {
    let series = series();
    assert_rows(
        &[
            ("lovelaceada_1234_56789_exp.py", GOOD),
            ("turingalan_1235_text.html", "x"),
            ("hoppergrace_1236_link.html", "x"),
        ],
        "hoppergrace error, lovelaceada pass, turingalan error",
    );
    let students = assert_rows(
        &[
            ("anon_aB3dE_56789_exp.py", MAIN),
            ("anon_aB3dE_56790_series.py", &series),
            ("LATE_anon_Zq9x1_56800_exp.py", GOOD),
        ],
        "anon_aB3dE pass, anon_Zq9x1 pass",
    );
    assert_eq!(
        (&students[1]["id"], &students[1]["late"]),
        (&"Zq9x1".into(), &true.into())
    );
    assert_rows(
        &[
            ("lovelaceada_42_56789_exp.py", MAIN),
            ("lovelaceada_42_56790_series.py", &series),
            ("turingalan_1235_56791_exp.py", GOOD),
        ],
        "lovelaceada pass, turingalan pass",
    );
    let both_pass = "ada pass, bob pass";
    assert_rows(
        &[
            ("ada_1234_56999_exp-1.py", GOOD),
            ("ada_1234_56789_exp.py", BAD),
            ("bob_1235_56790_exp.py", BAD),
            ("bob_1235_56998_exp-1.py", GOOD),
        ],
        both_pass,
    );
    let [main, part] = ["56789_exp", "56790_series"].map(|it| format!("ada_1234_{it}-{UUID}.py"));
    assert_rows(
        &[
            (&main, MAIN),
            (&part, &series),
            ("bob_1235_56791_exp.py", GOOD),
        ],
        both_pass,
    );
    assert_rows(
        &[
            ("ada_1234_56791_lab3-1.py", GOOD),
            ("ada_1234_56792_lab3-2.py", "print('hello')"),
            ("bob_1235_56793_exp.py", GOOD),
        ],
        both_pass,
    );
}

#[test]
#[ignore = "needs Python and a sandbox"]
fn blackboard_moodle_and_brightspace_are_read() {
    assert_rows(
        &[
            ("Lab 1_q123_poging_2026-03-01-09-30-00_exp.py", BAD),
            ("Lab 1_q123_poging_2026-03-02-09-30-00_exp.py", GOOD),
            ("Lab 1_q765_poging_2026-03-01-09-30-00_exp.py", GOOD),
        ],
        "q123 pass, q765 pass",
    );
    let students = assert_rows(
        &[
            ("Lab 1_cs_ada_attempt_2026-03-01-09-30-00_exp.py", GOOD),
            ("Lab 1_cs_ada_attempt_2026-03-02-09-30-00.txt", "sorry"),
            ("Lab 1_cs_bob_attempt_2026-03-01-09-30-00_exp.py", GOOD),
        ],
        "cs_ada pass, cs_bob pass",
    );
    assert!(text(&students[0], "note").contains("later attempt of 2026-03-02"));
    assert_rows(
        &[
            ("Default group_assignsubmission_file_exp.py", MAIN),
            ("Default group_assignsubmission_file_series.py", &series()),
            ("李明_21_assignsubmission_file_exp.py", GOOD),
        ],
        "Default group pass, 李明 pass",
    );
    assert_rows(
        &[
            ("index.html", "x"),
            (
                "397063-2557369 - Ada Lovelace - Sep 24, 2024 926 PM/exp.py",
                BAD,
            ),
            (
                "397063-2557369 - Ada Lovelace - Sep 25, 2024 1001 AM/exp.py",
                GOOD,
            ),
            (
                "397064-2557369 - Alan Turing - Sep 24, 2024 926 PM - exp.py",
                GOOD,
            ),
        ],
        "Ada Lovelace pass, Alan Turing pass",
    );
}
