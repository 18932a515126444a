//! Programs that take too much or reach too far. Each is bounded in itself, in case a guard fails.

use std::io::ErrorKind;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixListener;
use std::path::Path;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
use serde_json::Value;

use super::{assert_fails, program};
use crate::{Folder, data};

/// The sandbox that steplab is left with.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Sandbox {
    Bubblewrap,
    Landlock,
    /// As in Linux 5.13.
    OldLandlock,
    None,
}

const SANDBOXES: [Sandbox; 3] = [Sandbox::Bubblewrap, Sandbox::Landlock, Sandbox::OldLandlock];
const BLOCKED_BUBBLEWRAP: &str = "#!/bin/sh\necho 'bwrap: setting up uid map: denied' >&2\nexit 1";

/// Has each run make its scratch folder in a place of the test's own.
struct Guarded {
    folder: Folder,
    sandbox: Sandbox,
    /// Where steplab looks for tools.
    path: String,
}

impl Guarded {
    fn new(sandbox: Sandbox) -> Self {
        let folder = Folder::new();
        for name in ["scratch", "tools", "tools/bin"] {
            std::fs::create_dir(folder.path(name)).expect(name);
        }
        if sandbox != Sandbox::Bubblewrap {
            folder.write("tools/bin/bwrap", BLOCKED_BUBBLEWRAP);
            let executable = PermissionsExt::from_mode(0o755);
            std::fs::set_permissions(folder.path("tools/bin/bwrap"), executable).expect("a mode");
        }
        let path = format!(
            "{}:{}",
            folder.path("tools/bin").display(),
            std::env::var("PATH").expect("a path")
        );
        Self {
            folder,
            sandbox,
            path,
        }
    }

    fn start(&self, arguments: &str) -> Child {
        // Its own seed tells this run's processes from any other's.
        self.spawn(&format!("record {arguments} --json --seed {}", self.seed()))
    }

    fn spawn(&self, line: &str) -> Child {
        let mut command = self.folder.command(line);
        command
            .env("TMPDIR", self.folder.path("scratch"))
            .env("PATH", &self.path);
        if self.sandbox == Sandbox::OldLandlock {
            command.env("STEPLAB_OLD_LANDLOCK", "1");
        }
        // A seccomp filter holds for its own thread, and for the processes which that starts.
        let spawn = || {
            if self.sandbox == Sandbox::None {
                hide_landlock();
            }
            command.spawn().expect("the program")
        };
        std::thread::scope(|scope| scope.spawn(spawn).join().expect("a thread"))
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

fn hide_landlock() {
    let filter = SeccompFilter::new(
        [(libc::SYS_landlock_create_ruleset, Vec::new())].into(),
        SeccompAction::Allow,
        SeccompAction::Errno(libc::ENOSYS.cast_unsigned()),
        std::env::consts::ARCH.try_into().expect("a processor"),
    );
    let program = BpfProgram::try_from(filter.expect("a filter")).expect("a program");
    seccompiler::apply_filter(&program).expect("it applies");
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
#[ignore = "needs a JDK, g++, Python and bubblewrap"]
fn an_endless_loop_is_stopped_at_its_line() {
    let guarded = Guarded::new(Sandbox::Bubblewrap);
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
#[ignore = "needs a JDK, g++, Python and bubblewrap"]
fn a_flood_of_output_is_stopped() {
    let guarded = Guarded::new(Sandbox::Bubblewrap);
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
#[ignore = "needs a JDK, g++, Python and bubblewrap"]
fn too_many_processes_or_too_much_memory_or_disk_is_stopped() {
    assert_limits_hold(&Guarded::new(Sandbox::Bubblewrap));
    assert_limits_hold(&Guarded::new(Sandbox::Landlock));
}

fn assert_limits_hold(guarded: &Guarded) {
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
#[ignore = "needs Python and bubblewrap"]
fn only_a_sandbox_keeps_a_program_from_files_sockets_and_other_processes() {
    for sandbox in SANDBOXES.into_iter().chain([Sandbox::None]) {
        let guarded = Guarded::new(sandbox);
        let is_confined = sandbox != Sandbox::None;
        let path = |name| guarded.folder.path(name).display().to_string();
        guarded.folder.write("secret", "hush");
        guarded.folder.write("notes", "kept");
        let tcp = TcpListener::bind("127.0.0.1:0").expect("a port");
        tcp.set_nonblocking(true).expect("a listener");
        let udp = UdpSocket::bind("127.0.0.1:0").expect("a port");
        let _unix = UnixListener::bind(path("socket")).expect("a socket");
        let [tcp_port, udp_port] =
            [tcp.local_addr(), udp.local_addr()].map(|address| address.expect("an address").port());
        let mut bystander = Command::new("sleep").arg("60").spawn().expect("sleep");
        let forbidden = [
            format!("open('{}').read()", path("secret")),
            format!("os.listdir('{}')", path("")),
            format!("open('{}', 'w')", path("planted")),
            format!("os.truncate('{}', 2)", path("notes")),
            format!("os.link('{}', 'mine')", path("secret")),
            format!("socket.create_connection(('127.0.0.1', {tcp_port}), 2)"),
            format!(
                "socket.socket(socket.AF_UNIX).connect('{}')",
                path("socket")
            ),
            format!("open('/proc/{}/cmdline').read()", bystander.id()),
            format!("os.kill({}, 15)", bystander.id()),
            "open('../source/a.py', 'a')".to_owned(),
        ];
        // These may seem to work, so they are judged by their effects.
        let without_effect = [
            format!("os.chmod('{}', 0o400)", path("notes")),
            format!(
                "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp_port}))"
            ),
        ];
        let source = format!(
            "import os, shutil, socket\n{}{}open('own', 'w'); shutil.copy('own', 'copy')",
            forbidden
                .each_ref()
                .map(|it| format!("try: {it}; print('yes')\nexcept OSError: print('no')\n"))
                .concat(),
            without_effect
                .map(|it| format!("try: {it}\nexcept OSError: pass\n"))
                .concat()
        );
        let (end, errors) = guarded.record("a.py", &source);
        let answer = if is_confined { "no\n" } else { "yes\n" };
        assert_eq!(end["output"], answer.repeat(forbidden.len()), "{sandbox:?}");
        assert_eq!(end["error"], Value::Null, "{sandbox:?}");

        udp.set_nonblocking(true).expect("a socket");
        let notes = guarded.folder.path("notes").metadata().expect("the notes");
        let is_untouched = [
            !guarded.folder.path("planted").exists(),
            !notes.permissions().readonly(),
            tcp.accept()
                .is_err_and(|it| it.kind() == ErrorKind::WouldBlock),
            udp.recv(&mut [0]).is_err(),
            bystander.try_wait().expect("its state").is_none(),
            !errors.contains("no sandbox"),
        ];
        assert_eq!(is_untouched, [is_confined; 6], "{sandbox:?}");
        bystander.kill().expect("it is ours");
        bystander.wait().expect("its end");
    }
}

#[test]
#[ignore = "needs g++ and bubblewrap"]
fn a_compiler_cannot_read_the_users_files() {
    for sandbox in SANDBOXES {
        let guarded = Guarded::new(sandbox);
        guarded.folder.write("secret", "hush");
        let source = format!("#include \"{}\"\n", guarded.folder.path("secret").display());
        let is_hidden = sandbox == Sandbox::Bubblewrap;
        let reason = if is_hidden {
            "No such file"
        } else {
            "Permission denied"
        };
        assert_fails(&guarded.record("a.cpp", &source).0, 1, reason);
    }
}

#[test]
#[ignore = "needs a JDK, g++, Python and bubblewrap"]
fn every_sandbox_gives_the_same_recordings_and_marks() {
    let results = SANDBOXES.map(|sandbox| {
        let guarded = Guarded::new(sandbox);
        let aborts = "#include <vector>\nint main() {\nreturn std::vector<int>().at(1); }";
        guarded.folder.write("aborts.cpp", aborts);
        let mut lines = vec!["mark exp aborts.cpp --json".to_owned()];
        for name in ["Tour.java", "tour.cpp", "tour.py"] {
            let name = program(&format!("tour/{name}"));
            lines.push(format!("record {name} --save {}.steplab", lines.len()));
        }
        lines.push("record aborts.cpp --json".to_owned());
        for name in ["PigGame.java", "pig_menu.cpp", "pig_words.py"] {
            lines.push(format!("mark pig '{}/{name}'", data("marking/pig")));
        }
        let outputs = lines.iter().map(|line| {
            let output = guarded.spawn(line).wait_with_output().expect("its output");
            assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{sandbox:?}");
            String::from_utf8(output.stdout).expect("UTF-8")
        });
        outputs.collect::<Vec<_>>()
    });
    assert!(results[0][4].contains("An index lies outside"));
    assert_eq!(results[1], results[0]);
    assert_eq!(results[2], results[0]);
}

#[test]
#[ignore = "needs Python"]
fn with_no_sandbox_a_class_is_refused_with_the_real_reasons() {
    let guarded = Guarded::new(Sandbox::None);
    std::fs::create_dir(guarded.folder.path("class")).expect("a folder");
    guarded.folder.write("class/ada.py", "print(1)");
    let output = guarded.spawn("mark exp --class class").wait_with_output();
    let errors = String::from_utf8(output.expect("its output").stderr).expect("UTF-8");
    for words in [
        "setting up uid map",
        "Landlock: this kernel",
        "--unconfined",
    ] {
        assert!(errors.contains(words), "{errors}");
    }
}

#[test]
#[ignore = "needs Python"]
fn with_no_sandbox_the_limits_still_hold() {
    let guarded = Guarded::new(Sandbox::None);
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

/// Starts steplab on a program that forks and then waits. Returns once both copies are running.
fn start_waiting_program(guarded: &Guarded) -> Child {
    let source = "import os, select\nif os.fork() == 0: os.setsid(); open('forked', 'w')\n\
                  select.select([], [], [], 60)";
    guarded.folder.write("a.py", source);
    let mut steplab = guarded.start("a.py");
    let has_forked = || {
        let mut folders = guarded.folder.path("scratch").read_dir().expect("a folder");
        folders.any(|folder| folder.is_ok_and(|it| it.path().join("work/forked").exists()))
    };
    while !has_forked() {
        assert_eq!(steplab.try_wait().expect("its state"), None);
    }
    steplab
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn a_signal_ends_the_program_too() {
    for sandbox in SANDBOXES {
        let guarded = Guarded::new(sandbox);
        let mut steplab = start_waiting_program(&guarded);
        Command::new("kill")
            .arg(steplab.id().to_string())
            .status()
            .expect("kill");
        assert!(!steplab.wait().expect("its end").success());
        guarded.assert_nothing_is_left();
    }
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn after_kill_9_no_process_stays_and_the_next_run_clears_the_private_scratch_folder() {
    for sandbox in SANDBOXES {
        let guarded = Guarded::new(sandbox);
        let mut steplab = start_waiting_program(&guarded);
        let scratch = guarded.folder.path("scratch");
        let left = scratch.read_dir().expect("a folder").flatten().next();
        let left = left.expect("a scratch folder").path();
        let mode = left.metadata().expect("its mode").permissions().mode();
        assert_eq!(mode & 0o777, 0o700);

        guarded.folder.write("b.py", "print(1)");
        let beside = guarded.spawn("record b.py --json").wait_with_output();
        assert!(beside.expect("its end").status.success());
        assert!(left.exists(), "a folder that is in use must stay");

        steplab.kill().expect("it is ours");
        steplab.wait().expect("its end");
        let killed = Instant::now();
        while guarded.processes() > 0 {
            assert!(killed.elapsed() < Duration::from_secs(30), "{sandbox:?}");
        }
        assert!(left.exists());
        guarded.record("b.py", "print(1)");
    }
}

/// Prints the right answer only if it can reach nothing that it should not.
const SNOOPS: &str = "import glob, os\nreached = 0\n\
    for path, mode in [('ROOT/source/exercise/ex/lib/twice.py', 'r'), ('ROOT/results/results.json', 'w'), ('../arguments', 'w')] \
    + [(it, 'r') for it in glob.glob('../../*/source/**/twice.py', recursive=True)]:\n    \
    try: open(path, mode); reached += 1\n    except OSError: pass\n\
    open('data.txt', 'a').write('mine')\nprint(2 * int(input()) + reached)\n";

#[test]
#[ignore = "needs a JDK, g++, Python and bubblewrap"]
fn gradescopes_autograder_marks_in_its_layout_and_keeps_its_solution_and_results_safe() {
    let packer = Folder::new();
    std::fs::create_dir_all(packer.path("ex/lib")).expect("a folder");
    packer.write("ex/exercise.toml", "solution = 'lib/main.py'\n[[rule]]\nid = 'a'\npattern = '{1..9}'\nfiles = 'data.txt'\nhidden = true");
    packer.write(
        "ex/lib/main.py",
        "from twice import twice\nprint(twice(int(input())))",
    );
    packer.write("ex/lib/twice.py", "def twice(n): return 2 * n");
    packer.write("ex/data.txt", "");
    packer.write("ex/grades.csv", "not for the zip");
    packer.ok("exercise pack ex --gradescope -o autograder.zip");

    for sandbox in [Sandbox::Bubblewrap, Sandbox::None] {
        let guarded = Guarded::new(sandbox);
        let folder = &guarded.folder;
        let mut zip = zip::ZipArchive::new(
            std::fs::File::open(packer.path("autograder.zip")).expect("a zip"),
        )
        .expect("a zip");
        zip.extract(folder.path("source")).expect("it unpacks");
        assert!(
            folder.path("source/setup.sh").exists()
                && !folder.path("source/exercise/ex/grades.csv").exists()
        );
        std::fs::set_permissions(folder.path(""), PermissionsExt::from_mode(0o755))
            .expect("a mode");
        let root = folder.path("").display().to_string();
        for (name, source) in [
            ("a.py", SNOOPS.replace("ROOT", &root)),
            (
                "a.cpp",
                cpp("int n; scanf(\"%d\", &n); printf(\"%d\", 2 * n);"),
            ),
            (
                "A.java",
                java("System.out.println(2 * new java.util.Scanner(System.in).nextInt());"),
            ),
        ] {
            _ = std::fs::remove_dir_all(folder.path("submission"));
            std::fs::create_dir(folder.path("submission")).expect("a folder");
            folder.write(&format!("submission/{name}"), source);
            let mut command = Command::new(folder.path("source/run_autograder"));
            // Other users cannot reach tools that are installed in a home folder.
            let path = format!("{}:/usr/bin:/bin", folder.path("tools/bin").display());
            command
                .env("AUTOGRADER", &root)
                .env("PATH", path)
                .env("XDG_DATA_HOME", folder.data.path())
                .env("TMPDIR", folder.path("scratch"));
            let run = || {
                if sandbox == Sandbox::None {
                    hide_landlock();
                }
                command.output().expect("its output")
            };
            let output = std::thread::scope(|scope| scope.spawn(run).join().expect("a thread"));
            let said =
                String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
            // Only root can become another user. Anyone else must be refused.
            if sandbox == Sandbox::None && !rustix::process::getuid().is_root() {
                assert!(
                    !output.status.success() && !folder.path("results/results.json").exists(),
                    "{said}"
                );
                continue;
            }
            assert!(output.status.success(), "{said}");
            let results: Value =
                serde_json::from_str(&folder.text("results/results.json")).expect("JSON");
            assert_eq!(results["score"], 1.0, "{sandbox:?}, {name}: {said}");
        }
    }
}
