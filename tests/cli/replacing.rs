//! What the command line may replace, and what it leaves behind when it is stopped.

use std::fs;
use std::io::{BufRead, BufReader, Write};

use super::Folder;

impl Folder {
    /// The hidden ones too.
    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.path("")).expect("the folder");
        let mut names: Vec<_> = entries
            .map(|entry| entry.expect("an entry").file_name().display().to_string())
            .collect();
        names.sort();
        names
    }

    #[track_caller]
    fn refuses_and_changes_nothing(&self, line: &str, reason: &str) {
        let everything = || -> Vec<_> {
            let names = self.names().into_iter();
            names.map(|name| (self.read(&name), name)).collect()
        };
        let before = everything();
        self.refuses(line, reason);
        assert!(everything() == before, "{line}");
    }
}

fn frames_up_to(step: usize) -> String {
    format!("export --lab shuffle --seed 7 --do 'line {step}' --canvas --frames -o f.svg")
}

#[test]
fn a_command_replaces_its_own_earlier_output() {
    let folder = Folder::new();
    folder.write("empty", "");
    for name in ["a.steplab", "a.json", "empty"] {
        folder.ok(&format!("run --lab exp --save {name}"));
        folder.ok(&format!("run {name} --do 'n 9' --save {name}"));
        assert_eq!(folder.json(&format!("run {name}"))["state"]["n"], 9);
    }
    for name in ["a.png", "a.svg", "a.gif", "a.csv"] {
        folder.ok(&format!("export --lab shuffle --canvas -o {name}"));
        let first = folder.read(name);
        folder.ok(&format!(
            "export --lab shuffle --seed 7 --do swap --canvas -o {name}"
        ));
        assert!(folder.read(name) != first, "{name}");
    }
    folder.ok("export a.png --theme dark -o a.png");
}

#[test]
fn a_file_that_no_command_wrote_or_that_was_changed_since_is_kept() {
    const REASON: &str = "has been changed, or was not written by a steplab command";
    for name in ["a.png", "a.svg", "a.gif", "a.pdf", "a.csv", "a.steplab"] {
        let line = |seed: u64| match name {
            "a.steplab" => format!("run --lab pig --seed {seed} --do roll --save {name}"),
            _ => format!("export --lab pig --seed {seed} --do roll --canvas -o {name}"),
        };
        let folder = Folder::new();
        folder.ok(&line(1));
        let written = folder.read(name);
        folder.write(name, [&written[..], b"\n"].concat());
        folder.refuses_and_changes_nothing(&line(1), REASON);

        let elsewhere = Folder::new();
        elsewhere.write(name, &written);
        elsewhere.refuses_and_changes_nothing(&line(3), REASON);
        // The same bytes lose nothing.
        elsewhere.ok(&line(1));
        elsewhere.ok(&line(3));
    }
    let folder = Folder::new();
    folder.write("damaged.steplab", "half a fi");
    folder.refuses_and_changes_nothing("run --save damaged.steplab", REASON);
}

#[test]
fn a_replay_is_kept_if_the_new_one_lacks_its_slides_scripts_or_branches() {
    let folder = Folder::new();
    folder.write("mine.rhai", "swap(0, 1);");
    let branches = format!("'{}'", crate::data("format-1/branches.steplab"));
    let only_branches = r#"{"format": "steplab", "version": 2, "seed": 1,
        "labs": {"pig": {"actions": ["roll"], "branches": [{"at": 0, "actions": ["new"]}]}}}"#;
    folder.write("by-hand.steplab", only_branches);
    for (scene, work) in [
        ("--lesson naive", "slides"),
        (&branches, "slides"),
        ("--script mine.rhai", "scripts"),
        ("by-hand.steplab", "branches"),
    ] {
        let save = format!("run {scene} --save kept.steplab");
        folder.ok(&save);
        for other in ["run --lab exp", "pig"] {
            let line = format!("{other} --save kept.steplab");
            folder.refuses_and_changes_nothing(&line, &format!("holds {work} that"));
        }
        let session = steplab::Session::new("exp", 1).expect("a session");
        assert!(session.save(folder.path("kept.steplab")).is_err());

        // The same command still works, also after its input has changed.
        folder.write("mine.rhai", format!("swap(1, 2); // {work}"));
        folder.ok(&save);
        folder.ok("run kept.steplab --do new --save kept.steplab");
        fs::remove_file(folder.path("kept.steplab")).expect("it is there");
    }
    folder.ok("run by-hand.steplab --do new --save by-hand.steplab");
    let session = steplab::Session::new("exp", 1).expect("a session");
    assert!(session.save(folder.path("mine.rhai")).is_err());
}

#[test]
fn a_file_of_another_kind_is_never_replaced() {
    let folder = Folder::new();
    for name in ["pic.png", "pic.svg", "pic.gif", "pic.csv"] {
        folder.ok(&format!("export --lab shuffle --canvas -o {name}"));
    }
    folder.ok("run --lab pig --do roll --save game.csv");
    folder.write("picture.steplab", folder.read("pic.png"));
    folder.write("mine.rhai", "swap(0, 1);");
    folder.write("trace.csv", "1,2,3\n2,1,3\n");
    for (line, reason) in [
        (
            "run pic.png --do new --save pic.png",
            "name of a PNG picture",
        ),
        ("run --save NEW.SVG", "name of an SVG drawing"),
        ("pig --save pic.svg", "name of an SVG drawing"),
        ("run --save pic.gif", "is not a replay"),
        ("memory --save pic.csv", "is not a replay"),
        ("run --save picture.steplab", "is not a replay"),
        ("run --save mine.rhai", "is not a replay"),
        ("run --script mine.rhai --save ./mine.rhai", "own input"),
        ("export --trace trace.csv -o ./trace.csv", "own input"),
        ("export game.csv -o game.csv", "is not a CSV table"),
    ] {
        folder.refuses_and_changes_nothing(line, reason);
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("game.csv", folder.path("link.png")).expect("a link");
        folder.refuses_and_changes_nothing("export -o link.png", "is not a PNG picture");
    }
}

#[test]
fn a_console_game_moves_aside_when_someone_else_saves_to_its_file() {
    let folder = Folder::new();
    let command = folder.command("pig --seed 7 --save game.steplab").spawn();
    let mut game = command.expect("the program");
    let mut output = BufReader::new(game.stdout.take().expect("a pipe"));
    output
        .read_until(b'?', &mut Vec::new())
        .expect("a question");
    folder.ok("run --lab exp --save game.steplab");
    game.stdin
        .take()
        .expect("a pipe")
        .write_all(b"h\nq\n")
        .expect("a move");
    assert!(game.wait().expect("its end").success());
    assert_eq!(folder.json("run game.steplab")["lab"], "exp");
    assert_eq!(folder.json("run game-2.steplab")["lab"], "pig");
}

#[test]
fn a_script_from_the_command_line_leaves_the_files_draft_alone() {
    let folder = Folder::new();
    folder.write(
        "a.steplab",
        r#"{"format": "steplab", "version": 1, "seed": 1, "draft": "let mine"}"#,
    );
    folder.write("other.rhai", "swap(0, 1);");
    folder.ok("run a.steplab --script other.rhai --save a.steplab");
    assert!(folder.text("a.steplab").contains("let mine"));
}

#[test]
fn frames_replace_a_longer_set_whole_and_nothing_else() {
    let folder = Folder::new();
    folder.ok(&frames_up_to(4));
    folder.ok("export --canvas -o f-2024.svg");
    let said = folder.ok(&frames_up_to(1));
    assert_eq!(folder.names(), ["f-0001.svg", "f-0002.svg", "f-2024.svg"]);
    assert!(said.contains("f-2024.svg is not one of them"), "{said}");

    folder.write("f-0003.svg", "<svg>someone's drawing</svg>");
    for step in [1, 3] {
        folder.refuses_and_changes_nothing(&frames_up_to(step), "no picture that steplab made");
    }
}

#[test]
fn one_read_only_frame_keeps_its_whole_set() {
    let folder = Folder::new();
    folder.ok(&frames_up_to(4));
    let path = folder.path("f-0004.svg");
    let mut permissions = fs::metadata(&path).expect("a frame").permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).expect("our own file");
    for step in [1, 6] {
        let line = frames_up_to(step) + " --theme dark";
        folder.refuses_and_changes_nothing(&line, "read-only");
    }
}

#[test]
fn a_long_scene_goes_into_the_last_frame_only() {
    let folder = Folder::new();
    folder.write("trace.txt", "1 2 3 4 5\n2 1 3 4 5\n".repeat(5_000));
    // The second time, the frames without a scene have to be known for ours.
    for _ in 0..2 {
        folder
            .ok("export --trace trace.txt --do 'line 2' --canvas --with-replay --frames -o f.png");
    }
    assert!(folder.read("f-0003.png").len() < 20_000);
    folder.refuses("run f-0001.png", "open the last, f-0004.png");
    assert_eq!(folder.json("run f-0004.png")["step"], 3);
}

#[test]
#[cfg(unix)]
fn a_signal_clears_the_hidden_files_away_and_then_ends_the_program() {
    use std::os::unix::process::ExitStatusExt;
    use std::process::Command;

    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    // Under `nohup` the program would inherit deafness to SIGHUP. It does not inherit a handler.
    let always = std::sync::Arc::new(std::sync::atomic::AtomicBool::new(true));
    signal_hook::flag::register_conditional_default(SIGHUP, always).expect("a handler");

    for (signal, output) in [
        (SIGINT, "a.gif"),
        (SIGTERM, "a.png --frames"),
        (SIGHUP, "a.svg --frames"),
    ] {
        let folder = Folder::new();
        let line = format!("export --lab cannon --do 'wait 9000' -o {output}");
        let mut export = folder.command(&line).spawn().expect("the program");
        while folder.names().is_empty() {
            assert_eq!(export.try_wait().expect("its state"), None);
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        let kill = format!("kill -{signal} {}", export.id());
        assert!(
            Command::new("sh")
                .args(["-c", &kill])
                .status()
                .expect("a shell")
                .success()
        );
        assert_eq!(export.wait().expect("its end").signal(), Some(signal));
        assert_eq!(folder.names(), [""; 0]);
    }
}
