//! The search for a cause, beside building and running each of its edits in turn.
//!
//! Each program has two faults, so no edit mends it and all of them are tried. The baseline runs an
//! edit on only one case, and never meets an endless loop, so it is quicker than a real one could be.

use std::io::Write as _;
use std::path::Path;
use std::process::{Command, Stdio};

use super::write;
use crate::seconds;
use crate::support::{STEPLAB, output_of};

/// The baseline builds this many, and its time is scaled up.
const SAMPLE: usize = 8;
const BODY: &str = "int digits = 0, sum = 0, largest = 0, even = 0;\nwhile (n > 0) {\nint digit = n % 10;\n\
    if (digit > largest) largest = digit;\nif (digit % 2 == 1) even += 3;\nsum = sum + digit * 7;\n\
    digits++;\nn = n / 10;\n}\n";
const PYTHON: &str = "n = int(input())\ndigits = 0\nsum = 0\nlargest = 0\neven = 0\nwhile n > 0:\n    digit = n % 10\n    \
    if digit > largest:\n        largest = digit\n    if digit % 2 == 1:\n        even += 3\n    \
    sum = sum + digit * 7\n    digits += 1\n    n = n // 10\nprint(digits, sum, largest, even)\n";
const SOLUTION: &str =
    "d = [int(it) for it in input()]\nprint(len(d), sum(d), max(d), sum(1 - it % 2 for it in d))\n";

pub(crate) fn search(folder: &Path) {
    let rule = "solution = 'solution.py'\n[[rule]]\nid = 'any'\npattern = '{1..999999}'\n";
    write(&folder.join("digits/exercise.toml"), rule);
    write(&folder.join("digits/solution.py"), SOLUTION);
    let c = format!(
        "#include <stdio.h>\nint main(void) {{\nint n;\nscanf(\"%d\", &n);\n{BODY}\
         printf(\"%d %d %d %d\\n\", digits, sum, largest, even);\n}}\n"
    );
    let cpp = format!(
        "#include <iostream>\nint main() {{\nint n;\nstd::cin >> n;\n{BODY}\
         std::cout << digits << ' ' << sum << ' ' << largest << ' ' << even << '\\n';\n}}\n"
    );
    let java = format!(
        "public class Digits {{ public static void main(String[] words) {{\n\
         int n = new java.util.Scanner(System.in).nextInt();\n{BODY}\
         System.out.println(digits + \" \" + sum + \" \" + largest + \" \" + even);\n}} }}\n"
    );
    let programs = [
        ("digits.c", c.as_str(), "gcc digits.c -o own", "./own"),
        ("digits.cpp", &cpp, "g++ digits.cpp -o own", "./own"),
        ("Digits.java", &java, "javac Digits.java", "java Digits"),
        ("digits.py", PYTHON, "", "python3 digits.py"),
    ];
    for (name, source, build, run) in programs {
        write(&folder.join(name), source);
        let mut mark = Command::new(STEPLAB);
        mark.args(["mark", "digits", name]).current_dir(folder);
        let mut text = String::new();
        let both = seconds(|| text = output_of(&mut mark));
        let search = both - seconds(|| drop(output_of(mark.arg("--no-causes"))));
        let (before, _) = text.split_once(" small changes").expect("a guess");
        let count = before.rsplit(' ').next().expect("a word").replace(',', "");
        let edits: f64 = count.parse().expect("a number");
        let each = seconds(|| (0..SAMPLE).for_each(|_| build_and_run(folder, [build, run])))
            / SAMPLE as f64;
        println!(
            "{name}: {edits} edits in {search:.2} s; each in turn {:.0} s, {:.0}×",
            each * edits,
            each * edits / search
        );
    }
}

fn build_and_run(folder: &Path, lines: [&str; 2]) {
    for line in lines.into_iter().filter(|it| !it.is_empty()) {
        let mut words = line.split(' ');
        let mut command = Command::new(words.next().expect("a program"));
        command
            .args(words)
            .current_dir(folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::null());
        let mut child = command.spawn().expect("a program");
        // A compiler does not read it.
        _ = writeln!(child.stdin.take().expect("a pipe"), "1234");
        assert!(child.wait().expect("its end").success(), "{line}");
    }
}
