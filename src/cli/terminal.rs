//! Standard output that survives a closed pipe, and a progress bar with Ctrl+C as its Cancel.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::sim::{Result, refuse};
use crate::workbench::background::{Job, Progress};

#[derive(Debug, Default)]
pub(crate) struct Output {
    failure: Option<io::Error>,
}

impl Output {
    pub(crate) fn write(&mut self, text: impl Display) {
        if self.failure.is_none() {
            let mut stdout = io::stdout().lock();
            self.failure = stdout
                .write_all(text.to_string().as_bytes())
                .and_then(|()| stdout.flush())
                .err();
        }
    }

    pub(crate) fn line(&mut self, text: impl Display) {
        self.write(format_args!("{text}\n"));
    }

    pub(crate) fn is_open(&self) -> bool {
        self.failure.is_none()
    }

    /// A reader that has gone away is no error. A full disk is.
    pub(crate) fn finish(self) -> Result {
        match self.failure {
            Some(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                refuse!("the output cannot be written: {error}")
            }
            _ => Ok(()),
        }
    }
}

pub(crate) fn warn(text: impl Display) {
    _ = writeln!(io::stderr(), "{text}");
}

/// Does `work`, with a bar on standard error if that is a terminal and the work takes a while.
pub(crate) fn with_progress<T: Send + 'static>(
    work: impl FnOnce(&Progress) -> Result<T> + Send + 'static,
) -> Result<T> {
    const NOTCHES: u64 = 1_000;
    let job = Job::start(Arc::new(|| {}), work);
    let progress = Arc::clone(&job.progress);
    // Without the handler Ctrl+C still ends the program, only less tidily.
    _ = ctrlc::set_handler(move || progress.cancel());
    let style = ProgressStyle::with_template("{wide_bar} {percent}% (Ctrl+C cancels)")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(NOTCHES).with_style(style);
    loop {
        if let Some(result) = job.wait(Duration::from_millis(150)) {
            bar.finish_and_clear();
            return result;
        }
        bar.set_position((job.progress.fraction() * NOTCHES as f32) as u64);
    }
}
