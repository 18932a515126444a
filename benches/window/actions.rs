//! The wait after each key, in a small and a large replay of each lab. Needs Python and g++ too.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use crate::support::{STEPLAB, output_of};
use crate::watched::{Watched, xdotool};

/// An action is over once no frame has come for this long.
const QUIET: Duration = Duration::from_millis(250);
const LONGEST_WAIT: Duration = Duration::from_secs(20);
/// These move about, open each panel, copy a link, take a screenshot, save, open Export and Help,
/// add a slide and present it.
const KEYS: &str = "Home End Left shift+Left shift+Right d Home End e Home End c l F12 ctrl+s \
    ctrl+e Escape F1 Escape a F5";
const PROGRAM_KEYS: &str = "Home Right Down o u Up space BackSpace End Left z z";

/// Each lab's actions, and how often they are repeated for the large replay.
const LABS: [(&str, &str, usize); 5] = [
    ("exp", "x 97.5; n 0; term 100", 2_000),
    ("pig", "new; dice 6 5 1; roll; roll; roll; wait 900", 1_500),
    ("memory", "size 6 6; flip 1 1; flip 5 6; wait 900", 1_500),
    ("shuffle", "size 200; swap 199", 300),
    ("cannon", "new; drag 0.01; aim 61; fire; wait 900", 1_500),
];
/// `SIZE` is replaced by each of the two numbers.
const PROGRAMS: [(&str, [usize; 2], &str); 3] = [
    (
        "merge.py",
        [10, 15_000],
        "def sort(a):\n    if len(a) < 2:\n        return a\n\
         \x20   left, right, out = sort(a[::2]), sort(a[1::2]), []\n    while left and right:\n\
         \x20       out.append((left if left[0] < right[0] else right).pop(0))\n\
         \x20   return out + left + right\nresult = sort([i * 7919 % SIZE for i in range(SIZE)])\n",
    ),
    (
        "table.c",
        [3, 300],
        "#include <stdio.h>\nint main(void) {\nint total = 0;\nfor (int row = 1; row <= SIZE; row++) {\n\
         for (int column = 1; column <= SIZE; column++) {\ntotal += row % column;\n\
         printf(\"%d\\n\", row * column);\n}\n}\nprintf(\"%d\\n\", total);\n}\n",
    ),
    (
        "fibonacci.c",
        [5, 25],
        "int fib(int n) {\nif (n < 2)\nreturn n;\nreturn fib(n - 1) + fib(n - 2);\n}\n\
         int main(void) {\nint result = fib(SIZE);\nreturn result < 0;\n}\n",
    ),
];

/// Prints the milliseconds until the last frame after each key, and those of the slowest frame.
fn time_keys(what: &str, keys: &str, home: &Path) {
    let file = home.join("actions.steplab").display().to_string();
    let window = Watched::open(STEPLAB, &[&file], home);
    xdotool("search --sync --onlyvisible --name ^steplab$ windowfocus --sync");
    let mut times = vec![format!(
        "first frame {:.0}",
        window.seconds_to_first_frame * 1e3
    )];
    let mut wait_after = |name: &str, start: Instant| {
        let (mut wait, mut slowest) = (Duration::ZERO, 0.0_f64);
        // Nothing is drawn while a frame is being built, however long that takes.
        let mut patience = if name == "opening" {
            QUIET
        } else {
            LONGEST_WAIT
        };
        while let Ok(frame) = window.frames.recv_timeout(patience)
            && wait < LONGEST_WAIT
        {
            (wait, slowest) = (start.elapsed(), slowest.max(frame.microseconds / 1e3));
            patience = QUIET;
        }
        times.push(format!("{name} {} ({slowest:.0})", wait.as_millis()));
    };
    wait_after("opening", Instant::now());
    for key in keys.split_whitespace() {
        let start = Instant::now();
        xdotool(&format!("key --delay 0 {key}"));
        wait_after(key, start);
    }
    println!("{what}: {}", times.join(", "));
}

pub(crate) fn measure(home: &Path) {
    // An animation is no wait. With no page, copying a link would only ask for one.
    let settings = home.join("steplab/settings.json");
    std::fs::create_dir_all(home.join("steplab")).expect("a folder");
    std::fs::write(
        settings,
        r#"{"reduced_motion": true, "course_page": "https://example.edu/"}"#,
    )
    .expect("a file");
    std::env::set_current_dir(home).expect("a folder for screenshots");
    let save = |arguments: &[&str]| {
        _ = std::fs::remove_file("actions.steplab");
        let mut command = Command::new(STEPLAB);
        command.args(arguments).env("XDG_DATA_HOME", home);
        output_of(command.args(["--seed", "11", "--save", "actions.steplab"]));
    };
    for (lab, actions, most) in LABS {
        for repeats in [1, most] {
            save(&[
                "run",
                "--lab",
                lab,
                "--do",
                &[actions].repeat(repeats).join(";"),
            ]);
            time_keys(&format!("{lab} × {repeats}"), KEYS, home);
        }
    }
    for (name, sizes, source) in PROGRAMS {
        for size in sizes {
            std::fs::write(name, source.replace("SIZE", &size.to_string())).expect("a file");
            save(&["record", name]);
            time_keys(
                &format!("{name} of {size}"),
                &format!("{PROGRAM_KEYS} {KEYS}"),
                home,
            );
        }
    }
}
