//! The exercises that `exercise new --from` writes out.

use super::{points, rule};
use crate::{Folder, data};

#[test]
#[ignore = "needs a JDK, g++ and Python"]
fn the_solution_of_each_example_earns_every_point_that_a_test_gives() {
    let folder = Folder::new();
    for (name, solution, expected) in [
        ("change", "change.py", [8.0, 2.0, 10.0]),
        ("rainfall", "rainfall.py", [10.0, 0.0, 10.0]),
        ("gcd", "Gcd.java", [12.0, 0.0, 10.0]),
        ("temperatures", "Temperatures.java", [10.0, 0.0, 10.0]),
        ("leap-year", "leap_year.c", [10.0, 0.0, 10.0]),
        ("pyramid", "pyramid.c", [10.0, 0.0, 10.0]),
        ("caesar", "caesar.cpp", [10.0, 0.0, 10.0]),
        ("brackets", "brackets.cpp", [10.0, 0.0, 10.0]),
    ] {
        folder.ok(&format!("exercise new {name} --from {name}"));
        let [marks] = folder.marks(&format!("{name} {name}/{solution}"));
        assert_eq!(points(&marks), expected, "{marks}");
    }
}

#[test]
fn a_wrong_name_lists_the_examples_and_the_classics_as_the_help_does() {
    let folder = Folder::new();
    let help = folder.ok("exercise new --help");
    let help = help.split_whitespace().collect::<Vec<_>>().join(" ");
    for names in [
        "(change, rainfall, gcd, temperatures, leap-year, pyramid, caesar or brackets)",
        "(exp, pig, memory, shuffle or cannon)",
    ] {
        folder.refuses("exercise new ex --from chess", names);
        assert!(help.contains(names), "{help}");
    }
    assert!(!folder.path("ex").exists());
}

#[test]
fn a_copy_replaces_nothing() {
    let folder = Folder::with_files(&[("ex/change.py", "mine")]);
    folder.refuses("exercise new ex --from change", "change.py already exists");
    assert_eq!(folder.text("ex/change.py"), "mine");
    assert!(!folder.path("ex/exercise.toml").exists());
}

#[test]
#[ignore = "needs a JDK"]
fn a_copy_of_a_classic_takes_a_forbid_rule_and_a_rule_for_a_person() {
    let folder = Folder::new();
    folder.ok("exercise new dice --from pig");
    let added = "\n[[rule]]\nid = 'no-println'\npoints = 5\nforbid = ['println']\n\
        [[rule]]\nid = 'style'\npoints = 7\nby = 'person'";
    let text = folder.text("dice/exercise.toml") + added;
    folder.write("dice/exercise.toml", text);
    let [marks] = folder.marks(&format!("dice '{}'", data("marking/pig/PigGame.java")));
    assert_eq!(points(&marks), [30.0, 7.0, 42.0], "{marks}");
    assert_eq!(rule(&marks, "no-println")["verdict"], "fault");
    assert_eq!(rule(&marks, "style")["verdict"], "unsure");
}
