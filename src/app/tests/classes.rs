//! The marking screen. The tests that run programs need real tools.

use egui::{Event, Key, Modifiers};
use tempfile::TempDir;

use super::Window;
use super::files::drop_files;
use super::marking::checking;
use super::your_code::data;
use crate::labs::LabId;
use crate::sim::Watchdog;
use crate::views::shell::Screen;
use crate::workbench::Replay;

/// Opens the latest class, by the keyboard.
fn reopened(home: TempDir) -> Window {
    let mut window = Window::open_in(home, LabId::Pig, "");
    window.open_latest_class();
    window
}

/// A window that an earlier release has left a marked class for: `first` has a fault, and `second` none.
pub(super) fn with_a_stored_class() -> Window {
    let home = tempfile::tempdir().expect("a folder");
    let folder = home.path().join("marks/pig");
    std::fs::create_dir_all(&folder).expect("a folder");
    for name in ["00000.json", "00001.json"] {
        std::fs::copy(data("marks-1/pig").join(name), folder.join(name)).expect(name);
    }
    reopened(home)
}

impl Window {
    pub(super) fn list_classes(&mut self) {
        self.press_with(Modifiers::SHIFT, Key::M);
        self.wait_until(|window| window.app().ui_state.marking.gradebooks.is_some());
        self.settle();
    }

    fn open_latest_class(&mut self) {
        self.list_classes();
        assert!(!self.shows(" of 30"), "marks are shown only when asked for");
        self.press(Key::Enter);
    }

    fn is_above(&self, upper: &str, lower: &str) -> bool {
        self.place_of(upper).top() < self.place_of(lower).top()
    }

    fn scores(&self) -> Vec<f64> {
        let class = self.app().ui_state.marking.shown_class().expect("a class");
        class
            .review
            .all_marks()
            .iter()
            .map(|it| it.score())
            .collect()
    }

    /// Types as a keyboard does, with a key and a text for each letter, all in one frame.
    fn type_at_once(&mut self, text: &str) {
        for letter in text.chars() {
            let key = if letter == '\n' {
                Some(Key::Enter)
            } else {
                Key::from_name(&letter.to_string())
            };
            let events = [true, false].map(|pressed| {
                key.map(|key| Event::Key {
                    key,
                    physical_key: None,
                    pressed,
                    repeat: false,
                    modifiers: Modifiers::NONE,
                })
            });
            let [press, release] = events;
            let text = (letter != '\n').then(|| Event::Text(letter.to_string()));
            self.harness
                .input_mut()
                .events
                .extend([press, text, release].into_iter().flatten());
        }
        self.settle();
    }

    fn text(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).expect(name)
    }
}

#[test]
fn the_screen_has_the_students_source_and_rules_and_no_game() {
    let mut window = with_a_stored_class();
    assert!(
        window.shows("2 students, all decided")
            && window.shows("kept 18 points")
            && window.shows("Line 1: ")
    );
    assert!(!window.shows("Take over") && !window.shows("New game"));
    window.press(Key::ArrowDown);
    assert!(window.shows("30 of 30") && !window.shows("kept 18 points"));
    window.press(Key::Num3);
    assert_eq!(window.screen(), Screen::Marking);
}

#[test]
fn the_list_sorts_filters_and_searches() {
    let mut window = with_a_stored_class();
    assert!(window.is_above("first: 26", "second: 30"));
    window.type_at_once("ooo");
    assert!(window.is_above("second: 30", "first: 26"));
    window.type_at_once("vv");
    assert!(window.shows("first: 26") && !window.shows("second: 30"));
    window.press(Key::Escape);
    window.press_with(Modifiers::COMMAND, Key::F);
    window.type_at_once("sec");
    assert!(!window.shows("first: 26") && window.shows("second: 30"));
    assert_eq!(window.scores(), [26.0, 30.0]);
}

#[test]
fn typed_points_are_saved_at_once_and_can_be_undone_in_the_next_window() {
    let mut window = with_a_stored_class();
    window.type_at_once("9\n");
    assert!(window.shows("from 0 to 4") && window.scores() == [26.0, 30.0]);
    window.type_at_once("2,5");
    window.press(Key::ArrowDown);
    window.type_at_once("x");
    assert_eq!(window.scores(), [28.5, 27.0]);

    let mut window = reopened(window.close());
    assert_eq!(window.scores(), [28.5, 27.0]);
    window.press_with(Modifiers::COMMAND, Key::Z);
    assert!(window.shows("Undone: no points for runs (second)") && window.scores() == [28.5, 30.0]);
}

#[test]
fn a_comment_is_never_taken_for_keys_and_is_reused_and_reworded_for_all() {
    let mut window = with_a_stored_class();
    window.type_at_once("cfix 1x");
    window.press(Key::Enter);
    window.press(Key::ArrowDown);
    window.type_at_once("l3");
    window.press(Key::Enter);
    window.press(Key::ArrowDown);
    window.press(Key::Enter);
    assert!(window.is_above("Line 3: ", "Reword") && window.is_above("Reword", "Line 4: "));
    window.click("Reword");
    window.enter("!");
    window.press(Key::ArrowUp);
    assert!(window.shows("fix 1x!") && window.scores() == [26.0, 30.0]);
    window.click("Remove this comment");
    assert!(!window.shows("fix 1x!"));
}

#[test]
fn hidden_names_stay_hidden_in_the_next_window() {
    let mut window = with_a_stored_class();
    window.press(Key::H);
    let mut window = reopened(window.close());
    window.press(Key::F);
    assert!(
        window.shows("Student 1")
            && window.shows("Student 2")
            && window.shows("Saved: full points")
    );
    assert!(
        ["first:", "second:", "(first)", "(second)"]
            .iter()
            .all(|it| !window.shows(it))
    );
}

#[test]
fn a_class_is_shown_only_when_it_is_asked_for() {
    type Leave = fn(&mut Window);
    let ways_to_leave: [Leave; 4] = [
        |window| {
            window.click("File");
            window.click_containing("New workbench");
        },
        |window| window.click("Memory"),
        |window| {
            window.press(Key::F5);
            window.press(Key::Escape);
        },
        |window| window.press(Key::Escape),
    ];
    for leave in ways_to_leave {
        let mut window = with_a_stored_class();
        leave(&mut window);
        assert!(!window.shows("first: 26"));
        window.open_latest_class();
        assert!(window.shows("first: 26"));
    }
}

#[test]
fn a_rubric_scores_the_class_anew_for_the_sheet_and_for_the_next_window() {
    let mut window = with_a_stored_class();
    window.hand_in("points.txt", "keys 1\none-loses-turn 9");
    window.click("Gradebook");
    window.click_containing("Score by a rubric…");
    window.enter("points.txt");
    window.click("Send back");
    window.click_containing("Mark sheet");
    window.click("Save");
    let sheet = window.text("marks.csv");
    assert!(
        sheet.starts_with("\u{feff}student,") && sheet.contains("\nfirst,fault,1,10,0,"),
        "{sheet}"
    );
    assert!(reopened(window.close()).shows("first: 1 of 10 points"));
}

#[test]
fn a_sheet_is_filled_in_after_its_questions_and_whoever_is_missing_is_named() {
    let mut window = with_a_stored_class();
    let sheet = |grade| format!("Username,A [60] |1,B [9] |2\nfirst,{grade},\nthird,,\n");
    window.hand_in("sheet.csv", &sheet(""));
    window.press_with(Modifiers::COMMAND, Key::E);
    window.enter("sheet.csv");
    assert!(window.shows("Which column"));
    window.press(Key::Enter);
    assert!(window.shows("out of 60 points"));
    window.press(Key::Enter);
    assert!(window.shows("not in the sheet: second.") && window.shows("not in the class: third."));
    window.press(Key::Enter);
    assert_eq!(
        [window.text("sheet.csv"), window.text("sheet-filled.csv")],
        [sheet(""), sheet("52")]
    );
}

#[test]
fn the_window_opens_the_command_lines_gradebook_and_keeps_its_files_current() {
    let mut window = Window::open(LabId::Pig, "");
    for name in [
        "gradebook.json",
        "decisions.jsonl",
        "students/ada.json",
        "students/bob.json",
    ] {
        let text = std::fs::read_to_string(data("gradebook-1-decided").join(name)).expect(name);
        window.hand_in(&format!("week/.steplab/{name}"), &text);
    }
    let folder = window.path("week");
    drop_files(&mut window, &[folder]);
    assert!(window.shows("as the marker fixed it") && window.shows("A bracket is missing"));
    assert_eq!(window.scores(), [9.5, 8.0]);
    window.press(Key::F);
    window.wait_until(|window| {
        window.path("week/marks.csv").exists()
            && window.text("week/marks.csv").contains("bob,pass,10,")
    });
    assert_eq!(reopened(window.close()).scores(), [9.5, 10.0]);
}

#[test]
#[ignore = "needs a JDK, Python and a sandbox"]
fn a_students_program_is_no_part_of_the_workbench() {
    let mut window = with_a_stored_class();
    let workbench = &mut window.app_mut().document.workbench;
    workbench
        .record_text("roll", &Watchdog::default())
        .expect("a roll");
    let before = Replay::of(window.workbench());
    window.click("Show where it breaks: A 1 loses the turn");
    assert!(window.shows("You are at"));
    window.press(Key::A);
    assert!(window.shows("no part of your workbench"));
    window.click("Back to the checklist");
    assert!(window.shows("first: 26"));
    assert_eq!(Replay::of(window.workbench()), before);

    window.press(Key::D);
    window.press(Key::Escape);
    assert!(window.shows("first: 26"));
    window.press(Key::D);
    window.press(Key::Num1);
    assert_eq!(
        (window.workbench().lab, window.workbench().programs().len()),
        (LabId::Exp, 0)
    );

    window.open_latest_class();
    window.press(Key::D);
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
    window.press(Key::S);
    assert!(window.shows("4 students, all decided") && window.shows("4 files: 4 from 4 students"));
    drop_files(&mut window, &[two]);
    assert!(window.shows("choose the exercise first"));
    window.click("← Classes");
    window.click_containing("eˣ…");
    window.enter("two");
    assert!(window.shows("1 student, all decided"));

    let mut window = Window::open_in(window.close(), LabId::Exp, "");
    window.list_classes();
    assert!(window.is_above(": two", ": one"));
    window.click_containing(": one");
    assert!(window.shows("4 students, all decided"));
}

#[test]
#[ignore = "needs Python and a sandbox"]
fn a_chosen_file_and_a_fixed_copy_are_marked_and_follow_a_change_of_the_exercise() {
    let mut window = Window::open(LabId::Exp, "");
    let rule =
        "solution = 'double.py'\ncount = 9\n[[rule]]\nid = 'a'\npattern = '{1..99}'\npoints = ";
    let double = "print(2 * int(input()))";
    window.hand_in("ex/exercise.toml", &format!("{rule}4"));
    window.hand_in("ex/double.py", double);
    window.hand_in("class/ada/double.py", &double[..double.len() - 1]);
    window.hand_in("class/bob/double_a.py", "print(int(input()) * 2)");
    window.hand_in("class/bob/double_b.py", double);
    window.list_classes();
    window.press(Key::Enter);
    window.enter("ex");
    window.enter("class");
    window.click("Each is one student");
    assert!(window.shows("A person must choose"));
    window.type_at_once("pm");
    window.press(Key::ArrowUp);
    window.press(Key::E);
    window.type_at_once(")");
    window.press_with(Modifiers::COMMAND, Key::Enter);
    assert!(window.shows("as the marker fixed it") && window.scores() == [4.0, 4.0]);

    window.hand_in("ex/exercise.toml", &format!("{rule}7"));
    window.click("Gradebook");
    window.click_containing("Mark again");
    window.press(Key::Enter);
    window.click("Each is one student");
    assert_eq!(window.scores(), [7.0, 7.0]);
    window.press_with(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.scores(), [0.0, 7.0]);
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
    window.harness.event(Event::Text("class".to_owned()));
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
    window.settle();

    window.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::E);
    window.click("Save");
    let zip = std::fs::File::open(window.path("exp-feedback.zip")).expect("a zip");
    assert!(
        zip::ZipArchive::new(zip)
            .expect("a zip")
            .by_name("s001/sum.steplab")
            .is_ok()
    );
    window.press_with(Modifiers::COMMAND, Key::S);
    window.click("Save");
    assert!(window.path("exp-marks/s001/sum.steplab").exists());
    window.hand_in("exp-marks/marks.csv", "my remarks");
    window.press(Key::F);
    window.wait_until(|window| window.shows("The current one is marks-2.csv"));
    assert_eq!(window.text("exp-marks/marks.csv"), "my remarks");
}
