//! Cancel unblocks the window immediately, and the job stops afterwards.

use std::sync::mpsc;

use egui::Key;

use super::Window;
use crate::app::jobs::JobResult;
use crate::labs::LabId;
use crate::workbench::Workbench;

#[test]
fn cancel_does_not_wait_for_a_blocked_job() {
    let mut window = Window::open(LabId::Pig, "dice 4 5; roll");
    let (release, gate) = mpsc::channel::<()>();
    let (sender, results) = mpsc::channel();
    let jobs = &mut window.app_mut().jobs;
    jobs.start_modal("Stuck", async move |progress| {
        gate.recv().expect("the release");
        sender
            .send(progress.is_cancelled())
            .expect("the test is listening");
        Ok(JobResult::Changed(Box::new(Workbench::new(1, LabId::Exp))))
    });
    window.wait_until(|window| window.shows("Stuck"));
    window.click("Cancel");
    assert!(!window.shows("Stuck"));
    window.press(Key::R);
    assert_eq!(window.workbench().history().step(), 3);

    release.send(()).expect("the job is waiting");
    assert_eq!(results.recv(), Ok(true));
    window.wait_until(|window| !window.app().jobs.has_stopping_jobs());
    assert_eq!(window.workbench().seed, 7, "its late result is dropped");
}
