//! A class as a learning system hands it over.

use super::rules::changed;
use super::{broken_rules, source};
use crate::Folder;

#[test]
#[ignore = "needs a JDK, g++, Python and bubblewrap"]
fn one_bad_submission_stops_nothing_and_names_stay_text() {
    let folder = Folder::new();
    let (_, faulty) = changed("exp", "the leading 1 is missing");
    let sleeps = if cfg!(windows) {
        "#include <windows.h>\nint main() { WaitForSingleObject(GetCurrentProcess(), 20000); }"
    } else {
        "#include <unistd.h>\nint main() { alarm(20); pause(); }"
    };
    folder.write_zip(
        "moodle.zip",
        &[
            (
                "=1+1_11_assignsubmission_file_/series.py",
                &source("exp", "exp_terms.py"),
            ),
            (
                "=1+1_11_assignsubmission_file_/pig.py",
                &source("pig", "pig_words.py"),
            ),
            (
                "Ä, \"B\"_12_assignsubmission_file_/TaylorSeries.java",
                &faulty.replace('\n', "\r\n"),
            ),
            (
                "floods_13_assignsubmission_file_/e.py",
                "for _ in range(10**6): print('\\x1b[2J' * 9)",
            ),
            ("pdf_14_assignsubmission_file_/e.pdf", "%PDF"),
            ("sleeps_15_assignsubmission_file_/e.c", sleeps),
        ],
    );
    folder.write("points.csv", "Rule;Points\r\nSum;7,5\r\nruns;2,5\r\n");
    let (code, students) = folder.mark("exp --class moodle.zip --rubric points.csv --out out");
    let rows: Vec<_> = students
        .iter()
        .map(|marks| {
            format!(
                "{} {} {} {:?}",
                marks["student"],
                marks["verdict"],
                marks["score"],
                broken_rules(marks)
            )
        })
        .collect();
    assert_eq!(
        rows,
        [
            r#""=1+1" "pass" 10.0 []"#,
            r#""floods" "fault" 0.0 ["runs"]"#,
            r#""pdf" "error" 0.0 []"#,
            r#""sleeps" "unsure" 0.0 []"#,
            r#""Ä, \"B\"" "fault" 2.5 ["sum"]"#,
        ]
    );
    assert_eq!(
        (code, &students[4]["causes"][0]),
        (2, &"missing-one".into())
    );

    let sheet = folder.text("out/marks.csv");
    assert!(
        sheet.starts_with("\u{feff}student,verdict,score,out_of,undecided,compiles,runs,"),
        "{sheet}"
    );
    assert!(
        sheet.contains("\n'=1+1,pass,10,10,0,") && sheet.contains("\n\"Ä, \"\"B\"\"\",fault,2.5,"),
        "{sheet}"
    );
    assert!(
        folder
            .text("out/_1_1/feedback.txt")
            .contains("series.py was taken for exp")
    );
    assert!(
        folder
            .text("out/pdf/feedback.txt")
            .contains("no Java, C++, C or Python source")
    );
    assert!(folder.path("out/Ä, _B_/sum.steplab").exists());
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn marking_again_takes_away_the_replay_of_a_rule_that_is_mended() {
    let folder = Folder::new();
    let (name, faulty) = changed("exp", "floor division");
    for (text, has_replay) in [(faulty, true), (source("exp", &name), false)] {
        folder.write(&name, text);
        let (code, _) = folder.mark(&format!("exp {name} --out out"));
        assert_eq!(code, i32::from(has_replay));
        assert_eq!(
            folder.path("out/exp_terms/sum.steplab").exists(),
            has_replay
        );
    }
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn only_a_program_that_fails_is_taken_for_another_exercise() {
    let folder = Folder::new();
    let about_pig = format!(
        "print('No pig, no dice: hold on, and roll up.')\n{}",
        super::GOOD
    );
    folder.hand_in("class/ada/a.py", &about_pig);
    folder.hand_in("class/bob/pig.py", &source("pig", "pig_words.py"));
    let (_, students) = folder.mark("exp --class class");
    assert_eq!(students[0]["verdict"], "pass", "{}", students[0]);
    assert_eq!(
        students[1]["note"],
        "Not marked: there is no program for exp: pig.py looks like another exercise."
    );
}
