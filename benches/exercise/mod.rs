//! Marking a lecturer's own exercise, beside a plain loop and beside check50.
//!
//! The baselines take hours on a whole class, so they mark its first few students, and their time is
//! scaled up. Each runs one student at a time, as people use them.

pub(crate) mod causes;

use std::fmt::Write as _;
use std::io::Write as _;
use std::path::Path;
use std::process::{Command, Stdio};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::marking::own_peak;
use crate::seconds;
use crate::support::{STEPLAB, output_of};

const STUDENTS: usize = 300;
const CASES: usize = 200;
/// One student in this many has a mistake.
const WRONG_EVERY: usize = 4;

struct Language {
    name: &'static str,
    file: &'static str,
    /// It has `LIMIT` where a wrong program differs, and `NUMBER` where every program does.
    source: &'static str,
    compile: &'static [&'static str],
    run: &'static [&'static str],
    /// How many students the baselines mark.
    sample: usize,
}

const LANGUAGES: [Language; 3] = [
    Language {
        name: "C",
        file: "gcd.c",
        source: "#include <stdio.h>\nint main(void) { int a, b, student = NUMBER; printf(\"Two numbers: \"); scanf(\"%d %d\", &a, &b);\n\
                 while (b > LIMIT) { int rest = a % b; a = b; b = rest; } printf(\"GCD: %d\\n\", a); }\n",
        compile: &["gcc", "gcd.c", "-o", "gcd"],
        run: &["./gcd"],
        sample: 40,
    },
    Language {
        name: "Java",
        file: "Gcd.java",
        source: "public class Gcd { public static void main(String[] args) { var in = new java.util.Scanner(System.in);\n\
                 System.out.print(\"Two numbers: \"); int a = in.nextInt(), b = in.nextInt(), student = NUMBER;\n\
                 while (b > LIMIT) { int rest = a % b; a = b; b = rest; } System.out.println(\"GCD: \" + a); } }\n",
        compile: &["javac", "Gcd.java"],
        run: &["java", "Gcd"],
        sample: 2,
    },
    Language {
        name: "Python",
        file: "gcd.py",
        source: "student = NUMBER\na, b = map(int, input('Two numbers: ').split())\nwhile b > LIMIT:\n    a, b = b, a % b\nprint('GCD:', a)\n",
        compile: &[],
        run: &["python3", "gcd.py"],
        sample: 4,
    },
];

fn write(path: &Path, text: &str) {
    std::fs::create_dir_all(path.parent().expect("a folder")).expect("a folder");
    std::fs::write(path, text).expect("a file");
}

fn write_class(folder: &Path, language: &Language, students: usize) {
    for number in 0..students {
        let limit = if number % WRONG_EVERY == 1 { "1" } else { "0" };
        let source = language.source.replace("LIMIT", limit);
        let path = folder.join(format!("student-{number:04}/{}", language.file));
        write(&path, &source.replace("NUMBER", &number.to_string()));
    }
}

/// The solution's wording differs from the students', so their answers must be found and compared.
fn write_exercise(folder: &Path) {
    let rule = "solution = 'gcd.py'\n[[rule]]\nid = 'any'\npattern = '{1..9999} {1..9999}'\n";
    write(
        &folder.join("gcd/exercise.toml"),
        &format!("{rule}count = {CASES}\n"),
    );
    write(
        &folder.join("gcd/gcd.py"),
        "import math\nprint(math.gcd(*map(int, input().split())))\n",
    );
}

/// Each input, and its answer.
fn cases() -> Vec<(String, u32)> {
    fn gcd(a: u32, b: u32) -> u32 {
        if b == 0 { a } else { gcd(b, a % b) }
    }
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut case = |_| {
        let [a, b] = [(); 2].map(|()| rng.random_range(1..10_000));
        (format!("{a} {b}"), gcd(a, b))
    };
    (0..CASES).map(&mut case).collect()
}

/// Compiles once, and starts a process for each case. Returns whether every answer is right.
fn mark_in_a_loop(student: &Path, language: &Language) -> bool {
    let command = |words: &[&str]| {
        let mut command = Command::new(words[0]);
        command.args(&words[1..]).current_dir(student);
        command
    };
    assert!(
        language.compile.is_empty()
            || command(language.compile)
                .status()
                .expect("a compiler")
                .success()
    );
    let is_right = |(input, answer): &(String, u32)| {
        let mut run = command(language.run);
        let mut child = run
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("a program");
        writeln!(child.stdin.take().expect("a pipe"), "{input}").expect("its input");
        child
            .wait_with_output()
            .expect("its output")
            .stdout
            .ends_with(format!(" {answer}\n").as_bytes())
    };
    cases().iter().filter(|case| is_right(case)).count() == CASES
}

/// All the cases are one check, which is check50's quickest form.
fn seconds_of_check50(folder: &Path, student: &Path, language: &Language) -> Option<f64> {
    let mut checks =
        "import check50\n@check50.check(timeout=600)\ndef right():\n    'right'\n".to_owned();
    if !language.compile.is_empty() {
        _ = writeln!(
            checks,
            "    check50.run('{}').exit(0, timeout=60)",
            language.compile.join(" ")
        );
    }
    let run = language.run.join(" ");
    for (input, answer) in cases() {
        _ = writeln!(
            checks,
            "    check50.run('{run}').stdin('{input}', prompt=False).stdout(' {answer}\\n').exit()"
        );
    }
    write(&folder.join("checks/__init__.py"), &checks);
    write(&folder.join("checks/.cs50.yaml"), "check50: true\n");
    Command::new("check50").arg("--version").output().ok()?;
    let mut command = Command::new("check50");
    command
        .args(["--dev", "-o", "ansi", "--"])
        .arg(folder.join("checks"));
    Some(seconds(|| {
        assert!(output_of(command.current_dir(student)).contains(":) right"));
    }))
}

pub(crate) fn class(folder: &Path) {
    write_exercise(folder);
    for language in &LANGUAGES {
        let class = folder.join(language.name);
        write_class(&class, language, STUDENTS);
        let mut command = Command::new(STEPLAB);
        command
            .args(["mark", "gcd", "--class", language.name])
            .current_dir(folder);
        let ours = seconds(|| {
            assert_eq!(
                output_of(&mut command).matches(": fault").count(),
                STUDENTS / WRONG_EVERY
            );
        });
        let student = |number: usize| class.join(format!("student-{number:04}"));
        let in_a_loop = seconds(|| {
            for number in 0..language.sample {
                assert_eq!(
                    mark_in_a_loop(&student(number), language),
                    number % WRONG_EVERY != 1
                );
            }
        });
        let in_a_loop = in_a_loop * STUDENTS as f64 / language.sample as f64;
        print!(
            "{}: {STUDENTS} students in {ours:.1} s; the loop {in_a_loop:.0} s, {:.1}×; ",
            language.name,
            in_a_loop / ours
        );
        match seconds_of_check50(folder, &student(0), language).map(|it| it * STUDENTS as f64) {
            Some(theirs) => println!("check50 {theirs:.0} s, {:.0}×", theirs / ours),
            None => println!("check50 is not installed"),
        }
    }
}

pub(crate) fn memory(folder: &Path) {
    write_exercise(folder);
    for students in [STUDENTS, 10 * STUDENTS] {
        let name = format!("python-{students}");
        write_class(&folder.join(&name), &LANGUAGES[2], students);
        let (time, megabytes) = own_peak(
            folder,
            &["mark", "gcd", "--class", &name, "--json", "--no-causes"],
        );
        println!("{students} students: {time:.0} s, {megabytes:.1} MB");
    }
}
