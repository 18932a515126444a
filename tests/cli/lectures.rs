//! Lessons and slides from the command line, and the files that hold them.

use serde_json::{Value, json};

use super::{Folder, data, with_current_version};

#[test]
fn every_listed_lesson_opens_in_its_lab_and_exports_a_page_for_each_slide() {
    let folder = Folder::new();
    let lessons = folder.json("lessons");
    assert_eq!(folder.ok("lessons").lines().count(), 7);
    for lesson in lessons.as_array().expect("a list") {
        let name = lesson["name"].as_str().expect("a name");
        let folder = Folder::new();
        assert_eq!(
            folder.json(&format!("run --lesson {name} --save a.steplab"))["lab"],
            lesson["lab"]
        );
        let replay: Value = serde_json::from_slice(&folder.read("a.steplab")).expect("JSON");
        assert_eq!(replay["slides"][0]["title"], lesson["title"]);
        let count = replay["slides"].as_array().expect("slides").len();
        folder.ok("export a.steplab -o a.pdf");
        let pdf = String::from_utf8_lossy(&folder.read("a.pdf")).into_owned();
        assert_eq!(
            pdf.matches("/MediaBox [0 0 960 540]").count(),
            count,
            "{name}"
        );
    }
}

#[test]
fn a_slide_is_a_scene_on_the_command_line_and_in_a_link() {
    let folder = Folder::new();
    let state = folder.json("run --lesson Factorial --slide 4");
    assert_eq!(state["state"]["n"], 13);
    assert_eq!(folder.json("run '#lesson=factorial&slide=4'"), state);
    assert_eq!(
        folder.json("run --lesson factorial --slide 4 --do term")["state"]["n"],
        14
    );
    folder.ok("export --lesson factorial --slide 4 --with-replay -o slide.svg");
    let svg = folder.text("slide.svg");
    assert!(
        svg.contains(r#"aria-label="4 of 6""#)
            && svg.contains(r#"aria-label="13! = 6,227,020,800""#)
    );
    assert_eq!(folder.json("run slide.svg"), state);

    folder.refuses(
        "run --lesson factorial --slide 7",
        "this lecture has 6 slides",
    );
    folder.refuses("run --slide 1", "there are no slides");
    folder.refuses(
        "run --lesson factorials",
        "choose from cancellation, factorial",
    );
}

#[test]
fn a_slides_picture_holds_the_other_slides_only_if_asked() {
    let folder = Folder::new();
    let holds_recap = |name: &str| String::from_utf8_lossy(&folder.read(name)).contains("Recap");
    for name in ["a.png", "a.svg"] {
        folder.ok(&format!(
            "export --lesson naive --scale 0.2 --with-replay -o {name}"
        ));
        assert!(holds_recap(name));
        folder.ok(&format!("export --lesson naive --scale 0.2 -o {name}"));
        assert!(!holds_recap(name));
        folder.refuses(&format!("run {name}"), "holds no scene");
    }
    for _ in 0..2 {
        folder.ok("export --lesson naive --scale 0.2 --frames -o f.png");
        assert!(!holds_recap("f-0001.png") && !holds_recap("f-0002.png"));
    }
}

#[test]
fn a_gif_in_which_nothing_moves_says_so() {
    let folder = Folder::new();
    let export = "export --lab shuffle --seed 1 --canvas --scale 0.3 -o a.gif";
    assert!(folder.ok(export).contains("nothing moves"));
    assert!(
        !folder
            .ok(&format!("{export} --do 'swap 2'"))
            .contains("nothing moves")
    );
}

#[test]
fn a_slide_written_by_hand_is_checked() {
    let folder = Folder::new();
    let choices =
        json!({ "choice": { "choices": [{ "text": "a" }, { "text": "b" }], "right": 3 } });
    for (slide, complaint) in [
        (
            json!({ "lab": "pig", "step": "one" }),
            "expected a whole number",
        ),
        (
            json!({ "lab": "pig", "step": 1 }),
            "slide 1: step 1 is past the end",
        ),
        (
            json!({ "lab": "pig", "step": 0, "branch": 2 }),
            "there is no branch 2",
        ),
        (
            json!({ "lab": "pig", "step": 0, "notes": "" }),
            "unknown field `notes`",
        ),
        (
            json!({ "lab": "pig", "step": 0, "answer": { "choice": 1 } }),
            "but no question",
        ),
        (
            json!({ "lab": "pig", "step": 0, "question": { "text": "?", "expects": choices } }),
            "no choice 3",
        ),
    ] {
        let replay = json!({ "format": "steplab", "version": 2, "seed": 1, "slides": [slide] });
        folder.write("hand.steplab", replay.to_string());
        folder.refuses("run hand.steplab", complaint);
    }
}

#[test]
fn a_slides_names_may_be_in_any_letter_case() {
    let folder = Folder::new();
    let stored = std::fs::read_to_string(data("format-2/lecture.steplab")).expect("the file");
    let mut shouted = stored.clone();
    for name in [
        r#""numbers""#,
        r#""java""#,
        r#""at least""#,
        r#": "shuffle""#,
    ] {
        assert!(shouted.contains(name), "{name}");
        shouted = shouted.replace(name, &name.to_uppercase());
    }
    folder.write("loud.steplab", shouted);
    folder.ok("run loud.steplab --save again.steplab");
    assert_eq!(
        folder.text("again.steplab"),
        with_current_version("format-2/lecture.steplab")
    );
}

#[test]
fn a_file_of_version_1_is_kept_whole_and_its_bookmarks_become_slides() {
    let folder = Folder::new();
    let path = data("format-1/branches.steplab");
    folder.ok(&format!("run '{path}' --save again.steplab"));
    let mut expected: Value =
        serde_json::from_slice(&std::fs::read(path).expect("the file")).expect("JSON");
    let mut saved: Value = serde_json::from_slice(&folder.read("again.steplab")).expect("JSON");
    let slides = saved
        .as_object_mut()
        .and_then(|saved| saved.remove("slides"))
        .expect("slides");

    let mut moments = Vec::new();
    for (lab, record) in expected["labs"].as_object_mut().expect("labs") {
        let branches = record
            .get("branches")
            .and_then(Value::as_array)
            .map_or(0, Vec::len);
        for branch in 0..=branches {
            let holder = if branch == 0 {
                &mut *record
            } else {
                &mut record["branches"][branch - 1]
            };
            let bookmarks = holder
                .as_object_mut()
                .and_then(|holder| holder.remove("bookmarks"));
            for bookmark in bookmarks.iter().filter_map(Value::as_array).flatten() {
                moments.push(json!([
                    lab,
                    branch,
                    bookmark["step"],
                    bookmark["note"],
                    bookmark["explain"] == true
                ]));
            }
        }
    }
    let slides = slides.as_array().expect("a list");
    assert_eq!(slides.len(), moments.len());
    for slide in slides {
        let moment = json!([
            slide["lab"],
            slide["branch"],
            slide["step"],
            slide["note"],
            slide["show"][0] == "chart"
        ]);
        assert!(moments.contains(&moment), "{moment}");
    }
    expected["version"] = json!(5);
    assert_eq!(saved, expected);
}
