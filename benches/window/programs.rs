//! Recording a student's program, beside plain debugger loops and beside only compiling it.
//!
//! Needs a JDK, g++, gdb and Python too.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use steplab::Session;

use crate::seeks::slowest_seek_seconds;
use crate::shapes::SHAPES;
use crate::support::{STEPLAB, median, output_of};
use crate::watched::{Watched, xdotool};

const RUNS: usize = 7;
const LONG_RUNS: usize = 3;
/// Each work, with the number of shuffles that takes a million steps.
const MILLION_STEPS: [(&str, usize); 3] = [
    ("StepMe.java", 10_000),
    ("step_me.cpp", 7_000),
    ("step_me.py", 10_000),
];
const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Gives the seconds that a shell command took, and what it printed.
fn timed(folder: &Path, script: &str) -> (f64, String) {
    let start = Instant::now();
    let mut shell = Command::new("sh");
    shell.args(["-ec", script]).current_dir(folder);
    let output = shell.stderr(Stdio::null()).output().expect("a shell");
    assert!(output.status.success(), "{script}");
    let text = String::from_utf8_lossy(&output.stdout).into_owned();
    (start.elapsed().as_secs_f64(), text)
}

fn copy_in(folder: &Path, source: &str) -> String {
    let name = source.rsplit('/').next().unwrap_or(source);
    let copy = folder.join(name);
    std::fs::copy(format!("{ROOT}/{source}"), &copy).expect("a copy");
    copy.display().to_string()
}

/// Gives the replay's path.
fn record(source: &str) -> String {
    let replay = format!("{source}.steplab");
    _ = std::fs::remove_file(&replay);
    output_of(Command::new(STEPLAB).args(["record", source, "--seed", "1", "--save", &replay]));
    replay
}

/// A copy of the work that shuffles this many times, and not 30.
fn longer_copy(folder: &Path, work: &str, shuffles: usize) -> String {
    let text = std::fs::read_to_string(format!("{ROOT}/benches/peers/{work}")).expect("the source");
    let folder = folder.join(shuffles.to_string());
    std::fs::create_dir_all(&folder).expect("a folder");
    std::fs::write(folder.join(work), text.replace("30", &shuffles.to_string())).expect("a copy");
    folder.join(work).display().to_string()
}

/// With building and saving.
fn steps_a_second(source: &str) -> f64 {
    let start = Instant::now();
    let replay = record(source);
    let seconds = start.elapsed().as_secs_f64();
    Session::open(replay).expect("a replay").steps() as f64 / seconds
}

fn lines_a_second(folder: &Path) {
    copy_in(folder, "benches/peers/StepJdi.java");
    copy_in(folder, "benches/peers/step_gdb.py");
    timed(folder, "javac StepJdi.java");
    let peers = [
        "javac -g StepMe.java; java StepJdi",
        "g++ -g step_me.cpp; gdb -q -batch -x step_gdb.py a.out",
    ];
    for ((work, shuffles), peer) in MILLION_STEPS.into_iter().zip(peers) {
        copy_in(folder, &format!("benches/peers/{work}"));
        let source = longer_copy(folder, work, shuffles);
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for _ in 0..LONG_RUNS {
            ours.push(steps_a_second(&source));
            // It ends with how many lines it took a second, once it had started.
            let (_, text) = timed(folder, peer);
            let words = text.lines().last().expect("a line").split(' ');
            theirs.push(
                words
                    .filter_map(|word| word.parse().ok())
                    .nth(1)
                    .expect("its speed"),
            );
        }
        let [ours, theirs] = [ours, theirs].map(median);
        println!(
            "{work}: {ours:.0} steps a second, the plain loop {theirs:.0}: {:.0}×",
            ours / theirs
        );
    }

    let (work, shuffles) = MILLION_STEPS[2];
    let source = longer_copy(folder, work, shuffles);
    let ours = median((0..LONG_RUNS).map(|_| steps_a_second(&source)));
    println!("{work}: {ours:.0} steps a second");
}

fn awkward_shapes(folder: &Path) {
    for (shape, name, text) in SHAPES {
        let seconds = [10_000, 40_000].map(|size| {
            let source = folder.join(name);
            std::fs::write(&source, text.replace("SIZE", &size.to_string())).expect("a source");
            let start = Instant::now();
            record(&source.display().to_string());
            start.elapsed().as_secs_f64()
        });
        println!(
            "{shape} in {name}: {:.2} s, and {:.2} s at four times the size",
            seconds[0], seconds[1]
        );
    }
}

impl Watched {
    /// The seconds from a key to the first frame at such a step.
    fn seconds_from_key(&self, key: &str, is_wanted: impl Fn(f64) -> bool) -> f64 {
        self.settle();
        let start = Instant::now();
        xdotool(&format!("key --delay 0 {key}"));
        let next = || self.frames.recv_timeout(Duration::from_secs(30));
        while !is_wanted(next().expect("a frame").step) {}
        start.elapsed().as_secs_f64()
    }

    /// Presses keys, and gives the step that they lead to.
    fn step_after(&self, keys: &str) -> f64 {
        self.settle();
        xdotool(&format!("key --delay 100 {keys} sleep 0.5"));
        self.frames.try_iter().last().expect("a frame").step
    }
}

fn shuffle_on_screen(folder: &Path) {
    for (name, plain) in [
        ("Shuffle.java", "javac Shuffle.java; java Shuffle"),
        ("shuffle_cout.cpp", "g++ shuffle_cout.cpp; ./a.out"),
        ("shuffle_printf.cpp", "g++ shuffle_printf.cpp; ./a.out"),
        ("shuffle.py", "python3 shuffle.py"),
    ] {
        let source = copy_in(folder, &format!("benches/recorded/{name}"));
        let window = Watched::open(STEPLAB, &["record", &source], folder);
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for _ in 0..RUNS {
            // With a changed file, R builds it anew and shows its first line.
            let text = std::fs::read_to_string(&source).expect("the source");
            std::fs::write(&source, text + "\n").expect("the source");
            window.step_after("Home");
            ours.push(window.seconds_from_key("r", |step| step == 1.0));
            window.settle();
            theirs.push(timed(folder, plain).0);
        }
        let [ours, theirs] = [ours, theirs].map(median);
        println!(
            "{name}: on screen in {ours:.2} s, compiled and run in {theirs:.2} s: {:.1}×",
            ours / theirs
        );
    }
}

fn typed_line(folder: &Path) {
    for name in ["Guess.java", "guess.cpp", "guess.py"] {
        let source = copy_in(folder, &format!("tests/data/programs/talk/{name}"));
        let (mut at_end, mut in_past) = (Vec::new(), Vec::new());
        for _ in 0..RUNS {
            let window = Watched::open(STEPLAB, &["record", &source], folder);
            let question = window.step_after("End 2");
            at_end.push(window.seconds_from_key("Return", |step| step > question));
            // Esc leaves the field, and K takes it again at the first question.
            window.step_after("Escape Home");
            let back_to_question = "Right ".repeat(question as usize) + "k 3";
            assert_eq!(window.step_after(&back_to_question), question);
            in_past.push(window.seconds_from_key("Return", |step| step > question));
        }
        let [at_end, in_past] = [at_end, in_past].map(median);
        println!(
            "{name}: a typed line is answered in {at_end:.2} s, in the past in {in_past:.2} s"
        );
    }
}

fn long_run(folder: &Path) {
    for (work, shuffles) in MILLION_STEPS {
        let source = longer_copy(folder, work, shuffles);
        let mut session = Session::open(record(&source)).expect("a replay");
        let steps = session.steps();
        let slowest = slowest_seek_seconds(&mut session);

        let window = Watched::open(STEPLAB, &["record", &source], folder);
        window.step_after("End Left Left");
        println!(
            "{work}: {steps} steps, {:.0} MB with the window, slowest seek {:.0} µs",
            window.peak_megabytes(),
            slowest * 1e6
        );
    }
}

pub(crate) fn measure(folder: &Path) {
    lines_a_second(folder);
    shuffle_on_screen(folder);
    typed_line(folder);
    long_run(folder);
    awkward_shapes(folder);
}
