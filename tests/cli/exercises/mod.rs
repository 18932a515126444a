//! `steplab exercise`, and `steplab mark` with an exercise's file.

mod causes;
mod drafts;
mod examples;
mod grades;
mod marking;
mod mistakes;
mod secrecy;

use serde_json::Value;

use crate::{Folder, data};

const FIRST_LINES: &str = "solution = 'solution.py'\ncount = 20\n";
const DOUBLE: &str = "print(2 * int(input()))\n";

impl Folder {
    /// Makes any folders on the way.
    fn with_files(files: &[(&str, &str)]) -> Self {
        let folder = Self::new();
        for (name, text) in files {
            std::fs::create_dir_all(folder.path(name).parent().expect("a folder")).expect(name);
            folder.write(name, text);
        }
        folder
    }

    /// The exercise is in `ex`. `rules` starts on line 3 of its file.
    fn with_exercise(solution: &str, rules: &str, others: &[(&str, &str)]) -> Self {
        let file = format!("{FIRST_LINES}{rules}");
        let own = [("ex/exercise.toml", &*file), ("ex/solution.py", solution)];
        Self::with_files(&[&own, others].concat())
    }

    /// Each student's marks, in the order of their names.
    #[track_caller]
    fn marks<const N: usize>(&self, arguments: &str) -> [Value; N] {
        let ran = self.run(&format!("mark {arguments} --json"));
        let lines = ran.out.lines();
        let students: Vec<Value> = lines
            .map(|line| serde_json::from_str(line).expect(line))
            .collect();
        assert_eq!(students.len(), N, "{arguments}: {}", ran.err);
        students.try_into().expect("the length was checked")
    }
}

#[track_caller]
fn rule<'a>(marks: &'a Value, id: &str) -> &'a Value {
    let mut rules = marks["rules"].as_array().expect("rules").iter();
    rules.find(|rule| rule["id"] == id).expect(id)
}

/// The score, the undecided points and the total.
fn points(marks: &Value) -> [f64; 3] {
    ["score", "undecided", "out_of"].map(|field| marks[field].as_f64().expect(field))
}

#[test]
#[ignore = "needs Python"]
fn an_exercise_and_a_pack_of_version_1_still_open() {
    let right = std::fs::read_to_string(data("exercise-1/double/double.py")).expect("a solution");
    let folder = Folder::with_files(&[
        ("class/right.py", &right),
        ("class/wrong.py", &right.replace("2 *", "2 +")),
    ]);
    for (name, total) in [("double", 10.0), ("double.exercise", 7.0)] {
        let path = data(&format!("exercise-1/{name}"));
        let [right, wrong] = folder.marks(&format!("'{path}' --class class"));
        // The bonus makes up for the point that a person gives.
        assert_eq!(points(&right), [total, 1.0, total], "{right}");
        assert_eq!(points(&wrong), [0.0, 1.0, total], "{wrong}");
    }
}

#[test]
#[ignore = "needs Python"]
fn check_names_a_change_that_a_weak_exercise_misses() {
    let solution = "age = int(input())\nprint('adult' if age >= 18 else 'child')\n";
    let missed = |cases: &str| {
        let folder = Folder::with_exercise(solution, &format!("[[rule]]\nid = 'a'\n{cases}"), &[]);
        let report = folder.json("exercise check ex");
        report["missed"].as_array().expect("a list").clone()
    };
    let change = serde_json::json!({
        "file": "solution.py",
        "line": 2,
        "before": "print('adult' if age >= 18 else 'child')",
        "after": "print('adult' if age > 18 else 'child')",
    });
    assert!(missed("inputs = [5, 40]").contains(&change));
    assert!(!missed("pattern = '{16..20}'").contains(&change));
}

#[test]
#[ignore = "needs g++"]
fn check_tells_caught_changes_from_missed_ones_in_a_shared_build() {
    let folder = Folder::new();
    assert_eq!(folder.run("exercise new ex --from leap-year").code, Some(0));
    let report = folder.json("exercise check ex");
    // These are what a separate build of each change gives.
    assert_eq!(report["tried"], 34);
    assert_eq!(report["missed"].as_array().map(Vec::len), Some(4));
}

#[test]
#[ignore = "needs Python"]
fn check_counts_a_change_that_only_a_bonus_rule_catches() {
    let rules = "[[rule]]\nid = 'a'\npoints = 1\nbonus = true\ncall = 'triple({2..9})'";
    let folder = Folder::with_exercise("def triple(x):\n    return x * 3\n", rules, &[]);
    let report = folder.json("exercise check ex");
    assert_ne!(report["tried"], 0);
    assert_eq!(report["missed"], serde_json::json!([]));
}
