//! Speed and memory with no display, beside the baselines in `peers/`.
//!
//! Needs `g++` and GNU `time`, and for marking a JDK and Python. Words on the command line choose among the benchmarks.

mod exercise;
#[path = "../tests/cli/orders/layouts.rs"]
mod layouts;
mod marking;
mod replays;
#[path = "support/seeks.rs"]
mod seeks;
mod support;

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use seeks::slowest_seek_seconds;
use steplab::Session;
use support::{STEPLAB, median, output_of};

const RUNS: usize = 7;
const PEERS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/peers");
const TICKS_PER_HOUR: usize = 144_000;

fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

fn seconds_of_steplab(folder: &Path, arguments: &[&str]) -> f64 {
    seconds(|| {
        output_of(Command::new(STEPLAB).args(arguments).current_dir(folder));
    })
}

fn median_seconds(folder: &Path, arguments: &[&str]) -> f64 {
    median((0..RUNS).map(|_| seconds_of_steplab(folder, arguments)))
}

fn peak_megabytes(folder: &Path, arguments: &[&str]) -> f64 {
    let mut time = Command::new("time");
    time.args(["-f", "%M", "-o", "peak", STEPLAB]);
    output_of(time.args(arguments).current_dir(folder));
    let report = std::fs::read_to_string(folder.join("peak")).expect("GNU time's report");
    let last_line = report.lines().last().expect("a line");
    let kilobytes: f64 = last_line.parse().expect("kilobytes");
    kilobytes / 1024.0
}

/// Builds a C++ baseline, and gives the path of the program.
fn build_peer(folder: &Path, name: &str) -> PathBuf {
    let source = format!("{PEERS}/{name}.cpp");
    let program = folder.join(name);
    let mut compiler = Command::new("g++");
    compiler.args(["-O3", &source, "-o"]).arg(&program);
    assert!(compiler.status().expect("g++").success());
    program
}

/// The numbers that a baseline prints.
fn run_peer(program: &Path) -> Vec<f64> {
    output_of(&mut Command::new(program))
        .split_whitespace()
        .map(|word| word.parse().expect("a number"))
        .collect()
}

/// Trials a second, if the Python baseline can run here.
fn numpy_rate() -> Option<f64> {
    let script = format!("{PEERS}/shuffle_trials.py");
    let output = Command::new("python3").arg(script).output().ok()?;
    if !output.status.success() {
        return None;
    }
    let text = String::from_utf8_lossy(&output.stdout);
    let first_word = text.split(' ').next().unwrap_or_default();
    Some(first_word.parse().expect("a rate"))
}

fn trials(folder: &Path) {
    let peer = build_peer(folder, "shuffle_trials");
    let line = "analyze shuffle --algorithm fisher-yates --trials 5e7 --seed 1";
    let arguments: Vec<_> = line.split(' ').collect();
    // The two take turns, so that a busy spell of the machine slows both.
    let mut our_rates = Vec::new();
    let mut cpp_rates = Vec::new();
    for _ in 0..RUNS {
        our_rates.push(5e7 / seconds_of_steplab(folder, &arguments));
        cpp_rates.push(run_peer(&peer)[0]);
    }
    let ours = median(our_rates);
    let cpp = median(cpp_rates);
    println!(
        "shuffle trials: {:.1} million a second, C++ {:.1}: {:.1}×",
        ours / 1e6,
        cpp / 1e6,
        ours / cpp
    );
    if let Some(numpy) = numpy_rate() {
        println!(
            "shuffle trials: NumPy {:.1} million a second: {:.1}×",
            numpy / 1e6,
            ours / numpy
        );
    } else {
        println!("shuffle trials: NumPy is not installed, so it was left out");
    }
}

fn pig(folder: &Path) {
    // The baseline prints its seconds, and then the first player's chance.
    let peer = build_peer(folder, "pig_solver");
    let arguments = [
        "analyze", "pig", "--first", "optimal", "--second", "optimal", "--json",
    ];
    let output = output_of(Command::new(STEPLAB).args(arguments));
    let answer: serde_json::Value = serde_json::from_str(&output).expect("JSON");
    let our_chance = answer["first_wins"].as_f64().expect("a chance");
    let gap = (our_chance - run_peer(&peer)[1]).abs();
    let ours = median_seconds(folder, &arguments);
    let cpp = median((0..RUNS).map(|_| run_peer(&peer)[0]));
    println!(
        "Pig solver: {:.1} ms with process start, C++ {:.1} ms without: {:.1}×; they differ by \
         {gap:.0e}",
        ours * 1e3,
        cpp * 1e3,
        cpp / ours
    );
}

fn par(folder: &Path) {
    let mut slowest: f64 = 0.0;
    for seed in 0..50 {
        let arguments = ["analyze", "cannon", "--seed", &seed.to_string()];
        slowest = slowest.max(median_seconds(folder, &arguments));
    }
    println!(
        "cannon par: {:.1} ms with process start, for the slowest of 50 seeds",
        slowest * 1e3
    );
}

fn seek(folder: &Path) {
    for hours in [1, 10] {
        let mut session = Session::new("cannon", 7).expect("a lab");
        while session.steps() < hours * TICKS_PER_HOUR {
            session.act("fire; wait 340; new").expect("a shot");
        }
        session.save(folder.join("long.steplab")).expect("a file");
        let slowest = slowest_seek_seconds(&mut session);
        let arguments = ["run", "long.steplab"];
        let load = median_seconds(folder, &arguments);
        let memory = peak_megabytes(folder, &arguments);
        println!(
            "{hours} h of Cannon: slowest seek {:.1} µs; loads in {:.0} ms and {memory:.0} MB",
            slowest * 1e6,
            load * 1e3
        );
    }
}

fn export(folder: &Path) {
    for lab in ["exp", "pig", "memory", "shuffle", "cannon"] {
        let arguments = ["export", "--lab", lab, "--seed", "7", "-o", "a.png"];
        let milliseconds = 1e3 * median_seconds(folder, &arguments);
        println!("PNG of the workbench, {lab}: {milliseconds:.0} ms from process start");
    }
    export_gif(folder, "the lab alone", &["--canvas"]);
    export_gif(folder, "the workbench", &[]);
}

fn export_gif(folder: &Path, what: &str, flags: &[&str]) {
    let ten_seconds = "aim 80; fire; wait 400; new; ";
    let ten_times_longer = ten_seconds.repeat(10);
    let export = ["export", "--lab", "cannon", "--seed", "7", "-o", "a.gif"];
    let short = [&export[..], &["--do", ten_seconds], flags].concat();
    let long = [&export[..], &["--do", &ten_times_longer], flags].concat();

    let time = median_seconds(folder, &short);
    let short_memory = peak_megabytes(folder, &short);
    let long_memory = peak_megabytes(folder, &long);
    println!(
        "10 s GIF of {what}: {time:.2} s, {:.2} of its length; {short_memory:.0} MB, and \
         {long_memory:.0} MB at ten times the frames",
        time / 10.0
    );
}

fn check(folder: &Path) {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut items: Vec<_> = (1..=20).map(|item| item.to_string()).collect();
    for lines in [100_000, 1_000_000] {
        let mut file = BufWriter::new(File::create(folder.join("orders.txt")).expect("a file"));
        for _ in 0..lines {
            items.shuffle(&mut random);
            writeln!(file, "{}", items.join(" ")).expect("room on the disk");
        }
        drop(file);
        let arguments = ["check", "shuffle", "orders.txt"];
        let time = median_seconds(folder, &arguments);
        let memory = peak_megabytes(folder, &arguments);
        println!("check of {lines} lines: {time:.2} s and {memory:.0} MB");
    }
}

/// A million lines in each way of printing, or as many as a file may hold.
fn layouts(folder: &Path) {
    const MOST_BYTES: usize = 255 << 20;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut items: Vec<_> = (1..=20).collect();
    for (name, layout) in layouts::LAYOUTS {
        let mut text = String::new();
        let mut lines = 0;
        let mut run = 0;
        while lines < 1_000_000 && text.len() < MOST_BYTES {
            items.shuffle(&mut random);
            run += 1;
            let printed = layout(run, &items);
            lines += printed.lines().count();
            text.push_str(&printed);
        }
        std::fs::write(folder.join("orders.txt"), &text).expect("room on the disk");
        let arguments = ["check", "shuffle", "orders.txt"];
        let time = median((0..3).map(|_| seconds_of_steplab(folder, &arguments)));
        let megabytes = text.len() >> 20;
        println!("check of {lines} lines, {name}: {time:.2} s for {megabytes} MB");
    }
}

/// Takes a folder to work in.
type Benchmark = fn(&Path);

const BENCHMARKS: [(&str, Benchmark); 14] = [
    ("trials", trials),
    ("pig", pig),
    ("par", par),
    ("seek", seek),
    ("growth", replays::growth),
    ("worst", replays::worst),
    ("export", export),
    ("check", check),
    ("layouts", layouts),
    ("exercise", exercise::class),
    ("large-exercise", exercise::memory),
    ("causes", exercise::causes::search),
    ("class", marking::class),
    ("large-class", marking::memory),
];

fn main() {
    // Cargo adds `--bench`.
    let wanted: Vec<_> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let folder = tempfile::tempdir().expect("a folder");
    for (name, benchmark) in BENCHMARKS {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            benchmark(folder.path());
        }
    }
}
