//! Links in place of a file.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::write::ZlibEncoder;

use super::{Folder, data};

fn link_to(json: &[u8]) -> String {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(json).expect("memory");
    let compressed = encoder.finish().expect("memory");
    format!("#replay={}", URL_SAFE_NO_PAD.encode(compressed))
}

/// Copy link made it, in the release that brought links in. It is never regenerated.
fn stored_link() -> String {
    let text = std::fs::read_to_string(data("format-1/branches.link")).expect("the stored link");
    text.trim().to_owned()
}

#[test]
fn a_link_sets_the_same_scene_as_the_flags_however_it_is_written() {
    let folder = Folder::new();
    let expected = folder.json("run --lab cannon --seed 7 --do 'aim 45; fire; wait 40' --at 30");
    for link in [
        "https://example.org/a/#lab=cannon&seed=7&do=aim%2045%3B%20fire%3B%20wait%2040&at=30",
        "file:///C:/My Course/steplab.html#lab=cannon&seed=7&do=aim 45; fire; wait 40&at=30",
        "#At=30&LAB=Cannon&do=aim+45&do=fire;wait+40&seed=7&",
        "<http://example.org/?x=1#lab=cannon&amp;seed=7&amp;do=aim+45;fire;wait+40&amp;at=30>",
    ] {
        assert_eq!(folder.json(&format!("run '{link}'")), expected, "{link}");
    }
}

#[test]
fn a_stored_link_opens_whole_also_after_mail_has_wrapped_it() {
    let folder = Folder::new();
    let link = stored_link();
    let (start, rest) = link.split_at(72);
    let file = data("format-1/branches.steplab");
    folder.ok(&format!("run '{file}' --save file.steplab"));
    let replay = folder.read("file.steplab");
    for text in [link.clone(), format!("{start}\r\n{rest}.")] {
        folder.ok(&format!("run '{text}' --save again.steplab"));
        assert_eq!(folder.read("again.steplab"), replay);
    }
}

#[test]
fn a_link_that_is_cut_anywhere_in_its_replay_is_refused() {
    let folder = Folder::new();
    let link = stored_link();
    let start = link.find("replay=").expect("a replay") + "replay=".len();
    for end in (start..link.len()).rev().take(8).chain([start, start + 99]) {
        folder.refuses(&format!("run '{}'", &link[..end]), "cut short or damaged");
    }
}

#[test]
fn a_bad_link_names_its_fault() {
    let folder = Folder::new();
    for (link, reason) in [
        ("#lab=chess", "the link: unknown lab `chess`"),
        (
            "#lab=pig&sed=7",
            "unknown part `sed`: choose from replay, lesson, slide, lab, seed",
        ),
        ("#seed=1&seed=2", "“seed” is there twice"),
        (
            "#lab=pig&do=roll;fire",
            "“do”, action 2 (`fire`) in the lab pig",
        ),
        ("#lab=pig&at=5", "“at” 5 is past the end"),
        ("#lab=pig&chart=flights", "has no chart `flights`"),
        (&link_to(b"[1, 2]"), "not a steplab replay"),
        (
            &link_to(&vec![b' '; 17 << 20]),
            "larger than the limit of 16 MB",
        ),
    ] {
        folder.refuses(&format!("run '{link}'"), reason);
    }
}

#[test]
fn a_file_wins_over_a_link_of_the_same_name() {
    let folder = Folder::new();
    folder.ok("run --lab memory --save '#lab=pig'");
    assert_eq!(folder.json("run '#lab=pig'")["lab"], "memory");
}

#[test]
fn a_page_gives_its_replay_and_any_other_page_says_that_it_has_none() {
    let folder = Folder::new();
    let expected = folder.json(&format!("run '{}'", data("format-1/branches.steplab")));
    let page = data("format-1/branches.html");
    assert_eq!(folder.json(&format!("run '{page}'")), expected);
    folder.write("other.html", "<!DOCTYPE html><p>Hello");
    folder.refuses("run other.html", "this page holds no replay");
}
