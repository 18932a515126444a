//! The Check panel.

use egui::{Event, Key, Role};
use egui_kittest::kittest::Queryable;

use super::Window;
use super::files::drop_files;
use crate::labs::LabId;
use crate::labs::shuffle::Shuffle;
use crate::labs::testing::{data, lab_of};
use crate::views::options::Panel;

/// A window in which a folder of two students' outputs has been checked.
fn with_a_class() -> Window {
    let mut window = Window::open(LabId::Shuffle, "");
    let class = window.home.path().join("class");
    std::fs::create_dir(&class).expect("a folder");
    for (student, output) in [("Zoë", "before-after"), ("ann", "reseed")] {
        let text = data(&format!("orders/shuffle-{output}.txt"));
        std::fs::write(class.join(student), text).expect("a file");
    }
    drop_files(&mut window, &[class]);
    window
}

#[test]
fn the_reports_wait_while_another_tab_is_open() {
    let mut window = with_a_class();
    window.press(Key::Num5);
    assert_eq!(window.workbench().lab, LabId::Cannon);
    assert!(!window.shows("2 files"));
    window.press(Key::Num4);
    assert!(
        !window.shows("2 files"),
        "students' names wait until they are asked for"
    );
    window.click("Show 2 checked files again");
    assert!(window.shows("2 files: 1 pass, 1 fault"));
    assert!(window.shows("Read as 500 orders of 8 items; the sorted line before each"));
}

#[test]
fn a_saved_mark_sheet_starts_with_the_mark_that_excel_needs() {
    let mut window = with_a_class();
    window.click("Save mark sheet…");
    window.click("Save");
    let sheet = std::fs::read_to_string(window.home.path().join("marks.csv")).expect("a sheet");
    assert!(sheet.starts_with("\u{feff}file,verdict,causes,explanation,reading"));
    assert!(sheet.contains("Zoë,pass,"));
}

#[test]
fn a_run_that_was_printed_after_each_swap_can_be_stepped_through() {
    let mut window = Window::open(LabId::Shuffle, "");
    window.press(Key::C);
    let run = "1. C B A D E\n2. C E A D B\n3. C E D A B\n4. C E D B A\n";
    window.harness.event(Event::Paste(run.to_owned()));
    window.settle();
    window.click("Step through it");
    assert_eq!(window.app().ui_state.panel(), Panel::Debug);
    window.press(Key::Space);
    let shuffle: &Shuffle = lab_of(window.workbench().history());
    assert_eq!(shuffle.items, [3, 2, 1, 4, 5]);
}

#[test]
fn a_table_that_is_pasted_into_the_field_for_a_sum_keeps_its_rows() {
    let mut window = Window::open(LabId::Exp, "x 2; n 3");
    window.press(Key::C);
    let fields = window.harness.get_all_by_role(Role::TextInput);
    fields.last().expect("the field for the output").focus();
    window.settle();
    let table = data("outputs/exp-table.txt");
    window.harness.event(Event::Paste(table));
    window.settle();
    assert!(window.shows("in the last of 3 rows"));
}

fn with_pasted(lab: LabId, commands: &str, text: &str) -> Window {
    let mut window = Window::open(lab, commands);
    window.press(Key::C);
    window.harness.event(Event::Paste(text.to_owned()));
    window.settle();
    window
}

#[test]
fn a_verdict_names_its_x_and_goes_when_x_changes_or_the_text_is_cleared() {
    let mut window = with_pasted(LabId::Exp, "x 2; n 5", "7.26667");
    assert!(window.shows("Read as the sum 7.26667, for x = 2 and n = 5"));
    window.press(Key::Space);
    assert!(!window.shows("Read as") && !window.shows("checked file"));
    window.click("Check it");
    assert!(window.shows("Read as the sum 7.26667, for x = 2 and n = 6"));
    window.click("Clear");
    assert!(!window.shows("Read as") && !window.shows("checked file"));
}

#[test]
fn editing_the_text_drops_the_verdict_and_keeps_the_keyboard() {
    let mut window = with_pasted(LabId::Exp, "x 2; n 5", "7.2");
    let fields = window.harness.get_all_by_role(Role::TextInput);
    fields.last().expect("the field for the output").focus();
    window.settle();
    window.press(Key::End);
    window.harness.event(Event::Text("6".to_owned()));
    window.settle();
    assert!(!window.shows("Read as"));
    window.enter("667");
    assert!(window.shows("Read as the sum 7.26667"));
}

#[test]
fn only_a_pass_is_shown_beside_a_chart_that_says_no_bias() {
    let cycles = "2 3 4 5 1\n3 4 5 1 2\n5 1 2 3 4\n4 5 1 2 3\n".repeat(4);
    let window = with_pasted(LabId::Shuffle, "", &cycles);
    assert!(window.shows("one single cycle") && window.shows("items end"));
    assert!(!window.shows("no bias"));
    let fair = data("orders/shuffle-before-after.txt");
    assert!(with_pasted(LabId::Shuffle, "", &fair).shows("no bias beyond luck"));
}
