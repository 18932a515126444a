//! Writing, running and saving a program in the editor of Your code.

use egui::{Event, Key, Modifiers};

use super::Window;
use super::recording::recording_python;
use crate::labs::LabId;
use crate::platform::{Progress, run_now};
use crate::workbench::{Command, Replay, SaveOptions};

impl Window {
    /// Replaces the editor's text, as pasting does.
    fn write_source(&mut self, text: &str) {
        self.type_into("Source", text);
    }

    fn run_draft(&mut self) {
        self.press_with(Modifiers::COMMAND, Key::Enter);
    }

    fn draft_text(&self) -> Option<&str> {
        Some(&self.workbench().program_draft()?.sources.files[0].text)
    }
}

#[test]
fn a_pasted_draft_is_autosaved_and_saved_but_never_handed_out() {
    let mut window = Window::open(LabId::Program, "");
    window
        .harness
        .event(Event::Paste("secret = 1\r\n".to_owned()));
    window.settle();
    window.click("Python");
    assert_eq!(window.draft_text(), Some("secret = 1\n"));
    window.wait_until(|it| it.app().document.autosave.is_up_to_date(it.workbench()));
    let replay = Replay::read(&window.app().document.autosave.file()).expect("an autosave");
    let opened = run_now(replay.open("it", &Progress::default())).expect("a workbench");
    let sources = &opened
        .workbench
        .shown_program_draft()
        .expect("a draft")
        .sources;
    assert_eq!(
        (sources.title(), &*sources.files[0].text),
        ("main.py", "secret = 1\n")
    );

    let mut workbench = opened.workbench;
    let has_draft = |copy: crate::sim::Result<_>| {
        Replay::of(&copy.expect("a copy"))
            .text()
            .expect("text")
            .contains("secret")
    };
    assert!(has_draft(
        workbench.copy_for_saving(&SaveOptions::default())
    ));
    assert!(!has_draft(workbench.copy_for_handing_out()));
    workbench
        .execute(Command::ShowLab(LabId::Pig))
        .expect("a lab");
    assert!(!has_draft(
        workbench.copy_for_saving(&SaveOptions::default())
    ));
}

#[test]
fn a_draft_waits_behind_an_example_and_is_not_replaced() {
    let mut window = Window::open(LabId::Program, "");
    window.press(Key::W);
    window.harness.event(Event::Text("int x;".to_owned()));
    window.settle();
    let addition = crate::labs::program::examples::Example::Swap
        .addition()
        .expect("steps");
    let workbench = &mut window.app_mut().document.workbench;
    workbench
        .execute(Command::Add(LabId::Program, addition))
        .expect("an example");
    window.settle();
    assert!(window.shows("Breakpoint on line 5"));
    window.click("Edit");
    assert_eq!(window.draft_text(), Some("int x;"));
    assert!(window.shows("earlier draft"));
    window.click("Close");
    window.click("New");
    assert_eq!(window.draft_text(), Some("int x;"));
    window.click("Discard");
    window.settle();
    window.click("Discard it");
    window.click("Edit");
    assert!(window.draft_text().is_some_and(|it| it.contains("kept")));
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn a_new_program_is_run_fixed_and_saved_under_a_name() {
    let mut window = Window::open(LabId::Program, "");
    window.click("Write or paste a program");
    window.click("Python");
    window.write_source("print(6 * 7");
    window.run_draft();
    assert!(window.shows("Line 1: ") && window.shows("Source"));
    // The editor has the keyboard again.
    window.harness.event(Event::Text(")".to_owned()));
    window.settle();
    window.run_draft();
    assert_eq!(window.program().output(), "42\n");
    assert_eq!(window.draft_text(), None);
    assert!(!window.path("main.py").exists());

    window.press_with(Modifiers::COMMAND, Key::S);
    let path = window.path("answer");
    window.type_into("File name", &path.display().to_string());
    window.press(Key::Enter);
    window.wait_until(|it| {
        it.program()
            .sources()
            .is_some_and(|it| it.title() == "answer.py")
    });
    let saved = std::fs::read_to_string(window.path("answer.py"));
    assert_eq!(saved.expect("a file"), "print(6 * 7)");
    window.settle();
    assert!(!window.shows("Save file"));
}

const LOOP: &str = "n = int(input())\nfor i in range(n):\n    total = i\nprint(total)\n";

#[test]
#[ignore = "needs Python and bubblewrap"]
fn running_again_keeps_the_input_the_place_and_the_breakpoints() {
    let (mut window, path) = recording_python(LOOP);
    window.click("Breakpoint on line 3");
    window.type_line("4");
    window.press(Key::Space);
    window.press(Key::Space);
    assert!(window.shows("i = 2"));
    let edited = format!(
        "# Two more lines.\n\n{}",
        LOOP.replace("= i\n", "= 2 * i\n")
    );
    window.press(Key::W);
    window.write_source(&format!("{edited}("));
    window.run_draft();
    assert!(window.program().has_failed_to_start());
    window.write_source(&edited);
    window.run_draft();
    assert_eq!(window.line(), Some(5));
    assert!(window.shows("i = 2") && window.shows("total = 2"));
    assert_eq!(
        window.workbench().history().breakpoints().files["mine.py"],
        [5].into()
    );
    assert_eq!(std::fs::read_to_string(&path).expect("the file"), LOOP);

    // The same holds for a change that is made in another editor.
    std::fs::write(&path, format!("\n{LOOP}")).expect("a file");
    window.wait_until(|window| window.shows("Your source has changed"));
    window.click("Record again");
    assert_eq!(window.line(), Some(4));
    assert!(window.shows("i = 2") && window.shows("total = 1"));
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn saving_keeps_the_line_ends_and_asks_before_it_replaces_a_change_made_elsewhere() {
    let (mut window, path) = recording_python("a = 1\r\n");
    let on_disk = || std::fs::read_to_string(&path).expect("the file");
    for text in ["a = 2\n", "a = 3\n"] {
        window.click("Edit");
        window.write_source(text);
        window.press_with(Modifiers::COMMAND, Key::S);
        assert_eq!(on_disk(), text.replace('\n', "\r\n"));
        window.run_draft();
        assert!(!window.shows("Save file") && !window.shows("has changed"));
    }

    window.click("Edit");
    window.write_source("a = 4\n");
    std::fs::write(&path, "theirs = 1\n").expect("a file");
    window.press_with(Modifiers::COMMAND, Key::S);
    assert!(window.shows("changed elsewhere since you began"));
    window.click("Cancel");
    // Recording their version must not make ours look like an edit of it.
    super::files::drop_files(&mut window, std::slice::from_ref(&path));
    window.click("Edit");
    assert_eq!(window.draft_text(), Some("a = 4\n"));
    window.click("Save file");
    assert_eq!(on_disk(), "theirs = 1\n");
    window.click("Replace");
    assert_eq!(on_disk(), "a = 4\n");
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn an_edit_that_is_in_no_file_is_not_marked() {
    let (mut window, _) = recording_python("a = 1\n");
    window.click("Edit");
    window.write_source("a = 2\n");
    window.run_draft();
    window.press(Key::M);
    assert!(window.shows("press Save file first"));
}
