//! Marking from the window. The tests that run programs need real tools.

use std::path::PathBuf;

use egui::Key;

use super::Window;
use super::files::drop_files;
use super::your_code::data;
use crate::grading::Exercise;
use crate::labs::LabId;
use crate::platform::Host;
use crate::sim::{Named, Watchdog};
use crate::views::options::Panel;
use crate::workbench::Replay;

pub(super) fn checking(lab: LabId) -> Window {
    let mut window = Window::open(lab, "");
    window.press(Key::C);
    window
}

/// A window that an earlier one has left a marked class for.
fn with_a_stored_class() -> Window {
    let home = tempfile::tempdir().expect("a folder");
    let folder = home.path().join("marks/pig");
    std::fs::create_dir_all(&folder).expect("a folder");
    for name in ["00000.json", "00001.json"] {
        std::fs::copy(data("marks-1/pig").join(name), folder.join(name)).expect(name);
    }
    let mut window = Window::open_in(home, LabId::Pig, "");
    window.press(Key::C);
    window.wait_until(|window| window.shows("Show the last class (2 students)"));
    assert!(
        !window.shows("of 30"),
        "marks are shown only when asked for"
    );
    window.click_containing("Show the last class");
    window
}

impl Window {
    pub(super) fn hand_in(&self, name: &str, text: &str) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().expect("a folder")).expect(name);
        std::fs::write(&path, text).expect(name);
        path
    }

    fn is_above(&self, upper: &str, lower: &str) -> bool {
        self.place_of(upper).top() < self.place_of(lower).top()
    }
}

#[test]
fn just_the_labs_with_a_referee_offer_to_mark() {
    for &lab in LabId::ALL {
        assert_eq!(
            checking(lab).shows("Mark a program…"),
            Exercise::for_lab(lab).is_some(),
            "{lab:?}"
        );
    }
}

#[test]
fn a_browser_says_that_marking_takes_the_desktop_and_opens_its_replays() {
    let home = tempfile::tempdir().expect("a folder");
    let mut window = Window::open_as(Host::Browser, home, LabId::Pig, "");
    window.press(Key::C);
    assert!(window.shows("That takes steplab on the desktop") && !window.shows("Mark a program…"));
    drop_files(&mut window, &[data("format-4/one-loses-turn.steplab")]);
    assert!(window.shows("kept 18 points") && window.shows("This is the step"));
    let step = window.workbench().history().step();
    window.press(Key::ArrowLeft);
    window.click("Go to that step");
    assert_eq!(window.workbench().history().step(), step);
}

#[test]
fn a_stored_class_sorts_and_shows_each_students_checklist() {
    let mut window = with_a_stored_class();
    assert!(window.shows("2 students: 1 pass, 1 fault") && window.shows("kept 18 points"));
    assert!(window.is_above("first: fault", "second: pass"));
    window.click("Sort by Score");
    window.click("Sort by Score");
    assert!(window.is_above("second: pass", "first: fault"));
    window.click_containing("second: pass");
    assert!(window.shows("30 of 30 points.") && !window.shows("kept 18 points"));
}

#[test]
fn a_class_is_shown_only_when_it_is_asked_for() {
    type Leave = fn(&mut Window);
    let ways_to_leave: [Leave; 3] = [
        |window| {
            window.click("File");
            window.click_containing("New workbench");
        },
        |window| {
            window.press(Key::Num1);
            window.press(Key::Num2);
        },
        |window| {
            window.press(Key::F5);
            window.press(Key::Escape);
        },
    ];
    for leave in ways_to_leave {
        let mut window = with_a_stored_class();
        leave(&mut window);
        assert_eq!(window.app().ui_state.panel(), Panel::Check);
        assert!(!window.shows("first: fault") && !window.shows("of 30"));
        window.click_containing("Show the last class");
        assert!(window.shows("first: fault"));
    }
}

#[test]
#[ignore = "needs a JDK, Python and a sandbox"]
fn a_students_program_is_no_part_of_the_workbench() {
    let mut window = with_a_stored_class();
    window
        .app_mut()
        .document
        .workbench
        .record_text("roll", &Watchdog::default())
        .expect("a roll");
    let before = Replay::of(window.workbench());
    window.click("Show where one-loses-turn breaks");
    assert!(window.shows("This is the step"));
    window.press(Key::A);
    assert!(window.shows("no part of your workbench"));
    window.click("Back to the checklist");
    assert!(window.shows("first: fault"));
    assert_eq!(Replay::of(window.workbench()), before);

    window.click("Show where one-loses-turn breaks");
    window.press(Key::Num1);
    assert_eq!(
        (window.workbench().lab, window.workbench().programs().len()),
        (LabId::Exp, 0)
    );

    window.press(Key::Num2);
    window.click_containing("Show the last class");
    window.click("Show where one-loses-turn breaks");
    let home = window.close();
    let autosaves: Vec<_> = home
        .path()
        .join("autosave")
        .read_dir()
        .expect("a folder")
        .flatten()
        .collect();
    let saved = std::fs::read_to_string(autosaves[0].path()).expect("an autosave");
    assert!(autosaves.len() == 1 && saved.contains("roll") && !saved.contains("recording"));
}

#[test]
#[ignore = "needs Python and a sandbox"]
fn the_window_asks_about_sections_and_keeps_each_class() {
    let mut window = checking(LabId::Exp);
    let sound = std::fs::read_to_string(data("marking/exp/exp_terms.py")).expect("a source");
    for name in ["one/a/ada", "one/a/bob", "one/b/cy", "one/b/di", "two/ed"] {
        window.hand_in(&format!("{name}.py"), &sound);
    }
    let [one, two] = ["one", "two"].map(|name| window.path(name));
    drop_files(&mut window, &[one]);
    assert!(window.shows("a may be one student with several programs"));
    window.click("Each is a section");
    assert!(window.shows("4 students: 4 pass") && window.shows("4 files: 4 from 4 students"));
    drop_files(&mut window, &[two]);
    assert!(window.shows("1 student: 1 pass"));

    let mut window = Window::open_in(window.close(), LabId::Exp, "");
    window.press(Key::C);
    window.wait_until(|window| window.shows("Show the last class (1 student)"));
    window.click("Earlier classes");
    window.click("one (4 students)");
    assert!(window.shows("4 students: 4 pass"));
}

#[test]
fn a_low_window_scrolls_to_the_first_broken_rule() {
    let mut window = with_a_stored_class();
    window.harness.set_size(egui::vec2(800.0, 420.0));
    let check = &mut window.app_mut().ui_state.check;
    let marks = check.class().expect("a class").students[0].clone();
    check.show_own(marks);
    window.settle();
    let rule = window.place_of("Show where one-loses-turn breaks");
    assert!(rule.bottom() < window.place_of("Take over").top(), "{rule}");
    assert!(rule.top() > window.place_of("Click a broken rule").bottom());
}

#[test]
fn a_lab_behind_a_checklist_takes_neither_time_nor_keys() {
    let stored = with_a_stored_class();
    let marks = stored
        .app()
        .ui_state
        .check
        .class()
        .expect("a class")
        .students[0]
        .clone();
    let mut window = checking(LabId::Cannon);
    window.app_mut().ui_state.check.show_own(marks);
    window.settle();
    let step = window.workbench().history().step();
    window.press(Key::Space);
    window.harness.run_steps(10);
    assert_eq!(window.workbench().history().step(), step);

    window.press(Key::C);
    window.harness.run_steps(10);
    assert!(window.workbench().history().step() > step);
}

#[test]
fn a_rubric_scores_the_class_anew_for_the_sheet_and_for_the_next_window() {
    let mut window = with_a_stored_class();
    window.hand_in("points.txt", "keys 1\none-loses-turn 9");
    window.click("Rubric…");
    window.enter("points.txt");
    window.click("Save mark sheet…");
    window.click("Save");
    let sheet = std::fs::read_to_string(window.path("marks.csv")).expect("a sheet");
    assert!(
        sheet.starts_with("\u{feff}student,") && sheet.contains("\nfirst,fault,1,10,0,"),
        "{sheet}"
    );

    let mut window = Window::open_in(window.close(), LabId::Pig, "");
    window.press(Key::C);
    window.wait_until(|window| window.shows("Show the last class"));
    window.click_containing("Show the last class");
    assert!(window.shows("first: fault, 1 of 10 points"));
}

#[test]
#[ignore = "needs a JDK and bubblewrap"]
fn a_broken_rule_opens_in_your_code_and_one_key_marks_the_mended_file() {
    let mut window = checking(LabId::Pig);
    let sound = std::fs::read_to_string(data("marking/pig/PigGame.java")).expect("a source");
    let path = window.hand_in(
        "PigGame.java",
        &sound.replacen("return 0", "return points", 1),
    );
    drop_files(&mut window, std::slice::from_ref(&path));
    assert!(window.shows("26 of 30 points"));

    window.click("Show where one-loses-turn breaks");
    assert_eq!(window.workbench().lab, LabId::Program);
    assert!(window.shows("kept 18 points") && window.shows("This is the step"));
    window.click("Back to the checklist");
    assert_eq!(window.app().ui_state.panel(), Panel::Check);

    window.press(Key::Num6);
    std::fs::write(path, sound).expect("it is fixed");
    window.wait_until(|window| window.shows("Your source has changed"));
    window.press(Key::M);
    assert_eq!(window.workbench().lab, LabId::Pig);
    assert!(window.shows("30 of 30 points"));
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn cancel_keeps_the_students_that_are_marked_and_their_feedback_can_be_saved() {
    let mut window = checking(LabId::Exp);
    let sound = std::fs::read_to_string(data("marking/exp/exp_terms.py")).expect("a source");
    for student in 0..300 {
        window.hand_in(
            &format!("class/s{student:03}.py"),
            &sound.replace(" / ", " // "),
        );
    }
    window.click("Mark a class…");
    window.harness.event(egui::Event::Text("class".to_owned()));
    window.settle();
    window.harness.key_press(Key::Enter);
    let has_second_student = |window: &Window| {
        let classes = window.path("marks/exp").read_dir().into_iter().flatten();
        classes
            .flatten()
            .any(|class| class.path().join("s001/feedback.txt").exists())
    };
    window.wait_until(|window| has_second_student(window) && window.shows("Marking the class"));
    window.click("Cancel");
    window.wait_until(|window| window.shows("Marking was stopped after"));

    window.click("Save feedback…");
    window.click("Save");
    assert!(
        window.path("exp-feedback/s001/sum.steplab").exists()
            && window.path("exp-feedback/marks.csv").exists()
    );
    window.hand_in("exp-feedback/marks.csv", "my remarks");
    window.click("Save feedback…");
    window.click("Save");
    let sheet = std::fs::read_to_string(window.path("exp-feedback/marks.csv"));
    assert_eq!(sheet.expect("a sheet"), "my remarks");
}
