//! Trouble with the computer or the tools is an error to retry, and never a student's fault.

use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Command};
use std::time::Duration;

use super::reading::{exp_in_c, exp_in_java, exp_in_python};
use super::{GOOD, broken_rules};
use crate::Folder;

fn sound_programs() -> [(&'static str, String); 2] {
    [
        ("a.c", exp_in_c("", "scanf(\"%lf %d\", &x, &n);")),
        (
            "A.java",
            exp_in_java("var in = new Scanner(System.in);", "in.next()"),
        ),
    ]
}

#[track_caller]
fn assert_is_an_error(command: &mut Command, advice: &str) {
    let output = command.output().expect("the program");
    let said = String::from_utf8([output.stdout, output.stderr].concat()).expect("UTF-8");
    assert_eq!(output.status.code(), Some(2), "{said}");
    assert!(said.contains(advice) && !said.contains("fault"), "{said}");
}

#[test]
#[ignore = "needs a JDK, g++ and bubblewrap"]
fn a_full_disk_never_gives_a_fault() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("small")).expect("a folder");
    for (name, text) in sound_programs() {
        folder.write(name, text);
        let mut errors = 0;
        // Each size runs out at another stage: the sources, the compiler or the linker.
        for kilobytes in (20..=200).step_by(20) {
            let output = Command::new("bwrap")
                .args([
                    "--dev-bind",
                    "/",
                    "/",
                    "--size",
                    &(kilobytes << 10).to_string(),
                    "--tmpfs",
                ])
                .arg(folder.path("small"))
                .arg(folder.command("mark").get_program())
                .args(["mark", "exp"])
                .arg(folder.path(name))
                .env("TMPDIR", folder.path("small"))
                .output()
                .expect("bubblewrap");
            let said = String::from_utf8([output.stdout, output.stderr].concat()).expect("UTF-8");
            let is_error = output.status.code() == Some(2) && said.contains("No space left");
            assert!(
                is_error || output.status.success(),
                "{kilobytes} KB: {said}"
            );
            errors += usize::from(is_error);
        }
        assert!(errors > 2, "{name}");
    }
}

#[test]
#[ignore = "needs bubblewrap"]
fn a_compiler_that_breaks_down_gives_an_error() {
    let folder = Folder::new();
    folder.write("a.c", &sound_programs()[0].1);
    let path = std::env::var("PATH").expect("a path");
    for failure in [
        "echo './a.c:3:1: internal compiler error: Aborted' >&2; exit 4",
        "echo 'g++: fatal error: Killed signal terminated program cc1' >&2; exit 1",
        "echo 'error while loading shared libraries: libmpc.so.3' >&2; exit 127",
        "exit 1",
    ] {
        folder.hand_in("tools/bin/g++", &format!("#!/bin/sh\n{failure}"));
        let executable = PermissionsExt::from_mode(0o755);
        std::fs::set_permissions(folder.path("tools/bin/g++"), executable).expect("a mode");
        let path = format!("{}:{path}", folder.path("tools/bin").display());
        assert_is_an_error(
            folder.command("mark exp a.c").env("PATH", path),
            "try again",
        );
    }
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn a_program_that_is_killed_is_not_marked() {
    let folder = Folder::new();
    folder.write(
        "a.py",
        exp_in_python("read = lambda: os.kill(os.getpid(), 9)"),
    );
    assert_is_an_error(&mut folder.command("mark exp a.py"), "mark it again");
}

/// The process and all its descendants.
fn family_of(process: u32) -> Vec<String> {
    let children = Command::new("pgrep")
        .args(["-P", &process.to_string()])
        .output();
    let children = String::from_utf8(children.expect("pgrep").stdout).expect("numbers");
    let descendants = children
        .lines()
        .flat_map(|it| family_of(it.parse().expect(it)));
    [process.to_string()]
        .into_iter()
        .chain(descendants)
        .collect()
}

fn suspend(processes: &[String], seconds: u64) {
    let signal = |name| {
        Command::new("kill")
            .arg(name)
            .args(processes)
            .output()
            .expect("kill")
    };
    signal("-STOP");
    std::thread::sleep(Duration::from_secs(seconds));
    signal("-CONT");
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn a_pause_of_steplab_or_of_the_program_is_no_hang() {
    let folder = Folder::new();
    // It is nearly always at work, so that a pause is sure to catch it in a game.
    folder.write("a.py", format!("sum(range(5 * 10**6))\n{GOOD}"));
    // The first process is steplab itself.
    for (skipped, most) in [(0, usize::MAX), (0, 1), (1, usize::MAX)] {
        let mut command = folder.command("mark exp a.py");
        let mut steplab: Child = command
            .env("STEPLAB_TIME_LIMIT", "1")
            .spawn()
            .expect("steplab");
        // The sandbox has two processes, and the harness forks a third for a game.
        let family = loop {
            assert_eq!(steplab.try_wait().expect("its state"), None);
            let family = family_of(steplab.id());
            if family.len() >= 5 {
                break family;
            }
        };
        suspend(&family[skipped..family.len().min(most)], 2);
        let output = steplab.wait_with_output().expect("its output");
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stdout)
        );
    }
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn only_work_makes_a_hang_and_waiting_is_unsure() {
    let folder = Folder::new();
    folder.write("works.py", format!("while True: pass\n{GOOD}"));
    folder.write(
        "waits.py",
        format!("import threading\nthreading.Event().wait(60)\n{GOOD}"),
    );
    assert_eq!(broken_rules(&folder.mark("exp works.py").1[0]), ["runs"]);
    let (code, students) = folder.mark("exp waits.py");
    assert_eq!(code, 3, "{}", students[0]);
    assert!(students[0].to_string().contains("had waited 4.5 s"));
}
