//! Each limit, just below and just above.

use super::Folder;

const KILOBYTE: usize = 1024;
const MEGABYTE: usize = 1024 * KILOBYTE;

/// The text, with spaces after it up to `size` bytes.
fn padded(text: &str, size: usize) -> String {
    let spaces = " ".repeat(size - text.len());
    format!("{text}{spaces}")
}

#[test]
fn numbers_are_taken_up_to_their_limits() {
    let folder = Folder::new();
    // A line, the last number that it takes for #, the first that it refuses, and the limit named.
    let limits = [
        ("exp # 1", "-1000", "-1000.01", "1000"),
        ("exp 1 #", "10000", "10001", "10000"),
        (
            "analyze shuffle --algorithm naive --size #",
            "200",
            "201",
            "200",
        ),
        ("analyze memory --pairs #", "32", "33", "32"),
        ("run --lab cannon --do 'obstacles #'", "8", "9", "8"),
        ("run --lab cannon --do 'aim #'", "89", "90", "89"),
        (
            "run --lab cannon --do 'wait #'",
            "10000000",
            "10000001",
            "10,000,000",
        ),
        (
            "export --lab shuffle --canvas -o a.svg --scale #",
            "20.48",
            "20.49",
            "8,192",
        ),
        (
            "export --lab cannon --canvas --scale 0.1 -o a.gif --do 'obstacles 0; wait #'",
            "9998",
            "9999",
            "5,000",
        ),
    ];
    for (line, below, above, limit) in limits {
        folder.ok(&line.replace('#', below));
        folder.refuses(&line.replace('#', above), limit);
    }
}

#[test]
fn files_are_taken_up_to_their_limits() {
    let folder = Folder::new();
    let replay = r#"{"format": "steplab", "version": 1, "seed": 1}"#;
    for (line, start, size, limit) in [
        ("run file", replay, 16 * MEGABYTE, "16 MB"),
        ("run --script file", "swap(0, 1);", 64 * KILOBYTE, "64 KB"),
    ] {
        folder.write("file", padded(start, size));
        folder.ok(line);
        folder.write("file", padded(start, size + 1));
        folder.refuses(line, limit);
    }
    let huge = std::fs::File::create(folder.path("huge")).expect("a file");
    huge.set_len(256 * MEGABYTE as u64 + 1)
        .expect("a sparse file");
    folder.refuses("check shuffle huge", "256 MB");
}
