//! Links and pages, made and opened in the window.

use egui::{Event, Key, Modifiers, OutputCommand};

use super::Window;
use crate::labs::LabId;
use crate::views::options::Panel;
use crate::workbench::{Command, Replay};

impl Window {
    pub(super) fn paste_link(&mut self, text: &str) {
        self.harness.event(Event::Paste(text.to_owned()));
        self.settle();
    }

    pub(super) fn copied_link(&mut self) -> String {
        self.app_mut().ui_state.course_page.get_or_insert_default();
        // Hold the key down: releasing it would run an extra frame, whose output we would miss.
        self.harness.key_down(Key::L);
        for _ in 0..20_000 {
            self.harness.step();
            if let [OutputCommand::CopyText(text)] =
                &self.harness.output().platform_output.commands[..]
            {
                let link = text.clone();
                self.harness.key_up(Key::L);
                return link;
            }
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
        panic!("nothing was copied");
    }
}

#[test]
fn a_copied_link_opens_the_whole_workbench_on_the_same_chart() {
    let mut first = Window::open(LabId::Pig, "roll; roll");
    for key in [
        Key::ArrowLeft,
        Key::H,
        Key::P,
        Key::Num4,
        Key::Space,
        Key::E,
    ] {
        first.press(key);
    }
    first.click("Orders");
    let link = first.copied_link();

    let mut second = Window::open(LabId::Exp, "");
    second.paste_link(&format!(" <https://example.org/course/{link}>\r\n"));
    assert_eq!(
        Replay::of(second.workbench()),
        Replay::of(first.workbench())
    );
    assert_eq!(second.app().ui_state.panel(), Panel::Explain);
    assert_eq!(second.app().ui_state.panel_options().chart, "Orders");
}

#[test]
fn a_link_opens_from_the_open_dialog_too() {
    let mut window = Window::open(LabId::Exp, "");
    window.press_with(Modifiers::COMMAND, Key::O);
    window.type_into(
        "File name",
        "https://example.org/#lab=shuffle&seed=9&do=swap+2",
    );
    window.press(Key::Enter);
    assert_eq!(
        (window.workbench().seed, window.workbench().history().step()),
        (9, 4)
    );
    assert!(window.app().file_dialog.is_none());
}

#[test]
fn a_bad_link_says_why_and_leaves_the_work_alone() {
    let mut window = Window::open(LabId::Shuffle, "swap");
    window.paste_link("#lab=pig&do=fire");
    assert!(window.shows("the link: “do”, action 1"));
    assert_eq!(window.workbench().lab, LabId::Shuffle);
}

#[test]
fn output_that_starts_like_a_link_is_still_checked() {
    let mut window = Window::open(LabId::Shuffle, "");
    window.press(Key::C);
    window.paste_link("#seed=3\n3 1 2\n2 1 3\n1 3 2\n");
    assert_eq!(window.workbench().seed, 7);
    assert!(window.shows("3 orders of 3 items"));
}

#[test]
fn a_replay_too_long_for_a_link_is_sent_to_save_as_page() {
    let mut window = Window::open(LabId::Shuffle, "");
    let noise = (0..9_000_u64).map(|number| format!("{:x}", number.pow(4) % 99_999_989));
    let draft = Command::SetDraft(Some(noise.collect()));
    let workbench = &mut window.app_mut().document.workbench;
    workbench.execute(draft).expect("a draft");
    // The editor would take the key.
    window.click("File");
    window.click_containing("Copy link");
    window.click("I have no page");
    window.wait_until(|window| window.shows("too long for a link"));
    assert!(window.shows("Save as page"));
}

#[test]
fn a_saved_page_holds_the_replay_as_plain_letters_and_opens_again() {
    let mut window = Window::open(LabId::Shuffle, "swap 3");
    let draft = Command::SetDraft(Some("</script><script>alert(1)</script>".to_owned()));
    let workbench = &mut window.app_mut().document.workbench;
    workbench.execute(draft).expect("a draft");
    let before = Replay::of(window.workbench());
    window.click("File");
    window.click("Save as page…");
    assert!(window.shows("blank.html, which is missing") && window.app().file_dialog.is_none());

    let blank = include_str!("../../site/page.html");
    std::fs::write(window.path("blank.html"), blank).expect("a file");
    window.click("File");
    window.click("Save as page…");
    window.click("Save");
    assert!(!window.shows("which is missing"));
    let page = std::fs::read_to_string(window.path("shuffle-7.html")).expect("a page");
    assert_eq!(page.matches('<').count(), blank.matches('<').count());

    window.click("File");
    window.click("New workbench");
    window.press_with(Modifiers::COMMAND, Key::O);
    window.type_into("File name", "shuffle-7.html");
    window.press(Key::Enter);
    assert_eq!(Replay::of(window.workbench()), before);
    assert!(
        window.app().document.file.is_none(),
        "Save must not overwrite the page"
    );
}

#[test]
fn the_courses_page_is_asked_for_once_and_then_begins_every_link() {
    let mut window = Window::open(LabId::Pig, "roll");
    window.press(Key::L);
    window.enter("example.edu/cs1/#lab=exp");
    window.wait_until(|window| window.shows("A link to https://example.edu/cs1/ is on"));
    let mut window = Window::open_in(window.close(), LabId::Pig, "");
    assert!(
        window
            .copied_link()
            .starts_with("https://example.edu/cs1/#replay=")
    );
}
