//! The real window beside a bare eframe window with one plot.
//!
//! Needs Linux, a display and `xdotool`. With the word `programs` it measures recording instead,
//! with `diagrams` the diagram of Your code, with `marking` the marking screen, and with `actions`
//! the wait after each key.

mod actions;
mod diagrams;
mod marking;
mod programs;
#[path = "../support/seeks.rs"]
mod seeks;
mod shapes;
#[path = "../support/mod.rs"]
mod support;
mod watched;

use std::path::Path;
use std::process::Command;

use support::{STEPLAB, median, output_of};
use watched::{Watched, xdotool};

const START_UP_RUNS: usize = 11;

struct Bare;

impl eframe::App for Bare {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let points: Vec<_> = (0..200).map(f64::from).map(|x| [x, x.sqrt()]).collect();
        let line = egui_plot::Line::new("", points);
        egui::CentralPanel::default().show(ui, |ui| {
            egui_plot::Plot::new("plot").show(ui, |plot| plot.line(line))
        });
        eprintln!("frame 0 0 bare 0");
    }
}

fn run_bare_window() {
    let options = eframe::NativeOptions {
        viewport: egui::ViewportBuilder::default().with_inner_size([1280.0, 800.0]),
        ..Default::default()
    };
    eframe::run_native("bare", options, Box::new(|_| Ok(Box::new(Bare)))).expect("a window");
}

/// The figures of several starts of one program.
#[derive(Default)]
struct Starts {
    milliseconds: Vec<f64>,
    megabytes: Vec<f64>,
}

impl Starts {
    fn measure(&mut self, program: impl AsRef<Path>, arguments: &[&str], home: &Path) {
        let window = Watched::open(program, arguments, home);
        window.settle();
        self.milliseconds.push(window.seconds_to_first_frame * 1e3);
        self.megabytes.push(window.peak_megabytes());
    }
}

fn print_medians(what: &str, ours: Vec<f64>, bare: Vec<f64>) {
    let ours = median(ours);
    let bare = median(bare);
    println!(
        "{what}: {ours:.0}, bare window {bare:.0}: {:.2}×",
        ours / bare
    );
}

fn start_up(home: &Path) {
    let this_program = std::env::current_exe().expect("this program");
    let mut ours = Starts::default();
    let mut bare = Starts::default();
    for _ in 0..START_UP_RUNS {
        ours.measure(STEPLAB, &[], home);
        bare.measure(&this_program, &["bare"], home);
    }
    print_medians("first frame (ms)", ours.milliseconds, bare.milliseconds);
    print_medians("peak memory (MB)", ours.megabytes, bare.megabytes);
}

fn clock(home: &Path) {
    let window = Watched::open(STEPLAB, &["--lab", "cannon"], home);
    window.settle();
    let frames = window.frames_in(20);
    let first = &frames[0];
    let last = &frames[frames.len() - 1];
    let rate = (last.step - first.step) / (last.seconds - first.seconds);
    println!(
        "cannon: {rate:.2} ticks a second, in {} frames",
        frames.len()
    );
}

fn idle_frames(home: &Path) {
    let labs = ["exp", "pig", "memory", "shuffle"].map(|lab| vec!["--lab", lab]);
    for arguments in labs.into_iter().chain([vec![], vec!["--lesson", "euler"]]) {
        let window = Watched::open(STEPLAB, &arguments, home);
        window.settle();
        let frames = window.frames_in(3).len();
        println!("{arguments:?}, waiting for the user: {frames} frames in 3 s");
    }
}

/// Actions that make about an hour of play when they are repeated.
struct Hour {
    lab: &'static str,
    actions: &'static str,
    repeats: usize,
}

const HOURS: [Hour; 6] = [
    Hour {
        lab: "exp",
        actions: "x -20; n 0; term 100",
        repeats: 36,
    },
    Hour {
        lab: "pig",
        actions: "new; dice 5 5 1 6 6 6 6; roll; roll; roll; wait 120; dice 3; roll",
        repeats: 600,
    },
    Hour {
        lab: "memory",
        actions: "table fixed; flip 1 1; flip 1 2; wait 80; flip 1 1; flip 4 2",
        repeats: 900,
    },
    Hour {
        lab: "shuffle",
        actions: "new; swap 20",
        repeats: 180,
    },
    Hour {
        lab: "cannon",
        actions: "new; aim 80; fire; wait 200",
        repeats: 720,
    },
    Hour {
        lab: "program",
        actions: "example sort; line 100",
        repeats: 36,
    },
];

fn median_frame_milliseconds(arguments: &[&str], home: &Path) -> f64 {
    let window = Watched::open(STEPLAB, arguments, home);
    window.settle();
    // Moving the pointer asks for frames, and changes nothing.
    for x in 600..640 {
        xdotool(&format!("mousemove {x} 500 sleep 0.03"));
    }
    let frames = window.frames.try_iter();
    median(frames.map(|frame| frame.microseconds / 1e3))
}

fn frame_times(home: &Path) {
    let file = home.join("hour.steplab").display().to_string();
    for Hour {
        lab,
        actions,
        repeats,
    } in HOURS
    {
        let actions = [actions].repeat(repeats).join(";");
        let mut play = Command::new(STEPLAB);
        play.args(["run", "--lab", lab, "--seed", "7"]);
        play.args(["--save", &file, "--do", &actions]);
        output_of(&mut play);

        let mut times = Vec::new();
        for panel in ["play", "debug", "explain"] {
            let milliseconds = median_frame_milliseconds(&[&file, "--panel", panel], home);
            times.push(format!("{panel} {milliseconds:.2}"));
        }
        let times = times.join(", ");
        println!("{lab}, building a frame after an hour of play (ms): {times}");
    }
}

fn slide_times(home: &Path) {
    let mut times = Vec::new();
    for line in output_of(Command::new(STEPLAB).arg("lessons")).lines() {
        let lesson = line.split(' ').next().expect("a name");
        // Every lesson has as many.
        for slide in ["1", "2", "3", "4", "5", "6"] {
            times.push(median_frame_milliseconds(
                &["--lesson", lesson, "--slide", slide],
                home,
            ));
        }
    }
    let slowest = times.iter().copied().fold(0.0, f64::max);
    println!(
        "building a frame of a slide (ms): median {:.2}, slowest slide {slowest:.2}",
        median(times)
    );
}

fn main() {
    if std::env::args().any(|word| word == "bare") {
        run_bare_window();
        return;
    }
    let home = tempfile::tempdir().expect("a folder");
    for word in std::env::args() {
        match word.as_str() {
            "programs" => return programs::measure(home.path()),
            "marking" => return marking::measure(home.path()),
            "diagrams" => return diagrams::measure(home.path()),
            "actions" => return actions::measure(home.path()),
            _ => {}
        }
    }
    start_up(home.path());
    clock(home.path());
    idle_frames(home.path());
    frame_times(home.path());
    slide_times(home.path());
}
