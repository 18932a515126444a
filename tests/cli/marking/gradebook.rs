//! `steplab mark --out`, into a folder that has been marked into before.

use std::fs;

use super::{BAD, GOOD};
use crate::Folder;

impl Folder {
    fn with_class(students: &[(&str, &str)]) -> Self {
        let folder = Self::new();
        for (name, source) in students {
            folder.hand_in(&format!("class/{name}"), source);
        }
        folder
    }

    /// Gives what it said on standard error.
    #[track_caller]
    fn mark_into_out(&self, what: &str) -> String {
        let ran = self.run(&format!("mark exp {what} --out out"));
        assert!(matches!(ran.code, Some(0 | 1)), "{}", ran.err);
        ran.err
    }

    /// The name, the verdict and the score in each row of a sheet.
    fn rows_in(&self, sheet: &str) -> Vec<String> {
        let start = |row: &str| row.split(',').take(3).collect::<Vec<_>>().join(" ");
        self.text(sheet).lines().skip(1).map(start).collect()
    }

    /// Each row has feedback that agrees with it, and there is no other. Gives the number of rows.
    #[track_caller]
    fn assert_consistent(&self, out: &str) -> usize {
        let rows = self.rows_in(&format!("{out}/marks.csv"));
        for row in &rows {
            let [name, verdict, score] = row.split(' ').collect::<Vec<_>>()[..] else {
                panic!("{row}");
            };
            let feedback = self.text(&format!("{out}/{name}/feedback.txt"));
            assert!(
                feedback.starts_with(&format!("{name}: {verdict}, {score} of")),
                "{feedback}"
            );
            let has_replay = self.path(&format!("{out}/{name}/sum.steplab")).exists();
            assert_eq!(has_replay, verdict == "fault", "{name}");
        }
        let entries = self.path(out).read_dir().expect("a folder").flatten();
        let with_feedback = entries.filter(|it| it.path().join("feedback.txt").exists());
        assert_eq!(with_feedback.count(), rows.len());
        rows.len()
    }
}

#[test]
#[ignore = "needs Python and a sandbox"]
fn a_markers_remarks_survive_marking_again() {
    let folder = Folder::with_class(&[("ada.py", GOOD), ("bob.py", BAD)]);
    folder.mark_into_out("--class class");
    let names = [
        "out/marks.csv",
        "out/bob/feedback.txt",
        "out/bob/sum.steplab",
    ];
    let remarked = names.map(|name| format!("{} \n", folder.text(name)));
    for (name, text) in names.iter().zip(&remarked) {
        folder.write(name, text);
    }
    folder.mark_into_out("--class class");
    assert!(
        !folder.path("out/marks-2.csv").exists(),
        "nothing has changed"
    );

    folder.write("class/bob.py", GOOD);
    for _ in 0..2 {
        let said = folder.mark_into_out("--class class");
        assert_eq!(names.map(|name| folder.text(name)), remarked);
        assert_eq!(
            folder.rows_in("out/marks-2.csv"),
            ["ada pass 10", "bob pass 10"]
        );
        assert!(
            folder
                .text("out/bob/feedback-2.txt")
                .starts_with("bob: pass")
        );
        for words in [
            "is marks-2.csv",
            "is feedback-2.txt",
            "sum.steplab is stale",
        ] {
            assert!(said.contains(words), "{said}");
        }
    }
    fs::remove_file(folder.path("out/marks.csv")).expect("it is there");
    folder.mark_into_out("--class class");
    assert!(folder.path("out/marks.csv").exists() && !folder.path("out/marks-2.csv").exists());
}

#[test]
#[ignore = "needs Python and a sandbox"]
fn someones_own_files_are_kept() {
    let folder = Folder::with_class(&[("ada.py", GOOD), ("bob.py", GOOD)]);
    let own = ["out/marks.csv", "out/ada/feedback.txt", "out/bob"];
    for name in own {
        folder.hand_in(name, "mine");
    }
    folder.mark_into_out("--class class");
    assert_eq!(own.map(|name| folder.text(name)), ["mine"; 3]);
    assert_eq!(folder.rows_in("out/marks-2.csv").len(), 2);
    folder.refuses("mark exp --class class --out class", "a folder of its own");
    for _ in 0..2 {
        assert_eq!(folder.mark("exp --class class --out class/out").1.len(), 2);
    }
}

#[test]
#[ignore = "needs Python and a sandbox"]
fn one_more_student_adds_a_row_and_the_same_one_again_does_not() {
    let folder = Folder::with_class(&[("ada.py", GOOD), ("bob.py", BAD)]);
    folder.write("points.txt", "runs 2, sum 18");
    folder.mark_into_out("--class class --rubric points.txt");
    folder.hand_in("late/zoe.py", GOOD);
    folder.write("class/bob.py", GOOD);
    let rows = ["ada pass 20", "bob pass 20", "zoe pass 20"];
    for what in ["late/zoe.py", "class/bob.py", "late/zoe.py"] {
        folder.mark_into_out(what);
    }
    assert_eq!(folder.rows_in("out/marks.csv"), rows);
    folder.write("class/zoe.py", GOOD);
    for what in ["--class class", "late/zoe.py", "--class class"] {
        folder.mark_into_out(what);
        assert_eq!(folder.rows_in("out/marks.csv"), rows);
    }

    folder.write("points.txt", "sum 7");
    folder.mark_into_out("class/ada.py --rubric points.txt");
    assert_eq!(
        folder.rows_in("out/marks.csv"),
        ["ada pass 7", "bob pass 7", "zoe pass 7"]
    );
    folder.assert_consistent("out");
}

#[test]
#[ignore = "needs Python and a sandbox"]
fn two_programs_of_one_name_are_both_kept_even_when_marked_at_once() {
    let folder = Folder::with_class(&[
        ("ada/exp.py", GOOD),
        ("bob/exp.py", GOOD),
        ("cy/exp.py", BAD),
    ]);
    folder.mark_into_out("class/ada/exp.py");
    for _ in 0..2 {
        let runs = ["bob", "cy"].map(|name| {
            let mut command = folder.command(&format!("mark exp class/{name}/exp.py --out out"));
            command.spawn().expect("the program")
        });
        for mut run in runs {
            run.wait().expect("its end");
        }
        let rows = ["exp pass 10", "exp (bob) pass 10", "exp (cy) fault 5"];
        assert_eq!(folder.rows_in("out/marks.csv"), rows);
    }
}

#[test]
#[ignore = "needs Python and a sandbox"]
fn a_student_who_left_is_named_a_namesake_gets_a_folder_and_another_lab_is_refused() {
    let [kim, lee, other_kim] =
        ["Kim_17", "Lee_18", "Kim_9"].map(|it| format!("{it}_assignsubmission_file_exp.py"));
    let folder = Folder::new();
    folder.write_zip("first.zip", &[(&kim, BAD), (&lee, GOOD)]);
    folder.mark_into_out("--class first.zip");
    folder.write_zip("second.zip", &[(&other_kim, GOOD), (&kim, BAD)]);
    let said = folder.mark_into_out("--class second.zip");
    assert!(said.contains("No longer in the class: Lee."), "{said}");
    let rows = ["Kim (17) fault 5", "Kim (9) pass 10", "Lee pass 10"];
    assert_eq!(folder.rows_in("out/marks.csv"), rows);
    assert!(
        folder
            .text("out/marks.csv")
            .lines()
            .last()
            .is_some_and(|it| it.contains("Stale"))
    );
    assert!(
        folder
            .text("out/Kim/feedback.txt")
            .starts_with("Kim (17): fault")
    );
    assert!(
        folder
            .text("out/Kim (9)/feedback.txt")
            .starts_with("Kim (9): pass")
    );

    folder.refuses(
        "mark pig --class second.zip --out out",
        "holds the marks for exp",
    );
    assert_eq!(folder.rows_in("out/marks.csv"), rows);
}

fn large_class(source: &str, folder: &Folder) {
    for student in 0..30 {
        folder.hand_in(&format!("class/s{student:02}.py"), source);
    }
}

#[test]
#[ignore = "needs Python and a sandbox"]
fn after_kill_9_the_finished_marks_are_kept_and_agree_with_the_sheet() {
    let folder = Folder::new();
    large_class(GOOD, &folder);
    folder.mark_into_out("--class class");
    large_class(BAD, &folder);
    let command = folder.command("mark exp --class class --out out").spawn();
    let mut steplab = command.expect("the program");
    while !folder.text("out/marks.csv").contains("s03,fault") {
        assert_eq!(steplab.try_wait().expect("its state"), None);
    }
    steplab.kill().expect("it is ours");
    steplab.wait().expect("its end");

    // Opening it finishes any moves that were under way.
    folder.refuses(
        "mark pig --class class --out out",
        "holds the marks for exp",
    );
    assert_eq!(folder.assert_consistent("out"), 30);
    let rows = folder.rows_in("out/marks.csv");
    assert_eq!([&rows[3], &rows[29]], ["s03 fault 5", "s29 pass 10"]);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs Python and bubblewrap"]
fn on_a_full_disk_the_finished_marks_are_printed_and_the_folder_is_consistent() {
    let folder = Folder::new();
    large_class(BAD, &folder);
    fs::create_dir(folder.path("out")).expect("a folder");
    let steplab = folder.command("mark exp --class class --out out");
    let output = std::process::Command::new("bwrap")
        .args(["--dev-bind", "/", "/", "--size", "200000", "--tmpfs"])
        .arg(folder.path("out"))
        .args([
            "sh",
            "-c",
            r#""$@"; code=$?; cp -r out copy; exit $code"#,
            "sh",
        ])
        .arg(steplab.get_program())
        .args(steplab.get_args())
        .envs(
            steplab
                .get_envs()
                .filter_map(|(name, value)| Some((name, value?))),
        )
        .current_dir(folder.path(""))
        .output()
        .expect("bubblewrap");
    let errors = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(2), "{errors}");
    assert!(errors.contains("No space left"), "{errors}");
    let kept = folder.assert_consistent("copy");
    let printed = String::from_utf8_lossy(&output.stdout).lines().count();
    assert!(0 < kept && kept < printed, "{kept} kept, {printed} printed");
}
