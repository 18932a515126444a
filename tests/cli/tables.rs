//! A lab's data as CSV.

use super::Folder;

#[test]
fn a_note_goes_on_the_term_that_it_was_written_at() {
    let folder = Folder::new();
    folder.write(
        "noted.steplab",
        r#"{"format": "steplab", "version": 1, "seed": 1, "labs": {"exp": {"actions": ["n 1; term 3"],
            "bookmarks": [{"step": 1, "note": "set"}, {"step": 3, "note": "third"}]}}}"#,
    );
    folder.ok("export noted.steplab -o terms.csv");
    let table = folder.text("terms.csv");
    let notes: Vec<_> = table
        .lines()
        .filter_map(|row| row.rsplit(',').next())
        .collect();
    assert_eq!(notes, ["note", "", "set", "", "third", ""]);
}
