//! Opening, marking and making any exercise in the Your code tab.

use std::path::PathBuf;

use egui::Key;

use super::Window;
use super::files::drop_files;
use super::marking::checking;
use crate::labs::LabId;
use crate::platform::Host;
use crate::views::options::Panel;

const SOLUTION: &str = "n = int(input())\nif n > 50:\n    n = 50\nprint(n * 2)\n";
/// It is wrong from 51 on.
const FAULTY: &str = "print(int(input('Number: ')) * 2)\n";
const EXERCISE: &str = r#"title = "Double it"
statement = "Print twice the number, but at most 100."
solution = "double.py"

[[rule]]
id = "any-number"
points = 6
pattern = "{0..99}"

[[rule]]
id = "secret"
points = 3
inputs = ["777"]
hidden = true

[[rule]]
id = "no-min"
forbid = ["min"]
"#;

impl Window {
    fn write_exercise(&self, folder: &str) -> PathBuf {
        self.hand_in(&format!("{folder}/double.py"), SOLUTION);
        self.hand_in(&format!("{folder}/exercise.toml"), EXERCISE);
        self.path(folder)
    }

    fn drop_one(&mut self, path: PathBuf) {
        drop_files(self, &[path]);
    }

    fn drop_new(&mut self, name: &str, text: &str) {
        self.drop_one(self.hand_in(name, text));
    }
}

fn with_an_exercise() -> Window {
    let mut window = Window::open(LabId::Pig, "");
    window.drop_one(window.write_exercise("double"));
    window
}

fn with_a_draft() -> Window {
    let mut window = checking(LabId::Program);
    window.drop_new("double.py", SOLUTION);
    window
}

#[test]
fn a_dropped_exercise_shows_its_statement_and_rules_in_your_code() {
    let window = with_an_exercise();
    assert_eq!(window.workbench().lab, LabId::Program);
    for text in [
        "Print twice the number",
        "Rules, for 10 points",
        "Its cases are hidden.",
        "Must not use: min.",
        "Mark a program…",
    ] {
        assert!(window.shows(text), "{text}");
    }
    assert!(!window.shows("777"));
}

#[test]
fn every_open_button_takes_an_exercise() {
    type Begin = fn(&mut Window);
    let ways: [Begin; 3] = [
        |window| window.click("Open an exercise…"),
        |window| window.click("Open…"),
        |window| window.press_with(egui::Modifiers::COMMAND, Key::O),
    ];
    for begin in ways {
        let mut window = checking(LabId::Program);
        window.hand_in("cases/one.in", "1\n");
        window.hand_in("cases/one.out", "2\n");
        begin(&mut window);
        window.enter("cases");
        assert!(window.shows("Case one") && !window.shows("Pack for students"));
    }
}

#[test]
fn a_mistake_in_the_file_is_shown_with_its_line_when_it_is_read_again() {
    let mut window = with_an_exercise();
    window.hand_in("double/exercise.toml", &EXERCISE.replace("= 6", "= -6"));
    window.drop_new("mine.py", FAULTY);
    assert!(window.shows("line 7: points must be from 0"));
    assert!(window.shows("Print twice the number"));
}

#[test]
fn the_check_panel_of_another_lab_does_not_cover_the_program() {
    let mut window = checking(LabId::Pig);
    window.press(Key::Num6);
    assert_eq!(window.app().ui_state.panel(), Panel::Play);
    window.press(Key::C);
    assert!(window.shows("Open an exercise…"));
    window.click("Examples");
    window.click_containing("sort");
    assert_eq!(window.app().ui_state.panel(), Panel::Play);
}

#[test]
fn a_browser_says_that_an_exercise_takes_the_desktop() {
    let home = tempfile::tempdir().expect("a folder");
    let mut window = Window::open_as(Host::Browser, home, LabId::Program, "");
    window.press(Key::C);
    assert!(window.shows("That takes steplab on the desktop"));
    window.drop_one(window.write_exercise("double"));
    assert!(!window.shows("Double it") && !window.shows("Open an exercise…"));
}

#[test]
#[ignore = "needs Python and a sandbox"]
fn the_open_program_is_marked_with_one_click_and_its_fault_leads_to_the_step() {
    let mut window = with_an_exercise();
    window.press(Key::C);
    window.drop_new("mine.py", FAULTY);
    window.click("Mark it");
    assert!(window.shows("1 of 10 points") && window.shows("Expected") && window.shows("102"));
    assert!(!window.shows("777") && !window.shows("Show where it breaks: Secret"));
    window.click("Show the hidden case");
    window.harness.run_steps(10);
    assert!(window.shows("777"));

    window.click("Show where it breaks: Any number");
    assert!(window.shows("You are at"));
    window.click("Back to the checklist");
    window.hand_in("double/exercise.toml", &EXERCISE.replace("..99", "..50"));
    window.press(Key::M);
    assert!(window.shows("7 of 10 points"));
}

#[test]
#[ignore = "needs Python and a sandbox"]
fn two_exercises_with_one_name_keep_their_classes_apart() {
    let mut window = with_an_exercise();
    window.hand_in("class/ada.py", SOLUTION);
    window.hand_in("class/bob.py", FAULTY);
    window.drop_one(window.path("class"));
    assert!(window.shows("2 students, all decided"));
    window.click_containing("bob: 1 of");
    window.click("Show where it breaks: Any number");
    assert!(window.shows("You are at"));
    window.click("Back to the checklist");
    assert!(window.workbench().programs().is_empty());

    window.click("Your code");
    window.drop_one(window.write_exercise("other/double"));
    window.click("Test the rules");
    assert!(window.shows("The rules catch"));
    window.drop_one(window.path("class"));
    window.click("← Classes");
    window.list_classes();
    let gradebooks = window.app().ui_state.marking.gradebooks.as_ref();
    assert_eq!(gradebooks.map(Vec::len), Some(2));
}

#[test]
#[ignore = "needs Python and a sandbox"]
fn a_draft_is_corrected_tested_and_saved() {
    let mut window = with_a_draft();
    assert!(window.shows("Sample cases"));
    window.type_into("Edit the pattern of the input", "{1..");
    window.click("Try the pattern");
    assert!(window.shows("exercise.toml: line 10:") && !window.shows("steplab-scratch"));
    window.type_into("Edit the pattern of the input", "{1..9}");
    window.click("Test the rules");
    assert!(window.shows("double.py, line 3"));

    window.type_into("Edit the title", "Twice \"over\"");
    window.type_into("Edit the statement", "See notes.txt");
    window.click("Pig");
    window.press(Key::Num6);
    window.hand_in("twice-over/exercise.toml", "mine");
    window.click("Save the exercise…");
    window.click("Save");
    assert!(window.shows("already exists"));
    std::fs::remove_file(window.path("twice-over/exercise.toml")).expect("it was kept");
    window.click("Save");
    assert!(window.shows("See notes.txt") && window.shows("Rules, for 10 points"));
    assert!(window.path("twice-over/double.py").exists());
}

#[test]
#[ignore = "needs Python and a sandbox"]
fn a_packed_draft_replaces_nothing_unasked_and_marks_a_program() {
    let mut window = with_a_draft();
    window.click("Pack for students…");
    let file = window.hand_in("double.exercise", "mine");
    window.click("Save");
    assert_eq!(std::fs::read_to_string(&file).expect("a file"), "mine");
    window.click("Replace");
    window.drop_one(file);
    assert!(window.shows("Back to the draft") && !window.shows("Test the rules"));
    window.drop_new("mine.py", FAULTY);
    assert!(window.shows("0 of 10 points"));
}

#[test]
#[ignore = "needs Python and a sandbox"]
fn an_edited_draft_is_not_dropped_without_a_question() {
    let mut window = with_a_draft();
    window.type_into("Edit the title", "Mine");
    window.drop_new("other.py", FAULTY);
    assert!(window.shows("Replace your draft?"));
    window.click("Cancel");
    window.app_mut().leave(crate::app::Departure::Close);
    window.settle();
    assert!(window.shows("Your exercise is not saved"));
    window.click("Cancel");
    assert!(window.app().closing.is_none() && window.shows("A new exercise from double.py"));
}

#[test]
#[ignore = "needs Python and a sandbox"]
fn the_arguments_of_a_solution_that_also_reads_input_have_their_own_pattern() {
    let mut window = checking(LabId::Program);
    window.drop_new(
        "add.py",
        "import sys\nprint(int(sys.argv[1]) + int(input()))\n",
    );
    window.type_into("Edit the pattern of the arguments", "{7000..7000}");
    assert!(window.shows("The pattern has changed"));
    window.click("Try the pattern");
    assert!(window.shows("7001"));
}
