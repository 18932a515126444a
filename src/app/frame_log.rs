//! With `STEPLAB_FRAME_LOG` set, one line on standard error for each frame, to measure the real window by.

use std::io::Write;
use std::time::Instant;

use crate::sim::Named;
use crate::workbench::Workbench;

pub(crate) struct FrameLog {
    opened: Instant,
}

impl FrameLog {
    pub(crate) fn if_wanted() -> Option<Self> {
        std::env::var_os("STEPLAB_FRAME_LOG").map(|_| Self {
            opened: Instant::now(),
        })
    }

    /// Writes `frame SECONDS BUILD_MICROSECONDS LAB STEP`.
    pub(crate) fn record(&self, began: Instant, workbench: &Workbench) {
        let (at, took) = (
            began.duration_since(self.opened).as_secs_f64(),
            began.elapsed().as_micros(),
        );
        let line = format!(
            "frame {at:.4} {took} {} {}\n",
            workbench.lab.name(),
            workbench.history().step()
        );
        _ = std::io::stderr().write_all(line.as_bytes());
    }
}
