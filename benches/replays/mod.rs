//! How the cost of a replay grows with its length, and what the worst ones cost.

use std::path::Path;
use std::process::Command;

use serde_json::json;
use steplab::Session;

use crate::support::STEPLAB;
use crate::{median_seconds, peak_megabytes};

const COSTLY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/costly");
/// Ten times this is just under the most that a replay holds.
const USUAL_STEPS: usize = 990_000;
const NEARLY_16_MB: usize = 16_000_000;

/// For each lab: what to do first, and what to do over and over.
const PLAY: [(&str, &str, &str); 5] = [
    ("exp", "x 1000", "n 0; term 3000"),
    ("pig", "", "new; dice 2 2 2 2 1; roll; hold; wait 1000"),
    ("memory", "", "new; flip 1 1; flip 1 2; wait 80"),
    ("shuffle", "size 200", "new; line 401"),
    ("cannon", "", "new; fire; wait 340"),
];

pub(crate) fn growth(folder: &Path) {
    for (lab, first, round) in PLAY {
        let mut session = Session::new(lab, 7).expect("a lab");
        session.act(first).expect(first);
        let [usual, tenfold] = [USUAL_STEPS, 10 * USUAL_STEPS].map(|steps| {
            while session.steps() < steps {
                session.act(round).expect(round);
            }
            session.save(folder.join("long.steplab")).expect("a file");
            let open = ["run", "long.steplab"];
            let csv = ["export", "long.steplab", "-o", "long.csv"];
            [
                median_seconds(folder, &open),
                peak_megabytes(folder, &open),
                peak_megabytes(folder, &csv),
            ]
        });
        println!(
            "{lab}: {USUAL_STEPS} steps open in {:.3} s and {:.0} MB; ten times as many in {:.3} s \
             ({:.1}×) and {:.0} MB ({:.1}×), or {:.0} MB with their CSV",
            usual[0],
            usual[1],
            tenfold[0],
            tenfold[0] / usual[0],
            tenfold[1],
            tenfold[1] / usual[1],
            tenfold[2]
        );
    }
}

pub(crate) fn worst(folder: &Path) {
    for entry in std::fs::read_dir(COSTLY).expect("the costly inputs") {
        let path = entry.expect("a file").path();
        let name = path.file_name().expect("a name").to_string_lossy();
        let text = std::fs::read_to_string(&path).expect("text");
        if name.ends_with("rhai") {
            report(folder, &name, &with_script(&text));
        } else {
            report(folder, &name, &text);
        }
    }

    let branches = vec![json!({"at": 2, "actions": ["line 9000"]}); 999];
    let shuffle = json!({"actions": ["size 200; script s; line 9000"], "branches": branches});
    let reversing = "for i in 0..9000 { items.reverse(); }";
    report(
        folder,
        "999 branches of reversals",
        &replay("shuffle", &shuffle, reversing),
    );

    let hoarding = "fn big(x) { let a = []; a.pad(1900, 0); a }
        fn down(x) { if x == 1 { start(); } big(x) }
        fn start() { let a = []; a.pad(1500, 0); a.push(1); a.map(down); }
        start();";
    report(
        folder,
        "arrays held by unfinished calls",
        &with_script(hoarding),
    );

    for (lab, first, round) in [
        ("exp", "x 1000;", "n 3000;term;"),
        ("pig", "", "new;roll;"),
        ("memory", "size 8 8;", "new;"),
        ("shuffle", "size 200;", "new;line;"),
        ("cannon", "obstacles 8;", "new;"),
    ] {
        let actions = [first, &round.repeat(NEARLY_16_MB / round.len())].concat();
        let text = replay(lab, &json!({"actions": [actions]}), "");
        report(folder, &format!("16 MB of `{round}` in {lab}"), &text);
    }
}

fn with_script(script: &str) -> String {
    replay(
        "shuffle",
        &json!({"actions": ["size 200; script s"]}),
        script,
    )
}

fn replay(lab: &str, record: &serde_json::Value, script: &str) -> String {
    let replay = json!({
        "format": "steplab", "version": 1, "seed": 7, "labs": {lab: record}, "scripts": {"s": script},
    });
    replay.to_string()
}

fn report(folder: &Path, name: &str, replay: &str) {
    std::fs::write(folder.join("worst.steplab"), replay).expect("room on the disk");
    let mut time = Command::new("time");
    time.args([
        "-q",
        "-f",
        "%e s and %M KB",
        STEPLAB,
        "run",
        "worst.steplab",
    ]);
    let output = time.current_dir(folder).output().expect("GNU time");
    let outcome = match output.status.code() {
        Some(0) => "opens",
        Some(2) => "is refused",
        _ => "ENDS THE PROGRAM",
    };
    let printed = String::from_utf8_lossy(&output.stderr);
    println!(
        "{name} {outcome} in {}",
        printed.lines().last().expect("GNU time's report")
    );
}
