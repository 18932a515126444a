//! A real window, whose frame log is read.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, ChildStderr, Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

/// One line of the frame log.
pub(crate) struct Frame {
    pub seconds: f64,
    pub microseconds: f64,
    pub step: f64,
}

fn forward_frames(log: ChildStderr, sender: &Sender<Frame>) {
    for line in BufReader::new(log).lines().map_while(Result::ok) {
        if !line.starts_with("frame ") {
            continue;
        }
        let numbers: Vec<f64> = line
            .split(' ')
            .filter_map(|word| word.parse().ok())
            .collect();
        let frame = Frame {
            seconds: numbers[0],
            microseconds: numbers[1],
            step: numbers[2],
        };
        // Nobody listens once the window is closed.
        _ = sender.send(frame);
    }
}

pub(crate) struct Watched {
    child: Child,
    pub frames: Receiver<Frame>,
    pub seconds_to_first_frame: f64,
}

impl Watched {
    pub(crate) fn open(program: impl AsRef<Path>, arguments: &[&str], home: &Path) -> Self {
        let start = Instant::now();
        let mut command = Command::new(program.as_ref());
        command
            .args(arguments)
            .env("STEPLAB_FRAME_LOG", "1")
            .env("XDG_DATA_HOME", home)
            .env("XDG_CONFIG_HOME", home);
        let mut child = command.stderr(Stdio::piped()).spawn().expect("the program");
        let log = child.stderr.take().expect("a pipe");
        let (sender, frames) = mpsc::channel();
        std::thread::spawn(move || forward_frames(log, &sender));
        frames.recv().expect("a window: is there a display?");
        Self {
            child,
            frames,
            seconds_to_first_frame: start.elapsed().as_secs_f64(),
        }
    }

    /// Waits until the frames of starting up are over.
    pub(crate) fn settle(&self) {
        self.frames_in(1);
    }

    /// The frames of the next so many seconds.
    pub(crate) fn frames_in(&self, seconds: u64) -> Vec<Frame> {
        // Throw the earlier frames away.
        while self.frames.try_recv().is_ok() {}
        std::thread::sleep(Duration::from_secs(seconds));
        self.frames.try_iter().collect()
    }

    pub(crate) fn peak_megabytes(&self) -> f64 {
        let path = format!("/proc/{}/status", self.child.id());
        let status = std::fs::read_to_string(path).expect("Linux");
        let (_, rest) = status.split_once("VmHWM:").expect("the peak of memory");
        let number = rest.split_whitespace().next().expect("a number");
        let kilobytes: f64 = number.parse().expect("kilobytes");
        kilobytes / 1024.0
    }
}

impl Drop for Watched {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

pub(crate) fn xdotool(words: &str) {
    let status = Command::new("xdotool").args(words.split(' ')).status();
    assert!(status.expect("xdotool").success());
}
