mod decisions;

use std::fs;

use itertools::Itertools;

use super::*;
use crate::grading::marks::RuleMark;
use crate::grading::verdict::Verdict;

struct TestGradebook {
    home: tempfile::TempDir,
}

impl TestGradebook {
    fn new() -> Self {
        let home = tempfile::tempdir().expect("a folder");
        Self { home }
    }

    fn open(&self) -> Gradebook {
        let root = Folder::new(self.home.path());
        Gradebook::open(
            &root,
            &Exercise::named("exp").expect("an exercise"),
            &Progress::default(),
        )
        .expect("it opens")
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.home.path().join(name)).expect(name)
    }

    /// Each student is one file in the class at `path`, with a verdict on a single rule.
    fn put_class(gradebook: &mut Gradebook, path: &str, students: &[(&str, Verdict)]) {
        let students: Vec<_> = students.iter().map(|&(name, it)| marks(name, it)).collect();
        let info = ClassInfo {
            name: path.to_owned(),
            path: path.to_owned(),
            ..ClassInfo::default()
        };
        let names = students
            .iter()
            .map(|it| (it.student.as_str(), &it.submission));
        let rows = gradebook.rows_for(&info, names).expect("rows");
        for (row, marks) in rows.iter().zip(students) {
            gradebook.put(row, marks.into()).expect("a row");
        }
    }

    fn mark(&self, path: &str, students: &[(&str, Verdict)]) -> Vec<String> {
        let mut gradebook = self.open();
        Self::put_class(&mut gradebook, path, students);
        gradebook.commit().expect("it is written");
        gradebook.notices()
    }

    /// The name and the verdict in each row of the sheet.
    fn rows(&self) -> Vec<String> {
        let start = |row: &str| row.split(',').take(2).join(" ");
        self.text(MARK_SHEET).lines().skip(1).map(start).collect()
    }
}

fn marks(name: &str, verdict: Verdict) -> Marks {
    Marks {
        student: name.to_owned(),
        submission: Submission {
            key: format!("{name}.py"),
            ..Submission::default()
        },
        rules: vec![RuleMark::new("sum", verdict, String::new())],
        ..Marks::default()
    }
}

const PASS: Verdict = Verdict::Pass;
const FAULT: Verdict = Verdict::Fault;

#[test]
fn another_section_adds_rows_and_a_new_download_updates_existing_rows() {
    let fixture = TestGradebook::new();
    fixture.mark("tuesday", &[("ada", PASS), ("bob", PASS), ("kim", PASS)]);
    fixture.mark("friday", &[("cy", PASS), ("di", PASS), ("kim", FAULT)]);
    let notices = fixture.mark("tuesday (2)", &[("ada", FAULT), ("kim", PASS)]);
    let rows = [
        "ada fault",
        "bob pass",
        "cy pass",
        "di pass",
        "kim pass",
        "kim (friday) fault",
    ];
    assert_eq!(fixture.rows(), rows);
    assert!(
        notices[0].starts_with("No longer in the class: bob."),
        "{notices:?}"
    );

    let everyone = [("ada", FAULT), ("bob", PASS), ("kim", PASS)];
    assert_eq!(fixture.mark("tuesday", &everyone), [""; 0]);
    assert_eq!(fixture.rows(), rows);
}

#[test]
fn opening_finishes_an_interrupted_transaction() {
    for moves_made in 0..=4 {
        let fixture = TestGradebook::new();
        fixture.mark("class", &[("ada", PASS)]);
        let root = Folder::new(fixture.home.path());
        let mut transaction = Transaction::default();
        let names = [
            "ada/feedback.txt",
            MARK_SHEET,
            "bob/feedback.txt",
            "new.txt",
        ];
        for name in names {
            transaction.write(
                name.to_owned(),
                b"new".to_vec(),
                ContentHash::of(&root.file(name)),
            );
        }
        transaction.stage(&root).expect("it is staged");
        for (index, name) in names.iter().enumerate().take(moves_made) {
            let staged = fixture
                .home
                .path()
                .join(format!(".steplab/staging/{index}"));
            fs::rename(staged, fixture.home.path().join(name)).expect(name);
        }
        fs::write(fixture.home.path().join(MARK_SHEET), "remarks").expect("a marker's change");

        drop(fixture.open());
        for name in ["ada/feedback.txt", "bob/feedback.txt", "new.txt"] {
            assert_eq!(fixture.text(name), "new");
        }
        assert_eq!(fixture.text(MARK_SHEET), "remarks");
        assert_eq!(root.file("marks-2.csv").exists(), moves_made < 2);
    }
}

#[test]
fn a_failed_commit_changes_nothing_and_blocks_later_commits() {
    let fixture = TestGradebook::new();
    fixture.mark("class", &[("ada", PASS)]);
    let mut gradebook = fixture.open();
    gradebook.next_commit = Instant::now() + std::time::Duration::from_hours(1);
    let row = gradebook.row_for("bob", &marks("bob", PASS).submission);
    let put = gradebook.put(&row, marks("bob", PASS).into());
    put.expect("it is pending");
    let obstacle = fixture.home.path().join(".steplab/staging/2");
    fs::create_dir(&obstacle).expect("a folder");
    assert!(gradebook.commit().is_err());
    fs::remove_dir(obstacle).expect("it is there");
    assert!(gradebook.commit().is_err());
    drop(gradebook);

    assert_eq!(fixture.open().student_count(), 1);
    assert_eq!(fixture.rows(), ["ada pass"]);
    assert!(!fixture.home.path().join("bob/feedback.txt").exists());
}

/// A copy of a gradebook in `tests/data`.
fn stored(name: &str) -> TestGradebook {
    let fixture = TestGradebook::new();
    let stored = Folder::new(format!("{}/tests/data/{name}", env!("CARGO_MANIFEST_DIR")));
    let copy = |from: &File, to: &str| {
        let to = fixture.home.path().join(to);
        fs::create_dir_all(to.parent().expect("a folder")).expect("a folder");
        fs::copy(from.to_string(), to).expect("it is copied");
    };
    copy(&stored.file("gradebook.json"), HEADER);
    for file in stored.inner("students").files() {
        copy(&file, &record_path(&file.stem()));
    }
    fixture
}

#[test]
fn a_version_1_gradebook_keeps_its_causes() {
    let fixture = stored("gradebook-1-causes");
    let root = Folder::new(fixture.home.path());
    let gradebook = Gradebook::open_existing(&root, &Progress::default()).expect("it opens");
    let class = gradebook.review();
    let marks = &class.students[0].marks;
    let rule = marks.rules_that_are(FAULT).next().expect("a fault");
    let cause = rule.cause.as_ref().expect("a cause");
    assert_eq!((cause.line, cause.proven), (2, true));
    let mended = cause.mended(marks.sources.as_ref().expect("the sources"));
    assert_eq!(
        mended.expect("an edit").files[0].line(2),
        Some("print(2 * number)")
    );
}

#[test]
fn a_version_1_gradebook_loads_completely() {
    let fixture = stored("gradebook-1");
    let class = fixture.open().review();
    assert_eq!(
        class.class.file_count_sentence(),
        "3 files: 2 from 2 students, and 1 passed over."
    );
    let rows: Vec<_> = (class.students.iter().map(|it| &it.marks))
        .map(|it| {
            (
                &*it.student,
                it.submission.id.as_deref(),
                it.submission.is_late,
                it.score(),
            )
        })
        .collect();
    assert_eq!(
        rows,
        [
            ("ada", Some("1234"), false, 20.0),
            ("bob", Some("1235"), true, 5.0)
        ]
    );
    let bob = &class.students[1].marks;
    assert!(
        bob.rules_that_are(FAULT)
            .all(|rule| bob.replay_of(rule).is_ok())
    );
    assert_eq!(
        fixture.open().rubric().map(|it| it.points_for("sum")),
        Some(15.0)
    );
}
