//! Recording from the window, with real tools.

use std::path::PathBuf;

use egui::{Key, Role};
use egui_kittest::kittest::Queryable;

use super::Window;
use super::files::drop_files;
use super::your_code::data;
use crate::labs::LabId;
use crate::trace::End;

fn recording(name: &str) -> Window {
    let mut window = Window::open(LabId::Exp, "");
    drop_files(&mut window, &[data(&format!("programs/{name}"))]);
    assert_eq!(window.workbench().lab, LabId::Program);
    window
}

/// Also returns the file's path, so that a test can change the file.
pub(super) fn recording_python(source: &str) -> (Window, PathBuf) {
    let mut window = Window::open(LabId::Program, "");
    let path = window.path("mine.py");
    std::fs::write(&path, source).expect("a file");
    drop_files(&mut window, std::slice::from_ref(&path));
    (window, path)
}

impl Window {
    fn last_words(&self) -> Vec<String> {
        let output = self.program().output();
        let line = output.lines().rfind(|line| line.contains(" and "));
        let words = line.expect("an answer").rsplit(' ').take(3);
        words.map(str::to_owned).collect()
    }

    fn wait_until_idle(&mut self) {
        self.wait_until(|window| {
            window.program().end() == Some(&End::WantsKey)
                && !window.app().recording.is_recording_frames()
        });
    }
}

#[test]
#[ignore = "needs a JDK, g++, Python and bubblewrap"]
fn other_input_in_the_past_branches_with_the_same_random_numbers() {
    for name in ["Guess.java", "guess.cpp", "guess.py"] {
        let mut window = recording(&format!("talk/{name}"));
        window.press(Key::Space);
        window.type_line("21");
        window.wait_until(|window| window.program().wants_line());
        let first = window.last_words();
        window.click("Number? 21");
        window.type_line("4");
        window.wait_until(|window| window.program().wants_line());
        let second = window.last_words();
        assert_eq!([&first[2], &second[2]], ["42", "8"], "{name}");
        assert_eq!(first[0], second[0], "{name}");
        assert_eq!(window.branches(), 2, "{name}");
        assert!(window.program().notes().is_empty(), "{name}");
    }
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn a_changed_file_is_recorded_again_with_the_same_input_even_after_a_mistake() {
    let (mut window, path) = recording_python("print(2 * int(input()))");
    window.type_line("7");
    window.wait_until(|window| window.program().has_ended());
    assert!(!window.shows("Your source has changed"));
    for (source, output) in [
        ("print(3 * int(input())", ""),
        ("print(3 * int(input()))", "21\n"),
    ] {
        std::fs::write(&path, source).expect("a file");
        window.wait_until(|window| window.shows("Your source has changed"));
        window.click("Record again");
        window.press(Key::End);
        assert_eq!(window.program().output(), output);
        assert_eq!(window.shows("Line 1: "), output.is_empty());
    }
    assert_eq!(window.branches(), 3);
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn a_dropped_data_file_and_typed_arguments_reach_the_program() {
    let (mut window, _) =
        recording_python("import sys\nprint(open('rain.txt').read(), sys.argv[1:])");
    let rain = window.path("rain.txt");
    std::fs::write(&rain, "4").expect("a file");
    drop_files(&mut window, &[rain]);
    window.click("The program's arguments");
    window.enter("'Kim Lee' 7");
    window.wait_until(|window| {
        window
            .program()
            .sources()
            .is_some_and(|it| !it.environment.arguments.is_empty())
    });
    window.press(Key::End);
    assert_eq!(window.program().output(), "4 ['Kim Lee', '7']\n");
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn an_object_keeps_its_id_on_a_new_branch() {
    let (mut window, _) = recording_python("a = [1]\nb = a\nb.append(input('Item? '))\ninput()");
    window.press(Key::Space);
    window.type_line("x");
    window.wait_until(|window| window.program().wants_line());
    window.click("Item? x");
    window.type_line("y");
    window.wait_until(|window| window.branches() == 2 && window.program().wants_line());
    let snapshot = &window.program().snapshot;
    assert_eq!(snapshot.objects.len(), 1);
    assert_eq!(
        snapshot
            .value_named("a[1]")
            .map(ToString::to_string)
            .as_deref(),
        Some("\"y\"")
    );
    assert!(window.shows("b = [1, 'y']"));
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn an_answer_runs_on_to_a_breakpoint_or_by_one_line_while_stepping() {
    let mut window = recording("talk/guess.py");
    window.press(Key::Space);
    window.click("Breakpoint on line 9");
    window.enter("21");
    assert_eq!(window.line(), Some(9));

    window.press(Key::ArrowDown);
    window.press(Key::ArrowDown);
    // ← steps back one line even while the empty input field has the focus.
    window.press(Key::ArrowLeft);
    assert_eq!(window.line(), Some(6));
    window.press(Key::ArrowRight);
    window.enter("4");
    assert_eq!(window.line(), Some(8));
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn the_field_keeps_the_keyboard_when_the_file_changes() {
    let (mut window, path) = recording_python("print(2 * input())");
    std::fs::write(&path, "print(3 * input())").expect("a file");
    window.wait_until(|window| window.shows("Your source has changed"));
    window.enter("n");
    assert!(window.program().output().ends_with("nn\n"));
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn an_index_past_the_end_is_named_only_where_it_fails() {
    let source = "a = [4, 5, 6]\nn = 3\ni = 3\nprint(a[n - 1])\nprint(a[i])\n";
    let (mut window, _) = recording_python(source);
    window.press(Key::End);
    assert!(window.shows("i = 3 is past the end"));
    window.press(Key::ArrowLeft);
    assert!(window.shows("a[2] = 6") && !window.shows("past the end"));
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn the_plot_starts_with_a_number_that_changes() {
    let (mut window, _) = recording_python("fixed = 3\ntotal = 0\ntotal += fixed\n");
    window.press(Key::End);
    window.press(Key::E);
    window.click("fixed");
    let options = window.app().ui_state.panel_options().labs;
    assert_eq!(options.program.plotted, ["total", "fixed"]);
}

#[test]
#[ignore = "needs g++ and bubblewrap"]
fn a_drawing_program_takes_space_and_esc_and_gives_a_frames_lines() {
    let mut window = recording("draw/bars.cpp");
    window.wait_until_idle();
    window.press(Key::Space);
    window.wait_until(|window| !window.program().output().is_empty());
    window.wait_until_idle();
    let output = window.program().output();

    window.click("Step through it");
    // The frame before was shown on line 17.
    assert_eq!(window.line(), Some(18));
    window.click("Breakpoint on line 35");
    window.press(Key::Space);
    assert!(window.shows("were swapped"));
    window.press(Key::End);
    assert_eq!(window.program().output(), output);
    assert_eq!(window.line(), None);

    window.press(Key::Escape);
    window.wait_until(|window| window.program().has_ended());
    assert!(window.app().closing.is_none());
}

#[test]
#[ignore = "needs a JDK and bubblewrap"]
fn a_stored_replay_goes_on_with_its_own_random_numbers() {
    let mut window = Window::open(LabId::Exp, "");
    drop_files(&mut window, &[data("format-3/guess.steplab")]);
    let stored = window.last_words();
    window.click("Number? 21");
    window.type_line("3");
    window.click("Run");
    // The replay has a breakpoint there.
    window.wait_until(|window| window.line() == Some(15));
    window.press(Key::Space);
    assert!(window.program().output().contains("6 and"));
    assert_eq!(window.last_words()[0], stored[0]);
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn why_finds_a_repeated_assignment_a_lists_changes_and_where_an_object_was_lost() {
    let source =
        "x = 1\ny = 1\nx = y\nif y > 1: x = 2\na = [1]\nb = [2]\na.append(3)\nb = None\npass\n";
    let (mut window, _) = recording_python(source);
    window.press(Key::End);
    for (clicked, expected) in [
        ("x = 1", "Line 3: x = y"),
        ("a = [1, 3]", "Why: Line 7 made it [1, 3]"),
        ("Why? list, unreachable", "Line 8: b = None"),
    ] {
        window
            .harness
            .get_by_role_and_label(Role::Link, clicked)
            .click();
        window.settle();
        assert!(window.shows(expected), "{clicked}");
    }
}
