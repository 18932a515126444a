//! The real window beside a bare eframe window with one plot. Needs Linux, a display and `xdotool`.

mod support;

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use support::{STEPLAB, median, output_of};

struct Bare;

impl eframe::App for Bare {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let line = egui_plot::Line::new(
            "",
            (0..200)
                .map(|x| [f64::from(x), f64::from(x).sqrt()])
                .collect::<Vec<_>>(),
        );
        egui::CentralPanel::default().show(ui, |ui| {
            egui_plot::Plot::new("plot").show(ui, |plot| plot.line(line))
        });
        eprintln!("frame 0 0 bare 0");
    }
}

struct Frame {
    seconds: f64,
    microseconds: f64,
    step: f64,
}

/// A window whose frame log is being read.
struct Watched {
    child: Child,
    frames: Receiver<Frame>,
    until_first_frame: f64,
}

impl Watched {
    fn open(program: impl AsRef<Path>, arguments: &[&str], home: &Path) -> Self {
        let start = Instant::now();
        let mut command = Command::new(program.as_ref());
        command
            .args(arguments)
            .env("STEPLAB_FRAME_LOG", "1")
            .env("XDG_DATA_HOME", home)
            .env("XDG_CONFIG_HOME", home);
        let mut child = command.stderr(Stdio::piped()).spawn().expect("the program");
        let (log, (sender, frames)) = (
            BufReader::new(child.stderr.take().expect("a pipe")),
            mpsc::channel(),
        );
        std::thread::spawn(move || {
            for line in log
                .lines()
                .map_while(Result::ok)
                .filter(|line| line.starts_with("frame "))
            {
                let numbers: Vec<f64> = line
                    .split(' ')
                    .filter_map(|word| word.parse().ok())
                    .collect();
                _ = sender.send(Frame {
                    seconds: numbers[0],
                    microseconds: numbers[1],
                    step: numbers[2],
                });
            }
        });
        frames.recv().expect("a window: is there a display?");
        Self {
            child,
            frames,
            until_first_frame: start.elapsed().as_secs_f64(),
        }
    }

    fn frames_in(&self, seconds: u64) -> Vec<Frame> {
        self.frames.try_iter().for_each(drop);
        std::thread::sleep(Duration::from_secs(seconds));
        self.frames.try_iter().collect()
    }

    fn peak_megabytes(&self) -> f64 {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).expect("Linux");
        status
            .split("VmHWM:")
            .nth(1)
            .and_then(|rest| rest.split_whitespace().next()?.parse::<f64>().ok())
            .expect("kilobytes")
            / 1024.0
    }
}

impl Drop for Watched {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

fn start_up(home: &Path) {
    let measure = |window: Watched| {
        (
            window.frames_in(1),
            [window.until_first_frame * 1e3, window.peak_megabytes()],
        )
            .1
    };
    let bare = std::env::current_exe().expect("this program");
    let runs: Vec<_> = (0..11)
        .map(|_| {
            [
                measure(Watched::open(STEPLAB, &[], home)),
                measure(Watched::open(&bare, &["bare"], home)),
            ]
        })
        .collect();
    for (index, what) in ["first frame (ms)", "peak memory (MB)"]
        .into_iter()
        .enumerate()
    {
        let [ours, bare] = [0, 1].map(|side| median(runs.iter().map(|run| run[side][index])));
        println!(
            "{what}: {ours:.0}, bare window {bare:.0}: {:.2}×",
            ours / bare
        );
    }
}

fn clock(home: &Path) {
    let window = Watched::open(STEPLAB, &["--lab", "cannon"], home);
    window.frames_in(1);
    let frames = window.frames_in(20);
    let (first, last) = (&frames[0], &frames[frames.len() - 1]);
    println!(
        "cannon: {:.2} ticks a second, in {} frames",
        (last.step - first.step) / (last.seconds - first.seconds),
        frames.len()
    );
    drop(window);
    for lab in ["exp", "pig", "memory", "shuffle"] {
        let window = Watched::open(STEPLAB, &["--lab", lab], home);
        window.frames_in(1);
        println!(
            "{lab}, waiting for the player: {} frames in 3 s",
            window.frames_in(3).len()
        );
    }
}

fn frame_times(home: &Path) {
    let hours = [
        ("exp", "x -20; n 0; term 100", 36),
        (
            "pig",
            "new; dice 5 5 1 6 6 6 6; roll; roll; roll; wait 120; dice 3; roll",
            600,
        ),
        (
            "memory",
            "table fixed; flip 1 1; flip 1 2; wait 80; flip 1 1; flip 4 2",
            900,
        ),
        ("shuffle", "new; swap 20", 180),
        ("cannon", "new; aim 80; fire; wait 200", 720),
    ];
    for (lab, actions, repeats) in hours {
        let file = home.join("hour.steplab").display().to_string();
        output_of(Command::new(STEPLAB).args([
            "run",
            "--lab",
            lab,
            "--seed",
            "7",
            "--save",
            &file,
            "--do",
            &[actions].repeat(repeats).join(";"),
        ]));
        let times = ["play", "debug", "explain"].map(|panel| {
            let window = Watched::open(STEPLAB, &[&file, "--panel", panel], home);
            window.frames_in(1);
            // Moving the pointer asks for frames, and changes nothing.
            for x in 0..40 {
                Command::new("xdotool")
                    .args(["mousemove", &(600 + x).to_string(), "500", "sleep", "0.03"])
                    .status()
                    .expect("xdotool");
            }
            format!(
                "{panel} {:.2}",
                median(
                    window
                        .frames
                        .try_iter()
                        .map(|frame| frame.microseconds / 1e3)
                )
            )
        });
        println!(
            "{lab}, building a frame after an hour of play (ms): {}",
            times.join(", ")
        );
    }
}

fn main() {
    if std::env::args().any(|word| word == "bare") {
        let options = eframe::NativeOptions {
            viewport: egui::ViewportBuilder::default().with_inner_size([1280.0, 800.0]),
            ..Default::default()
        };
        return eframe::run_native("bare", options, Box::new(|_| Ok(Box::new(Bare))))
            .expect("a window");
    }
    let home = tempfile::tempdir().expect("a folder");
    start_up(home.path());
    clock(home.path());
    frame_times(home.path());
}
