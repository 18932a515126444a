//! What the copies for files, links and pictures leave out.

use super::{reopen, send, workbench};
use crate::labs::LabId;
use crate::labs::program::examples::Example;
use crate::sim::{ScriptKind, UserScript, Watchdog};
use crate::workbench::lecture::{Answer, Bound, Expected, Goal, Question, Slide};
use crate::workbench::{Command, Replay, SaveOptions, SlideCommand, Workbench};

fn add_slide(workbench: &mut Workbench, question: Option<Question>) {
    let history = workbench.history();
    let mut slide = Slide::new(workbench.lab, history.tree().current(), history.step());
    slide.question = question;
    send(
        workbench,
        [Command::Slides(SlideCommand::Insert(
            usize::MAX,
            Box::new(slide),
        ))],
    );
}

fn open_example(workbench: &mut Workbench, example: Example) {
    let addition = example.addition().expect("a recording");
    send(workbench, [Command::Add(LabId::Program, addition)]);
}

/// Saves the copy as a replay and opens it again.
fn reopened(copy: crate::sim::Result<Workbench>) -> Workbench {
    let text = Replay::of(&copy.expect("a copy")).text().expect("a replay");
    let opened = reopen(&text).expect("it opens");
    assert_eq!(opened.warning, None);
    opened.workbench
}

fn titles(workbench: &Workbench) -> Vec<String> {
    let programs = workbench.programs();
    programs.iter().map(|it| it.title().to_owned()).collect()
}

#[test]
fn a_copy_holds_the_programs_on_its_slides_and_the_current_one() {
    let mut lecture = workbench(LabId::Cannon, "fire; wait 9");
    open_example(&mut lecture, Example::Factorial);
    open_example(&mut lecture, Example::Swap);
    send(&mut lecture, [Command::Seek(4)]);
    add_slide(&mut lecture, None);
    let on_slide = lecture.json();
    open_example(&mut lecture, Example::Sort);
    assert_eq!(
        titles(&reopened(lecture.copy_for_handing_out())),
        ["sort.py", "swap.cpp"].map(str::to_owned)
    );
    assert_eq!(
        reopened(lecture.copy_for_handing_out()).json(),
        lecture.json()
    );

    send(&mut lecture, [Command::ShowLab(LabId::Cannon)]);
    let mut copy = reopened(lecture.copy_for_saving(&SaveOptions::default()));
    assert_eq!(
        copy.describe_contents(),
        "the steps of Cannon; 1 slide; the source of swap.cpp"
    );
    send(&mut copy, [Command::Slides(SlideCommand::Show(0))]);
    assert_eq!(copy.json(), on_slide);

    let everything = SaveOptions {
        keeps_answers: true,
        programs: lecture.unused_programs(),
    };
    assert_eq!(
        Replay::of(&reopened(lecture.copy_for_saving(&everything))),
        Replay::of(&lecture)
    );
    send(&mut lecture, [Command::Slides(SlideCommand::Delete(0))]);
    assert_eq!(titles(&reopened(lecture.copy_for_handing_out())), [""; 0]);
}

#[test]
fn a_link_to_another_lab_holds_no_script_but_a_saved_file_does() {
    let mut lecture = workbench(LabId::Shuffle, "");
    let script = UserScript {
        name: "answer".to_owned(),
        kind: ScriptKind::Script,
        text: "swap(0, 1);".to_owned(),
    };
    let draft = Command::SetDraft(Some("let half".to_owned()));
    send(&mut lecture, [Command::RunScript(script), draft]);
    let contents = |copy| reopened(copy).describe_contents();
    assert_eq!(
        contents(lecture.copy_for_handing_out()),
        "the steps of Shuffle; 2 scripts"
    );
    send(&mut lecture, [Command::ShowLab(LabId::Pig)]);
    assert_eq!(contents(lecture.copy_for_handing_out()), "the steps of Pig");
    let saved = lecture.copy_for_saving(&SaveOptions::default());
    assert_eq!(contents(saved), "the steps of Pig, Shuffle; 2 scripts");
}

#[test]
fn a_rehearsed_task_is_handed_out_without_its_solution() {
    let mut lecture = workbench(LabId::Exp, "n 2");
    let goal = Goal {
        number: "n".to_owned(),
        is: Bound::AtLeast,
        value: 9.0,
    };
    let task = Question {
        text: "Add terms.".to_owned(),
        expects: Expected::Task {
            goals: vec![goal],
            hint: String::new(),
        },
        explanation: String::new(),
    };
    add_slide(&mut lecture, Some(task));
    send(&mut lecture, [Command::Slides(SlideCommand::Show(0))]);
    let fresh = Replay::of(&lecture);
    for attempt in ["n 5", "n 9"] {
        lecture.pause_at(1);
        lecture
            .record_text(attempt, &Watchdog::default())
            .expect(attempt);
    }
    send(
        &mut lecture,
        [Command::Slides(SlideCommand::Answer(Answer::Done(true)))],
    );
    assert_eq!(Replay::of(&reopened(lecture.copy_for_handing_out())), fresh);
}

#[test]
fn a_pictures_copy_keeps_only_the_current_branch_and_the_compared_one() {
    let mut flights = workbench(LabId::Cannon, "aim 10; fire; wait 30");
    for aim in ["aim 20", "aim 30", "aim 40"] {
        flights.pause_at(0);
        for action in [aim, "fire", "wait 30"] {
            flights
                .record_text(action, &Watchdog::default())
                .expect(action);
        }
    }
    flights.pause_at(7);
    let mut compared = Some(1);
    let copy = flights
        .copy_for_picture(&mut compared)
        .map(|it| it.expect("a scene"));
    let copy = reopened(copy);
    assert_eq!(copy.json()["state"], flights.json()["state"]);
    let tree = copy.history().tree();
    assert_eq!(tree.branches().len(), 2);
    assert_eq!(
        tree.transcript(tree.current()),
        ["aim 40", "fire", "wait 5"]
    );
    assert_eq!(
        tree.transcript(compared.expect("a branch")),
        ["aim 20", "fire", "wait 30"]
    );
}
