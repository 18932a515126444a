//! What the window puts into files and links, and how it describes their contents.

use egui::{Key, Modifiers};

use super::Window;
use super::files::drop_files;
use super::your_code::data;
use crate::labs::LabId;
use crate::workbench::lecture::Answer;
use crate::workbench::lessons::Lesson;
use crate::workbench::{Command, SlideCommand};

impl Window {
    pub(super) fn save_as(&mut self, name: &str) -> String {
        self.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
        self.type_into("File name", name);
        self.press(Key::Enter);
        std::fs::read_to_string(self.path(name)).expect(name)
    }
}

/// A lesson whose first question has been answered.
fn answered() -> Window {
    let mut window = Window::open(LabId::Exp, "");
    crate::app::tasks::open_lesson(&mut window.app_mut().jobs, Lesson::Naive);
    window.settle();
    let workbench = &mut window.app_mut().document.workbench;
    let slides = workbench.lecture.slides();
    let index = slides.iter().position(|slide| slide.question.is_some());
    for command in [
        SlideCommand::Show(index.expect("a question")),
        SlideCommand::Answer(Answer::Choice(1)),
    ] {
        workbench
            .execute(Command::Slides(command))
            .expect("a choice");
    }
    window.settle();
    window
}

#[test]
fn a_link_is_handed_out_unanswered_and_says_so() {
    let mut lecturer = answered();
    let link = lecturer.copied_link();
    lecturer.wait_until(|window| window.shows("slides with their questions unanswered"));
    let mut student = Window::open(LabId::Exp, "");
    student.paste_link(&link);
    let [own, handed_out] = [&lecturer, &student].map(|window| &window.workbench().lecture);
    assert_eq!((own.answer_count(), handed_out.answer_count()), (1, 0));
    assert_eq!(own.index(), handed_out.index());
}

#[test]
fn save_keeps_a_students_answers_but_not_an_authors_rehearsal() {
    let mut student = answered();
    assert!(student.save_as("mine.steplab").contains("\"answer\""));
    assert!(student.shows("with 1 answer of yours"));
    student.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
    student.click("Keep my 1 answer");
    assert!(student.shows("with their questions unanswered"));

    let mut author = answered();
    let edit = Command::Slides(SlideCommand::Move { from: 0, to: 1 });
    author
        .app_mut()
        .document
        .workbench
        .execute(edit)
        .expect("a move");
    assert!(!author.save_as("lecture.steplab").contains("\"answer\""));
}

#[test]
fn save_leaves_out_a_program_that_is_not_in_use_unless_asked_or_its_file_had_it() {
    let mut window = Window::open(LabId::Program, "example sort");
    window.press(Key::Num5);
    assert!(!window.save_as("a.steplab").contains("recording"));
    assert!(window.shows("It leaves out 1 other program"));
    window.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
    window.click("Keep the other programs opened here: sort.py");
    assert!(window.shows("the source of sort.py"));
    window.type_into("File name", "b.steplab");
    window.press(Key::Enter);
    assert!(window.shows("Saved") && window.shows("the source of sort.py"));

    let copy = window.path("guess.steplab");
    std::fs::copy(data("format-3/guess.steplab"), &copy).expect("a copy");
    drop_files(&mut window, std::slice::from_ref(&copy));
    window.click("Pig");
    window.press_with(Modifiers::COMMAND, Key::S);
    let saved = std::fs::read_to_string(copy).expect("it is there");
    assert!(saved.contains("\"lab\": \"pig\"") && saved.contains("recording"));
}

#[test]
fn the_export_dialog_says_what_a_picture_holds() {
    let mut window = Window::open(LabId::Memory, "flip 1 1");
    window.press_with(Modifiers::COMMAND, Key::E);
    assert!(window.shows("The file holds what you see here, and none of your other work."));
    window.click("Put the replay in the picture");
    assert!(window.shows("which anyone can read: the steps of Memory."));
}
