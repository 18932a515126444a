use itertools::Itertools;

use super::deck::Deck;
use super::*;
use crate::grading::output::checker::judge_text;
use crate::labs::shuffle::Algorithm;
use crate::labs::testing::{data, rows};
use crate::sim::{Named, Rng};

fn check(text: &str) -> Result<Finding> {
    judge_text(&OrderChecker::default(), text)
}

fn judge_simulated(algorithm: Algorithm, size: usize, lines: u64, seed: u64) -> Finding {
    let mut rng = Rng::new(seed, "check");
    let mut sample = Sample::new(Deck::of_rows(size));
    for _ in 0..lines {
        let mut items: Vec<_> = (0..size as u8).collect();
        algorithm.shuffle(size, &mut rng, |i, j| items.swap(i, j));
        sample.add(&items);
    }
    judge_sample(&sample)
}

#[test]
fn every_sample_gets_its_verdict_and_no_other_cause() {
    for row in rows("samples/shuffle-verdicts.csv") {
        let [file, verdict, causes] = &row[..] else {
            panic!("{row:?} should have three columns");
        };
        let finding = check(&data(&format!("samples/{file}"))).expect("a readable sample");
        assert_eq!(finding.verdict.name(), verdict, "{row:?}: {finding:?}");
        assert_eq!(
            &finding.cause_names().join(" "),
            causes,
            "{row:?}: {finding:?}"
        );
    }
}

#[test]
fn the_line_format_does_not_matter() {
    let clean = data("samples/shuffle/cpp-skips-last.txt");
    let expected = check(&clean).expect("a readable sample");
    let each_line =
        |change: &dyn Fn(&str) -> String| clean.lines().map(|line| change(line.trim())).join("\n");
    let formats = [
        each_line(&|line| line.replace(' ', ";")),
        each_line(&|line| line.replace(' ', "\t") + "\r\n"),
        each_line(&|line| format!("[{}]", line.replace(' ', ", "))),
        each_line(&|line| format!("Run 7: {line}")),
        each_line(&|line| format!("\"{}\",,\n,,,", line.replace(' ', "\",\""))),
        format!("How many? {clean}"),
    ];
    for text in formats {
        assert_eq!(check(&text), Ok(expected.clone()), "{}", &text[..40]);
    }
    let text = format!("Shuffling 8 items\n8 300\n{clean}Done in 3 ms");
    let finding = check(&text).expect("headers and footers are skipped");
    assert_eq!(finding.evidence, expected.evidence);
    assert_eq!(finding.skipped.count, 3);
    assert!(finding.explanation().contains("line 1, line 2, line 303"));
}

#[test]
fn a_broken_line_within_the_data_is_reported() {
    for broken in ["1 2", "1 2 x", "1 2 3 4"] {
        for before in [2, 40] {
            let text = format!("{}{broken}\n2 1 3", "3 1 2\n".repeat(before));
            let error = check(&text).expect_err(broken).to_string();
            let start = format!("line {} ", before + 1);
            assert!(error.starts_with(&start), "{error}");
        }
    }
    assert!(check("no numbers here").is_err());
    assert!(check(&"1 ".repeat(201)).is_err_and(|error| error.to_string().contains("200")));
}

#[test]
fn the_requested_sample_size_detects_the_naive_shuffle_nine_times_in_ten() {
    for size in [3, 5, 20, 52] {
        let needed = lines_needed(&Deck::of_rows(size));
        let mut detected = 0;
        for seed in 0..200 {
            let finding = judge_simulated(Algorithm::Naive, size, needed, seed);
            if finding.cause_names() == ["naive-swap"] {
                detected += 1;
            }
        }
        assert!(detected >= 180, "size {size}: {detected} of 200");

        let too_few = judge_simulated(Algorithm::FisherYates, size, needed - 1, 0);
        assert_eq!(too_few.verdict, Verdict::Unsure);
        let enough = judge_simulated(Algorithm::FisherYates, size, needed, 0);
        assert_eq!(enough.verdict, Verdict::Pass);
    }
}

#[test]
fn the_requested_sample_size_is_enough_for_words_and_for_duplicates() {
    for deck in [
        "eel ant dog bee fox cat",
        "1 1 2 2 3 3 4 4",
        "1 2 3 4 1 2 3 4",
    ] {
        let start: Vec<_> = deck.split(' ').collect();
        let deck = Deck::sorted(start.iter().map(ToString::to_string).collect());
        let mut rng = Rng::new(1, "check");
        let mut caught = 0;
        for _ in 0..20 {
            let mut sample = Sample::new(deck.clone());
            for _ in 0..lines_needed(&deck) {
                let mut order = Vec::new();
                assert!(deck.read_order(start.iter().copied(), &mut order));
                Algorithm::Naive.shuffle(order.len(), &mut rng, |i, j| order.swap(i, j));
                sample.add(&order);
            }
            caught += usize::from(judge_sample(&sample).verdict == Verdict::Fault);
        }
        assert!(caught >= 17, "{start:?}: {caught} of 20");
    }
}

#[test]
fn fair_shuffles_are_rarely_rejected() {
    let mut false_alarms = 0;
    for seed in 0..3_000 {
        let size = 2 + seed as usize % 9;
        let lines = 1 + seed % 400;
        let finding = judge_simulated(Algorithm::FisherYates, size, lines, seed);
        if finding.verdict == Verdict::Fault {
            false_alarms += 1;
        }
    }
    assert!(false_alarms < 3);
}

#[test]
fn a_stuck_item_among_three_is_not_taken_for_a_run_printed_after_each_swap() {
    let mut rng = Rng::new(1, "stuck");
    let orders = ["1 2 3\n", "1 3 2\n"];
    let text: String = (0..100).map(|_| orders[rng.index(0, 2)]).collect();
    let finding = check(&text).expect("a readable sample");
    assert_eq!(finding.cause_names(), ["item-stuck"]);
}
