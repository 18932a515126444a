//! Starts background work, and takes in its results.

use std::path::PathBuf;
use std::time::Duration;

use super::App;
use crate::sim::Result;
use crate::views::dialogs::Dialog;
use crate::views::{Choices, Panel, Recent, Tone};
use crate::workbench::background::{Job, Progress};
use crate::workbench::checks::Report;
use crate::workbench::{Opened, Workbench};

/// Work that ends within about one frame never shows a progress dialog.
const MOMENT: Duration = Duration::from_millis(20);

pub(crate) struct Work {
    what: &'static str,
    pub job: Job<Done>,
}

pub(crate) enum Done {
    Opened {
        opened: Box<Opened>,
        file: Option<PathBuf>,
        choices: Option<Choices>,
    },
    Changed(Box<Workbench>),
    Saved(PathBuf),
    Written(String),
    Drawn(egui::ColorImage),
    Checked(Vec<Report>),
    Listed(Vec<Recent>),
    Browsed(Option<PathBuf>),
}

impl App {
    pub(super) fn start_work(
        &mut self,
        what: &'static str,
        work: impl FnOnce(&Progress) -> Result<Done> + Send + 'static,
    ) {
        self.work = Some(Work {
            what,
            job: Job::start(self.wake.clone(), work),
        });
        self.wait_for_work(MOMENT);
    }

    pub(super) fn start_errand(&mut self, errand: impl FnOnce() -> Result<Done> + Send + 'static) {
        self.errands
            .push(Job::start(self.wake.clone(), |_| errand()));
    }

    pub(super) fn collect_work(&mut self) {
        self.wait_for_work(Duration::ZERO);
        let mut results = Vec::new();
        self.errands.retain(|errand| {
            errand
                .wait(Duration::ZERO)
                .map(|result| results.push(result))
                .is_none()
        });
        for result in results {
            self.take_in(result);
        }
    }

    /// Gives work a chance to clear up its temporary files, and a screenshot to reach the disk.
    pub(super) fn abandon_work(&mut self) {
        self.work.iter().for_each(|work| work.job.progress.cancel());
        for job in self.work.iter().map(|work| &work.job).chain(&self.errands) {
            job.wait(Duration::from_secs(2));
        }
    }

    fn wait_for_work(&mut self, patience: Duration) {
        let Some(Work { what, job }) = &self.work else {
            return;
        };
        self.shell.work = Some((what, job.progress.fraction()));
        let Some(result) = job.wait(patience) else {
            return;
        };
        // A file that was finished in spite of Cancel is still worth a word.
        let is_dropped =
            job.progress.is_cancelled() && !matches!(result, Ok(Done::Saved(_) | Done::Written(_)));
        (self.work, self.shell.work) = (None, None);
        if !is_dropped {
            self.forms.dialog.take_if(|_| result.is_ok());
            self.take_in(result);
        }
        self.ctx.request_repaint();
    }

    fn take_in(&mut self, result: Result<Done>) {
        match result {
            Err(error) => self.fail(&error),
            Ok(Done::Opened {
                opened,
                file,
                choices,
            }) => {
                self.replace_workbench(*opened, file);
                if let Some(choices) = choices {
                    self.forms.choices = choices;
                }
            }
            Ok(Done::Changed(workbench)) => self.workbench = *workbench,
            Ok(Done::Saved(path)) => {
                self.notify(Tone::Done, format!("Saved {}", path.display()));
                self.file = Some(path);
            }
            Ok(Done::Written(what)) => self.notify(Tone::Done, format!("Saved {what}")),
            Ok(Done::Drawn(image)) => {
                self.ctx.copy_image(image);
                self.notify(Tone::Done, "The picture is on the clipboard.".to_owned());
            }
            Ok(Done::Checked(reports)) => {
                (
                    self.shell.reports,
                    self.forms.report,
                    self.forms.choices.panel,
                ) = (reports, 0, Panel::Check);
            }
            Ok(Done::Listed(recent)) => self.shell.recent = recent,
            Ok(Done::Browsed(path)) => match (&mut self.forms.dialog, path) {
                (Some(Dialog::Path(form)), Some(path)) => form.text = path.display().to_string(),
                // A system with no chooser answers exactly as if the user had cancelled.
                (Some(_), None) => self.notify(
                    Tone::Warning,
                    "Nothing was chosen. If no chooser appeared, use the list above.".to_owned(),
                ),
                _ => {}
            },
        }
    }
}
