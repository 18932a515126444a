//! `steplab grades`, and Gradescope's results.

use serde_json::{Value, json};

use super::{points, rule};
use crate::Folder;

const EVEN: &str = "print('no' if int(input()) % 2 else 'yes')\n";
const RULES: &str = "[[rule]]\nid = 'small'\npoints = 3\npattern = '{1..9}'\n\
    [[rule]]\nid = 'large'\npoints = 5\npattern = '{7001..7099}'\nhidden = true\n\
    [[rule]]\nid = 'style'\npoints = 2\nby = 'person'\n";

impl Folder {
    fn grades(&self) -> Vec<Value> {
        let lines = self.ok("grades out --json");
        lines
            .lines()
            .map(|line| serde_json::from_str(line).expect(line))
            .collect()
    }

    fn names_in(&self, zip: &str) -> Vec<String> {
        let zip = zip::ZipArchive::new(std::io::Cursor::new(self.read(zip))).expect("a zip");
        let mut names: Vec<_> = zip
            .file_names()
            .map(|it| it.expect("a name").into_owned())
            .collect();
        names.sort();
        names
    }
}

#[test]
#[ignore = "needs Python"]
fn a_class_goes_from_its_download_to_a_filled_sheet() {
    let words = |even: &str, odd: &str| EVEN.replace("yes", even).replace("no", odd);
    let (own, prompted) = (
        words("even", "odd"),
        words("Even", "Odd").replace("input()", "input('Which? ')"),
    );
    let (swapped, wrong) = (words("odd", "even"), EVEN.replace("% 2", "% 3"));
    let class = [
        ("class/ada_1_50001_a.py", EVEN),
        ("class/bob_2_50002_a.py", &own),
        ("class/cy_3_50003_a.py", &prompted),
        ("class/di_4_50004_a.py", &swapped),
        ("class/ed_5_50005_a.py", &wrong),
        ("class/flo_6_50006_a.py", &format!("# Mine\n{wrong}")),
    ];
    let folder = Folder::with_exercise(EVEN, RULES, &class);
    let marked: [_; 6] = folder.marks("ex --class class --out out");
    assert_eq!(folder.grades(), marked);
    let summary = folder.ok("grades out --summary");
    assert!(
        summary.contains("2 students: bob, cy\n") && summary.contains("2 students: ed, flo\n"),
        "{summary}"
    );

    folder.ok("grades out --set bob small pass --group");
    folder.ok("grades out --set ada style 1,5 --remark '=Use <names>'");
    for student in ["2", "CY", "di"] {
        folder.ok(&format!("grades out --set {student} Style 2"));
    }
    folder.refuses("grades out --set ada style 3", "0 to 2");
    folder.refuses("grades out --set zed style 1", "no student `zed`");
    let scores: Vec<_> = folder
        .grades()
        .iter()
        .map(|it| points(it)[..2].to_vec())
        .collect();
    assert_eq!(
        scores[..4],
        [[9.5, 0.0], [10.0, 0.0], [10.0, 0.0], [2.0, 8.0]]
    );
    assert_eq!(
        folder.grades()[0]["comments"],
        json!([{ "rule": "style", "text": "=Use <names>" }])
    );

    folder.write("class/cy_3_50003_a.py", format!("{prompted}# Again\n"));
    let again = folder.run("mark ex --class class --out out");
    assert!(
        again.err.contains("marker decided on them: cy.") && again.out.contains("ada: pass, 9.5"),
        "{}",
        again.err
    );
    let sheet = |ada, bob| {
        format!(
            "Student,ID,Section,Even (9)\nAda,1,,{ada}\nBob,2,,{bob}\nCy,3,,\nDi,4,,\nGil,7,,\n"
        )
    };
    folder.write("sheet.csv", sheet("", ""));
    folder.refuses("grades out --into sheet.csv -o sheet.csv", "was kept");
    let filled = folder.run("grades out --into sheet.csv -o filled.csv");
    assert_eq!(
        (filled.code, folder.text("filled.csv")),
        (Some(0), sheet("9.5", "10"))
    );
    for named in [
        "sheet: ed; flo.",
        "class: Gil.",
        "it was decided: cy.",
        "undecided: di.",
    ] {
        assert!(filled.err.contains(named), "{}", filled.err);
    }
    folder.run("grades out --feedback -o back.zip");
    assert_eq!(
        folder.names_in("back.zip")[..2],
        ["ada_1_50001_feedback.txt", "bob_2_50002_feedback.txt"]
    );
    assert!(["txt", "html"].iter().all(|it| {
        !folder
            .text(&format!("out/ed/feedback.{it}"))
            .contains("700")
    }));
}

#[test]
#[ignore = "needs Python"]
fn feedback_is_named_as_each_system_takes_it_back() {
    let brightspace = "397063-2557369 - Ada Lovelace - Sep 24, 2024 926 PM";
    for (handed_in, start) in [
        (
            "Ada_L_17_assignsubmission_file/a.py".to_owned(),
            "Ada L_17_assignsubmission_file_",
        ),
        (format!("{brightspace}/a.py"), brightspace),
        (
            "Even_ada_attempt_2026-03-01-09-30-00_a.py".to_owned(),
            "ada",
        ),
    ] {
        let folder = Folder::with_exercise(
            EVEN,
            RULES,
            &[(&format!("class/{handed_in}"), "print('yes')")],
        );
        folder.run("mark ex --class class --out out");
        folder.run("grades out --feedback -o back.zip");
        assert_eq!(
            folder.names_in("back.zip"),
            ["feedback.html", "feedback.txt", "small.steplab"].map(|it| format!("{start}/{it}"))
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn gradescopes_results_give_no_score_for_an_unsure_rule_and_no_hidden_case() {
    let folder = Folder::with_exercise(
        EVEN,
        RULES,
        &[
            (
                "a.py",
                "n = int(input())\nprint('yes' if n in (2, 4, 6, 8) else 'no')",
            ),
            ("none/notes.txt", ""),
        ],
    );
    folder.run("mark ex a.py --gradescope results.json");
    let results: Value = serde_json::from_str(&folder.text("results.json")).expect("JSON");
    let tests = results["tests"].as_array().expect("tests").iter().skip(2);
    let tests: Vec<_> = tests
        .map(|it| json!([it["name"], it["status"], it["score"], it["max_score"]]))
        .collect();
    assert_eq!(
        json!(tests),
        json!([
            ["small", "passed", 3.0, 3.0],
            ["large", "failed", 0.0, 5.0],
            ["style", null, null, null]
        ])
    );
    assert!(results["score"] == 3.0 && !folder.text("results.json").contains("700"));
    let [marks] = folder.marks("ex a.py");
    assert!(
        rule(&marks, "large")["example"]["input"]
            .as_str()
            .is_some_and(|it| it.starts_with("700"))
    );

    folder.run("mark ex none --gradescope results.json");
    assert!(folder.text("results.json").contains("there is no Java"));
}

#[test]
fn a_folder_that_is_no_gradebook_is_refused_and_left_alone() {
    let folder = Folder::new();
    folder.refuses("grades out", "is not a gradebook");
    folder.refuses("grades out --into sheet.csv", "--out");
    assert!(!folder.path("out").exists());
}
