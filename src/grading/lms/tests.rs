use super::Export;
use super::fill::{FillOptions, Filling, Scaling, SheetQuestion, fill};
use crate::grading::Exercise;
use crate::grading::marks::{Marks, RuleMark, Submission};
use crate::grading::verdict::Verdict;
use crate::sim::Result;

/// A `@` and a letter stand for the grade of Ada, Bob or Cy. Cy is undecided, and Di handed nothing in.
const CANVAS: &str = "Student,ID,SIS User ID,SIS Login ID,Section,Week 1 (5),Pig (98765),Current Score\n\
    ,,,,,,Manual Posting,\n    Points Possible,,,,,5.00,30.00,(read only)\n\
    \"Lovelace, Ada\",1234,1235,alove,\"A \"\"1\"\"\",4.00,@a,80.00\n\"Byron, Bob\",1235,1234,bbyron,A,,@b,\n\
    \"Young, Cy\",1236,,cy,A,,,\n\"Prince, Di\",1237,,di,A,,7.00,\n";
const MOODLE: &str = "\u{feff}Identifier,\"Full name\",\"Email address\",Status,Grade,\"Maximum Grade\",\"Last modified (grade)\",\"Feedback comments\"\r\n\
    \"Participant 1235\",\"Bob Byron\",bb@uni.example,Submitted,@b,30.00,-,\"Two\r\nlines\"\r\n\
    \"Participant 1234\",\"Ada Lovelace\",al@uni.example,Submitted,@a,30.00,-,\r\n\
    \"Participant 1236\",\"Cy Young\",cy@uni.example,Submitted,,30.00,-,\r\n\
    \"Participant 1237\",\"Di Prince\",di@uni.example,\"No submission\",,30.00,-,";
const BLACKBOARD: &str = "\"Last Name\",\"First Name\",\"Username\",\"Total [Total Pts: up to 30 Score] |1\",\"Pig [Total Pts: 30 Score] |409581\",\"Feedback to Learner\"\n\
    \"Lovelace\",\"Ada\",\"alove\",\"\",\"@a\",\"\"\n\"Byron\",\"Bob\",\"bbyron\",\"\",\"@b\",\"<p>=1</p>\"\n\
    \"Young\",\"Cy\",\"cy\",\"\",\"Needs Grading\",\"\"\n\"Prince\",\"Di\",\"di\",\"\",\"\",\"\"\n";
const BRIGHTSPACE: &str = "OrgDefinedId,Username,Last Name,First Name,Pig Points Grade <Numeric MaxPoints:30 Weight:10>,End-of-Line Indicator\n\
    #1235,#alove,Lovelace,Ada,@a,#\n#1234,#bbyron,Byron,Bob,@b,#\n#7,#cy,Young,Cy,,#\n#8,#di,Prince,Di,,#\n";

fn student(system: &str, name: &str, id: &str, score: Option<f64>) -> Marks {
    let verdict = score.map_or(Verdict::Unsure, |_| Verdict::Pass);
    let is_known = !system.is_empty();
    Marks {
        student: name.to_owned(),
        submission: Submission {
            system: is_known.then(|| system.to_owned()),
            id: is_known.then(|| id.to_owned()),
            ..Submission::default()
        },
        rules: vec![RuleMark {
            points: score.unwrap_or(30.0),
            ..RuleMark::new("all", verdict, String::new())
        }],
        out_of: 30.0,
        ..Marks::default()
    }
}

/// Ada, Bob, Cy, and Ed who is in no sheet.
fn class(system: &str) -> Vec<Marks> {
    let (users, numbers) = (
        ["alove", "bbyron", "cy", "ed"],
        ["1234", "1235", "1236", "1239"],
    );
    let names = match system {
        "canvas" => ["lovelaceada", "byronbob", "youngcy", "sheeraned"],
        "moodle" | "brightspace" => ["Ada Lovelace", "Bob Byron", "Cy Young", "Ed Sheeran"],
        "blackboard" => users,
        _ => ["ada_lovelace", "Byron Bob", "cy", "ed"],
    };
    let ids = if system == "blackboard" {
        users
    } else {
        numbers
    };
    let scores = [Some(26.5), Some(30.0), None, Some(1.0)];
    (0..4)
        .map(|it| student(system, names[it], ids[it], scores[it]))
        .collect()
}

fn try_fill(sheet: &[u8], class: &[Marks], options: &FillOptions) -> Result<Filling> {
    fill(
        sheet,
        &Exercise::named("pig")?,
        &class.iter().collect::<Vec<_>>(),
        options,
    )
}

#[track_caller]
fn filled(sheet: &str, class: &[Marks], options: &FillOptions) -> (String, String) {
    match try_fill(sheet.as_bytes(), class, options) {
        Ok(Filling::Done(Export { bytes, notices, .. })) => {
            (String::from_utf8(bytes).expect("UTF-8"), notices.join("\n"))
        }
        other => panic!("{other:?} for\n{sheet}"),
    }
}

fn with(template: &str, ada: &str, bob: &str) -> String {
    template.replace("@a", ada).replace("@b", bob)
}

const SHEETS: [(&str, &str); 4] = [
    ("canvas", CANVAS),
    ("moodle", MOODLE),
    ("blackboard", BLACKBOARD),
    ("brightspace", BRIGHTSPACE),
];

#[test]
fn each_systems_sheet_gets_its_grades_and_no_other_change() {
    for (system, template) in SHEETS {
        for class in [class(system), class("")] {
            let (sheet, notices) = filled(&with(template, "", ""), &class, &FillOptions::default());
            assert_eq!(sheet, with(template, "26.5", "30"), "{system}");
            let line = |lead: &str| {
                notices
                    .lines()
                    .find(|it| it.contains(lead))
                    .unwrap_or_default()
            };
            assert!(
                line("undecided").ends_with(&format!(": {}.", class[2].student)),
                "{notices}"
            );
            assert!(
                line("not in the sheet").ends_with(&format!(": {}.", class[3].student)),
                "{notices}"
            );
            assert!(
                line("not in the class").contains("Prince") && notices.lines().count() == 3,
                "{notices}"
            );
        }
    }
}

#[test]
fn a_sheet_is_filled_in_as_people_save_it() {
    type Change = fn(&str) -> String;
    let changes: [(Change, &str); 8] = [
        (
            |it| {
                format!(
                    "Grades, autumn term\n\n{}",
                    it.trim_start_matches('\u{feff}')
                )
            },
            "26.5",
        ),
        (
            |it| it.replace("\r\n", "\n").replace('\n', "\r\n\r\n"),
            "26.5",
        ),
        (|it| it.replace("\r\n", "\n").replace('\n', "\r"), "26.5"),
        (|it| it.replace(',', "\t"), "26.5"),
        (|it| it.replace(',', ";").replace(".00", ",00"), "26,5"),
        (str::to_lowercase, "26.5"),
        (|it| it.replace("Ada Love", "Ada\u{a0}Love"), "26.5"),
        (|it| format!("{it}\n,,,,\n,,,,\n"), "26.5"),
    ];
    for (system, template) in SHEETS {
        for (change, grade) in changes {
            let template = change(template);
            let (sheet, _) = filled(
                &with(&template, "", ""),
                &class(system),
                &FillOptions::default(),
            );
            assert_eq!(sheet, with(&template, grade, "30"));
        }
    }
}

#[test]
fn utf16_stays_utf16_and_another_code_page_is_refused() {
    let utf16 = |text: String| -> Vec<u8> {
        format!("\u{feff}{}", text.replace(',', "\t"))
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect()
    };
    let fill = |bytes: &[u8]| try_fill(bytes, &class("blackboard"), &FillOptions::default());
    let result = fill(&utf16(with(BLACKBOARD, "", "")));
    assert!(
        matches!(result, Ok(Filling::Done(it)) if it.bytes == utf16(with(BLACKBOARD, "26.5", "30")))
    );
    assert!(
        fill(b"Username,Pig |1\nJ\xfcrgen,").is_err_and(|it| it.to_string().contains("CSV UTF-8"))
    );
}

#[test]
fn translated_headings_are_found_by_their_form() {
    let german = "ID,\"Vollständiger Name\",Status,Bewertung,Bestwertung,Feedback\n\
        Teilnehmer/in1234,\"Ada Lovelace\",Abgegeben,@a,\"30,00\",\nTeilnehmer/in1235,\"Bob Byron\",Abgegeben,@b,\"30,00\",\n";
    let (sheet, _) = filled(
        &with(german, "", ""),
        &class("moodle"),
        &FillOptions::default(),
    );
    assert_eq!(sheet, with(german, "\"26,5\"", "30"));
}

#[test]
fn a_moodle_group_fills_its_members_rows_and_not_the_participant_with_its_number() {
    let template = "Identifier,Full name,Status,Group,Grade,Maximum Grade\n\
        Participant 5,Di Prince,,Red,@b,30\nParticipant 6,Ada Lovelace,,Team 1,@a,30\nParticipant 7,Bob Byron,,Team 1,@a,30\n";
    let class = [
        student("moodle", "Team 1", "5", Some(20.0)),
        student("moodle", "Red", "6", Some(9.0)),
    ];
    assert_eq!(
        filled(&with(template, "", ""), &class, &FillOptions::default()).0,
        with(template, "20", "9")
    );
}

#[test]
fn anonymous_moodle_participants_are_found_by_their_number() {
    let template =
        "Identifier,Status,Grade,Maximum Grade\nParticipant 5,,@a,30\nParticipant 6,,@b,30\n";
    let class = [
        student("moodle", "Participant", "5", Some(20.0)),
        student("moodle", "Participant (6)", "6", Some(9.0)),
    ];
    assert_eq!(
        filled(&with(template, "", ""), &class, &FillOptions::default()).0,
        with(template, "20", "9")
    );
}

#[test]
fn the_sheet_of_another_moodle_assignment_is_refused() {
    let swapped = MOODLE
        .replace("1234", "x")
        .replace("1235", "1234")
        .replace("t x", "t 1235")
        .replace("1236", "9");
    let result = try_fill(
        with(&swapped, "", "").as_bytes(),
        &class("moodle"),
        &FillOptions::default(),
    );
    assert!(result.is_err_and(|it| it.to_string().contains("this assignment's")));
}

#[test]
fn namesakes_and_mere_first_names_get_no_grade() {
    let sheet = with(BRIGHTSPACE, "", "").replace("Prince,Di", "Lovelace,Ada");
    let mut class = class("brightspace");
    class[2] = student("", "young", "", Some(3.0));
    let (text, notices) = filled(&sheet, &class, &FillOptions::default());
    assert_eq!(text, sheet.replace("Bob,,", "Bob,30,"));
    assert!(
        notices.contains("apart from someone else: Ada Lovelace.")
            && notices.contains("sheet: young; Ed"),
        "{notices}"
    );

    class[2] = student("brightspace", "Bob Byron (77)", "77", Some(3.0));
    assert_eq!(filled(&sheet, &class, &FillOptions::default()).0, sheet);
}

#[test]
fn a_bonus_is_cut_only_where_the_system_would_skip_it() {
    for (system, template) in SHEETS {
        let mut class = class(system);
        class[1].rules[0].points = 33.0;
        let (sheet, notices) = filled(&with(template, "12", ""), &class, &FillOptions::default());
        assert_eq!(
            sheet,
            with(
                template,
                "26.5",
                if system == "moodle" { "30" } else { "33" }
            )
        );
        assert!(
            notices.contains("maximum of 30")
                && notices.contains("is replaced")
                && notices.contains("(12)"),
            "{notices}"
        );
    }
}

#[test]
fn another_total_or_several_columns_are_asked_about() {
    let template = CANVAS.replace("30.00", "60.00").replace("Pig", "Week 2");
    let (sheet, class) = (with(&template, "", ""), class("canvas"));
    let ask = |options: &FillOptions| match try_fill(sheet.as_bytes(), &class, options) {
        Ok(Filling::Needs(question)) => question,
        other => panic!("{other:?}"),
    };
    let mut options = FillOptions::default();
    assert_eq!(
        ask(&options),
        SheetQuestion::Column(vec!["Week 1 (5)".to_owned(), "Week 2 (98765)".to_owned()])
    );
    options.column = Some("week 2".to_owned());
    assert!(matches!(ask(&options), SheetQuestion::Scaling(it) if it.contains("out of 60")));
    for (scaling, ada, bob) in [(Scaling::Scaled, "53", "60"), (Scaling::AsIs, "26.5", "30")] {
        options.scaling = Some(scaling);
        assert_eq!(
            filled(&sheet, &class, &options).0,
            with(&template, ada, bob)
        );
    }
}

#[test]
fn a_teachers_own_sheet_takes_a_named_column_and_short_rows_are_padded() {
    let options = FillOptions {
        column: Some("Week 3".to_owned()),
        scaling: None,
    };
    let (sheet, _) = filled(
        "Name,Week 2,Week 3\nAda Lovelace\nBob Byron,4,",
        &class(""),
        &options,
    );
    assert_eq!(
        sheet,
        "Name,Week 2,Week 3\nAda Lovelace,,26.5\nBob Byron,4,30"
    );
}

#[test]
fn no_part_of_a_sheet_causes_a_panic() {
    for (system, template) in SHEETS {
        let text = with(template, "", "é");
        let parts = text
            .char_indices()
            .flat_map(|(at, _)| [&text[..at], &text[at..]]);
        let results =
            parts.map(|part| try_fill(part.as_bytes(), &class(system), &FillOptions::default()));
        assert!(results.flatten().count() > 0);
    }
}

#[test]
fn a_row_whose_cells_have_moved_is_refused() {
    let sheet = with(CANVAS, "", "");
    for moved in [
        sheet.replace(",bbyron,A,", ",bbyron, \"A, B\","),
        sheet.replace("\"Lovelace, Ada\"", "Lovelace, Ada"),
    ] {
        let result = try_fill(moved.as_bytes(), &class("canvas"), &FillOptions::default());
        assert!(
            result.is_err_and(|it| it.to_string().contains("more cells")),
            "{moved}"
        );
    }
}
