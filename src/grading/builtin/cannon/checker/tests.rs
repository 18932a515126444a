use std::fmt::Write;

use itertools::Itertools;

use super::*;
use crate::grading::output::checker::judge_text;
use crate::sim::Rng;

/// A student's program, written independently of the lab's physics.
#[derive(Clone, Copy)]
struct Student {
    radians: f64,
    gravity: f64,
    speed: f64,
    start: f64,
    dt: f64,
    velocity_first: bool,
    barrel: f64,
    print: fn(f64, f64) -> String,
}

const CORRECT: Student = Student {
    radians: 40.0_f64.to_radians(),
    gravity: 9.8,
    speed: 40.0,
    start: 5.0,
    dt: 0.025,
    velocity_first: false,
    barrel: 0.0,
    print: |x, y| format!("{x:.4} {y:.4}"),
};

fn whole_pixels(x: f64, y: f64) -> String {
    format!("{},{}", (10.0 * x) as i32, (600.0 - 10.0 * y) as i32)
}

fn output(student: Student) -> String {
    let (sin, cos) = student.radians.sin_cos();
    let mut x = student.start + student.barrel * cos;
    let mut y = student.start + student.barrel * sin;
    let vx = student.speed * cos;
    let mut vy = student.speed * sin;
    let mut lines = Vec::new();
    while y >= 0.0 && x <= 80.0 && lines.len() < 500 {
        lines.push((student.print)(x, y));
        x += vx * student.dt;
        if student.velocity_first {
            vy -= student.gravity * student.dt;
            y += vy * student.dt;
        } else {
            y += vy * student.dt;
            vy -= student.gravity * student.dt;
        }
    }
    lines.join("\n")
}

type Mistake = (&'static str, fn(&mut Student));

fn with_mistake((cause, apply): Mistake) -> (&'static str, Student) {
    let mut student = CORRECT;
    apply(&mut student);
    (cause, student)
}

fn printing(print: fn(f64, f64) -> String) -> Student {
    Student { print, ..CORRECT }
}

fn check(text: &str) -> Result<Finding> {
    judge_text(&FlightChecker::new(Some(40.0)), text)
}

#[test]
fn correct_programs_pass_and_are_described() {
    let cases = [
        (
            CORRECT,
            "explicit Euler with g = 9.8, from (5, 5), in metres",
        ),
        (
            Student {
                velocity_first: true,
                gravity: 9.81,
                ..CORRECT
            },
            "semi-implicit Euler with g = 9.81",
        ),
        (
            Student {
                barrel: 3.0,
                ..CORRECT
            },
            "the muzzle, 3.0 m",
        ),
        (printing(whole_pixels), "window pixels"),
        (
            Student {
                print: whole_pixels,
                barrel: 4.0,
                ..CORRECT
            },
            "muzzle",
        ),
        (
            printing(|x, y| format!("{x:.3};{y:.3}").replace('.', ",")),
            "explicit Euler",
        ),
        (
            printing(|x, y| format!("Ball at ({x}, {y})")),
            "explicit Euler",
        ),
        (
            printing(|x, y| format!("tick 1: x={x:.2}, y={y:.2}")),
            "explicit Euler",
        ),
    ];
    for (student, description) in cases {
        let finding = check(&format!(
            "Flight at 40 degrees, 40 m/s\nx y\n{}",
            output(student)
        ))
        .expect(description);
        assert!(
            finding.verdict == Verdict::Pass && finding.evidence.contains(description),
            "{finding:?}"
        );
        assert_eq!(finding.skipped.count, 2);
    }
}

#[test]
fn each_mistake_is_named_in_metres_and_in_pixels() {
    let cases: [Mistake; 6] = [
        ("degrees-as-radians", |student| student.radians = 40.0),
        ("wrong-time-step", |student| student.dt = 0.1),
        ("wrong-time-step", |student| student.dt = 0.03),
        ("gravity-in-pixels", |student| student.gravity = 0.98),
        ("gravity-upwards", |student| student.gravity = -9.8),
        ("", |student| student.gravity = 7.0),
    ];
    for (cause, student) in cases.map(with_mistake) {
        for print in [CORRECT.print, whole_pixels] {
            let finding = check(&output(Student { print, ..student })).expect(cause);
            assert_eq!(finding.verdict, Verdict::Fault, "{finding:?}");
            assert_eq!(finding.cause_names().concat(), cause, "{finding:?}");
        }
    }
}

#[test]
fn a_header_tells_which_columns_are_x_and_y() {
    let evidence = |header: &str, print| {
        let flight = output(printing(print));
        check(&format!("{header}\n{flight}")).map(|finding| finding.evidence)
    };
    let plain = evidence("x y", CORRECT.print);
    assert_eq!(evidence("Y,X", |x, y| format!("{y:.4},{x:.4}")), plain);
    assert_eq!(
        evidence("t (s);x (m);y (m);state", |x, y| format!(
            "0.5;{x:.4};{y:.4};flying"
        )),
        plain
    );
}

#[test]
fn too_few_points_are_unsure_and_a_broken_line_is_named() {
    assert_eq!(
        check("5 5\n5.766 5.643").map(|finding| finding.verdict),
        Ok(Verdict::Unsure)
    );
    assert!(
        check("5 5\n5.766 oops\n6.532 6.279")
            .is_err_and(|error| error.to_string().starts_with("line 2 "))
    );
    assert!(
        check("5,0,5,0\n5,766,5,643")
            .is_err_and(|error| error.to_string().contains("more than two"))
    );
}

const LAYOUTS: [fn(f64, f64) -> String; 12] = [
    whole_pixels,
    |x, y| format!("{x} {y}"),
    |x, y| format!("{x:.1}\t{y:.1}"),
    |x, y| format!("{x:.2e}, {y:.2e}"),
    |x, y| format!("{x:.2} {y:.2}").replace('.', ","),
    |x, y| format!("[{}, {}]", x as f32, y as f32),
    |x, y| format!("{:.3} {:.3}", (10.0 * x).round(), (10.0 * y).round()),
    |x, y| format!("Ball: x = {x:.3} m, y = {:.3} m", 60.0 - y),
    |x, y| format!("{:.3} | {x:.3} | {y:.3} | 34.6", x / 35.0),
    |x, y| format!("tick {x:.0}: {}", whole_pixels(x, y)),
    |x, y| format!("pos {x:.5} {y:.5}\nvel 34.64 {:.2}", 20.0 - x),
    |x, y| format!("{y:.6} {x:.6}"),
];

fn correct_student(rng: &mut Rng, degrees: f64) -> Student {
    Student {
        radians: degrees.to_radians(),
        gravity: [9.8, 9.81, 9.806_65][rng.index(0, 3)],
        velocity_first: rng.below(2) == 0,
        barrel: [0.0, rng.real(0.0, 7.0)][rng.index(0, 2)],
        ..CORRECT
    }
}

#[test]
fn correct_programs_pass_in_every_layout_with_or_without_the_angle() {
    let mut rng = Rng::new(1, "sound flights");
    for print in LAYOUTS {
        for _ in 0..12 {
            let degrees = [rng.index(0, 90) as f64, rng.real(0.0, 89.0)][rng.index(0, 2)];
            let student = Student {
                print,
                ..correct_student(&mut rng, degrees)
            };
            let mut text = output(student);
            if rng.below(3) == 0 {
                let radians = (rng.index(0, 90) as f64).to_radians();
                text = format!("{text}\nShot 2\n{}", output(Student { radians, ..student }));
            }
            let given = (rng.below(2) == 0).then_some(degrees);
            let finding = judge_text(&FlightChecker::new(given), &text).expect(&text);
            assert_eq!(
                finding.verdict,
                Verdict::Pass,
                "{degrees}°, {given:?}: {finding:?} {text:.60}"
            );
        }
    }
}

/// Each of these mistakes affects a different choice.
const MISTAKES: [Mistake; 5] = [
    ("sin-cos-swapped", |student| {
        student.radians = std::f64::consts::FRAC_PI_2 - student.radians;
    }),
    ("wrong-start", |student| student.start = 0.0),
    ("wrong-time-step", |student| student.dt = 1.0 / 60.0),
    ("gravity-upwards", |student| student.gravity *= -1.0),
    ("gravity-doubled", |student| student.gravity *= 2.0),
];

#[test]
fn one_mistake_or_two_together_are_named() {
    let mut rng = Rng::new(2, "faulty flights");
    for (index, (first, make_first)) in MISTAKES.into_iter().enumerate() {
        for &(second, make_second) in &MISTAKES[index..] {
            let degrees = rng.index(15, 40) as f64;
            let print = LAYOUTS[[1, 4, 5, 7][rng.index(0, 4)]];
            let mut student = Student {
                print,
                barrel: 0.0,
                ..correct_student(&mut rng, degrees)
            };
            make_first(&mut student);
            let mut mutations_made = vec![first];
            if second != first {
                make_second(&mut student);
                mutations_made.push(second);
            }
            let finding =
                judge_text(&FlightChecker::new(Some(degrees)), &output(student)).expect(first);
            let mut named = finding.cause_names();
            named.sort_unstable();
            mutations_made.sort_unstable();
            assert_eq!(named, mutations_made, "{finding:?}");
        }
    }
}

#[test]
fn mistakes_are_named_without_the_angle() {
    let in_ints: Vec<_> = (0..60)
        .map(|tick| format!("{} {}", 50 + 7 * tick, 550 - whole_rise(tick)))
        .collect();
    let cases: [Mistake; 4] = [
        ("degrees-as-radians", |student| student.radians = 45.0),
        ("fired-downwards", |student| {
            student.radians = -20_f64.to_radians();
        }),
        ("speed-in-pixels", |student| student.speed = 4.0),
        ("no-gravity", |student| student.gravity = 0.0),
    ];
    let mut texts = vec![("integer-truncation", in_ints.join("\n"))];
    for (cause, student) in cases.map(with_mistake) {
        texts.push((cause, output(student)));
    }
    for (cause, text) in texts {
        let finding = judge_text(&FlightChecker::new(None), &text).expect(cause);
        assert_eq!(finding.cause_names(), [cause], "{finding:?}");
    }
}

/// The height gained at 40°, in pixels, when each move is truncated to an integer.
fn whole_rise(ticks: i32) -> i32 {
    let vy = |tick| 400.0 * CORRECT.radians.sin() - 98.0 * 0.025 * f64::from(tick);
    (0..ticks).map(|tick| (vy(tick) * 0.025) as i32).sum()
}

#[test]
fn part_of_a_correct_flight_passes() {
    let flight = output(CORRECT);
    let lines: Vec<_> = flight.lines().collect();
    for text in [
        lines.iter().step_by(4).join("\n"),
        lines[30..].join("\n"),
        lines.join(", "),
        format!("5 5\n5 5\n{flight}\n80.0 37.9\n80.0 37.9"),
    ] {
        let finding = check(&text).expect(&text);
        assert_eq!(finding.verdict, Verdict::Pass, "{finding:?}");
    }
}

#[test]
fn a_fault_in_a_later_shot_is_found_where_it_begins() {
    let flight = output(CORRECT);
    let mut bent: Vec<_> = flight.lines().collect();
    bent[50] = "43.3 31.0";
    let finding = check(&format!("{flight}\n{}", bent.join("\n"))).expect("a verdict");
    assert_eq!(finding.verdict, Verdict::Fault);
    assert!(
        finding.evidence.starts_with("Shot 2: Point 51 "),
        "{finding:?}"
    );
}

#[test]
fn numbers_that_are_not_a_flight_get_an_unsure_verdict() {
    let layouts: [fn(f64, f64) -> String; 4] = [
        |x, y| format!("{:.3} {y:.3}", (x - 5.0) / 30.64),
        |x, _| format!("30.64 {:.3}", 27.3 - 0.32 * x),
        |x, y| format!("{:.1} {:.1}", 20.0 * x, 20.0 * y),
        |_, _| "nan inf".to_owned(),
    ];
    for print in layouts {
        let finding = check(&output(printing(print))).expect("a verdict");
        assert_eq!(finding.verdict, Verdict::Unsure, "{finding:?}");
    }
}

#[test]
fn time_and_x_with_no_y_are_not_taken_for_a_flight() {
    for (heading, ending) in [("t,x", ""), ("t,x,y", ","), (r#""t","x","y""#, r#","""#)] {
        let mut text = format!("{heading}\n");
        for tick in 0..80 {
            let time = f64::from(tick) * 0.025;
            writeln!(text, "{time:.3},{:.4}{ending}", 5.0 + 30.64 * time).expect("a string");
        }
        let reason = check(&text).expect_err(heading).to_string();
        assert!(reason.contains("there is no y"), "{reason}");
    }
}
