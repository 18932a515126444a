//! Marking a class, beside only compiling its programs one by one.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::support::STEPLAB;
use crate::{seconds, seconds_of_steplab};

const PROGRAMS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/marking");
const STAND_INS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/runner/cpp/harness");
const LABS: [&str; 5] = ["exp", "pig", "memory", "shuffle", "cannon"];
const STUDENTS: usize = 60;

/// Each program as it is, and with each of its changes but those that stop it compiling.
fn programs_of(lab: &str) -> Vec<(String, String)> {
    let read =
        |name: &str| std::fs::read_to_string(format!("{PROGRAMS}/{lab}/{name}")).expect(name);
    let changes: Vec<Value> = serde_json::from_str(&read("changes.json")).expect("a list");
    let mut programs = Vec::new();
    for change in changes.iter().filter(|change| change["rule"] != "compiles") {
        let [name, from, to] =
            ["program", "from", "to"].map(|field| change[field].as_str().expect(field));
        if programs.iter().all(|(known, _)| known != name) {
            programs.push((name.to_owned(), read(name)));
        }
        programs.push((name.to_owned(), read(name).replace(from, to)));
    }
    programs
}

/// Gives each student's file. No two are the same text.
fn write_class(class: &Path, lab: &str, students: usize) -> Vec<PathBuf> {
    let programs = programs_of(lab);
    let hand_in = |student: usize| {
        let (name, text) = &programs[student * programs.len() / students];
        let folder = class.join(student.to_string());
        std::fs::create_dir_all(&folder).expect("a folder");
        let text = format!("{text}{}", "\n".repeat(student));
        std::fs::write(folder.join(name), text).expect(name);
        folder.join(name)
    };
    (0..students).map(hand_in).collect()
}

/// A program that draws is linked with the stand-in for its library, built beforehand.
fn compile(source: &Path, folder: &Path) {
    let draws = std::fs::read_to_string(source)
        .expect("a source")
        .contains("fssimplewindow");
    let words: &[&str] = match source.extension().and_then(|extension| extension.to_str()) {
        Some("java") => &["javac", "-d", "."],
        Some("py") => &["python3", "-X", "pycache_prefix=.", "-m", "py_compile"],
        _ if draws => &["g++", "-I", STAND_INS, "window.o", "harness.o", "chance.o"],
        _ => &["g++"],
    };
    let mut command = Command::new(words[0]);
    command.args(&words[1..]);
    let status = command
        .arg(source)
        .current_dir(folder)
        .stderr(Stdio::null())
        .status();
    assert!(
        status.expect("a compiler").success(),
        "{}",
        source.display()
    );
}

pub(crate) fn class(folder: &Path) {
    let parts = ["window.cpp", "harness.c", "chance.c"].map(|name| format!("{STAND_INS}/{name}"));
    let built = Command::new("gcc")
        .arg("-c")
        .args(parts)
        .current_dir(folder)
        .status();
    assert!(built.expect("gcc").success());
    for lab in LABS {
        let sources = write_class(&folder.join(lab), lab, STUDENTS);
        let compiling = seconds(|| sources.iter().for_each(|source| compile(source, folder)));
        let marking = seconds_of_steplab(folder, &["mark", lab, "--class", lab]);
        println!(
            "{lab}: {STUDENTS} marked in {marking:.1} s, compiled in {compiling:.1} s: {:.1}×",
            marking / compiling
        );
    }
}

/// The peak of steplab's own process. What it runs is the same for any size of class.
pub(crate) fn memory(folder: &Path) {
    for students in [STUDENTS, 10 * STUDENTS] {
        let name = format!("class-{students}");
        write_class(&folder.join(&name), "exp", students);
        let (time, megabytes) = own_peak(
            folder,
            &["mark", "exp", "--class", &name, "--json", "--no-causes"],
        );
        println!("{students} students: {time:.0} s, {megabytes:.1} MB");
    }
}

/// GNU `time` would give the peak of the largest compiler, so Linux is asked while it runs.
pub(crate) fn own_peak(folder: &Path, arguments: &[&str]) -> (f64, f64) {
    let mut command = Command::new(STEPLAB);
    let mut child = command
        .args(arguments)
        .current_dir(folder)
        .stdout(Stdio::null())
        .spawn()
        .expect("steplab");
    let mut kilobytes = 0.0;
    let time = seconds(|| {
        while child.try_wait().expect("its status").is_none() {
            let status =
                std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
            let peak = status.lines().find_map(|line| {
                line.strip_prefix("VmHWM:")?
                    .trim_end_matches("kB")
                    .trim()
                    .parse()
                    .ok()
            });
            kilobytes = peak.unwrap_or(kilobytes);
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
    });
    (time, kilobytes / 1024.0)
}
