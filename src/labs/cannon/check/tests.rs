use super::*;
use crate::labs::testing::judge_text;
use crate::labs::verdict::{Finding, Verdict};

/// A student's program, written apart from the lab's physics.
#[derive(Clone, Copy)]
struct Student {
    radians: f64,
    gravity: f64,
    dt: f64,
    velocity_first: bool,
    barrel: f64,
    print: fn(f64, f64) -> String,
}

const SOUND: Student = Student {
    radians: 40.0_f64.to_radians(),
    gravity: 9.8,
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
    let mut x = 5.0 + student.barrel * cos;
    let mut y = 5.0 + student.barrel * sin;
    let vx = 40.0 * cos;
    let mut vy = 40.0 * sin;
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

fn check(text: &str) -> Result<Finding> {
    judge_text(&FlightChecker::new(40.0), text)
}

#[test]
fn sound_programs_pass_and_are_described() {
    let cases = [
        (SOUND, "explicit Euler with g = 9.8, from (5, 5), in metres"),
        (
            Student {
                velocity_first: true,
                gravity: 9.81,
                ..SOUND
            },
            "semi-implicit Euler with g = 9.81",
        ),
        (
            Student {
                barrel: 3.0,
                ..SOUND
            },
            "the muzzle, 3.0 m",
        ),
        (
            Student {
                print: whole_pixels,
                ..SOUND
            },
            "window pixels",
        ),
        (
            Student {
                print: whole_pixels,
                barrel: 4.0,
                ..SOUND
            },
            "muzzle",
        ),
        (
            Student {
                print: |x, y| format!("{x:.3};{y:.3}").replace('.', ","),
                ..SOUND
            },
            "explicit Euler",
        ),
        (
            Student {
                print: |x, y| format!("Ball at ({x}, {y})"),
                ..SOUND
            },
            "explicit Euler",
        ),
        (
            Student {
                print: |x, y| format!("tick 1: x={x:.2}, y={y:.2}"),
                ..SOUND
            },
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
    let cases = [
        (
            Student {
                radians: 40.0,
                ..SOUND
            },
            "degrees-as-radians",
        ),
        (Student { dt: 0.1, ..SOUND }, "wrong-time-step"),
        (Student { dt: 0.03, ..SOUND }, "wrong-time-step"),
        (
            Student {
                gravity: 0.98,
                ..SOUND
            },
            "gravity-in-pixels",
        ),
        (
            Student {
                gravity: -9.8,
                ..SOUND
            },
            "gravity-upwards",
        ),
        (
            Student {
                gravity: 7.0,
                ..SOUND
            },
            "",
        ),
    ];
    for (student, cause) in cases {
        for print in [SOUND.print, whole_pixels] {
            let finding = check(&output(Student { print, ..student })).expect(cause);
            assert_eq!(finding.verdict, Verdict::Fault, "{finding:?}");
            assert_eq!(finding.cause_names().concat(), cause, "{finding:?}");
        }
    }
}

#[test]
fn a_header_tells_which_columns_are_x_and_y() {
    let plain = check(&format!("x y\n{}", output(SOUND)));
    let swapped = Student {
        print: |x, y| format!("{y:.4},{x:.4}"),
        ..SOUND
    };
    let crowded = Student {
        print: |x, y| format!("0.5;{x:.4};{y:.4};flying"),
        ..SOUND
    };
    assert_eq!(check(&format!("Y,X\n{}", output(swapped))), plain);
    assert_eq!(
        check(&format!("t (s);x (m);y (m);state\n{}", output(crowded))),
        plain
    );
}

#[test]
fn too_little_is_unsure_and_a_broken_line_is_named() {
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
