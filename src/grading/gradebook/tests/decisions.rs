//! A marker's decisions, on marks that are made up so that nothing has to run.

use std::fs;
use std::sync::Arc;

use super::super::format::DECISIONS;
use super::super::*;
use crate::grading::comment::Place;
use crate::grading::failed_case::FailedCase;
use crate::grading::marks::{NamedProgram, RuleMark};
use crate::grading::verdict::Verdict::{self, Fault, Pass, Unsure};
use crate::trace::{Language, Sources};

const EXERCISE: &str = "[[rule]]\nid = 'answer'\npoints = 6\nforbid = ['eval']\n\
    [[rule]]\nid = 'neat'\npoints = 2\nneeds = ['answer']\nforbid = ['exec']\n\
    [[rule]]\nid = 'style'\npoints = 2\nby = 'person'";

struct Class {
    home: tempfile::TempDir,
    exercise: Exercise,
}

fn program(text: &str) -> Arc<Sources> {
    Arc::new(Sources::of_file(Language::Python, "a.py", text))
}

fn decide(student: usize, rule: &str, award: Award, is_for_group: bool) -> Edit {
    Edit::Decide {
        student,
        rule: rule.to_owned(),
        award,
        is_for_group,
        remark: None,
    }
}

fn comment(student: usize, place: Place, text: &str) -> Edit {
    Edit::Comment {
        student,
        place,
        text: text.to_owned(),
    }
}

/// Each student's score and undecided points.
fn points(review: &Review) -> Vec<[f64; 2]> {
    review
        .all_marks()
        .iter()
        .map(|it| [it.score(), it.undecided()])
        .collect()
}

impl Class {
    /// Each student has a name, a verdict on `answer`, and a program that also stands for its output.
    fn of(students: &[(&str, Verdict, &str)]) -> Self {
        let home = tempfile::tempdir().expect("a folder");
        fs::write(home.path().join("ex.toml"), EXERCISE).expect("a file");
        let exercise =
            Exercise::open(&File::new(home.path().join("ex.toml"))).expect("an exercise");
        let class = Self { home, exercise };
        class.mark(students);
        class
    }

    fn root(&self) -> Folder {
        Folder::new(self.home.path().join("marks"))
    }

    fn marks(&self, name: &str, verdict: Verdict, text: &str) -> Marks {
        let rule = |id, verdict| RuleMark::new(id, verdict, format!("About {id}."));
        let answer = RuleMark {
            case: Some(FailedCase {
                input: "secret".to_owned(),
                ..FailedCase::default()
            }),
            is_hidden: true,
            fingerprint: Some(ContentHash::of_bytes(text.as_bytes())),
            ..rule("answer", verdict)
        };
        let mut marks = Marks {
            student: name.to_owned(),
            submission: Submission {
                key: name.to_owned(),
                ..Submission::default()
            },
            sources: Some(program(text)),
            rules: vec![
                rule("compiles", Pass),
                answer,
                rule("neat", Pass),
                rule("style", Unsure),
            ],
            ..Marks::default()
        };
        self.exercise.score(&mut marks);
        self.exercise.score_with(&mut marks, |_| {});
        marks
    }

    fn mark(&self, students: &[(&str, Verdict, &str)]) {
        self.put(
            students
                .iter()
                .map(|&(name, verdict, text)| self.marks(name, verdict, text).into())
                .collect(),
        );
    }

    fn put(&self, students: Vec<Marked>) {
        let mut gradebook =
            Gradebook::open(&self.root(), &self.exercise, &Progress::default()).expect("it opens");
        let names = students
            .iter()
            .map(|it| (it.marks.student.as_str(), &it.marks.submission));
        let rows = gradebook
            .rows_for(&ClassInfo::default(), names)
            .expect("rows");
        for (row, marked) in rows.iter().zip(students) {
            gradebook.put(row, marked).expect("a row");
        }
        gradebook.commit().expect("it is written");
    }

    fn open(&self) -> Gradebook {
        Gradebook::open_existing(&self.root(), &Progress::default()).expect("it opens")
    }

    fn edit(&self, edits: impl IntoIterator<Item = Edit>) -> Review {
        let mut review = self.open().review();
        for edit in edits {
            review.edit(edit).expect("it is saved");
        }
        assert_eq!(review.all_marks(), self.open().review().all_marks());
        review
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.root().file(name).to_string()).expect(name)
    }
}

#[test]
fn a_rule_that_needs_another_follows_the_decision_on_that_one() {
    let class = Class::of(&[("ada", Fault, "1"), ("bob", Unsure, "2"), ("cy", Pass, "3")]);
    assert_eq!(
        points(&class.edit([])),
        [[0.0, 2.0], [0.0, 10.0], [8.0, 2.0]]
    );
    let awards = [Award::Full, Award::Full, Award::Points(4.5)];
    let review = class.edit(
        (0..)
            .zip(awards)
            .map(|(student, award)| decide(student, "answer", award, false)),
    );
    assert_eq!(points(&review), [[8.0, 2.0], [8.0, 2.0], [4.5, 2.0]]);
    let review = class.edit([
        decide(2, "neat", Award::Points(1.0), false),
        decide(2, "style", Award::Points(0.5), false),
    ]);
    assert_eq!(points(&review)[2], [6.0, 0.0]);
    assert!(class.text(MARK_SHEET).contains("cy,fault,6,10,0,"));
}

#[test]
fn points_outside_a_rules_range_are_refused_and_change_nothing() {
    let class = Class::of(&[("ada", Pass, "1")]);
    let mut review = class.edit([]);
    for (rule, given, reason) in [
        ("style", 2.5, "0 to 2"),
        ("style", -1.0, "0 to 2"),
        ("compiles", 1.0, "no points"),
        ("flair", 1.0, "no rule"),
    ] {
        let error = review
            .edit(decide(0, rule, Award::Points(given), false))
            .err();
        assert!(
            error.is_some_and(|it| it.to_string().contains(reason)),
            "{rule}"
        );
    }
    assert_eq!(class.edit([]).next_undo(), None);
}

#[test]
fn one_decision_settles_a_group_but_not_a_member_who_was_decided_alone() {
    let class = Class::of(&[
        ("a", Unsure, "even"),
        ("b", Unsure, "even"),
        ("c", Unsure, "even"),
        ("d", Unsure, "odd"),
        ("e", Fault, "even"),
    ]);
    let review = class.edit([
        decide(2, "answer", Award::Nothing, false),
        decide(0, "answer", Award::Nothing, true),
        decide(0, "answer", Award::Full, true),
    ]);
    let members: Vec<_> = review.groups.iter().map(|it| it.members.clone()).collect();
    assert_eq!(members, [vec![0, 1, 2], vec![3], vec![4]]);
    assert_eq!(
        points(&review),
        [[8.0, 2.0], [8.0, 2.0], [0.0, 2.0], [0.0, 10.0], [0.0, 2.0]]
    );
}

#[test]
fn every_edit_can_be_undone_and_redone_after_opening_again() {
    let class = Class::of(&[("ada", Unsure, "1"), ("bob", Unsure, "1")]);
    let state = |review: Review| {
        (
            review.all_marks().into_iter().cloned().collect::<Vec<_>>(),
            class.text("bob/feedback.html"),
        )
    };
    let mut states = vec![state(class.edit([]))];
    let remark = || class.edit([]).remarks()[0].id;
    let edits: [&dyn Fn() -> Edit; 5] = [
        &|| decide(0, "answer", Award::Full, true),
        &|| comment(1, Place::Whole, "Good"),
        &|| Edit::Reword(remark(), "Very good".to_owned()),
        &|| Edit::RemoveComment {
            student: 1,
            place: Place::Whole,
            remark: remark(),
        },
        &|| decide(1, "answer", Award::AsFound, false),
    ];
    for edit in edits {
        states.push(state(class.edit([edit()])));
    }
    assert!(states.windows(2).all(|pair| pair[0] != pair[1]));
    for earlier in states.iter().rev().skip(1) {
        assert_eq!(state(class.edit([Edit::Undo])), *earlier);
    }
    for later in &states[1..] {
        assert_eq!(state(class.edit([Edit::Redo])), *later);
    }
}

#[test]
fn rewording_a_remark_changes_it_for_everyone_and_all_text_stays_text() {
    let class = Class::of(&[
        ("<i>ada", Fault, "print('</td><script>\x1b')"),
        ("bob", Pass, "2"),
    ]);
    let review = class.edit([
        comment(0, Place::Whole, "Tidy"),
        comment(1, Place::Rule("style".to_owned()), " Tidy "),
    ]);
    let [remark] = &review.remarks()[..] else {
        panic!("not one remark")
    };
    class.edit([Edit::Reword(remark.id, "<b>Neat</b>".to_owned())]);
    for folder in ["_i_ada", "bob"] {
        let [text, page] = ["txt", "html"].map(|it| class.text(&format!("{folder}/feedback.{it}")));
        assert!(
            text.contains(">> <b>Neat</b>") && page.contains("&lt;b&gt;Neat"),
            "{text}"
        );
        assert!(
            ["<b>", "<i>", "<script", "\x1b", "secret"]
                .iter()
                .all(|it| !page.contains(it)),
            "{page}"
        );
        assert!(!text.contains("secret") && !text.contains('\x1b'), "{text}");
    }
}

#[test]
fn decisions_survive_marking_again_and_are_flagged_once_the_program_changes() {
    let class = Class::of(&[("ada", Pass, "a\nb\n"), ("bob", Pass, "c\n")]);
    let on_line = |line| Place::Line {
        file: "a.py".to_owned(),
        line,
        text: "b".to_owned(),
    };
    class.edit([
        decide(0, "style", Award::Full, false),
        decide(1, "style", Award::Full, false),
        comment(0, on_line(2), "Why?"),
    ]);
    class.mark(&[("ada", Pass, "new\na\nb\n"), ("bob", Pass, "c\r\n")]);
    let review = class.edit([]);
    let are_final = |review: &Review| {
        review
            .all_marks()
            .iter()
            .map(|it| it.why_not_final().is_none())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        (points(&review), are_final(&review)),
        (vec![[10.0, 0.0]; 2], vec![false, true])
    );
    assert_eq!(review.students[0].marks.comments[0].place, on_line(3));
    assert!(class.text(MARK_SHEET).contains("has changed since"));
    assert_eq!(are_final(&class.edit([Edit::Confirm(0)])), [true, true]);
}

#[test]
fn a_new_rubric_scales_the_points_that_were_given() {
    let class = Class::of(&[("ada", Pass, "1")]);
    class.edit([decide(0, "style", Award::Points(1.5), false)]);
    let rubric = Rubric::parse(&class.exercise, "answer 10, style 10").expect("a rubric");
    class.open().set_rubric(&rubric).expect("it is scored");
    assert_eq!(points(&class.edit([])), [[17.5, 0.0]]);
}

#[test]
fn a_fixed_copy_counts_until_the_student_hands_in_something_else() {
    let class = Class::of(&[]);
    let substitutes = vec![class.marks("", Pass, "fixed")];
    class.put(vec![Marked {
        substitutes,
        ..class.marks("ada", Fault, "broken").into()
    }]);
    let original = NamedProgram {
        name: "a.py".to_owned(),
        sources: program("broken"),
    };
    let fix = Edit::Substitute(0, Some(Substitute::new(&original, program("fixed"))));
    let review = class.edit([decide(0, "style", Award::Full, false), fix]);
    assert_eq!(
        (points(&review), review.students[0].needs_marker()),
        (vec![[10.0, 0.0]], false)
    );
    assert!(
        class
            .text("ada/feedback.txt")
            .contains("changed a copy of a.py")
    );

    class.mark(&[("ada", Fault, "broken")]);
    assert_eq!(points(&class.edit([])), [[10.0, 0.0]]);
    class.mark(&[("ada", Fault, "other")]);
    let review = class.edit([]);
    assert_eq!(
        (points(&review), review.students[0].needs_marker()),
        (vec![[2.0, 0.0]], true)
    );
}

#[test]
fn a_student_with_no_program_is_undecided_until_every_rule_is_given() {
    let class = Class::of(&[]);
    let mut marks = Marks::from_error("ada".to_owned(), &Error::new("a PDF"));
    class.exercise.score(&mut marks);
    class.put(vec![marks.into()]);
    assert!(
        class
            .edit([decide(0, "style", Award::Points(1.0), false)])
            .students[0]
            .needs_marker()
    );
    let review = class.edit([decide(0, "answer", Award::Nothing, false)]);
    assert_eq!(
        (points(&review), review.students[0].needs_marker()),
        (vec![[1.0, 0.0]], false)
    );
}

#[test]
fn two_markers_of_one_gradebook_lose_nothing_and_a_cut_line_is_passed_over() {
    let class = Class::of(&[("ada", Pass, "1"), ("bob", Pass, "2")]);
    let mut first = class.edit([comment(0, Place::Whole, "Très \"bien\"")]);
    let whole = class.text(DECISIONS).into_bytes();
    class.edit([comment(0, Place::Whole, "Second")]);
    first
        .edit(comment(0, Place::Whole, "Third"))
        .expect("it is saved");
    assert_eq!(class.edit([]).students[0].marks.comments.len(), 3);

    for length in 0..whole.len() - 1 {
        fs::write(class.root().file(DECISIONS).to_string(), &whole[..length]).expect("it is cut");
        let mut log = DecisionLog::new(&class.root());
        assert!(log.read_new(0).expect("it is read").is_empty());
        log.add(log::Kind::Do, "next", Vec::new())
            .expect("it is added");
        log.read_new(0).expect("it is read again");
        assert_eq!(
            log.next(log::Kind::Undo).map(|it| it.0),
            Some("next"),
            "{length}"
        );
    }
    fs::write(
        class.root().file(DECISIONS).to_string(),
        "{\"version\": 1}\n",
    )
    .expect("it is damaged");
    let error = Gradebook::open_existing(&class.root(), &Progress::default()).err();
    assert!(error.is_some_and(|it| it.to_string().contains("line 1 of")));
}

#[test]
fn a_copy_has_the_decisions_and_never_replaces_another_gradebook() {
    let class = Class::of(&[("ada", Pass, "1")]);
    let review = class.edit([decide(0, "style", Award::Full, false)]);
    let copy = || {
        class.open().copy_to(
            &Folder::new(class.home.path().join("copy")),
            &Progress::default(),
        )
    };
    assert_eq!(
        copy().expect("a copy").review().all_marks(),
        review.all_marks()
    );
    assert!(copy().is_err_and(|it| it.to_string().contains("already holds")));
}
