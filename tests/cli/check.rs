use super::{Folder, data};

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
        assert!(
            ran.code == Some(code) && ran.out.contains(words),
            "{name}: {}",
            ran.out
        );
    }
    folder.refuses("check shuffle", "no line holds an array");
    for value in ["-1.3018834236286588E11", "-Infinity"] {
        assert!(
            folder
                .run(&format!("check exp 10 30 {value} --json"))
                .out
                .contains(r#""verdict":"fault""#)
        );
    }
}

#[test]
fn line_endings_and_encodings_do_not_matter() {
    let (folder, clean) = (Folder::new(), sample("java-sattolo"));
    let utf16 = format!("\u{feff}{clean}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let forms = [
        clean.replace('\n', "\r\n").into_bytes(),
        clean.replace('\n', "\r").into(),
        format!("\u{feff}{}", clean.trim_end()).into(),
        utf16,
    ];
    for form in forms {
        folder.write("form.txt", form);
        assert_eq!(
            folder.run("check shuffle form.txt").out,
            folder.pipe("check shuffle", &clean).out
        );
    }
    assert!(
        folder
            .pipe("check shuffle", "1 2 3\r\n\r\n3 2\r\n2 1 3\r\n")
            .err
            .contains("line 3 is broken")
    );
}

#[test]
fn many_files_give_a_row_each_and_an_unreadable_one_stops_nothing() {
    let folder = Folder::new();
    folder.write("=ann.txt", sample("java-library"));
    folder.write("bo.txt", sample("java-sattolo"));
    let ran = folder.run("check shuffle =ann.txt gone.txt bo.txt --csv");
    let rows: Vec<_> = ran
        .out
        .lines()
        .map(|line| line.splitn(4, ',').take(3).collect::<Vec<_>>().join(","))
        .collect();
    assert_eq!(
        rows,
        [
            "file,verdict,causes",
            "'=ann.txt,pass,",
            "gone.txt,error,",
            "bo.txt,fault,sattolo"
        ]
    );
    assert_eq!(
        (
            ran.code,
            folder
                .run("check shuffle =ann.txt bo.txt --json")
                .out
                .lines()
                .count()
        ),
        (Some(2), 2)
    );
}

#[test]
fn the_labs_own_flight_passes_at_its_own_angle_only() {
    let folder = Folder::new();
    let trail = folder.json("run --lab cannon --do 'obstacles 0; aim 50; fire; wait 60'")["state"]
        ["trail"]
        .clone();
    let lines: Vec<_> = trail
        .as_array()
        .expect("points")
        .iter()
        .map(ToString::to_string)
        .collect();
    let codes = [50, 51].map(|angle| {
        folder
            .pipe(&format!("check cannon --angle {angle}"), &lines.join("\n"))
            .code
    });
    assert_eq!(codes, [Some(0), Some(1)]);
}
