//! `steplab check`, on the output of students' programs.

use super::{Folder, data, utf16};

fn sample(name: &str) -> String {
    std::fs::read_to_string(data(&format!("samples/shuffle/{name}.txt"))).expect(name)
}

#[test]
fn the_exit_code_follows_the_verdict() {
    let folder = Folder::new();
    for (name, code, words) in [
        ("java-library", 0, "No bias found"),
        ("cpp-naive", 1, "naive-swap"),
        ("cpp-too-few", 3, "Send at least"),
    ] {
        let ran = folder.pipe("check shuffle", &sample(name));
        assert_eq!(ran.code, Some(code), "{name}: {}", ran.out);
        assert!(ran.out.contains(words), "{name}: {}", ran.out);
    }
    folder.refuses("check shuffle", "no line holds an array");
    for value in ["-1.3018834236286588E11", "-Infinity"] {
        let ran = folder.run(&format!("check exp 10 30 {value} --json"));
        assert!(ran.out.contains(r#""verdict":"fault""#));
    }
}

#[test]
fn line_endings_and_encodings_do_not_matter() {
    let folder = Folder::new();
    let clean = sample("java-sattolo");
    let forms = [
        clean.replace('\n', "\r\n").into_bytes(),
        clean.replace('\n', "\r").into(),
        format!("\u{feff}{}", clean.trim_end()).into(),
        utf16(&clean),
    ];
    for form in forms {
        folder.write("form.txt", form);
        assert_eq!(
            folder.run("check shuffle form.txt").out,
            folder.pipe("check shuffle", &clean).out
        );
    }
    let broken = folder.pipe("check shuffle", "1 2 3\r\n\r\n3 2\r\n2 1 3\r\n");
    assert!(broken.err.contains("line 3 is broken"));
}

fn first_three_columns(line: &str) -> String {
    let columns: Vec<_> = line.split(',').take(3).collect();
    columns.join(",")
}

#[test]
fn many_files_give_a_row_each_and_an_unreadable_one_stops_nothing() {
    let folder = Folder::new();
    folder.write("=ann.txt", sample("java-library"));
    folder.write("bo.txt", sample("java-sattolo"));
    let ran = folder.run("check shuffle =ann.txt gone.txt bo.txt --csv");
    let rows: Vec<_> = ran.out.lines().map(first_three_columns).collect();
    assert_eq!(
        rows,
        [
            "file,verdict,causes",
            "'=ann.txt,pass,",
            "gone.txt,error,",
            "bo.txt,fault,sattolo"
        ]
    );
    assert_eq!(ran.code, Some(2));
    let as_json = folder.run("check shuffle =ann.txt bo.txt --json");
    assert_eq!(as_json.out.lines().count(), 2);
}

#[test]
fn the_labs_own_flight_passes_at_its_own_angle_only() {
    let folder = Folder::new();
    let run = folder.json("run --lab cannon --do 'obstacles 0; aim 50; fire; wait 60'");
    let trail = run["state"]["trail"].as_array().expect("points");
    let lines: Vec<_> = trail.iter().map(ToString::to_string).collect();
    let flight = lines.join("\n");
    assert_eq!(
        folder.pipe("check cannon --angle 50", &flight).code,
        Some(0)
    );
    assert_eq!(
        folder.pipe("check cannon --angle 51", &flight).code,
        Some(3)
    );
}

#[test]
fn every_listed_sum_and_flight_gets_its_verdict_and_causes() {
    let folder = Folder::new();
    let mut rows = csv::Reader::from_path(data("sum-and-flight-verdicts.csv")).expect("the list");
    let mut count = 0;
    for row in rows.records() {
        let row = row.expect("a row");
        let input = match &row[1] {
            "" => String::new(),
            name => std::fs::read_to_string(data(&format!("outputs/{name}"))).expect(name),
        };
        let ran = folder.pipe(&format!("check {} --json", &row[0]), &input);
        count += 1;
        if &row[2] == "error" {
            assert!(
                ran.code == Some(2) && ran.err.contains("no y"),
                "{}",
                ran.err
            );
            continue;
        }
        let answer: serde_json::Value = serde_json::from_str(&ran.out).expect(&ran.err);
        let is_verdict = |verdict| answer["verdict"] == verdict;
        assert!(row[2].split(' ').any(is_verdict), "{row:?}: {answer}");
        let causes = answer["causes"].as_array().expect("causes");
        for cause in row[3].split_whitespace() {
            assert!(causes.contains(&cause.into()), "{row:?}: {answer}");
        }
        assert_ne!(answer["reading"], "", "{row:?}");
    }
    assert_eq!(count, 22);
}

#[test]
fn a_verdict_says_which_angle_and_which_start_fit() {
    let folder = Folder::new();
    for (name, words) in [
        ("cannon-36", "35°, not 36°"),
        ("cannon-centre", "from (5.5, 5.5)"),
        ("cannon-two-shots", "2 shots of 180 points"),
    ] {
        let flight = std::fs::read_to_string(data(&format!("outputs/{name}.txt"))).expect(name);
        let ran = folder.pipe("check cannon --angle 35", &flight);
        assert!(ran.out.contains(words), "{}", ran.out);
    }
}

#[test]
fn a_sum_is_a_value_or_in_files_and_a_folder_stands_for_its_files() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("class")).expect("a folder");
    folder.write("class/ann.txt", "Enter n: The sum is 7.26667.");
    folder.write("class/bo.txt", utf16("sum = 6,26667\r\n"));
    folder.write("7.267", "a file that only looks like a value");
    for inputs in ["class", "class/ann.txt class/bo.txt"] {
        let ran = folder.run(&format!("check exp 2 5 {inputs} --csv"));
        let rows: Vec<_> = ran.out.lines().skip(1).map(first_three_columns).collect();
        assert_eq!(rows.len(), 2);
        assert!(
            rows[0].ends_with("ann.txt,pass,") && rows[1].ends_with("bo.txt,fault,missing-one")
        );
    }
    for value in ["7.267", "'sum = 7.267'", "sum:7.267", "class/ann.txt"] {
        folder.ok(&format!("check exp 2 5 {value}"));
    }
    for missing in ["run-7.txt", "class/7", "out-7"] {
        folder.refuses(&format!("check exp 2 5 {missing}"), "cannot be read");
    }
    folder.refuses("check exp 2 5", "no line holds a number");
    for subject in ["shuffle", "cannon"] {
        let ran = folder.run(&format!("check {subject} class --json"));
        assert_eq!(ran.out.lines().count(), 2);
    }
}
