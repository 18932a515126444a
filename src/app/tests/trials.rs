//! A long simulation is cancelled as soon as its result is no longer needed.

use egui::{Key, Modifiers};

use super::Window;
use crate::labs::LabId;
use crate::platform::Progress;

/// A window whose Explain panel is running 100,000,000 trials, and the jobs that it started.
fn explaining() -> (Window, Vec<Progress>) {
    let mut window = Window::open(LabId::Shuffle, "size 200");
    window.press(Key::E);
    window.wait_until(|window| window.app().jobs.runner.leased().is_empty());
    window.click("Trials");
    window.click("100,000,000");
    let jobs = window.app().jobs.runner.leased();
    assert!(!jobs.is_empty() && !jobs.iter().any(Progress::is_cancelled));
    (window, jobs)
}

#[test]
fn leaving_explain_stops_its_trials() {
    for key in [Key::E, Key::Num2] {
        let (mut window, jobs) = explaining();
        window.press(key);
        assert!(jobs.iter().all(Progress::is_cancelled), "{key:?}");
    }
}

#[test]
fn an_export_of_explain_can_be_cancelled() {
    let (mut window, _) = explaining();
    window.press_with(Modifiers::COMMAND, Key::E);
    window.harness.key_press(Key::Enter);
    window.wait_until(|window| window.app().jobs.status().is_some());
    window.harness.key_press(Key::Escape);
    window.wait_until(|window| !window.app().jobs.is_busy());
    assert!(!window.home.path().join("shuffle-7.png").exists());
}
