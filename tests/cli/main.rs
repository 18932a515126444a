//! Tests of the real program, run as a user runs it, with no display.

mod analyze;
mod check;
mod console;
mod costly;
mod exercises;
mod export;
mod lectures;
mod limits;
mod links;
mod marking;
mod orders;
mod programs;
mod replacing;
mod replays;
mod tables;

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// A folder to run the program in.
struct Folder {
    directory: TempDir,
    /// Stands in for the user's data folder.
    data: TempDir,
    /// The search for causes takes seconds for each program, so few tests ask for it.
    finds_causes: bool,
}

/// What one run of the program gave back.
struct Ran {
    code: Option<i32>,
    out: String,
    err: String,
}

/// The path of a file under `tests/data`.
fn data(name: &str) -> String {
    format!("{}/tests/data/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// A stored replay as steplab writes it today, which differs only in its version.
fn with_current_version(name: &str) -> String {
    let stored = std::fs::read_to_string(data(name)).expect("the stored file");
    let (head, rest) = stored.split_once("\"version\": ").expect("a version");
    format!("{head}\"version\": 5{}", &rest[1..])
}

/// Splits at spaces, but not within single quotes.
fn words(line: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for (index, part) in line.split('\'').enumerate() {
        let is_quoted = index % 2 == 1;
        if is_quoted {
            words.push(part);
        } else {
            words.extend(part.split_whitespace());
        }
    }
    words
}

/// The text as Windows saves "Unicode": little-endian, after a byte order mark.
fn utf16(text: &str) -> Vec<u8> {
    let marked = format!("\u{feff}{text}");
    marked.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

impl Folder {
    fn new() -> Self {
        Self {
            directory: tempfile::tempdir().expect("a folder"),
            data: tempfile::tempdir().expect("a folder"),
            finds_causes: false,
        }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).expect(name);
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).expect(name)
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).expect(name)
    }

    /// Every test starts the program through this, so none can draw a random seed.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_steplab"));
        let skips_causes = line.starts_with("mark ") && !self.finds_causes;
        // Windows has no sandbox.
        let runs_programs = ["mark ", "exercise check ", "exercise pack "]
            .iter()
            .any(|it| line.starts_with(it));
        let needs_consent = cfg!(windows) && runs_programs && !line.contains("--unconfined");
        command
            .args(words(line))
            .args(skips_causes.then_some("--no-causes"))
            .args(needs_consent.then_some("--unconfined"))
            .current_dir(self.directory.path())
            .env("STEPLAB_SEED", "2718")
            .env("STEPLAB_HOME", self.data.path().join("steplab"))
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("WAYLAND_SOCKET");
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    /// A computer with no compilers. Other systems have installers' folders that cannot be hidden.
    #[cfg(target_os = "linux")]
    fn command_with_no_tools(&self, line: &str) -> Command {
        let mut command = self.command(line);
        command
            .env("PATH", "")
            .env("HOME", self.data.path())
            .env_remove("JAVA_HOME");
        command
    }

    /// The path of the tool that steplab uses, such as the one for `Java`, and its version.
    fn tool(&self, name: &str) -> (PathBuf, (u32, u32)) {
        let all = self.json("doctor");
        let found = all
            .as_array()
            .expect("a list")
            .iter()
            .find(|it| it["name"] == name);
        let detail = found.and_then(|it| it["detail"].as_str()).expect(name);
        let (version, path) = detail.split_once(", at ").expect(detail);
        let mut numbers = version.split([' ', '.']).flat_map(str::parse);
        (
            path.into(),
            (
                numbers.next().expect("a version"),
                numbers.next().unwrap_or(0),
            ),
        )
    }

    /// Whether C and C++ are built by Clang, as on macOS.
    fn uses_clang(&self) -> bool {
        let mut compiler = Command::new(self.tool("C and C++").0);
        let output = compiler.arg("--version").output().expect("a compiler");
        String::from_utf8_lossy(&output.stdout).contains("clang")
    }

    fn pipe(&self, line: &str, input: &str) -> Ran {
        let mut child = self.command(line).spawn().expect("the program");
        let mut stdin = child.stdin.take().expect("a pipe");
        let output = std::thread::scope(|scope| {
            // The program may well finish before it has read everything.
            scope.spawn(move || _ = stdin.write_all(input.as_bytes()));
            child.wait_with_output().expect("its output")
        });
        let err = String::from_utf8(output.stderr).expect("UTF-8");
        let is_expected = |line: &str| cfg!(windows) && line.contains("so a program runs with");
        Ran {
            code: output.status.code(),
            out: String::from_utf8(output.stdout).expect("UTF-8"),
            err: (err.split_inclusive('\n').filter(|it| !is_expected(it))).collect(),
        }
    }

    fn run(&self, line: &str) -> Ran {
        self.pipe(line, "")
    }

    /// Runs a line that must succeed with no complaint, and gives what it printed.
    #[track_caller]
    fn ok(&self, line: &str) -> String {
        let ran = self.run(line);
        assert_eq!(ran.err, "", "{line}");
        assert_eq!(ran.code, Some(0), "{line}");
        ran.out
    }

    #[track_caller]
    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{line} --json"))).expect("one JSON object")
    }

    #[track_caller]
    fn refuses(&self, line: &str, reason: &str) {
        let ran = self.run(line);
        assert_eq!(ran.code, Some(2), "{line}: {}", ran.err);
        assert!(ran.err.contains(reason), "{line}: {}", ran.err);
        assert_eq!(ran.out, "", "{line}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_one_sentence_says_what_to_do() {
    let ran = Folder::new().run("--lab pig");
    assert_eq!(ran.code, Some(2));
    assert_eq!(ran.err.lines().count(), 1);
    assert!(ran.err.contains("no display"), "{}", ran.err);
    assert!(ran.err.contains("steplab gallery"), "{}", ran.err);
}

#[test]
fn every_example_in_the_help_works() {
    let folder = Folder::new();
    let help = folder.ok("--help").replace('"', "'");
    let (_, section) = help.split_once("Examples:").expect("examples");
    let examples: Vec<_> = section
        .lines()
        .filter_map(|line| line.strip_prefix("  steplab "))
        .collect();
    assert_eq!(examples.len(), 12);
    // The first example opens the window.
    for example in &examples[1..] {
        let ran = folder.run(example);
        // The example of `check` shows a fault, which is exit code 1.
        let finds_a_fault = example.starts_with("check");
        assert_eq!(
            ran.code,
            Some(i32::from(finds_a_fault)),
            "{example}: {}",
            ran.err
        );
        assert!(!ran.out.is_empty(), "{example}: {}", ran.err);

        let subcommand = words(example)[0];
        let own_help = folder.ok(&format!("{subcommand} --help"));
        assert!(own_help.contains("Example:"));
    }
    assert!(folder.read("pictures/cannon.gif").starts_with(b"GIF89a"));
    assert_eq!(
        folder.ok("--version"),
        concat!("steplab ", env!("CARGO_PKG_VERSION"), "\n")
    );
}

#[test]
fn no_test_can_draw_a_random_seed() {
    assert_eq!(Folder::new().json("run --lab pig")["seed"], 2718);

    // Any other way to start the program would go round `Folder::command`.
    let mut places = vec![PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/cli")];
    let mut starts = 0;
    while let Some(place) = places.pop() {
        if let Ok(entries) = place.read_dir() {
            places.extend(entries.map(|entry| entry.expect("an entry").path()));
        } else {
            let text = std::fs::read_to_string(place).expect("a source file");
            starts += text.matches(concat!("CARGO_BIN", "_EXE")).count();
        }
    }
    assert_eq!(starts, 1);
}

#[test]
fn a_user_who_gives_no_seed_gets_a_random_one() {
    let folder = Folder::new();
    let run = || {
        let mut command = folder.command("run --json");
        let output = command.env_remove("STEPLAB_SEED").output();
        output.expect("the program").stdout
    };
    // Five equal seeds would come once in 10^24 tries.
    let first = run();
    assert!((0..4).any(|_| run() != first));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let (reader, writer) = std::io::pipe().expect("a pipe");
    drop(reader);
    let output = Folder::new()
        .command("analyze shuffle --algorithm naive --size 200")
        .stdout(writer)
        .output()
        .expect("the program");
    assert_eq!(output.status.code(), Some(0));
    assert!(output.stderr.is_empty());
}
