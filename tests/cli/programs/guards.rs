//! Programs that take too much or reach too far. Each is bounded in itself, in case a guard fails.

use std::io::ErrorKind;
use std::net::TcpListener;
use std::path::Path;
use std::process::{Child, Command};

use serde_json::Value;

use super::{assert_fails, program};
use crate::Folder;

/// Has each run make its scratch folder in a place of the test's own.
struct Guarded {
    folder: Folder,
    /// If set, the only tools that are to be found.
    tools: Option<&'static [&'static str]>,
}

impl Guarded {
    fn new(tools: Option<&'static [&'static str]>) -> Self {
        let folder = Folder::new();
        for name in ["scratch", "tools", "tools/bin"] {
            std::fs::create_dir(folder.path(name)).expect(name);
        }
        for tool in tools.unwrap_or_default() {
            std::os::unix::fs::symlink(
                format!("/usr/bin/{tool}"),
                folder.path(&format!("tools/bin/{tool}")),
            )
            .expect(tool);
        }
        Self { folder, tools }
    }

    fn start(&self, arguments: &str) -> Child {
        let mut command = self.folder.command(&format!("record {arguments} --json"));
        // Its own seed tells this run's processes from any other's.
        command
            .args(["--seed", &self.seed()])
            .env("TMPDIR", self.folder.path("scratch"));
        if self.tools.is_some() {
            command.env("PATH", self.folder.path("tools/bin"));
        }
        command.spawn().expect("the program")
    }

    fn seed(&self) -> String {
        let name = self.folder.path("").into_os_string().into_encoded_bytes();
        name.iter()
            .fold(0_u32, |hash, &byte| {
                hash.wrapping_mul(131).wrapping_add(byte.into())
            })
            .to_string()
    }

    /// Gives the last state, and what was said on standard error.
    #[track_caller]
    fn record(&self, name: &str, source: &str) -> (Value, String) {
        self.folder.write(name, source);
        let output = self.start(name).wait_with_output().expect("its output");
        let errors = String::from_utf8_lossy(&output.stderr).into_owned();
        assert_eq!(output.status.code(), Some(0), "{errors}");
        self.assert_nothing_is_left();
        let mut json: Value = serde_json::from_slice(&output.stdout).expect("JSON");
        (json["state"].take(), errors)
    }

    fn processes(&self) -> usize {
        let entry = format!("STEPLAB_SETUP={}\0", self.seed());
        let environments = Path::new("/proc")
            .read_dir()
            .expect("Linux")
            .flatten()
            .filter_map(|process| std::fs::read(process.path().join("environ")).ok());
        environments
            .filter(|bytes| String::from_utf8_lossy(bytes).contains(&entry))
            .count()
    }

    #[track_caller]
    fn assert_nothing_is_left(&self) {
        assert_eq!(
            self.folder
                .path("scratch")
                .read_dir()
                .expect("a folder")
                .count(),
            0
        );
        assert_eq!(self.processes(), 0);
    }
}

fn java(body: &str) -> String {
    format!("class A {{ public static void main(String[] a) throws Exception {{\n{body}\n}} }}")
}

fn cpp(body: &str) -> String {
    format!(
        "#include <cstdio>\n#include <cstdlib>\n#include <cstring>\n#include <poll.h>\n#include <unistd.h>\nint main() {{\n{body}\n}}"
    )
}

const FORKS: &str = "import os, select\nfor i in range(200):\n    if os.fork() == 0: select.select([], [], [], 60); os._exit(0)\nselect.select([], [], [], 60)";
const LEAVES_A_CHILD: &str =
    "import os, select\nif os.fork() == 0:\n    os.setsid(); select.select([], [], [], 60)";

#[test]
#[ignore = "needs a JDK, g++, gdb, Python and bubblewrap"]
fn an_endless_loop_is_stopped_at_its_line() {
    let guarded = Guarded::new(None);
    // The harness has the usual clocks, so each of these ends by another.
    for (name, source, line) in [
        (
            "A.java",
            java(
                "for (long end = new java.util.Date().getTime() + 60000; new java.util.Date().getTime() < end; ) {}",
            ),
            2,
        ),
        (
            "a.cpp",
            cpp("alarm(60); for (long n = 0; n >= 0; n++) {}"),
            7,
        ),
        (
            "a.py",
            "import signal; signal.alarm(60)\nwhile True: pass".to_owned(),
            2,
        ),
    ] {
        assert_fails(&guarded.record(name, &source).0, line, "endless loop");
    }
}

#[test]
#[ignore = "needs a JDK, g++, gdb, Python and bubblewrap"]
fn a_flood_of_output_is_stopped() {
    let guarded = Guarded::new(None);
    for (name, source, line) in [
        (
            "A.java",
            java("for (int i = 0; i < 99999; i++) System.out.println(\"x\".repeat(999));"),
            2,
        ),
        (
            "a.cpp",
            cpp("for (int i = 0; i < 99999; i++) printf(\"%999d\", i);"),
            7,
        ),
        (
            "a.py",
            "import sys\nfor i in range(99999): print('x' * 999, file=sys.stderr)".to_owned(),
            2,
        ),
    ] {
        let (end, _) = guarded.record(name, &source);
        assert_fails(&end, line, "printed more than 1 MB");
        assert!(end["output"].as_str().expect("output").len() <= 1 << 20);
    }
}

#[test]
#[ignore = "needs a JDK, g++, gdb, Python and bubblewrap"]
fn too_many_processes_or_too_much_memory_or_disk_is_stopped() {
    let guarded = Guarded::new(None);
    for (name, source, words) in [
        ("a.py", FORKS.to_owned(), "more than 32 processes"),
        ("a.cpp", cpp("for (int i = 0; i < 200 && fork() != 0; i++) {}\npoll(0, 0, 60000);"), "more than 32 processes"),
        ("A.java", java("for (int i = 0; i < 200; i++) new ProcessBuilder(\"sleep\", \"60\").start();"), "more than 32 processes"),
        ("a.py", "import select\nkept = []\nfor i in range(20): kept.append(b'x' * 10**8)\nselect.select([], [], [], 60)".to_owned(), "1 GB of memory"),
        ("a.cpp", cpp("for (int i = 0; i < 20; i++) memset(malloc(100000000), 1, 100000000);\npoll(0, 0, 60000);"), "1 GB of memory"),
        ("A.java", java("var kept = new byte[20][]; for (int i = 0; i < 20; i++) kept[i] = new byte[100000000];"), "ran out of memory"),
        ("a.py", "import select\nfor i in range(20): open(str(i), 'wb').write(bytes(10**7 * 5))\nselect.select([], [], [], 60)".to_owned(), "128 MB of files"),
    ] {
        let (end, _) = guarded.record(name, &source);
        assert!(end["error"]["message"].as_str().unwrap_or_default().contains(words), "{name}: {}", end["error"]);
    }
    assert_eq!(
        guarded.record("a.py", LEAVES_A_CHILD).0["error"],
        Value::Null
    );
}

#[test]
#[ignore = "needs g++, Python and bubblewrap"]
fn only_the_sandbox_keeps_a_program_from_files_and_ports() {
    for (tools, is_confined) in [(None, true), (Some(&["python3"][..]), false)] {
        let guarded = Guarded::new(tools);
        guarded.folder.write("secret", "hush");
        let (secret, planted) = (
            guarded.folder.path("secret"),
            guarded.folder.path("planted"),
        );
        let listener = TcpListener::bind("127.0.0.1:0").expect("a port");
        listener.set_nonblocking(true).expect("a listener");
        let port = listener.local_addr().expect("an address").port();
        let tries = [
            format!("open('{}').read()", secret.display()),
            format!("open('{}', 'w')", planted.display()),
            format!("socket.create_connection(('127.0.0.1', {port}), 2)"),
            "open('../source/a.py', 'a')".to_owned(),
            "open('own', 'w')".to_owned(),
        ];
        let tries = tries.map(|it| {
            format!("try: {it}; print('yes', end=' ')\nexcept OSError: print('no', end=' ')\n")
        });
        let (end, errors) = guarded.record("a.py", &format!("import socket\n{}", tries.concat()));
        assert_eq!(
            end["output"],
            if is_confined {
                "no no no no yes "
            } else {
                "yes yes yes yes yes "
            }
        );
        assert_eq!(planted.exists(), !is_confined);
        assert_eq!(
            listener
                .accept()
                .is_err_and(|error| error.kind() == ErrorKind::WouldBlock),
            is_confined
        );
        assert_eq!(errors.contains("no sandbox"), !is_confined);
    }

    let guarded = Guarded::new(None);
    guarded.folder.write("secret", "hush");
    let source = format!("#include \"{}\"\n", guarded.folder.path("secret").display());
    assert_fails(&guarded.record("a.cpp", &source).0, 1, "No such file");
}

#[test]
#[ignore = "needs Python"]
fn with_no_sandbox_the_limits_still_hold() {
    let guarded = Guarded::new(Some(&["python3"]));
    let (end, _) = guarded.record("a.py", FORKS);
    assert!(
        end["error"]["message"]
            .as_str()
            .expect("an error")
            .contains("32 processes")
    );
    assert_eq!(
        guarded.record("a.py", LEAVES_A_CHILD).0["error"],
        Value::Null
    );
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn a_signal_ends_the_program_too() {
    let guarded = Guarded::new(None);
    guarded.folder.write(
        "a.py",
        "import select\nfor i in range(60): select.select([], [], [], 1)",
    );
    let mut steplab = guarded.start("a.py");
    while guarded.processes() < 3 {
        assert_eq!(steplab.try_wait().expect("its state"), None);
    }
    Command::new("kill")
        .arg(steplab.id().to_string())
        .status()
        .expect("kill");
    assert!(!steplab.wait().expect("its end").success());
    guarded.assert_nothing_is_left();
}

#[test]
#[ignore = "needs g++, gdb and bubblewrap"]
fn without_gdb_a_cpp_program_gives_the_same_output_and_frames() {
    let without = Guarded::new(Some(&["g++", "bwrap"]));
    without.folder.write("both", "21\n4\n");
    for arguments in [
        format!("{} --input both", program("talk/guess.cpp")),
        format!("{} --keys 'space 3; esc'", program("draw/bars.cpp")),
    ] {
        let output = without
            .start(&arguments)
            .wait_with_output()
            .expect("its output");
        let plain: Value = serde_json::from_slice(&output.stdout).expect("JSON");
        let watched = without
            .folder
            .json(&format!("record {arguments} --seed {}", without.seed()));
        for field in ["output", "frames", "ended", "error"] {
            assert_eq!(
                plain["state"][field], watched["state"][field],
                "{arguments}"
            );
        }
        assert!(
            plain["state"]["notes"][0]
                .as_str()
                .expect("a note")
                .contains("Install gdb")
        );
    }
}
