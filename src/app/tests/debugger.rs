//! Breakpoints, branches and the user's own code.

use egui::{Event, Key, Modifiers};

use super::Window;
use crate::labs::LabId;
use crate::labs::shuffle::Shuffle;

#[test]
fn a_breakpoint_follows_its_line_through_an_edit_of_the_script() {
    let mut window = Window::open(LabId::Shuffle, "");
    window.press(Key::D);
    window.click("Breakpoint on line 3");
    window.click("Edit");
    let draft = window.workbench().scripts.draft().expect("a draft");
    window.type_into("Script", &format!("// One\n// Two\n{draft}"));
    window.click("Run");
    assert_eq!(window.workbench().history().breakpoints().lines, [5].into());
}

#[test]
fn run_to_a_breakpoint_on_the_swap_line_and_step_back() {
    let mut window = Window::open(LabId::Shuffle, "swap 2");
    window.press(Key::D);
    window.click("Breakpoint on line 3");
    window.click("Play or pause");
    window.harness.run_steps(200);
    assert!(window.shows("Breakpoint: line 3 is about to run") && window.shows("i = 2"));
    assert_eq!(window.workbench().history().step(), 5);

    for _ in 0..3 {
        window.click("Step back");
    }
    let shuffle = window.workbench().state::<Shuffle>();
    let j = shuffle
        .items
        .iter()
        .position(|&item| item == 1)
        .expect("the value 1");
    assert!(
        window.shows("i = 0")
            && window.shows(&format!("j = {j}"))
            && window.shows(&format!("items = {} 2 3", j + 1))
    );
    assert_eq!(
        (shuffle.red_rows(), shuffle.outlined_rows()),
        (vec![0, j], vec![])
    );
}

#[test]
fn a_click_on_an_event_or_the_scrubber_goes_there() {
    let mut window = Window::open(LabId::Cannon, "wait 10; fire; wait 189");
    window.click_containing("Ball 1 is fired");
    assert_eq!(window.workbench().history().step(), 11);
    window.click("Timeline");
    assert_eq!(window.workbench().history().step(), 100);
}

#[test]
fn branches_are_listed_compared_switched_and_deleted() {
    let mut window = Window::open(LabId::Pig, "dice 4 1; roll; roll");
    for key in [Key::D, Key::ArrowLeft, Key::H, Key::P] {
        window.press(key);
    }
    window.click_containing("Compare");
    assert!(
        window.shows("Your score")
            && window.shows("0 points")
            && window.shows("4 points")
            && window.shows("The same in both: rival's score")
    );
    window.click_containing("Branch 0 You 0");
    assert_eq!(window.workbench().history().tree().current(), 0);
    window.click("Delete");
    window.click("Delete branch 1 for good");
    assert_eq!(window.workbench().history().tree().branches().len(), 1);
}

#[test]
fn an_edited_script_shows_its_bias_and_a_syntax_error_keeps_the_draft() {
    let mut window = Window::open(LabId::Shuffle, "size 3");
    window.press(Key::E);
    window.wait_until(|window| window.shows("Fair: its 6 paths"));
    window.click("Edit");
    window.type_into("Script", "for i in 0..n { swap(i, random(0, n) }");
    window.press_with(Modifiers::COMMAND, Key::Enter);
    assert!(window.shows("Line 1: syntax error") && window.workbench().scripts.draft().is_some());
    window.type_into("Script", "for i in 0..n { swap(i, random(0, n)); }");
    window.click("Run");
    window.wait_until(|window| window.shows("27 paths cannot split evenly"));
}

#[test]
fn pasted_output_gets_its_verdict() {
    let mut window = Window::open(LabId::Shuffle, "");
    window.press(Key::C);
    window
        .harness
        .event(Event::Paste(crate::labs::testing::data(
            "samples/shuffle/cpp-naive.txt",
        )));
    window.settle();
    assert!(
        window.shows("Fault")
            && window.shows("Naive swap")
            && window.shows("Where the program's items end")
    );
}

#[test]
fn a_printed_sum_is_checked_against_the_current_x_and_n() {
    let mut window = Window::open(LabId::Exp, "x 2");
    window.press(Key::C);
    window
        .harness
        .event(Event::Paste("6,266666666666667\r\n".to_owned()));
    window.settle();
    assert!(window.shows("Missing one") && window.shows("Your sum among the right ones"));
}
