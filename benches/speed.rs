//! Speed and memory with no display, beside the baselines in `peers/`. Needs `g++` and GNU `time`.
//! Words on the command line choose among the benchmarks.

mod support;

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use steplab::Session;
use support::{STEPLAB, median, output_of};

const RUNS: usize = 7;

fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

fn steplab(folder: &Path, arguments: &[&str]) -> f64 {
    seconds(|| {
        drop(output_of(
            Command::new(STEPLAB).args(arguments).current_dir(folder),
        ));
    })
}

fn typical(folder: &Path, arguments: &[&str]) -> f64 {
    median((0..RUNS).map(|_| steplab(folder, arguments)))
}

fn peak_megabytes(folder: &Path, arguments: &[&str]) -> f64 {
    output_of(
        Command::new("time")
            .args(["-f", "%M", "-o", "peak", STEPLAB])
            .args(arguments)
            .current_dir(folder),
    );
    let report = std::fs::read_to_string(folder.join("peak")).expect("GNU time's report");
    report
        .lines()
        .last()
        .and_then(|line| line.parse::<f64>().ok())
        .expect("kilobytes")
        / 1024.0
}

/// Builds a C++ baseline. Calling the result runs it, and gives the numbers that it prints.
fn peer(folder: &Path, name: &str) -> impl Fn() -> Vec<f64> + use<> {
    let (source, program) = (
        format!("{}/benches/peers/{name}.cpp", env!("CARGO_MANIFEST_DIR")),
        folder.join(name),
    );
    assert!(
        Command::new("g++")
            .args(["-O3", &source, "-o"])
            .arg(&program)
            .status()
            .expect("g++")
            .success()
    );
    move || {
        output_of(&mut Command::new(&program))
            .split_whitespace()
            .map(|word| word.parse().expect("a number"))
            .collect()
    }
}

fn trials(folder: &Path) {
    let cpp = peer(folder, "shuffle_trials");
    let ours = || {
        5e7 / steplab(
            folder,
            &[
                "analyze",
                "shuffle",
                "--algorithm",
                "fisher-yates",
                "--trials",
                "5e7",
                "--seed",
                "1",
            ],
        )
    };
    let pairs: Vec<_> = (0..RUNS).map(|_| (ours(), cpp()[0])).collect();
    let (ours, theirs) = (
        median(pairs.iter().map(|it| it.0)),
        median(pairs.iter().map(|it| it.1)),
    );
    println!(
        "shuffle trials: {:.1} million a second, C++ {:.1}: {:.1}×",
        ours / 1e6,
        theirs / 1e6,
        ours / theirs
    );
    match Command::new("python3")
        .arg(concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/benches/peers/shuffle_trials.py"
        ))
        .output()
    {
        Ok(output) if output.status.success() => {
            let rate: f64 = String::from_utf8_lossy(&output.stdout)
                .split(' ')
                .next()
                .and_then(|word| word.parse().ok())
                .expect("a rate");
            println!(
                "shuffle trials: NumPy {:.1} million a second: {:.1}×",
                rate / 1e6,
                ours / rate
            );
        }
        _ => println!("shuffle trials: NumPy is not installed, so it was left out"),
    }
}

fn pig(folder: &Path) {
    let cpp = peer(folder, "pig_solver");
    let arguments = [
        "analyze", "pig", "--first", "optimal", "--second", "optimal", "--json",
    ];
    let answer: serde_json::Value =
        serde_json::from_str(&output_of(Command::new(STEPLAB).args(arguments))).expect("JSON");
    let gap = (answer["first_wins"].as_f64().expect("a chance") - cpp()[1]).abs();
    let (ours, theirs) = (
        typical(folder, &arguments),
        median((0..RUNS).map(|_| cpp()[0])),
    );
    println!(
        "Pig solver: {:.1} ms with process start, C++ {:.1} ms without: {:.1}×; they differ by {gap:.0e}",
        ours * 1e3,
        theirs * 1e3,
        theirs / ours
    );
}

fn par(folder: &Path) {
    let slowest = (0..50)
        .map(|seed| typical(folder, &["analyze", "cannon", "--seed", &seed.to_string()]))
        .fold(0.0, f64::max);
    println!(
        "cannon par: {:.1} ms with process start, for the slowest of 50 seeds",
        slowest * 1e3
    );
}

fn seek(folder: &Path) {
    for hours in [1, 10] {
        let mut session = Session::new("cannon", 7).expect("a lab");
        while session.steps() < hours * 144_000 {
            session.act("fire; wait 340; new").expect("a shot");
        }
        session.save(folder.join("long.steplab")).expect("a file");
        // The best of three tries at each step leaves out the scheduler's interruptions.
        let steps = (0..20_000)
            .map(|index| index * 104_729 % session.steps())
            .collect::<Vec<_>>();
        let slowest = steps
            .into_iter()
            .map(|step| {
                (0..3)
                    .map(|_| seconds(|| session.seek(step)))
                    .fold(f64::MAX, f64::min)
            })
            .fold(0.0, f64::max);
        let arguments = ["run", "long.steplab"];
        let (load, memory) = (
            typical(folder, &arguments),
            peak_megabytes(folder, &arguments),
        );
        println!(
            "{hours} h of Cannon: slowest seek {:.1} µs; loads in {:.0} ms and {memory:.0} MB",
            slowest * 1e6,
            load * 1e3
        );
    }
}

fn export(folder: &Path) {
    for lab in ["exp", "pig", "memory", "shuffle", "cannon"] {
        println!(
            "PNG of the workbench, {lab}: {:.0} ms from process start",
            1e3 * typical(
                folder,
                &["export", "--lab", lab, "--seed", "7", "-o", "a.png"]
            )
        );
    }
    for (what, flags) in [("the lab alone", &["--canvas"][..]), ("the workbench", &[])] {
        let [short, long] = [1, 10].map(|times| "aim 80; fire; wait 400; new; ".repeat(times));
        let gif = |actions| {
            [
                &[
                    "export", "--lab", "cannon", "--seed", "7", "-o", "a.gif", "--do", actions,
                ],
                flags,
            ]
            .concat()
        };
        let (time, memory) = (
            typical(folder, &gif(&short)),
            [
                peak_megabytes(folder, &gif(&short)),
                peak_megabytes(folder, &gif(&long)),
            ],
        );
        println!(
            "10 s GIF of {what}: {time:.2} s, {:.2} of its length; {:.0} MB, and {:.0} MB at ten times the frames",
            time / 10.0,
            memory[0],
            memory[1]
        );
    }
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
        println!(
            "check of {lines} lines: {:.2} s and {:.0} MB",
            typical(folder, &arguments),
            peak_megabytes(folder, &arguments)
        );
    }
}

fn main() {
    let wanted: Vec<_> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let folder = tempfile::tempdir().expect("a folder");
    let all = [
        ("trials", trials as fn(&Path)),
        ("pig", pig),
        ("par", par),
        ("seek", seek),
        ("export", export),
        ("check", check),
    ];
    for (name, benchmark) in all {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            benchmark(folder.path());
        }
    }
}
