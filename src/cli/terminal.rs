//! Terminal support: exit codes, standard output that does not panic on a closed pipe, and a
//! progress bar that Ctrl+C cancels.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::sync::mpsc;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::platform::{DeferredSignals, JobRunner, Progress};
use crate::sim::{Result, escape_controls, refuse};

const BAR_LENGTH: u64 = 1_000;
const BAR_REFRESH_INTERVAL: Duration = Duration::from_millis(150);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Exit {
    Done = 0,
    Fault = 1,
    BadInput = 2,
    Unsure = 3,
}

#[derive(Debug, Default)]
pub(crate) struct Output {
    write_error: Option<io::Error>,
}

impl Output {
    /// The text may come from a student's program, so its control characters are escaped.
    pub(crate) fn write(&mut self, text: impl Display) {
        self.write_unescaped(&escape_controls(&text.to_string()));
    }

    pub(crate) fn clear_screen(&mut self) {
        self.write_unescaped("\x1b[H\x1b[J");
    }

    fn write_unescaped(&mut self, text: &str) {
        if self.is_open() {
            let mut stdout = io::stdout().lock();
            let written = stdout.write_all(text.as_bytes());
            self.write_error = written.and_then(|()| stdout.flush()).err();
        }
    }

    pub(crate) fn line(&mut self, text: impl Display) {
        self.write(format_args!("{text}\n"));
    }

    pub(crate) fn is_open(&self) -> bool {
        self.write_error.is_none()
    }

    /// Reports a failed write, such as a full disk. A closed pipe, as with `| head`, is ignored.
    pub(crate) fn finish(self) -> Result {
        if let Some(error) = self.write_error
            && error.kind() != ErrorKind::BrokenPipe
        {
            refuse!("the output cannot be written: {error}");
        }
        Ok(())
    }
}

pub(crate) fn warn(text: impl Display) {
    _ = writeln!(io::stderr(), "{}", escape_controls(&text.to_string()));
}

/// Runs `work`. If it is slow and standard error is a terminal, a progress bar is shown there. A
/// signal cancels the work, and then ends the process once the work has cleaned up.
pub(crate) fn with_progress<T: Send + 'static>(
    work: impl AsyncFnOnce(&Progress) -> Result<T> + Send + 'static,
) -> Result<T> {
    let _signals = DeferredSignals::hold();
    let (wake, woken) = mpsc::channel();
    let job = JobRunner::in_background(move || _ = wake.send(())).start(work);
    let progress = job.progress().clone();
    DeferredSignals::on_signal(move || progress.cancel());

    let style = ProgressStyle::with_template("{wide_bar} {percent}% (Ctrl+C cancels)")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(BAR_LENGTH).with_style(style);
    loop {
        _ = woken.recv_timeout(BAR_REFRESH_INTERVAL);
        if DeferredSignals::has_arrived() {
            job.progress().cancel();
        }
        if let Some(result) = job.poll() {
            bar.finish_and_clear();
            return result;
        }
        bar.set_position((job.progress().fraction() * BAR_LENGTH as f32) as u64);
    }
}
