//! The marking screen with a very large class. Needs Python too.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use crate::support::{STEPLAB, median};
use crate::watched::{Watched, xdotool};

const STUDENTS: usize = 2_000;
const EXERCISE: &str = "solution = 'double.py'\ncount = 5\n[[rule]]\nid = 'any'\npoints = 8\npattern = '{1..99}'\n\
    [[rule]]\nid = 'style'\npoints = 2\nby = 'person'\n";

/// One student in five has one of seven mistakes. Each program has 150 lines.
fn write_class(folder: &Path) {
    let write = |name: &str, text: &str| std::fs::write(folder.join(name), text).expect("a file");
    std::fs::create_dir(folder.join("class")).expect("a folder");
    write("double.toml", EXERCISE);
    write("double.py", "print(2 * int(input()))");
    let mut sheet = "Student,ID,Section,Double (1)\n".to_owned();
    for number in 1..=STUDENTS {
        let factor = if number % 5 == 0 { 3 + number % 7 } else { 2 };
        let helpers = "def helper(values):  # Adds them up.\n    return sum(values)\n\n".repeat(50);
        let name = format!(
            "class/student{number}x_{number}_{}_double.py",
            50_000 + number
        );
        write(&name, &format!("{helpers}print({factor} * int(input()))\n"));
        sheet.push_str(&["Someone", &number.to_string(), ",\n"].join(","));
    }
    write("sheet.csv", &sheet);
}

fn time_command(folder: &Path, line: &str) {
    let start = Instant::now();
    let mut command = Command::new(STEPLAB);
    let command = command
        .args(line.split(' '))
        .current_dir(folder)
        .env("XDG_DATA_HOME", folder);
    let output = command.output().expect("the program");
    assert_ne!(
        output.status.code(),
        Some(2),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    println!("{line}: {:.2} s", start.elapsed().as_secs_f64());
}

fn time_frames(window: &Watched, what: &str, keys: &str) {
    window.settle();
    xdotool(&format!("key --delay 100 {}", [keys].repeat(20).join(" ")));
    let times: Vec<_> = window
        .frames
        .try_iter()
        .map(|frame| frame.microseconds / 1e3)
        .collect();
    let slowest = times.iter().copied().fold(0.0, f64::max);
    println!(
        "{STUDENTS} students, building a frame while {what} (ms): median {:.2}, slowest {slowest:.2}",
        median(times)
    );
}

pub(crate) fn measure(home: &Path) {
    write_class(home);
    // This is where the window keeps its gradebooks, so it is first in the window's list.
    let gradebook = "steplab/marks/exercises/double/class";
    time_command(
        home,
        &format!("mark double.toml --class class --out {gradebook}"),
    );
    for action in [
        "--json",
        "--set 7 style 2",
        "--set 5 any 4 --group",
        "--into sheet.csv -o filled.csv",
        "--feedback -o feedback.zip",
    ] {
        time_command(home, &format!("grades {gradebook} {action}"));
    }
    let window = Watched::open(STEPLAB, &[], home);
    window.settle();
    xdotool("search --onlyvisible --name ^steplab$ windowfocus --sync");
    xdotool("key shift+m sleep 1 key Return sleep 2");
    time_frames(&window, "reading", "Down Right");
    time_frames(&window, "deciding", "f 1 Return");
    time_frames(&window, "sorting and filtering", "o v");
    time_frames(&window, "opening the summary", "s");
    println!("peak memory: {:.0} MB", window.peak_megabytes());
    drop(window);
    let decisions = std::fs::read_to_string(home.join(gradebook).join(".steplab/decisions.jsonl"));
    assert_eq!(decisions.expect("the decisions").lines().count(), 42);
}
