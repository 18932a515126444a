//! The choices of the export dialog.

use egui::{Key, Modifiers};

use super::Window;
use crate::labs::LabId;
use crate::views::request::FilePurpose;

impl Window {
    /// Returns the file's text. `choose` is called while the dialog is open.
    fn export_svg(&mut self, name: &str, choose: impl FnOnce(&mut Self)) -> String {
        self.press_with(Modifiers::COMMAND, Key::E);
        self.type_into("File name", name);
        choose(self);
        self.click("Export");
        std::fs::read_to_string(self.path(name)).expect(name)
    }
}

#[test]
fn a_picture_holds_the_replay_only_if_that_is_chosen() {
    let mut window = Window::open(LabId::Shuffle, "swap");
    window.click("Edit");
    window.type_into("Script", "// the solution");
    assert!(
        !window
            .export_svg("plain.svg", |_| {})
            .contains("the solution")
    );
    let whole = window.export_svg("whole.svg", |window| {
        window.click("Put the replay in the picture");
    });
    assert!(whole.contains("the solution"));
}

#[test]
fn a_picture_has_a_preview_a_caption_and_the_shape_of_a_screen() {
    let mut window = Window::open(LabId::Pig, "roll");
    let svg = window.export_svg("wide.svg", |window| {
        window.wait_until(|window| window.shows("Preview"));
        window.click("16:9");
        window.type_into("Caption", "A <first> roll");
    });
    assert!(
        svg.contains(r#"viewBox="0 0 960 540""#)
            && svg.contains("<title>A &lt;first&gt; roll</title>")
    );

    // The next export starts from the same shape and format, and a dot in its name is kept.
    window.press_with(Modifiers::COMMAND, Key::E);
    window.type_into("File name", "week 1.2 figure");
    window.click("PNG picture");
    window.click("SVG drawing");
    window.click("Export");
    let svg = std::fs::read_to_string(window.path("week 1.2 figure.svg")).expect("a file");
    assert!(svg.contains(r#"viewBox="0 0 960 540""#) && svg.contains("<title>The dice game Pig"));
}

#[test]
fn open_runs_a_script_and_says_that_a_gif_holds_no_replay() {
    let mut window = Window::open(LabId::Pig, "");
    for (name, bytes) in [("a.gif", &b"GIF89a\xff"[..]), ("a.rhai", b"swap(0, 1);")] {
        std::fs::write(window.path(name), bytes).expect("a file");
    }
    window.press_with(Modifiers::COMMAND, Key::O);
    window.type_into("File name", "a.gif");
    window.press(Key::Enter);
    assert!(window.shows("holds no replay"));
    window.type_into("File name", "a.rhai");
    window.press(Key::Enter);
    assert!(window.workbench().lab == LabId::Shuffle && !window.shows("holds no replay"));
}

#[test]
fn a_gif_that_would_not_move_says_so() {
    let mut window = Window::open(LabId::Shuffle, "swap 2");
    window.press(Key::E);
    window.press_with(Modifiers::COMMAND, Key::E);
    window.click("GIF animation");
    window.wait_until(|window| window.shows("Nothing would move"));
}

#[test]
fn a_mark_sheet_or_a_page_is_not_written_under_a_replays_name() {
    let mut window = Window::open(LabId::Shuffle, "");
    std::fs::write(window.path("blank.html"), "").expect("a file");
    for purpose in [FilePurpose::MarkSheet, FilePurpose::Page] {
        window.app_mut().open_file_dialog(purpose);
        window.settle();
        window.type_into("File name", "work.steplab");
        window.press(Key::Enter);
        assert!(window.shows("is the name of a replay") && !window.path("work.steplab").exists());
        window.click("Cancel");
    }
}
