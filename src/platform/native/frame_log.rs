//! Prints each frame's timing to standard error if `STEPLAB_FRAME_LOG` is set, for benchmarks.

use std::io::Write;
use std::time::Instant;

pub(crate) struct FrameLog {
    opened: Instant,
}

impl FrameLog {
    pub(crate) fn if_enabled() -> Option<Self> {
        std::env::var_os("STEPLAB_FRAME_LOG")?;
        Some(Self {
            opened: Instant::now(),
        })
    }

    /// Writes `frame SECONDS BUILD_MICROSECONDS LAB STEP`, for a frame that has just been built.
    pub(crate) fn record(&self, began: Instant, lab: &str, step: usize) {
        let seconds = began.duration_since(self.opened).as_secs_f64();
        let microseconds = began.elapsed().as_micros();
        let line = format!("frame {seconds:.4} {microseconds} {lab} {step}\n");
        _ = std::io::stderr().write_all(line.as_bytes());
    }
}
