//! Ways of writing the cannon that must neither be faulted nor hide a fault.

use serde_json::Value;

use super::{broken_rules, rules_where, source};
use crate::Folder;

const PLAIN: &str = "cannon_plain.cpp";
const CLASSES: &str = "cannon_classes.cpp";

/// Pairs of a text that occurs once in a program, and its replacement.
type Edits<'a> = &'a [(&'a str, &'a str)];
/// A description, the name of a sound program, and changes that leave it sound.
pub(super) type Variation<'a> = (&'a str, &'a str, Edits<'a>);

const VARIATIONS: &[Variation<'_>] = &[
    (
        "a ball above the top is not drawn",
        PLAIN,
        &[("Circle(x, y, 0.5);", "if (y < 60) Circle(x, y, 0.5);")],
    ),
    (
        "the ball has a glow",
        PLAIN,
        &[(
            "Circle(x, y, 0.5);",
            "Circle(x, y, 0.9); glColor3ub(0, 0, 0); Circle(x, y, 0.5);",
        )],
    ),
    (
        "the ball is a large point",
        PLAIN,
        &[(
            "Circle(x, y, 0.5);",
            "glPointSize(10); glBegin(GL_POINTS); Vertex(x, y); glEnd();",
        )],
    ),
    (
        "the trail is made of balls",
        PLAIN,
        &[(
            "Vertex(trailX[i], trailY[i]);",
            "{ glEnd(); Circle(trailX[i], trailY[i], 0.5); }",
        )],
    ),
    (
        "the ball starts at the end of the barrel",
        PLAIN,
        &[(
            "x = y = 5;",
            "x = 5 + 4 * cos(angle * PI / 180), y = 5 + 4 * sin(angle * PI / 180);",
        )],
    ),
    (
        "the barrel ends in a large knob",
        PLAIN,
        &[(
            "Rect(GL_QUADS, 4, 4, 2, 2);",
            "Rect(GL_QUADS, 4, 4, 2, 2); Circle(5 + 4 * cos(angle * PI / 180), 5 + 4 * sin(angle * PI / 180), 0.7);",
        )],
    ),
    (
        "the cannon is an outline",
        PLAIN,
        &[(
            "Rect(GL_QUADS, 4, 4, 2, 2);",
            "Rect(GL_LINE_LOOP, 4, 4, 2, 2);",
        )],
    ),
    (
        "the barrel is a turned rectangle",
        CLASSES,
        &[(
            "glBegin(GL_LINES);",
            "glRectf(0, -0.4f, 3, 0.4f); glBegin(GL_POINTS);",
        )],
    ),
    (
        "there is a sky and a ground",
        PLAIN,
        &[(
            "GL_DEPTH_BUFFER_BIT);",
            "GL_DEPTH_BUFFER_BIT); glColor3ub(150, 200, 255); Rect(GL_QUADS, 0, 0, 80, 60); glColor3ub(0, 99, 0); Rect(GL_QUADS, 0, 0, 80, 4);",
        )],
    ),
    (
        "it polls before each shape",
        PLAIN,
        &[("    glBegin(mode);", "    FsPollDevice(); glBegin(mode);")],
    ),
    (
        "it polls while it sleeps",
        PLAIN,
        &[(
            "FsSleep(25);",
            "for (int i = 0; i < 5; i++) { FsSleep(5); FsPollDevice(); }",
        )],
    ),
    (
        "it reads the state of the key",
        PLAIN,
        &[(
            "key == FSKEY_SPACE",
            "(FsPollDevice(), FsGetKeyState(FSKEY_SPACE))",
        )],
    ),
    (
        "it has one buffer",
        PLAIN,
        &[("600, 1)", "600, 0)"), ("FsSwapBuffers", "glFlush")],
    ),
    (
        "it has one buffer, which it never flushes",
        PLAIN,
        &[("600, 1)", "600, 0)"), ("FsSwapBuffers();", "")],
    ),
    (
        "it sleeps for the rest of the frame",
        PLAIN,
        &[(
            "FsSleep(25);",
            "FsSleep(25 - FsPassedTime()); FsPassedTime();",
        )],
    ),
    (
        "it sleeps, and moves by the clock",
        PLAIN,
        &[
            ("const double DT = 0.025;", "double DT = 0.025;"),
            (
                "        FsPollDevice();",
                "        DT = FsPassedTime() / 1000.0;\n        FsPollDevice();",
            ),
            ("targetTop -= 0.25;", "targetTop -= 10 * DT;"),
        ],
    ),
    (
        "it only moves by the clock",
        PLAIN,
        &[
            ("const double DT = 0.025;", "double DT = 0.025;"),
            (
                "        FsPollDevice();",
                "        DT = FsPassedTime() / 1000.0;\n        FsPollDevice();",
            ),
            ("targetTop -= 0.25;", "targetTop -= 10 * DT;"),
            ("FsSleep(25);", ""),
        ],
    ),
    (
        "a frame and a step are both 20 ms",
        PLAIN,
        &[
            ("0.025", "0.02"),
            ("FsSleep(25);", "FsSleep(20);"),
            ("-= 0.25", "-= 0.2"),
        ],
    ),
];

pub(super) fn edited(lab: &str, name: &str, edits: Edits<'_>) -> String {
    edits.iter().fold(source(lab, name), |text, (from, to)| {
        assert_eq!(text.matches(from).count(), 1, "{from}");
        text.replace(from, to)
    })
}

pub(super) fn assert_all_pass(lab: &str, variations: &[Variation<'_>]) {
    let folder = Folder::new();
    for (index, (_, name, edits)) in variations.iter().enumerate() {
        folder.hand_in(
            &format!("class/{index:02}/{name}"),
            &edited(lab, name, edits),
        );
    }
    let (_, students) = folder.mark(&format!("{lab} --class class"));
    assert_eq!(students.len(), variations.len());
    for ((description, ..), marks) in variations.iter().zip(students) {
        assert_eq!(marks["verdict"], "pass", "{description}: {marks}");
        let unearned = rules_where(&marks, |rule| rule["earned"] == false);
        assert!(unearned.is_empty(), "{description}: {marks}");
    }
}

/// Writes `exercise.toml`: a built-in exercise with these lines under `[interface]`.
pub(super) fn state(folder: &Folder, lab: &str, interface: &str) {
    let root = env!("CARGO_MANIFEST_DIR");
    let path = format!("{root}/src/grading/builtin/{lab}/exercise.toml");
    let exercise = std::fs::read_to_string(path).expect(lab);
    folder.write(
        "exercise.toml",
        format!("{exercise}\n[interface]\n{interface}\n"),
    );
}

pub(super) fn mark_stated(lab: &str, interface: &str, name: &str, text: &str) -> Value {
    let folder = Folder::new();
    state(&folder, lab, interface);
    folder.write(name, text);
    folder.mark(&format!("exercise.toml {name}")).1.remove(0)
}

fn mark_plain(interface: &str, edits: Edits<'_>) -> Value {
    mark_stated("cannon", interface, PLAIN, &edited("cannon", PLAIN, edits))
}

#[test]
#[ignore = "needs g++ and bubblewrap"]
fn other_looks_and_other_ways_to_poll_and_keep_time_pass() {
    assert_all_pass("cannon", VARIATIONS);
}

#[test]
#[ignore = "needs g++ and bubblewrap"]
fn one_fault_does_not_hide_another() {
    let one_colour = ("glColor3ub(rand() % 256, rand() % 256, rand() % 256);", "");
    let marks = mark_plain("", &[("800, 600", "800, 700"), one_colour]);
    assert_eq!(broken_rules(&marks), ["window", "ball-colour"], "{marks}");

    let edits = [
        ("FSKEY_SPACE", "FSKEY_F"),
        ("BLOCKS = 5", "BLOCKS = 4"),
        ("FsSleep(25);", ""),
    ];
    let marks = mark_plain("", &edits);
    assert_eq!(
        broken_rules(&marks),
        ["flight", "obstacles", "pace"],
        "{marks}"
    );

    let marks = mark_plain("", &[one_colour, ("y, 0.5)", "y, 0.2)")]).to_string();
    assert!(
        marks.contains("radius of 2 px") && marks.contains("one colour"),
        "{marks}"
    );
}

#[test]
#[ignore = "needs g++ and bubblewrap"]
fn the_stated_keys_and_tolerance_replace_the_usual_ones() {
    let interface = "fire = 'f'\nquit = 'q'\ntolerance = 4";
    let edits = [
        ("FSKEY_SPACE", "FSKEY_F"),
        ("FSKEY_ESC", "FSKEY_Q"),
        ("y, 0.5)", "y, 0.7)"),
    ];
    let marks = mark_plain(interface, &edits);
    assert_eq!(marks["verdict"], "pass", "{marks}");

    let marks = mark_plain(interface, &[]);
    assert_eq!(broken_rules(&marks), ["flight", "esc"], "{marks}");
    let said = marks.to_string();
    assert!(
        said.contains("Pressing F") && said.contains("Pressing Q"),
        "{said}"
    );
}

#[test]
fn an_interface_that_makes_no_sense_is_refused() {
    let folder = Folder::new();
    folder.write(PLAIN, source("cannon", PLAIN));
    for (interface, reason) in [
        ("fire = 'mouse'", "unknown key `mouse`"),
        ("quit = ''", "unknown key"),
        ("tolerance = -1", "from 0 to 100 pixels"),
        ("tolerance = nan", "from 0 to 100 pixels"),
        ("swap = 'f'", "unknown field `swap`"),
    ] {
        state(&folder, "cannon", interface);
        folder.refuses(&format!("mark exercise.toml {PLAIN}"), reason);
    }
}
