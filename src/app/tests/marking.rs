//! Marking one's own program from the window. The tests that run programs need real tools.

use std::path::PathBuf;

use egui::Key;

use super::Window;
use super::classes::with_a_stored_class;
use super::files::drop_files;
use super::your_code::data;
use crate::grading::Exercise;
use crate::grading::marks::Marks;
use crate::labs::LabId;
use crate::platform::Host;
use crate::sim::Named;
use crate::views::options::Panel;

pub(super) fn checking(lab: LabId) -> Window {
    let mut window = Window::open(lab, "");
    window.press(Key::C);
    window
}

impl Window {
    pub(super) fn hand_in(&self, name: &str, text: &str) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().expect("a folder")).expect(name);
        std::fs::write(&path, text).expect(name);
        path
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
    assert!(window.shows("kept 18 points") && window.shows("You are at the fault"));
    let step = window.workbench().history().step();
    window.press(Key::ArrowLeft);
    window.click("Go to the fault");
    assert_eq!(window.workbench().history().step(), step);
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

    window.click("Show where it breaks: A 1 loses the turn");
    assert_eq!(window.workbench().lab, LabId::Program);
    assert!(window.shows("kept 18 points") && window.shows("You are at that line"));
    assert!(
        window.shows("The cause is on line")
            && window.shows("Why?")
            && !window.shows("+ return 0;")
    );
    window.click("Show the edit");
    window.click("Step the mended run too");
    assert!(window.shows("+ return 0;") && window.shows("Mended"));
    window.click("Go to the fault");
    window.click("Back to the checklist");
    assert_eq!(window.app().ui_state.panel(), Panel::Check);

    window.press(Key::Num6);
    std::fs::write(path, sound).expect("it is fixed");
    window.wait_until(|window| window.shows("Your source has changed"));
    window.press(Key::M);
    assert_eq!(window.workbench().lab, LabId::Pig);
    assert!(window.shows("30 of 30 points"));
}

fn faulty_marks() -> Marks {
    let window = with_a_stored_class();
    let class = window.app().ui_state.marking.shown_class();
    class.expect("a class").review.students[0].marks.clone()
}

#[test]
fn a_checklist_lists_the_rules_and_then_leads_with_what_to_fix() {
    let mut window = checking(LabId::Pig);
    assert!(window.shows("for 30 points") && window.shows("The die is fair"));
    window.harness.set_size(egui::vec2(800.0, 420.0));
    window.app_mut().ui_state.check.show_own(faulty_marks());
    window.settle();
    let rule = window.place_of("Show where it breaks: A 1 loses the turn");
    assert!(rule.bottom() < window.place_of("Timeline").top(), "{rule}");
    assert!(rule.top() > window.place_of(".java: 26 of 30 points").bottom());
    window.harness.set_size(egui::vec2(1280.0, 800.0));
    window.settle();
    assert!(window.shows("1 rule to fix") && !window.shows("The die is fair"));
    window.click("9 rules pass");
    assert!(window.shows("The die is fair"));
}

#[test]
fn a_lab_behind_a_checklist_takes_neither_time_nor_keys() {
    let mut window = checking(LabId::Cannon);
    window.app_mut().ui_state.check.show_own(faulty_marks());
    window.settle();
    let step = window.workbench().history().step();
    window.press(Key::Space);
    window.harness.run_steps(10);
    assert_eq!(window.workbench().history().step(), step);

    window.press(Key::C);
    window.harness.run_steps(10);
    assert!(window.workbench().history().step() > step);
}
