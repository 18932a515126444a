//! Very long texts must not make a frame slow or large.

use egui::{Event, Key, Modifiers, Shape};
use egui_kittest::kittest::Queryable;

use super::Window;
use crate::labs::LabId;
use crate::labs::shuffle::{Algorithm, Shuffle, Shuffler};
use crate::sim::{ScriptKind, UserScript, Watchdog};
use crate::workbench::{Command, Replay};

impl Window {
    fn execute(&mut self, command: Command) {
        let workbench = &mut self.app_mut().document.workbench;
        workbench.execute(command).expect("an acceptable command");
        self.settle();
    }

    /// Stores a script under exactly this name, as a replay does, and runs it.
    fn run_stored(&mut self, name: &str, kind: ScriptKind, text: &str) {
        let workbench = &mut self.app_mut().document.workbench;
        let script = UserScript {
            name: name.to_owned(),
            kind,
            text: text.to_owned(),
        };
        workbench.scripts.insert(script).expect("a script");
        workbench
            .record_text(&format!("script {name}"), &Watchdog::default())
            .expect("a stored name");
        self.settle();
    }

    #[track_caller]
    fn assert_little_is_laid_out(&self) {
        let mut bytes = 0;
        for clipped in &self.harness.output().shapes {
            if let Shape::Text(text) = &clipped.shape {
                bytes += text.galley.text().len();
            }
        }
        assert!(bytes < 20_000, "{bytes} bytes");
    }
}

#[test]
fn a_draft_of_6_mb_is_kept_whole_and_not_laid_out() {
    let draft = "swap(0, 1);\n".repeat(500_000);
    let mut window = Window::open(LabId::Shuffle, "");
    window.execute(Command::SetDraft(Some(draft.clone())));
    window.press_with(Modifiers::COMMAND, Key::Enter);
    window.assert_little_is_laid_out();
    assert!(window.shows("too long to edit or run"));
    let saved = serde_json::to_value(Replay::of(window.workbench())).expect("a replay");
    assert!(saved["draft"] == draft);
}

#[test]
fn a_huge_paste_into_the_editor_is_refused_and_leaves_the_script() {
    let mut window = Window::open(LabId::Shuffle, "");
    window.click("Edit");
    window.type_into("Script", "swap(0, 1);");
    window
        .harness
        .event(Event::Paste("1 2 3\n".repeat(1_000_000)));
    window.settle();
    assert!(window.shows("Nothing was pasted"));
    assert_eq!(window.workbench().scripts.draft(), Some("swap(0, 1);"));
}

#[test]
fn long_scripts_and_names_are_laid_out_only_in_part() {
    let long = "x".repeat(60_000);
    for (name, kind, text) in [
        ("trace", ScriptKind::Trace, "1 2 3\n2 1 3\n".repeat(87_000)),
        ("line", ScriptKind::Script, "swap(0,1);".repeat(6_500)),
        (
            "local",
            ScriptKind::Script,
            format!("let {long} = 1;\nswap(0, 1);"),
        ),
        (
            "mistake",
            ScriptKind::Script,
            format!("swap(0, 1);\n{long}"),
        ),
        (&long, ScriptKind::Script, "swap(0, 1);".to_owned()),
    ] {
        let mut window = Window::open(LabId::Shuffle, "");
        window.run_stored(name, kind, &text);
        for key in [Key::ArrowRight, Key::D, Key::ArrowRight] {
            window.press(key);
            window.assert_little_is_laid_out();
        }
        window.click("Algorithm");
        window.assert_little_is_laid_out();
    }
}

#[test]
fn a_huge_paste_into_a_one_line_field_is_not_laid_out() {
    let mut window = Window::open(LabId::Exp, "");
    window.harness.get_by_label("x value").focus();
    window.settle();
    window.harness.event(Event::Paste("1".repeat(1_000_000)));
    window.settle();
    window.assert_little_is_laid_out();
}

#[test]
fn a_script_called_naive_does_not_replace_the_built_in_one() {
    let mut window = Window::open(LabId::Shuffle, "");
    window.run_stored("naive", ScriptKind::Script, "swap(0, 1);");
    window.click("Algorithm");
    window.click("Naive");
    let program = |window: &Window| window.workbench().state::<Shuffle>().program.clone();
    assert_eq!(program(&window), Shuffler::BuiltIn(Algorithm::Naive));
    window.click("Algorithm");
    window.click("naive (yours)");
    assert_eq!(program(&window).source(), "swap(0, 1);");
}
