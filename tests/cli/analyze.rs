//! `steplab analyze`, for each lab.

use super::Folder;

#[track_caller]
fn assert_near(value: &serde_json::Value, expected: f64, tolerance: f64) {
    let is_near = |number: f64| (number - expected).abs() <= tolerance;
    assert!(
        value.as_f64().is_some_and(is_near),
        "{value} is not {expected}"
    );
}

#[test]
fn exp_splits_the_error_and_writes_what_f64_cannot_hold_as_text() {
    let folder = Folder::new();
    let split = folder.json("analyze exp -20 100 --method multiply-first");
    assert_near(&split["sum"], 5.621_884e-9, 1e-15);
    assert_near(&split["rounding_error"], 5.621_884e-9 - 2.061_154e-9, 1e-15);
    let overflow = folder.json("analyze exp 710 1000");
    assert_eq!(overflow["sum"], "inf");
    assert_eq!(overflow["exp"], "2.2339947661617110313e308");
}

#[test]
fn pig_and_memory_give_their_exact_figures() {
    let folder = Folder::new();
    let pig = folder.json("analyze pig --first hold-20 --second optimal");
    assert_near(&pig["first_wins"], 0.491_657_9, 1e-7);
    let memory = folder.json("analyze memory");
    assert_near(&memory["expected_moves"], 558_242.0 / 45_045.0, 1e-12);
}

#[test]
fn a_shuffle_is_analysed_exactly_by_trials_and_from_a_script() {
    let folder = Folder::new();
    folder.write(
        "mine.rhai",
        "for i in 0..n {\r\n  swap(i, random(0, n));\r\n}\r\n",
    );
    for (source, tolerance) in [
        ("--algorithm naive", 1e-12),
        ("--script mine.rhai", 1e-12),
        ("--algorithm naive --trials 1e6 --seed 1", 2e-3),
    ] {
        let answer = folder.json(&format!("analyze shuffle --size 3 {source}"));
        assert_near(&answer["matrix"][1][0], 10.0 / 27.0, tolerance);
    }
}

#[test]
fn the_par_plan_wins_when_given_to_do() {
    let folder = Folder::new();
    let par = folder.json("analyze cannon --seed 7");
    let actions = par["actions"].as_str().expect("actions");
    let end = folder.json(&format!("run --lab cannon --seed 7 --do '{actions}'"));
    assert_eq!(end["state"]["won"], true);
    assert_eq!(end["state"]["shots"], par["shots"]);
    assert!(folder.json("analyze cannon --do 'speed 3'")["shots"].is_null());
}
